// Telling apart the things on a draft's table, and what each is called, costs and looks like.
import { likenessOfDesign } from "../art/units.js";
import { words } from "../format.js";
import { work } from "./draft.js";
import { kit } from "./library.js";
import { roster } from "./roster.js";

/** @import { Piece, Standing, Thing, Unit } from "./types.js" */

const EDGE_INSET = 4;

/**
 * Kinds that look alike are told apart by the list that they are in.
 * @param {Thing[]} list
 * @param {Thing} thing
 */
const holds = (list, thing) => list.includes(thing);

/** @param {Thing} thing @returns {thing is Piece} */
export function isPiece(thing) {
  return holds(work.plan.terrain, thing);
}

/** @param {Thing} thing @returns {thing is import("./types.js").Marker} */
export function isMarker(thing) {
  return holds(work.plan.markers, thing);
}

/** @param {Thing} thing @returns {thing is import("./types.js").Cargo} */
export function isCargo(thing) {
  return holds(work.plan.cargo, thing);
}

/** @param {Thing} thing @returns {thing is import("./types.js").Zone} */
export function isZone(thing) {
  return holds(work.plan.zones, thing);
}

/** Whether it has one place, and not corners. @param {Thing} thing @returns {thing is Standing} */
export function isStanding(thing) {
  return !Array.isArray(thing) && "at" in thing;
}

/** The points that move it. @param {Thing} thing @returns {number[][]} */
export const pointsOf = (thing) =>
  Array.isArray(thing) ? thing : "at" in thing ? [thing.at] : thing.points;

/** Where it is drawn. A reinforcement waits by its edge, facing in. @param {Standing} thing */
export function placeOf(thing) {
  const [x, y] = thing.at;
  const { width, depth } = work.plan.table;
  const waiting = {
    north: { x, y: EDGE_INSET, heading: 180 },
    east: { x: width - EDGE_INSET, y, heading: 270 },
    south: { x, y: depth - EDGE_INSET, heading: 0 },
    west: { x: EDGE_INSET, y, heading: 90 },
  };
  if ("edge" in thing && thing.edge) return waiting[thing.edge];
  return { x, y, heading: ("heading" in thing && thing.heading) || 0 };
}

/** @type {WeakMap<object, number>} */
const keys = new WeakMap();
let keyed = 0;

/** It stays with a thing as others come and go. @param {object} thing */
export function keyOf(thing) {
  if (!keys.has(thing)) keys.set(thing, keyed++);
  return `thing-${keys.get(thing)}`;
}

/** @param {Thing} thing @param {number} dx @param {number} dy */
export function shift(thing, dx, dy) {
  for (const point of pointsOf(thing)) {
    point[0] += dx;
    point[1] += dy;
  }
}

/** A piece of terrain as it is drawn. @param {Piece} piece */
export function pieceOf({ kind, name, at: [x, y], heading, length, width, "height-ft": feet }) {
  const usual = kit.sizes[kind];
  return {
    kind,
    name: name ?? undefined,
    x,
    y,
    heading,
    length: length ?? usual[0],
    width: width ?? usual[1],
    height_ft: feet ?? usual[2],
  };
}

/** @param {Unit} unit */
export function likenessOf({ design }) {
  const kind = work.kinds.get(design.chassis) ?? "car";
  const likeness = likenessOfDesign(design, kind, roster.catalogue);
  const [length, width] = roster.hfv_counter;
  return kind === "hfv" ? { ...likeness, length, width } : likeness;
}

/** @param {Unit} unit */
export const costOf = (unit) => work.costs.get(JSON.stringify(unit.design)) ?? 0;

/** @param {Unit} unit */
export const skillOf = (unit) => unit.skill ?? unit.design.skill ?? 3;

/** @param {Thing} thing */
export function nameOf(thing) {
  if (Array.isArray(thing))
    return `deployment zone of ${work.plan.sides.find((side) => side["deploy-in"] === thing)?.name}`;
  if ("name" in thing && thing.name) return thing.name;
  if ("design" in thing) return thing.design.name;
  return words("ground" in thing ? thing.ground : "kind" in thing ? thing.kind : "");
}
