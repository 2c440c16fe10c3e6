// Choosing the rule set to build under, and what has become of the one that a design was saved under.
import { h } from "../dom.js";
import { toast } from "../notices.js";
import { marked, ruleSetBadge, ruleSetChooser } from "../widgets/rule_sets.js";
import { fetchEntries } from "./library.js";

/** @import { Child } from "../dom.js" */
/** @import { ListedRuleSet } from "../widgets/rule_sets.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Catalogue, Under } from "./types.js" */
/** @typedef {(id: string) => unknown} Choose */

/**
 * A figure, marked if the rule set changes any of the keys that it rests on.
 * @param {Catalogue} catalogue @param {string[]} keys @param {Child} figure
 */
export function mark({ changed, rule_set: badge }, keys, figure) {
  const key = keys.find((each) => changed.includes(each));
  return key ? marked(badge, key, figure) : figure;
}

/** Whether it is under the copy of a rule set that its saved design keeps. @param {Draft} draft */
export const isUnderCopy = ({ origin, under }) =>
  Boolean(origin?.rule_set) && under.rule_set === origin?.rule_set?.copy;

/** @param {Under} under @param {string} [id] None is the stock rules. @returns {Under} */
export const withRuleSet = ({ rule_set: _, ...options }, id) =>
  id ? { ...options, rule_set: id } : options;

/**
 * Put a draft under its rule set as that now is, or else under its design's copy.
 * @param {Draft} draft @param {boolean} exists Whether the library has that rule set.
 */
export async function followRuleSet(draft, exists) {
  const { origin, under } = draft;
  const saved = (await fetchEntries({ as_saved: true })).find(({ id }) => id === origin?.id);
  if (draft.under !== under || draft.origin !== origin) return;
  // One that was deleted and brought back has a new id.
  const ownIds = [origin?.rule_set?.id, saved?.rule_set?.id];
  if (origin) origin.rule_set = saved?.rule_set;
  if (isUnderCopy(draft)) {
    if (saved?.rule_set?.state === "same") draft.under = withRuleSet(under, saved.rule_set.id);
    return;
  }
  const own = ownIds.includes(under.rule_set) ? saved : undefined;
  const heir = own?.rule_set?.state === "same" ? own.rule_set.id : own?.rule_set?.copy;
  const fallback = exists ? under.rule_set : heir;
  draft.under = withRuleSet(under, own && !draft.unsaved ? own.under.rule_set : fallback);
  if (!draft.under.rule_set)
    toast("That rule set has been deleted, so these are the stock rules.", "warning");
}

/** @param {Draft} draft @param {ListedRuleSet[]} ruleSets @param {Catalogue | undefined} catalogue @param {Choose} choose */
export const chooser = (draft, ruleSets, catalogue, choose) => [
  ruleSetChooser({
    ruleSets,
    chosen: draft.under.rule_set ?? "",
    choose,
    missing: isUnderCopy(draft) ? `${draft.origin?.rule_set?.name}, as it was` : undefined,
  }),
  isUnderCopy(draft) && ruleSetBadge(catalogue?.rule_set),
];

/**
 * Nothing, unless the rule set that it was saved under has changed or gone.
 * @param {Draft} draft @param {Choose} choose @param {() => unknown} restore
 */
export function ruleSetNote(draft, choose, restore) {
  const saved = draft.origin?.rule_set;
  const asItWas = isUnderCopy(draft);
  if (!saved || saved.state === "same" || !(asItWas || draft.under.rule_set === saved.id))
    return null;
  if (saved.state === "gone")
    return [
      `The rule set “${saved.name}” has been deleted. This design keeps a copy of it, so you can `,
      "still change, export and print it. To fight with it, bring the rule set back. ",
      h("button", { class: "small", onclick: restore }, "Restore the rule set"),
    ];
  return [
    `The rule set “${saved.name}” has changed since this design was saved. `,
    asItWas ? "It is shown under the rules as they were. " : "It is shown under the new rules. ",
    h(
      "button",
      { class: "small", onclick: () => choose(asItWas ? saved.id : saved.copy) },
      asItWas ? "Use the new rules" : "Use the old rules",
    ),
  ];
}
