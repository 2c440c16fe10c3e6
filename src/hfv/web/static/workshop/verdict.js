// What the server says of the format, and of the draft. The page judges nothing itself.
import { get, messageOf, post } from "../api.js";
import { fill, find, h } from "../dom.js";
import { sentence } from "../format.js";
import { asText, work } from "./draft.js";

/** @import { Schemas } from "../types.js" */
/** @import { Data, Path } from "./types.js" */
/** @typedef {Schemas["FieldNote"]} Note */

const loading = get("/workshop/forms", {});
loading.catch((error) => fill(find("#trouble"), messageOf(error)));
export const forms = await loading;

export const verdict = {
  /** @type {Note[]} */
  faults: [],
  /** @type {Note[]} */
  warnings: [],
  /** What the draft came to when it could last be read. @type {Schemas["RulesMade"]} */
  made: { changes: [], words: {}, followed: {}, tables: forms.tables, lists: forms.lists },
  /** Whether a fault keeps that from being up to date. */
  stale: false,
};

/**
 * The page is told too, if it still shows that draft.
 * @param {Data} data A copy, since the page's own may change while the server is asked.
 */
export async function judge(data) {
  const { faults, warnings, made } = await post("/workshop/check", {}, { data });
  if (asText(data) === asText(work.data)) {
    Object.assign(verdict, { faults, warnings, made: made ?? verdict.made, stale: !made });
    work.onChange(false);
  }
  return faults;
}

/** @param {Note} note @param {Path} path */
const isUnder = ({ keys }, path) => path.every((key, index) => keys[index] === key);

/** Whether there is a fault at a path, or anywhere within it. @param {Path} path */
export const isFaulty = (path) => verdict.faults.some((note) => isUnder(note, path));

/**
 * The faults and warnings to show beside something.
 * @param {Path} path
 * @param {(string | number)[]} [leave] The keys within it that show their own.
 */
export function notesAt(path, leave = []) {
  /** @param {Note[]} notes @param {string} kind */
  const shown = (notes, kind) =>
    notes
      .filter((note) => isUnder(note, path) && !leave.includes(note.keys[path.length]))
      .map(({ text }) => h("p", { class: `message note ${kind}` }, sentence(text)));
  return [...shown(verdict.faults, "error"), ...shown(verdict.warnings, "warning")];
}

/** @param {string} name */
export const listed = (name) => verdict.made.lists[name] ?? [];
