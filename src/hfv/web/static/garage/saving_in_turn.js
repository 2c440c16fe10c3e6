// The buttons that save act one at a time, so that no two of them can each make a design.

/** @typedef {() => Promise<unknown>} Work It returns true if it saved, and stays on the page. */

/**
 * A press during a save waits for it, unless it only repeats the press that began it. It is dropped
 * if that save fails or is called off.
 * @param {() => unknown} designNow
 */
export function savingInTurn(designNow) {
  /** @type {{work: Work, design: unknown} | null} */
  let running = null;
  /** @type {Work | null} */
  let waiting = null;

  /** @param {Work} work @returns {Promise<void>} */
  return async function press(work) {
    if (running) {
      if (work !== running.work || designNow() !== running.design) waiting = work;
      return;
    }
    [running, waiting] = [{ work, design: designNow() }, null];
    const saved = await work().finally(() => {
      running = null;
    });
    if (saved && waiting) await press(waiting);
  };
}
