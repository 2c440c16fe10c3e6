// What the player does goes to the server one thing at a time, in order, and never fails in silence.
import { ApiError } from "../api.js";
import { sentence } from "../format.js";
import { toast } from "../notices.js";

/** @import { Feed } from "./feed.js" */
/** @import { Battle } from "./types.js" */
/** @typedef {(change: {version: number, cover: boolean}, signal: AbortSignal) => Promise<Battle>} Request */

const SLOW_MS = 1500;
const PATIENCE_MS = 10_000;

/** @param {unknown} error */
export function refuse(error) {
  if (!(error instanceof ApiError)) throw error;
  toast(sentence(error.message), "error");
}

export class Outbox {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #failures = 0;
  /** When the change that is on its way was sent. @type {number | null} */
  #sentAt = null;

  /** @param {Feed} feed */
  constructor(feed) {
    this.feed = feed;
  }

  /**
   * Run a job once all before it are answered.
   * @param {(battle: Battle) => unknown} job
   * @param {() => unknown} [dropped] Run in its place if one of those fails.
   */
  inTurn(job, dropped) {
    const failures = this.#failures;
    this.#queue = this.#queue
      .then(() => {
        const { battle } = this.feed;
        return battle && failures === this.#failures ? job(battle) : dropped?.();
      })
      .catch(reportError);
  }

  /** For a button, whose impatient presses must not pile up. @param {(battle: Battle) => unknown} job */
  press(job) {
    if (this.#sentAt !== null && Date.now() - this.#sentAt > SLOW_MS)
      toast("Still waiting for the server…");
    else this.inTurn(job);
  }

  /**
   * For a job to call. It is over as soon as the battle moves on, with or without a reply.
   * @param {Request} request
   */
  async send(request) {
    const { feed } = this;
    const { version } = feed;
    const [waiting, listening] = [new AbortController(), new AbortController()];
    const movedOn = () => feed.version > version;
    const timers = [
      setTimeout(() => movedOn() && waiting.abort(), 2 * SLOW_MS),
      setTimeout(() => waiting.abort(), PATIENCE_MS),
    ];
    const news = new Promise((heard) =>
      feed.addEventListener("change", () => movedOn() && heard(null), { signal: listening.signal }),
    );
    this.#sentAt = Date.now();
    const reply = request({ version, cover: true }, waiting.signal)
      .then((battle) => feed.receive(battle))
      .catch((error) => this.#explain(error, movedOn))
      .finally(() => timers.map(clearTimeout));
    await Promise.race([reply, news]).finally(() => {
      listening.abort();
      this.#sentAt = null;
      if (!movedOn()) this.#failures += 1;
    });
  }

  /** With no reply, only the server knows whether it counted. @param {unknown} error @param {() => boolean} movedOn */
  async #explain(error, movedOn) {
    if (!(error instanceof ApiError) || error.status !== 0) return refuse(error);
    if (movedOn()) return;
    try {
      await this.feed.catchUp();
      if (!movedOn()) toast("That has not reached the server. Please try again.", "error");
    } catch {
      if (!movedOn())
        toast("No answer from the server. The table will show whether that counted.", "error");
    }
  }
}
