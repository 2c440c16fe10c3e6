// The dialog that starts a battle. The options that it shows are the ones that are sent.
import { get, post } from "../api.js";
import { fill, find } from "../dom.js";
import { sentence } from "../format.js";
import { allowTimeToSee } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { listRuleSets, ruleSetChooser } from "../widgets/rule_sets.js";
import { houseNote, sideTerms } from "../widgets/side_terms.js";
import { chosenFile, chosenPlayers, dialogAt, playerRows, submitting, trying } from "./dialogs.js";
import { showSeats } from "./seats.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Required<Schemas["MoreRules"]>} Rules */

/** @type {Rules} */
const NO_RULES = { rule_set: "", house_rules: null };

const dialog = dialogAt("#set-up");
const form = find("form", HTMLFormElement, dialog);
const sides = find("#set-up-sides");
const fileField = find("#house-rules", HTMLInputElement);
const removeFile = find("#no-house-rules");
const options = [...form.querySelectorAll("select")].filter((select) => select.dataset.option);

let id = "";
/** The options that the user has set, which no file changes. @type {Set<EventTarget | null>} */
const chosen = new Set();
/** @type {Schemas["ListedRuleSet"][]} */
let ruleSets = [];
/** The rules that the dialog shows. @type {Rules} */
let shown = NO_RULES;
/** Those last asked for. @type {Rules} */
let wanted = NO_RULES;
/** It settles once those are shown, or refused. @type {Promise<unknown>} */
let previewing = Promise.resolve();
/** @type {Schemas["SetUp"]} */
let setUp;

function draw() {
  const { setting, house_rules: own, warnings } = setUp;
  for (const select of options.filter((each) => !chosen.has(each)))
    select.value = setting.options[select.dataset.option ?? ""];
  const chooser = ruleSetChooser({
    ruleSets,
    chosen: wanted.rule_set,
    choose: (rule_set) => ask(async () => ({ ...wanted, rule_set })),
    none: own ? `Its own: ${own.badge?.name ?? "house rules"}` : undefined,
    badge: setting.rule_set,
  });
  fill(find("#set-up-rules"), chooser);
  fill(find("#set-up-warnings"), warnings.map(sentence).join("\n"));
  for (const link of form.querySelectorAll("a"))
    link.search = shown.rule_set && `rule_set=${shown.rule_set}`;
  removeFile.hidden = !fileField.value;
}

/**
 * Rules that are refused are taken out of their field, so that what is shown is what is played.
 * @param {() => Promise<Rules>} read
 */
function ask(read) {
  async function preview() {
    try {
      wanted = await read();
      draw();
      setUp = await post("/scenarios/{id}/preview", { id }, wanted);
      shown = wanted;
    } catch (error) {
      if (wanted.house_rules !== shown.house_rules || !shown.house_rules) {
        fileField.value = "";
        shown = { ...shown, house_rules: null };
        setUp = await post("/scenarios/{id}/preview", { id }, shown);
      }
      throw error;
    } finally {
      wanted = shown;
      draw();
    }
  }
  const asked = previewing.then(preview, preview);
  previewing = asked;
  return trying(dialog, () => asked).then(() => {
    if (previewing === asked) previewing = Promise.resolve();
  });
}

/** A press that comes while rules are being refused starts nothing. */
async function chosenRules() {
  await previewing;
  return { ...shown, options: chosenOptions() };
}

const readFile = () =>
  ask(async () => ({ ...wanted, house_rules: await chosenFile("#house-rules") }));

fileField.onchange = readFile;
removeFile.onclick = () => {
  fileField.value = "";
  fileField.focus();
  readFile();
};
form.addEventListener("change", ({ target }) => chosen.add(target));

const chosenOptions = () =>
  Object.fromEntries(options.map((select) => [select.dataset.option, select.value]));

find("#with-miniatures").onclick = submitting(dialog, async () => {
  const rules = await chosenRules();
  await leaveFor((await post("/companion/from-scenario", {}, { scenario: id, ...rules })).url);
  dialog.close();
});

form.onsubmit = submitting(dialog, async () => {
  const rules = await chosenRules();
  const players = chosenPlayers(sides);
  const battle = await post(
    "/battles",
    {},
    {
      scenario: id,
      players,
      dice: new FormData(form).get("dice") === "typed" ? "typed" : "rolled",
      ...rules,
      deploy: new FormData(form).has("deploy"),
    },
  );
  if (Object.values(players).includes("remote")) await showSeats(battle.id);
  else await leaveFor(battle.url);
  dialog.close();
});

/** @param {string} scenario */
export async function showSetUp(scenario) {
  const [usual, listed] = await Promise.all([
    get("/scenarios/{id}", { id: scenario }),
    listRuleSets(),
  ]);
  [setUp, ruleSets, shown, wanted] = [usual, listed, NO_RULES, NO_RULES];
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
  draw();
  dialog.showModal();
  allowTimeToSee();
}
