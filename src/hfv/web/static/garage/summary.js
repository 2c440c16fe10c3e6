// The running totals, the broken rules, and the list of what is fitted.
import { h } from "../dom.js";
import { capital, count, dollars, words } from "../format.js";
import { ruleLink } from "../widgets/log.js";
import { figuresOf } from "./weapon_picker.js";

/** @import { Rules } from "../widgets/types.js" */
/** @import { Catalogue, Subject, Verdict } from "./types.js" */

/** @param {Verdict} verdict */
export function totals({ valid, cost, weight, payload, problems }) {
  const load = `${weight.toLocaleString("en-GB")} of ${payload.toLocaleString("en-GB")}`;
  return [
    h("div", {}, h("small", {}, "Cost"), h("b", { id: "cost" }, dollars(cost))),
    h(
      "div",
      { class: `load ${weight > payload ? "bad" : ""}` },
      h("small", {}, "Load"),
      h("b", { id: "load" }, load),
      h("i", { style: { "--share": `${Math.min(100, (100 * weight) / payload)}%` } }),
    ),
    valid
      ? h("b", { id: "verdict", class: "good" }, "✓ Legal")
      : h(
          "a",
          { id: "verdict", class: "bad", href: "#problems" },
          `✕ ${count(problems.length, "problem")}`,
        ),
  ];
}

/** @param {Verdict} verdict @param {Rules} rules */
export const brokenRules = ({ problems }, rules) =>
  problems.map(({ text, rule }) =>
    h(
      "p",
      { class: "message error" },
      h("span", { class: "problem" }, text),
      " ",
      ruleLink(rule, rules),
    ),
  );

/**
 * @param {Subject} subject
 * @param {Catalogue} catalogue
 * @param {{change: (index: number) => void, remove: (index: number) => void}} on
 */
export function fittedList({ design, appraisal }, catalogue, on) {
  if (!design.weapons.length)
    return [
      h("h3", {}, "Weapons"),
      h("p", { class: "muted" }, "Nothing is fitted yet. Choose a hard point on the diagram."),
    ];
  return [
    h("h3", {}, "Weapons"),
    design.weapons.map((fitting, index) => {
      const { carried, cover } = appraisal.weapons[index];
      const weapon = catalogue.weapons[fitting.weapon];
      const partners = design.weapons.filter(
        (other) => other !== fitting && other.link && other.link === fitting.link,
      );
      const notes = [
        capital(words(fitting.mount)),
        carried,
        cover.text,
        partners.length > 0 &&
          `linked with ${partners.map((other) => words(other.mount)).join(" and ")}`,
      ];
      return h(
        "div",
        { class: "entry", "data-key": `${fitting.mount} ${fitting.weapon}` },
        h(
          "button",
          { class: "choice", "data-key": `fitting-${index}`, onclick: () => on.change(index) },
          h("b", {}, capital(weapon.name)),
          h("span", { class: "num" }, dollars(weapon.cost)),
          h("small", {}, notes.filter(Boolean).join(", "), h("br"), capital(figuresOf(weapon))),
          h("small", { class: "num" }, `weight ${weapon.weight}`),
        ),
        h(
          "button",
          {
            class: "quiet",
            "aria-label": `Remove the ${weapon.name} from the ${words(fitting.mount)}`,
            onclick: () => on.remove(index),
          },
          "✕",
        ),
      );
    }),
  ];
}
