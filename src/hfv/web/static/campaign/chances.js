// How often bots win each job with the force that is picked. The figures fill in as they come.
import { ApiError, post } from "../api.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { campaign, id } from "./campaign.js";

/** @import { Schemas } from "../types.js" */
/** @import { Seat } from "./types.js" */
/** @typedef {{key: string, reply?: Schemas["JobChances"], problem?: string}} Chances */

/** @type {Chances} */
let wanted = { key: "" };

/** So far. Asking of another force, or after a step, starts afresh. @param {Seat[]} force */
export function chancesFor(force) {
  const { version } = campaign.report;
  const key = JSON.stringify([version, force]);
  if (key !== wanted.key) {
    wanted = { key };
    measure(wanted, force);
  }
  return wanted;
}

/** @param {Chances} own @param {Seat[]} force */
async function measure(own, force) {
  // The trials take every core, so the board is painted first.
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  try {
    while (own === wanted && !own.reply?.done) {
      own.reply = await post("/campaigns/{id}/chances", { id }, { force });
      if (own === wanted) campaign.onChange();
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    own.problem = error.forForm;
    if (own === wanted) campaign.onChange();
  }
}

function tryAgain() {
  wanted = { key: "" };
  campaign.onChange();
}

/** @param {Chances} chances */
export const troubleMeasuring = ({ problem }) =>
  problem &&
  h(
    "p",
    { class: "message warning" },
    `The chances could not be measured. ${problem} `,
    h("button", { class: "small", onclick: tryAgain }, "Try again"),
  );

/** Such as "72%". @param {Chances} chances @param {string} job */
export function percentOf({ reply }, job) {
  const { wins = 0, battles = 0 } = reply?.jobs?.[job] ?? {};
  return battles ? `${Math.round((100 * wins) / battles)}%` : "–";
}

/** @param {Chances} chances @param {string} job */
export function chanceOf(chances, job) {
  const { reply, problem } = chances;
  const { wins = 0, battles = 0 } = reply?.jobs?.[job] ?? {};
  const percent = battles ? (100 * wins) / battles : 0;
  const settled = Boolean(reply?.done || problem);
  const outlook = percent >= 65 ? "likely" : battles && percent < 35 ? "unlikely" : "";
  const note = battles ? `Bots won ${wins} of ${count(battles, "trial")}` : "No trials fought";
  return h(
    "div",
    { class: `chance ${settled ? outlook : "measuring"}`, "aria-busy": !settled },
    h("b", {}, percentOf(chances, job)),
    h("span", {}, " to win ", h("small", {}, settled ? note : "Bots are trying it…")),
    h("div", { class: "bar" }, h("i", { style: { width: `${percent}%` } })),
  );
}
