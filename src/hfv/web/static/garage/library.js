// The saved and stock designs: to open one, and as choices in a list.
import { del, get, messageOf } from "../api.js";
import { likenessOfDesign, unitPortrait } from "../art/units.js";
import { damagedNotes } from "../damaged.js";
import { fill, h } from "../dom.js";
import { dollars } from "../format.js";
import { confirmed } from "../notices.js";
import { provenance } from "../saving.js";
import { openDialog } from "../widgets/dialog.js";

/** @import { Catalogue, Entry, Under } from "./types.js" */

/** Judged under those rules, or each under its own. @param {Under & {as_saved?: true}} under */
export const fetchEntries = async (under) => (await get("/designs", under)).designs;

/** @param {Entry[]} entries @returns {[string, Entry[]][]} */
const grouped = (entries) => [
  ["Your designs", entries.filter((entry) => !entry.stock)],
  ["Stock designs", entries.filter((entry) => entry.stock)],
];

/** @param {Catalogue} catalogue */
export const chassisOptions = ({ chassis }) =>
  Object.values(chassis).map(({ id, name }) => h("option", { value: id }, name));

/** @param {Entry[]} entries */
export const entryOptions = (entries) =>
  grouped(entries.filter((entry) => !entry.problem)).map(
    ([label, members]) =>
      members.length > 0 &&
      h(
        "optgroup",
        { label },
        members.map((entry) =>
          h(
            "option",
            { value: entry.id },
            `${entry.name} (${entry.chassis_name}, ${provenance(entry, entries)})`,
          ),
        ),
      ),
  );

/**
 * @param {Entry[]} entries
 * @param {Catalogue} catalogue
 * @param {{open: (entry: Entry) => unknown, rescue: (entry: Entry) => unknown, deleted: (entry:
 *   Entry) => unknown}} on
 */
export function showLibrary(entries, catalogue, on) {
  const content = h("div", { class: "stack" });
  const trouble = h("p", { class: "message error", role: "alert" });
  const notes = h("div", { class: "stack" });
  const search = h("input", {
    type: "search",
    placeholder: "Find by name or chassis",
    "aria-label": "Find",
    oninput: draw,
  });
  const dialog = openDialog(
    "Open a design",
    "library",
    h("div", { class: "stack" }, search, trouble, notes, content),
  );

  /** @param {Entry} entry */
  async function remove(entry) {
    if (
      !(await confirmed(`Delete ${entry.name} (${provenance(entry, entries)}) for good?`, "Delete"))
    )
      return;
    try {
      await del("/designs/{id}", { id: entry.id });
      entries = entries.filter((each) => each !== entry);
      on.deleted(entry);
      draw();
    } catch (error) {
      fill(trouble, messageOf(error));
    }
  }

  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      "div",
      { class: "entry", "data-key": entry.id },
      h(
        "button",
        {
          class: "choice",
          onclick: () => {
            dialog.close();
            (entry.problem ? on.rescue : on.open)(entry);
          },
        },
        unitPortrait(likenessOfDesign(entry.design, entry.kind, catalogue), entry.stock ? 1 : 0),
        h(
          "b",
          {},
          entry.name,
          " ",
          entry.rule_set && h("span", { class: "tag house" }, entry.rule_set.name),
        ),
        h("span", { class: "num" }, !entry.problem && dollars(entry.cost)),
        h(
          "small",
          { class: entry.problem && "bad" },
          entry.problem
            ? `${entry.problem} Choose it to export it.`
            : `${entry.chassis_name}, ${provenance(entry, entries)}. ${entry.description}`,
        ),
      ),
      !entry.stock &&
        h(
          "button",
          {
            class: "quiet danger",
            "aria-label": `Delete ${entry.name}`,
            onclick: () => remove(entry),
          },
          "✕",
        ),
    );

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = entries.filter((entry) =>
      `${entry.name} ${entry.chassis_name}`.toLowerCase().includes(wanted),
    );
    fill(
      content,
      grouped(found).map(([title, members]) => [
        h("h3", {}, title),
        members.length
          ? members.map(row)
          : h("p", { class: "hint" }, wanted ? "None match." : "None saved yet."),
      ]),
    );
  }

  async function listDamaged() {
    const { damaged } = await get("/designs", {});
    fill(notes, damagedNotes(damaged, "design", "/designs/{id}", listDamaged));
  }
  draw();
  listDamaged().catch((error) => fill(trouble, messageOf(error)));
}
