// The tables of results, each under its chart.

import { h } from "../dom.js";

const FOLDED = ["criticals", "rules"];

/** A figure, with its interval set smaller. @param {string} text */
function figure(text) {
  const [value, interval] = text.split(" (");
  return h("td", { class: "num" }, value, interval && [" ", h("small", {}, `(${interval}`)]);
}

/** @param {import("./types.js").Table} table */
function grid({ id, title, header, rows, note }) {
  /** @param {string} name */
  const named = (name) => (id === "rules" ? h("a", { href: `/rules#${name}` }, name) : name);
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
          rows.map(([name, ...figures]) =>
            h("tr", {}, h("th", { scope: "row" }, named(name)), figures.map(figure)),
          ),
        ),
      ),
    ),
    note && h("p", { class: "hint" }, note),
  ];
}

/**
 * @param {import("./types.js").Table} table
 * @param {import("./types.js").Charts} charts
 */
export function card(table, charts) {
  const attributes = { class: "card", id: `table-${table.id}` };
  if (FOLDED.includes(table.id)) {
    const open = document.getElementById(attributes.id)?.hasAttribute("open");
    return h(
      "details",
      { ...attributes, open },
      h("summary", { "data-key": table.id }, table.title),
      grid(table),
    );
  }
  const chart = charts[table.id];
  const picture = chart && h("img", { src: chart.url, alt: `Chart: ${chart.title}` });
  return h("section", attributes, h("h3", {}, table.title), picture, grid(table));
}
