// The weapons on a unit, from above.
import { box, group, mirrored, path } from "./shapes.js";

/** @import { Likeness, Mounted } from "../widgets/types.js" */
/** @typedef {"low" | "middle" | "top"} Height */
/** @typedef {{x: number, y: number, size: number, height: Height}} Spot */

export const GUNMETAL = "#3b3d42";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {Height} [height]
 * @returns {Spot}
 */
const spot = (x, y, size, height = "middle") => ({ x, y, size, height });

/** @param {string} place @param {Spot} right */
const pair = (place, right) => ({
  [`left-${place}`]: { ...right, x: -right.x },
  [`right-${place}`]: right,
});

/** Where each mount is, and how large its weapon is drawn. @type {Record<string, Spot>} */
const MOUNTS = {
  ...pair("shoulder", spot(2.05, 0.2, 1.15, "top")),
  ...pair("body", spot(1.05, -0.7, 0.7)),
  ...pair("leg", spot(1.3, -1.7, 0.65, "low")),
  ...pair("arm", spot(3.4, -1.1, 0.95)),
  ...pair("hand", spot(2.9, -2.2, 0.7)),
  ...pair("wing", spot(1.2, -2.4, 0.6)),
  ...pair("side", spot(1.7, 0, 0.7)),
  ...pair("fairing", spot(0.72, -1.6, 0.6)),
  "both-hands": spot(0, -2.1, 1.05),
  hood: spot(0, -2.1, 0.8),
  roof: spot(0, -0.1, 0.75),
  turret: spot(0, 0.3, 0.9),
};

/** Whether it fires one large round at a time. @param {Mounted} weapon */
export const isLauncher = ({ he, guided, armour_piercing: piercing }) =>
  Boolean(he || guided || piercing);

/** @param {Mounted} weapon @param {Spot} spot */
function gun(weapon, { x, y, size }) {
  const art = weapon.guided
    ? [
        mirrored(() => path("M.04-1.1L.26-1.6L.48-1.1Z", "#f4f0e6")),
        box(0, -0.25, 1.1, 1.8, GUNMETAL, { rx: 0.12 }),
      ]
    : [
        box(0, -1.05, isLauncher(weapon) ? 0.55 : 0.32, 1.6, "#8d9096"),
        box(0, -1.75, 0.55, 0.3, weapon.laser ? "#8ff6ff" : GUNMETAL),
        box(0, 0, 0.78, 1.3, GUNMETAL, { rx: 0.15 }),
      ];
  return group(
    `translate(${x} ${y}) rotate(${weapon.facing === "rear" ? 180 : 0}) scale(${size})`,
    art,
  );
}

/**
 * A walker's are drawn a height at a time, between its parts.
 * @param {Likeness} unit
 * @param {Height} [height]
 */
export function guns({ weapons = [] }, height = "middle") {
  return weapons.map(
    (weapon) => MOUNTS[weapon.mount]?.height === height && gun(weapon, MOUNTS[weapon.mount]),
  );
}
