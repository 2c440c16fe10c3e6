// What a draft is put together from.
import { get, messageOf } from "../api.js";
import { fieldable } from "../catalogue.js";
import { fill, find, set } from "../dom.js";

const loading = Promise.all([
  get("/drafts/kit", {}),
  get("/garage/catalogue", {}),
  fieldable(),
  get("/scenarios", {}),
]);
loading.catch((error) => fill(set(find("#verdict"), { class: "message error" }), messageOf(error)));

export const [kit, catalogue, designs, { scenarios: maps }] = await loading;
