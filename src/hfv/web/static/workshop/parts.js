// The parts of a rule set, each with its page of forms.
import { h } from "../dom.js";
import { addedIds } from "./additions.js";
import { own, slotAt, work } from "./draft.js";
import { addButton, entryCard, entryList } from "./entries.js";
import { formField, isSought, searchBox } from "./fields.js";
import { hardPointsOf, hardPointsPart } from "./hard_points.js";
import { ownCriticalsIn, tableCard } from "./tables.js";
import { forms, notesAt, verdict } from "./verdict.js";

/** @import { Child } from "../dom.js" */
/** @import { Data, Table } from "./types.js" */

/** @type {[Table["kind"], string][]} */
const FOLDED_TABLES = [
  ["second-roll", "The HFV's second rolls"],
  ["result", "What becomes of an engine, a weapon or a driver"],
  ["car", "Cars"],
  ["bike", "Bikes"],
];

function about() {
  const fields = forms.about.map((field) => formField(field, slotAt([field.key], undefined)));
  return [
    h("div", { class: "stack about-fields" }, fields),
    notesAt([], Object.keys(work.data)),
    h(
      "p",
      { class: "hint" },
      "Then choose a part to change. Whatever you leave alone stays stock.",
    ),
  ];
}

function numbers() {
  const found = forms.numbers.filter(({ field, group }) =>
    isSought(`${field.label} ${group} ${field.key}`),
  );
  /** @param {typeof found[number]} number */
  const row = ({ field, source }) =>
    formField(field, slotAt(["numbers", field.key], field.default), {
      more: [" ", h("span", { class: "tag", "aria-hidden": true }, source)],
    });
  /** @param {string} group */
  const section = (group) =>
    h(
      "section",
      { class: "numbers", "data-key": group },
      h("h3", {}, group),
      found.filter((each) => each.group === group).map(row),
    );
  return [
    h("div", { class: "row" }, searchBox("Search the numbers")),
    found.length
      ? [...new Set(found.map((each) => each.group))].map(section)
      : h("p", {}, "No number has all of those words."),
  ];
}

const options = () =>
  forms.options.map(({ field, meanings }) => {
    const slot = slotAt(["options", field.key], field.default);
    const hint = meanings[slot.value] ? `${meanings[slot.value]}.` : field.hint;
    return h("div", { class: "option" }, formField({ ...field, hint }, slot));
  });

/** @param {(table: Table) => boolean} wanted */
const tablesWhere = (wanted) => verdict.made.tables.filter(wanted);

/** @param {Table[]} tables */
const grid = (tables) => h("div", { class: "dice-tables" }, tables.map(tableCard));

/** So that a critical can be made where it is put on its table. @param {Table[]} tables */
function criticalsOf(tables) {
  const cards = ownCriticalsIn(tables).map((id) => entryCard("criticals", id));
  return (
    cards.length > 0 && [
      h("h3", {}, "Your criticals on these tables"),
      h("div", { class: "entries" }, cards),
    ]
  );
}

function locations() {
  const added = addedIds("locations");
  /** @param {string[]} ids */
  const columnsOf = (ids) => tablesWhere((table) => ids.some((id) => table.id === `hfv-${id}`));
  return [
    grid(tablesWhere((table) => table.kind === "location")),
    h("div", {}, addButton("locations")),
    notesAt(["locations"], added),
    h(
      "div",
      { class: "entries" },
      added.map((id) => entryCard("locations", id, () => grid(columnsOf([id])))),
    ),
    criticalsOf(columnsOf(added)),
  ];
}

const matrix = () => [
  notesAt(["tables"], Object.keys(own("tables"))),
  grid(tablesWhere(({ kind }) => kind === "column" || kind === "own")),
  FOLDED_TABLES.map(([kind, heading]) => {
    const tables = tablesWhere((table) => table.kind === kind);
    const isChanged = tables.some((table) => table.id in own("tables"));
    // There are thousands of choices in these, so they are drawn only once they are unfolded.
    const isOpen = tables.some((table) => work.unfolded.has(`tables.${table.id}`));
    /** @param {{currentTarget: HTMLDetailsElement}} event */
    const ontoggle = ({ currentTarget: { open } }) => {
      for (const { id } of tables) work.unfolded[open ? "add" : "delete"](`tables.${id}`);
      work.onChange(false);
    };
    return h(
      "details",
      { open: isOpen, ontoggle },
      h("summary", {}, h("span", { class: isChanged && "changed" }, heading)),
      isOpen && grid(tables),
    );
  }),
  criticalsOf(verdict.made.tables),
];

/** Under an entry: the user's own tables that it rolls on. @param {string} _ @param {Data} values */
function tablesOf(_, { effects = [] }) {
  const ids = effects.map((/** @type {Data} */ effect) => effect.roll ?? effect.save);
  const tables = tablesWhere(({ id, kind }) => kind === "own" && ids.includes(id));
  return tables.length > 0 && grid(tables);
}

/** @type {Record<string, {name: string, intro?: string, draw: () => Child}>} */
export const PARTS = {
  about: { name: "About", draw: about },
  numbers: { name: "Numbers", draw: numbers },
  options: {
    name: "Options",
    intro: "Where the article can be read in two ways. A scenario or a battle may still set them.",
    draw: options,
  },
  locations: {
    name: "Hit locations",
    intro:
      "Where a hit lands on an HFV. Going to two dice keeps every chance, until you change a row. “Which leg” is rolled when only the legs can be struck.",
    draw: locations,
  },
  tables: {
    name: "Target matrix",
    intro: "The critical that each roll gives.",
    draw: matrix,
  },
  criticals: {
    name: "Criticals",
    intro: "What each critical does. A new one needs a row on the target matrix.",
    draw: () => entryList("criticals", tablesOf),
  },
  weapons: { name: "Weapons", draw: () => entryList("weapons", tablesOf) },
  rounds: {
    name: "Rounds",
    intro: "Special ammunition. Its damage stands in place of the weapon's own.",
    draw: () => entryList("rounds", tablesOf),
  },
  systems: { name: "Systems", draw: () => entryList("systems", tablesOf) },
  armour: {
    name: "Armour prices",
    intro: "The cost and weight of one extra point.",
    draw: () => entryList("armour"),
  },
  chassis: { name: "Chassis", draw: () => entryList("chassis", hardPointsOf) },
  "hard-points": {
    name: "Hard points",
    intro:
      "Each chassis has one of these layouts. A new mount takes nothing until a layout gives it a class.",
    draw: hardPointsPart,
  },
};
