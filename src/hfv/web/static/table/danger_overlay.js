// The danger at the ghost, on the table: who has a line on it, and what cuts the others'.
import { box, path, placed } from "../art/shapes.js";
import { fill, s } from "../dom.js";
import { bearing, distance } from "../widgets/board.js";
import { fraction } from "../widgets/odds.js";
import { points } from "./danger_forecast.js";

/** @import { Point } from "../widgets/types.js" */
/** @import { Attacker, Danger, Shelter } from "./danger_types.js" */
/** @import { Scene } from "./scene.js" */

const [MOST_ATTACKERS, MOST_SHELTERS] = [6, 3];
const SHIELD = "M0-8L7-5.5V0C7 4 4 7 0 9C-4 7-7 4-7 0V-5.5Z";

/** One of the danger layer's two parts, the reach being the lower. @param {Scene} scene @param {0 | 1} index */
export function partOfLayer({ board }, index) {
  const layer = board.layer("danger");
  if (!layer.children.length) layer.append(s("g", { class: "reach" }), s("g", { class: "lines" }));
  return layer.children[index];
}

/** @param {Point} from @param {Point} to @param {string} kind */
export const lineBetween = (from, to, kind) =>
  path(`M${from.x} ${from.y}L${to.x} ${to.y}`, "none", { class: kind });

/** @param {Point} from @param {Point} to @param {number} cm */
function towards(from, to, cm) {
  const share = Math.min(1, cm / (distance(from, to) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Where a unit is going to be, joined to where it is. @param {Point} unit @param {Attacker["origin"]} place */
export const placeToCome = (unit, place) =>
  distance(unit, place) > 0.5 && [
    lineBetween(unit, place, "on-its-way"),
    placed(box(0, 0, place.width, place.length, "none", { class: "place-to-come" }), place),
  ];

/** @param {Scene} scene @param {Attacker} attacker */
function lineOfFire({ units }, { unit, origin, at, turns_first: turnsFirst }) {
  const tip = towards(at, origin, at.length * 0.62);
  return s(
    "g",
    { class: turnsFirst ? "threat if-it-turns" : "threat", "data-key": `enemy-${unit}` },
    placeToCome(units[unit], origin),
    !turnsFirst && lineBetween(origin, tip, "under"),
    lineBetween(origin, tip, "fire"),
    placed(s("path", { class: "unzoomed tip", d: "M0 0L6 13H-6Z" }), {
      ...tip,
      heading: bearing(origin, at),
    }),
  );
}

/** A shield stands where the line is cut; half a one if only the legs are hidden. @param {Shelter} shelter */
export function cutLine({ unit, origin, cut: [x, y], legs_only: legsOnly }) {
  return s(
    "g",
    { class: legsOnly ? "shelter legs-only" : "shelter", "data-key": `cover-${unit}` },
    lineBetween(origin, { x, y }, "cut"),
    placed(
      s(
        "g",
        { class: "unzoomed" },
        s("path", { class: "shield", d: SHIELD }),
        legsOnly && s("path", { class: "half", d: "M7 0C7 4 4 7 0 9C-4 7-7 4-7 0Z" }),
      ),
      { x, y },
    ),
  );
}

/** @param {Scene} scene @param {Danger | null} danger */
export function drawDanger(scene, danger) {
  const nearest = [...(danger?.cover ?? [])].sort(
    (a, b) => distance(a.origin, a.at) - distance(b.origin, b.at),
  );
  fill(
    partOfLayer(scene, 1),
    danger?.attackers.slice(0, MOST_ATTACKERS).map((each) => lineOfFire(scene, each)),
    nearest.slice(0, MOST_SHELTERS).map(cutLine),
  );
}

/**
 * The damage to expect, beside the ghost: clear of its nose and of the name tag below.
 * @param {Danger | null | undefined} danger @param {Point & {heading: number, width: number}} ghost
 */
export function damageBadge(danger, { x, y, heading, width }) {
  if (!danger || !fraction(danger.damage)) return null;
  // With no minus sign, which is for damage that has been done.
  const text = `≈${points(danger.damage)}`;
  const size = { width: 10 + 7.5 * text.length, height: 18 };
  const aside = ((heading + (heading % 360 < 180 ? -90 : 90)) * Math.PI) / 180;
  const [right, down] = [Math.sin(aside), -Math.cos(aside)];
  const [across, below] = [right * (size.width / 2 + 4), down * (size.height / 2 + 4)];
  return placed(
    s(
      "g",
      { class: "unzoomed to-expect" },
      box(across, below, size.width, size.height, "#b3200e", { rx: 9 }),
      s("text", { x: across, y: below + 4.5 }, text),
    ),
    { x: x + (right * width) / 2, y: y + (down * width) / 2 },
  );
}
