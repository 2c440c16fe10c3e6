// The form that describes a playtest. It is drawn from the draft, and the draft is what is run.
import { ApiError, get, messageOf, post, upload } from "../api.js";
import { fill, find, h, pressable, set } from "../dom.js";
import { capital, sentence, title, words } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { listRuleSets, ruleSetChooser } from "../widgets/rule_sets.js";
import { drawComparison, newComparison } from "./comparison.js";
import { blankDraft, fitDraft, loadDraft, questionOf, saveDraft, sourceOf } from "./draft.js";
import { chooser, entriesOf, fileField, optionsOf, scenarioEntries } from "./fields.js";
import { drawWorth, newWorth } from "./worth.js";

/** @import { Choices } from "./types.js" */

const MOST_COMPARISONS = 6;
const LARGEST_FILE = 1_000_000;
const TYPED = /** @type {const} */ (["battles", "seed"]);

const refusal = find("#refusal");
const steering = find("#steering", HTMLInputElement);
let draft = loadDraft();
/** @type {import("./fields.js").Entries} */
let scenarios = [];
/** @type {import("../widgets/rule_sets.js").ListedRuleSet[]} */
let ruleSets = [];
/** @type {Choices | null} */
let choices = null;
let asked = 0;
/** While new choices are on their way, the old ones stay on show and cannot be run. */
let loading = Promise.resolve();
let isLoading = true;
let isRunning = false;

/** @param {unknown} error */
const refuse = (error) =>
  fill(refusal, capital(error instanceof ApiError ? error.forForm : messageOf(error)));

function changed() {
  saveDraft(draft);
  draw();
}

/** @param {string} label @param {"file" | "houseRules"} key */
const drawFile = (label, key) =>
  fileField(label, draft[key], async (file) => {
    if (file && file.size > LARGEST_FILE)
      return fill(refusal, sentence(`${file.name} is over the limit of 1 MB`));
    try {
      draft[key] = file && (await upload(file));
      reload();
    } catch (error) {
      refuse(error);
    }
  });

/** House rules may set them, so they are listed even while their controls are folded away.
 * @param {Choices} choices */
const unusualOptions = ({ options, usual_options: usual }) =>
  Object.entries(options).flatMap(([name, values]) => {
    const chosen = draft.options[name] ?? values[0];
    if (chosen === usual[name]) return [];
    return `${capital(words(name))}: ${words(chosen)} (usually ${words(usual[name])})`;
  });

function drawScenario() {
  fill(find("#scenario"), optionsOf([...scenarios, ["", "From a file…"]], draft.scenario));
  fill(find("#scenario-file"), !draft.scenario && drawFile("Scenario file", "file"));
  /** @param {string} id */
  const choose = (id) => {
    draft.ruleSet = id;
    reload();
  };
  const none = "The scenario's own";
  fill(find("#rule-set"), ruleSetChooser({ ruleSets, chosen: draft.ruleSet, choose, none }));
  fill(find("#house-rules"), drawFile("House-rules file", "houseRules"));
  const sides = Object.entries(choices?.sides ?? {});
  fill(
    find("#description"),
    choices?.description && h("p", {}, choices.description),
    sides.map(([side, units]) => h("div", {}, h("strong", {}, `${side}: `), units.join(", "))),
    choices?.warnings.map((line) => h("p", { class: "message warning" }, sentence(line))),
  );
  const rules = choices ? [...choices.house_rules, ...unusualOptions(choices)] : [];
  fill(
    find("#rules-in-force ul"),
    rules.map((line) => h("li", {}, line)),
  );
  find("#rules-in-force").hidden = !rules.length;
}

function drawSettings() {
  /** @param {"bots" | "options"} key @param {string} name */
  const setter = (key, name) => (/** @type {string} */ value) => {
    draft[key] = { ...draft[key], [name]: value };
    changed();
  };
  const bots = entriesOf(choices?.bots ?? [], words);
  const botOf = new Map(Object.entries(draft.bots));
  fill(
    find("#bots"),
    Object.keys(choices?.sides ?? {}).map((side) =>
      chooser(`Bot for ${side}`, bots, botOf.get(side) ?? "standard", setter("bots", side)),
    ),
  );
  fill(
    find("#options"),
    Object.entries(choices?.options ?? {}).map(([name, values]) => {
      const chosen = draft.options[name] ?? values[0];
      return chooser(title(name), entriesOf(values, words), chosen, setter("options", name));
    }),
  );
}

