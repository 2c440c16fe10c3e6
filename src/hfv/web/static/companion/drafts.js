// What is being filled in outlives Back, Forward and a reload. Each tab has its own.

/** @param {string} key @returns {any} Null if there is none. */
export function draftOf(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} draft */
export function saveDraft(key, draft) {
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // The browser's storage is full or switched off, and the form works without it.
  }
}
