// The machine with buttons round it, each with a line to its spot. It is drawn on a sheet 100 wide.

import { draw } from "../art/drawing.js";
import { box, disc, group, mirrored, path } from "../art/shapes.js";
import { lookOf } from "../art/sides.js";
import { h, s } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Chassis } from "./types.js" */

/**
 * @typedef {object} Callout
 * @property {string} state A class.
 * @property {number[]} [place] Its spot, then the middle of its button. Without one it goes below.
 * @property {import("../reconcile.js").Attributes} attributes
 * @property {Child} label
 * @property {() => void} choose
 */

const DEPTH = 104;

/** From behind, so that its left is on the left. Each zone of armour has its own paint. */
function walker() {
  const joint = "var(--joint)";
  const [body, arms, legs] = ["body", "arms", "legs"].map((zone) => `var(--${zone}, var(--hull))`);
  return s(
    "g",
    { class: "walker" },
    group(
      "translate(50 0)",
      mirrored(() => [
        path("M2.5 46L9 46L10.5 61L4.5 61Z", joint),
        path("M3.5 63L11 62L10.5 80L4.5 80Z", legs),
        disc(7.4, 61.5, 3.2, joint),
        path("M3.5 80H11.5L14 86H2.5Z", joint),
        box(14.6, 27, 4, 10, joint),
        path("M12 31H18.5L19 47H12.6Z", arms),
        box(15.6, 51.5, 5, 7, joint, { rx: 1.5 }),
        path("M7.5 12H15L18.5 16V23H8.5Z", arms),
      ]),
      box(0, 39, 8, 6, joint),
      path("M-8.5 41H8.5L7 47L2.5 50H-2.5L-7 47Z", body),
      box(0, 11.5, 8, 7, joint, { rx: 2 }),
      path("M-9 14H9L10 28L6.5 37H-6.5L-10 28Z", body),
      box(0, 20.5, 9, 7, joint, { rx: 1 }),
    ),
  );
}

/** @param {Chassis} chassis */
const figureOf = ({ kind, id }) =>
  kind === "hfv"
    ? walker()
    : s(
        "g",
        {
          transform: `translate(50 53) scale(${kind === "pedestrian" ? 12 : 8})`,
        },
        // Black tyres need something behind them.
        kind !== "pedestrian" &&
          box(0, 0, kind === "bike" ? 2.6 : 4.1, 7.9, "var(--joint)", { rx: 0.5 }),
        // On paper it has no footprint round it.
        draw("unit", lookOf(1), { kind, chassis: id, on_paper: true }),
      );

/** @param {Callout} callout */
function leader({ state, place, choose }) {
  if (!place) return null;
  const [x, y, toX, toY] = place;
  return s(
    "g",
    { class: `spot ${state}`, onclick: choose },
    s("path", { d: `M${x} ${y}L${toX === 50 ? toX : toX - Math.sign(toX - 50) * 14} ${toY}` }),
    s("circle", { cx: x, cy: y, r: 4.5, class: "reach" }),
    s("circle", { cx: x, cy: y, r: 1.9 }),
  );
}

/** @param {Callout} callout */
const button = ({ state, place, attributes, label, choose }) =>
  h(
    "button",
    {
      ...attributes,
      class: `hard-point ${state}`,
      onclick: choose,
      style: place && { left: `${place[2]}%`, top: `${(100 * place[3]) / DEPTH}%` },
    },
    label,
  );

/**
 * @param {Chassis} chassis
 * @param {Callout[]} callouts
 * @param {{style?: Record<string, string>, over?: Child}} [paint]
 */
export function picture(chassis, callouts, { style, over } = {}) {
  const below = callouts.filter(({ place }) => !place);
  return [
    h(
      "div",
      { class: "picture", style },
      s(
        "svg",
        { viewBox: `0 0 100 ${DEPTH}`, "aria-hidden": true },
        figureOf(chassis),
        over,
        callouts.map(leader),
      ),
      callouts.filter(({ place }) => place).map(button),
    ),
    below.length > 0 && h("div", { class: "more-points" }, below.map(button)),
  ];
}