/** @param {Choices} choices */
function questions(choices) {
  /** @param {string} button That takes the focus. @param {() => void} remove */
  const on = (button, remove) => ({
    change: changed,
    remove() {
      remove();
      changed();
      find(button).focus();
    },
  });
  const { comparisons, worth } = draft;
  const dropWorth = () => Object.assign(draft, { worth: null });
  return [
    comparisons.map((each, at) => {
      const drop = () => comparisons.splice(at, 1);
      return drawComparison(each, choices, on("#compare", drop));
    }),
    worth && drawWorth(worth, comparisons, choices, on("#worth", dropWorth)),
  ];
}

function draw() {
  drawScenario();
  drawSettings();
  fill(find("#comparisons"), choices && questions(choices));
  const { comparisons, worth } = draft;
  const ready = Boolean(choices) && !isLoading;
  fill(find("#compare"), comparisons.length ? "Vary something else too" : "Compare variants");
  set(find("#compare"), pressable(ready && comparisons.length < MOST_COMPARISONS, addComparison));
  set(find("#worth"), pressable(ready && !worth, askWorth));
  set(find("#start"), { "aria-disabled": !ready || isRunning });
  fill(find("#start"), isRunning ? "Running…" : "Run the playtest");
}

async function loadChoices() {
  const mine = ++asked;
  let found = null;
  try {
    const [listed, library] = await Promise.all([get("/scenarios", {}), listRuleSets()]);
    if (mine !== asked) return;
    ruleSets = library;
    scenarios = scenarioEntries(listed.scenarios);
    if (draft.scenario && !scenarios.some(([id]) => id === draft.scenario)) {
      draft.scenario = blankDraft().scenario;
      fill(refusal, "The scenario that you chose has been deleted. Choose another.");
    }
    const source = sourceOf(draft);
    found = source && (await post("/playtests/choices", {}, source));
  } catch (error) {
    if (mine === asked) refuse(error);
  }
  if (mine !== asked) return;
  choices = found;
  isLoading = false;
  if (choices) fitDraft(draft, choices);
  changed();
}

function reload() {
  isLoading = true;
  fill(refusal);
  changed();
  loading = loadChoices();
}

function addComparison() {
  if (!choices) return;
  const id = 1 + Math.max(0, ...draft.comparisons.map((each) => each.id));
  draft.comparisons.push(newComparison(id, choices));
  changed();
  find(`#comparison-${id} select`).focus();
}

function askWorth() {
  if (!choices) return;
  draft.worth = newWorth(draft.comparisons, choices);
  changed();
  find("#worth-panel select").focus();
}

/** Show the whole draft afresh. Nothing that it sets is left folded away. */
function restore() {
  for (const key of TYPED) find(`#${key}`, HTMLInputElement).value = draft[key];
  steering.checked = draft.steering;
  const { bots, options, houseRules } = draft;
  if (houseRules || Object.keys({ ...bots, ...options }).length)
    find("#more", HTMLDetailsElement).open = true;
  reload();
}

/** @returns {Promise<string | undefined>} The playtest's id, if it was not refused. */
async function start() {
  await loading;
  const source = sourceOf(draft);
  if (!source) fill(refusal, "Choose a scenario file first.");
  if (!source || !choices || isLoading || isRunning) return;
  fill(refusal);
  try {
    return (await post("/playtests", {}, { ...source, ...questionOf(draft, choices) })).id;
  } catch (error) {
    refuse(error);
  }
}

/** One playtest runs at a time. @param {boolean} running */
export function showRunning(running) {
  if (running === isRunning) return;
  isRunning = running;
  draw();
}

/** @param {(id: string) => unknown} onStarted */
export function setUp(onStarted) {
  const startOnce = oneAtATime(async () => {
    const id = await start();
    if (!id) return;
    showRunning(true);
    onStarted(id);
  });
  find("#setup").addEventListener("submit", (event) => {
    event.preventDefault();
    startOnce();
  });
  const scenario = find("#scenario", HTMLSelectElement);
  scenario.addEventListener("change", () => {
    draft.scenario = scenario.value;
    reload();
  });
  for (const key of TYPED) {
    const input = find(`#${key}`, HTMLInputElement);
    // Someone may have begun to type before this script arrived.
    if (input.value !== input.defaultValue) draft[key] = input.value;
    input.addEventListener("input", () => {
      draft[key] = input.value;
      saveDraft(draft);
    });
  }
  if (steering.checked) draft.steering = true;
  steering.addEventListener("change", () => {
    draft.steering = steering.checked;
    saveDraft(draft);
  });
  find("#clear").addEventListener("click", () => {
    draft = blankDraft();
    restore();
  });
  // The garage or the scenarios may have changed while the page was put by.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    draft = loadDraft();
    restore();
  });
  restore();
}
