// Choosing a scenario or listing who is at the table, and starting their battle.
import { ApiError, get, messageOf, post, upload } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { confirmed, toast } from "../notices.js";
import { printButton } from "../widgets/print_kit.js";
import { badgeOf, listRuleSets, ruleSetChooser, ruleSetInAddress } from "../widgets/rule_sets.js";
import { draftOf, saveDraft } from "./drafts.js";
import { chosenOptions, designsUnder, showOptions } from "./form_options.js";
import { addSide, newRecruit, sideCards, whyNotField } from "./muster_sides.js";
import { listSaved } from "./saved_battles.js";
import { scenarioCard, scenarioOptions } from "./scenario_choice.js";

/** @import { Schemas } from "../types.js" */
/** @import { Force } from "./muster_sides.js" */
/** @typedef {Pick<Draft, "options" | "houseRules" | "ruleSet"> & {id: string}} Chosen */
/**
 * @typedef {object} Draft
 * @property {string | null} name Null until the user types one.
 * @property {string} ground
 * @property {Force[]} sides
 * @property {Record<string, string>} options
 * @property {Schemas["Upload"] | null} houseRules
 * @property {string} [ruleSet] An id. Any file of house rules goes on top.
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
let [{ designs }, { scenarios }, ruleSets] = await Promise.all([
  get("/designs", {}),
  get("/scenarios", {}),
  listRuleSets(),
]);
/** What the chosen scenario holds. @type {Schemas["SetUp"] | null} */
let setUp = null;
/** @type {string[]} */
let takenNames = [];
/** @type {Draft} */
let draft = draftOf(DRAFT) ?? newDraft();
/** A file or a scenario that is on its way. The battle waits for it. */
let reading = Promise.resolve();

/** The options, and the rule set or house rules, on show. */
const rules = () => draft.scenario ?? draft;
const ruleSet = () => rules().ruleSet ?? "";

/** The rule set and the performance chart decide which are legal. @param {AbortSignal} [patience] */
async function judgeDesigns(patience) {
  if (!draft.scenario) designs = await designsUnder(ruleSet(), draft.options, patience);
}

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

/** @param {string} id @param {Pick<Draft, "houseRules" | "ruleSet">} under */
const preview = (id, { houseRules, ruleSet = "" }) =>
  post("/scenarios/{id}/preview", { id }, { house_rules: houseRules, rule_set: ruleSet });

/**
 * The rule set that is on show stays chosen.
 * @param {string} id Empty for none. @param {Chosen | null} [kept] As it was before a reload.
 */
async function chooseScenario(id, kept) {
  try {
    const under = kept ?? { houseRules: null, ruleSet: ruleSet() };
    setUp = id ? await preview(id, under) : null;
    draft.scenario = setUp && (kept ?? { id, options: setUp.setting.options, ...under });
    showProblem("");
  } catch (error) {
    draft.scenario = setUp = null;
    toast(`That scenario was not opened. ${capital(messageOf(error))}`, "error");
  }
  await judgeAndDraw();
}

async function judgeAndDraw() {
  await judgeDesigns().catch((error) => showProblem(messageOf(error)));
  saveDraft(DRAFT, draft);
  draw();
}

/**
 * They set the options. If they are refused, nothing changes.
 * @param {Partial<Pick<Draft, "houseRules" | "ruleSet">>} changes
 */
async function useRules(changes) {
  const under = { houseRules: rules().houseRules, ruleSet: ruleSet(), ...changes };
  let options;
  if (draft.scenario) {
    setUp = await preview(draft.scenario.id, under);
    options = setUp.setting.options;
  } else if (under.houseRules) {
    const read = await post(
      "/companion/house-rules",
      { rule_set: under.ruleSet },
      under.houseRules,
    );
    if (changes.houseRules && read.warnings.length) toast(read.warnings.join("\n"), "warning");
    options = read.options;
  } else {
    options = optionsOf(await badgeOf(under.ruleSet));
  }
  Object.assign(rules(), under, { options });
  showProblem("");
  await judgeAndDraw();
}

/** @param {string} id Empty for none. */
async function chooseRuleSet(id) {
  try {
    await useRules({ ruleSet: id });
  } catch (error) {
    toast(`That rule set was not used. ${capital(messageOf(error))}`, "error");
    fill(find("#rule-set")); // or its list would go on showing that one
    draw();
  }
}

