// Buildings, walls and crates, as each look builds them. Each fills its true footprint, and a low
// wall is always pale and a high one dark.
import { box, disc, group, INK, line, NO_LINE, path, rungs, scatter } from "./shapes.js";

/** @import { Child } from "../dom.js" */
/** @import { Look } from "../widgets/types.js" */
/** @typedef {(width: number, length: number, feet: number, high?: boolean) => Child} Drawing `high` is too high to step over. */

const OUTLINE = { "stroke-width": 0.35 };
const SHADE = { opacity: 0.2, ...NO_LINE };
const SQUARE_ENDS = { "stroke-linecap": "butt" };

/** Drawn with its longer side along it, as a ridge runs. @param {Drawing} draw @returns {Drawing} */
const lengthwise = (draw) => (width, length, feet) =>
  width > length ? group("rotate(90)", draw(length, width, feet)) : draw(width, length, feet);

/** One that is no wider than a vehicle, and long, is drawn as one. @param {Drawing} slim @param {Drawing} broad */
const byShape = (slim, broad) =>
  lengthwise((width, length, feet) =>
    (width <= 8 && length >= 2 * width ? slim : broad)(width, length, feet),
  );

/** The same for the same size, so that neighbours differ. @param {string[]} colours @param {number} seed */
function oneOf(colours, seed) {
  const next = scatter(seed);
  next();
  return colours[Math.floor(next() * colours.length)];
}

/** @param {string} pale @param {string} dark @param {number} gap Between its joints. @returns {Drawing} */
const wall = (pale, dark, gap) => (width, length, _, high) => [
  box(0, 0, width, length, high ? dark : pale, { "stroke-width": high ? 0.35 : 0.13 }),
  line(rungs(width, length, gap), INK, 0.08),
];

/** Four slopes that meet at a ridge. @param {number} width @param {number} length */
function hippedRoof(width, length) {
  const [x, y] = [width / 2, length / 2];
  const ridge = y - x * 0.8;
  const courses = [0.25, 0.5, 0.75].map((share) => {
    const [across, along] = [x * share, ridge + (y - ridge) * share];
    return `M${-across} ${-along}H${across}V${along}H${-across}Z`;
  });
  return [
    path(`M0 ${-ridge}L${x} ${-y}V${y}L0 ${ridge}Z`, "#000", SHADE),
    path(`M${-x} ${y}L0 ${ridge}L${x} ${y}Z`, "#000", { ...SHADE, opacity: 0.3 }),
    path(`M${-x} ${-y}L0 ${-ridge}L${x} ${-y}Z`, "#fff", { ...SHADE, opacity: 0.12 }),
    line(courses.join(""), INK, 0.1, { opacity: 0.35 }),
    line(
      `M${-x} ${-y}L0 ${-ridge}L${x} ${-y}M0 ${-ridge}V${ridge}M${-x} ${y}L0 ${ridge}L${x} ${y}`,
      INK,
      0.18,
    ),
  ];
}

/** @type {Drawing} */
const flatRoof = (width, length) => [
  box(0, 0, width, length, "#a79d8c", OUTLINE),
  box(0, 0, width * 0.9, Math.max(length * 0.7, length - width * 0.1), "#756e65"),
  line(rungs(width * 0.88, length * 0.9, 2), "#665f57", 0.14),
  box(-width * 0.22, -length * 0.28, width * 0.2, width * 0.16, "#b4b7ba"),
  disc(-width * 0.22, -length * 0.28, width * 0.055, "#45464a"),
  box(width * 0.2, length * 0.27, width * 0.22, length * 0.16, "#53707d"),
];

/** @type {Drawing} */
const house = (width, length, feet) => [
  box(
    0,
    0,
    width,
    length,
    oneOf(["#b4654a", "#66707f", "#c08558", "#96564a"], width + 3 * length + feet),
    OUTLINE,
  ),
  hippedRoof(width, length),
  box(-width * 0.2, -length * 0.12, width * 0.11, width * 0.16, "#d9cbb2"),
  box(-width * 0.2, -length * 0.12, width * 0.05, width * 0.09, INK),
  box(width * 0.25, length * 0.1, width * 0.14, width * 0.18, "#9cc3d1"),
];

/** @type {Drawing} */
const shed = (width, length, feet) => [
  box(
    0,
    0,
    width,
    length,
    oneOf(["#5f7355", "#b7bcb8", "#557585"], width + 3 * length + feet),
    OUTLINE,
  ),
  line(rungs(width, length, 0.9), INK, 0.14, { opacity: 0.3, ...SQUARE_ENDS }),
  box(width / 4, 0, width / 2, length, "#000", SHADE),
  box(0, 0, width * 0.07, length, "#d5d8d2"),
  [-1, 1].map((way) => [
    box(way * width * 0.27, -length * 0.18, width * 0.16, length * 0.16, "#cfe6ea"),
    box(way * width * 0.27, length * 0.18, width * 0.16, length * 0.16, "#cfe6ea"),
    box(0, way * length * 0.47, width * 0.6, length * 0.06, "url(#warning)"),
  ]),
];

/** @type {Drawing} */
const hut = (width, length) => [
  box(0, 0, width, length, "#b89f62", OUTLINE),
  line(rungs(width * 0.96, length, 0.7), "#8c7542", 0.14, { "stroke-dasharray": "1.3 .5 .6 .4" }),
  box(-width * 0.26, length * 0.2, width * 0.26, length * 0.2, "#6f8446", {
    rx: width * 0.12,
    opacity: 0.7,
    ...NO_LINE,
  }),
  hippedRoof(width, length),
  line(`M0 ${width * 0.4 - length / 2}V${length / 2 - width * 0.4}`, "#5a4526", width * 0.06),
];

