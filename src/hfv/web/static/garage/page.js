// The garage page: every edit goes to the server, and what it answers is drawn.
import { ApiError, get, post, put } from "../api.js";
import { ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { saveFile } from "../download.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { toast } from "../notices.js";
import { ratingPanel } from "../rating/panel.js";
import { placeToSave, savingStatus } from "../saving.js";
import { mayDiscard, UnsavedDrafts } from "../unsaved_drafts.js";
import { ruleLink } from "../widgets/log.js";
import { listRuleSets } from "../widgets/rule_sets.js";
import { Abilities } from "./abilities.js";
import { addressOf, addressOfDraft, designIn, draftIn } from "./address.js";
import { Bench } from "./bench.js";
import { BLANK, cutDownTo, Draft, gist, isKnownTo } from "./draft.js";
import { chassisOptions, fetchEntries, showLibrary } from "./library.js";
import { performanceChart } from "./performance.js";
import { showPrinting } from "./print_dialog.js";
import { chooser, followRuleSet, isUnderCopy, ruleSetNote, withRuleSet } from "./rule_choice.js";
import { savingInTurn } from "./saving_in_turn.js";
import { brokenRules, totals } from "./summary.js";

/** @import { Catalogue, Design, Entry, Subject, Under } from "./types.js" */

const name = find("#name", HTMLInputElement);
const description = find("#description", HTMLInputElement);
const file = find("#file", HTMLInputElement);
const [chassis, skill] = ["#chassis", "#skill"].map((id) => find(id, HTMLSelectElement));

/** @type {UnsavedDrafts<Pick<Draft, "design" | "origin" | "under">>} */
const unsavedDrafts = new UnsavedDrafts("garage", find("#unsaved"), ({ design, origin, under }) =>
  attempt(async () => {
    [draft, ruleSets] = [new Draft(design, origin, under), []];
    await catchUp();
    await load(draft);
  }),
);
const worth = ratingPanel(find("#worth"));
const abilities = new Abilities(attempt, refresh);
const bench = new Bench(() => draft.design, edit);

/** @type {Catalogue} */
let catalogue;
/** @type {import("../widgets/types.js").Rules} */
let rules = {};
/** @type {Entry[]} */
let entries = [];
/** @type {import("../widgets/rule_sets.js").ListedRuleSet[]} */
let ruleSets = [];
/** What `catalogue` and `entries` were fetched under. @type {Under | null} */
let stockedUnder = null;
let draft = new Draft(BLANK, null);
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

/** @param {Design} design @returns {Promise<Subject>} */
const appraised = async (design) => ({
  design,
  chassis: catalogue.chassis[design.chassis],
  appraisal: await post("/garage/check", draft.under, { design }),
});

/** Fetch what there is to build from, and take off the design whatever these rules lack. */
async function restock() {
  const { under } = draft;
  abilities.forget();
  const [fetched, listed] = await Promise.all([
    get("/garage/catalogue", under),
    fetchEntries(under),
  ]);
  if (under !== draft.under) return;
  const all = Object.values(fetched.chassis);
  if (!isKnownTo(draft.design, fetched)) {
    const kind = catalogue?.chassis[draft.design.chassis]?.kind;
    const heir = fetched.chassis[draft.design.chassis] ?? all.find((each) => each.kind === kind);
    draft.design = cutDownTo({ ...draft.design, chassis: (heir ?? all[0]).id }, fetched);
    const undo = draft.earlier.length ? " Undo brings it back." : "";
    toast(`What these rules do not have was taken off.${undo}`, "warning");
  }
  [catalogue, stockedUnder] = [fetched, under];
  entries = listed;
  fill(chassis, chassisOptions(catalogue));
  abilities.offer(catalogue, entries);
}

async function listEntries() {
  const listed = await fetchEntries(draft.under);
  if (JSON.stringify(listed) === JSON.stringify(entries)) return;
  entries = listed;
  abilities.offer(catalogue, entries);
  abilities.drawDamage();
}

async function refresh() {
  const turn = ++edits;
  drawState();
  if (stockedUnder !== draft.under) await restock();
  if (turn !== edits) return;
  drawState();
  const subjects = await Promise.all([draft.named, ...abilities.rivals].map(appraised));
  if (turn !== edits) return;
  const [subject] = subjects;
  const { verdict } = subject.appraisal;
  const { rule_set: ruleSet = "", performance_chart: chart } = draft.under;
  /** @param {string} id */
  const cite = (id) =>
    ruleLink(
      id,
      rules,
      ruleSet && !isUnderCopy(draft) ? addressOf("/rules", { rule_set: ruleSet }) : "/rules",
    );
  find("#workshop").hidden = false;
  fill(find("#totals"), totals(verdict));
  fill(find("#problems"), brokenRules(verdict, cite), mendButton(subject.design));
  bench.show(subject, catalogue);
  fill(find("#performance"), performanceChart(subject, catalogue, cite, chooseChart));
  const rated = { design: subject.design, legal: verdict.valid, ruleSetVersion: versionChosen() };
  worth.show({ ...rated, ruleSet, performanceChart: chart });
  abilities.show(subjects, catalogue, draft.under);
}

/** An imported design may have what no control shows, such as front armour on an HFV. @param {Design} design */
const mendButton = (design) =>
  gist(cutDownTo(design, catalogue)) !== gist(design) &&
  h(
    "button",
    { onclick: () => edit(cutDownTo(draft.design, catalogue)) },
    "Take off what it has no place for",
  );

/** What does not wait on the server. */
function drawState() {
  const { origin, design, under, unsaved } = draft;
  unsavedDrafts.remember(
    unsaved ? { name: draft.named.name, state: { design, origin, under } } : null,
    addressOfDraft(draft),
  );
  // Choosing again what is chosen would lose the user's place in a list that is open.
  if (chassis.value !== design.chassis) chassis.value = design.chassis;
  if (skill.value !== `${design.skill}`) skill.value = `${design.skill}`;
  // If it came only with the first save, it would take the place of the next button to be pressed.
  find("#save-copy", HTMLButtonElement).disabled = !origin || origin.stock;
  set(find("#undo"), { "aria-disabled": !draft.earlier.length });
  fill(
    find("#status"),
    draft.underOtherRules && !unsaved
      ? "It was saved under other rules. Save it to keep it under these."
      : savingStatus("design", origin, unsaved),
  );
  fill(find("#rule-set"), chooser(draft, ruleSets, catalogue, chooseRuleSet));
  fill(find("#rule-set-note"), ruleSetNote(draft, chooseRuleSet, restoreRuleSet));
}

/** @param {Partial<Design>} changes @param {Under} [under] */
function edit(changes, under) {
  draft.change(changes, under);
  fill(find("#trouble"));
  return attempt(refresh);
}

/** @param {string} id */
const chooseRuleSet = (id) => edit({}, withRuleSet(draft.under, id));

const restoreRuleSet = oneAtATime(() =>
  attempt(async () => {
    const id = draft.origin?.id ?? "";
    const { rule_set: restored } = await post("/designs/{id}/restore-rule-set", { id }, undefined);
    fill(find("#trouble"));
    toast(`${restored?.name} is back in the workshop.`, "success");
    await catchUp();
    await refresh();
    find("#field").focus({ preventScroll: true });
  }),
);

/** @param {"on" | "off"} value */
const chooseChart = (value) => edit({}, { ...draft.under, performance_chart: value });

/** The rules for the next design, which has no claim on this one's copy of a rule set. */
const carriedOver = () => (isUnderCopy(draft) ? {} : draft.under);

const versionChosen = () => ruleSets.find(({ id }) => id === draft.under.rule_set)?.version;

/** A rule set may be changed or deleted in another tab, or while a draft is left. */
async function catchUp() {
  const before = versionChosen();
  ruleSets = await listRuleSets();
  const now = versionChosen();
  if (draft.under.rule_set && (now === undefined || now !== before))
    await followRuleSet(draft, now !== undefined);
}

/** @param {Draft} next */
function load(next) {
  draft = next;
  name.value = draft.design.name;
  description.value = draft.design.description ?? "";
  return refresh();
}

const mayLeave = async () => !draft.unsaved || mayDiscard(draft.named.name);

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
  const { origin, named, under, design: typed } = saved;
  const underCopy = isUnderCopy(saved);
  await Promise.all([requireLegal(named), listEntries()]);
  const place = await placeToSave(named.name, entries, { origin, copy });
  if (!place) return false;
  const design = { ...named, name: place.name };
  const entry = place.over
    ? await put(
        "/designs/{id}",
        { id: place.over.id, ...under },
        { design, version: place.over.version },
      )
    : await post("/designs", under, { design });
  const renaming = place.name === named.name ? {} : { name: place.name };
  saved.design = { ...saved.design, ...renaming };
  saved.origin = { ...entry, design: { ...typed, ...renaming } };
  if (saved.under === under && (underCopy || saved.underOtherRules))
    saved.under = { ...entry.under, ...(underCopy && { rule_set: entry.rule_set?.copy }) };
  toast(`${entry.name} is saved.`, "success");
  // It now says that it is saved, so the next press must not have to wait for the redraw.
  attempt(() => Promise.all([renaming.name ? load(draft) : refresh(), listEntries()]));
  return true;
}

