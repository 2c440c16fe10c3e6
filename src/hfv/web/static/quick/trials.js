// Having the server fight trial battles. The page follows one run at a time, and drops the rest.
import { del, get } from "../api.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["TrialRun"]} Run */
/** @typedef {"measure" | "balance" | "generate"} Purpose */

const POLL_MS = 200;

export const trials = {
  /** @type {{purpose: Purpose, progress: number} | null} */
  running: null,
  onChange: () => {},
};
/** One request to start after another, so that the server hears of the latest last. @type {Promise<unknown>} */
let starting = Promise.resolve();

export function dropTrials() {
  trials.running = null;
  trials.onChange();
}

/**
 * @param {Purpose} purpose
 * @param {() => Promise<Run>} start
 * @returns {Promise<Run | null>} Once it has ended, or null if this page dropped it.
 */
export async function runTrials(purpose, start) {
  const own = { purpose, progress: 0 };
  trials.running = own;
  trials.onChange();
  try {
    const started = starting.then(start);
    starting = started.catch(() => {});
    let run = await started;
    while (run.state === "running" && trials.running === own) {
      own.progress = run.progress;
      trials.onChange();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      run = await get("/trials/{id}", { id: run.id });
    }
    if (trials.running === own) return run;
    await del("/trials/{id}", { id: run.id });
    return null;
  } catch (error) {
    if (trials.running === own) throw error;
    return null;
  } finally {
    if (trials.running === own) dropTrials();
  }
}

/** Why a run has no result. @param {Run} run */
export const whyNoResult = (run) =>
  run.problem || "the trial battles were dropped, since another tab began its own";
