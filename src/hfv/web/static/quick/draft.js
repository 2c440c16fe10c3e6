// The scenario being laid out. Its plan has the keys of a scenario file; the server judges it.
import { get } from "../api.js";
import { find } from "../dom.js";
import { toast } from "../notices.js";
import { UnsavedDrafts } from "../unsaved_drafts.js";
import { forgetMistake, lastMistake } from "./mistakes.js";
import { mendReferences } from "./references.js";

/** @import { Saved } from "../saving.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Area, Draft, Standing, Thing } from "./types.js" */
/**
 * `saved` is the draft as JSON when it was last saved, opened or begun.
 * @typedef {{draft: Draft, origin: Saved | null, saved: string}} State
 */

const OLD_DRAFT = "hfv-quick-draft-1"; // where an earlier hfv kept its one draft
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
    zones: [],
    sides: ["Red", "Blue"].map((name) => ({
      name,
      goal: "eliminate",
      budget: USUAL_BUDGET,
      units: [],
    })),
  },
});

/**
 * The server leaves out the lists that are empty, and an earlier hfv had fewer of them.
 * @param {Schemas["OpenedDraft"] | Draft} draft
 */
export const filledIn = (draft) =>
  /** @type {Draft} */ ({ ...draft, plan: { ...freshDraft().plan, ...draft.plan } });

/** A scenario as a draft. @param {string} id */
export const draftOf = async (id) => filledIn(await get("/scenarios/{id}/draft", { id }));

/** @param {Draft} draft @param {Saved | null} [origin] @returns {State} */
export const stateOf = (draft, origin = null) => ({ draft, origin, saved: JSON.stringify(draft) });

/** @type {UnsavedDrafts<State>} */
const unsavedDrafts = new UnsavedDrafts("quick", find("#unsaved"), open);
/** The draft after each change, as JSON. @type {string[]} */
let history = [];

export const work = {
  /** @type {Draft} */
  draft: freshDraft(),
  /** @type {Saved | null} */
  origin: null,
  saved: "",
  step: "Map",
  verdict: { kind: "", text: "Checking the scenario…" },
  /** The draft as JSON, when the server last found no fault with it. */
  sound: "",
  /** @type {Thing | null} */
  chosen: null,
  /** What the server last found fault with. @type {Thing | null} */
  faulty: null,
  /** The kind of each chassis. @type {Map<string, string>} */
  kinds: new Map(),
  /** The cost of each design, by its JSON. @type {Map<string, number>} */
  costs: new Map(),
  /**
   * It settles once the page is redrawn.
   * @type {(changed: boolean) => unknown}
   */
  onChange: () => undefined,
  get plan() {
    return this.draft.plan;
  },
  get unsaved() {
    return JSON.stringify(this.draft) !== this.saved;
  },
  get ready() {
    return JSON.stringify(this.draft) === this.sound;
  },
  get canUndo() {
    return history.length > 1 || Boolean(lastMistake(this.draft));
  },
};

/** Call after changing the draft. It is kept in the browser, so leaving the page loses nothing. */
export function changed() {
  for (const note of mendReferences(work.plan)) toast(note);
  const { draft, origin, saved, unsaved } = work;
  const text = JSON.stringify(draft);
  if (text !== history.at(-1) && history.push(text) > MOST_UNDONE) history.shift();
  unsavedDrafts.remember(
    unsaved ? { name: draft.plan.name, state: { draft, origin, saved } } : null,
    origin ? `/quick?scenario=${origin.id}` : "/quick",
  );
  work.onChange(true);
}

/** Show another draft, with nothing to undo. @param {State} state */
export function open(state) {
  history = [];
  Object.assign(work, state, { draft: filledIn(state.draft), chosen: null, faulty: null });
  changed();
}

/** The unsaved draft to go on with. @param {boolean} orLatest If this page has had none. */
export function resumed(orLatest) {
  const old = JSON.parse(localStorage.getItem(OLD_DRAFT) ?? "null");
  if (old) unsavedDrafts.adopt(old.plan.name, { ...stateOf(freshDraft()), draft: old });
  localStorage.removeItem(OLD_DRAFT);
  return unsavedDrafts.resume(orLatest);
}

/** Put an empty draft in its place. Call `changed` next, and Undo can bring the old one back. */
export function clear() {
  Object.assign(work, stateOf(freshDraft()), { chosen: null, faulty: null });
}

/** @param {Saved} origin @param {Draft} draft As it was sent. */
export function markSaved(origin, draft) {
  Object.assign(work, { origin, saved: JSON.stringify(draft) });
  changed();
}

/** A mistake in a field goes first, since the draft never took it. */
export function undo() {
  const mistake = lastMistake(work.draft);
  if (mistake) forgetMistake(mistake.holder, mistake.name);
  else if (history.length > 1) {
    history.pop();
    Object.assign(work, { draft: JSON.parse(history.at(-1) ?? ""), chosen: null, faulty: null });
  }
  changed();
}

/** @param {Thing | null} thing */
export function choose(thing) {
  work.chosen = thing;
  work.onChange(false);
}

/** @returns {(Standing | Area)[][]} */
export function lists() {
  const { areas, terrain, markers, cargo, zones, sides } = work.plan;
  return [areas, terrain, markers, cargo, zones, ...sides.map((side) => side.units)];
}

export const deployments = () =>
  work.plan.sides.map((side) => side["deploy-in"]).filter((zone) => Array.isArray(zone));

/** Everything that can be chosen. @returns {Thing[]} */
export const allThings = () => [...lists().flat(1), ...deployments()];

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
  for (const list of /** @type {Thing[][]} */ (lists()))
    if (list.includes(thing)) list.splice(list.indexOf(thing), 1);
  for (const side of work.plan.sides) if (side["deploy-in"] === thing) delete side["deploy-in"];
  work.chosen = null;
  changed();
}
