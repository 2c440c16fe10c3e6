// An ejector seat fires, and its parachute drifts away behind the vehicle.
import { disc, INK, path, transformOf } from "../../art/shapes.js";
import { s, set } from "../../dom.js";
import { during, mix, slowing } from "./clock.js";
import { ahead, SMOKE } from "./effects.js";

/** @import { Unit } from "../../widgets/types.js" */
/** @import { Effects } from "./effects.js" */

const GORES = 8;
const DRIFT_CM = 14;

/** From above, with a radius of 1. @param {string} colour */
function canopy(colour) {
  const rim = (/** @type {number} */ gore) => ahead({ x: 0, y: 0 }, (360 * gore) / GORES, 1);
  return Array.from({ length: GORES }, (_, gore) => {
    const [from, to] = [rim(gore), rim(gore + 1)];
    const d = `M0 0L${from.x} ${from.y}A.6 .6 0 0 1 ${to.x} ${to.y}Z`;
    return path(d, gore % 2 ? colour : "#f4f0e6", { stroke: INK, "stroke-width": 0.04 });
  });
}

/** @param {Effects} effects @param {Unit} unit @param {string} colour Of its side. */
export function eject(effects, unit, colour) {
  const start = { x: unit.x, y: unit.y };
  const way = unit.heading + 150;
  const chute = s("g", {}, canopy(colour));
  const art = s("g", {}, disc(0, 0, 0.8, colour, { stroke: INK, "stroke-width": 0.15 }), chute);
  effects.flash(start, 5);
  effects.cloud(start, 4, SMOKE);
  effects.show(art, 2600, (share) => {
    const place = { ...ahead(start, way, DRIFT_CM * slowing(share)), heading: 70 * share };
    const height = Math.min(mix(0.8, 1.6, during(share, 0, 0.15)), mix(1.8, 0.9, share));
    set(chute, { transform: `scale(${2.4 * slowing(during(share, 0.12, 0.3))})` });
    set(art, {
      transform: `${transformOf(place)} scale(${height * effects.size})`,
      opacity: 1 - during(share, 0.85, 1),
    });
  });
}
