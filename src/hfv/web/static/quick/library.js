// What a draft is put together from.
import { get, messageOf } from "../api.js";
import { fill, find, set } from "../dom.js";
import { listRuleSets } from "../widgets/rule_sets.js";

/** The scenarios, as they were last listed. @type {import("../types.js").Schemas["ListedScenario"][]} */
export let maps = [];

export async function listMaps() {
  maps = (await get("/scenarios", {})).scenarios;
  return maps;
}

const loading = Promise.all([get("/drafts/kit", {}), listRuleSets(), listMaps()]);
loading.catch((error) => fill(set(find("#verdict"), { class: "message error" }), messageOf(error)));

export const [kit, ruleSets] = await loading;
