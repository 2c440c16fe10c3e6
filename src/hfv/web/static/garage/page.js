// The garage page: every edit goes to the server, and what it answers is drawn.
import { ApiError, get, link, post, put } from "../api.js";
import { ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { confirmed, toast } from "../notices.js";
import { showDamage } from "./damage_chart.js";
import { saveFile } from "./download.js";
import { Draft, filledOut, movedTo, without } from "./draft.js";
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

const blank = () => new Draft({ name: "", chassis: "standard-hfv", skill: 3, weapons: [] }, null);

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
    fill(find("#trouble"), error.message).scrollIntoView({ block: "nearest" });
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
  draft.remember();
  history.replaceState(null, "", link(origin ? `/garage?design=${origin.id}` : "/garage"));
  // Choosing again what is chosen would lose the user's place in a list that is open.
  if (chassis.value !== design.chassis) chassis.value = design.chassis;
  if (skill.value !== `${design.skill}`) skill.value = `${design.skill}`;
  find("#save-copy").hidden = !origin || origin.stock;
  set(find("#undo"), { "aria-disabled": !draft.earlier.length });
  fill(
    find("#status"),
    !origin
      ? "Not saved yet."
      : origin.stock
        ? "A stock design. Save makes a copy of your own."
        : unsaved
          ? "Changed since it was saved."
          : "Saved.",
  );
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

const mayLeave = async () =>
  !draft.unsaved || confirmed(`Drop your changes to ${draft.named.name}?`, "Drop them");

async function listEntries() {
  entries = await fetchEntries();
  fill(rival, h("option", { value: "" }, "Nothing"), entryOptions(entries));
}

/** @type {Promise<void> | null} */
let saving = null;

/**
 * A second press while the first is on its way must not save a second copy.
 * @param {boolean} [copy]
 */
function save(copy = false) {
  saving ??= store(draft, copy).finally(() => {
    saving = null;
  });
  return saving;
}

/** @param {Draft} saved @param {boolean} copy */
async function store(saved, copy) {
  if (copy && saved.design.name === saved.origin?.design.name) {
    name.value = `${saved.named.name.slice(0, 73)} (copy)`;
    saved.design = { ...saved.design, name: name.value };
  }
  const { origin, named: design, design: sent } = saved;
  const entry =
    origin && !origin.stock && !copy
      ? await put("/designs/{id}", { id: origin.id }, { design, version: origin.version })
      : await post("/designs", {}, { design });
  saved.origin = { ...entry, design: sent };
  toast(`${entry.name} is saved.`, "success");
  await Promise.all([refresh(), listEntries()]);
}

/** A battle is set up from saved designs. @param {string} page */
async function takeTo(page) {
  if (draft.unsaved || !draft.origin) await save();
  location.assign(link(`${page}?design=${draft.origin?.id}`));
}

async function importFile() {
  const chosen = file.files?.[0];
  file.value = "";
  if (!chosen || !(await mayLeave())) return;
  const query = { name: chosen.name };
  try {
    const entry = await post("/designs/import", query, chosen);
    await listEntries();
    await load(new Draft(entry.design, entry));
    toast(`${entry.name} is saved.`, "success");
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    await load(new Draft((await post("/garage/read", query, chosen)).design, null));
    throw new ApiError(
      `${error.message}\nIt has not been saved, but it is open here for you to mend.`,
      error.status,
    );
  }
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
  const buttons = {
    new: async () => (await mayLeave()) && load(blank()),
    open: openLibrary,
    import: () => file.click(),
    save: () => save(),
    "save-copy": () => save(true),
    print: () => showPrinting([draft.named], entries, catalogue),
    export: () => saveFile("/garage/export", { design: draft.named }),
    undo: () => {
      draft.undo();
      return refresh();
    },
    field: () => takeTo("/quick"),
    muster: () => takeTo("/companion"),
  };
  for (const [id, work] of Object.entries(buttons)) when(find(`#${id}`), "click", work);
}

/** The design in the address, as this tab last left it. @param {string | null} id */
async function firstDraft(id) {
  const recalled = Draft.recalled();
  if (recalled?.unsaved && (!id || recalled.origin?.id === id)) return recalled;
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
