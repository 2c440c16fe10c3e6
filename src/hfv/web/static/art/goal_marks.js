// What the goals put on a table: areas to hold, edges to leave by, zones to deploy in, and targets.
import { s } from "../dom.js";
import { box, disc, group, INK, line, path, placed } from "./shapes.js";
import { emblem, sideColour } from "./sides.js";

/** @import { Place } from "../widgets/types.js" */
/** @typedef {{width: number, depth: number}} Size */

export const EDGES = ["north", "east", "south", "west"];
const GOLD = "#ffd84d";

/**
 * A strip along an edge, drawn as if that were the north one.
 * @param {Size} table @param {string} edge
 * @param {(along: number, top: number, stations: number[]) => import("../dom.js").Child} draw
 */
function alongEdge({ width, depth }, edge, draw) {
  const quarter = EDGES.indexOf(edge);
  const [along, out] = quarter % 2 ? [depth, width / 2] : [width, depth / 2];
  const number = Math.round(along / 12);
  const stations = Array.from({ length: number }, (_, at) => along * ((at + 0.5) / number - 0.5));
  return placed(
    draw(along, -out, stations),
    { x: width / 2, y: depth / 2, heading: quarter * 90 },
    { "data-edge": edge },
  );
}

/** Arrows along the edge that a side must leave by. @param {Size} table @param {string} edge @param {number} side */
export const exitArt = (table, edge, side) =>
  alongEdge(table, edge, (along, top, stations) => [
    s("title", {}, `The way out: the ${edge} edge`),
    box(0, top + 2.5, along, 5, sideColour(side), { opacity: 0.55 }),
    line(stations.map((x) => `M${x - 2} ${top + 3.6}l2-2l2 2`).join(""), "#fff", 0.6),
  ]);

/**
 * A side's emblems along the edge that it may withdraw by. They lie on the table's frame, so that
 * one side's home can be another's way out.
 * @param {Size} table @param {string} edge @param {number} side
 * @param {number} [row] How many other sides have this home already.
 */
export const homeArt = (table, edge, side, row = 0) =>
  alongEdge(table, edge, (along, top, stations) => {
    const y = top - 1.3 - 2.6 * row;
    return [
      s("title", {}, `Home, to withdraw by: the ${edge} edge`),
      box(0, y, along, 2.6, sideColour(side), { stroke: INK, "stroke-width": 0.15 }),
      stations.map((x) => emblem(side, x, y, 0.9)),
    ];
  });

/**
 * An area to hold, in the colour of the side that scores for it.
 * @param {{name: string, at: number[], radius?: number}} zone @param {number | null} [side]
 */
export function zoneArt({ name, at: [x, y], radius = 16 }, side = null) {
  const colour = side === null ? "#fff" : sideColour(side);
  return placed(
    [
      s("title", {}, `An area to hold: ${name}`),
      disc(0, 0, radius, colour, {
        "fill-opacity": side === null ? 0.12 : 0.28,
        stroke: INK,
        "stroke-opacity": 0.55,
        "stroke-width": 1.2,
      }),
      disc(0, 0, radius, "none", {
        stroke: colour,
        "stroke-width": 0.7,
        "stroke-dasharray": side === null && "2.4 1.6",
      }),
      line("M-1.2 2.4V-3", INK, 0.4),
      path("M-1.2-3H2.8L1.8-1.7L2.8-.4H-1.2Z", colour, { stroke: INK, "stroke-width": 0.2 }),
      side !== null && emblem(side, 0.3, -1.7, 0.85),
    ],
    { x, y },
  );
}

/** @param {number[][]} corners Two opposite ones. */
export function boundsOf([[x0, y0], [x1, y1]]) {
  const [left, right] = [Math.min(x0, x1), Math.max(x0, x1)];
  return { left, right, top: Math.min(y0, y1), bottom: Math.max(y0, y1) };
}

/** Where a side may deploy. @param {number[][]} corners @param {number} side */
export function deploymentArt(corners, side) {
  const { left, right, top, bottom } = boundsOf(corners);
  const d = `M${left} ${top}H${right}V${bottom}H${left}Z`;
  return s(
    "g",
    {},
    path(d, sideColour(side), {
      "fill-opacity": 0.24,
      stroke: INK,
      "stroke-opacity": 0.55,
      "stroke-width": 1,
    }),
    line(d, sideColour(side), 0.55, { "stroke-dasharray": "2 1.4", "stroke-linecap": "butt" }),
  );
}

/** A gold frame round a structure that a goal names. @param {{width: number, length: number}} size */
export const objectiveArt = ({ width, length }) => [
  box(0, 0, width + 1.8, length + 1.8, "none", { rx: 0.8, stroke: INK, "stroke-width": 1.1 }),
  box(0, 0, width + 1.8, length + 1.8, "none", { rx: 0.8, stroke: GOLD, "stroke-width": 0.6 }),
];

/** Gold chevrons beside a unit of the convoy. @param {{width: number}} size */
export const convoyArt = ({ width }) =>
  [-1, 1].map((way) =>
    group(
      `translate(${way * (width / 2 + 1.1)} 0)`,
      [INK, GOLD].map((colour, coat) =>
        line("M-.6-.5l.6-.7l.6.7M-.6 1.1l.6-.7l.6.7", colour, coat ? 0.35 : 0.7),
      ),
    ),
  );

/** An arrow where a reinforcement will come on. @param {Place} place @param {number} side */
export const arrivalArt = (place, side) =>
  placed(
    path("M0-2.6L2.6.4H1.1V3H-1.1V.4H-2.6Z", sideColour(side), {
      "fill-opacity": 0.6,
      stroke: INK,
      "stroke-width": 0.25,
      "stroke-dasharray": "0.7 0.4",
    }),
    place,
  );
