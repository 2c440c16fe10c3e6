// The flames on a wreck, and the smoke of a machine that is badly hurt. moments.css moves them.
import { disc } from "../../art/shapes.js";
import { flame } from "../../art/units.js";
import { s } from "../../dom.js";

/** @import { Unit } from "../../widgets/types.js" */

/** Where each flame stands, and its size. */
const FLAMES = [
  [-1.1, -0.9, 1.35],
  [1.2, -0.2, 1.1],
  [0, 1.1, 1.6],
];

/** @param {number} beat Staggers the parts, so that they do not move as one. */
const late = (beat) => ({ "animation-delay": `${-0.37 * beat}s` });

/** @param {string} colour @param {number} size @param {number} beat */
const plume = (colour, size, beat) =>
  [0, 1, 2, 3].map((puff) =>
    disc(0.9 * puff * size, -1.5 - 1.7 * puff * size, (1.2 + 0.4 * puff) * size, colour, {
      class: "puff",
      "fill-opacity": 0.55 - 0.11 * puff,
      style: late(beat + 1.6 * puff),
    }),
  );

/** North is up, whichever way the unit faces. @param {Unit} unit */
export function fireOn({ id, kind, wrecked, points, full_points: full, disabled_parts: lost }) {
  if (kind === "pedestrian" || kind === "object") return null;
  if (wrecked)
    return [
      plume("#211e1c", 1.15, id),
      FLAMES.map(([x, y, size], index) =>
        s("g", { class: "tongue", style: late(id + index) }, flame(x, y, size)),
      ),
    ];
  const crippled = points * 3 <= full || lost.some((part) => part.endsWith("-leg"));
  return crippled ? plume("#4a4642", 0.8, id) : null;
}
