// Listing who is at the table, and starting their battle.
import { ApiError, get, messageOf, post, upload } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { confirmed, toast } from "../notices.js";
import { draftOf, saveDraft } from "./drafts.js";
import { chosenOptions, showOptions } from "./form_options.js";
import { addSide, newRecruit, sideCards, whyNotField } from "./muster_sides.js";
import { listSaved } from "./saved_battles.js";

/** @import { Schemas } from "../types.js" */
/** @import { Force } from "./muster_sides.js" */
/**
 * @typedef {object} Draft
 * @property {string | null} name Null until the user types one.
 * @property {string} ground
 * @property {Force[]} sides
 * @property {Record<string, string>} options
 * @property {Schemas["Upload"] | null} houseRules
 * @property {boolean} unsaved Whether it has changed since it last started a battle.
 */

const DRAFT = "companion-muster";
const USUAL_NAME = "Kitchen table";
const PATIENCE_MS = 20_000;

const form = find("#muster", HTMLFormElement);
const name = find("#name", HTMLInputElement);
const ground = find("#ground", HTMLSelectElement);
const filePicker = find("#house-rules", HTMLInputElement);
let { designs } = await get("/designs", {});
/** @type {string[]} */
let takenNames = [];
/** @type {Draft} */
let draft = draftOf(DRAFT) ?? newDraft();
let readingFile = Promise.resolve();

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
    draft.sides[0].units.push(newRecruit(design));
    toast(`Added to ${draft.sides[0].name}, in the battle that you were setting up.`);
  } else {
    draft = newDraft(design);
  }
  saveDraft(DRAFT, draft);
}

function freeName() {
  let free = USUAL_NAME;
  for (let number = 2; takenNames.includes(free); number++) free = `${USUAL_NAME} ${number}`;
  return free;
}

function draw() {
  set(name, { value: draft.name ?? freeName() });
  ground.value = draft.ground;
  showOptions(draft.options);
  fill(find("#sides"), sideCards({ sides: draft.sides, designs, changed }));
  fill(
    find("#chosen-rules"),
    draft.houseRules && [
      h("span", { class: "grow" }, "House rules: ", h("b", {}, draft.houseRules.name)),
      h("button", { type: "button", onclick: () => useHouseRules(null, {}) }, "Remove the file"),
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
  Object.assign(draft, { houseRules, options });
  changed();
}

/** @param {File} file */
async function readHouseRules(file) {
  try {
    const read = await upload(file);
    const { options, warnings } = await post("/companion/house-rules", {}, read);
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
  await readingFile;
  ({ designs } = await get("/designs", {}, patience)); // another tab may have changed the garage
  draw();
  if (!name.value.trim()) throw new Error("Give the battle a name.");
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
    draft.unsaved = false;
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
  draft.options = chosenOptions();
  changed();
});
filePicker.addEventListener("change", () => {
  if (filePicker.files?.length) readingFile = readHouseRules(filePicker.files[0]);
});
find("#clear").addEventListener("click", async () => {
  if (draft.unsaved && !(await confirmed("Clear all that you have filled in?", "Clear"))) return;
  draft = newDraft();
  saveDraft(DRAFT, draft);
  showProblem("");
  draw();
});
// Back may bring this page out of the browser's memory, as it was when it was left.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  draft = draftOf(DRAFT) ?? draft;
  showSaved();
});

const sent = new URLSearchParams(location.search).has("design");
receiveDesign();
draw();
form.hidden = false;
await showSaved();
// The stored battles come first, and may push the form off the screen.
if (sent) form.scrollIntoView();
