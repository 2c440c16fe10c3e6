// Choosing a scenario or listing who is at the table, and starting their battle.
import { ApiError, get, messageOf, post, upload } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { confirmed, toast } from "../notices.js";
import { printButton } from "../widgets/print_kit.js";
import { draftOf, saveDraft } from "./drafts.js";
import { chosenOptions, showOptions } from "./form_options.js";
import { addSide, newRecruit, sideCards, whyNotField } from "./muster_sides.js";
import { listSaved } from "./saved_battles.js";
import { scenarioCard, scenarioOptions } from "./scenario_choice.js";

/** @import { Schemas } from "../types.js" */
/** @import { Force } from "./muster_sides.js" */
/** @typedef {Pick<Draft, "options" | "houseRules"> & {id: string}} Chosen */
/**
 * @typedef {object} Draft
 * @property {string | null} name Null until the user types one.
 * @property {string} ground
 * @property {Force[]} sides
 * @property {Record<string, string>} options
 * @property {Schemas["Upload"] | null} houseRules
 * @property {Chosen | null} [scenario] While one is chosen, the sides and rules above wait.
 * @property {boolean} unsaved Whether it has changed since it last started a battle.
 */

const DRAFT = "companion-muster";
const USUAL_NAME = "Kitchen table";
const LONGEST_STEM = 76; // of a name, leaving room for its number
const PATIENCE_MS = 20_000;

const form = find("#muster", HTMLFormElement);
const name = find("#name", HTMLInputElement);
const ground = find("#ground", HTMLSelectElement);
const filePicker = find("#house-rules", HTMLInputElement);
const scenarioPicker = find("#scenario", HTMLSelectElement);
let [{ designs }, { scenarios }] = await Promise.all([get("/designs", {}), get("/scenarios", {})]);
/** What the chosen scenario holds. @type {Schemas["SetUp"] | null} */
let setUp = null;
/** @type {string[]} */
let takenNames = [];
/** @type {Draft} */
let draft = draftOf(DRAFT) ?? newDraft();
/** A file or a scenario that is on its way. The battle waits for it. */
let reading = Promise.resolve();

/** The options and house rules on show. */
const rules = () => draft.scenario ?? draft;

/** @returns {Draft} */
function newDraft(design = designs.find((each) => !each.stock && !each.problem)?.id ?? "picket") {
  /** @type {Force[]} */
  const sides = [];
  addSide(sides, design);
  addSide(sides, "walker-hunter");
  const usual = ground.options[0].value;
  return { name: null, ground: usual, sides, options: {}, houseRules: null, unsaved: false };
}

/** The garage sends a design in the address. It joins a muster that is being filled in, once. */
function receiveDesign() {
  const design = new URLSearchParams(location.search).get("design");
  if (design === null || history.state?.received) return;
  history.replaceState({ received: true }, "");
  if (draft.unsaved) {
    draft.scenario = null;
    draft.sides[0].units.push(newRecruit(design));
    toast(`Added to ${draft.sides[0].name}, in the battle that you were setting up.`);
  } else {
    draft = newDraft(design);
  }
  saveDraft(DRAFT, draft);
}

/** @param {string} id Empty for none. @param {Chosen | null} [kept] As it was before a reload. */
async function chooseScenario(id, kept) {
  try {
    const houseRules = kept?.houseRules ?? null;
    setUp = id ? await post("/scenarios/{id}/preview", { id }, { house_rules: houseRules }) : null;
    draft.scenario = setUp && (kept ?? { id, options: setUp.setting.options, houseRules });
    showProblem("");
  } catch (error) {
    draft.scenario = setUp = null;
    toast(`That scenario was not opened. ${capital(messageOf(error))}`, "error");
  }
  saveDraft(DRAFT, draft);
  draw();
}

/** The start page sends a scenario in the address. It is chosen once, and may then be changed. */
function receiveScenario() {
  const sent = history.state?.received
    ? null
    : new URLSearchParams(location.search).get("scenario");
  if (!sent) return chooseScenario(draft.scenario?.id ?? "", draft.scenario);
  history.replaceState({ received: true }, "");
  return chooseScenario(sent);
}

function freeName() {
  const usual = setUp?.setting.name.slice(0, LONGEST_STEM) ?? USUAL_NAME;
  let free = usual;
  for (let number = 2; takenNames.includes(free); number++) free = `${usual} ${number}`;
  return free;
}

function draw() {
  set(name, { value: draft.name ?? freeName() });
  ground.value = draft.ground;
  const { options, houseRules } = rules();
  showOptions(options);
  fill(scenarioPicker, scenarioOptions(scenarios, draft.scenario?.id ?? ""));
  find("#ground-field").hidden = find("#sides").hidden = Boolean(setUp);
  set(name.closest("label") ?? name, { class: setUp ? "field whole" : "field" });
  fill(find("#chosen-scenario"), setUp && scenarioCard(setUp));
  fill(
    find("#scenario-kit"),
    draft.scenario &&
      printButton("/scenarios/{id}/print", draft.scenario.id, {
        label: "Print the kit…",
        rules: () => ({ options: chosenOptions(), house_rules: rules().houseRules }),
      }),
  );
  fill(find("#sides"), !setUp && sideCards({ sides: draft.sides, designs, changed }));
  fill(
    find("#chosen-rules"),
    houseRules && [
      h("span", { class: "grow" }, "House rules: ", h("b", {}, houseRules.name)),
      h("button", { type: "button", onclick: dropHouseRules }, "Remove the file"),
    ],
  );
}

