// A check's form, drawn from the same declaration as the command line's flags.
import { h } from "../dom.js";
import { capital, title } from "../format.js";
import { designOptions, missingDesign } from "./form_options.js";

/** @import { Schemas } from "../types.js" */
/** @import { DesignEntry, Flag } from "./types.js" */
/** @typedef {Record<string, string | boolean>} Values Each flag's, as a request carries it. */
/** @typedef {Schemas["CheckList"] & {designs: DesignEntry[]}} Stock */

/**
 * A form opens filled in, so that there are odds to see at once.
 * @type {Record<string, string | number>}
 */
const EXAMPLES = {
  speed: 40,
  limit: 30,
  braking: 10,
  "hfv-speed": 30,
  range: 4,
  weapon: "chain-gun",
  target: "picket",
  rammer: "walker-hunter",
};
/** Flags that are folded away. */
const SELDOM = new Set([
  "target-armour",
  "target-critical",
  "target-lost",
  "target-posture",
  "modifier",
  "facing",
  "firer",
  "system",
]);

/** What a list that is left empty means. @type {Record<string, string>} */
const UNSET = { aim: "Not aimed", facing: "As usual" };

/** @param {Flag} flag */
const firstValue = ({ name, required, choices, least, default: usual }) =>
  usual ?? (required ? (EXAMPLES[name] ?? choices[0] ?? least) : "");

/** A list's options cannot be styled, so a word marks what a rule set changes. */
const SECTIONS = new Map([
  ["weapon", "weapons"],
  ["ammunition", "rounds"],
  ["system", "systems"],
  ["aim", "locations"],
  ["location", "locations"],
  ["target-critical", "criticals"],
]);

/** @param {Flag} flag @param {string} id @param {Stock} stock */
function labelOf({ name, kind }, id, { weapons, systems, rounds, rule_set: rules }) {
  const section = kind === "design" ? "chassis" : SECTIONS.get(name);
  const change = rules?.changes.find((each) => each.section === section && each.id === id);
  /** @type {Record<string, string | undefined>} */
  const names = {
    weapon: weapons[id],
    system: systems[id],
    ammunition: rounds[id]?.name ?? "Standard rounds",
  };
  const label = capital(names[name] ?? change?.name ?? (id === "vdu" ? "VDU" : title(id)));
  return change ? `${label} (${change.new ? "new" : "changed"})` : label;
}

/**
 * With only the rounds that the chosen weapon can fire.
 * @param {Flag} flag @param {Values} values @param {Stock} stock
 */
function narrowed(flag, values, { rounds }) {
  if (flag.name !== "ammunition") return flag;
  const weapon = String(values.weapon ?? EXAMPLES.weapon);
  const fires = (/** @type {string} */ id) => rounds[id]?.weapons.includes(weapon) ?? true;
  return { ...flag, choices: flag.choices.filter(fires) };
}

/** @param {Flag} flag @param {string} value @param {Stock} stock */
function controlOf(flag, value, stock) {
  const { name, kind, choices, required } = flag;
  const { designs } = stock;
  if (kind === "number")
    return h("input", {
      name,
      type: "number",
      value,
      required,
      placeholder: String(flag.default ?? ""),
      min: flag.least,
      max: flag.most,
      inputmode: flag.least >= 0 && "numeric",
    });
  const options = (/** @type {string[]} */ ids) =>
    ids.map((id) => h("option", { value: id, selected: id === value }, labelOf(flag, id, stock)));
  if (kind !== "design")
    return h(
      "select",
      { name },
      firstValue(flag) === "" && h("option", { value: "" }, UNSET[name] ?? "None"),
      options(choices),
    );
  const known = designs.map((design) => design.id);
  return h(
    "select",
    { name },
    ![...known, ...choices].includes(value) && missingDesign(value),
    designOptions(designs, value),
    h("optgroup", { label: "Unarmed" }, options(choices.filter((id) => !known.includes(id)))),
  );
}

/** @param {Flag} flag @param {Values} values @param {Stock} stock */
function fieldOf(flag, values, stock) {
  const { name, kind, help } = flag;
  const given = String(values[name] ?? firstValue(flag));
  const box = (/** @type {string} */ value, /** @type {string} */ label) =>
    h(
      "label",
      { class: "check", title: help },
      h("input", { type: "checkbox", name, value, checked: given.split(",").includes(value) }),
      label,
    );
  if (kind === "switch") return box("true", title(name));
  if (kind === "choices") {
    return (
      flag.choices.length > 0 &&
      h(
        "fieldset",
        { class: "whole" },
        h("legend", {}, name === "system" ? help.replace(/\.$/, "") : title(name)),
        h(
          "div",
          { class: "pairs" },
          flag.choices.map((id) => box(id, labelOf(flag, id, stock))),
        ),
      )
    );
  }
  return h(
    "label",
    { class: "field" },
    h("span", {}, title(name)),
    controlOf(flag, given, stock),
    h("span", { class: "hint" }, help),
  );
}

/**
 * The values, less any choice that the rule set or the weapon has taken away.
 * @param {Flag[]} flags @param {Values} given @param {Stock} stock
 */
function stillOffered(flags, given, stock) {
  const values = { ...given };
  for (const flag of flags.filter(({ kind }) => kind === "choice" || kind === "weapon")) {
    if (!narrowed(flag, values, stock).choices.includes(String(values[flag.name])))
      delete values[flag.name];
  }
  return values;
}

/** @param {{name: string, flags: Flag[]}} check @param {Values} given @param {Stock} stock */
export function fieldsOf({ name, flags }, given, stock) {
  const values = stillOffered(flags, given, stock);
  const extras = flags.filter((flag) => SELDOM.has(flag.name));
  const fields = (/** @type {Flag[]} */ some) =>
    some.map((flag) => fieldOf(narrowed(flag, values, stock), values, stock));
  // What counts towards the odds is not folded away.
  const open = extras.some((flag) => values[flag.name] && values[flag.name] !== `${flag.default}`);
  return [
    h(
      "div",
      { class: "pairs", "data-key": name },
      fields(flags.filter((flag) => !extras.includes(flag))),
    ),
    extras.length > 0 &&
      h(
        "details",
        { "data-key": name, open },
        h("summary", {}, "More"),
        h("div", { class: "pairs" }, fields(extras)),
      ),
  ];
}

/** @param {HTMLFormElement} form @param {Flag[]} flags @returns {Values} */
export function valuesIn(form, flags) {
  const data = new FormData(form);
  return Object.fromEntries(
    flags.map(({ name, kind }) => {
      const control = form.elements.namedItem(name);
      // FormData leaves out the option that stands for a deleted design.
      if (control instanceof HTMLSelectElement) return [name, control.value];
      return [name, kind === "switch" ? data.has(name) : data.getAll(name).join(",")];
    }),
  );
}

/**
 * What is wrong with the form, if anything. A number that the browser cannot read looks empty to
 * the page, and would be taken for the default.
 * @param {HTMLFormElement} form @param {Flag[]} flags
 */
export function problemIn(form, flags) {
  for (const { name, least, most } of flags) {
    const control = form.elements.namedItem(name);
    if (control instanceof HTMLInputElement && !control.validity.valid)
      return `${title(name)}: give a whole number from ${least} to ${most}.`;
    if (control instanceof HTMLSelectElement && control.selectedOptions[0]?.disabled)
      return `${title(name)}: that design is gone, or is not legal under these rules; choose another.`;
  }
  return "";
}
