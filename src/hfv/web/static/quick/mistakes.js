// What has been typed into a field that cannot take it. It stays on show, also on coming back from
// another step, and nothing is saved or played until it is put right.

/** @import { Thing } from "./types.js" */
/**
 * `step` and `chosen` are what it takes to show the field again.
 * @typedef {{holder: object, name: PropertyKey, text: string, message: string, step: string,
 *   chosen: Thing | null}} Mistake
 */

/** @type {Mistake[]} */
let mistakes = [];

/** @param {object} holder @param {PropertyKey} name */
export const mistakeIn = (holder, name) =>
  mistakes.find((each) => each.holder === holder && each.name === name);

/** @param {Mistake} mistake */
export function noteMistake(mistake) {
  forgetMistake(mistake.holder, mistake.name);
  mistakes.push(mistake);
}

/** @param {object} holder @param {PropertyKey} name */
export function forgetMistake(holder, name) {
  const gone = mistakeIn(holder, name);
  mistakes = mistakes.filter((each) => each !== gone);
}

/** @param {unknown} whole @param {object} part @returns {boolean} */
const holds = (whole, part) =>
  whole === part ||
  (whole instanceof Object && Object.values(whole).some((each) => holds(each, part)));

/** Those in things that have since been removed do not count. @param {object} draft */
export const lastMistake = (draft) => mistakes.findLast(({ holder }) => holds(draft, holder));

/** @param {string} label @param {HTMLInputElement} input A number. */
export function complaint(label, { value, min, max, step }) {
  const [least, most] = [min, max].map((limit) => Number(limit).toLocaleString("en-GB"));
  const wanted = `${step === "any" ? "a number" : "a whole number"} from ${least} to ${most}`;
  return `“${label}” must be ${wanted}${value && `, not ${value}`}.`;
}
