// Every dollar that came in or went out, the latest first.
import { h } from "../dom.js";
import { dollars } from "../format.js";
import { signedDollars } from "./controls.js";

/** @import { Report } from "./types.js" */
/** @typedef {Report["ledger"][number]} Entry */

/** @param {Entry[]} entries */
export const totalOf = (entries) => entries.reduce((sum, { amount }) => sum + amount, 0);

/** @param {Entry} entry */
export const entryRow = ({ reason, amount }) =>
  h(
    "tr",
    {},
    h("td", {}, reason),
    h("td", { class: amount > 0 ? "num good" : "num" }, signedDollars(amount)),
  );

/** @param {Report} report */
export function ledgerScreen({ ledger }) {
  const rounds = [...new Set(ledger.map(({ round }) => round))].reverse();
  const page = (/** @type {number} */ round) =>
    h(
      "tbody",
      { "data-key": round },
      h(
        "tr",
        {},
        h("th", { scope: "rowgroup" }, `Round ${round}`),
        h(
          "th",
          { class: "num" },
          `Cash ${dollars(totalOf(ledger.filter((each) => each.round <= round)))}`,
        ),
      ),
      ledger
        .filter((each) => each.round === round)
        .reverse()
        .map(entryRow),
    );
  return [
    h(
      "header",
      { class: "heading" },
      h("h2", {}, "Ledger"),
      h("p", { class: "muted" }, "The latest is first."),
    ),
    h("div", { class: "card" }, h("table", { class: "money" }, rounds.map(page))),
  ];
}
