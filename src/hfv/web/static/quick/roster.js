// The draft's rule set, and what can be fielded under it. The draft keeps a copy of the rule set.
import { get, post } from "../api.js";
import { ruleSetChooser } from "../widgets/rule_sets.js";
import { changed, work } from "./draft.js";
import { ruleSets } from "./library.js";

/** @import { Params, Routes, Schemas } from "../types.js" */
/** @typedef {Params<Routes["/drafts/rules"]["get"]>} Wanted */

const OWN_COPY = "own-copy";

function rulesOfDraft() {
  const options = /** @type {Record<string, string>} */ (work.plan.options ?? {});
  return { house_rules: work.draft.house_rules ?? null, options };
}

/** The rules that the roster was last asked for under, as JSON. */
let askedFor = JSON.stringify(rulesOfDraft());
export let roster = priced(await post("/drafts/roster", {}, rulesOfDraft()));

/** @param {Schemas["Roster"]} given */
function priced(given) {
  for (const entry of given.designs) {
    work.kinds.set(entry.chassis, entry.kind);
    work.costs.set(JSON.stringify(entry.design), entry.cost);
  }
  return given;
}

/** Call when the draft has changed. */
export async function followRules() {
  const rules = rulesOfDraft();
  const own = JSON.stringify(rules);
  if (own === askedFor) return;
  askedFor = own;
  const given = await post("/drafts/roster", {}, rules);
  if (own !== askedFor) return;
  roster = priced(given);
  work.onChange(false);
}

/** While a rule set is on its way, the list goes on showing it. @type {string | null} */
let coming = null;

/** @param {Wanted} wanted */
export async function chooseRules(wanted) {
  if (wanted.rule_set === OWN_COPY) return;
  coming = wanted.rule_set ?? "";
  try {
    const { house_rules, options = {} } = await get("/drafts/rules", wanted);
    if (coming !== (wanted.rule_set ?? "")) return;
    work.draft.house_rules = house_rules;
    if (Object.keys(options).length) work.plan.options = { ...work.plan.options, ...options };
    const following = followRules();
    changed();
    await following;
  } finally {
    if (coming === (wanted.rule_set ?? "")) coming = null;
    work.onChange(false);
  }
}

/** @param {(id: string) => unknown} choose */
export const rulesChooser = (choose) =>
  ruleSetChooser({
    ruleSets,
    chosen: coming ?? (work.draft.house_rules ? roster.rule_set_id || OWN_COPY : ""),
    choose,
    missing: `${roster.rule_set?.name ?? "House rules"} (this scenario's own copy)`,
    badge: roster.rule_set,
  });
