// The scenario being laid out. Its plan has the keys of a scenario file; the server judges it.
import { find } from "../dom.js";

/**
 * A unit, a piece of terrain, a marker or cargo, all of which stand `at` a point; or an area.
 * @typedef {Record<string, any>} Thing
 * @typedef {{name: string, goal: string, exit?: string, escapes?: number, budget?: number, units: Thing[]}} Side
 * @typedef {object} Rest
 * @property {{width: number, depth: number, ground: string}} table
 * @property {Thing[]} areas
 * @property {Thing[]} terrain
 * @property {Thing[]} markers
 * @property {Thing[]} cargo
 * @property {Side[]} sides
 * @typedef {Rest & Record<string, any>} Plan
 * @typedef {{plan: Plan, skill_cap: number, house_rules?: unknown}} Draft
 */

/** @type {{sizes: Record<string, number[]>, ditchFeet: number, grounds: string[], markers: string[], edges: string[]}} */
export const kit = JSON.parse(find("#quick").dataset.kit ?? "");

const STORED = "hfv-quick-draft-1";
const MOST_UNDONE = 100;
export const USUAL_BUDGET = 400_000;

/** @returns {Draft} */
export const freshDraft = () => ({
  skill_cap: 4,
  plan: {
    name: "Quick Battle",
    "turn-limit": 30,
    "at-turn-limit": "draw",
    table: { width: 180, depth: 120, ground: "open" },
    areas: [],
    terrain: [],
    markers: [],
    cargo: [],
    sides: ["Red", "Blue"].map((name) => ({
      name,
      goal: "eliminate",
      budget: USUAL_BUDGET,
      units: [],
    })),
  },
});

/** A file leaves out the lists that are empty. @param {Draft} draft @returns {Draft} */
export const filledOut = (draft) => ({ ...draft, plan: { ...freshDraft().plan, ...draft.plan } });

const history = [localStorage.getItem(STORED) ?? JSON.stringify(freshDraft())];

export const work = {
  /** @type {Draft} */
  draft: JSON.parse(history[0]),
  /** @type {Thing | null} */
  chosen: null,
  /** What the server last found fault with. @type {Thing | null} */
  faulty: null,
  /** The kind of each chassis. @type {Map<string, string>} */
  kinds: new Map(),
  /** The cost of each design, by its JSON. @type {Map<string, number>} */
  costs: new Map(),
  /** @type {(changed: boolean) => void} */
  onChange: () => {},
  get plan() {
    return this.draft.plan;
  },
  get canUndo() {
    return history.length > 1;
  },
};

/** Call after changing the draft. It is kept in the browser, so a refresh loses nothing. */
export function changed() {
  const text = JSON.stringify(work.draft);
  if (text !== history.at(-1) && history.push(text) > MOST_UNDONE) history.shift();
  localStorage.setItem(STORED, text);
  work.onChange(true);
}

/** @param {Draft} draft */
export function replaceDraft(draft) {
  Object.assign(work, { draft, chosen: null, faulty: null });
  changed();
}

export function undo() {
  if (!work.canUndo) return;
  history.pop();
  replaceDraft(JSON.parse(history.at(-1) ?? ""));
}

/** @param {Thing | null} thing */
export function choose(thing) {
  work.chosen = thing;
  work.onChange(false);
}

export function lists() {
  const { areas, terrain, markers, cargo, sides } = work.plan;
  return [areas, terrain, markers, cargo, ...sides.map((side) => side.units)];
}

/** @param {Thing[]} list @param {Thing} thing */
export function add(list, thing) {
  list.push(thing);
  work.chosen = thing;
  changed();
}

/** @param {Thing} thing */
export function remove(thing) {
  for (const list of lists().filter((each) => each.includes(thing)))
    list.splice(list.indexOf(thing), 1);
  work.chosen = null;
  changed();
}

/** @param {Thing} thing @param {number} dx @param {number} dy */
export function shift(thing, dx, dy) {
  const moved = (/** @type {number[]} */ [x, y]) => [x + dx, y + dy];
  if (thing.points) thing.points = thing.points.map(moved);
  else thing.at = moved(thing.at);
}

/** The first of some spots that has nothing near it. @param {number[][]} spots */
function firstFree(spots) {
  const taken = lists()
    .flat()
    .filter((thing) => thing.at);
  const clear = (/** @type {number[]} */ [x, y]) =>
    taken.every((thing) => {
      const { length = 8, width = 8 } = work.plan.terrain.includes(thing) ? pieceOf(thing) : {};
      return (
        Math.hypot(thing.at[0] - x, thing.at[1] - y) >=
        6 + Math.min(16, Math.hypot(length, width) / 2)
      );
    });
  return (spots.find(clear) ?? spots[0]).map(Math.round);
}

/** 0, 12, -12, 24 and so on, within a span. @param {number} span */
const outwards = (span) =>
  Array.from(
    { length: Math.max(1, Math.floor(span / 12) - 1) },
    (_, index) => 12 * Math.ceil(index / 2) * (index % 2 ? 1 : -1),
  );

export function freeSpot() {
  const { width, depth } = work.plan.table;
  const spots = outwards(Math.min(width, 240)).flatMap((dx) =>
    outwards(Math.min(depth, 240)).map((dy) => [dx, dy]),
  );
  spots.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  return firstFree(spots.map(([dx, dy]) => [width / 2 + dx, depth / 2 + dy]));
}

/** Each side lines up along an edge of its own, facing in. @param {number} side */
export function startingPlace(side) {
  const { width, depth } = work.plan.table;
  const heading = [90, 270, 180, 0][side % 4];
  const spots = [12, 24, 36, 48].flatMap((inset) =>
    side % 4 < 2
      ? outwards(depth).map((along) => [heading === 90 ? inset : width - inset, depth / 2 + along])
      : outwards(width).map((along) => [width / 2 + along, heading ? inset : depth - inset]),
  );
  return { at: firstFree(spots), heading };
}

/** A piece of terrain as it is drawn. @param {Thing} thing */
export function pieceOf({ kind, name, at: [x, y], heading, length, width, "height-ft": feet }) {
  const usual = kit.sizes[kind];
  return {
    kind,
    name,
    x,
    y,
    heading,
    length: length ?? usual[0],
    width: width ?? usual[1],
    height_ft: feet ?? usual[2],
  };
}

/** @param {Thing} unit */
export const likenessOf = ({ design }) => ({
  ...design,
  kind: work.kinds.get(design.chassis) ?? "car",
});

/** @param {Thing} unit */
export const costOf = (unit) => work.costs.get(JSON.stringify(unit.design)) ?? 0;

/** @param {Thing} thing */
export const nameOf = (thing) =>
  thing.name ?? thing.design?.name ?? (thing.kind ?? thing.ground).replaceAll("-", " ");
