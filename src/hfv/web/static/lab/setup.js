// The form that describes a playtest.
import { messageOf, post, upload } from "../api.js";
import { fill, find, pressable, set } from "../dom.js";
import { capital, words } from "../format.js";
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
const options = {};
let asked = 0;
/** While new choices are on their way, the old ones stay on show and cannot be run. */
let loading = false;

/** @param {HTMLInputElement} input */
const uploaded = (input) => (input.files?.length ? upload(input.files[0]) : null);

async function source() {
  const chosen = scenario.value || (await uploaded(scenarioFile));
  return chosen ? { scenario: chosen, house_rules: await uploaded(houseRules) } : null;
}

function draw() {
  const allBots = entriesOf(choices?.bots ?? [], words);
  fill(find("#description"), choices?.description);
  fill(
    find("#bots"),
    Object.keys(choices?.sides ?? {}).map((side) =>
      chooser(`Bot for ${side}`, allBots, bots[side] ?? "standard", (bot) => {
        bots[side] = bot;
      }),
    ),
  );
  fill(
    find("#options"),
    Object.entries(choices?.options ?? {}).map(([name, values]) =>
      chooser(
        capital(words(name)),
        entriesOf(values, words),
        options[name] ?? values[0],
        (value) => {
          options[name] = value;
        },
      ),
    ),
  );
  fill(
    find("#comparisons"),
    comparisons.map((each) => each.draw()),
  );
  fill(find("#compare"), comparisons.length ? "Vary something else too" : "Compare variants");
  const ready = Boolean(choices) && !loading;
  set(
    find("#compare"),
    pressable(ready && comparisons.length < MOST_COMPARISONS, () => addComparison()),
  );
  set(find("#worth"), pressable(ready, askWorth));
  set(find("#start"), { "aria-disabled": !ready });
}

async function loadChoices() {
  const mine = ++asked;
  find("#scenario-field").hidden = scenario.value !== "";
  const sidesBefore = JSON.stringify(choices?.sides);
  loading = true;
  fill(refusal);
  draw();
  try {
    const from = await source();
    const found = from ? await post("/playtests/choices", {}, from) : null;
    if (mine !== asked) return;
    choices = found;
  } catch (error) {
    if (mine !== asked) return;
    fill(refusal, messageOf(error));
    choices = null;
  }
  loading = false;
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
  const remove = () => {
    comparisons = comparisons.filter((each) => each !== added);
    draw();
    find("#compare").focus();
  };
  const added = new Comparison(choices, { change: draw, remove }, start);
  comparisons.push(added);
  draw();
  find(`#${added.id} select`).focus();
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
  find("#setup").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!choices || loading) return;
    fill(refusal);
    if (comparisons.some((each) => !each.values.length)) {
      fill(refusal, "Tick at least one value in each comparison, or remove it.");
      return;
    }
    const seed = find("#seed", HTMLInputElement);
    try {
      const from = await source();
      if (!from) return;
      const started = await post(
        "/playtests",
        {},
        {
          ...from,
          battles: find("#battles", HTMLInputElement).valueAsNumber,
          seed: seed.value ? seed.valueAsNumber : null,
          bots,
          options,
          vary: comparisons.map((each) => each.vary),
        },
      );
      onStarted(started.id);
    } catch (error) {
      fill(refusal, capital(messageOf(error)));
    }
  });
  loadChoices();
}
