// The ground, and what stands or lies on it.
import { s } from "../dom.js";
import { capital, words } from "../format.js";
import { BUILT } from "./buildings.js";
import { groundFill, groundTiles, tile } from "./grounds.js";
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
  rungs,
  scatter,
} from "./shapes.js";
import { flame } from "./units.js";

/** @import { Child } from "../dom.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Area, Item, Look, Marker, Piece, Table } from "../widgets/types.js" */

/** The table's frame, and the paint down the middle of a road and along its sides. */
const TRIMS = /** @type {Record<Look, string[]>} */ ({
  plain: ["#3a3122", "#d8c37a"],
  town: ["#4a2f27", "#ece6d6"],
  depot: ["#30383a", "#f0c02f", "#f0c02f"],
  marsh: ["#26331f"],
  "rail-yard": ["#2b2427"],
  highway: ["#553622", "#f5c63a", "#f1ede2"],
});

/** The fills that the terrain refers to. */
export function terrainDefs() {
  return s(
    "defs",
    {},
    groundTiles("plain"),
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

/** @param {Area} area @param {Look} [look] */
export function areaArt({ ground, points }, look = "plain") {
  return s(
    "g",
    {},
    s("title", {}, capital(words(ground))),
    s("polygon", {
      points: points.join(" "),
      fill: groundFill(ground, look),
      stroke: "#000",
      "stroke-opacity": 0.18,
      "stroke-width": 0.6,
      "stroke-linejoin": "round",
    }),
    ground === "pavement" && roadLines(points, look),
  );
}

/** A long, narrow strip of pavement is painted as a road. @param {number[][]} corners @param {Look} look */
function roadLines(corners, look) {
  const [, middle, side] = TRIMS[look];
  if (corners.length !== 4 || !middle) return null;
  const edges = corners.map(([x, y], index) => {
    const [toX, toY] = corners[(index + 1) % 4];
    return Math.hypot(toX - x, toY - y);
  });
  const end = edges[0] < edges[1] ? 0 : 1;
  if (edges[1 - end] <= 3 * edges[end]) return null;
  const across = (
    /** @type {number} */ from,
    /** @type {number} */ to,
    /** @type {number} */ share,
  ) => corners[from % 4].map((cm, axis) => cm + (corners[to % 4][axis] - cm) * share).join(" ");
  const stripe = (/** @type {number} */ share) =>
    `M${across(end, end + 1, share)}L${across(end + 3, end + 2, share)}`;
  const paint = { "stroke-linecap": "butt", opacity: 0.7 };
  return [
    line(stripe(0.5), middle, 0.4, { ...paint, "stroke-dasharray": "4 4" }),
    side && line(stripe(0.05) + stripe(0.95), side, 0.3, paint),
  ];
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

/** @type {Record<string, (width: number, length: number, feet: number, high?: boolean) => Child>} */
const PIECES = {
  "road-block": (width, length) => [
    box(0, 0, width, length, "#b9b4a8", { rx: 0.3 }),
    box(0, 0, width * 0.55, length * 0.9, "url(#warning)"),
  ],
  ditch: (width, length) => [
    box(0, 0, width, length, "#5d4a30", { rx: 0.6, ...NO_LINE }),
    box(0, 0, width * 0.5, length * 0.98, "#2a2015", { rx: 0.5, ...NO_LINE }),
  ],
  sand: (width, length) =>
    box(0, 0, width, length, groundFill("soft-sand", "plain"), { rx: 1.6, stroke: "#ad935c" }),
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

const USUAL_STEP_FT = 4;

/** The taller it is, the longer its shadow. @param {Piece} piece @param {Look} [look] */
export function pieceArt(piece, look = "plain") {
  const { kind, width, length, x, y } = piece;
  const feet = piece.height_ft ?? 0;
  // A piece that is only being laid out has not been judged by the rules.
  const high = piece.stops_legs ?? feet > USUAL_STEP_FT;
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
    placed(
      inked((PIECES[kind] ?? BUILT[look][kind] ?? BUILT[look].crate)(width, length, feet, high)),
      piece,
    ),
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

/** @param {Table} table */
export function tableArt({ width, depth, ground, areas, pieces, look = "plain" }) {
  return s(
    "g",
    { "data-look": look },
    look !== "plain" && s("defs", {}, groundTiles(look)),
    box(width / 2, depth / 2, width + 2, depth + 2, TRIMS[look][0], { rx: 1 }),
    s("rect", { width, height: depth, fill: groundFill(ground, look) }),
    // A nested <svg> clips the areas to the table.
    s(
      "svg",
      { width, height: depth },
      areas.map((area) => areaArt(area, look)),
    ),
    ["weathering", "spaces"].map((id) =>
      s("rect", { width, height: depth, fill: `url(#${id})`, "pointer-events": "none" }),
    ),
    pieces.map((piece) => pieceArt(piece, look)),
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
export const tableOf = ({ table, areas, terrain, look }) => ({
  .../** @type {Required<typeof table>} */ (table),
  areas,
  pieces: terrain,
  look,
});
