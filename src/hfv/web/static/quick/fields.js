// Form fields that write straight into the draft.
import { h } from "../dom.js";
import { capital, words } from "../format.js";
import { changed, choose, remove, work } from "./draft.js";
import { complaint, forgetMistake, mistakeIn, noteMistake } from "./mistakes.js";
import { keyOf, nameOf } from "./things.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Thing } from "./types.js" */

/** @param {string} label @param {HTMLElement} control @param {string} [kind] */
export const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}`, "data-key": label }, h("span", {}, label), control);

/**
 * A blank stands for the placeholder, if there is one; otherwise it is not taken.
 * @template {object} T
 * @param {T} holder
 * @param {keyof T} name
 * @param {Attributes} attributes
 * @param {(input: HTMLInputElement) => void} take
 * @param {"input" | "textarea"} [tag]
 */
function input(holder, name, attributes, take, tag = "input") {
  const { step, chosen } = work;
  const shown = () => `${holder[name] ?? ""}`;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget: typed }) => {
    if (typed.type === "number" && !typed.validity.valid) {
      const message = complaint(typed.closest("label")?.dataset.key ?? "", typed);
      noteMistake({ holder, name, text: typed.value, message, step, chosen });
    } else {
      forgetMistake(holder, name);
      if (typed.value.trim()) take(typed);
      else if (typed.placeholder) delete holder[name];
      if (typed.value !== shown()) typed.value = shown();
    }
    changed();
  };
  const mistake = mistakeIn(holder, name);
  return h(tag, {
    value: mistake?.text ?? shown(),
    "aria-invalid": Boolean(mistake),
    onchange,
    // To the browser, what is not a number is a blank, so it may report no change.
    onblur: (event) => (mistake || event.currentTarget.validity.badInput) && onchange(event),
    ...attributes,
  });
}

/**
 * @template {object} T
 * @param {T} holder
 * @param {keyof T} name
 * @param {Attributes} limits
 */
export const numberInput = (holder, name, limits) =>
  input(holder, name, { type: "number", ...limits }, (typed) =>
    Object.assign(holder, { [name]: typed.valueAsNumber }),
  );

/**
 * @template {object} T
 * @param {T} holder
 * @param {keyof T} name
 * @param {string} placeholder
 */
export const textArea = (holder, name, placeholder) =>
  input(
    holder,
    name,
    { maxlength: 2000, rows: 3, placeholder },
    (typed) => Object.assign(holder, { [name]: typed.value.trim() }),
    "textarea",
  );

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} take */
export function checkbox(label, checked, take) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget }) => {
    take(currentTarget.checked);
    changed();
  };
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * @template {object} T
 * @param {T} holder
 * @param {keyof T} name
 * @param {Attributes} [attributes]
 * @param {(text: string) => void} [beforehand] Told the new text while the old is still held.
 */
export function textInput(holder, name, attributes = {}, beforehand) {
  return input(holder, name, { maxlength: 80, ...attributes }, (typed) => {
    beforehand?.(typed.value.trim());
    Object.assign(holder, { [name]: typed.value.trim() });
  });
}

/**
 * @template T
 * @param {T} value
 * @param {readonly (T | [T, string])[]} choices Each is a value, perhaps with its label.
 * @param {(value: T) => void} take
 */
export function choice(value, choices, take) {
  const pairs = choices.map(
    (each) =>
      /** @type {[T, string]} */ (Array.isArray(each) ? each : [each, capital(words(`${each}`))]),
  );
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => {
    take(pairs[currentTarget.selectedIndex][0]);
    changed();
  };
  const chosen = Math.max(
    0,
    pairs.findIndex(([each]) => each === value),
  );
  return h(
    "select",
    { onchange },
    pairs.map(([, label], index) => h("option", { selected: index === chosen }, label)),
  );
}

/**
 * @template {object} T
 * @template {keyof T} K
 * @param {T} holder
 * @param {K} name
 * @param {readonly (T[K] | [T[K], string])[]} choices
 */
export const select = (holder, name, choices) =>
  choice(holder[name], choices, (value) => {
    holder[name] = value;
  });

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] */
export const button = (label, onclick, kind = "small") =>
  h("button", { type: "button", class: kind, onclick }, label);

/** @param {number} most */
export const upTo = (most) => Array.from({ length: most }, (_, index) => index + 1);

/**
 * Things to choose or remove.
 * @template {Thing} T
 * @param {T[]} things
 * @param {(thing: T) => Child} describe
 */
export const listOf = (things, describe) =>
  h(
    "ul",
    { class: "things" },
    things.map((thing) =>
      h(
        "li",
        { "data-key": keyOf(thing) },
        h(
          "button",
          {
            class: "quiet small",
            "aria-pressed": thing === work.chosen,
            onclick: () => choose(thing),
          },
          describe(thing),
        ),
        h(
          "button",
          {
            class: "quiet small",
            "aria-label": `Remove ${nameOf(thing)}`,
            onclick: () => remove(thing),
          },
          "✕",
        ),
      ),
    ),
  );
