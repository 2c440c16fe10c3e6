// The quick-battle page: redrawing it, and what its buttons do.
import { ApiError, get } from "../api.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { sentence } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { confirmed, toast } from "../notices.js";
import { savingStatus } from "../saving.js";
import { mayDiscard } from "../unsaved_drafts.js";
import { dropStaleMeasuring, measureSoon } from "./chances.js";
import { drawChances } from "./chances_card.js";
import {
  changed,
  clear,
  draftOf,
  freshDraft,
  open,
  resumed,
  stateOf,
  undo,
  work,
} from "./draft.js";
import { balance, dropStaleSearch, fair, surprise } from "./fair_fights.js";
import { enlist, forcesPanel } from "./forces_panel.js";
import { inspector } from "./inspector.js";
import { drawLayout } from "./layout_board.js";
import { maps } from "./library.js";
import { mapPanel } from "./map_panel.js";
import { lastMistake } from "./mistakes.js";
import { chooseRules, followRules, rulesChooser } from "./roster.js";
import { download, play, save } from "./saving.js";
import { termsPanel } from "./terms_panel.js";
import { trials } from "./trials.js";
import { drawVerdict, judge } from "./verdict.js";

/** @import { Child } from "../dom.js" */

/** @type {Record<string, () => Child>} */
const PANELS = { Map: mapPanel, Forces: () => forcesPanel(findFight), Terms: termsPanel };
/** The control last pressed, if it is in the panel or its tabs. @type {Element | null} */
let pressed = null;

/** @param {string} step @param {number} index */
function tab(step, index) {
  const onclick = () => {
    work.step = step;
    draw();
  };
  const attributes = {
    role: "tab",
    "aria-selected": step === work.step,
    "data-key": step,
    onclick,
  };
  return h("button", attributes, `${index + 1}. ${step}`);
}

/**
 * On a phone, what is above the panel grows and shrinks. A button must stay under the finger.
 * @param {() => void} redraw
 */
function steadily(redraw) {
  const before = pressed?.getBoundingClientRect().top ?? 0;
  redraw();
  if (pressed?.isConnected) scrollBy(0, pressed.getBoundingClientRect().top - before);
}

function drawTrials() {
  drawChances(balanceThis);
  drawVerdict();
}

const draw = () => steadily(drawAll);

function drawAll() {
  const { step, origin, unsaved, draft, canUndo } = work;
  drawLayout();
  drawTrials();
  fill(find("#tabs"), Object.keys(PANELS).map(tab));
  fill(find("#panel"), h("div", { class: "stack", "data-key": step }, PANELS[step]()));
  fill(find("#inspector"), inspector());
  fill(find("#status"), savingStatus("scenario", origin, unsaved || Boolean(lastMistake(draft))));
  fill(
    find("#rule-set"),
    rulesChooser((rule_set) => reporting(() => chooseRules({ rule_set }))()),
  );
  find("#save-copy").hidden = !origin || origin.stock;
  set(find("#undo"), { "aria-disabled": !canUndo });
}

/** @param {() => Promise<unknown>} act */
const reporting = (act) => () =>
  act().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    work.verdict = { kind: "error", text: sentence(error.forForm) };
    drawVerdict();
    toast(work.verdict.text, "error");
  });

/** Until a surprise is changed, it is no work of the user's. */
const mayReplace = async () =>
  !work.unsaved || fair.fresh?.balanced === false || mayDiscard(work.plan.name);

const balanceThis = oneAtATime(reporting(balance));
const findFight = oneAtATime(
  reporting(async () => {
    const question = "Keep these units, and replace the map, the terms and the other sides?";
    const { terrain, areas, sides } = work.plan;
    const more = terrain.length || areas.length || sides.slice(1).some(({ units }) => units.length);
    const atStake = more && work.unsaved && fair.fresh?.balanced !== false;
    if (!atStake || (await confirmed(question, "Replace them"))) await surprise(true);
  }),
);

const BUTTONS = {
  play,
  download,
  save: () => save(false),
  "save-copy": () => save(true),
  afresh: async () => {
    if (!(await mayReplace())) return;
    clear();
    changed();
  },
  surprise: async () => {
    if (await mayReplace()) await surprise(false);
  },
};
find("#undo").onclick = undo;
addEventListener("pointerdown", ({ target }) => {
  pressed = target instanceof Element ? target.closest("#panel button, #tabs button") : null;
});

const judgeSoon = debounced(reporting(() => judge(structuredClone(work.draft))));
trials.onChange = () => void Promise.resolve().then(() => steadily(drawTrials));
work.onChange = (changed) => {
  if (changed) {
    dropStaleSearch();
    dropStaleMeasuring();
    judgeSoon();
    reporting(followRules)();
  }
  measureSoon();
  // A redraw that removes a field can make it report a change, which must wait for that redraw.
  return Promise.resolve().then(draw);
};

/** @param {string | null} id Of the scenario in the address. */
async function firstState(id) {
  const unsaved = resumed(!id);
  if (unsaved || !id) return unsaved ?? stateOf(freshDraft());
  return stateOf(
    await draftOf(id),
    maps.find((each) => each.id === id),
  );
}

const asked = new URLSearchParams(location.search);
let first = stateOf(freshDraft());
await reporting(async () => {
  first = await firstState(asked.get("scenario"));
})();
open(first);
// They are greyed out until now, so that no early press is lost.
for (const [id, act] of Object.entries(BUTTONS))
  Object.assign(find(`#${id}`), { onclick: oneAtATime(reporting(act)), disabled: false });
await reporting(async () => {
  const id = asked.get("design");
  const chart = asked.get("performance_chart");
  /** @type {import("./roster.js").Wanted} */
  const under = {
    rule_set: asked.get("rule_set") ?? "",
    ...((chart === "on" || chart === "off") && { performance_chart: chart }),
  };
  if (under.rule_set || chart) await chooseRules(under);
  if (!id) return;
  work.step = "Forces";
  enlist(0, await get("/designs/{id}", { id, ...under }));
})();
