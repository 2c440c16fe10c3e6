// Saving, downloading and playing the draft. Each takes just what the page shows, or refuses.
import { upload } from "../api.js";
import { saveFile } from "../download.js";
import { leaveFor } from "../navigation.js";
import { toast } from "../notices.js";
import { placeToSave } from "../saving.js";
import { storeScenario } from "../scenario_files.js";
import { markSaved, work } from "./draft.js";
import { listMaps } from "./library.js";
import { lastMistake } from "./mistakes.js";
import { judge } from "./verdict.js";

/** @import { Mistake } from "./mistakes.js" */

/** @param {Mistake} mistake */
async function pointOut({ message, step, chosen }) {
  toast(message, "warning");
  Object.assign(work, { step, chosen });
  await work.onChange(false);
  const field = document.querySelector("#quick [aria-invalid=true]");
  field?.closest("details")?.setAttribute("open", "");
  if (field instanceof HTMLElement) field.focus();
}

/** A copy of the draft with its file, or null once the user has been told what is wrong. */
export async function readyDraft() {
  // On some phones, pressing a button does not end the typing in a field.
  const typing = document.activeElement;
  if (typing instanceof HTMLElement && typing.matches("input, textarea")) typing.blur();
  const mistake = lastMistake(work.draft);
  if (mistake) {
    await pointOut(mistake);
    return null;
  }
  const draft = structuredClone(work.draft);
  const { file, why } = await judge(draft);
  if (why) toast(why, "warning");
  return why ? null : { draft, file };
}

/** @param {"save" | "copy" | "play"} purpose */
async function store(purpose) {
  const ready = await readyDraft();
  if (!ready) return null;
  const { draft } = ready;
  const { origin } = work;
  const scenarios = await listMaps();
  const stored = scenarios.find(
    (each) => each.id === origin?.id && each.version === origin.version,
  );
  if (purpose === "play" && stored && JSON.stringify(draft) === work.saved) return stored;
  // Play replaces nothing without asking, since a change may be meant for one battle.
  const how = purpose === "play" ? {} : { origin, copy: purpose === "copy" };
  const place = await placeToSave(draft.plan.name, scenarios, how);
  if (!place) return null;
  const renamed = place.name !== draft.plan.name;
  draft.plan.name = place.name;
  const { file } = renamed ? await judge(draft) : ready;
  const sent = await upload(new File([file], place.name));
  const saved = await storeScenario({ file: sent, house_rules: draft.house_rules }, place.over);
  if (renamed) work.plan.name = place.name;
  await listMaps();
  markSaved(saved, draft);
  return saved;
}

/** @param {boolean} copy */
export async function save(copy) {
  const saved = await store(copy ? "copy" : "save");
  if (saved) toast(`${saved.name} is saved among your scenarios.`, "success");
}

export async function play() {
  const saved = await store("play");
  if (saved) await leaveFor(`/?scenario=${saved.id}`);
}

export async function download() {
  const ready = await readyDraft();
  if (ready) await saveFile("/drafts/download", ready.draft);
}
