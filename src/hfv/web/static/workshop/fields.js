// One field of a form, from the server's description: its control, its stock value and its fault.
import { h } from "../dom.js";
import { title } from "../format.js";
import { asText, changed, pathText, work } from "./draft.js";
import { isFaulty, listed, notesAt } from "./verdict.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Choice, Field, Slot } from "./types.js" */
/** @typedef {{label: string, make: () => unknown}} Offer To make a new thing, in place of choosing. */

const NEW = " new";

/** @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", class: "small", onclick, ...attributes }, label);

/** A handler that changes the draft. @param {() => unknown} change */
export const changing = (change) => () => {
  change();
  changed();
};

/** @param {Choice[]} choices @param {string} value */
export const labelIn = (choices, value) =>
  choices.find((each) => each.value === value)?.label ?? title(value);

/** @param {Field} field */
const choicesOf = (field) => (field.list ? listed(field.list) : field.choices);

/**
 * A list that always shows the value that it is given.
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => void} take
 * @param {Attributes} [attributes]
 * @param {Offer} [offer]
 */
export function select(choices, value, take, attributes = {}, offer) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget: list }) => {
    const picked = list.value;
    list.value = value; // until the redraw, since a pick may only open a dialog or add a row
    if (picked === NEW) return offer?.make();
    take(picked);
    changed();
  };
  /** @param {string} id @param {string} label */
  const option = (id, label) => h("option", { value: id, selected: id === value }, label);
  const groups = [...new Set(choices.map((each) => each.group))].map((group) => {
    const inGroup = choices.filter((each) => each.group === group);
    const options = inGroup.map((each) => option(each.value, each.label));
    return group ? h("optgroup", { label: group, "data-key": group }, options) : options;
  });
  return h(
    "select",
    { onchange, ...attributes },
    offer && choices.length > 12 && option(NEW, offer.label),
    !choices.some((each) => each.value === value) && option(value, title(value)),
    groups,
    offer && choices.length <= 12 && option(NEW, offer.label),
  );
}

/** @param {string} value @param {string} label @returns {Choice} */
export const choice = (value, label) => ({ value, label, group: "" });

/** What is not a number is kept as it was typed, for the server to refuse. @param {string} text */
const asNumber = (text) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);

/** @param {Field} field @param {Slot} slot @param {Attributes} attributes */
function typedControl(field, { path, value, take }, attributes) {
  const { control, optional, least, most } = field;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget: { value: text, validity } }) => {
    if (control === "numbers")
      take(
        text
          .split(/[\s,/]+/)
          .filter(Boolean)
          .map(asNumber),
      );
    else if (optional && !text && !validity.badInput) take(undefined);
    else take(control === "number" ? asNumber(text) : text);
    changed(pathText(path));
  };
  const shown = { ...attributes, oninput, value: Array.isArray(value) ? value.join(", ") : value };
  if (control === "number") return h("input", { type: "number", min: least, max: most, ...shown });
  if (control === "numbers") return h("input", { autocomplete: "off", ...shown });
  const text = { maxlength: most, autocomplete: "off", ...shown };
  return (most ?? 0) > 200 ? h("textarea", { rows: 5, ...text }) : h("input", text);
}

/** @param {Field} field @param {Slot} slot @param {Attributes} attributes */
function ticked(field, { value = [], take }, attributes) {
  const choices = choicesOf(field);
  const rest = choices.filter((each) => !value.includes(each.value));
  /** @param {string} id */
  const chip = (id) => {
    const label = labelIn(choices, id);
    const drop = changing(() => take(value.filter((/** @type {string} */ each) => each !== id)));
    return button(`${label} ✕`, drop, { "aria-label": `Remove ${label}`, "data-key": id });
  };
  const offered = [choice("", value.length ? "Or…" : "Any"), ...rest];
  return [value.map(chip), select(offered, "", (id) => take([...value, id]), attributes)];
}

/** @param {Field} field @param {Slot} slot @param {Attributes} attributes @param {Offer} [offer] */
function controlFor(field, slot, attributes, offer) {
  const { value, take } = slot;
  if (field.control === "switch") {
    const onchange = changing(() => take(!value));
    return h("input", { type: "checkbox", checked: Boolean(value), onchange, ...attributes });
  }
  if (field.control === "choices") return ticked(field, slot, attributes);
  if (field.control !== "choice") return typedControl(field, slot, attributes);
  const choices = [...(field.optional ? [choice("", "None")] : []), ...choicesOf(field)];
  /** @param {string} id */
  const pick = (id) => take(id || (slot.stock ? "" : undefined));
  return select(choices, value ?? "", pick, attributes, offer);
}

