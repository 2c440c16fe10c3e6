// The measured chances of the draft. They are measured again whenever it changes in a way that counts.
import { ApiError, post } from "../api.js";
import { debounced } from "../debounce.js";
import { sentence } from "../format.js";
import { work } from "./draft.js";
import { dropTrials, runTrials, trials, whyNoResult } from "./trials.js";

/** @import { Schemas } from "../types.js" */
/** @import { Draft } from "./types.js" */
/** @typedef {Schemas["MeasuredChances"]} Chances */

const PAUSE_MS = 500;
const MOST_KEPT = 30;
const WORDS_ONLY = ["description", "briefing", "look"];

/** Kept, so that Undo need not wait. @type {Map<string, Chances>} */
const measured = new Map();
/** The draft that is being measured, or that could not be. */
let asked = { key: "", problem: "" };

/** @param {Draft} draft */
const keyOf = (draft) =>
  JSON.stringify({ ...draft, plan: { ...draft.plan, name: "" } }, (key, value) =>
    WORDS_ONLY.includes(key) ? undefined : value,
  );

/** Of the draft as it is now. */
export function chancesNow() {
  const key = keyOf(work.draft);
  return { chances: measured.get(key), problem: key === asked.key ? asked.problem : "" };
}

/** @param {Draft} draft @param {Chances} chances */
export function noteChances(draft, chances) {
  if (measured.size >= MOST_KEPT) measured.delete([...measured.keys()][0]);
  measured.set(keyOf(draft), chances);
}

export async function measure() {
  const draft = structuredClone(work.draft);
  const own = { key: keyOf(draft), problem: "" };
  asked = own;
  try {
    const run = await runTrials("measure", () => post("/trials/measure", {}, { draft }));
    if (run?.result) noteChances(draft, run.result.chances);
    else if (run) own.problem = sentence(whyNoResult(run));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    own.problem = sentence(error.forForm);
  }
  trials.onChange();
}

export const measureSoon = debounced(() => {
  const { chances, problem } = chancesNow();
  if (work.ready && !chances && !problem && !trials.running) measure();
}, PAUSE_MS);

/** Call when the draft has changed. */
export function dropStaleMeasuring() {
  if (trials.running?.purpose === "measure" && asked.key !== keyOf(work.draft)) dropTrials();
}
