// The figures and fall odds of one design, or of two side by side.
import { h } from "../dom.js";
import { dollars, signed, words } from "../format.js";
import { fraction, percent } from "../widgets/odds.js";
import { mark } from "./rule_choice.js";

/** @import { Catalogue, Subject } from "./types.js" */

/** @param {Subject} subject */
function armourOf({ appraisal: { armour, figures } }) {
  const parts = armour.flatMap(({ zone, own, steel, plastic, also }) => [
    { part: zone, points: own + steel + plastic },
    ...also.map(([location, points]) => ({ part: words(location), points })),
  ]);
  if (parts.every(({ points }) => points === figures.armour)) return figures.armour;
  return parts.map(({ part, points }) => `${part}\u00a0${points}`).join(", ");
}

/**
 * As it is built, and how far that is from the bare chassis.
 * @param {"max-speed" | "acceleration" | "braking" | "handling"} key
 * @returns {(subject: Subject) => string}
 */
const built =
  (key, unit = "") =>
  ({ chassis, appraisal: { figures } }) => {
    const gain = figures[key] - chassis[key];
    return `${figures[key]}${unit}${gain ? ` (${signed(gain)})` : ""}`;
  };

/** Each has a label, a value, and the key of the chassis that it rests on. @type {[string, (subject: Subject) => string | number, string?][]} */
const FIGURES = [
  ["Chassis", ({ chassis }) => chassis.name, "name"],
  ["Cost", ({ appraisal }) => dollars(appraisal.verdict.cost), "cost"],
  [
    "Spare payload",
    ({ appraisal: { verdict } }) => (verdict.payload - verdict.weight).toLocaleString("en-GB"),
    "payload",
  ],
  ["Damage points", ({ appraisal }) => appraisal.figures.damage, "damage"],
  ["Armour", armourOf, "armour"],
  ["Maximum speed", built("max-speed", " mph"), "max-speed"],
  ["Acceleration", built("acceleration"), "acceleration"],
  ["Braking", built("braking"), "braking"],
  ["Handling", built("handling"), "handling"],
  ["Skill", ({ design }) => design.skill],
  ["Optimum control", ({ appraisal }) => appraisal.optimum_control],
  ["Adverse control", ({ appraisal }) => appraisal.adverse_control],
];

/** @param {Subject[]} subjects @param {Catalogue} catalogue */
export const figuresTable = (subjects, catalogue) =>
  h(
    "table",
    { class: "figures-table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        subjects.map(({ design }) => h("th", { class: "num", scope: "col" }, design.name)),
      ),
    ),
    h(
      "tbody",
      {},
      FIGURES.map(([name, read, key]) => {
        const values = subjects.map(read);
        return h(
          "tr",
          { class: new Set(values).size > 1 && "differs" },
          h("th", { scope: "row" }, name),
          subjects.map(({ chassis }, at) =>
            h(
              "td",
              { class: "num" },
              mark(catalogue, [`chassis.${chassis.id}.${key}`], values[at]),
            ),
          ),
        );
      }),
    ),
  );

/** @param {Subject[]} subjects */
export const fallTables = (subjects) =>
  subjects.map(({ design, appraisal: { falls } }) =>
    h(
      "div",
      {},
      subjects.length > 1 && h("h4", {}, design.name),
      !falls.length
        ? h("p", { class: "muted" }, "Only an HFV makes fall checks.")
        : h(
            "table",
            { class: "heat falls" },
            h(
              "thead",
              {},
              h(
                "tr",
                {},
                h("th", { scope: "col", rowspan: 2 }, "mph"),
                h("th", { colspan: falls[0].chances.length }, "Damage increments"),
              ),
              h(
                "tr",
                {},
                falls[0].chances.map((_, worn) =>
                  h("th", { scope: "col", colspan: 1 }, worn || "None"),
                ),
              ),
            ),
            h(
              "tbody",
              {},
              falls.map(({ mph, chances }) =>
                h(
                  "tr",
                  {},
                  h("th", { scope: "row" }, mph),
                  chances.map((chance) =>
                    h(
                      "td",
                      { title: `Exactly ${chance}`, style: { "--heat": fraction(chance) } },
                      percent(chance),
                    ),
                  ),
                ),
              ),
            ),
          ),
    ),
  );
