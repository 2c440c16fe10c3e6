// Form fields that write straight into the draft. `key` keeps the focus across a redraw.
import { capital, h, words } from "../dom.js";
import { changed } from "./draft.js";

/** @import { Attributes } from "../dom.js" */
/** @typedef {Record<string | number, any>} Holder */

/** @param {string} label @param {HTMLElement} control @param {string} [kind] */
export const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

/**
 * A blank stands for the placeholder, if there is one; otherwise it is not taken.
 * @param {Holder} holder @param {string | number} name @param {string} key @param {Attributes} limits
 */
export function numberInput(holder, name, key, limits) {
  const input = h("input", { type: "number", value: holder[name], "data-key": key, ...limits });
  input.onchange = () => {
    if (!input.reportValidity()) return;
    if (input.value) holder[name] = input.valueAsNumber;
    else if (input.placeholder) delete holder[name];
    changed();
  };
  return input;
}

/** @param {Holder} holder @param {string} name @param {string} key @param {Attributes} [attributes] */
export function textInput(holder, name, key, attributes = {}) {
  const input = h("input", { value: holder[name], maxlength: 80, "data-key": key, ...attributes });
  input.onchange = () => {
    if (input.value.trim()) holder[name] = input.value.trim();
    else if (input.placeholder) delete holder[name];
    changed();
  };
  return input;
}

/**
 * @template {string | number | undefined} T
 * @param {T} value
 * @param {(T | [T, string])[]} choices Each is a value, perhaps with its label.
 * @param {string} key
 * @param {(value: T) => void} take
 */
export function choice(value, choices, key, take) {
  const pairs = choices.map(
    (each) =>
      /** @type {[T, string]} */ (Array.isArray(each) ? each : [each, capital(words(`${each}`))]),
  );
  const select = h(
    "select",
    { "data-key": key },
    pairs.map(([each, label]) => h("option", { selected: each === value }, label)),
  );
  select.onchange = () => {
    take(pairs[select.selectedIndex][0]);
    changed();
  };
  return select;
}

/** @param {Holder} holder @param {string} name @param {any[]} choices @param {string} [key] */
export const select = (holder, name, choices, key = name) =>
  choice(holder[name], choices, key, (value) => {
    holder[name] = value;
  });

/** @param {string} label @param {() => unknown} onclick @param {string} [key] @param {string} [kind] */
export const button = (label, onclick, key = label, kind = "small") =>
  h("button", { type: "button", class: kind, "data-key": key, onclick }, label);

/** @param {number} most */
export const upTo = (most) => Array.from({ length: most }, (_, index) => index + 1);
