// The rules and designs that several pages list.
import { get } from "./api.js";

/** @import { Rules } from "./widgets/types.js" */

/** For the titles of rules, and to mark those that are ours. @returns {Promise<Rules>} */
export async function ruleIndex() {
  const { rules } = await get("/rules", {});
  return Object.fromEntries(rules.map((rule) => [rule.id, rule]));
}

/** The designs that can be fielded. */
export async function fieldable() {
  const { designs } = await get("/designs", {});
  return designs.filter((design) => !design.problem);
}
