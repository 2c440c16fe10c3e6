// Spare parts, and selling them.
import { h } from "../dom.js";
import { capital, dollars, sentence } from "../format.js";
import { toast } from "../notices.js";
import { campaign } from "./campaign.js";
import { linkTo, stepButton } from "./controls.js";

/** @import { Report } from "./types.js" */
/** @typedef {Report["store"][number]} Spare */

/** @param {[number, number]} resale */
export const resaleInWords = ([least, most]) => `${dollars(least)} to ${dollars(most)}`;

/** Its figures, and the state that it is in. @param {Pick<Spare, "about" | "condition">} spare */
export const spareInWords = ({ about, condition }) =>
  [about, condition].filter(Boolean).map(sentence).join(" ");

function tellOfSale() {
  const sale = campaign.report.ledger.at(-1);
  if (sale?.account === "sales") toast(`${sale.reason}: ${dollars(sale.amount)}.`, "success");
}

/** @param {Spare} spare @param {boolean} open */
function spareRow(spare, open) {
  const { id, name, price, resale, sell } = spare;
  const question =
    resale &&
    `Sell the ${name}? A die sets the price, from ${resaleInWords(resale)}, and the roll binds. Nothing that you have bought so far can be undone afterwards.`;
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      {},
      h("b", {}, capital(name)),
      h("small", {}, `${spareInWords(spare)} ${dollars(price)} new.`),
      resale && h("small", { class: "good" }, `Sells for ${resaleInWords(resale)}.`),
    ),
    open &&
      (question
        ? stepButton(sell, "Sell…", {
            kind: "small",
            name: `Sell… ${name}`,
            ask: [question, "Roll and sell"],
            after: tellOfSale,
          })
        : h("span", { class: "hint" }, "No resale")),
  );
}

/** @param {Report} report */
export function storeScreen({ store, phase }) {
  const open = phase === "preparing";
  const about = store.length
    ? "A refit takes what it can from here, and buys only the rest."
    : "It is empty. Salvage comes here, and so does whatever a refit takes off a machine.";
  return [
    h(
      "header",
      { class: "heading" },
      h("h2", {}, "Store"),
      h("p", { class: "muted" }, about),
      open && store.length > 0 && linkTo("hangar", "Refit a machine"),
    ),
    store.length > 0 &&
      h(
        "ul",
        { class: "card spares", tabindex: -1 },
        store.map((spare) => spareRow(spare, open)),
      ),
  ];
}
