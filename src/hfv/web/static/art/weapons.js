// The weapons on a unit.
import { TEMPLATE } from "./drawing.js";

/** @import { Mounted } from "../widgets/types.js" */
/** @import { Spot } from "./drawing.js" */

/** Where a mount's weapon is drawn, and how large. @param {string} mount @returns {Spot | undefined} */
export const spotOf = (mount) => TEMPLATE.mounts[mount];

/** Whether it fires one large round at a time. @param {Mounted} weapon */
export const isLauncher = ({ he, guided, armour_piercing: piercing }) =>
  Boolean(he || guided || piercing);
