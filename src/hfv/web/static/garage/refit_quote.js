// What a campaign would pay for the design on the bench, and what its store holds.
import { h } from "../dom.js";
import { capital, dollars, listOf } from "../format.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["GarageQuote"]} Quote */
/** @typedef {Schemas["SpareReport"]} Spare */

/** @param {Quote} quote */
export function priceAndCash({ cash, quote: { cost } }) {
  const left = cash - cost;
  return [
    h("div", {}, h("small", {}, "To pay"), h("b", { id: "to-pay" }, dollars(cost))),
    h(
      "div",
      { class: left < 0 && "bad" },
      h("small", {}, left < 0 ? "Short by" : "Cash left"),
      h("b", { id: "cash-left" }, dollars(Math.abs(left))),
    ),
  ];
}

/** What the store would hold after the change. @param {Quote} quote */
const storeAfter = ({ store, to_store: removed, quote: { from_store: used } }) => [
  ...store.filter(({ id }) => used.every((each) => each.id !== id)),
  ...removed,
];

/** @param {Quote} quote */
export function storeLine(quote) {
  const names = storeAfter(quote).map(({ name }) => name);
  return names.length > 0 && `In the store: ${names.join(", ")}`;
}

/** @param {Quote | undefined} quote */
export const meansAfter = (quote) => ({
  cash: quote ? quote.cash - quote.quote.cost : 0,
  spares: (quote ? storeAfter(quote) : []).flatMap(({ kind, item }) =>
    kind === "weapon" ? [item] : [],
  ),
});

/** @param {Spare} spare */
const described = ({ name, about, condition }) => [
  capital(name),
  " ",
  h("small", { class: "muted" }, [about, condition].filter(Boolean).join(", ")),
];

/** @param {Quote} quote */
const priceList = ({ quote: { lines } }) =>
  h(
    "table",
    {},
    h(
      "tbody",
      {},
      lines.map(({ name, detail, cost, from_store: spare }) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, capital(name), " ", h("span", { class: "muted" }, detail)),
          h("td", { class: "num" }, spare && !cost ? "from the store" : dollars(cost)),
        ),
      ),
    ),
  );

/** @param {Quote} quote @param {boolean} changed */
export function quoteCard(quote, changed) {
  const { store, to_store: removed } = quote;
  const { lines, discarded, from_store: used } = quote.quote;
  const isUsed = (/** @type {Spare} */ { id }) => used.some((each) => each.id === id);
  return [
    h("h2", {}, "To pay for"),
    lines.length
      ? priceList(quote)
      : h(
          "p",
          { class: "hint" },
          changed ? "Nothing: the labour is free." : "Nothing is changed yet.",
        ),
    discarded.length > 0 &&
      h("p", { class: "message warning" }, `Thrown away, with no refund: ${listOf(discarded)}.`),
    h("h2", {}, "In the store"),
    store.length + removed.length
      ? h(
          "ul",
          { id: "spares" },
          store.map((spare) =>
            h(
              "li",
              {},
              described(spare),
              isUsed(spare) && [" ", h("span", { class: "tag good" }, "to be fitted")],
            ),
          ),
          removed.map((spare) =>
            h("li", {}, described(spare), " ", h("span", { class: "tag warn" }, "to be taken off")),
          ),
        )
      : h("p", { class: "hint" }, "Nothing. Salvage is kept here, and so is what you take off."),
    store.length > 0 &&
      h("p", { class: "hint" }, "Fit one of these, and it is used in place of a new one."),
  ];
}
