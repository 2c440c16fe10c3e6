// A unit's art as one element. With fifty to each counter, a crowd is slow to restyle and paint.
import { s } from "../dom.js";

/** Room for the largest counter and its skid marks, in centimetres. */
const FRAME = { x: -6, y: -6, width: 12, height: 18 };

/** It looks the same, but its parts cannot move. @param {SVGElement} art */
export function pictureOf(art) {
  // The fires layer draws these.
  art.querySelector(".flames")?.remove();
  const picture = s("svg", { viewBox: Object.values(FRAME).join(" ") }, art);
  const href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  return s("image", { ...FRAME, href, "pointer-events": "none" });
}
