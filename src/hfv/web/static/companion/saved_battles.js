// The companion's battles that are stored.
import { del, get, messageOf } from "../api.js";
import { damagedNotes } from "../damaged.js";
import { fill, find, h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { confirmed, toast } from "../notices.js";

/** @import { Schemas } from "../types.js" */

const MOST_NAMED = 3;

/** @param {string} side @param {string[]} [units] An older battle's summary has none. */
function forceOf(side, units = []) {
  const more = units.length > MOST_NAMED ? ` and ${units.length - MOST_NAMED} more` : "";
  return units.length ? `${side} (${units.slice(0, MOST_NAMED).join(", ")}${more})` : side;
}

/** @param {Schemas["Listed"]} battle */
function savedCard({
  id,
  updated,
  summary: { name, sides, units, turn, result, rule_set: rules },
}) {
  const played = `last played ${dateAndTime(updated)}`;
  async function discard() {
    if (!(await confirmed(`Delete ${name}, ${played}, for good?`, "Delete"))) return;
    await del("/companion/{id}", { id }).catch((error) => toast(messageOf(error), "error"));
    await listSaved();
  }
  return h(
    "div",
    { class: "saved", "data-key": id },
    h(
      "a",
      { class: "card", href: `/companion/${id}` },
      h("b", {}, name),
      h("div", { class: "small" }, sides.map((side, at) => forceOf(side, units[at])).join(" v ")),
      h(
        "div",
        { class: "muted small" },
        [result || `Turn ${turn}`, rules, played].filter(Boolean).join(" · "),
      ),
    ),
    h("button", { class: "quiet", "aria-label": `Delete ${name}`, onclick: discard }, "✕"),
  );
}

/** Returns their names. */
export async function listSaved() {
  const { battles, damaged } = await get("/companion", {});
  fill(
    find("#saved"),
    damagedNotes(damaged, "battle", "/companion/{id}", listSaved),
    battles.length > 0 && h("h2", {}, "Carry on"),
    battles.map(savedCard),
  );
  return battles.map((battle) => battle.summary.name);
}
