// Plans, routes and their steps, as a player reads them.
import { count, listOf, words } from "../format.js";
import { fraction, percent } from "../widgets/odds.js";
import { angleOf } from "./action_labels.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { Plan, Plot, RouteStep } from "./plan_types.js" */

/** What it does when a shot offers: the button, its hint, and the same in a summary. */
export const FIRE = /** @type {const} */ ({
  ask: ["Ask me", "Stop and ask whenever a new or better shot offers", "asks before firing"],
  good: ["Good shots", "Fire when the chance to hit is 50% or more", "takes good shots"],
  any: ["Any shot", "Fire whenever it could hit, however scarce its ammunition", "takes any shot"],
  hold: ["Never", "Hold fire, and do not ask", "holds its fire"],
});

/** @param {Unit} unit */
export const isArmed = (unit) => unit.weapons.some((weapon) => !weapon.lays);

/** As on the big button. @param {Plan} plan @param {Unit} unit @param {Unit[]} units */
export function aimOf({ bot, points = [], target, mph, stop }, unit, units) {
  if (bot) return "The bot plays it";
  const quarry = units[target ?? -1];
  if (quarry) return `${points.length ? "Go, then line" : "Line"} up on ${quarry.name}`;
  if (points.length) return stop ? "Go there and stop" : "Go there";
  const speed = mph ?? unit.speed;
  if (!speed || unit.kind === "pedestrian") return unit.speed ? "Stop and wait" : "Wait here";
  return `Hold ${speed} mph`;
}

/** Of a plan under way, when there is no "there" to point at. @param {Plan} plan @param {Unit} unit @param {Unit[]} units */
export const underWay = (plan, unit, units) =>
  plan.points?.length && !units[plan.target ?? -1]
    ? `On a route${plan.stop ? " to a stop" : ""}`
    : aimOf(plan, unit, units);

/** @param {Plan} plan @param {Unit} unit @param {Unit[]} units */
export function describePlan(plan, unit, units) {
  const firing = !plan.bot && isArmed(unit) && FIRE[plan.fire ?? "ask"][2];
  return [underWay(plan, unit, units), firing].filter(Boolean).join("; ");
}

/** @param {RouteStep} step */
export function describeStep({ order: { action, degrees = 0, cm, target, side }, mph }) {
  const turning = degrees ? `, ${angleOf(degrees)}` : "";
  const said = /** @type {Record<string, string>} */ ({
    pass: mph ? "Straight on" : "Wait",
    turn: `Turn ${angleOf(degrees)}`,
    accelerate: `Up to ${mph} mph`,
    brake: mph ? `Down to ${mph} mph` : "Stop",
    "move-off": `Move off at ${mph} mph${turning}`,
    reverse: `Reverse${turning}`,
    shoot: mph ? "Advance and fire" : "Fire",
    walk: `Walk ${cm ?? 0} cm${target === undefined ? "" : " and fire"}`,
    "stand-up": "Try to stand",
    ram: "Ram",
    rise: "Rise",
  });
  return said[action] ?? `${action === "drift" ? "Drift" : "U-turn"} ${side ?? ""}`;
}

/** @param {RouteStep["meets"][number]} meeting */
function describeMeeting({ how, name }) {
  if (how === "exit" || how === "home") return "";
  if (how === "edge") return `Lost off ${name}`;
  return `${how === "marker" || how === "hazard" ? "Crosses" : "Runs into"} ${name}`;
}

/** What the move itself risks. @param {RouteStep} step @param {Unit} unit */
export function hazardsOf(step, unit) {
  const { rolls_above: safe, loses_control: skids, falls, bad_ground: ground } = step;
  const odds = [
    skids !== null && `${percent(skids)} to lose control`,
    fraction(falls ?? 0) > 0 &&
      `${percent(falls ?? 0)} to ${unit.kind === "car" ? "roll" : "fall"}`,
  ].filter(Boolean);
  return [
    ...step.meets.map(describeMeeting),
    safe !== null && `Hazard roll above ${safe} mph${odds.length ? `: ${odds.join(", ")}` : ""}`,
    ground && `Too fast for ${ground === "bog" ? "bog" : `${words(ground)} ground`}`,
  ].filter((each) => typeof each === "string" && each !== "");
}

/** @param {RouteStep} step @param {Unit[]} units */
export const threatOf = ({ threats, damage }, units) =>
  threats.length > 0 &&
  `${listOf(threats.map((id) => units[id].name))}: ${damage.toFixed(1)} damage`;

/** How the route ends. @param {Plot} plot @param {Unit[]} units */
export function outcomeOf({ steps, ending, plan, avoids }, units) {
  const last = steps.at(-1);
  const when = last ? `in turn ${last.turn}, after ${count(steps.length, "step")}` : "";
  const crash = last?.meets.at(-1)?.name;
  return {
    arrives: last ? `Arrives ${when}.` : "It is there already.",
    "lines-up": `Has a shot (${percent(last?.shot_chance ?? 0)}) ${when}, if ${units[plan.target ?? -1]?.name} stays put.`,
    leaves: `Leaves the table ${when}.`,
    waits: "It waits, and asks when something changes.",
    "goes-on": "It goes on until something changes.",
    "in-the-way": `It will stop to ask before ${crash ?? avoids.at(-1)}.`,
    lost: "It finds no way there. Try another way round, or a lower speed.",
    stuck: "It can go no further, but will fire as you have set.",
    "too-late": `The battle ends first, in turn ${last?.turn}.`,
    "dice-decide": "The dice decide where it starts from.",
  }[ending];
}

/** The whole route's risks in a line. @param {Plot} plot @param {Unit} unit */
export function risksOf({ steps }, unit) {
  const risky = steps.filter((step) => hazardsOf(step, unit).length).length;
  const exposed = steps.filter((step) => step.threats.length).length;
  return [
    risky > 0 && count(risky, "risky step"),
    exposed > 0 && `${count(exposed, "step")} under fire`,
  ].filter((each) => typeof each === "string");
}
