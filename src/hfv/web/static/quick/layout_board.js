// The table of a draft, on which things are dragged and turned.
import {
  boundsOf,
  convoyArt,
  deploymentArt,
  exitArt,
  homeArt,
  objectiveArt,
  zoneArt,
} from "../art/goal_marks.js";
import { caption, placed } from "../art/shapes.js";
import { looksOf } from "../art/sides.js";
import { areaArt, itemArt, markerArt, pieceArt } from "../art/terrain.js";
import { unitArt } from "../art/units.js";
import { fill, find, s } from "../dom.js";
import { capital } from "../format.js";
import { Board, bearing, clamp, distance } from "../widgets/board.js";
import { allThings, changed, choose, remove, work } from "./draft.js";
import { nearestEdge } from "./placing.js";
import { structuresOf } from "./references.js";
import {
  isCargo,
  isPiece,
  isStanding,
  isZone,
  likenessOf,
  nameOf,
  pieceOf,
  placeOf,
  pointsOf,
  shift,
} from "./things.js";

/** @import { Child } from "../dom.js" */
/** @import { Point } from "../widgets/types.js" */
/** @import { Standing, Thing, Unit, Zone } from "./types.js" */

const TURN_STEP = 5;
const board = new Board(find("#board"));
let drawnTable = "";

/** How large a thing is to grab. @param {Thing} thing */
function sizeOf(thing) {
  if (isPiece(thing)) return pieceOf(thing);
  if (!("design" in thing)) return { length: 8, width: 4 };
  const { length = 8, width = 8 } = likenessOf(thing);
  return { length, width };
}

/** @param {Zone} zone */
const radiusOf = (zone) => zone.radius ?? 16;

/** @param {Unit} unit @param {number} look */
function counter(unit, look) {
  const place = placeOf(unit);
  const likeness = likenessOf(unit);
  const art = [unitArt(likeness, look), unit.convoy && convoyArt({ width: 4 })];
  const [cm, pixels] = unit.edge === "south" ? [-4.5, -16] : [4.5, 11];
  const beside = { x: place.x, y: place.y + cm };
  return [
    placed(art, place, { opacity: unit.edge && 0.6 }),
    caption(nameOf(unit), beside, "", pixels),
    unit.edge && caption(`turn ${unit.arrives}`, beside, "faint", pixels + 13),
  ];
}

/** @param {Map<string, number>} looks */
function edges(looks) {
  const { table, sides } = work.plan;
  return sides.map(({ name, exit, home }, number) => {
    const look = looks.get(name) ?? 0;
    const row = sides.slice(0, number).filter((side) => side.home === home).length;
    return [exit && exitArt(table, exit, look), home && homeArt(table, home, look, row)];
  });
}

export function drawLayout() {
  const { table, look, areas, terrain, markers, cargo, zones, sides } = work.plan;
  const bare = { ...table, look, areas: [], pieces: [] };
  if (drawnTable !== JSON.stringify(bare)) board.setTable(bare);
  drawnTable = JSON.stringify(bare);
  const looks = looksOf(sides.map((side) => side.name));
  const numbers = new Map(allThings().map((thing, number) => [thing, number]));
  const structures = sides.flatMap((side) => structuresOf(side, work.plan));
  const grabbable = (/** @type {Thing} */ thing, /** @type {Child} */ art) =>
    s("g", { "data-thing": numbers.get(thing) }, art, outline(thing));
  fill(
    board.layer("things"),
    s(
      "svg",
      { width: table.width, height: table.depth },
      areas.map((area) => grabbable(area, areaArt(area, look))),
    ),
    edges(looks),
    sides.map(
      ({ name, "deploy-in": corners }) =>
        corners && grabbable(corners, deploymentArt(corners, looks.get(name) ?? 0)),
    ),
    zones.map((zone) =>
      grabbable(zone, [
        zoneArt(zone),
        caption(capital(zone.name), { x: zone.at[0], y: zone.at[1] - radiusOf(zone) }, "", -4),
      ]),
    ),
    terrain.map((piece) =>
      grabbable(piece, [
        pieceArt(pieceOf(piece), look),
        structures.includes(piece) && placed(objectiveArt(pieceOf(piece)), placeOf(piece)),
      ]),
    ),
    markers.map((each) =>
      grabbable(
        each,
        markerArt({ ...placeOf(each), kind: each.kind, face_up: Boolean(each["face-up"]) }),
      ),
    ),
    cargo.map((each) => grabbable(each, itemArt({ ...placeOf(each), name: each.name }))),
    sides.map((side) =>
      side.units.map((unit) => grabbable(unit, counter(unit, looks.get(side.name) ?? 0))),
    ),
  );
  fill(board.layer("handles"), work.chosen && handles(work.chosen));
}

