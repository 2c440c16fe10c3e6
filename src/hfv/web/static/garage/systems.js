// The systems: what each costs and does, and why the rest do not fit.
import { h } from "../dom.js";
import { capital, dollars, sentence } from "../format.js";
import { changedIf, sourceTag } from "../widgets/marks.js";

/** @import { Subject, SystemOffer } from "./types.js" */
/** @typedef {(id: string, number: number) => void} Fit */

/** @param {SystemOffer} system */
const nameOf = ({ name, source, page, changed }) =>
  h("b", {}, changedIf(changed, capital(name)), " ", sourceTag(source, page));

/** @param {SystemOffer} system @param {number} spare @param {Fit} fit */
function row(system, spare, fit) {
  const { id, text, cost, weight, fitted, most, why_not: whyNot } = system;
  const heavy = !fitted && weight > spare;
  /** @param {number} number @param {string} [label] */
  const box = (number, label) =>
    h("input", {
      type: "checkbox",
      checked: fitted >= number,
      "aria-label": label,
      "data-key": `${id}-${number}`,
      onchange: () => fit(id, fitted >= number ? number - 1 : number),
    });
  return h(
    "div",
    { class: fitted > 0 && "fitted", "data-key": id, "data-system": id },
    h(
      "label",
      {},
      box(1, capital(system.name)),
      nameOf(system),
      h(
        "span",
        { class: "num", hidden: !most },
        dollars(cost),
        h("small", { class: heavy && "bad" }, `weight ${weight}`, heavy && ", too heavy"),
      ),
      h("small", {}, sentence(text), whyNot && h("span", { class: "bad" }, ` ${whyNot}`)),
    ),
    fitted > 0 && most > 1 && h("label", { class: "check small" }, box(2), "On both arms"),
  );
}

/** @param {Subject} subject @param {Fit} fit */
export function systemsPanel({ chassis, appraisal: { systems, verdict } }, fit) {
  const others = systems.filter(({ most, fitted }) => !most && !fitted);
  const offered = systems.filter((each) => !others.includes(each));
  return [
    offered.length
      ? h(
          "div",
          { class: "systems" },
          offered.map((each) => row(each, verdict.limit - verdict.weight, fit)),
        )
      : h("p", { class: "muted" }, `No system fits the ${chassis.name}.`),
    others.length > 0 &&
      h(
        "details",
        { class: "small", id: "other-systems" },
        h("summary", {}, `${others.length} that do not fit, and why`),
        h(
          "ul",
          {},
          others.map((each) =>
            h(
              "li",
              {},
              nameOf(each),
              ` ${each.why_not} `,
              h("span", { class: "muted" }, sentence(each.text)),
            ),
          ),
        ),
      ),
  ];
}
