// The running totals, and the broken rules.
import { h } from "../dom.js";
import { count, dollars } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @import { Verdict } from "./types.js" */

/** @param {Verdict} verdict */
export const totals = (verdict) => [
  h("div", {}, h("small", {}, "Cost"), h("b", { id: "cost" }, dollars(verdict.cost))),
  loadAndVerdict(verdict),
];

/** @param {Verdict} verdict */
export function loadAndVerdict({ valid, weight, payload, limit, problems }) {
  const load = `${weight.toLocaleString("en-GB")} of ${payload.toLocaleString("en-GB")}`;
  return [
    h(
      "div",
      { class: `load ${weight > limit ? "bad" : weight > payload ? "over" : ""}` },
      h("small", {}, weight > payload && weight <= limit ? "Overloaded" : "Load"),
      h("b", { id: "load" }, load),
      h("i", { style: { "--share": `${Math.min(100, (100 * weight) / (payload || 1))}%` } }),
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

/** @param {Verdict} verdict @param {(rule: string) => Child} cite */
export const brokenRules = ({ problems, advice = [] }, cite) => [
  problems.map(({ text, rule }) =>
    h("p", { class: "message error" }, h("span", { class: "problem" }, text), " ", cite(rule)),
  ),
  advice.map((text) => h("p", { class: "message warning" }, text)),
];
