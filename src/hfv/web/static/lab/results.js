// The tables of results, each under its chart.
import { h } from "../dom.js";

/** @import { Charts, Table } from "./types.js" */

const FOLDED = ["criticals", "rules"];

/** A figure, with its interval set smaller. @param {Table["figures"][number][number]} figure */
const figure = ({ value, interval }) =>
  h("td", { class: "num" }, value, interval && [" ", h("small", {}, `(${interval})`)]);

/** @param {Table} table @param {(row: number) => boolean} standsOut */
function grid({ title, header, rows, figures, note, rules }, standsOut) {
  /** @param {string} name @param {number} row */
  const named = (name, row) => (rules[row] ? h("a", { href: `/rules#${rules[row]}` }, name) : name);
  return [
    h(
      "div",
      { class: "table-wrap", tabindex: 0, role: "group", "aria-label": title },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            header.map((name, at) => h("th", { scope: "col", class: at > 0 && "num" }, name)),
          ),
        ),
        h(
          "tbody",
          {},
          rows.map(([name], row) =>
            h(
              "tr",
              { "data-key": rules[row] ?? name, class: standsOut(row) && "clear" },
              h("th", { scope: "row" }, named(name, row)),
              figures[row].map(figure),
            ),
          ),
        ),
      ),
    ),
    note && h("p", { class: "hint" }, note),
  ];
}

/**
 * @param {Table} table
 * @param {Charts} charts
 * @param {(row: number) => boolean} [standsOut]
 */
export function card(table, charts, standsOut = () => false) {
  const attributes = { class: "card", id: `table-${table.id}` };
  if (FOLDED.includes(table.id)) {
    return h("details", attributes, h("summary", {}, table.title), grid(table, standsOut));
  }
  const chart = charts[table.id];
  const picture = chart && h("img", { src: chart.url, alt: `Chart: ${chart.title}` });
  return h("section", attributes, h("h3", {}, table.title), picture, grid(table, standsOut));
}
