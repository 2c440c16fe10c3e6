// The table of a draft, on which things are dragged and turned.
import { caption, placed } from "../art/shapes.js";
import { looksOf } from "../art/sides.js";
import { areaArt, exitArt, itemArt, markerArt, pieceArt } from "../art/terrain.js";
import { unitArt } from "../art/units.js";
import { fill, find, s } from "../dom.js";
import { Board, bearing, clamp } from "../widgets/board.js";
import { changed, choose, lists, remove, work } from "./draft.js";
import { isCargo, isPiece, likenessOf, nameOf, pieceOf, shift } from "./things.js";

/** @import { Child } from "../dom.js" */
/** @import { Point } from "../widgets/types.js" */
/** @import { Standing, Thing } from "./types.js" */

const TURN_STEP = 5;
const board = new Board(find("#board"));
let drawnTable = "";

/** @param {Standing} thing */
const placeOf = (thing) => ({
  x: thing.at[0],
  y: thing.at[1],
  heading: ("heading" in thing && thing.heading) || 0,
});

/** How large a thing is to grab. @param {Thing} thing */
const sizeOf = (thing) =>
  isPiece(thing) ? pieceOf(thing) : { length: 8, width: "design" in thing ? 8 : 4 };

export function drawLayout() {
  const { table, areas, terrain, markers, cargo, sides } = work.plan;
  if (drawnTable !== JSON.stringify(table)) board.setTable({ ...table, areas: [], pieces: [] });
  drawnTable = JSON.stringify(table);
  const looks = looksOf(sides.map((side) => side.name));
  const numbers = new Map(
    lists()
      .flat()
      .map((thing, number) => [thing, number]),
  );
  const grabbable = (/** @type {Thing} */ thing, /** @type {Child} */ art) =>
    s("g", { "data-thing": numbers.get(thing) }, art, outline(thing));
  fill(
    board.layer("things"),
    s(
      "svg",
      { width: table.width, height: table.depth },
      areas.map((area) => grabbable(area, areaArt(area))),
    ),
    sides.map(
      ({ name, exit }) =>
        exit && exitArt({ ...table, areas: [], pieces: [] }, exit, looks.get(name) ?? 0),
    ),
    terrain.map((piece) => grabbable(piece, pieceArt(pieceOf(piece)))),
    markers.map((each) =>
      grabbable(
        each,
        markerArt({ ...placeOf(each), kind: each.kind, face_up: Boolean(each["face-up"]) }),
      ),
    ),
    cargo.map((each) => grabbable(each, itemArt({ ...placeOf(each), name: each.name }))),
    sides.map((side) =>
      side.units.map((unit) =>
        grabbable(unit, [
          placed(unitArt(likenessOf(unit), looks.get(side.name) ?? 0), placeOf(unit)),
          caption(nameOf(unit), { x: unit.at[0], y: unit.at[1] + 4.5 }, "", 11),
        ]),
      ),
    ),
  );
  fill(board.layer("handles"), work.chosen && handles(work.chosen));
}

/** @param {Thing} thing */
function outline(thing) {
  const states = [thing === work.chosen && "chosen", thing === work.faulty && "faulty"];
  const marks = ["outline", ...states.filter(Boolean)].join(" ");
  if ("points" in thing) return s("polygon", { class: marks, points: thing.points.join(" ") });
  const size = sizeOf(thing);
  const [width, height] = [size.width, size.length].map((cm) => Math.max(3, cm) + 1);
  return placed(
    s("rect", { class: marks, x: -width / 2, y: -height / 2, width, height }),
    placeOf(thing),
  );
}

/**
 * An area has one at each corner; anything that can turn has one ahead of it.
 * @param {Thing} thing
 */
function handles(thing) {
  const handle = (/** @type {string | number} */ name, /** @type {number[]} */ [cx, cy]) =>
    s("circle", { class: "handle", "data-handle": name, cx, cy, r: 1.5 });
  if ("points" in thing) return thing.points.map((point, corner) => handle(corner, point));
  const front = -sizeOf(thing).length / 2;
  const tip = front - 26 / board.scale;
  return (
    !isCargo(thing) &&
    placed(
      [s("line", { class: "stalk", y1: front, y2: tip }), handle("turn", [0, tip])],
      placeOf(thing),
    )
  );
}

/** @param {Element} target */
function thingAt(target) {
  const number = target.closest("[data-thing]")?.getAttribute("data-thing");
  return number ? lists().flat()[Number(number)] : null;
}

/** @param {Point} point @returns {[number, number]} */
const onTable = ({ x, y }) => [
  clamp(Math.round(x), 0, work.plan.table.width),
  clamp(Math.round(y), 0, work.plan.table.depth),
];

board.onTap = (/** @type {Point} */ _, /** @type {Element} */ target) =>
  target.hasAttribute("data-handle") || choose(thingAt(target));

board.onGrab = (/** @type {Point} */ start, /** @type {Element} */ target) => {
  const handle = target.getAttribute("data-handle");
  const thing = handle ? work.chosen : thingAt(target);
  // An area is as good as the ground until it is chosen, or the table could not be panned.
  if (!thing || ("points" in thing && thing !== work.chosen)) return null;
  let last = onTable(start);
  const move = (/** @type {Point} */ point) => {
    const now = onTable(point);
    if (!handle) shift(thing, now[0] - last[0], now[1] - last[1]);
    else if ("points" in thing) thing.points[Number(handle)] = now;
    else
      Object.assign(thing, {
        heading: (Math.round(bearing(placeOf(thing), point) / TURN_STEP) * TURN_STEP) % 360,
      });
    last = now;
    work.chosen = thing;
    drawLayout();
  };
  return { move, end: changed };
};

board.svg.addEventListener("keydown", ({ key }) => {
  if (work.chosen && (key === "Delete" || key === "Backspace")) remove(work.chosen);
});
