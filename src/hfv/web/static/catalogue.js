// The rules that several pages list.
import { get } from "./api.js";

/** @import { Rules } from "./widgets/types.js" */

/**
 * For the titles of rules, and to mark those that are ours.
 * @param {string} [companion] The id of a companion's battle, whose own rules are wanted.
 * @param {string} [ruleSet] Or else the id of a rule set.
 * @returns {Promise<Rules>}
 */
export async function ruleIndex(companion, ruleSet = "") {
  const { rules } = await (companion
    ? get("/companion/{id}/rules", { id: companion })
    : get("/rules", ruleSet ? { rule_set: ruleSet } : {}));
  return Object.fromEntries(rules.map((rule) => [rule.id, rule]));
}
