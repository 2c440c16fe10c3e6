// The scenario being laid out. Its plan has the keys of a scenario file; the server judges it.
import { get } from "../api.js";

/** @import { Draft, Thing } from "./types.js" */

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

/** A scenario as a draft. Its file leaves out the lists that are empty. @param {string} id */
export async function draftOf(id) {
  const draft = await get("/scenarios/{id}/draft", { id });
  return /** @type {Draft} */ ({ ...draft, plan: { ...freshDraft().plan, ...draft.plan } });
}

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

/** @returns {Thing[][]} */
export function lists() {
  const { areas, terrain, markers, cargo, sides } = work.plan;
  return [areas, terrain, markers, cargo, ...sides.map((side) => side.units)];
}

/**
 * @template {Thing} T
 * @param {T[]} list
 * @param {NoInfer<T>} thing
 */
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
