// What a side is out to do, in full: its briefing, goal, allies, second aims and when it runs.
import { h } from "../dom.js";
import { listOf } from "../format.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["SideScore"]} SideScore */

/** For when there is no room for the whole goal. @type {Record<SideScore["goal"], string>} */
export const IN_A_WORD = {
  eliminate: "Fight",
  escape: "Escape",
  "carry-off": "Carry",
  hold: "Hold",
  escort: "Escort",
  stop: "Stop",
  destroy: "Destroy",
  guard: "Guard",
  survive: "Survive",
};
const SIGNS = { open: "○", met: "✓", failed: "✕" };
const STATUSES = { open: "still open", met: "met", failed: "missed" };
const NEARLY = 2 / 3; // of the losses at which a side runs

/** @param {SideScore} score */
export function nerveOf({ beaten, runs_at: runsAt, share_lost: lost }) {
  if (beaten) return h("b", { class: "bad" }, "Beaten");
  return (
    runsAt > 0 &&
    h(
      "span",
      { class: `nerve ${lost >= runsAt * NEARLY ? "bad" : ""}` },
      `${lost}% lost, runs at ${runsAt}%`,
    )
  );
}

/** From 0 to 1. @param {SideScore} score */
export const shareDone = ({ done, needed }) => (needed ? Math.min(1, done / needed) : 0);

/** A second aim, with a sign for how it stands. @param {Schemas["AimView"]} aim */
export const aimOf = ({ text, status }) =>
  h(
    "span",
    { class: `aim ${status}`, title: `Second aim, ${STATUSES[status]}: ${text}` },
    h("b", { role: "img", "aria-label": STATUSES[status] }, SIGNS[status]),
    h("span", {}, ` ${text}`),
  );

/** @typedef {Pick<Schemas["UnitCounter"], "name" | "side" | "arrival">} Reserve */

/** @param {Reserve} unit */
const comingOn = ({ name, arrival }) =>
  arrival && `${name}, on turn ${arrival.turn} by the ${arrival.edge} edge`;

/**
 * @param {Schemas["SideGoal"]} side
 * @param {Schemas["SideScore"]} score
 * @param {Reserve[]} units
 */
export function sideTerms({ name, briefing, home }, score, units) {
  const { goal_text: goal, allies, aims, runs_at: runsAt } = score;
  const reserves = units.filter((unit) => unit.side === name && unit.arrival).map(comingOn);
  /** @type {[string, import("../dom.js").Child][]} */
  const rows = [
    ["Goal", goal],
    ["Allies", allies.length > 0 && listOf(allies)],
    ["Second aims", aims.length > 0 && aims.map(aimOf)],
    ["Arriving", reserves.length > 0 && reserves.map((each) => h("div", {}, each))],
    ["Withdraws", home && `By the ${home} edge`],
    ["Runs", runsAt > 0 && `Once ${runsAt}% of its cost is lost or withdrawn`],
  ];
  return h(
    "div",
    { class: "side-terms" },
    briefing && h("p", {}, briefing),
    h(
      "dl",
      {},
      rows.map(([term, value]) => value && [h("dt", {}, term), h("dd", {}, value)]),
    ),
  );
}

/**
 * Names those of a scenario's terms that are house rules.
 * @param {Schemas["Setting"]} setting
 * @param {Schemas["SideScore"][]} scores
 * @param {Schemas["UnitCounter"][]} units
 */
export function houseNote({ rules, sides }, scores, units) {
  const used = [
    ...sides.map(({ goal }) => `victory-${goal}`),
    scores.some(({ allies }) => allies.length) && "teams",
    scores.some(({ aims }) => aims.length) && "second-aims",
    units.some(({ arrival }) => arrival) && "reinforcements",
    sides.some(({ home }) => home) && "withdrawal",
    scores.some((score) => score.runs_at) && "running",
  ];
  const ours = [...new Set(used)].flatMap((id) =>
    id && rules[id]?.source === "house" ? [rules[id].title] : [],
  );
  const tag = h("span", { class: "tag house" }, "house rule");
  return ours.length > 0 && h("p", { class: "hint" }, tag, ` ${ours.join(" · ")}`);
}
