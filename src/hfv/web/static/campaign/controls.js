// The buttons and scraps of text that the campaign's screens share.
import { h, s } from "../dom.js";
import { dollars } from "../format.js";
import { confirmed, toast } from "../notices.js";
import { askName } from "../workshop/naming.js";
import { campaign, take } from "./campaign.js";

/** @import { Child } from "../dom.js" */
/** @import { Option } from "./types.js" */

const LONGEST_NAME = 40;
const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4";

/** "+$5,000" or "−$250". @param {number} amount */
export const signedDollars = (amount) =>
  `${amount > 0 ? "+" : amount < 0 ? "−" : ""}${dollars(Math.abs(amount))}`;

/** @param {number} cost */
export const price = (cost) => (cost ? dollars(cost) : "free");

/** @param {string} kind @param {Child} text */
export const tag = (kind, text) => h("span", { class: `tag ${kind}` }, text);

/**
 * A button that takes a step. One that is refused is greyed out, and a press says why.
 * @param {Pick<Option, "step" | "why_not">} option
 * @param {Child} label
 * @param {object} [more]
 * @param {string} [more.kind] A class.
 * @param {string} [more.name] For a screen reader, if the label needs what is beside it.
 * @param {[string, string]} [more.ask] A question to put first, and the answer that agrees.
 * @param {() => unknown} [more.after]
 */
export function stepButton({ step, why_not: whyNot }, label, { kind, name, ask, after } = {}) {
  const { version } = campaign.report;
  async function onclick() {
    if (whyNot) return toast(whyNot, "warning");
    if (ask && !(await confirmed(...ask))) return;
    if (await take(step, version)) after?.();
  }
  return h(
    "button",
    { class: kind, "aria-label": name, "aria-disabled": Boolean(whyNot), title: whyNot, onclick },
    label,
  );
}

/** @param {"campaign" | "machine" | "pilot"} what @param {{name: string, id?: number}} thing */
export function renameButton(what, { name, id }) {
  async function onclick() {
    const answer = await askName(`Rename ${name}`, { name, longest: LONGEST_NAME, verb: "Rename" });
    if (answer && answer.name !== name) await take({ do: "rename", what, id, name: answer.name });
  }
  if (what !== "campaign" && campaign.report.phase === "fighting") return null;
  return h(
    "button",
    { class: "quiet rename", "aria-label": `Rename ${name}`, title: "Rename", onclick },
    s(
      "svg",
      { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
      s("path", { d: PENCIL }),
    ),
  );
}

/** @param {string} screen @param {Child} label @param {string} [kind] */
export const linkTo = (screen, label, kind = "") =>
  h("a", { class: `button ${kind}`, href: `#${screen}`, "data-key": `to-${screen}` }, label);

/** Terms with their figures. Those with no figure are left out. @param {[Child, Child][]} rows */
export const figures = (rows) =>
  h(
    "dl",
    { class: "figures" },
    rows.map(([term, figure]) => figure && h("div", {}, h("dt", {}, term), h("dd", {}, figure))),
  );