/** @param {Thing} thing */
function outline(thing) {
  const states = [thing === work.chosen && "chosen", thing === work.faulty && "faulty"];
  const marks = ["outline", ...states.filter(Boolean)].join(" ");
  if (Array.isArray(thing)) {
    const { left, right, top, bottom } = boundsOf(thing);
    return s("path", { class: marks, d: `M${left} ${top}H${right}V${bottom}H${left}Z` });
  }
  if (!isStanding(thing)) return s("polygon", { class: marks, points: thing.points.join(" ") });
  if (isZone(thing))
    return s("circle", { class: marks, cx: thing.at[0], cy: thing.at[1], r: radiusOf(thing) });
  const size = sizeOf(thing);
  const [width, height] = [size.width, size.length].map((cm) => Math.max(3, cm) + 1);
  return placed(
    s("rect", { class: marks, x: -width / 2, y: -height / 2, width, height }),
    placeOf(thing),
  );
}

/**
 * One at each corner, on the rim of a circle, or ahead of what can turn.
 * @param {Thing} thing
 */
function handles(thing) {
  const handle = (/** @type {string | number} */ name, /** @type {number[]} */ [cx, cy]) =>
    s("circle", { class: "handle", "data-handle": name, cx, cy, r: 1.5 });
  if (!isStanding(thing)) return pointsOf(thing).map((point, corner) => handle(corner, point));
  if (isZone(thing)) return handle("radius", [thing.at[0] + radiusOf(thing), thing.at[1]]);
  if (isCargo(thing) || ("edge" in thing && thing.edge)) return null;
  const front = -sizeOf(thing).length / 2;
  const tip = front - 26 / board.scale;
  return placed(
    [s("line", { class: "stalk", y1: front, y2: tip }), handle("turn", [0, tip])],
    placeOf(thing),
  );
}

/** @param {Element} target */
function thingAt(target) {
  const number = target.closest("[data-thing]")?.getAttribute("data-thing");
  return number ? allThings()[Number(number)] : null;
}

/** @param {Point} point @returns {[number, number]} */
const onTable = ({ x, y }) => [
  clamp(Math.round(x), 0, work.plan.table.width),
  clamp(Math.round(y), 0, work.plan.table.depth),
];

/** Drag its one handle. @param {Standing} thing @param {Point} point */
function pull(thing, point) {
  const place = placeOf(thing);
  if (isZone(thing)) thing.radius = clamp(Math.round(distance(place, point)), 4, 500);
  else
    Object.assign(thing, {
      heading: (Math.round(bearing(place, point) / TURN_STEP) * TURN_STEP) % 360,
    });
}

board.onTap = (/** @type {Point} */ _, /** @type {Element} */ target) =>
  target.hasAttribute("data-handle") || choose(thingAt(target));

board.onGrab = (/** @type {Point} */ start, /** @type {Element} */ target) => {
  const handle = target.getAttribute("data-handle");
  const thing = handle ? work.chosen : thingAt(target);
  // What is spread out is as good as the ground until it is chosen, or the table could not be panned.
  if (!thing || (!isStanding(thing) && thing !== work.chosen)) return null;
  let last = onTable(start);
  const move = (/** @type {Point} */ point) => {
    const now = onTable(point);
    if ("edge" in thing && thing.edge) Object.assign(thing, { at: now, edge: nearestEdge(now) });
    else if (!handle) shift(thing, now[0] - last[0], now[1] - last[1]);
    else if (isStanding(thing)) pull(thing, point);
    else pointsOf(thing)[Number(handle)] = now;
    last = now;
    work.chosen = thing;
    drawLayout();
  };
  return { move, end: changed };
};

board.svg.addEventListener("keydown", ({ key }) => {
  if (work.chosen && (key === "Delete" || key === "Backspace")) remove(work.chosen);
});
