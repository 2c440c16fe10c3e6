// Criticals, equipment and the like: a list of them, each of which unfolds into its form.
import { h } from "../dom.js";
import { capital, dollars } from "../format.js";
import { add, addedIds, dropIdleTables, nameOf, remove, THINGS } from "./additions.js";
import { own, pathText, slotAt, work, write } from "./draft.js";
import { effectList } from "./effects.js";
import { button, changing, fieldGrid, isSought, searchBox } from "./fields.js";
import { keyedRows } from "./keyed_rows.js";
import { forms, isFaulty, listed, notesAt, verdict } from "./verdict.js";

/** @import { Child } from "../dom.js" */
/** @import { Data, Field, Slot } from "./types.js" */
/** @typedef {(id: string, values: Data) => Child} Extra What else an entry's form shows. */

/**
 * The stock entry that it changes or is based on.
 * @param {string} section
 * @param {string} id
 * @returns {{name: string, values: Data, words: string} | undefined}
 */
function baseOf(section, id) {
  const base = forms.entries[section].stock[own(section)[id]?.["based-on"] ?? id];
  const effects = section === "criticals" && verdict.made.followed[id];
  return base && effects ? { ...base, values: { ...base.values, effects } } : base;
}

/** Every key, as it will be played. @param {string} section @param {string} id @returns {Data} */
export const valuesOf = (section, id) => ({ ...baseOf(section, id)?.values, ...own(section)[id] });

/** What a field offers may depend on the rest of its entry. @param {Field} field @param {Data} values */
function suited(field, values) {
  if (field.key === "hard-points") return [{ ...field, list: `layouts of ${values.kind}` }];
  if (field.key === "lays") return values.lays ? [{ ...field, optional: false }] : [];
  if (field.key === "effects" && values.lays) return [];
  if (field.key !== "class") return [field];
  const choices = field.choices.filter(
    ({ value }) => forms.passive_classes.includes(value) === Boolean(values.lays),
  );
  return [{ ...field, choices }];
}

/** @param {string} section @param {string} id */
export function entryForm(section, id) {
  const [form, base, values] = [forms.entries[section], baseOf(section, id), valuesOf(section, id)];
  const isAdded = !form.stock[id];
  /** @param {Field} field @returns {Slot} */
  const slotFor = (field) => {
    const path = [section, id, field.key];
    if (!base || (isAdded && field.key === "name"))
      return { ...slotAt(path, undefined, 2), value: values[field.key] ?? field.default };
    const slot = slotAt(path, base.values[field.key]);
    return isAdded ? { ...slot, stockName: capital(base.name) } : slot;
  };
  const fields = form.fields.flatMap((field) => suited(field, values));
  const isList = (/** @type {Field} */ { control }) => control === "effects" || control === "rows";
  const plain = fields.filter((field) => !isList(field)).sort(switchesLast);
  const [usual, seldom] = fieldGrid(plain.map((field) => [field, slotFor(field)]));
  const words = {
    now: verdict.made.words[`${section}.${id}`] ?? base?.words ?? "",
    stock: base?.words ?? "",
  };
  return [
    usual,
    fields
      .filter(isList)
      .map((field) =>
        field.control === "rows"
          ? keyedRows(field, [section, id, field.key], base?.values[field.key], listed(field.list))
          : effectList(field, slotFor(field), form.effects, words),
      ),
    seldom,
    notesAt(
      [section, id],
      fields.map((field) => field.key),
    ),
  ];
}

/** @param {Field} a @param {Field} b */
const switchesLast = (a, b) => Number(a.control === "switch") - Number(b.control === "switch");

/**
 * A heading that unfolds, with a button to remove the thing or to put it back as stock.
 * @param {string} section
 * @param {string} id
 * @param {string} summary
 * @param {() => Child} form
 */
export function foldingCard(section, id, summary, form) {
  const [key, name] = [`${section}.${id}`, nameOf(section, id)];
  const [isOpen, isAdded] = [work.unfolded.has(key), addedIds(section).includes(id)];
  const isChanged = !isAdded && id in own(section);
  const toggle = () => {
    if (!work.unfolded.delete(key)) work.unfolded.add(key);
    work.onChange(false);
  };
  const reset = changing(() => {
    write([section, id], undefined);
    dropIdleTables();
  });
  const discard = () => remove(section, id);
  return h(
    "article",
    { class: "entry", "data-key": key, "data-path": pathText([section, id]), "aria-label": name },
    h(
      "h3",
      {},
      h(
        "button",
        { class: "quiet", "aria-expanded": isOpen, onclick: toggle },
        h("b", {}, name),
        (isAdded || isChanged) && h("span", { class: "tag house" }, isAdded ? "new" : "changed"),
        isFaulty([section, id]) && h("span", { class: "tag bad" }, "✕ to mend"),
        !isOpen && h("span", { class: "summary" }, summary),
      ),
    ),
    isOpen &&
      h(
        "div",
        { class: "stack" },
        form(),
        h(
          "div",
          {},
          isAdded && button(`Remove ${name}`, discard, { class: "small quiet danger" }),
          isChanged && button(`Reset all of ${name}`, reset),
        ),
      ),
  );
}

/** @param {string} section @param {string} id @param {Extra} [extra] */
export function entryCard(section, id, extra) {
  const values = valuesOf(section, id);
  const words = verdict.made.words[`${section}.${id}`] ?? baseOf(section, id)?.words;
  const price = Number.isInteger(values.cost) ? dollars(values.cost) : "";
  const summary = [price, words && capital(words)].filter(Boolean).join(" · ");
  return foldingCard(section, id, summary, () => [entryForm(section, id), extra?.(id, values)]);
}

/** @param {string} section */
export const addButton = (section) =>
  button(`New ${THINGS[section].noun}…`, () => add(section), { class: "" });

/** The user's own, and then the stock ones. @param {string} section @param {Extra} [extra] */
export function entryList(section, extra) {
  /** @param {string[]} ids */
  const cards = (ids) =>
    ids.filter((id) => isSought(nameOf(section, id))).map((id) => entryCard(section, id, extra));
  const ids = Object.keys(forms.entries[section].stock);
  const all = [...cards(addedIds(section)), ...cards(ids)];
  return [
    section in THINGS &&
      h(
        "div",
        { class: "row" },
        addButton(section),
        ids.length > 12 && searchBox("Search by name"),
      ),
    notesAt([section], Object.keys(own(section))),
    all.length ? h("div", { class: "entries" }, all) : h("p", {}, "None has that name."),
  ];
}
