// How a battle ended, told from the viewer's side. A side's name may be singular or plural, so it is
// never the subject of a verb.
import { count, sentence } from "../format.js";
import { viewersSide } from "./feed.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { Battle, BattleEvent } from "./types.js" */

/** For each way to be out of the fight: said of one unit, and of several. */
const FATES = /** @type {Record<string, string[]>} */ ({
  "left-table": ["left the table"],
  escaped: ["escaped"],
  crashed: ["crashed"],
  wrecked: ["was wrecked", "were wrecked"],
  train: ["was hit by a train", "were hit by a train"],
  killed: ["was killed", "were killed"],
  unconscious: ["is unconscious", "are unconscious"],
  "no-driver": ["has nobody at the controls", "have nobody at the controls"],
  "cannot-stand": ["fell and cannot stand"],
  immobile: ["can neither move nor fire"],
});
const OUT = ["is out of the fight", "are out of the fight"];
const MOST_NAMED = 2;

/** @param {string[]} parts */
const listOf = (parts) => new Intl.ListFormat("en-GB").format(parts);

/** @param {Unit[]} units */
const namesOf = (units) =>
  units.length > MOST_NAMED ? count(units.length, "unit") : listOf(units.map(({ name }) => name));

/** @param {Unit[]} units */
function fatesOf(units) {
  const fates = [...new Set(units.map((unit) => unit.why_out))].map((why) => {
    const alike = units.filter((unit) => unit.why_out === why);
    const [one, several = one] = FATES[why] ?? OUT;
    return `${namesOf(alike)} ${alike.length > 1 ? several : one}`;
  });
  return fates.join("; ");
}

/** @param {Battle} battle */
export function verdictOf(battle) {
  const [winner, side] = [battle.position.result?.winner, viewersSide(battle)];
  if (!winner) return "A draw";
  if (!side) return `Victory for ${winner}`;
  return side === winner ? "Victory" : "Defeat";
}

/** Why it ended as it did. @param {Battle} battle @param {BattleEvent} logged */
export function outcomeOf(battle, { facts: { explanation = "" } }) {
  const { winner, reason } = battle.position.result ?? {};
  const units = battle.position.units.filter((unit) => unit.side);
  // A draw is the same from every side.
  if (!winner)
    return sentence(reason === "elimination" ? `${explanation}: ${fatesOf(units)}` : explanation);
  const side = viewersSide(battle);
  if (reason === "turn-limit") {
    const victor = side === winner ? "you" : winner;
    return `The last turn is over, and this scenario then gives the victory to ${victor}.`;
  }
  const beaten = side !== null && side !== winner;
  const credit = beaten ? ` The victory goes to ${winner}.` : "";
  if (reason !== "elimination") {
    const away = units.filter((unit) => unit.side === winner && unit.gone === "escaped");
    const feat = reason === "escape" ? "escaped" : "carried off the cargo";
    return `${namesOf(away)} ${feat}.${credit}`;
  }
  if (beaten) {
    const own = units.filter((unit) => unit.side === side);
    return `You have no unit left in the fight: ${fatesOf(own)}.${credit}`;
  }
  const losers = units.filter((unit) => unit.side !== winner);
  return `No ${side ? "enemy" : "other side"} is left in the fight: ${fatesOf(losers)}.`;
}
