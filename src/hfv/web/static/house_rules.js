// Showing the house rules that a scenario is saved with.
import { h } from "./dom.js";
import { ruleSetBadge } from "./widgets/rule_sets.js";

/** They have no badge if they only set options. @param {import("./types.js").Schemas["HouseRulesText"]} rules */
export const houseRulesNote = ({ badge }) =>
  badge &&
  h("p", { class: "house-rules row" }, "Played with its own rule set:", ruleSetBadge(badge));
