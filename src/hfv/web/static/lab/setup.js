// The form that describes a playtest.

import { post, upload } from "../api.js";
import { capital, fill, find, words } from "../dom.js";
import { Comparison } from "./comparison.js";
import { chooser, entriesOf } from "./fields.js";

const MOST_COMPARISONS = 6;
const RENEGADE = "stock-offensive-6";

const scenario = find("#scenario", HTMLSelectElement);
const scenarioFile = find("#scenario-file", HTMLInputElement);
const houseRules = find("#house-rules", HTMLInputElement);
const refusal = find("#refusal");

/** @type {import("./types.js").Choices | null} */
let choices = null;
/** @type {Comparison[]} */
let comparisons = [];
/** @type {Record<string, string>} */
let bots = {};
/** @type {Record<string, string>} */
let options = {};
let asked = 0;

/** @param {HTMLInputElement} input */
const uploaded = (input) => (input.files?.length ? upload(input.files[0]) : null);

async function source() {
  return {
    scenario: scenario.value || (await uploaded(scenarioFile)),
    house_rules: await uploaded(houseRules),
  };
}

function draw() {
  const allBots = entriesOf(choices?.bots ?? [], words);
  fill(find("#description"), choices?.description);
  fill(
    find("#bots"),
    Object.keys(choices?.sides ?? {}).map((side) =>
      chooser(`Bot for ${side}`, allBots, bots[side] ?? "standard", (bot) => (bots[side] = bot)),
    ),
  );
  fill(
    find("#options"),
    Object.entries(choices?.options ?? {}).map(([name, values]) =>
      chooser(
        capital(words(name)),
        entriesOf(values, words),
        options[name],
        (value) => (options[name] = value),
      ),
    ),
  );
  fill(
    find("#comparisons"),
    comparisons.map((each) => each.element),
  );
  fill(find("#compare"), comparisons.length ? "Vary something else too" : "Compare variants");
  find("#compare", HTMLButtonElement).disabled = !choices || comparisons.length >= MOST_COMPARISONS;
  for (const id of ["#worth", "#start"]) find(id, HTMLButtonElement).disabled = !choices;
}

async function loadChoices() {
  const mine = ++asked;
  find("#scenario-field").hidden = scenario.value !== "";
  const sidesBefore = JSON.stringify(choices?.sides);
  choices = null;
  fill(refusal);
  draw();
  try {
    const from = await source();
    const found = from.scenario ? await post("/playtests/choices", from) : null;
    if (mine !== asked) return;
    choices = found;
  } catch (error) {
    if (mine === asked) fill(refusal, /** @type {Error} */ (error).message);
    return;
  }
  if (JSON.stringify(choices?.sides) !== sidesBefore) {
    // What was said of other sides and units no longer applies.
    comparisons = comparisons.filter((each) => ["option", "number", "figure"].includes(each.kind));
    bots = {};
  }
  draw();
}

/** @param {{kind?: string, subject?: string, values?: string[]}} [start] */
function addComparison(start) {
  if (!choices) return;
  const added = new Comparison(
    choices,
    () => {
      comparisons = comparisons.filter((each) => each !== added);
      draw();
      find("#compare").focus();
    },
    start,
  );
  comparisons.push(added);
  draw();
  added.element.querySelector("select")?.focus();
}

function askWorth() {
  const subject = Object.keys(choices?.sides ?? {})[1];
  comparisons = [];
  addComparison({ kind: "design", subject, values: [RENEGADE] });
  addComparison({ kind: "count", subject, values: ["1..8"] });
}

/** @param {(id: string) => unknown} onStarted */
export function setUp(onStarted) {
  for (const input of [scenario, scenarioFile, houseRules])
    input.addEventListener("change", loadChoices);
  find("#compare").addEventListener("click", () => addComparison());
  find("#worth").addEventListener("click", askWorth);
  find("#setup").addEventListener("submit", async (event) => {
    event.preventDefault();
    fill(refusal);
    if (comparisons.some((each) => !each.values.length)) {
      fill(refusal, "Tick at least one value in each comparison, or remove it.");
      return;
    }
    const seed = find("#seed", HTMLInputElement);
    try {
      const started = await post("/playtests", {
        ...(await source()),
        battles: find("#battles", HTMLInputElement).valueAsNumber,
        seed: seed.value ? seed.valueAsNumber : null,
        bots,
        options,
        vary: comparisons.map((each) => each.vary),
      });
      onStarted(started.id);
    } catch (error) {
      fill(refusal, capital(/** @type {Error} */ (error).message));
    }
  });
  loadChoices();
}
