// Real dice, typed faster than the table can ask. A face may run ahead within one order, but never
// into another order's question.
import { post } from "../api.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Battle } from "./types.js" */

/** Faces typed closer together than this are one handful. */
const HANDFUL_MS = 1000;
const TIME_TO_READ_MS = 400;
const NOT_COUNTED = "Not counted. Please type again";
const NOT_WANTED = "No die was being asked for. Not used";

export class TypedDice {
  /** The step that the order being rolled for follows. */
  #step = -1;
  /** Another order's first question, and when it was put on show. @type {{step: number, time: number} | null} */
  #next = null;
  #lastTyped = 0;
  /** @type {number[]} */
  #unused = [];

  /** @param {Outbox} outbox @param {(message: string) => void} tell Told "" when all is well. */
  constructor(outbox, tell) {
    this.outbox = outbox;
    this.tell = tell;
  }

  /** The player has chosen this order, so its dice may be typed before they are asked for. @param {Battle} battle */
  expect({ step }) {
    this.#step = step;
    this.#next = null;
    this.#forgetUnused();
  }

  /** A die is being asked for on the page. @param {Battle} battle */
  shown({ step }) {
    if (step !== this.#step && step !== this.#next?.step) this.#next = { step, time: Date.now() };
  }

  /** Whether a face typed now would be used. @param {Battle} battle */
  areWantedBy({ die, step }) {
    return Boolean(die?.yours) && step === this.#step;
  }

  /** @param {number} face */
  type(face) {
    const now = Date.now();
    const afresh = now - this.#lastTyped > HANDFUL_MS;
    this.#lastTyped = now;
    if (afresh) this.#forgetUnused();
    const next = this.#next;
    if (next && !this.#unused.length && (afresh || now - next.time > TIME_TO_READ_MS)) {
      this.#step = next.step;
      this.#next = null;
    }
    this.outbox.inTurn(
      (battle) => this.#send(face, battle),
      () => this.#leave(face, NOT_COUNTED),
    );
  }

  /** @param {number} face @param {Battle} before */
  async #send(face, before) {
    const { outbox } = this;
    if (!this.areWantedBy(before)) return this.#leave(face, NOT_WANTED);
    // Once one face is lost, the next must not take its place.
    if (this.#unused.length) return this.#leave(face, NOT_COUNTED);
    await outbox.send((change, signal) =>
      post("/battles/{id}/dice", { id: before.id }, { ...change, faces: [face] }, signal),
    );
    const after = outbox.feed.battle;
    if (after?.step === before.step && after.die?.faces.length === before.die?.faces.length)
      this.#leave(face, NOT_COUNTED);
  }

  /** @param {number} face @param {string} why */
  #leave(face, why) {
    this.#unused.push(face);
    this.tell(`${why}: ${this.#unused.join(", ")}.`);
  }

  #forgetUnused() {
    this.#unused = [];
    this.tell("");
  }
}
