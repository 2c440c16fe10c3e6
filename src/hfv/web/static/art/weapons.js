// The weapons on a unit.
import { spotFor, TEMPLATE } from "./drawing.js";

/** Where a mount's weapon is drawn, and how large. @param {string} mount */
export function spotOf(mount) {
  const spot = TEMPLATE.mounts[spotFor(mount)];
  return spot ? { x: Number(spot.x), y: Number(spot.y), size: Number(spot.size) } : undefined;
}
