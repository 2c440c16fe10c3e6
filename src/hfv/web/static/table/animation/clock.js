// The one clock of every animation, so that the pace, Skip and a hidden tab govern them all.

/** @typedef {(share: number) => void} Draw Draws one frame. The share runs from 0 to 1. */

/** @param {number} from @param {number} to @param {number} share */
export const mix = (from, to, share) => from + (to - from) * share;

/** Slow at both ends. @param {number} share */
export const smooth = (share) => share * share * (3 - 2 * share);

/** Quick at first. @param {number} share */
export const slowing = (share) => 1 - (1 - share) ** 3;

/** Out and back. @param {number} share */
export const swell = (share) => Math.sin(share * Math.PI);

/** How far through one stretch of an animation. @param {number} share @param {number} from @param {number} to */
export const during = (share, from, to) => Math.min(1, Math.max(0, (share - from) / (to - from)));

/** A hidden tab gets no frames, so a timer stands behind each. */
const SLOWEST_FRAME_MS = 100;

export class Clock {
  /** 1 is the normal pace, and 0 shows nothing. */
  pace = 1;
  skipping = false;
  /** Whatever starts now goes this much faster than the pace. */
  haste = 1;
  /** @type {Promise<void> | null} */
  #frame = null;

  get instant() {
    return this.skipping || !this.pace || document.hidden;
  }

  /**
   * Draw every frame for this long at the normal pace, stopping early if told to skip.
   * @param {number} milliseconds @param {Draw} [draw]
   */
  async tween(milliseconds, draw = () => {}) {
    const [start, length] = [performance.now(), milliseconds / this.haste];
    for (let share = 0; share < 1 && !this.instant; share = this.since(start) / length) {
      draw(share);
      await this.nextFrame();
    }
  }

  /** Milliseconds of animation since a reading of `performance.now()`. @param {number} start */
  since(start) {
    return (performance.now() - start) * this.pace;
  }

  nextFrame() {
    this.#frame ??= new Promise((resume) => {
      const next = () => {
        cancelAnimationFrame(request);
        clearTimeout(timer);
        this.#frame = null;
        resume();
      };
      const request = requestAnimationFrame(next);
      const timer = setTimeout(next, SLOWEST_FRAME_MS);
    });
    return this.#frame;
  }
}
