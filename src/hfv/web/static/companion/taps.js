// Getting a tap to the server over a poor connection.
import { ApiError, post } from "../api.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {"answers" | "back" | "undo" | "redo"} Action */

const PATIENCE_MS = 6000;
const PAUSE_MS = 1000;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export const untilItHangs = () => AbortSignal.timeout(PATIENCE_MS);

/**
 * Send it until the server answers. It has an id, so it counts once however often it arrives.
 * @param {string} id The battle's.
 * @param {Action} action
 * @param {Schemas["Tap"] & {answers?: string[]}} tap
 * @param {() => void} onSilence
 */
export async function deliver(id, action, tap, onSilence) {
  // crypto.randomUUID is missing where the page comes over plain HTTP.
  const sent = { ...tap, tap_id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  for (;;) {
    try {
      return await post(`/companion/{id}/${action}`, { id }, sent, untilItHangs());
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 0) throw error;
    }
    onSilence();
    await pause(PAUSE_MS);
  }
}
