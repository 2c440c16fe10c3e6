// Saving and exporting the draft. Each takes just what the page shows, or points to what is wrong.
import { post, put } from "../api.js";
import { saveFile } from "../download.js";
import { sentence } from "../format.js";
import { toast } from "../notices.js";
import { placeToSave } from "../saving.js";
import { listRuleSets } from "../widgets/rule_sets.js";
import { markSaved, work } from "./draft.js";
import { reveal } from "./reveal.js";
import { judge } from "./verdict.js";

/** @import { Saved } from "../saving.js" */
/** @import { Data } from "./types.js" */

/** A copy of the draft, or null once the user has been shown what is wrong. */
async function soundData() {
  const data = structuredClone(work.data);
  const unnamed = { keys: ["name"], text: "give the rule set a name first" };
  const [fault] = data.name?.trim() ? await judge(data) : [unnamed];
  if (!fault) return data;
  reveal(fault.keys);
  toast(sentence(fault.text), "warning");
  return null;
}

/** @param {Data} data @param {Saved} [over] The one that it replaces. */
export const store = (data, over) =>
  over
    ? put("/rule-sets/{id}", { id: over.id }, { data, version: over.version })
    : post("/rule-sets", {}, { data });

/** A copy of one of ours is the user's own. @param {Data} data */
export const asOwn = ({ author: _, ...data }) => data;

/** @param {boolean} copy @returns {Promise<Saved | null>} */
export async function save(copy) {
  let data = await soundData();
  if (!data) return null;
  const { origin } = work;
  const before = JSON.parse(work.saved);
  const needsName = copy || Boolean(origin?.stock && data.name === origin.name);
  const place = await placeToSave(data.name, await listRuleSets(), { origin, copy: needsName });
  if (!place) return null;
  const disowns = origin?.stock && data.author === before.author;
  const renamed = place.name !== data.name;
  data = { ...(disowns ? asOwn(data) : data), name: place.name };
  const saved = await store(data, place.over);
  if (disowns) work.data = asOwn(work.data);
  if (renamed) work.data.name = place.name;
  markSaved(saved, data);
  toast(`${saved.name} is saved.`, "success");
  return saved;
}

/** The id of just what the page shows, which is saved first if need be. */
export async function savedId() {
  const { origin, unsaved } = work;
  const isCurrent = (/** @type {Saved} */ each) =>
    each.id === origin?.id && each.version === origin.version;
  if (!unsaved && (await listRuleSets()).some(isCurrent)) return origin?.id;
  return (await save(false))?.id;
}

export async function exportDraft() {
  const data = await soundData();
  if (data) await saveFile("/workshop/export", { data });
}
