// The labelled controls of the lab.
import { h } from "../dom.js";
import { dateAndTime, dollars } from "../format.js";
import { provenance } from "../saving.js";

/** @typedef {[value: string, label: string, group?: string, detail?: string][]} Entries */

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
const field = (label, control, hint) =>
  h(
    "label",
    { class: "field", "data-key": label },
    h("span", {}, label),
    control,
    hint && h("span", { class: "hint" }, hint),
  );

/** @param {Entries} entries @returns {[string, Entries][]} */
export const groupsOf = (entries) =>
  [...new Set(entries.map(([, , group = ""]) => group))].map((name) => [
    name,
    entries.filter(([, , group = ""]) => group === name),
  ]);

/** @param {Entries} entries @param {string} chosen */
export const optionsOf = (entries, chosen) =>
  groupsOf(entries).map(([label, own]) => {
    const options = own.map(([value, text, , detail]) =>
      h("option", { value, selected: value === chosen }, detail ? `${text} · ${detail}` : text),
    );
    return label ? h("optgroup", { label, "data-key": label }, options) : options;
  });

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {Entries} entries
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoice
 */
export function chooser(label, entries, chosen, onChoice) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => onChoice(currentTarget.value);
  return field(label, h("select", { "aria-label": label, onchange }, optionsOf(entries, chosen)));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} hint
 * @param {(text: string) => unknown} onText
 */
export function textField(label, value, hint, onText) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget }) => onText(currentTarget.value);
  const input = h("input", { type: "text", value, required: true, maxlength: 1500, oninput });
  return field(label, input, hint);
}

/**
 * The form keeps a copy of the file, since a browser will not put one back into its control.
 * @param {string} label
 * @param {{name: string} | null} chosen
 * @param {(file: File | null) => unknown} onChoice
 */
export function fileField(label, chosen, onChoice) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onchange({ currentTarget }) {
    if (currentTarget.files?.length) onChoice(currentTarget.files[0]);
    currentTarget.value = "";
  }
  if (!chosen) return field(label, h("input", { type: "file", "data-key": label, onchange }));
  const remove = { "aria-label": `Remove ${chosen.name}`, "data-key": label };
  return h(
    "div",
    { class: "field" },
    h("span", {}, label),
    h(
      "div",
      { class: "row" },
      h("span", {}, chosen.name, h("span", { class: "hint" }, " as it was when you chose it")),
      h("button", { type: "button", ...remove, onclick: () => onChoice(null) }, "Remove"),
    ),
  );
}

/** @param {string[]} names @param {(name: string) => string} [say] @returns {Entries} */
export const entriesOf = (names, say = (name) => name) => names.map((name) => [name, say(name)]);

/** @param {import("./types.js").Choices} choices @returns {Entries} */
export const designEntries = ({ design_list }) =>
  design_list.map(({ value, name, chassis, cost, mine, updated }) =>
    mine
      ? [value, name, "Mine", `${chassis}, ${dollars(cost)}, saved ${dateAndTime(updated)}`]
      : [value, name, "Stock"],
  );

/** @param {import("../saving.js").Saved[]} scenarios @returns {Entries} */
export const scenarioEntries = (scenarios) =>
  scenarios.map((each) =>
    each.stock
      ? [each.id, each.name, "Stock"]
      : [each.id, each.name, "Mine", provenance(each, scenarios)],
  );
