// The table at the end of a battle, with the way that each unit went and a pin on each turning point.
import { zoneArt } from "../art/goal_marks.js";
import { disc, group, INK, line, placed } from "../art/shapes.js";
import { pieceArt, tableArt, terrainDefs } from "../art/terrain.js";
import { unitArt } from "../art/units.js";
import { s } from "../dom.js";

/** @import { Point, Unit } from "../widgets/types.js" */
/** @import { Debrief } from "./debrief.js" */
/** @import { Scene } from "./scene.js" */

const MARGIN_CM = 14;
const SMALLEST_CM = { width: 130, height: 70 };
const MOST_NAMED = 16; // more names than this would hide the paths
const MARKS_ACROSS = 70; // a pin's radius is the picture's width over this
const WAYS = [-90, 90, 0, 180, -45, 45, -135, 135].map((degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
]);

/** The part of one side of the table that holds these figures, as its start and its length.
 * @param {number[]} figures @param {number} least @param {number} whole */
function span(figures, least, whole) {
  const low = figures.reduce((one, other) => Math.min(one, other), whole) - MARGIN_CM;
  const high = figures.reduce((one, other) => Math.max(one, other), 0) + MARGIN_CM;
  const length = Math.min(Math.max(high - low, least), whole + MARGIN_CM);
  const start = Math.max((low + high - length) / 2, -MARGIN_CM / 2);
  return [Math.min(start, whole + MARGIN_CM / 2 - length), length];
}

/** Finds places for marks, so that none covers another or leaves the picture. */
class Room {
  /** @type {(Point & {width: number})[]} */
  #taken = [];

  /** @param {number[]} frame @param {number} row The height of a mark. */
  constructor(frame, row) {
    this.frame = frame;
    this.row = row;
  }

  /** @param {Point} point @param {number} width */
  take(point, width) {
    this.#taken.push({ x: point.x, y: point.y, width });
  }

  /** The nearest free place round a point. @param {Point} point @param {number} width */
  near(point, width) {
    const { row } = this;
    const [left, top, across, down] = this.frame;
    const isFree = (/** @type {Point} */ { x, y }) =>
      Math.abs(2 * (x - left) - across) <= across - width &&
      Math.abs(2 * (y - top) - down) <= down - row &&
      this.#taken.every(
        (each) => Math.abs(each.x - x) * 2 >= each.width + width || Math.abs(each.y - y) >= row,
      );
    const places = [1.05, 1.6, 2.2, 3, 4].flatMap((rows) =>
      WAYS.map(([east, south]) => ({
        x: point.x + east * (rows * row + (width - row) / 2),
        y: point.y + south * rows * row,
      })),
    );
    const place = places.find(isFree) ?? point;
    this.take(place, width);
    return place;
  }
}

/** @param {Scene} scene @param {Unit} unit @param {number[][]} path @param {number} size */
function trail(scene, unit, path, size) {
  const [d, colour] = [`M${path.join("L")}`, scene.colourOf(unit.side)];
  const [x, y] = path[0];
  return s(
    "g",
    { "stroke-linejoin": "round" },
    s("title", {}, unit.name),
    line(d, INK, size * 0.5),
    line(d, colour, size * 0.28),
    disc(x, y, size * 0.4, INK, { stroke: colour, "stroke-width": size * 0.2 }),
  );
}

/**
 * @param {Scene} scene
 * @param {import("./types.js").Position} position
 * @param {Debrief} debrief
 * @param {number} [enlarged] How much bigger the marks should be, for a small screen.
 */
export function pathMap(scene, { units }, debrief, enlarged = 1) {
  const { table, setting } = scene;
  const paths = debrief.units.map(({ deeds }) => ({
    unit: units[deeds.unit],
    path: deeds.path ?? [],
  }));
  const present = paths.filter(({ unit }) => unit.gone !== "reserve").map(({ unit }) => unit);
  const points = [
    ...paths.flatMap(({ path }) => path),
    ...[...present, ...units.filter((unit) => unit.objective)].map(({ x, y }) => [x, y]),
    ...setting.zones.map(({ at }) => at),
  ];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, width] = span(xs, SMALLEST_CM.width, table.width);
  const [top, height] = span(ys, SMALLEST_CM.height, table.depth);
  const size = (enlarged * Math.max(width, height * 1.3)) / MARKS_ACROSS;
  const room = new Room([left, top, width, height], 2.2 * size);
  for (const unit of present) room.take(unit, unit.width);

  /** @param {Point} to @param {Point} from */
  const leader = (to, from) => line(`M${from.x} ${from.y}L${to.x} ${to.y}`, "#fff", size * 0.1);
  /** @param {Point} place @param {...import("../dom.js").Child} art */
  const marked = ({ x, y }, ...art) => group(`translate(${x} ${y}) scale(${size / 10})`, art);
  const pins = debrief.turning_points.map(({ at }, index) => {
    if (!at) return null;
    const spot = { x: at[0], y: at[1] };
    const place = room.near(spot, 2.2 * size);
    const pin = [s("circle", { r: 10 }), s("text", { y: 4.5 }, index + 1)];
    return [leader(place, spot), marked(place, s("g", { class: "pin" }, pin))];
  });
  const names = (present.length > MOST_NAMED ? [] : present).map((unit) => {
    const lost = unit.out_of_fight && !["escaped", "withdrew"].includes(unit.why_out);
    const name = `${unit.name}${lost ? " ✕" : ""}`;
    const place = room.near(unit, name.length * 0.78 * size);
    return [leader(place, unit), marked(place, s("text", { class: "caption", y: 4 }, name))];
  });
  return s(
    "svg",
    {
      class: "path-map",
      viewBox: `${left} ${top} ${width} ${height}`,
      role: "img",
      "aria-label": "The table, with the path of each unit",
    },
    terrainDefs(),
    tableArt(table),
    setting.terrain.map(
      (piece) => piece.unit !== null && !units[piece.unit].gone && pieceArt(piece, setting.look),
    ),
    s(
      "g",
      { class: "zones" },
      setting.zones.map((zone) => zoneArt(zone)),
    ),
    paths.map(({ unit, path }) => path.length > 1 && trail(scene, unit, path, size)),
    present.map(
      // A figure on foot is too small to see at this scale.
      ({ kind, x, y, side }) =>
        kind === "pedestrian" &&
        disc(x, y, size * 0.5, scene.colourOf(side), {
          stroke: "#fff",
          "stroke-width": size * 0.12,
        }),
    ),
    present.map((unit) =>
      placed(unitArt(unit, scene.lookOf(unit.side)), unit, { opacity: unit.gone ? 0.55 : null }),
    ),
    [...names, ...pins].map((mark) => mark?.[0]),
    [...names, ...pins].map((mark) => mark?.[1]),
  );
}
