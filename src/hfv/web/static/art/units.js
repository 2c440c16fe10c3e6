// Walkers, cars, bikes and pedestrians, from above. The drawings are in hfv/art/units.svg.
import { s } from "../dom.js";
import { draw } from "./drawing.js";
import { group } from "./shapes.js";
import { lookOf } from "./sides.js";

/** @import { Schemas } from "../types.js" */
/** @import { Likeness } from "../widgets/types.js" */

/** The counter that an HFV is drawn for. A rule set may change its size. */
const HFV_CM = 8;

/** @param {number} x @param {number} y @param {number} size */
export const flame = (x, y, size) => group(`translate(${x} ${y}) scale(${size})`, draw("flame"));

/**
 * One counter, facing north. The faint rectangle is its true footprint.
 * @param {Likeness} unit
 * @param {number} [side]
 */
export function unitArt(unit, side = 0) {
  const { kind, width = HFV_CM, length = HFV_CM } = unit;
  const resized = kind === "hfv" && (width !== HFV_CM || length !== HFV_CM);
  const transform = resized && `scale(${width / HFV_CM} ${length / HFV_CM})`;
  return s("g", { transform }, draw("unit", lookOf(side), unit));
}

/** @param {Likeness} unit @param {number} [side] */
export function unitPortrait(unit, side = 0) {
  const viewBox = unit.kind === "pedestrian" ? "-2.2 -2.2 4.4 4.4" : "-5 -5.2 10 10";
  const art = unitArt({ ...unit, width: undefined, length: undefined }, side);
  return s("svg", { class: "portrait", viewBox, "aria-hidden": true }, art);
}

/**
 * What the catalogue lacks, such as a weapon of the house rules, is drawn as a plain gun.
 * @param {Schemas["Design"]} design
 * @param {string} kind
 * @param {Schemas["GarageCatalogue"]} catalogue
 * @returns {Likeness}
 */
export function likenessOfDesign(design, kind, catalogue) {
  const { chassis, weapons = [] } = design;
  const plated = [design["steel-armour"], design["plastic-armour"]].some((points) =>
    Object.values(points ?? {}).some(Boolean),
  );
  const mounted = weapons.map(({ mount, facing, weapon }) => {
    const { laser, guided, he, "armour-piercing": piercing } = catalogue.weapons[weapon] ?? {};
    return { mount, facing, laser, guided, he, armour_piercing: piercing };
  });
  // The art shows only whether there is any.
  return {
    kind,
    chassis,
    weapons: mounted,
    extra_armour: plated ? [{ zone: "body", steel: 1, plastic: 0 }] : [],
  };
}
