// The ground, and what stands or lies on it.
import { s } from "../dom.js";
import { capital, words } from "../format.js";
import {
  box,
  caption,
  disc,
  group,
  INK,
  inked,
  line,
  NO_LINE,
  path,
  placed,
  scatter,
} from "./shapes.js";
import { sideColour } from "./sides.js";
import { flame, unitArt } from "./units.js";

/** @import { Child } from "../dom.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Area, Item, Likeness, Marker, Piece, Place, Table } from "../widgets/types.js" */

/** Each ground's colour, and one tuft of its texture. */
const GROUNDS = /** @type {Record<string, [string, (size: number) => Child]>} */ ({
  open: [
    "#9c865f",
    (size) =>
      size > 0.85
        ? line("M-.5-.5L0 0L0-.8M0 0L.55-.55", "#6d6a3d", 0.16)
        : disc(0, 0, size * 0.25, "#806c49"),
  ],
  pavement: [
    "#4b4a4d",
    (size) =>
      size > 0.93
        ? line("M0 0l.8.3l.3.8l.9.2", "#38373a", 0.12)
        : disc(0, 0, size * 0.14, "#646367"),
  ],
  rough: [
    "#7d6848",
    (size) =>
      group(
        `scale(${0.5 + size})`,
        path("M-.7.4L-.4-.4L.3-.6L.8.4Z", "#5b4b34"),
        path("M-.7.4L-.4-.4L.3-.6L0 .2Z", "#a08c6b"),
      ),
  ],
  "soft-sand": ["#cdb57f", () => line("M-1.4 0Q-.7-.7 0 0T1.4 0", "#ad935c", 0.18)],
  bog: [
    "#4f6043",
    (size) =>
      size > 0.5
        ? s("ellipse", { rx: 1.6 * size, ry: 0.7 * size, fill: "#3a5350" })
        : line("M-.5-.9L-.2 0M0-1.2V0M.5-.9L.2 0", "#8ba05f", 0.15),
  ],
});
const TILE = 32;

/** The fills that the terrain refers to. */
export function terrainDefs() {
  const tile = (/** @type {string} */ id, /** @type {number} */ size, /** @type {Child} */ art) =>
    s("pattern", { id, width: size, height: size, patternUnits: "userSpaceOnUse" }, art);
  return s(
    "defs",
    {},
    Object.entries(GROUNDS).map(([ground, [colour, tuft]]) => {
      const next = scatter(ground.length + 40);
      const spot = () => ({ x: 1.5 + next() * (TILE - 3), y: 1.5 + next() * (TILE - 3) });
      return tile(`ground-${ground}`, TILE, [
        box(TILE / 2, TILE / 2, TILE + 2, TILE + 2, colour),
        Array.from({ length: 38 }, () => placed(tuft(next()), spot())),
      ]);
    }),
    ["#2a1c08", "#fff0c8"].map((colour, index) =>
      s(
        "radialGradient",
        { id: `patch-${index}` },
        [0.09, 0].map((opacity, offset) =>
          s("stop", { offset, "stop-color": colour, "stop-opacity": opacity / (index + 1) }),
        ),
      ),
    ),
    tile(
      "weathering",
      110,
      placed(
        strewn(90, 90, 22, (size) =>
          s("ellipse", {
            rx: 10 + size * 9,
            ry: 6 + size * 6,
            fill: `url(#patch-${size > 0.55 ? 1 : 0})`,
          }),
        ),
        { x: 55, y: 55 },
      ),
    ),
    tile(
      "spaces",
      8,
      path("M0 0H8M0 0V8", "none", { stroke: "#000", "stroke-width": 0.16, opacity: 0.16 }),
    ),
    tile("warning", 2, [box(1, 1, 3, 3, "#f0c02f"), path("M0 1L1 0H2L0 2ZM1 2L2 1V2Z", INK)]),
  );
}

