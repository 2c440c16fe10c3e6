// Saving a design or a scenario so that it can be told from the others.
import { dateAndTime } from "./format.js";
import { answerTo } from "./notices.js";

/** @typedef {{id: string, name: string, stock: boolean, version: number, updated: string}} Saved */

const LONGEST_NAME = 80;

/** @param {string} name */
const plain = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/**
 * Whose it is and when it was saved: to the second, if another of the user's has its name.
 * @param {Saved} entry
 * @param {Saved[]} [among]
 */
export function provenance(entry, among = []) {
  if (entry.stock) return "stock";
  const hasTwin = among.some(
    (other) => !other.stock && other.id !== entry.id && other.name === entry.name,
  );
  return `yours, saved ${dateAndTime(entry.updated)}${hasTwin ? `:${entry.updated.slice(17, 19)}` : ""}`;
}

/** @param {string} noun @param {Saved | null} origin @param {boolean} changed */
export function savingStatus(noun, origin, changed) {
  if (!origin) return "Not saved yet.";
  if (origin.stock) return `A stock ${noun}. Save makes a copy of your own.`;
  return changed ? "Changed since it was saved." : "Saved.";
}

/** The name itself if it is free, or else as "Kettle (copy)". @param {string} name @param {Saved[]} others */
function freeName(name, others) {
  const taken = new Set(others.map((entry) => plain(entry.name)));
  const stem = name.replace(/ \(copy( \d+)?\)$/, "");
  let free = name;
  for (let number = 1; taken.has(plain(free)); number += 1) {
    const mark = number === 1 ? " (copy)" : ` (copy ${number})`;
    free = stem.slice(0, LONGEST_NAME - mark.length) + mark;
  }
  return free;
}

/**
 * What to save over, if anything, and under what name. If the name is another's, the user is asked.
 * @param {string} name
 * @param {Saved[]} listed All that there are, as they stand now.
 * @param {{origin?: Saved | null, copy?: boolean}} [how] `origin` is the one that was opened.
 * @returns {Promise<{name: string, over?: Saved} | null>} null if the user cancels.
 */
export async function placeToSave(name, listed, { origin, copy } = {}) {
  const mine = listed.filter((entry) => !entry.stock);
  if (copy) return { name: freeName(name, origin ? [origin, ...mine] : mine) };
  const own = origin && mine.some((entry) => entry.id === origin.id) ? origin : undefined;
  const namesakes = mine.filter((entry) => plain(entry.name) === plain(name));
  if (!namesakes.length || namesakes.some((entry) => entry.id === own?.id))
    return { name, over: own };
  const [latest] = namesakes;
  const answer = await answerTo(
    `There is already a “${latest.name}” (${provenance(latest, mine)}). Replace it, or save this as a copy?`,
    [
      { value: "replace", label: "Replace it", kind: "danger" },
      { value: "copy", label: "Save a copy", kind: "primary" },
    ],
  );
  if (!answer) return null;
  return answer === "copy" ? { name: freeName(name, mine) } : { name, over: latest };
}
