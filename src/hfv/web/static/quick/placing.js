// Finding room on the table for something new.
import { lists, work } from "./draft.js";
import { isPiece, pieceOf } from "./things.js";

/**
 * The first of some spots that has nothing near it.
 * @param {number[][]} spots
 * @returns {[number, number]}
 */
function firstFree(spots) {
  const taken = lists()
    .flat()
    .filter((thing) => "at" in thing);
  const clear = (/** @type {number[]} */ [x, y]) =>
    taken.every((thing) => {
      const { length = 8, width = 8 } = isPiece(thing) ? pieceOf(thing) : {};
      return (
        Math.hypot(thing.at[0] - x, thing.at[1] - y) >=
        6 + Math.min(16, Math.hypot(length, width) / 2)
      );
    });
  const [x, y] = spots.find(clear) ?? spots[0];
  return [Math.round(x), Math.round(y)];
}

/** 0, 12, -12, 24 and so on, within a span. @param {number} span */
const outwards = (span) =>
  Array.from(
    { length: Math.max(1, Math.floor(span / 12) - 1) },
    (_, index) => 12 * Math.ceil(index / 2) * (index % 2 ? 1 : -1),
  );

export function freeSpot() {
  const { width, depth } = work.plan.table;
  const spots = outwards(Math.min(width, 240)).flatMap((dx) =>
    outwards(Math.min(depth, 240)).map((dy) => [dx, dy]),
  );
  spots.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  return firstFree(spots.map(([dx, dy]) => [width / 2 + dx, depth / 2 + dy]));
}

/** @param {number[]} point */
export function nearestEdge([x, y]) {
  const { width, depth } = work.plan.table;
  const edges = /** @type {const} */ (["west", "east", "north", "south"]);
  const gaps = [x, width - x, y, depth - y];
  return edges[gaps.indexOf(Math.min(...gaps))];
}

/** Each side lines up along an edge of its own, facing in. @param {number} side */
export function startingPlace(side) {
  const { width, depth } = work.plan.table;
  const heading = [90, 270, 180, 0][side % 4];
  const spots = [12, 24, 36, 48].flatMap((inset) =>
    side % 4 < 2
      ? outwards(depth).map((along) => [heading === 90 ? inset : width - inset, depth / 2 + along])
      : outwards(width).map((along) => [width / 2 + along, heading ? inset : depth - inset]),
  );
  return { at: firstFree(spots), heading };
}