/** @param {Area} area */
export function areaArt({ ground, points }) {
  return s(
    "g",
    {},
    s("title", {}, capital(words(ground))),
    s("polygon", {
      points: points.join(" "),
      fill: `url(#ground-${ground})`,
      stroke: "#000",
      "stroke-opacity": 0.18,
      "stroke-width": 0.6,
      "stroke-linejoin": "round",
    }),
    ground === "pavement" && centreLine(points),
  );
}

/** A long, narrow strip of pavement is painted as a road. @param {number[][]} corners */
function centreLine(corners) {
  if (corners.length !== 4) return null;
  const edges = corners.map(([x, y], index) => {
    const [toX, toY] = corners[(index + 1) % 4];
    return { length: Math.hypot(toX - x, toY - y), middle: `${(x + toX) / 2} ${(y + toY) / 2}` };
  });
  const end = edges[0].length < edges[1].length ? 0 : 1;
  return (
    edges[1 - end].length > 3 * edges[end].length &&
    line(`M${edges[end].middle}L${edges[end + 2].middle}`, "#d8c37a", 0.4, {
      "stroke-dasharray": "4 4",
      "stroke-linecap": "butt",
      opacity: 0.7,
    })
  );
}

/**
 * Evenly spaced lines across a piece.
 * @param {number} width
 * @param {number} length
 * @param {number} gap
 */
function rungs(width, length, gap) {
  const number = Math.max(1, Math.min(400, Math.round(length / gap)));
  return Array.from(
    { length: number },
    (_, index) => `M${-width / 2} ${length * ((index + 0.5) / number - 0.5)}h${width}`,
  ).join("");
}

/**
 * @param {number} width
 * @param {number} length
 * @param {number} number
 * @param {(size: number) => Child} draw
 */
function strewn(width, length, number, draw) {
  const next = scatter(width + length + number);
  return Array.from({ length: number }, () =>
    placed(draw(next()), {
      x: (next() - 0.5) * width * 0.8,
      y: (next() - 0.5) * length * 0.8,
      heading: next() * 360,
    }),
  );
}

/** @type {Record<string, (width: number, length: number, feet: number) => Child>} */
const PIECES = {
  wall: (width, length, feet) => [
    box(0, 0, width, length, feet > 4 ? "#6d6a66" : "#d3cab6", {
      "stroke-width": feet > 4 ? 0.35 : 0.13,
    }),
    line(rungs(width, length, 2), INK, 0.08),
  ],
  "road-block": (width, length) => [
    box(0, 0, width, length, "#b9b4a8", { rx: 0.3 }),
    box(0, 0, width * 0.55, length * 0.9, "url(#warning)"),
  ],
  crate: (width, length) => [
    box(0, 0, width, length, "#bd8c4a"),
    box(0, 0, width * 0.76, length * 0.76, "#a3733a"),
    line("M-1-1L1 1M1-1L-1 1", "#5e3f1b", 0.12, {
      transform: `scale(${width * 0.38} ${length * 0.38})`,
    }),
  ],
  building: (width, length) => [
    box(0, 0, width, length, "#a79d8c", { "stroke-width": 0.35 }),
    box(0, 0, width * 0.9, length - width * 0.1, "#756e65"),
    line(rungs(width * 0.88, length * 0.9, 2), "#665f57", 0.14),
    box(-width * 0.22, -length * 0.28, width * 0.2, width * 0.16, "#b4b7ba"),
    disc(-width * 0.22, -length * 0.28, width * 0.055, "#45464a"),
    box(width * 0.2, length * 0.27, width * 0.22, length * 0.16, "#53707d"),
  ],
  ditch: (width, length) => [
    box(0, 0, width, length, "#5d4a30", { rx: 0.6, ...NO_LINE }),
    box(0, 0, width * 0.5, length * 0.98, "#2a2015", { rx: 0.5, ...NO_LINE }),
  ],
  sand: (width, length) =>
    box(0, 0, width, length, "url(#ground-soft-sand)", { rx: 1.6, stroke: "#ad935c" }),
  debris: (width, length) => [
    box(0, 0, width, length, "#000", { rx: 1, opacity: 0.15, ...NO_LINE }),
    strewn(width, length, 16, (size) =>
      size > 0.8
        ? disc(0, 0, 0.5, "none", { "stroke-width": 0.4 })
        : path("M-.6-.3L.5-.5L.7.3L-.2.5Z", size > 0.4 ? "#a9a59c" : "#8a5634"),
    ),
  ],
  railroad: (width, length) => [
    box(0, 0, width, length, "#77705f", NO_LINE),
    line(rungs(width * 0.75, length, 1.8), "#483522", 0.7, { "stroke-linecap": "butt" }),
    [-1, 1].map((way) =>
      box(way * width * 0.22, 0, 0.4, length, "#c8cbd0", { "stroke-width": 0.08 }),
    ),
  ],
};