/** A battle is set up from saved designs. @param {string} page */
async function takeTo(page) {
  if (isUnderCopy(draft))
    throw new ApiError(
      "A battle cannot use a design's own copy of a rule set. See the note above.",
      409,
    );
  await listEntries();
  const { origin, unsaved } = draft;
  const gone = !origin || (!origin.stock && entries.every((entry) => entry.id !== origin.id));
  // Under other rules than its own it may be illegal, and then saving says why.
  const { valid } = (await appraised(draft.named)).appraisal.verdict;
  if ((unsaved || gone || !valid) && !(await save())) return;
  await leaveFor(addressOf(page, { design: draft.origin?.id, ...draft.under }));
}

/** One that cannot be saved stays open, to be mended. */
async function importFile() {
  const chosen = file.files?.[0];
  file.value = "";
  if (!chosen) return;
  const under = carriedOver();
  const { design, warnings } = await post("/garage/read", { name: chosen.name, ...under }, chosen);
  if (!(await mayLeave())) return;
  await load(new Draft(design, null, under));
  if (warnings.length) toast(warnings.join("\n"), "warning");
  await save();
}

async function openLibrary() {
  const under = carriedOver();
  showLibrary(await fetchEntries({ ...under, as_saved: true }), catalogue, {
    open: (entry) =>
      attempt(
        async () =>
          (await mayLeave()) &&
          load(new Draft(entry.design, entry, entry.stock ? under : entry.under)),
      ),
    rescue: (entry) => attempt(() => saveFile("/garage/export", { design: entry.design })),
    deleted: (entry) =>
      attempt(async () => {
        if (draft.origin?.id === entry.id) [draft.under, draft.origin] = [carriedOver(), null];
        await listEntries();
        await refresh();
      }),
  });
}

