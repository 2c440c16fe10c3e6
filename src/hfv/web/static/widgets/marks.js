// Marking what is not as the article or the book prints it.
import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** A figure, marked if the rule set in force changes it. @param {boolean} changed @param {Child} figure */
export const changedIf = (changed, figure) =>
  changed ? h("span", { class: "changed", title: "Not as in the stock rules" }, figure) : figure;

/** Where a piece of equipment comes from. @param {string} source @param {string} [page] */
export const sourceTag = (source, page) =>
  source === "house"
    ? h("span", { class: "tag house" }, "house rule")
    : h("span", { class: `tag ${source}` }, page || source);
