// A dice table as a grid: one row for each roll, with its chance and what it gives.
import { h } from "../dom.js";
import { add, nameOf } from "./additions.js";
import { own, pathText, slotAt } from "./draft.js";
import { button, changing, differs, labelIn, select } from "./fields.js";
import { forms, listed, notesAt } from "./verdict.js";

/** @import { Offer } from "./fields.js" */
/** @import { Choice, Table } from "./types.js" */

// The row of one die that each total of two takes. Every face gets 6 of the 36 ways, so going to
// two dice changes no chance until a row is changed.
const ROW_OF_ONE_DIE = [1, 0, 4, 0, 1, 2, 3, 5, 4, 5, 3];
// The way back: for each face, the likeliest of the totals that it became.
const ROW_OF_TWO_DICE = [3, 4, 5, 6, 8, 7];

/** @param {string[]} entries */
function diceOf(entries) {
  const dice = forms.dice.find(({ ways }) => ways.length === entries.length) ?? forms.dice[0];
  const all = dice.ways.reduce((sum, [, ways]) => sum + ways, 0);
  return { name: dice.name, rows: dice.ways.map(([roll, ways]) => ({ roll, chance: ways / all })) };
}

/** @param {string[]} entries @param {string} entry */
const chanceOf = (entries, entry) =>
  diceOf(entries).rows.reduce((sum, row, at) => sum + (entries[at] === entry ? row.chance : 0), 0);

/** @param {number} chance */
const percent = (chance) => `${Number((100 * chance).toFixed(1))}%`;

/** @param {string[]} entries @param {string[] | null} stock @param {Choice[]} choices */
function chances(entries, stock, choices) {
  /** @param {string} entry */
  function line(entry) {
    const now = percent(chanceOf(entries, entry));
    const usual = stock ? percent(chanceOf(stock, entry)) : now;
    return h(
      "li",
      { style: { "--share": now } },
      h("span", {}, labelIn(choices, entry)),
      h(
        "span",
        { class: "num" },
        now !== usual && h("span", { class: "muted" }, `stock ${usual} → `),
        h("span", { class: now !== usual && "changed" }, now),
      ),
    );
  }
  const all = [...new Set([...(stock ?? []), ...entries])];
  return h("ul", { class: "chances", "aria-label": "The chance of each result" }, all.map(line));
}

/** @param {Table} table */
export function tableCard({ id, name, stock, choices: its, takes_criticals: takesCriticals }) {
  const slot = slotAt(["tables", id], stock ?? undefined);
  /** @type {string[] | undefined} */
  const entries = slot.value;
  if (!entries) return null; // it has been removed, and the server has yet to hear
  const others = takesCriticals ? listed("criticals") : [];
  const choices = [...its, ...others.filter((a) => !its.some((b) => a.value === b.value))];
  const dice = diceOf(entries);
  const sameDice = stock?.length === entries.length;
  const addTo = id === "hit-location" ? "locations" : takesCriticals && "criticals";

  /** @param {string} entry @param {number} index */
  const row = (entry, index) => {
    const { roll, chance } = dice.rows[index];
    /** @param {string} value */
    const take = (value) => slot.take(entries.with(index, value));
    /** @type {Offer | undefined} */
    const offer = addTo
      ? { label: takesCriticals ? "New critical…" : "New location…", make: () => add(addTo, take) }
      : undefined;
    const usual = sameDice && stock[index] !== entry && labelIn(choices, stock[index]);
    return h(
      "tr",
      { "data-key": `${dice.name} ${roll}` },
      h("th", { scope: "row" }, h("span", { class: usual && "changed" }, roll)),
      h("td", { class: "num muted small" }, percent(chance)),
      h(
        "td",
        {},
        select(choices, entry, take, { "aria-label": `${name}, on ${roll}` }, offer),
        usual && h("div", { class: "stock" }, `Stock: ${usual}`),
      ),
    );
  };

  const diceButtons = forms.dice.map(({ name: each, ways }) => {
    const rows = ways.length > entries.length ? ROW_OF_ONE_DIE : ROW_OF_TWO_DICE;
    const isChosen = each === dice.name;
    const convert = changing(() => isChosen || slot.take(rows.map((at) => entries[at])));
    return button(each, convert, { "aria-pressed": isChosen });
  });
  const reset = changing(() => slot.take(stock));
  const spread = changing(() => slot.take(entries.map(() => entries[0])));
  return h(
    "section",
    { class: "dice-table", "data-key": id, "data-path": pathText(slot.path), "aria-label": name },
    h(
      "header",
      { class: "row spread" },
      h("h3", {}, h("span", { class: differs(slot) && "changed" }, name)),
      h("span", { class: "row", role: "group", "aria-label": "Dice" }, diceButtons),
    ),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["Roll", "Chance", "Gives"].map((heading) => h("th", {}, heading)),
        ),
      ),
      h("tbody", {}, entries.map(row)),
    ),
    notesAt(slot.path),
    chances(entries, stock, choices),
    differs(slot) && button("Reset this table", reset),
    !stock && takesCriticals && button("Copy the first row to all", spread),
  );
}

/** The user's own criticals that these tables give. @param {Table[]} tables */
export const ownCriticalsIn = (tables) =>
  Object.keys(own("criticals"))
    .filter((id) => tables.some((table) => own("tables")[table.id]?.includes(id)))
    .sort((a, b) => nameOf("criticals", a).localeCompare(nameOf("criticals", b)));
