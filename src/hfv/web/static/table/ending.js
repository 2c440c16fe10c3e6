// How a battle ended, told from the viewer's side. A side's name may be singular or plural, so it is
// the subject only of verbs that read the same for both.
import { h } from "../dom.js";
import { count, listOf, sentence } from "../format.js";
import { viewersSide } from "./feed.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Battle, BattleEvent, Position } from "./types.js" */

/** For each way to be out of the fight: said of one unit, and of several. */
const FATES = /** @type {Record<string, string[]>} */ ({
  "left-table": ["left the table"],
  escaped: ["escaped"],
  withdrew: ["withdrew"],
  crashed: ["crashed"],
  wrecked: ["was wrecked", "were wrecked"],
  train: ["was hit by a train", "were hit by a train"],
  killed: ["was killed", "were killed"],
  unconscious: ["is unconscious", "are unconscious"],
  "no-driver": ["has nobody at the controls", "have nobody at the controls"],
  ejected: ["was given up when its crew ejected", "were given up when their crews ejected"],
  "cannot-stand": ["fell and cannot stand"],
  immobile: ["can neither move nor fire"],
});
const OUT = ["is out of the fight", "are out of the fight"];
const MOST_NAMED = 2;

/** @param {Unit[]} units */
const namesOf = (units) =>
  units.length > MOST_NAMED ? count(units.length, "unit") : listOf(units.map(({ name }) => name));

/** @param {Unit[]} units */
function fatesOf(units) {
  const whyOut = (/** @type {Unit} */ unit) =>
    unit.ejected && unit.why_out === "no-driver" ? "ejected" : unit.why_out;
  const fates = [...new Set(units.map(whyOut))].map((why) => {
    const alike = units.filter((unit) => whyOut(unit) === why);
    const [one, several = one] = FATES[why] ?? OUT;
    return `${namesOf(alike)} ${alike.length > 1 ? several : one}`;
  });
  return fates.join("; ");
}

/** @param {Position} position */
export const winnersOf = ({ result }) =>
  result?.winner ? [result.winner, ...(result.allies ?? [])] : [];

/** @param {Battle} battle */
export function verdictOf(battle) {
  const [winners, side] = [winnersOf(battle.position), viewersSide(battle)];
  if (!winners.length) return "A draw";
  if (!side) return `Victory for ${listOf(winners)}`;
  return winners.includes(side) ? "Victory" : "Defeat";
}

/** Why it ended as it did. @param {Battle} battle @param {BattleEvent[]} log */
export function outcomeOf(battle, log) {
  const { rule, facts } = log.findLast((event) => event.kind === "result") ?? {};
  const explanation = facts?.explanation ?? "";
  const { position } = battle;
  const [winners, side] = [winnersOf(position), viewersSide(battle)];
  const reason = position.result?.reason;
  // One that never came on has no fate to tell.
  const units = position.units.filter((unit) => unit.side && unit.gone !== "reserve");
  // A draw is the same from every side.
  if (!winners.length)
    return sentence(reason === "elimination" ? `${explanation}: ${fatesOf(units)}` : explanation);
  const beaten = side !== null && !winners.includes(side);
  const named = (/** @type {string[]} */ sides) =>
    listOf(sides.map((each) => (each === side ? "you" : each)));
  const victors = named(winners);
  if (rule === "turn-limit")
    return `The last turn is over, and this scenario then gives the victory to ${victors}.`;
  const shared = side !== null && winners.length > 1;
  const credit = beaten || shared ? ` The victory goes to ${victors}.` : "";
  if (reason === "concession" || reason === "rout") {
    const [kind, deed] = reason === "rout" ? ["runs", "broke and ran"] : ["concedes", "conceded"];
    const sides = log.filter((event) => event.kind === kind).map(({ facts }) => facts.side ?? "");
    return `${sentence(`${named(sides)} ${deed}`)}${credit}`;
  }
  if (reason === "escape" || reason === "carry-off") {
    const away = units.filter((unit) => unit.side === winners[0] && unit.gone === "escaped");
    const feat = reason === "escape" ? "escaped" : "carried off the cargo";
    return `${namesOf(away)} ${feat}.${credit}`;
  }
  if (reason !== "elimination") return sentence(explanation) + credit;
  const lost = units.filter(
    (unit) => unit.out_of_fight && (beaten ? unit.side === side : !winners.includes(unit.side)),
  );
  const fates = lost.length ? `: ${fatesOf(lost)}` : "";
  if (!beaten) return `No ${side ? "enemy" : "other side"} is left in the fight${fates}.${credit}`;
  return position.score.sides.some((each) => each.side === side && each.beaten)
    ? `Your side was beaten, and left the fight.${credit}`
    : `You have no unit left in the fight${fates}.${credit}`;
}

/** Each side's second aims, met or missed. @param {Scene} scene @param {Position} position */
export function aimsAtTheEnd(scene, { score }) {
  const rows = score.sides.flatMap(({ side, aims }) =>
    aims.map((aim) =>
      h(
        "li",
        {},
        h("b", {}, scene.badge(side), aim.text),
        aim.status === "met"
          ? h("span", { class: "good" }, "✓ met")
          : h("span", { class: "bad" }, "✕ missed"),
      ),
    ),
  );
  return rows.length > 0 && h("ul", { class: "survivors", "aria-label": "Second aims" }, rows);
}
