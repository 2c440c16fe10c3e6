// The campaign that the page shows, and taking a step in it.
import { ApiError, get, messageOf, post } from "../api.js";
import { find } from "../dom.js";
import { dollars } from "../format.js";
import { allowTimeToSee } from "../gestures.js";
import { toast } from "../notices.js";

/** @import { Report, Step } from "./types.js" */

const CONFLICT = 409;

export const id = find("#standing").dataset.campaign ?? "";

export const campaign = {
  /** It is set before anything is drawn. */
  report: /** @type {Report} */ (/** @type {unknown} */ (null)),
  /** Whether a step has been taken since the page opened. */
  touched: false,
  onChange() {},
};

let busy = false;

/** A reply that a later one has overtaken is dropped. @param {Report} report */
function show(report) {
  if (campaign.report && report.version < campaign.report.version) return;
  campaign.report = report;
  campaign.onChange();
}

/** Another tab, or the end of a battle, may have changed it. */
export async function refresh() {
  const trouble = find("#trouble");
  try {
    const report = await get("/campaigns/{id}", { id });
    trouble.textContent = "";
    if (campaign.report && report.version !== campaign.report.version) allowTimeToSee();
    show(report);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    trouble.textContent = error.forForm;
  }
}

/**
 * Make one change at a time. A press that comes meanwhile was aimed at the old page, so it is refused.
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} Whether it was made.
 */
export async function changing(work) {
  if (busy) {
    toast("One moment: your last press is still being answered.");
    return false;
  }
  busy = true;
  find("#main").ariaBusy = "true";
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(messageOf(error), error.status === CONFLICT ? "warning" : "error");
    // With no reply, the step may have been taken all the same.
    await refresh();
    return false;
  } finally {
    busy = false;
    find("#main").ariaBusy = null;
  }
}

/**
 * @param {Step} step
 * @param {number} [version] The one that the player saw, if a question has been asked since.
 */
export const take = (step, version = campaign.report.version) =>
  changing(async () => {
    const before = campaign.report;
    const report = await post("/campaigns/{id}/steps", { id }, { version, step });
    campaign.touched = true;
    show(report);
    allowTimeToSee();
    const done = step.do === "undo" ? `Undone: ${before.undoes}` : "Done";
    find("#said").textContent = `${done}. Cash ${dollars(report.cash)}.`;
  });
