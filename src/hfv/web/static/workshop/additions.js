// Adding things to the draft, and taking them out again.
import { capital, listOf, title } from "../format.js";
import { toast } from "../notices.js";
import { changed, own, work, write } from "./draft.js";
import { choice } from "./fields.js";
import { askName, freeId } from "./naming.js";
import { referencesTo } from "./references.js";
import { reveal } from "./reveal.js";
import { forms, verdict } from "./verdict.js";

/** @import { Data } from "./types.js" */

const SHORT_NAME = 22; // a location's or a mount's name is also its id, which is kept short
const NO_HARM = "unharmed";

/** What one of each is called, and an example. @type {Record<string, {noun: string, example: string}>} */
export const THINGS = {
  locations: { noun: "location", example: "Head" },
  tables: { noun: "table", example: "Burns" },
  criticals: { noun: "critical", example: "Sensors blinded" },
  mounts: { noun: "mount", example: "Chin" },
  "hard-points": { noun: "layout", example: "Scout" },
  chassis: { noun: "chassis", example: "Scout HFV" },
  weapons: { noun: "weapon", example: "Flamer" },
  rounds: { noun: "round", example: "Incendiary" },
  systems: { noun: "system", example: "Sprint actuators" },
};

/** @param {string} section @returns {string[]} */
export function stockIds(section) {
  if (section === "tables") return forms.lists.rolls.map((each) => each.value);
  return Object.keys(section === "hard-points" ? forms.layouts : forms.entries[section].stock);
}

/** Those that the draft adds. @param {string} section */
export const addedIds = (section) =>
  Object.keys(own(section)).filter((id) => !stockIds(section).includes(id));

/** @param {string} section @param {string} id @returns {string} */
export function nameOf(section, id) {
  if (section === "tables") return verdict.made.tables.find((t) => t.id === id)?.name ?? title(id);
  const name = own(section)[id]?.name || forms.entries[section]?.stock[id]?.name;
  return capital(name ?? title(id).toLowerCase().replace("hfv", "HFV"));
}

/** The ids that a new one would clash with, besides those of its own section. @param {string} section */
function alsoTaken(section) {
  if (section === "chassis") return forms.designs;
  if (section === "mounts") return Object.values(forms.layouts).flatMap(Object.keys);
  if (section !== "locations") return [];
  const tables = [...stockIds("tables"), ...Object.keys(own("tables"))];
  const columns = tables.filter((id) => id.startsWith("hfv-")).map((id) => id.slice("hfv-".length));
  return [...forms.lists.locations.map((each) => each.value), ...columns];
}

/** @param {string} section @param {string} name */
export const idFor = (section, name) =>
  freeId(name, [...stockIds(section), ...Object.keys(own(section)), ...alsoTaken(section)]);

/** @param {string} section */
function startsFor(section) {
  if (section === "hard-points") return stockIds(section).map((id) => choice(id, title(id)));
  const stock = Object.entries(forms.entries[section]?.stock ?? {});
  const each = stock.map(([id, { name }]) => choice(id, capital(name)));
  return each.length ? [choice("", "Nothing"), ...each] : [];
}

/** @param {string} section @param {string} name @param {string} start @returns {Data} */
function firstEntry(section, name, start) {
  if (section === "locations") return {};
  if (section === "mounts") {
    const id = idFor(section, name);
    return { location: addedIds("locations").includes(id) ? id : "body" };
  }
  if (section === "hard-points") return { "based-on": start };
  const { first, stock } = forms.entries[section];
  // A critical cannot be based on another, so it starts as a copy.
  if (start && section !== "criticals") return { "based-on": start, name };
  const keys = Object.entries(start ? stock[start].values : first).filter(
    ([, each]) => each !== null,
  );
  return { ...structuredClone(Object.fromEntries(keys)), name };
}

/**
 * Ask for its name, add it and show it.
 * @param {string} section
 * @param {(id: string) => void} [use] Puts it where it was asked for.
 */
export async function add(section, use) {
  const { noun, example } = THINGS[section];
  const longest = ["locations", "mounts", "hard-points"].includes(section) ? SHORT_NAME : 80;
  const answer = await askName(`New ${noun}`, { example, longest }, startsFor(section));
  if (!answer) return;
  const id = idFor(section, answer.name);
  write([section, id], firstEntry(section, answer.name, answer.start));
  if (section === "locations") write(["tables", `hfv-${id}`], Array(6).fill(NO_HARM));
  use?.(id);
  work.unfolded.add(`${section}.${id}`);
  work.search = "";
  changed();
  reveal([section, id]);
}

/** A table for an effect to roll on. @param {boolean} isSave @param {(id: string) => void} use */
export async function addTable(isSave, use) {
  const answer = await askName("New table", { example: THINGS.tables.example, longest: 36 });
  if (!answer) return;
  const id = idFor("tables", answer.name);
  const rows = Array.from({ length: 6 }, (_, row) => (row < 3 ? "fails" : "holds"));
  write(["tables", id], isSave ? rows : rows.map(() => NO_HARM));
  use(id);
  changed();
}

/** The names of whatever would be left naming nothing. @param {string} section @param {string} id */
const usersOf = (section, id) =>
  referencesTo(section, id).map(
    ([other, key]) => `the ${THINGS[other].noun} “${nameOf(other, key)}”`,
  );

/** @param {string} section @param {string} id */
export function remove(section, id) {
  const [name, users] = [nameOf(section, id), usersOf(section, id)];
  if (users.length) return toast(`First take ${name} out of ${listOf(users)}.`, "warning");
  write([section, id], undefined);
  if (section === "locations") write(["tables", `hfv-${id}`], undefined);
  dropIdleTables();
  changed();
  toast(`${name} is removed. Undo brings it back.`);
}

/** A table of the user's cannot outlast the last effect that rolls on it. */
export function dropIdleTables() {
  const columns = addedIds("locations").map((id) => `hfv-${id}`);
  for (const id of addedIds("tables")) {
    if (columns.includes(id) || usersOf("tables", id).length) continue;
    toast(`Nothing rolls on the table “${nameOf("tables", id)}” now, so it is removed too.`);
    write(["tables", id], undefined);
  }
}
