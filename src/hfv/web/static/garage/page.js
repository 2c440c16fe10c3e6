// The garage page: every edit goes to the server, and what it answers is drawn.
import { ApiError, get, link, post, put } from "../api.js";
import { ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { saveFile } from "../download.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { toast } from "../notices.js";
import { placeToSave, savingStatus } from "../saving.js";
import { mayDiscard, UnsavedDrafts } from "../unsaved_drafts.js";
import { showDamage } from "./damage_chart.js";
import { BLANK, Draft, filledOut, movedTo, without } from "./draft.js";
import { fallTables, figuresTable } from "./figures.js";
import { arcPlans } from "./fire_arcs.js";
import { diagram } from "./hard_points.js";
import { entryOptions, fetchEntries, showLibrary } from "./library.js";
import { showPrinting } from "./print_dialog.js";
import { brokenRules, fittedList, totals } from "./summary.js";
import { pickWeapon } from "./weapon_picker.js";

/** @import { Catalogue, Design, Entry, Fitting, Subject } from "./types.js" */

const name = find("#name", HTMLInputElement);
const description = find("#description", HTMLInputElement);
const file = find("#file", HTMLInputElement);
const [chassis, skill, rival, target] = ["#chassis", "#skill", "#rival", "#target"].map((id) =>
  find(id, HTMLSelectElement),
);

const blank = () => new Draft(BLANK, null);

/** @type {UnsavedDrafts<Pick<Draft, "design" | "origin">>} */
const unsavedDrafts = new UnsavedDrafts("garage", find("#unsaved"), ({ design, origin }) =>
  attempt(() => load(new Draft(design, origin))),
);

/** @type {Catalogue} */
let catalogue;
/** @type {import("../widgets/types.js").Rules} */
let rules = {};
/** @type {Entry[]} */
let entries = [];
/** @type {Subject[]} */
let subjects = [];
let draft = blank();
let edits = 0;

/** Do something, and show why if it fails. @param {() => unknown} work */
async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(find("#trouble"), error.forForm).scrollIntoView({ block: "nearest" });
  }
}

/** @param {EventTarget} element @param {string} event @param {() => unknown} work */
const when = (element, event, work) =>
  element.addEventListener(event, () => {
    fill(find("#trouble"));
    attempt(work);
  });

const mounts = (id = draft.design.chassis) =>
  catalogue.mounts[catalogue.chassis[id]["hard-points"]];

/** @param {Design} design @returns {Promise<Subject>} */
const appraised = async (design) => ({
  design,
  chassis: catalogue.chassis[design.chassis],
  appraisal: await post("/garage/check", {}, { design }),
});

async function refresh() {
  const edit = ++edits;
  drawState();
  const other = entries
    .filter((entry) => entry.id === rival.value)
    .map((entry) => filledOut(entry.design));
  const answers = await Promise.all([draft.named, ...other].map(appraised));
  if (edit !== edits) return;
  subjects = answers;
  const [
    {
      design,
      appraisal: { verdict },
    },
  ] = subjects;
  find("#workshop").hidden = false;
  fill(find("#totals"), totals(verdict));
  fill(find("#diagram"), diagram(design, catalogue, verdict.problems, choose));
  fill(find("#problems"), brokenRules(verdict, rules));
  fill(
    find("#fitted"),
    fittedList(subjects[0], catalogue, {
      change: (index) => choose(design.weapons[index].mount, index),
      remove: (index) => refit(without(design.weapons, index)),
    }),
  );
  fill(find("#figures"), figuresTable(subjects));
  fill(find("#arcs"), arcPlans(subjects, catalogue));
  fill(find("#falls"), fallTables(subjects));
  drawDamage();
}

const drawDamage = () =>
  subjects.length > 0 &&
  attempt(() =>
    showDamage(
      find("#damage"),
      subjects,
      Object.values(catalogue.chassis),
      catalogue.chassis[target.value],
    ),
  );

/** What does not wait on the server. */
function drawState() {
  const { origin, design, unsaved } = draft;
  unsavedDrafts.remember(
    unsaved ? { name: draft.named.name, state: { design, origin } } : null,
    link(origin ? `/garage?design=${origin.id}` : "/garage"),
  );
  // Choosing again what is chosen would lose the user's place in a list that is open.
  if (chassis.value !== design.chassis) chassis.value = design.chassis;
  if (skill.value !== `${design.skill}`) skill.value = `${design.skill}`;
  find("#save-copy").hidden = !origin || origin.stock;
  set(find("#undo"), { "aria-disabled": !draft.earlier.length });
  fill(find("#status"), savingStatus("design", origin, unsaved));
}

/** @param {Fitting[]} weapons */
function refit(weapons) {
  draft.change({ weapons });
  fill(find("#trouble"));
  attempt(refresh);
}

/** @param {string} mount @param {number} [index] */
function choose(mount, index) {
  const { payload, weight } = subjects[0].appraisal.verdict;
  // An imported design may use a mount that its chassis lacks.
  const found = mounts().find((each) => each.name === mount) ?? {
    name: mount,
    takes: [],
    reverses: [],
    opposite: null,
  };
  pickWeapon(
    found,
    catalogue,
    { weapons: () => draft.design.weapons, refit, spare: () => payload - weight },
    index,
  );
}

/** @param {Draft} next */
function load(next) {
  draft = next;
  name.value = draft.design.name;
  description.value = draft.design.description ?? "";
  return refresh();
}

const mayLeave = async () => !draft.unsaved || mayDiscard(draft.named.name);

