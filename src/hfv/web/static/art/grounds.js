// The kinds of ground, as each look paints them. Rough ground always has rocks, soft sand ripples
// and bog pools, so that a player can tell them apart under any look.
import { s } from "../dom.js";
import { box, disc, group, line, path, placed, scatter } from "./shapes.js";

/** @import { Child } from "../dom.js" */
/** @import { Look } from "../widgets/types.js" */

/**
 * Its colour, one tuft of its texture, and any paving beneath the tufts.
 * @typedef {[string, (size: number) => Child, (() => Child)?]} Ground
 */

const TILE = 32;

/** @param {string} colour @param {number} [width] */
const grass = (colour, width = 0.16) => line("M-.5-.5L0 0L0-.8M0 0L.55-.55", colour, width);

/** @param {string} dark @param {string} light */
const rocks = (dark, light) => (/** @type {number} */ size) =>
  group(
    `scale(${0.5 + size})`,
    path("M-.7.4L-.4-.4L.3-.6L.8.4Z", dark),
    path("M-.7.4L-.4-.4L.3-.6L0 .2Z", light),
  );

/** @param {string} crack @param {string} grit */
const asphalt = (crack, grit) => (/** @type {number} */ size) =>
  size > 0.93 ? line("M0 0l.8.3l.3.8l.9.2", crack, 0.12) : disc(0, 0, size * 0.14, grit);

/** @param {string} water @param {string} reeds */
const pools = (water, reeds) => (/** @type {number} */ size) =>
  size > 0.5
    ? s("ellipse", { rx: 1.6 * size, ry: 0.7 * size, fill: water })
    : line("M-.5-.9L-.2 0M0-1.2V0M.5-.9L.2 0", reeds, 0.15);

/** Stones laid in staggered rows. @param {number} across @param {number} down @param {string} colour */
const paving = (across, down, colour) => () => {
  const rows = Array.from({ length: TILE / down }, (_, row) => {
    const joints = Array.from(
      { length: TILE / across },
      (_, column) => `M${across * (column + (row % 2 ? 0.75 : 0.25))} ${row * down}v${down}`,
    );
    return `M0 ${row * down}h${TILE}${joints.join("")}`;
  });
  return line(rows.join(""), colour, 0.12);
};

/** @type {Record<string, Ground>} */
const PLAIN = {
  open: ["#9c865f", (size) => (size > 0.85 ? grass("#6d6a3d") : disc(0, 0, size / 4, "#806c49"))],
  pavement: ["#4b4a4d", asphalt("#38373a", "#646367")],
  rough: ["#7d6848", rocks("#5b4b34", "#a08c6b")],
  "soft-sand": ["#cdb57f", () => line("M-1.4 0Q-.7-.7 0 0T1.4 0", "#ad935c", 0.18)],
  bog: ["#4f6043", pools("#3a5350", "#8ba05f")],
};

/** What each look paints differently. @type {Record<Look, Record<string, Ground>>} */
const GROUNDS = {
  plain: PLAIN,
  town: {
    open: [
      "#6f8a58",
      (size) => (size > 0.9 ? disc(0, 0, 0.16, "#e9e6c4") : size > 0.4 && grass("#5b7647", 0.14)),
    ],
    pavement: [
      "#7b7875",
      (size) => size > 0.6 && box(0, 0, 1.6, 0.9, "#fff", { rx: 0.3, opacity: 0.05 }),
      paving(4, 2, "#686563"),
    ],
    rough: ["#85745c", rocks("#6b4436", "#b3a48c")],
    bog: ["#35565a", pools("#4d7478", "#8ba05f")],
  },
  depot: {
    open: ["#8e8c73", (size) => disc(0, 0, size / 5, size > 0.6 ? "#a5a38b" : "#76755e")],
    pavement: [
      "#616a6e",
      (size) =>
        size > 0.92
          ? s("ellipse", { rx: 1.3, ry: 0.8, fill: "#1d2022", opacity: 0.16 })
          : disc(0, 0, size * 0.12, "#788084"),
      paving(16, 16, "#454c50"),
    ],
    rough: ["#6e6a52", rocks("#4e4b3a", "#9b977c")],
  },
  marsh: {
    open: [
      "#84914f",
      (size) => (size > 0.45 ? grass("#64743a", 0.18) : disc(0, 0, 0.1 + size / 3, "#98a35e")),
    ],
    pavement: ["#6c655a", asphalt("#524c43", "#857d70"), paving(8, 4, "#5d574d")],
    rough: ["#6b5f3e", rocks("#4a422b", "#95895f")],
    bog: [
      "#2f5553",
      (size) =>
        size > 0.8
          ? path("M0 0L.7-.3A.75.75 0 1 0 .7.3Z", "#5f8f55")
          : size > 0.4
            ? line("M-1.1 0Q0 .45 1.1 0", "#5d8a86", 0.13)
            : line("M-.5-.9L-.2 0M0-1.3V0M.5-.9L.2 0", "#93a862", 0.15),
    ],
  },
  "rail-yard": {
    open: [
      "#6b6266",
      (size) =>
        size > 0.94
          ? grass("#7f8a5a")
          : path("M-.3.2L0-.3L.35.15Z", size > 0.5 ? "#4c4549" : "#898084"),
    ],
    pavement: ["#454349", asphalt("#333237", "#5b5960"), paving(2, 2, "#39373c")],
    rough: ["#524542", rocks("#2a2527", "#8b7469")],
  },
  highway: {
    open: [
      "#c08f63",
      (size) =>
        size > 0.93
          ? line("M0 .7V-.8M0 .2H-.5V-.3M0-.05H.5V-.55", "#5f7442", 0.24)
          : size > 0.75
            ? line("M-.9 0l.7.2l.4-.4l.7.3", "#a6764d", 0.1)
            : disc(0, 0, size / 5, "#a6764d"),
    ],
    pavement: ["#313238", asphalt("#222328", "#4a4b52")],
    rough: ["#9a6642", rocks("#6f432a", "#c99a70")],
    "soft-sand": ["#e3cb98", () => line("M-1.4 0Q-.7-.7 0 0T1.4 0", "#c2a56c", 0.18)],
  },
};

/** @param {string} id @param {number} size @param {Child} art */
export const tile = (id, size, art) =>
  s("pattern", { id, width: size, height: size, patternUnits: "userSpaceOnUse" }, art);

/** @param {string} ground @param {Look} look */
export const groundFill = (ground, look) =>
  `url(#ground-${ground in GROUNDS[look] ? look : "plain"}-${ground})`;

/** A look's own fills. It falls back on the plain ones. @param {Look} look */
export const groundTiles = (look) =>
  Object.entries(GROUNDS[look]).map(([ground, [colour, tuft, paved]]) => {
    const next = scatter(ground.length + 40);
    const spot = () => ({ x: 1.5 + next() * (TILE - 3), y: 1.5 + next() * (TILE - 3) });
    return tile(`ground-${look}-${ground}`, TILE, [
      box(TILE / 2, TILE / 2, TILE + 2, TILE + 2, colour),
      paved?.(),
      Array.from({ length: 38 }, () => placed(tuft(next()), spot())),
    ]);
  });