function changed() {
  draft.unsaved = true;
  saveDraft(DRAFT, draft);
  showProblem("");
  draw();
}

/** @param {string} text */
function showProblem(text) {
  fill(find("#problem"), capital(text));
  if (text) find("#problem").scrollIntoView({ block: "nearest" });
}

/** @param {Schemas["Upload"] | null} houseRules @param {Record<string, string>} options */
function useHouseRules(houseRules, options) {
  Object.assign(rules(), { houseRules, options });
  changed();
}

function dropHouseRules() {
  const id = draft.scenario?.id;
  if (id) reading = reading.then(() => chooseScenario(id));
  else useHouseRules(null, {});
}

/** What a file would do, on top of any scenario. @param {Schemas["Upload"]} file */
async function tryHouseRules(file) {
  if (!draft.scenario) return post("/companion/house-rules", {}, file);
  setUp = await post("/scenarios/{id}/preview", { id: draft.scenario.id }, { house_rules: file });
  return { options: setUp.setting.options, warnings: [] };
}

/** @param {File} file */
async function readHouseRules(file) {
  try {
    const read = await upload(file);
    const { options, warnings } = await tryHouseRules(read);
    useHouseRules(read, options);
    if (warnings.length) toast(warnings.join("\n"), "warning");
  } catch (error) {
    showProblem(`That file was not used. ${messageOf(error)}`);
  }
  filePicker.value = "";
}

/** @param {Force} side */
function forceOf(side) {
  if (!side.name.trim()) throw new Error("Give each side a name.");
  if (!side.units.length) throw new Error(`${side.name} has no units; add one.`);
  const units = side.units.map(({ design, name, speed, skill }, place) => {
    const why = whyNotField(designs, design);
    if (why) throw new Error(`${side.name}, unit ${place + 1}: ${why}`);
    return {
      design,
      name: name.trim() || null,
      speed: Number(speed),
      skill: Number(skill) || null,
    };
  });
  return { name: side.name.trim(), units };
}

/** Returns the new battle's address. */
async function start() {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  await reading;
  ({ designs } = await get("/designs", {}, patience)); // another tab may have changed the garage
  draw();
  if (!name.value.trim()) throw new Error("Give the battle a name.");
  if (draft.scenario) {
    const { id: scenario, houseRules } = draft.scenario;
    const asked = { scenario, name: name.value.trim(), options: chosenOptions() };
    const battle = { ...asked, house_rules: houseRules };
    return (await post("/companion/from-scenario", {}, battle, patience)).url;
  }
  const muster = {
    name: name.value.trim(),
    ground: /** @type {Schemas["NewCompanion"]["ground"]} */ (draft.ground),
    options: chosenOptions(),
    sides: draft.sides.map(forceOf),
    house_rules: draft.houseRules,
  };
  return (await post("/companion", {}, muster, patience)).url;
}

async function showSaved() {
  takenNames = await listSaved();
  draw();
}

const startAndLeave = oneAtATime(async () => {
  try {
    const url = await start();
    // A list of units that is waiting behind a scenario has still not been used.
    draft.unsaved &&= Boolean(draft.scenario);
    saveDraft(DRAFT, draft);
    await leaveFor(url);
  } catch (error) {
    const silence = error instanceof ApiError && error.status === 0;
    showProblem(
      silence
        ? "The server did not answer. If the battle did start, it will be under Carry on, above."
        : messageOf(error),
    );
    if (silence) listSaved().catch(() => {}); // the line above has said it
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  startAndLeave();
});
name.addEventListener("input", () => {
  draft.name = name.value;
  changed();
});
ground.addEventListener("input", () => {
  draft.ground = ground.value;
  changed();
});
find(".options").addEventListener("input", () => {
  rules().options = chosenOptions();
  changed();
});
scenarioPicker.addEventListener("change", () => {
  const id = scenarioPicker.value;
  reading = reading.then(() => chooseScenario(id));
});
filePicker.addEventListener("change", () => {
  const file = filePicker.files?.[0];
  if (file) reading = reading.then(() => readHouseRules(file));
});
find("#clear").addEventListener("click", async () => {
  if (draft.unsaved && !(await confirmed("Clear all that you have filled in?", "Clear"))) return;
  draft = newDraft();
  setUp = null;
  saveDraft(DRAFT, draft);
  showProblem("");
  draw();
});
// Back may bring this page out of the browser's memory, as it was when it was left.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  draft = draftOf(DRAFT) ?? draft;
  reading = chooseScenario(draft.scenario?.id ?? "", draft.scenario);
  showSaved();
});

const sent = ["design", "scenario"].some((key) => new URLSearchParams(location.search).has(key));
receiveDesign();
await receiveScenario();
form.hidden = false;
await showSaved();
// The stored battles come first, and may push the form off the screen.
if (sent) form.scrollIntoView();
