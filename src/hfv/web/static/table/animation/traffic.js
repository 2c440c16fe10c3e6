// Plain moves, all at once: each counter runs along its own path, and they arrive together.
import { distance } from "../../widgets/board.js";
import { sound } from "../sound.js";
import { mix } from "./clock.js";
import { DUST } from "./effects.js";
import { striding } from "./poses.js";

/** @import { Place, Point, Unit } from "../../widgets/types.js" */
/** @import { Clock } from "./clock.js" */
/** @import { Stage } from "./moments.js" */

/** @typedef {{from: Required<Place>, to: Required<Place>, how: string}} Move */

/** @typedef {{time: number, milliseconds: number, done: number, strides: number}} Start */

/**
 * @typedef {object} Journey
 * @property {Move[]} moves
 * @property {number} done How many of them, with a fraction for the one under way.
 * @property {number} strides How many a walker has taken.
 * @property {Point} scraped How far the tracks of a skid have been drawn.
 * @property {Start | null} start Null until it sets off.
 */

const FIRST_MOVE_MS = 280;
const FURTHER_MOVE_MS = 80;
const LONGEST_MS = 800;
const STRIDE_MS = 420;
const SCRAPE_CM = 1.6;
/** With more than this many on the move, nobody could watch their legs. */
const MOST_IN_DETAIL = 24;

/** @param {Journey} journey */
function whereOn({ moves, done }) {
  const index = Math.min(Math.floor(done), moves.length - 1);
  const move = moves[index];
  const { from, to, how } = move;
  const share = done - index;
  const turn = ((to.heading - from.heading + 540) % 360) - 180;
  // A turn is made first, and then the move.
  const heading = from.heading + turn * (how === "turn" ? Math.min(1, share * 2) : share);
  return { move, place: { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), heading } };
}

export class Traffic {
  /** @type {Map<number, Journey>} */
  #journeys = new Map();
  #running = false;

  /** @param {Stage} stage @param {Clock} clock */
  constructor({ scene, effects, poses }, clock) {
    this.scene = scene;
    this.effects = effects;
    this.poses = poses;
    this.clock = clock;
  }

  /** The counter stays where it is until `go`. @param {number} id @param {Move} move */
  add(id, move) {
    const journey = this.#journeys.get(id) ?? {
      moves: [],
      done: 0,
      strides: 0,
      scraped: move.from,
      start: null,
    };
    journey.moves.push(move);
    journey.start = null;
    this.#journeys.set(id, journey);
    this.scene.carry(id, whereOn(journey).place);
  }

  /**
   * Set off, and wait until everything has nearly arrived. What comes next may join it.
   * @param {number} early How many milliseconds before the end to stop waiting.
   */
  async go(early) {
    const waiting = [...this.#journeys].filter(([, { start }]) => !start);
    if (waiting.length) {
      const most = Math.max(...waiting.map(([, { moves, done }]) => moves.length - done));
      const unhurried = Math.min(LONGEST_MS, FIRST_MOVE_MS + FURTHER_MOVE_MS * (most - 1));
      const milliseconds = unhurried / this.clock.haste;
      const time = performance.now();
      for (const [, journey] of waiting)
        journey.start = { time, milliseconds, done: journey.done, strides: journey.strides };
      // In a crowd, something is always moving out of view.
      if (!this.scene.crowded) this.scene.attend(waiting.map(([id]) => this.scene.units[id]));
      this.#run();
    }
    while (this.#millisecondsLeft() > early) await this.clock.nextFrame();
  }

  #millisecondsLeft() {
    const left = [...this.#journeys.values()].map(({ start }) =>
      start ? start.milliseconds - this.clock.since(start.time) : 0,
    );
    return Math.max(0, ...left);
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    for (this.#advance(); this.#journeys.size; this.#advance()) await this.clock.nextFrame();
    this.#running = false;
  }

  #advance() {
    const { clock, scene } = this;
    for (const [id, journey] of this.#journeys) {
      const { start, moves } = journey;
      if (!start) continue;
      const share = clock.instant ? 1 : clock.since(start.time) / start.milliseconds;
      if (share >= 1) {
        this.#journeys.delete(id);
        scene.carry(id, null);
        if (journey.strides) this.poses.hold(id, {});
      } else {
        // Most of the way is covered early, since a shot may start before the end.
        journey.done = mix(start.done, moves.length, 1 - (1 - share) ** 2);
        const { move, place } = whereOn(journey);
        scene.carry(id, place);
        if (this.#journeys.size > MOST_IN_DETAIL) continue;
        const unit = scene.units[id];
        if (move.how === "slides" || unit.out_of_control) this.#scrape(unit, journey, place);
        else if (unit.kind === "hfv" && unit.posture === "upright" && move.how !== "deploys")
          this.#stride(unit, journey, start, share);
      }
    }
  }

  /** @param {Unit} unit @param {Journey} journey @param {Start} start @param {number} share */
  #stride({ id }, journey, start, share) {
    // A whole number of them, so that it ends as the counter is drawn.
    const all = Math.max(1, Math.round(start.strides + start.milliseconds / STRIDE_MS));
    const strides = mix(start.strides, all, share);
    if (Math.floor(2 * strides) > Math.floor(2 * journey.strides)) sound("step");
    journey.strides = strides;
    this.poses.hold(id, striding(strides));
  }

  /** @param {Unit} unit @param {Journey} journey @param {Point} place */
  #scrape(unit, journey, place) {
    const { scraped } = journey;
    if (distance(scraped, place) < SCRAPE_CM) return;
    const down = unit.posture === "fallen";
    if (scraped === journey.moves[0].from) sound(down ? "scrape" : "skid");
    this.effects.scrape(scraped, place);
    this.effects.cloud(scraped, 2.6, DUST, 600);
    if (down) this.effects.sparks(scraped, 3.5);
    journey.scraped = place;
  }
}
