// All that the form says, as plain data. The tab keeps it, so that Back and reloading lose nothing.
import { fitComparison, varyOf } from "./comparison.js";
import { fitWorth, worthRequest } from "./worth.js";

/** @import { Choices, Draft } from "./types.js" */

const KEY = "hfv-lab-1";

/** @returns {Draft} */
export const blankDraft = () => ({
  scenario: "duel",
  file: null,
  houseRules: null,
  ruleSet: "",
  battles: "500",
  seed: "",
  steering: false,
  bots: {},
  options: {},
  comparisons: [],
  worth: null,
});

/** @returns {Draft} */
export function loadDraft() {
  try {
    return { ...blankDraft(), ...JSON.parse(sessionStorage.getItem(KEY) ?? "{}") };
  } catch {
    return blankDraft();
  }
}

/** @param {Draft} draft */
export function saveDraft(draft) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // The browser keeps nothing for this site, and the form works without it.
  }
}

/**
 * Leave nothing in the draft that the form could not show.
 * @param {Draft} draft
 * @param {Choices} choices
 */
export function fitDraft(draft, choices) {
  const bots = Object.entries(draft.bots).filter(([side]) => Object.hasOwn(choices.sides, side));
  draft.bots = Object.fromEntries(bots);
  for (const comparison of draft.comparisons) fitComparison(comparison, choices);
  if (draft.worth) fitWorth(draft.worth, choices);
}

/** The scenario and its house rules, or null until a file is chosen. @param {Draft} draft */
export function sourceOf({ scenario, file, houseRules, ruleSet }) {
  const chosen = scenario || file;
  return chosen ? { scenario: chosen, house_rules: houseRules, rule_set: ruleSet } : null;
}

/** The rest of the request. @param {Draft} draft @param {Choices} choices */
export function questionOf(draft, choices) {
  const { battles, seed, steering, bots, options, comparisons, worth } = draft;
  const asked = worth && worthRequest(worth, comparisons, choices);
  return {
    battles: Number(battles),
    seed: seed ? Number(seed) : null,
    steering,
    bots,
    options,
    worth: asked?.worth,
    vary: [...comparisons.map(varyOf), ...(asked?.vary ?? [])],
  };
}