/** @param {Schemas["RuleSetBadge"] | null} badge @returns {Record<string, string>} */
const optionsOf = (badge) =>
  Object.fromEntries(
    (badge?.changes ?? [])
      .filter((change) => change.section === "options")
      .map((change) => [change.id, String(change.figures[0].value)]),
  );

/** The garage and the workshop send rules in the address. They are chosen once. */
async function receiveRules() {
  const chart = new URLSearchParams(location.search).get("performance_chart");
  if (ruleSetInAddress()) await chooseRuleSet(ruleSetInAddress());
  if (chart !== "on") return;
  rules().options = { ...rules().options, "performance-chart": chart };
  await judgeAndDraw();
}

function dropDeletedRuleSets() {
  for (const each of [draft, draft.scenario]) {
    if (!each?.ruleSet || ruleSets.some(({ id }) => id === each.ruleSet)) continue;
    each.ruleSet = "";
    toast("The rule set that was chosen has been deleted.", "warning");
  }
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
  // A name that changed under the caret would lose its selection, and take what is typed on its end.
  if (name !== document.activeElement) set(name, { value: draft.name ?? freeName() });
  ground.value = draft.ground;
  const { options, houseRules } = rules();
  showOptions(options);
  fill(scenarioPicker, scenarioOptions(scenarios, draft.scenario?.id ?? ""));
  const none = scenarios.some((each) => each.id === draft.scenario?.id && each.has_house_rules)
    ? "The scenario's own"
    : "Stock rules";
  const choose = (/** @type {string} */ id) => {
    reading = reading.then(() => chooseRuleSet(id));
  };
  fill(find("#rule-set"), ruleSetChooser({ ruleSets, chosen: ruleSet(), choose, none }));
  find("#ground-field").hidden = find("#sides").hidden = Boolean(setUp);
  set(name.closest("label") ?? name, { class: setUp ? "field whole" : "field" });
  fill(find("#chosen-scenario"), setUp && scenarioCard(setUp));
  fill(
    find("#scenario-kit"),
    draft.scenario &&
      printButton("/scenarios/{id}/print", draft.scenario.id, {
        label: "Print the kit…",
        rules: () => ({
          options: chosenOptions(),
          house_rules: rules().houseRules,
          rule_set: ruleSet(),
        }),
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

function dropHouseRules() {
  reading = reading
    .then(() => useRules({ houseRules: null }))
    .catch((error) => showProblem(messageOf(error)));
}

/** @param {File} file */
async function readHouseRules(file) {
  try {
    await useRules({ houseRules: await upload(file) });
    changed();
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
  await judgeDesigns(patience); // another tab may have changed the garage
  draw();
  if (!name.value.trim()) throw new Error("Give the battle a name.");
  if (draft.scenario) {
    const { id: scenario, houseRules } = draft.scenario;
    const asked = { scenario, name: name.value.trim(), options: chosenOptions() };
    const battle = { ...asked, house_rules: houseRules, rule_set: ruleSet() };
    return (await post("/companion/from-scenario", {}, battle, patience)).url;
  }
  const muster = {
    name: name.value.trim(),
    ground: /** @type {Schemas["NewCompanion"]["ground"]} */ (draft.ground),
    options: chosenOptions(),
    sides: draft.sides.map(forceOf),
    house_rules: draft.houseRules,
    rule_set: ruleSet(),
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
  reading = reading.then(judgeAndDraw);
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
  reading = reading.then(judgeAndDraw);
});
// Back may bring this page out of the browser's memory, as it was when it was left.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  draft = draftOf(DRAFT) ?? draft;
  reading = chooseScenario(draft.scenario?.id ?? "", draft.scenario);
  showSaved();
});

const sent = ["design", "scenario", "rule_set"].some((key) =>
  new URLSearchParams(location.search).has(key),
);
const received = history.state?.received;
dropDeletedRuleSets();
receiveDesign();
await receiveScenario();
if (sent && !received) {
  history.replaceState({ received: true }, "");
  await receiveRules();
}
form.hidden = false;
await showSaved();
// The stored battles come first, and may push the form off the screen.
if (sent) form.scrollIntoView();