/** @type {Drawing} */
const wagon = (width, length, feet) => [
  box(
    0,
    0,
    width,
    length,
    oneOf(["#96503a", "#4d6f68", "#a8843f"], width + 3 * length + feet),
    OUTLINE,
  ),
  box(width / 4, 0, width / 2, length, "#000", SHADE),
  line(rungs(width, length, 2.6), INK, 0.14, { opacity: 0.55, ...SQUARE_ENDS }),
  box(0, 0, width * 0.18, length * 0.96, "#c4b9a4"),
];

/** A saw-tooth roof, with a strip of glass to each bay. @type {Drawing} */
function works(width, length) {
  const bays = Math.max(2, Math.min(40, Math.round(length / 5)));
  const bay = (length * 0.92) / bays;
  const across = width - length * 0.08 > width / 2 ? width - length * 0.08 : width * 0.8;
  return [
    box(0, 0, width, length, "#94503c", OUTLINE),
    Array.from({ length: bays }, (_, index) => {
      const top = bay * (index - bays / 2);
      return [
        box(0, top + bay * 0.15, across, bay * 0.3, "#a9c6cc"),
        box(0, top + bay * 0.65, across, bay * 0.7, "#3f434c"),
      ];
    }),
    disc(width * 0.27, length * 0.3, width * 0.11, "#a85a42"),
    disc(width * 0.27, length * 0.3, width * 0.06, INK),
  ];
}

/** @type {Drawing} */
function diner(width, length, feet) {
  const trim = oneOf(["#2f9c9a", "#cf4a3c", "#d9a233"], width + 3 * length + feet);
  return [
    box(0, 0, width, length, trim, OUTLINE),
    group(
      `translate(${-width * 0.39} 0)`,
      line(rungs(width * 0.2, length, 2.4), "#f6f0e2", 1.1, SQUARE_ENDS),
    ),
    box(width * 0.09, 0, width * 0.72, length - width * 0.1, "#e4dccb"),
    [-0.24, -0.04].map((along) => [
      box(width * 0.22, length * along, width * 0.18, width * 0.16, "#aeb3b6"),
      disc(width * 0.22, length * along, width * 0.055, "#45464a"),
    ]),
    disc(width * 0.06, length * 0.24, width * 0.14, trim),
    disc(width * 0.06, length * 0.24, width * 0.07, "#f6f0e2"),
  ];
}

/** @type {Drawing} */
const woodenCrate = (width, length) => [
  box(0, 0, width, length, "#bd8c4a"),
  box(0, 0, width * 0.76, length * 0.76, "#a3733a"),
  line("M-1-1L1 1M1-1L-1 1", "#5e3f1b", 0.12, {
    transform: `scale(${width * 0.38} ${length * 0.38})`,
  }),
];

/** @param {string} colour */
const container = (colour) =>
  lengthwise((width, length) => [
    box(0, 0, width, length, colour),
    line(rungs(width * 0.8, length * 0.9, 0.7), INK, 0.12, { opacity: 0.45 }),
  ]);

/** @type {Drawing} */
const tanker = (width, length) => [
  box(0, 0, width, length, "#4a4540", OUTLINE),
  box(0, width * 0.45 - length / 2, width * 0.9, width * 0.8, "#b5483a", { rx: width * 0.15 }),
  box(0, width * 0.28 - length / 2, width * 0.7, width * 0.18, "#1d2b36"),
  box(0, width * 0.45, width * 0.92, length - width, "#c9cdd0", { rx: width * 0.35 }),
  box(width * 0.28, width * 0.45, width * 0.25, length - width * 1.4, "#000", SHADE),
  [-0.25, 0, 0.25].map((along) =>
    disc(0, width * 0.45 + (length - width) * along, width * 0.13, "#80868c"),
  ),
];

/** @type {Drawing} */
const freight = (width, length, feet) => [
  container(oneOf(["#b5593c", "#3f7f93", "#c08a35"], width + 3 * length + feet))(
    width,
    length,
    feet,
  ),
  box(0, 0, width, length, "none", OUTLINE),
];

/** A low wall is a steel rail on posts. @type {Drawing} */
const barrier = (width, length, feet, high) =>
  high
    ? wall("", "#77706a", 6)(width, length, feet, high)
    : [
        box(0, 0, width, length, "#dfe3e6"),
        line(rungs(width, length, 4), "#c9372c", 1.2, SQUARE_ENDS),
        line(`M0 ${-length / 2}v${length}`, "#80868c", width * 0.16, SQUARE_ENDS),
      ];

/** @type {Record<Look, Record<string, Drawing>>} */
export const BUILT = {
  plain: { building: flatRoof, wall: wall("#d3cab6", "#6d6a66", 2), crate: woodenCrate },
  town: { building: lengthwise(house), wall: wall("#e0b79b", "#7f4030", 1.2), crate: woodenCrate },
  depot: {
    building: byShape(freight, shed),
    wall: wall("#dcddd3", "#474f52", 4),
    crate: container("#c9a53a"),
  },
  marsh: { building: lengthwise(hut), wall: wall("#d2bd92", "#55422a", 0.7), crate: woodenCrate },
  "rail-yard": {
    building: byShape(wagon, works),
    wall: wall("#cdb9a6", "#54302a", 1.2),
    crate: container("#c77a3a"),
  },
  highway: { building: byShape(tanker, diner), wall: barrier, crate: woodenCrate },
};
