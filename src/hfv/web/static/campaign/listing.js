// A stored campaign, as a row of a list.
import { h } from "../dom.js";
import { dateAndTime, dollars } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @typedef {import("../types.js").Schemas["ListedCampaign"]} Listed */

/** @type {Record<string, string>} */
const WAITING = { fighting: "out on a job", aftermath: "a result is in" };

/** @param {Listed} campaign @param {Child} [more] Buttons. @param {boolean} [first] */
export function campaignRow({ id, updated, summary }, more, first = false) {
  const { name, phase, round, rounds, cash, confidence, verdict, rule_set: ruleSet } = summary;
  const state = verdict ?? WAITING[phase];
  const tone = !verdict ? "warn" : verdict === "adopted" ? "good" : "bad";
  const facts = [`Round ${round} of ${rounds}`, dollars(cash), `confidence ${confidence}`];
  const label = verdict ? "Read the verdict" : "Continue";
  return h(
    "li",
    { class: "card", "data-key": id },
    h(
      "div",
      { class: "about" },
      h("h3", {}, name, " ", state && h("span", { class: `tag ${tone}` }, state)),
      h(
        "div",
        { class: "muted small" },
        [...facts, ruleSet, dateAndTime(updated)].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "a",
        {
          class: first && !verdict ? "button primary" : "button",
          href: `/campaigns/${id}`,
          "aria-label": `${label}: ${name}`,
        },
        label,
      ),
      more,
    ),
  );
}
