// Where each name tag goes, so that it covers no unit and no other tag. Lengths are pixels.

/** A rectangle, by its centre. @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** Below, above, beside and then the corners: in the order in which they are liked. */
const WAYS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const GAPS = [2, 16, 34, 56];
const SPOTS = GAPS.flatMap((gap) => WAYS.map(([across, down]) => ({ across, down, gap })));

/** @param {Rect} a @param {Rect} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/** @param {Rect} inner @param {Rect} outer */
const isWithin = (inner, outer) =>
  Math.abs(inner.x - outer.x) <= (outer.width - inner.width) / 2 &&
  Math.abs(inner.y - outer.y) <= (outer.height - inner.height) / 2;

/**
 * Earlier tags get the better places. One that is out of view, or has no clear place, gets null.
 * @param {{counter: Rect, width: number, height: number}[]} tags
 * @param {Rect[]} obstacles
 * @param {Rect} view
 * @returns {(Rect | null)[]}
 */
export function placeTags(tags, obstacles, view) {
  const taken = [...obstacles];
  return tags.map(({ counter, width, height }) => {
    if (!isWithin({ ...counter, width: 0, height: 0 }, view)) return null;
    for (const { across, down, gap } of SPOTS) {
      const place = {
        x: counter.x + across * ((counter.width + width) / 2 + gap),
        y: counter.y + down * ((counter.height + height) / 2 + gap),
        width,
        height,
      };
      if (!isWithin(place, view) || taken.some((other) => overlap(place, other))) continue;
      taken.push(place);
      return place;
    }
    return null;
  });
}
