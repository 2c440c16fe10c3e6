// Going to another page.

const LONGEST_WAIT_MS = 10_000; // in case the user stops it from loading

/**
 * It settles only if this page is shown again, so that a button which is answered one press at a
 * time stays busy while the next page loads.
 * @param {string} address
 */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => {
    addEventListener("pageshow", resolve, { once: true });
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
