// The figures and fall odds of one design, or of two side by side.
import { h } from "../dom.js";
import { dollars } from "../format.js";
import { fraction, percent } from "../widgets/odds.js";

/** @import { Subject } from "./types.js" */

/** @type {[string, (subject: Subject) => string | number][]} */
const FIGURES = [
  ["Chassis", ({ chassis }) => chassis.name],
  ["Cost", ({ appraisal }) => dollars(appraisal.verdict.cost)],
  [
    "Spare payload",
    ({ appraisal: { verdict } }) => (verdict.payload - verdict.weight).toLocaleString("en-GB"),
  ],
  ["Damage points", ({ design, chassis }) => design.con ?? chassis.damage],
  ["Armour", ({ design, chassis }) => design["body-armour"] ?? chassis.armour],
  ["Maximum speed", ({ chassis }) => `${chassis["max-speed"]} mph`],
  ["Acceleration", ({ chassis }) => chassis.acceleration],
  ["Braking", ({ chassis }) => chassis.braking],
  ["Handling", ({ chassis }) => chassis.handling],
  ["Skill", ({ design }) => design.skill],
  ["Optimum control", ({ appraisal }) => appraisal.optimum_control],
  ["Adverse control", ({ appraisal }) => appraisal.adverse_control],
];

/** @param {Subject[]} subjects */
export const figuresTable = (subjects) =>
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
      FIGURES.map(([name, read]) => {
        const values = subjects.map(read);
        return h(
          "tr",
          { class: new Set(values).size > 1 && "differs" },
          h("th", { scope: "row" }, name),
          values.map((value) => h("td", { class: "num" }, value)),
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
