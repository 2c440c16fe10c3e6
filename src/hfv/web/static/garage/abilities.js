// The figures, fire arcs and fall odds of one design, or of two side by side.
import { capital, dollars, h, s } from "../dom.js";
import { group } from "../art/shapes.js";
import { unitArt } from "../art/units.js";
import { fraction, percent } from "../widgets/odds.js";

/** @import { Cover, Fitted, Subject } from "./types.js" */

const RIM = 100;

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

/** @param {number} degrees @param {number} radius */
const towards = (degrees, radius) => [
  Math.sin((degrees * Math.PI) / 180) * radius,
  -Math.cos((degrees * Math.PI) / 180) * radius,
];

/** @param {Cover} cover @param {number} radius */
function covered({ shape, start, end }, radius) {
  if (shape === "trail")
    return s("rect", { x: -5, y: 16, width: 10, height: 26, "stroke-dasharray": "3 2" });
  if (shape === "corridor") return s("rect", { x: -5, y: -radius, width: 10, height: radius });
  if (end - start >= 360) return s("circle", { r: radius });
  return s("path", {
    d: `M0 0L${towards(start, radius)}A${radius} ${radius} 0 ${+(end - start > 180)} 1 ${towards(end, radius)}Z`,
  });
}

/** One of each that covers different ground, longest first so that none is hidden. @param {Fitted[]} weapons */
function distinct(weapons) {
  const key = (/** @type {Fitted} */ each) => `${each.name} ${each.cover.text}`;
  return [...new Map(weapons.map((each) => [key(each), each])).values()]
    .map((weapon) => ({
      ...weapon,
      times: weapons.filter((each) => key(each) === key(weapon)).length,
    }))
    .sort((one, other) => other.range - one.range);
}

/** A kind of weapon keeps one colour in every picture. @param {Fitted[]} weapons @param {string} name */
export const toneOf = (weapons, name) =>
  [...new Set(weapons.map((each) => each.name))].indexOf(name) % 6;

/** Two designs are drawn to one scale. @param {Subject[]} subjects */
export function arcPlans(subjects) {
  const longest = Math.max(
    12,
    ...subjects.flatMap(({ appraisal }) => appraisal.weapons.map((each) => each.range)),
  );
  const rings = Math.ceil(longest / 6);
  const scale = RIM / (rings * 6);
  return subjects.map(({ design, chassis, appraisal }, side) => {
    const weapons = distinct(appraisal.weapons);
    return h(
      "figure",
      { class: "arcs" },
      subjects.length > 1 && h("h4", {}, design.name),
      s(
        "svg",
        {
          viewBox: "-104 -104 208 208",
          role: "img",
          "aria-label": `The fire arcs of ${design.name}`,
        },
        Array.from({ length: rings }, (_, ring) =>
          s("circle", { class: "ring", r: (ring + 1) * 6 * scale }),
        ),
        weapons.map(({ name, cover, range }) =>
          s(
            "g",
            { class: `cover series-${toneOf(appraisal.weapons, name)}` },
            covered(cover, range * scale),
          ),
        ),
        Array.from(
          { length: rings },
          (_, ring) =>
            (rings - ring) % 2 === 1 &&
            s("text", { x: 8, y: (ring + 1) * 6 * scale - 3 }, (ring + 1) * 6),
        ),
        group(
          `scale(${chassis.kind === "pedestrian" ? 6 : 2.6})`,
          unitArt({ ...design, kind: chassis.kind }, side),
        ),
      ),
      h(
        "ul",
        { class: "legend" },
        weapons.map(({ name, cover, range, times }) =>
          h(
            "li",
            { class: `series-${toneOf(appraisal.weapons, name)}` },
            h("i"),
            `${times > 1 ? `${times} × ${name}` : capital(name)}: ${cover.text}`,
            range > 0 && `, ${range} spaces`,
          ),
        ),
      ),
    );
  });
}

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
