// What a draft is put together from.
import { get, messageOf } from "../api.js";
import { fieldable } from "../catalogue.js";
import { fill, find, set } from "../dom.js";

/** The scenarios, as they were last listed. @type {import("../types.js").Schemas["ListedScenario"][]} */
export let maps = [];

export async function listMaps() {
  maps = (await get("/scenarios", {})).scenarios;
  return maps;
}

const loading = Promise.all([
  get("/drafts/kit", {}),
  get("/garage/catalogue", {}),
  fieldable(),
  listMaps(),
]);
loading.catch((error) => fill(set(find("#verdict"), { class: "message error" }), messageOf(error)));

const loaded = await loading;
export const [kit, catalogue] = loaded;
export const designs = [...loaded[2], ...kit.unarmed];