function changeChassis() {
  const moved = {
    ...draft.design,
    chassis: chassis.value,
    con: undefined,
    "body-armour": undefined,
  };
  const left = cutDownTo(moved, catalogue);
  if (gist(left) !== gist(moved))
    toast("What it has no place for was taken off. Undo brings it back.");
  return edit(left);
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
  when(skill, "change", () => edit({ skill: Number(skill.value) }));
  when(file, "change", importFile);
  addEventListener("focus", () =>
    attempt(async () => {
      await catchUp();
      await (stockedUnder === draft.under ? drawState() : refresh());
    }),
  );
  const press = savingInTurn(() => draft.design);
  const saving = (/** @type {() => Promise<unknown>} */ work) => () => press(work);
  const buttons = {
    new: async () => (await mayLeave()) && load(new Draft(BLANK, null, carriedOver())),
    open: oneAtATime(openLibrary),
    import: () => file.click(),
    save: saving(save),
    "save-copy": saving(() => save(true)),
    print: () => showPrinting([draft.named], entries, catalogue, draft.under),
    export: oneAtATime(() => saveFile("/garage/export", { design: draft.named }, draft.under)),
    undo: () => {
      draft.undo();
      return refresh();
    },
    field: saving(() => takeTo("/quick")),
    muster: saving(() => takeTo("/companion")),
  };
  for (const [id, work] of Object.entries(buttons)) {
    const button = find(`#${id}`, HTMLButtonElement);
    when(button, "click", work);
    button.disabled = false; // some are greyed out until now, so that no early press is lost
  }
}

/** What was left unsaved here, or else what the address names. @param {URLSearchParams} query */
function firstDraft(query) {
  const unsaved = unsavedDrafts.resume(!designIn(query) && !query.has("rule_set"));
  return unsaved ? new Draft(unsaved.design, unsaved.origin, unsaved.under) : draftIn(query);
}

attempt(async () => {
  const query = new URLSearchParams(location.search);
  rules = await ruleIndex();
  await attempt(async () => {
    draft = await firstDraft(query);
  });
  await catchUp();
  listen();
  await load(draft);
  const force = query
    .get("print")
    ?.split(",")
    .map(async (id) => (await get("/designs/{id}", { id, ...draft.under })).design);
  if (force) showPrinting(await Promise.all(force), entries, catalogue, draft.under);
});
