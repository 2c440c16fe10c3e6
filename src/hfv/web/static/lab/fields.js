// The labelled controls of the lab.
import { h } from "../dom.js";

/** @typedef {[value: string, label: string][]} Entries */

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export const field = (label, control, hint) =>
  h(
    "label",
    { class: "field", "data-key": label },
    h("span", {}, label),
    control,
    hint && h("span", { class: "hint" }, hint),
  );

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {Entries} entries
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoice
 */
export function chooser(label, entries, chosen, onChoice) {
  const options = entries.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => onChoice(currentTarget.value);
  return field(label, h("select", { "aria-label": label, onchange }, options));
}

/** @param {string[]} names @param {(name: string) => string} [say] @returns {Entries} */
export const entriesOf = (names, say = (name) => name) => names.map((name) => [name, say(name)]);