/** The taller it is, the longer its shadow. @param {Piece} piece */
export function pieceArt(piece) {
  const { kind, width, length, x, y } = piece;
  const feet = piece.height_ft ?? 0;
  const shadow = Math.min(2.4, feet / 9);
  const name = capital(piece.name ?? words(kind));
  return s(
    "g",
    {},
    s("title", {}, feet ? `${name}, ${feet} ft high` : name),
    feet > 0 &&
      [0.5, 1].map((share) =>
        placed(box(0, 0, width, length, "#000", { opacity: 0.2 }), {
          ...piece,
          x: x + shadow * share,
          y: y + shadow * share,
        }),
      ),
    placed(inked((PIECES[kind] ?? PIECES.crate)(width, length, feet)), piece),
  );
}

const slick = () =>
  path("M-1.4-3C0-4 1.8-3.2 1.4-1.5S2.2 1.5 1.3 3S-2 3.4-1.5 1.4S-2.2-2-1.4-3Z", "#121016", {
    stroke: "#5d5380",
    "stroke-width": 0.15,
  });
const caltrops = (/** @type {string} */ colour) =>
  strewn(4, 8, 16, () => line("M0-.45V0L.4.25M0 0L-.4.25", colour, 0.16));

/** @type {Record<string, () => Child>} */
const MARKERS = {
  oil: slick,
  "burning-oil": () => [slick(), flame(-0.3, -1.7, 1), flame(0.3, 1.5, 1.1)],
  smoke: () => strewn(4, 8, 12, (size) => disc(0, 0, 1 + size * 0.6, "#e4e2de", { opacity: 0.55 })),
  spikes: () => caltrops("#eef0f2"),
  "explosive-spikes": () => [
    caltrops("#ffb13d"),
    strewn(4, 8, 5, () => inked(disc(0, 0, 0.35, "#e23b22"))),
  ],
  mines: () =>
    [
      [-0.8, -2.6],
      [0.8, -0.9],
      [-0.8, 0.9],
      [0.8, 2.6],
    ].map(([x, y]) => inked(disc(x, y, 0.8, "#59633c"), disc(x, y, 0.28, "#ff5a3c"))),
  dummy: () => line("M-1-1L1 1M1-1L-1 1", "#e4e2de", 0.3),
};

/** A face-down marker of one's own shows faintly what it is. @param {Marker} marker */
export function markerArt(marker) {
  const { kind, width = 4, length = 8 } = marker;
  const hidden = marker.face_up === false || !kind;
  const name = kind ? capital(words(kind)) : "A passive weapon or a dummy";
  return s(
    "g",
    {},
    s("title", {}, hidden ? `${name}, face down` : name),
    placed(
      [
        box(0, 0, width, length, hidden ? "#2b2722" : "#000", {
          rx: 0.4,
          "fill-opacity": hidden ? 0.85 : 0.1,
          stroke: hidden && "#f0c02f",
          "stroke-width": 0.18,
          "stroke-dasharray": "0.7 0.45",
        }),
        kind && s("g", { opacity: hidden ? 0.75 : 1 }, MARKERS[kind]?.()),
      ],
      marker,
    ),
    !kind &&
      s(
        "text",
        {
          x: marker.x,
          y: marker.y + 1.1,
          "font-size": 3.2,
          "font-weight": 700,
          "text-anchor": "middle",
          fill: "#f0c02f",
        },
        "?",
      ),
  );
}

