// The lab's page for two rule sets. The form and the comparison on show are in the page's address.
import { downloadLink, get, messageOf, post } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { sentence } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { listRuleSets, ruleSetChooser } from "../widgets/rule_sets.js";
import {
  drawEarlier,
  drawProgress,
  goToRun,
  pause,
  supplementLink,
  unlessUnreachable,
} from "./progress.js";
import { card } from "./results.js";

/** @import { Schemas } from "../types.js" */

const address = new URLSearchParams(location.search);
const [battles, seed] = ["#battles", "#seed"].map((id) => find(id, HTMLInputElement));
/** @type {Schemas["ListedRuleSet"][] | null} */
let ruleSets = null;
let isRunning = false;

/** @param {"rule_set" | "against" | "run"} key */
const chosen = (key) => address.get(key) ?? "";

/** @param {string} key @param {string} value */
function remember(key, value) {
  address.set(key, value);
  history.replaceState(null, "", `?${address}`);
}

/** @param {unknown} error */
const refuse = (error) => fill(find("#refusal"), sentence(messageOf(error)));

function drawForm() {
  /** @param {"rule_set" | "against"} key @param {string} label */
  const chooser = (key, label) =>
    ruleSets &&
    ruleSetChooser({
      ruleSets,
      label,
      chosen: chosen(key),
      choose(id) {
        remember(key, id);
        fill(find("#refusal"));
        drawForm();
      },
    });
  fill(find("#rule-sets"), chooser("rule_set", "Rule set"), chooser("against", "Compared with"));
  set(find("#start"), { "aria-disabled": !ruleSets || isRunning });
  fill(find("#start"), isRunning ? "Running…" : "Compare them");
}

/** @param {string} name @param {string[]} lines */
const changesOf = (name, lines) =>
  lines.length > 0 &&
  h(
    "details",
    { class: "house-rules" },
    h("summary", {}, `What ${name} changes in the rules`),
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, line)),
    ),
  );

/** @param {Schemas["ComparisonPage"]} page */
function draw({ progress, answer, warnings, caveat, tables, summary }) {
  const { id, running } = progress;
  drawProgress(progress, (name) => downloadLink("/comparisons/{id}/files/{name}", { id, name }));
  isRunning = running;
  drawForm();
  fill(
    find("#notices"),
    warnings.map((line) => h("p", { class: "message warning" }, line)),
    h("p", { class: "message answer", role: "status", "data-key": "answer" }, answer),
    changesOf(summary.rule_set, summary.changes),
    changesOf(summary.against, summary.against_changes),
    h("p", { class: "hint" }, caveat),
  );
  fill(find("#downloads"), tables.length > 0 && supplementLink(id));
  const shifts = [summary.overall, summary.wins];
  fill(
    find("#tables"),
    tables.map((table, at) => card(table, {}, (row) => shifts[at][row].clear)),
  );
}

async function listEarlier() {
  const { comparisons } = await get("/comparisons", {});
  drawEarlier(comparisons, chosen("run"));
  return comparisons;
}

/** Follow a comparison until it ends. @param {string} id */
async function show(id) {
  const focused = document.activeElement;
  remember("run", id);
  try {
    for (let first = true; ; first = false) {
      const page = await get("/comparisons/{id}", { id }).catch(unlessUnreachable);
      if (page) draw(page);
      if (first) goToRun(focused);
      if (page && !page.progress.running) return void (await listEarlier());
      await pause();
    }
  } catch (error) {
    find("#run").hidden = true;
    isRunning = false;
    drawForm();
    refuse(error);
  }
}

const start = oneAtATime(async () => {
  if (!ruleSets || isRunning) return;
  const [rule_set, against] = [chosen("rule_set"), chosen("against")];
  if (rule_set === against) return refuse("Choose two different rule sets");
  fill(find("#refusal"));
  const amounts = { battles: Number(battles.value), seed: seed.value ? Number(seed.value) : null };
  await post("/comparisons", {}, { rule_set, against, ...amounts }).then(
    ({ id }) => show(id),
    refuse,
  );
});

async function open() {
  ruleSets = await listRuleSets();
  if (!address.has("rule_set")) remember("rule_set", ruleSets[0]?.id ?? "");
  drawForm();
  const comparisons = await listEarlier();
  const id = chosen("run") || comparisons.find((each) => each.running)?.id;
  if (id && !isRunning) await show(id);
}

for (const input of [battles, seed]) {
  input.value = address.get(input.id) ?? input.value;
  input.addEventListener("input", () => remember(input.id, input.value));
}
find("#setup").addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
find("#cancel").addEventListener(
  "click",
  oneAtATime(() =>
    post("/comparisons/{id}/cancel", { id: chosen("run") }, undefined).catch(refuse),
  ),
);
open().catch(refuse);
