// Each side has an emblem as well as a colour, so that colour is never the only difference.
import { s } from "../dom.js";
import { INK, path } from "./shapes.js";

const LOOKS = [
  { name: "red", paint: "#ea5a36", shade: "#a3351b", emblem: "triangle", d: "M0-1L1 .8H-1Z" },
  {
    name: "blue",
    paint: "#6dbcf2",
    shade: "#2f76ad",
    emblem: "ring",
    d: "M0-1A1 1 0 1 1 0 1A1 1 0 1 1 0-1M0-.42A.42.42 0 1 0 0 .42A.42.42 0 1 0 0-.42",
  },
  { name: "yellow", paint: "#f3d743", shade: "#ab9014", emblem: "square", d: "M-.8-.8H.8V.8H-.8Z" },
  {
    name: "green",
    paint: "#3fb784",
    shade: "#1d7350",
    emblem: "cross",
    d: "M-.33-1H.33V-.33H1V.33H.33V1H-.33V.33H-1V-.33H-.33Z",
  },
  {
    name: "purple",
    paint: "#b98ae6",
    shade: "#7448a3",
    emblem: "diamond",
    d: "M0-1.1L.85 0L0 1.1L-.85 0Z",
  },
  {
    name: "white",
    paint: "#efeadf",
    shade: "#a39d8f",
    emblem: "bars",
    d: "M-1-.85H1V-.2H-1ZM-1 .2H1V.85H-1Z",
  },
  {
    name: "pink",
    paint: "#f58fbb",
    shade: "#ad4a76",
    emblem: "star",
    d: "M0-1.1L.3-.35L1.1-.33L.46.17L.68.95L0 .5L-.68.95L-.46.17L-1.1-.33L-.3-.35Z",
  },
  {
    name: "brown",
    paint: "#b9824a",
    shade: "#754c22",
    emblem: "hourglass",
    d: "M-.9-.9H.9L.2 0L.9.9H-.9L-.2 0Z",
  },
];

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
