// Sending a scenario's files to be saved.
import { post, put } from "./api.js";

/** @import { Saved } from "./saving.js" */
/** @import { Schemas } from "./types.js" */

/** @param {Schemas["ScenarioFiles"]} files @param {Saved} [over] The one that it replaces. */
export const storeScenario = (files, over) =>
  over
    ? put("/scenarios/{id}", { id: over.id }, { ...files, version: over.version })
    : post("/scenarios", {}, files);
