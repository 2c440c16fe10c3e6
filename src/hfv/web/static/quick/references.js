// Goals and second aims refer to things by name. These follow a thing that is renamed or removed.
import { words } from "../format.js";

/** @import { Aim, Piece, Plan, Side, Unit } from "./types.js" */
/** @typedef {Unit | Piece} Target */

/** What each aim meant after the last change. @type {Map<Aim, {name: string, target: Target}>} */
let aimedAt = new Map();
/** And each list of structures. A side that is given a new list starts afresh. @type {Map<string[], Piece[]>} */
let standsFor = new Map();

/** What a goal or an aim must call it. @param {Target} target */
export const labelOf = (target) =>
  target.name ?? ("design" in target ? target.design.name : `the ${words(target.kind)}`);

/** Names count as one whatever their case and spacing. @param {string} a @param {string} b */
export function sameName(a, b) {
  const [one, other] = [a, b].map((name) => name.toLowerCase().replace(/[\s_.-]+/g, "-"));
  return one === other;
}

/** @param {Plan} plan */
export const breakables = (plan) => plan.terrain.filter((piece) => piece.damage);

/** @param {Plan} plan @returns {Target[]} */
export const targetsIn = (plan) => [
  ...plan.sides.flatMap((side) => side.units),
  ...breakables(plan),
];

/** @param {Side} side @param {Plan} plan */
export const structuresOf = (side, plan) =>
  breakables(plan).filter((piece) => side.structures?.includes(labelOf(piece)));

/** @param {string} stem @param {string[]} taken */
export function unusedName(stem, taken) {
  let name = stem;
  for (let number = 2; taken.some((each) => sameName(each, name)); number += 1)
    name = `${stem.slice(0, 75)} ${number}`;
  return name;
}

/** Number it, if something else has its name. @param {Target} target @param {Plan} plan */
export function ownName(target, plan) {
  const others = targetsIn(plan).filter((each) => each !== target);
  const name = unusedName(labelOf(target), others.map(labelOf));
  if (name !== labelOf(target)) target.name = name;
  return name;
}

/** @param {Aim} aim @param {Plan} plan @returns {boolean} Whether its target is still there. */
function follow(aim, plan) {
  const before = aimedAt.get(aim);
  if (!before || before.name !== aim.target) return true;
  const { name, target } = before;
  const targets = targetsIn(plan);
  if (!targets.includes(target)) return false;
  // Of two with one name, the one that has just come by it gives way.
  if (labelOf(target) === name) {
    for (const other of targets)
      if (other !== target && sameName(labelOf(other), name)) ownName(other, plan);
  }
  aim.target = ownName(target, plan);
  return true;
}

/**
 * Call after every change.
 * @param {Plan} plan
 * @returns {string[]} What the user should be told.
 */
export function mendReferences(plan) {
  const notes = [];
  for (const side of plan.sides) {
    const lost = side.aims?.filter((aim) => !follow(aim, plan)) ?? [];
    if (lost.length) side.aims = side.aims?.filter((aim) => !lost.includes(aim));
    notes.push(...lost.map(({ target }) => `${side.name} loses its second aim about ${target}.`));
  }
  for (const side of plan.sides) {
    const pieces = side.structures && standsFor.get(side.structures);
    const standing = pieces?.filter((piece) => breakables(plan).includes(piece));
    if (standing) side.structures = [...new Set(standing.map(labelOf))];
  }
  noteReferences(plan);
  return notes;
}

/** @param {Plan} plan */
function noteReferences(plan) {
  aimedAt = new Map();
  standsFor = new Map();
  for (const side of plan.sides) {
    if (side.structures) standsFor.set(side.structures, structuresOf(side, plan));
    for (const aim of side.aims ?? []) {
      const target = targetsIn(plan).find((each) => labelOf(each) === aim.target);
      if (target) aimedAt.set(aim, { name: labelOf(target), target });
    }
  }
}

/**
 * Call before a side is renamed or removed.
 * @param {Plan} plan
 * @param {Side} side
 * @param {string} [name] None, if it is going.
 */
export function followSide(plan, side, name) {
  if (plan["at-turn-limit"] === side.name) plan["at-turn-limit"] = name ?? "draw";
  for (const marker of plan.markers) if (marker.side === side.name) marker.side = name;
  // Others can join a side that has no team by giving its name as theirs.
  for (const other of plan.sides)
    if (name && !side.team && other.team && sameName(other.team, side.name)) other.team = name;
}
