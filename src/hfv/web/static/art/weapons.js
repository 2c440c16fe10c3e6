// The weapons on a unit.
import { TEMPLATE } from "./drawing.js";

/** @import { Mounted } from "../widgets/types.js" */

/** Where a mount's weapon is drawn, and how large. @param {string} mount */
export function spotOf(mount) {
  const spot = TEMPLATE.mounts[mount];
  return spot ? { x: Number(spot.x), y: Number(spot.y), size: Number(spot.size) } : undefined;
}

/** Whether it fires one large round at a time. @param {Mounted} weapon */
export const isLauncher = ({ he, guided, armour_piercing: piercing }) =>
  Boolean(he || guided || piercing);
