// The route being plotted. It holds only what the player asked for; the server finds the way.
import { bearing, distance } from "../widgets/board.js";

/** @import { Point, Unit } from "../widgets/types.js" */
/** @import { Plan } from "./plan_types.js" */

export const MOST_POINTS = 12; // the server's limit
const TRACE_CM = 16; // between the points of a dragged route
const BEND = 25; // degrees, less than which a dragged route is taken to be straight

/** @param {Point} point @returns {[number, number]} */
const placeOf = ({ x, y }) => [Math.round(x), Math.round(y)];

export class RouteDraft {
  /** Whether the next tap goes on from the last point, rather than moving it. */
  extending = false;

  /** @param {Unit} unit @param {Plan} plan */
  constructor(unit, plan) {
    this.unit = unit;
    this.plan = plan;
  }

  get points() {
    return this.plan.points ?? [];
  }

  get holdsSpeed() {
    return !this.points.length && typeof this.plan.target !== "number";
  }

  /** @param {Plan} fields */
  adjust(fields) {
    this.plan = { ...this.plan, ...fields };
  }

  /** One that was waiting needs a speed to get anywhere. @param {Plan} fields */
  #aim(fields) {
    this.adjust({ mph: this.plan.mph || null, ...fields });
    this.extending = false;
  }

  /** @param {Point} point */
  goTo(point) {
    const replacing = !this.extending && typeof this.plan.target !== "number";
    const kept = replacing ? this.points.slice(0, -1) : this.points;
    this.#aim({ points: [...kept.slice(0, MOST_POINTS - 1), placeOf(point)], target: null });
  }

  /** @param {number} target */
  lineUpOn(target) {
    const keeping = this.extending || typeof this.plan.target === "number";
    this.#aim({ points: keeping ? this.points : this.points.slice(0, -1), target, stop: false });
  }

  holdSpeed() {
    this.adjust({ points: [], target: null, stop: false });
    this.extending = false;
  }

  /** @param {number} index @param {Point} point */
  movePoint(index, point) {
    this.adjust({ points: this.points.with(index, placeOf(point)) });
  }

  /** By the keys. With no point yet, it starts from a little ahead. @param {number} dx @param {number} dy */
  shift(dx, dy) {
    const { unit } = this;
    const ahead = (unit.heading * Math.PI) / 180;
    const [x, y] = this.points.at(-1) ?? [
      unit.x + TRACE_CM * Math.sin(ahead),
      unit.y - TRACE_CM * Math.cos(ahead),
    ];
    this.goTo({ x: x + dx, y: y + dy });
  }

  /**
   * Follow a finger, with a point wherever its trail bends.
   * @param {Point[]} trail
   * @param {number | null} target The enemy that it has ended on.
   */
  trace(trail, target) {
    const end = trail[trail.length - 1];
    /** @type {Point[]} */
    const samples = [this.unit];
    for (const point of trail)
      if (
        distance(samples[samples.length - 1], point) >= TRACE_CM &&
        distance(point, end) >= TRACE_CM / 2
      )
        samples.push(point);
    /** @type {Point[]} */
    const corners = [this.unit];
    for (const [index, point] of samples.entries()) {
      const turn =
        bearing(point, samples[index + 1] ?? end) - bearing(corners[corners.length - 1], point);
      if (index && Math.abs(((turn + 540) % 360) - 180) >= BEND) corners.push(point);
    }
    const points = [...corners.slice(1, MOST_POINTS), ...(target === null ? [end] : [])];
    this.#aim({ points: points.map(placeOf), target });
  }
}
