// Showing the house rules that a scenario is saved with.
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {import("./types.js").Schemas["HouseRulesText"]} rules @param {Child} [more] */
export const houseRulesNote = ({ name, text }, more) =>
  h(
    "details",
    { class: "house-rules" },
    h("summary", {}, `Played with its own house rules${name && `: ${name}`}`),
    h("pre", { tabindex: 0, style: { "max-height": "14rem" } }, text),
    more,
  );
