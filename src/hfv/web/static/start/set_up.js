// The dialog that starts a battle. The options that it shows are the ones that are sent.
import { get, post, upload } from "../api.js";
import { fill, find, h } from "../dom.js";
import { sentence } from "../format.js";
import { allowTimeToSee } from "../gestures.js";
import { houseRulesNote } from "../house_rules.js";
import { leaveFor } from "../navigation.js";
import { houseNote, sideTerms } from "../widgets/side_terms.js";
import { chosenPlayers, dialogAt, playerRows, submitting, trying } from "./dialogs.js";
import { showSeats } from "./seats.js";

/** @import { Schemas } from "../types.js" */

const dialog = dialogAt("#set-up");
const form = find("form", HTMLFormElement, dialog);
const sides = find("#set-up-sides");
const fileField = find("#house-rules", HTMLInputElement);
const removeFile = find("#no-house-rules");
const options = [...form.querySelectorAll("select")].filter((select) => select.dataset.option);

let id = "";
/** The scenario with no file chosen. @type {Schemas["SetUp"]} */
let usual;
/** The options that the user has set, which no file changes. @type {Set<EventTarget | null>} */
const chosen = new Set();
/** The file, once the dialog shows what it does. @type {Promise<Schemas["Upload"] | null>} */
let houseRules = Promise.resolve(null);

/** @param {Schemas["SetUp"]} setUp */
function draw({ setting, house_rules: own, warnings }) {
  for (const select of options.filter((each) => !chosen.has(each)))
    select.value = setting.options[select.dataset.option ?? ""];
  fill(find("#set-up-rules"), own && h("div", { "data-key": id }, houseRulesNote(own)));
  fill(find("#set-up-warnings"), warnings.map(sentence).join("\n"));
  removeFile.hidden = !fileField.value;
}

function dropHouseRules() {
  fileField.value = "";
  houseRules = Promise.resolve(null);
  draw(usual);
}

/**
 * One that is refused is taken out of its field, so that it can be mended and chosen again.
 * @param {File} file
 */
async function readHouseRules(file) {
  const isCurrent = () => file === fileField.files?.[0];
  try {
    const sent = await upload(file);
    const setUp = await post("/scenarios/{id}/preview", { id }, { house_rules: sent });
    if (isCurrent()) draw(setUp);
    return sent;
  } catch (error) {
    if (isCurrent()) dropHouseRules();
    throw error;
  }
}

fileField.onchange = () => {
  const file = fileField.files?.[0];
  if (file) houseRules = readHouseRules(file);
  else dropHouseRules();
  trying(dialog, () => houseRules);
};
removeFile.onclick = () => {
  dropHouseRules();
  fileField.focus();
};
form.addEventListener("change", ({ target }) => chosen.add(target));

const chosenOptions = () =>
  Object.fromEntries(options.map((select) => [select.dataset.option, select.value]));

find("#with-miniatures").onclick = submitting(dialog, async () => {
  const rules = { house_rules: await houseRules, options: chosenOptions() };
  await leaveFor((await post("/companion/from-scenario", {}, { scenario: id, ...rules })).url);
  dialog.close();
});

form.onsubmit = submitting(dialog, async () => {
  const file = await houseRules;
  const players = chosenPlayers(sides);
  const battle = await post(
    "/battles",
    {},
    {
      scenario: id,
      players,
      dice: new FormData(form).get("dice") === "typed" ? "typed" : "rolled",
      options: chosenOptions(),
      house_rules: file,
      deploy: new FormData(form).has("deploy"),
    },
  );
  if (Object.values(players).includes("remote")) await showSeats(battle.id);
  else await leaveFor(battle.url);
  dialog.close();
});

/** @param {string} scenario */
export async function showSetUp(scenario) {
  usual = await get("/scenarios/{id}", { id: scenario });
  const { name, description, sides: forces } = usual.setting;
  id = scenario;
  chosen.clear();
  fill(find("#set-up-title"), name);
  fill(find("#set-up-description"), description);
  const { score, units } = usual.position;
  fill(
    sides,
    playerRows(
      forces.map((side, index) => [
        side.name,
        index ? "standard" : "here",
        sideTerms(side, score.sides[index], units),
      ]),
    ),
    houseNote(usual.setting, score.sides, units),
  );
  find("#set-up-deploy").hidden = !forces.some((side) => side.deploy_in);
  dropHouseRules();
  dialog.showModal();
  allowTimeToSee();
}
