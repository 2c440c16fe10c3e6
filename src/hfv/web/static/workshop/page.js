// The Workshop page: the library, or one rule set with its forms.
import { get, messageOf } from "../api.js";
import { debounced } from "../debounce.js";
import { fill, find, h, pressable } from "../dom.js";
import { count } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { savingStatus } from "../saving.js";
import { supplementButton } from "../widgets/print_supplement.js";
import { differences } from "./differences.js";
import { open, showPart, stateOf, undo, unsavedDrafts, work } from "./draft.js";
import { showLibrary, USES } from "./library.js";
import { PARTS } from "./parts.js";
import { reporting } from "./reporting.js";
import { partWith, reveal } from "./reveal.js";
import { exportDraft, save, savedId } from "./saving.js";
import { judge, verdict } from "./verdict.js";

/** One thing at a time, whichever button asked for it. */
const perform = oneAtATime((/** @type {() => Promise<unknown>} */ act) => reporting(act)());

/** @param {string} label @param {() => Promise<unknown>} act @param {string} [kind] */
const action = (label, act, kind = "") =>
  h("button", { class: kind, "data-key": label, onclick: () => perform(act) }, label);

/** @param {string} part */
function tab(part) {
  const changes = verdict.made.changes.filter(
    ({ section, id }) => partWith([section, id]) === part,
  );
  const faulty = verdict.faults.some(({ keys }) => partWith(keys) === part);
  const onclick = () => {
    showPart(part);
    scrollTo(0, 0);
  };
  const [sign, said] = faulty
    ? ["✕", "to mend"]
    : [changes.length, count(changes.length, "change")];
  return h(
    "button",
    { class: "quiet", "aria-current": part === work.part ? "true" : null, onclick },
    PARTS[part].name,
    sign !== 0 &&
      h("span", { class: `tag ${faulty ? "bad" : "warn"}`, role: "img", "aria-label": said }, sign),
  );
}

function status() {
  const { faults, made } = verdict;
  const list = () => find("#differences").focus();
  const mend = () => reveal(faults[0].keys);
  return [
    savingStatus("rule set", work.origin, work.unsaved),
    faults.length > 0 && [
      " ",
      h("button", { class: "link bad", onclick: mend }, `${count(faults.length, "thing")} to mend`),
    ],
    !faults.length &&
      made.changes.length > 0 && [
        " ",
        h(
          "button",
          { class: "link to-differences", onclick: list },
          count(made.changes.length, "change"),
        ),
      ],
  ];
}

/** @param {string} path */
async function goTo(path) {
  const id = await savedId();
  if (id) await leaveFor(`${path}?rule_set=${id}`);
}

function draw() {
  const { name, intro, draw: form } = PARTS[work.part];
  const { origin, unsaved, canUndo } = work;
  find("#library").hidden = true;
  find("#editor").hidden = false;
  document.title = `${work.name} · Workshop · HFV`;
  fill(find("#title"), work.name);
  fill(find("#status"), status());
  fill(
    find("#buttons"),
    h("button", { "data-repeats": true, ...pressable(canUndo, undo) }, "Undo"),
    action("Save", () => save(false), "primary"),
  );
  fill(find("#parts"), Object.keys(PARTS).map(tab));
  fill(
    find("#form"),
    h(
      "div",
      { class: "stack", "data-key": work.part },
      h("h2", { id: "part-title" }, name),
      intro && h("p", { class: "muted" }, intro),
      form(),
    ),
  );
  fill(find("#differences"), differences());
  fill(
    find("#onward"),
    h("h2", {}, unsaved || !origin ? "Save it, and" : "Use it"),
    h(
      "div",
      { class: "onward" },
      USES.map(([path, label]) => action(label, () => goTo(path), "link")),
      supplementButton(savedId, { label: "Make the supplement…", attributes: { class: "link" } }),
    ),
    h(
      "div",
      { class: "row" },
      action("Export", exportDraft, "small"),
      origin && !origin.stock && action("Save as a copy", () => save(true), "small"),
    ),
  );
}

const judgeSoon = debounced(reporting(() => judge(structuredClone(work.data))));
work.onChange = (changed) => {
  if (changed) judgeSoon();
  const wasInForm = find("#form").contains(document.activeElement);
  draw();
  // A button that removes something goes with it, and the keyboard must not start over.
  if (wasInForm && document.activeElement === document.body)
    find("#form").focus({ preventScroll: true });
};

/** @param {string | null} id */
async function firstState(id) {
  if (!id) return stateOf({});
  const { data, name, stock, version, updated } = await get("/rule-sets/{id}", { id });
  return stateOf(data, { id, name, stock, version, updated });
}

async function library() {
  find("#library").hidden = false;
  unsavedDrafts.remember(null, "/workshop");
  await showLibrary();
}

async function start() {
  const asked = new URLSearchParams(location.search);
  const [id, part] = [asked.get("rule_set"), asked.get("part")];
  if (part && Object.hasOwn(PARTS, part)) work.part = part;
  if (!id && !part) return library();
  open(unsavedDrafts.resume(false) ?? (await firstState(id)));
}

addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !work.isOpen) reporting(showLibrary)();
});
await start().catch((error) => {
  fill(find("#trouble"), messageOf(error));
  return library();
});
