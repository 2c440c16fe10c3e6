// The fire arcs of one design, or of two side by side.
import { group } from "../art/shapes.js";
import { likenessOfDesign, unitArt } from "../art/units.js";
import { h, s } from "../dom.js";
import { capital } from "../format.js";

/** @import { Catalogue, Cover, Fitted, Subject } from "./types.js" */

const RIM = 100;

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
  const [from, to] = [towards(start, radius), towards(end, radius)];
  return s("path", { d: `M0 0L${from}A${radius} ${radius} 0 ${+(end - start > 180)} 1 ${to}Z` });
}

/**
 * One of each that covers different ground, longest first so that none is hidden.
 * @param {Fitted[]} weapons
 */
function distinct(weapons) {
  const key = (/** @type {Fitted} */ each) => JSON.stringify([each.weapon, each.cover]);
  return [...new Map(weapons.map((each) => [key(each), each])).values()]
    .map((weapon) => ({
      ...weapon,
      times: weapons.filter((each) => key(each) === key(weapon)).length,
    }))
    .sort((one, other) => other.range - one.range);
}

/**
 * A kind of weapon keeps one colour in every picture.
 * @param {Fitted[]} weapons
 * @param {string} id
 */
export const toneOf = (weapons, id) =>
  [...new Set(weapons.map((each) => each.weapon))].indexOf(id) % 6;

/** Two designs are drawn to one scale. @param {Subject[]} subjects @param {Catalogue} catalogue */
export function arcPlans(subjects, catalogue) {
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
        weapons.map(({ weapon, cover, range }) =>
          s(
            "g",
            { class: `cover series-${toneOf(appraisal.weapons, weapon)}` },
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
          unitArt(likenessOfDesign(design, chassis.kind, catalogue), side),
        ),
      ),
      h(
        "ul",
        { class: "legend" },
        weapons.map(({ weapon, name, cover, range, times }) =>
          h(
            "li",
            { class: `series-${toneOf(appraisal.weapons, weapon)}` },
            h("i"),
            `${times > 1 ? `${times} × ${name}` : capital(name)}: ${cover.text}`,
            range > 0 && `, ${range} spaces`,
          ),
        ),
      ),
    );
  });
}
