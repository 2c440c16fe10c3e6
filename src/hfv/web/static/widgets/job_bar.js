// The way back from a battle to the campaign that it was fought for.
import { h } from "../dom.js";

const bar = document.getElementById("job-bar");

export const isCampaignJob = Boolean(bar);

/** Which campaign, round and job it is. Empty for any other battle. */
export const jobName = document.getElementById("job-name")?.textContent ?? "";

/** Guests have none. @param {string} kind The button's classes. */
export const wayBack = (kind) =>
  bar?.dataset.url &&
  h("a", { class: `button ${kind}`, href: bar.dataset.url }, bar.dataset.wayBack);

export const finalNote = () =>
  isCampaignJob &&
  h(
    "p",
    { class: "hint" },
    "This result is in the campaign's books. It cannot be undone, and playing again changes nothing there.",
  );
