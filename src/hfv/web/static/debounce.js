/**
 * Run `work` once the calls have stopped for a moment.
 * @param {() => unknown} work
 * @param {number} [milliseconds]
 */
export function debounced(work, milliseconds = 150) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}
