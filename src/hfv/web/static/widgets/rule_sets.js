// Choosing a rule set, naming the one in force, and marking the figures that it changes.
import { get, messageOf } from "../api.js";
import { h } from "../dom.js";
import { capital, title } from "../format.js";
import { toast } from "../notices.js";
import { provenance } from "../saving.js";
import { openDialog } from "./dialog.js";

/** @import { Child } from "../dom.js" */
/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["ListedRuleSet"]} ListedRuleSet */
/** @typedef {Schemas["RuleSetBadge"]} Badge */
/** @typedef {Badge["changes"][number]} Change */

/** @type {Record<string, string>} */
const HEADINGS = { locations: "Hit locations", armour: "Armour prices" };

/** The user's, and then the stock ones. */
export const listRuleSets = async () => (await get("/rule-sets", {})).rule_sets;

/** The id that a link to this page names, or "". */
export const ruleSetInAddress = () => new URLSearchParams(location.search).get("rule_set") ?? "";

/**
 * A list to choose from, and the badge of the one that is chosen.
 * @param {object} chooser
 * @param {ListedRuleSet[]} chooser.ruleSets
 * @param {string} chooser.chosen An id, or "" for none.
 * @param {(id: string) => unknown} chooser.choose
 * @param {string} [chooser.label]
 * @param {string} [chooser.none] What choosing none is called.
 * @param {string} [chooser.missing] What the chosen one is called, if the library lacks it.
 * @param {Badge | null} [chooser.badge] Of the rules in force, if the page has it.
 */
export function ruleSetChooser({
  ruleSets,
  chosen,
  choose,
  label = "Rule set",
  none = "Stock rules",
  missing = "A rule set that has been deleted",
  badge,
}) {
  /** @param {string} value @param {string} text */
  const option = (value, text) => h("option", { value, selected: value === chosen }, text);
  /** @param {ListedRuleSet} entry */
  const called = (entry) =>
    ruleSets.some((other) => other !== entry && other.name === entry.name)
      ? `${entry.name} (${provenance(entry, ruleSets)})`
      : entry.name;
  /** @param {string} heading @param {boolean} stock */
  const group = (heading, stock) => {
    const options = ruleSets.filter((entry) => entry.stock === stock);
    return (
      options.length > 0 &&
      h(
        "optgroup",
        { label: heading, "data-key": heading },
        options.map((entry) => option(entry.id, called(entry))),
      )
    );
  };
  /** @param {Event} event */
  const onchange = (event) => choose(/** @type {HTMLSelectElement} */ (event.currentTarget).value);
  const listed = ruleSets.find((entry) => entry.id === chosen);
  return h(
    "div",
    { class: "rule-set-chooser row end" },
    h(
      "label",
      { class: "field" },
      h("span", {}, label),
      h(
        "select",
        { onchange },
        option("", none),
        chosen && !listed && option(chosen, missing),
        group("Yours", false),
        group("Ours, not the article's", true),
      ),
    ),
    ruleSetBadge(badge ?? listed),
  );
}

/**
 * Its name, on a button that opens what it changes. Given a badge, it asks the server nothing.
 * `words` stand in place of the name, where that is on show already.
 * @param {Badge | {id: string, name: string, words?: string} | null | undefined} ruleSet
 * @param {(id: string) => Promise<Badge | null>} [ask] For the rest, if the id is not a rule set's.
 */
export function ruleSetBadge(ruleSet, ask = badgeOf) {
  if (!ruleSet) return null;
  const open = async () => {
    try {
      const badge = "changes" in ruleSet ? ruleSet : await ask(ruleSet.id);
      if (badge) showChanges(badge);
      else toast("There are no changes to list.");
    } catch (error) {
      toast(messageOf(error), "error");
    }
  };
  return h(
    "button",
    {
      type: "button",
      class: "rule-set-badge",
      "aria-haspopup": "dialog",
      "aria-label": `Rule set: ${ruleSet.name}. See what it changes`,
      title: "See what this rule set changes",
      onclick: open,
    },
    h("span", {}, ("words" in ruleSet && ruleSet.words) || ruleSet.name),
  );
}

/** @param {string} id @returns {Promise<Badge | null>} */
export const badgeOf = async (id) => (id ? (await get("/rule-sets/{id}", { id })).badge : null);

/** @param {Badge} badge */
const showChanges = ({ name, description, author, changes }) =>
  openDialog(
    name,
    "rule-set-changes",
    author && h("p", { class: "muted" }, `By ${author}`),
    description && h("p", { class: "as-typed" }, description),
    changes.length ? changeList(changes) : h("p", {}, "It changes nothing."),
  );

/**
 * What differs from the stock rules, under headings.
 * @param {Change[]} changes
 * @param {(change: Change) => Child} [named]
 */
export const changeList = (changes, named = (change) => h("b", {}, capital(change.name))) =>
  [...new Set(changes.map((change) => change.section))].map((section) =>
    h(
      "section",
      { class: "change-list", "data-key": section },
      h("h3", {}, HEADINGS[section] ?? capital(title(section).toLowerCase())),
      h(
        "ul",
        {},
        changes
          .filter((change) => change.section === section)
          .map((change) =>
            h(
              "li",
              { "data-key": change.id },
              named(change),
              change.new && [" ", h("span", { class: "tag house" }, "new")],
              ` ${change.words.replace(/^new; /, "")}`,
            ),
          ),
      ),
    ),
  );

/**
 * A figure, marked if the rule set changes it.
 * @param {Badge | null | undefined} badge
 * @param {string} key Such as numbers.falls-on, weapons.flamer or weapons.chain-gun.cost.
 * @param {Child} figure
 */
export function marked(badge, key, figure) {
  if (!badge?.changed.includes(key)) return figure;
  const [section, id, part] = key.split(".");
  const change = badge.changes.find((each) => each.section === section && each.id === id);
  const usual = change?.figures.find((each) => each.key === (part ?? id))?.stock_words;
  const note = `${change?.new ? "Added" : "Changed"} by ${badge.name}`;
  return h("span", { class: "changed", title: usual ? `${note}; usually ${usual}` : note }, figure);
}