/** @param {Item} item */
export function itemArt(item) {
  const art =
    item.is_cargo === false
      ? group("rotate(40)", box(0, -0.6, 0.35, 1.8, "#8d9096"), box(0, 0.5, 0.9, 1.3, "#3b3d42"))
      : [
          box(0, 0, 2.4, 2, "#f5b52e", { rx: 0.25 }),
          line("M-.6-1V1M.6-1V1", INK, 0.2),
          disc(0, 0, 0.25, INK),
        ];
  return s(
    "g",
    {},
    s("title", {}, capital(item.name)),
    placed(
      [
        disc(0, 0, 2.3, "#fff", { "fill-opacity": 0.2, stroke: "#fff", "stroke-width": 0.12 }),
        inked(art),
      ],
      item,
    ),
  );
}

/**
 * Arrows along the edge that a side must leave by.
 * @param {Table} table
 * @param {string} edge
 * @param {number} side
 */
export function exitArt({ width, depth }, edge, side) {
  const quarter = ["north", "east", "south", "west"].indexOf(edge);
  const [along, out] = quarter % 2 ? [depth, width / 2] : [width, depth / 2];
  const number = Math.round(along / 12);
  const arrows = Array.from(
    { length: number },
    (_, index) => `M${along * ((index + 0.5) / number - 0.5) - 2} ${3.6 - out}l2-2l2 2`,
  ).join("");
  return placed(
    [
      s("title", {}, `The way out: the ${edge} edge`),
      box(0, 2.5 - out, along, 5, sideColour(side), { opacity: 0.55 }),
      line(arrows, "#fff", 0.6),
    ],
    { x: width / 2, y: depth / 2, heading: quarter * 90 },
  );
}

/** @param {Table} table */
export function tableArt({ width, depth, ground, areas, pieces }) {
  return s(
    "g",
    {},
    box(width / 2, depth / 2, width + 2, depth + 2, "#3a3122", { rx: 1 }),
    s("rect", { width, height: depth, fill: `url(#ground-${ground})` }),
    // A nested <svg> clips the areas to the table.
    s("svg", { width, height: depth }, areas.map(areaArt)),
    ["weathering", "spaces"].map((id) =>
      s("rect", { width, height: depth, fill: `url(#${id})`, "pointer-events": "none" }),
    ),
    pieces.map(pieceArt),
  );
}

/** How high a piece is, written on it. @param {Piece} piece */
export const heightLabel = (piece) =>
  piece.height_ft ? caption(`${piece.height_ft} ft`, piece, "faint", 4) : null;

/**
 * A file may leave out a table's size and ground, but a setting always has them.
 * @param {Schemas["Setting"]} setting
 * @returns {Table}
 */
export const tableOf = ({ table, areas, terrain }) => ({
  .../** @type {Required<typeof table>} */ (table),
  areas,
  pieces: terrain,
});

/**
 * A still picture of a table.
 * @param {Table} table
 * @param {(Likeness & Place & {sideIndex: number})[]} [units]
 */
export function tablePicture(table, units = []) {
  return s(
    "svg",
    { class: "table-picture", viewBox: `0 0 ${table.width} ${table.depth}`, "aria-hidden": true },
    terrainDefs(),
    tableArt(table),
    units.map((unit) => placed(unitArt(unit, unit.sideIndex), unit)),
  );
}
