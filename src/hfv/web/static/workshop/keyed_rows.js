// A row of figures for each thing that a system fits, or each weapon that fires a round.
import { h } from "../dom.js";
import { pathText, slotAt, work, write } from "./draft.js";
import { button, changing, choice, fieldGrid, labelIn, select } from "./fields.js";
import { notesAt } from "./verdict.js";

/** @import { Choice, Data, Field } from "./types.js" */

const TAKEN_OUT = "none";

/**
 * The draft has only the rows, and the figures, that differ from the stock ones.
 * @param {Field} field
 * @param {string[]} path
 * @param {Data | undefined} stock
 * @param {Choice[]} choices
 */
export function keyedRows(field, path, stock, choices) {
  /** @type {Data} */
  const rows = { ...stock, ...path.reduce((holder, key) => holder?.[key], work.data) };
  const ids = Object.keys(rows).filter((id) => rows[id] !== TAKEN_OUT);
  /** An entry with no stock behind it must keep the key, even with no rows. */
  const kept = stock ? 0 : path.length;

  /** @param {string} id */
  function row(id) {
    const name = labelIn(choices, id);
    const drop = changing(() => write([...path, id], stock?.[id] ? TAKEN_OUT : undefined, kept));
    /** @param {Field} column */
    const slotFor = (column) => {
      const slot = slotAt([...path, id, column.key], stock?.[id]?.[column.key]);
      return { ...slot, value: slot.value ?? column.default };
    };
    return h(
      "div",
      { class: "keyed-row", role: "group", "aria-label": name, "data-key": id },
      h("b", {}, name),
      fieldGrid(field.columns.map((column) => [column, slotFor(column)])),
      button("✕", drop, { class: "small quiet", "aria-label": `Remove ${name}` }),
      notesAt(
        [...path, id],
        field.columns.map((column) => column.key),
      ),
    );
  }

  /** A new row starts as the first one is. @param {string} id */
  function append(id) {
    const blank = Object.fromEntries(field.columns.map(({ key }) => [key, 0]));
    const like = { ...blank, ...stock?.[ids[0]], ...rows[ids[0]] };
    write([...path, id], stock?.[id] ? undefined : like);
  }

  const offered = [choice("", "Add one…"), ...choices.filter(({ value }) => !ids.includes(value))];
  const gone = Object.keys(stock ?? {}).filter((id) => !ids.includes(id));
  return h(
    "fieldset",
    { class: "stack", "data-path": pathText(path), "data-key": field.key },
    h("legend", {}, field.label),
    ids.map(row),
    gone.length > 0 &&
      h("p", { class: "hint" }, `Taken out: ${gone.map((id) => labelIn(choices, id)).join(", ")}.`),
    h(
      "div",
      { class: "row" },
      select(offered, "", append, { "aria-label": `${field.label}: add one` }),
      field.hint && h("span", { class: "hint" }, field.hint),
    ),
    notesAt(path, ids),
  );
}
