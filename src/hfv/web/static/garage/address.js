// The design and the rules that an address names.
import { ApiError, get, link } from "../api.js";
import { BLANK, Draft } from "./draft.js";

/** @import { Under } from "./types.js" */

/** @param {string} page @param {Record<string, string | undefined>} query */
export function addressOf(page, query) {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, value]],
  );
  return link(`${page}?${new URLSearchParams(given)}`);
}

/** What opens it again, less any unsaved work. @param {Draft} draft */
export function addressOfDraft({ origin, under, underOtherRules }) {
  const asSaved = origin && !origin.stock && !underOtherRules;
  // An empty rule set in the address is the stock rules, and none is the design's own.
  const rules = asSaved ? {} : { rule_set: origin?.rule_set ? "" : undefined, ...under };
  return addressOf("/garage", { design: origin?.id, ...rules });
}

/** @param {URLSearchParams} query */
export const designIn = (query) =>
  query.get("design") ?? query.get("chassis") ?? query.get("print")?.split(",")[0];

/** @param {URLSearchParams} query */
export async function draftIn(query) {
  const [id, ruleSet, chart] = [
    designIn(query),
    query.get("rule_set"),
    query.get("performance_chart"),
  ];
  /** @type {Under} */
  const asked = {
    ...(ruleSet && { rule_set: ruleSet }),
    ...((chart === "on" || chart === "off") && { performance_chart: chart }),
  };
  if (!id) return new Draft(BLANK, null, asked);
  const entry = await get("/designs/{id}", { id, ...asked, as_saved: true });
  if (entry.stock) return new Draft(entry.design, entry, asked);
  if (entry.problem) throw new ApiError(entry.problem, 422);
  return new Draft(entry.design, entry, ruleSet === null ? { ...entry.under, ...asked } : asked);
}
