// Units' names where there is little room. The end is kept, since a number there tells twins apart.
import { h } from "../dom.js";

const LONGEST_TAG = 18;
const END = /^(.+?)( \S{1,5}|\d{1,4})$/su;

/** Text that loses its middle if it does not fit. @param {string} text */
export function keepingEnd(text) {
  const [, start = text, end] = text.match(END) ?? [];
  return h("span", { class: "clipped" }, h("span", {}, start), end && h("span", {}, end));
}

/** Ways to write a name on a tag, the best first. @param {string} name */
function* shortForms(name) {
  const fits = (/** @type {string} */ form) => [...form].length <= LONGEST_TAG;
  if (fits(name)) return;
  const plain = name.replace(/\s*\([^)]*\)/g, "").trim();
  if (plain && fits(plain)) yield plain;
  const [, start = name, end = ""] = name.match(END) ?? [];
  const letters = [...start];
  for (let kept = LONGEST_TAG - 1 - end.length; kept < letters.length - 1; kept += 1)
    yield `${letters.slice(0, kept).join("").trimEnd()}…${end}`;
}

/** A short form of each name that could not be taken for another. @param {string[]} names */
export function shortNames(names) {
  const forms = names.map((name) => [...shortForms(name), name]);
  /** @type {Map<string, Set<string>>} */
  const couldMean = new Map();
  for (const [index, name] of names.entries())
    for (const form of forms[index])
      couldMean.set(form, (couldMean.get(form) ?? new Set()).add(name));
  return names.map(
    (name, index) => forms[index].find((form) => couldMean.get(form)?.size === 1) ?? name,
  );
}
