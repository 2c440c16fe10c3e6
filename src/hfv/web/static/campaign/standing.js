// What is always in view: the round, the cash and the sponsor's confidence.
import { h } from "../dom.js";
import { dollars } from "../format.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { renameButton } from "./controls.js";

/** @import { Child } from "../dom.js" */
/** @import { Report } from "./types.js" */

const SIGNS = { won: "✓", lost: "✕", rested: "–" };

/** @param {string} kind @param {string} term @param {Child} figure @param {Child} below */
const gauge = (kind, term, figure, below) =>
  h("div", { class: `gauge ${kind}` }, h("p", {}, h("span", {}, term), " ", figure), below);

/** @param {Report} report */
function rounds({ round, rounds, outcomes, phase }) {
  const pips = Array.from({ length: rounds }, (_, at) => {
    const outcome = outcomes.at(at);
    const state = outcome ?? (at + 1 === round && phase !== "over" && "now");
    return h("i", { class: state }, outcome ? SIGNS[outcome] : at + 1 === rounds && "★");
  });
  const told = outcomes.length ? `So far: ${outcomes.join(", ")}` : "No round has been played";
  return gauge(
    "round",
    "Round",
    [h("b", {}, round), ` of ${rounds}`],
    h("div", { class: "pips", role: "img", "aria-label": told, title: told }, pips),
  );
}

/** @param {Report} report */
function confidence({ confidence, most_confidence: most, confidence_needed: needed, rounds }) {
  const told = `The sponsor's confidence is ${confidence} of ${most}. Take ${needed} into round ${rounds} and win it, and the HFV is adopted. At 0 the programme is cancelled.`;
  const state = confidence >= needed ? "enough" : confidence <= 1 ? "low" : "";
  const share = (/** @type {number} */ points) => `${(100 * points) / most}%`;
  return gauge(
    `confidence ${state}`,
    "Confidence",
    [h("b", {}, confidence), h("small", {}, ` need ${needed}`)],
    h(
      "div",
      {
        class: "meter",
        role: "img",
        "aria-label": told,
        title: told,
        style: { "--box": share(1) },
      },
      h("i", { style: { width: share(confidence) } }),
      h("span", { style: { left: share(needed) } }),
    ),
  );
}

/** @param {Report} report */
export const standing = (report) => [
  h(
    "div",
    { class: "name" },
    h("h1", {}, report.name),
    renameButton("campaign", { name: report.name }),
    ruleSetBadge(report.rule_set),
  ),
  rounds(report),
  gauge(
    "cash",
    "Cash",
    h("b", {}, dollars(report.cash)),
    h("small", {}, `Wages ${dollars(report.wages)}`, h("span", {}, " a round")),
  ),
  confidence(report),
];