async function listEntries() {
  entries = await fetchEntries();
  fill(rival, h("option", { value: "" }, "Nothing"), entryOptions(entries));
}

/** The server would refuse it too, but in the words of a file. @param {Design} design */
async function requireLegal(design) {
  const { problems } = (await appraised(design)).appraisal.verdict;
  if (!problems.length) return;
  const lead = `${design.name} is not saved, since it breaks the construction rules:`;
  throw new ApiError([lead, ...problems.map((problem) => problem.text)].join("\n"), 422);
}

/** Returns whether it was saved. @param {boolean} [copy] */
async function save(copy = false) {
  const saved = draft;
  const { origin, named, design: typed } = saved;
  await Promise.all([requireLegal(named), listEntries()]);
  const place = await placeToSave(named.name, entries, { origin, copy });
  if (!place) return false;
  const design = { ...named, name: place.name };
  const entry = place.over
    ? await put("/designs/{id}", { id: place.over.id }, { design, version: place.over.version })
    : await post("/designs", {}, { design });
  const renaming = place.name === named.name ? {} : { name: place.name };
  saved.design = { ...saved.design, ...renaming };
  saved.origin = { ...entry, design: { ...typed, ...renaming } };
  toast(`${entry.name} is saved.`, "success");
  await Promise.all([renaming.name ? load(draft) : refresh(), listEntries()]);
  return true;
}

/** A battle is set up from saved designs. @param {string} page */
async function takeTo(page) {
  await listEntries();
  const { origin, unsaved } = draft;
  const gone = !origin || (!origin.stock && entries.every((entry) => entry.id !== origin.id));
  if ((unsaved || gone) && !(await save())) return;
  await leaveFor(link(`${page}?design=${draft.origin?.id}`));
}

/** One that cannot be saved stays open, to be mended. */
async function importFile() {
  const chosen = file.files?.[0];
  file.value = "";
  if (!chosen) return;
  const { design, warnings } = await post("/garage/read", { name: chosen.name }, chosen);
  if (!(await mayLeave())) return;
  await load(new Draft(design, null));
  if (warnings.length) toast(warnings.join("\n"), "warning");
  await save();
}

async function openLibrary() {
  await listEntries();
  showLibrary(entries, catalogue, {
    open: (entry) =>
      attempt(async () => (await mayLeave()) && load(new Draft(entry.design, entry))),
    rescue: (entry) => attempt(() => saveFile("/garage/export", { design: entry.design })),
    deleted: (entry) =>
      attempt(async () => {
        if (draft.origin?.id === entry.id) draft.origin = null;
        await listEntries();
        await refresh();
      }),
  });
}

function changeChassis() {
  const weapons = movedTo(draft.design.weapons, mounts(chassis.value));
  if (weapons.length < draft.design.weapons.length)
    toast("Weapons on mounts that it lacks were taken off. Undo brings them back.");
  draft.change({ chassis: chassis.value, weapons, con: undefined, "body-armour": undefined });
  return refresh();
}

function listen() {
  const refreshSoon = debounced(() => attempt(refresh));
  for (const field of [name, description]) {
    when(field, "input", () => {
      draft.design = { ...draft.design, name: name.value, description: description.value };
      drawState();
      refreshSoon();
    });
  }
  when(chassis, "change", changeChassis);
  when(skill, "change", () => {
    draft.change({ skill: Number(skill.value) });
    return refresh();
  });
  when(rival, "change", refresh);
  when(target, "change", drawDamage);
  when(file, "change", importFile);
  addEventListener("resize", debounced(drawDamage));
  // One guard for all that save, so that no two of them can each make a design.
  const saving = oneAtATime((/** @type {() => Promise<unknown>} */ work) => work());
  const buttons = {
    new: async () => (await mayLeave()) && load(blank()),
    open: oneAtATime(openLibrary),
    import: () => file.click(),
    save: () => saving(save),
    "save-copy": () => saving(() => save(true)),
    print: () => showPrinting([draft.named], entries, catalogue),
    export: oneAtATime(() => saveFile("/garage/export", { design: draft.named })),
    undo: () => {
      draft.undo();
      return refresh();
    },
    field: () => saving(() => takeTo("/quick")),
    muster: () => saving(() => takeTo("/companion")),
  };
  for (const [id, work] of Object.entries(buttons)) when(find(`#${id}`), "click", work);
}

/** What was left unsaved here, or else the design in the address. @param {string | null} id */
async function firstDraft(id) {
  const unsaved = unsavedDrafts.resume(!id);
  if (unsaved) return new Draft(unsaved.design, unsaved.origin);
  if (!id) return blank();
  const entry = await get("/designs/{id}", { id });
  if (entry.problem) throw new ApiError(entry.problem, 422);
  return new Draft(entry.design, entry);
}

attempt(async () => {
  const query = new URLSearchParams(location.search);
  [catalogue, rules] = await Promise.all([
    get("/garage/catalogue", {}),
    ruleIndex(),
    listEntries(),
  ]);
  for (const select of [chassis, target]) {
    fill(
      select,
      Object.values(catalogue.chassis).map((each) => h("option", { value: each.id }, each.name)),
    );
  }
  target.value = draft.design.chassis;
  listen();
  await attempt(async () => {
    draft = await firstDraft(query.get("design"));
  });
  await load(draft);
  const force = query
    .get("print")
    ?.split(",")
    .map(async (id) => (await get("/designs/{id}", { id })).design);
  if (force) showPrinting(await Promise.all(force), entries, catalogue);
});
