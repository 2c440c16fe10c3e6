// Plain moves, all at once: each counter runs along its own path, and they arrive together.
import { mix, smooth } from "./clock.js";

/** @import { Place, Unit } from "../../widgets/types.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Clock } from "./clock.js" */

/** @typedef {{from: Required<Place>, to: Required<Place>, how: string}} Move */

/**
 * @typedef {object} Journey
 * @property {Move[]} moves
 * @property {number} done How many of them, with a fraction for the one under way.
 * @property {{time: number, done: number, milliseconds: number} | null} start Null until it sets off.
 */

const FIRST_MOVE_MS = 300;
const FURTHER_MOVE_MS = 90;
const LONGEST_MS = 900;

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

  /** @param {Scene} scene @param {Clock} clock */
  constructor(scene, clock) {
    this.scene = scene;
    this.clock = clock;
  }

  /** The counter stays where it is until `go`. @param {Unit} unit @param {Move} move */
  add({ id }, move) {
    const journey = this.#journeys.get(id) ?? { moves: [], done: 0, start: null };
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
      const milliseconds = Math.min(LONGEST_MS, FIRST_MOVE_MS + FURTHER_MOVE_MS * (most - 1));
      for (const [, journey] of waiting)
        journey.start = { time: performance.now(), done: journey.done, milliseconds };
      this.scene.attend(waiting.map(([id]) => this.scene.units[id]));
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
      } else {
        // One that is already under way does not stop and start again.
        journey.done = mix(start.done, moves.length, start.done ? share : smooth(share));
        scene.carry(id, whereOn(journey).place);
      }
    }
  }
}
