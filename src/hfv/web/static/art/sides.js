// Each side has an emblem as well as a colour, so that colour is never the only difference.
import { s } from "../dom.js";
import { TEMPLATE } from "./drawing.js";
import { INK, path } from "./shapes.js";

const LOOKS = TEMPLATE.sides;

/** @param {number} index */
export const lookOf = (index) => LOOKS[Math.max(0, index) % LOOKS.length];

/** @param {number} index */
export const sideColour = (index) => lookOf(index).paint;

/**
 * The index that each side is drawn with: its place in the list, unless a side is named after a
 * colour, in which case it gets that colour.
 * @param {string[]} names
 * @returns {Map<string, number>}
 */
export function looksOf(names) {
  const free = [...LOOKS.keys()];
  const claimed = names.map((name) => {
    const at = free.findIndex((index) =>
      name.toLowerCase().split(/\W+/).includes(LOOKS[index].name),
    );
    return at < 0 ? undefined : free.splice(at, 1)[0];
  });
  return new Map(names.map((name, number) => [name, claimed[number] ?? free.shift() ?? 0]));
}

/**
 * @param {number} index
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} [fill]
 */
export const emblem = (index, x, y, size, fill = INK) =>
  path(lookOf(index).d, fill, { transform: `translate(${x} ${y}) scale(${size})`, stroke: "none" });

/** @param {number} index */
export const sideBadge = (index) =>
  s(
    "svg",
    {
      class: "badge",
      viewBox: "-1.15 -1.15 2.3 2.3",
      role: "img",
      "aria-label": lookOf(index).emblem,
    },
    emblem(index, 0, 0, 1, sideColour(index)),
  );
