// Shorthand for the art. Everything is drawn in centimetres, facing north, round its own centre.
import { s } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Place } from "../widgets/types.js" */

export const INK = "#17140f";
export const NO_LINE = { stroke: "none" };

/** @param {string} d @param {string} fill @param {Attributes} [more] */
export const path = (d, fill, more = {}) => s("path", { d, fill, ...more });

/** @param {string} d @param {string} stroke @param {number} width @param {Attributes} [more] */
export const line = (d, stroke, width, more = {}) =>
  path(d, "none", { stroke, "stroke-width": width, "stroke-linecap": "round", ...more });

/**
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 * @param {string} fill
 * @param {Attributes} [more]
 */
export const disc = (cx, cy, r, fill, more = {}) => s("circle", { cx, cy, r, fill, ...more });

/**
 * A rectangle, by its centre.
 * @param {number} x @param {number} y @param {number} width @param {number} height
 * @param {string} fill @param {Attributes} [more]
 */
export const box = (x, y, width, height, fill, more = {}) =>
  s("rect", { x: x - width / 2, y: y - height / 2, width, height, fill, ...more });

/** @param {string} transform @param {...Child} children */
export const group = (transform, ...children) => s("g", { transform }, ...children);

/** A drawing of the right-hand half, and its mirror image. @param {() => Child} draw */
export const mirrored = (draw) => [draw(), group("scale(-1 1)", draw())];

/** @param {...Child} children */
export const inked = (...children) =>
  s("g", { stroke: INK, "stroke-width": 0.13, "stroke-linejoin": "round" }, ...children);

/** @param {Place} place */
export const transformOf = ({ x, y, heading = 0 }) => `translate(${x} ${y}) rotate(${heading})`;

/** @param {Child} art @param {Place} place @param {Attributes} [more] */
export const placed = (art, place, more = {}) =>
  s("g", { transform: transformOf(place), ...more }, art);

/**
 * Words that stay the same size on the screen at any zoom. `down` is in pixels.
 * @param {Child} text @param {{x: number, y: number}} at @param {string} [kind] @param {number}
 *   [down]
 */
export const caption = (text, { x, y }, kind = "", down = 0) =>
  group(`translate(${x} ${y})`, s("text", { class: `caption unzoomed ${kind}`, y: down }, text));

/**
 * Numbers from 0 to 1 that look random, and are the same each time, so that rubble stays put.
 * @param {number} seed
 */
export function scatter(seed) {
  let state = (Math.abs(Math.round(seed * 7919)) % 2147483646) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * Evenly spaced lines across a piece.
 * @param {number} width
 * @param {number} length
 * @param {number} gap
 */
export function rungs(width, length, gap) {
  const number = Math.max(1, Math.min(400, Math.round(length / gap)));
  return Array.from(
    { length: number },
    (_, index) => `M${-width / 2} ${length * ((index + 0.5) / number - 0.5)}h${width}`,
  ).join("");
}