/** @param {Field} field @param {any} value */
function said(field, value) {
  if (field.control === "switch") return value ? "yes" : "no";
  if (value === null || value === "" || value.length === 0) return "none";
  if (field.control === "choice") return labelIn(choicesOf(field), value);
  if (typeof value !== "number") return [value].flat().join(", ");
  const figure = value.toLocaleString("en-GB");
  return field.unit === "$" ? `$${figure}` : figure;
}

/** @param {Slot} slot */
export const differs = ({ value, stock }) =>
  stock !== undefined && asText(value ?? null) !== asText(stock);

/**
 * The stock value, and once the user's is another, a button that goes back to it.
 * @param {Slot} slot
 * @param {string} label Of the field.
 * @param {Child} words
 */
export function stockNote(slot, label, words) {
  if (slot.stock === undefined) return null;
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget }) => {
    // The button is about to go, so its field takes the focus.
    const field = currentTarget.closest("[data-path]")?.querySelector("input, select, button");
    if (field instanceof HTMLElement) field.focus();
    slot.take(slot.stock);
    changed();
  };
  const reset = { type: "button", class: "small quiet", "aria-label": `Reset: ${label}`, onclick };
  return h(
    "span",
    { class: "stock" },
    h("span", {}, `${slot.stockName ?? "Stock"}: `, words),
    differs(slot) && h("button", reset, "Reset"),
  );
}

/**
 * @param {Field} field
 * @param {Slot} slot
 * @param {{offer?: Offer, more?: Child}} [how] `more` follows the label.
 */
export function formField(field, slot, { offer, more } = {}) {
  const path = pathText(slot.path);
  const id = `field/${encodeURI(path)}`;
  const attributes = { id, "aria-invalid": isFaulty(slot.path), "aria-describedby": `${id}/about` };
  const { label, unit, hint, control } = field;
  return h(
    "div",
    { class: `form-field of-${control}`, "data-path": path, "data-key": field.key },
    h("label", { for: id }, h("span", { class: differs(slot) && "changed" }, label), more),
    h(
      "span",
      { class: "control" },
      unit === "$" && h("span", { class: "muted" }, unit),
      controlFor(field, slot, attributes, offer),
      unit !== "$" && unit && h("span", { class: "muted small" }, unit),
    ),
    h(
      "div",
      { class: "about", id: `${id}/about` },
      slot.stock !== undefined && stockNote(slot, label, said(field, slot.stock)),
      hint && h("span", { class: "hint" }, hint),
    ),
    h("div", { class: "notes", "aria-live": "polite" }, notesAt(slot.path)),
  );
}

/**
 * Fields side by side. Those that are seldom used are folded away, unless one is set.
 * @param {[Field, Slot, Offer?][]} fields
 */
export function fieldGrid(fields) {
  /** @param {typeof fields} some */
  const grid = (some) =>
    some.length > 0 &&
    h(
      "div",
      { class: "fields" },
      some.map(([field, slot, offer]) => formField(field, slot, { offer })),
    );
  const seldom = fields.filter(([field]) => field.seldom);
  const inUse = seldom.some(([field, slot]) =>
    slot.stock === undefined ? (slot.value ?? field.default) !== field.default : differs(slot),
  );
  // Once it has been open, it stays so until the user folds it.
  const key = pathText(seldom[0]?.[1].path ?? []);
  if (inUse) work.unfolded.add(key);
  return [
    grid(fields.filter(([field]) => !field.seldom)),
    seldom.length > 0 &&
      h(
        "details",
        { class: "seldom", open: work.unfolded.has(key) },
        h("summary", {}, "More"),
        grid(seldom),
      ),
  ];
}

/** @param {string} label */
export function searchBox(label) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget }) => {
    work.search = currentTarget.value;
    work.onChange(false);
  };
  const named = { placeholder: label, "aria-label": label };
  return h("input", { type: "search", class: "grow", value: work.search, oninput, ...named });
}

/** Whether the text has every word that is sought. @param {string} text */
export const isSought = (text) =>
  work.search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
