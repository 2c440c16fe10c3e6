// The list of effects of a critical, a weapon, a round or a system, put together from plain words.
import { h } from "../dom.js";
import { sentence } from "../format.js";
import { addTable, dropIdleTables } from "./additions.js";
import { pathText } from "./draft.js";
import { button, changing, choice, differs, fieldGrid, select, stockNote } from "./fields.js";
import { isFaulty, notesAt } from "./verdict.js";

/** @import { Schemas } from "../types.js" */
/** @import { Offer } from "./fields.js" */
/** @import { Data, Field, Slot } from "./types.js" */
/** @typedef {Schemas["EffectForm"]} Kind */

/** @param {Kind[]} kinds */
const verbs = (kinds) => kinds.map(({ verb, label }) => choice(verb, label));

/** @param {Kind[]} kinds @param {string} verb */
const firstOf = (kinds, verb) => ({ ...kinds.find((each) => each.verb === verb)?.first });

/** @param {Kind} kind @param {Data} effect */
const fieldsOf = (kind, effect) =>
  kind.fields.filter((each) => !each.only_with || each.only_with === effect[kind.verb]);

/**
 * @param {Kind} kind
 * @param {Data} effect
 * @param {Slot["path"]} path
 * @param {(effect: Data) => void} replace
 */
function effectFields(kind, effect, path, replace) {
  /** @param {Field} field @returns {[Field, Slot, Offer?]} */
  const described = (field) => {
    /** @param {unknown} value */
    const take = (value) => {
      const next = { ...effect, [field.key]: value };
      const keys = fieldsOf(kind, next).map((each) => each.key);
      replace(
        Object.fromEntries(
          keys.flatMap((key) => (next[key] === undefined ? [] : [[key, next[key]]])),
        ),
      );
    };
    const slot = { path: [...path, field.key], value: effect[field.key] ?? field.default, take };
    if (field.key !== "roll" && field.key !== "save") return [field, slot];
    return [field, slot, { label: "New table…", make: () => addTable(field.key === "save", take) }];
  };
  return fieldGrid(fieldsOf(kind, effect).map(described));
}

/**
 * @param {Field} field
 * @param {Slot} slot
 * @param {Kind[]} kinds
 * @param {{now: string, stock: string}} words The server's, for what they come to.
 */
export function effectList(field, slot, kinds, words) {
  /** @type {Data[]} */
  const effects = slot.value ?? [];
  /** @param {Data[]} list */
  const take = (list) => {
    slot.take(list);
    dropIdleTables();
  };

  /** @param {Data} effect @param {number} index */
  function row(effect, index) {
    const kind = kinds.find(({ verb }) => verb in effect) ?? kinds[0];
    const [path, called] = [[...slot.path, index + 1], `effect ${index + 1}`];
    /** @param {Data} next */
    const replace = (next) => take(effects.with(index, next));
    const earlier = () => take(effects.toSpliced(index - 1, 2, effect, effects[index - 1]));
    /** @param {string} sign @param {string} label @param {() => unknown} change */
    const tool = (sign, label, change) =>
      button(sign, changing(change), { class: "small quiet", "aria-label": label, title: label });
    return h(
      "li",
      { "data-path": pathText(path) },
      h(
        "div",
        { class: "row verb" },
        select(verbs(kinds), kind.verb, (verb) => replace(firstOf(kinds, verb)), {
          "aria-label": `Kind of ${called}`,
        }),
        index > 0 && tool("↑", `Move ${called} earlier`, earlier),
        tool("✕", `Remove ${called}`, () => take(effects.toSpliced(index, 1))),
      ),
      effectFields(kind, effect, path, replace),
      notesAt(
        path,
        fieldsOf(kind, effect).map((each) => each.key),
      ),
    );
  }

  /** @param {string} verb */
  const append = (verb) => take([...effects, firstOf(kinds, verb)]);
  const offered = [choice("", "Add an effect…"), ...verbs(kinds)];
  return h(
    "fieldset",
    { class: "effects stack", "data-path": pathText(slot.path), "data-key": field.key },
    h("legend", {}, h("span", { class: differs(slot) && "changed" }, field.label)),
    effects.length > 0 && h("ol", {}, effects.map(row)),
    effects.length < (field.most ?? Infinity) &&
      h("div", {}, select(offered, "", append, { "aria-label": "Add an effect" })),
    notesAt(
      slot.path,
      effects.map((_, index) => index + 1),
    ),
    effects.length > 0 &&
      words.now &&
      !isFaulty(slot.path) &&
      h("p", { class: "reads" }, h("b", {}, "It reads: "), sentence(words.now)),
    differs(slot) && stockNote({ ...slot, take }, field.label, words.stock || "nothing"),
  );
}
