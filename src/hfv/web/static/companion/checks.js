// The single checks: their odds, and their dice.
import { ApiError, get, messageOf, post } from "../api.js";
import { ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { capital, title } from "../format.js";
import { toast } from "../notices.js";
import { dicePad } from "../widgets/dice.js";
import { logList, ruleLink } from "../widgets/log.js";
import { listRuleSets, ruleSetChooser, ruleSetInAddress } from "../widgets/rule_sets.js";
import { answerInTurn } from "./answering.js";
import { fieldsOf, problemIn, valuesIn } from "./check_fields.js";
import { draftOf, saveDraft } from "./drafts.js";
import { chosenOptions, designsUnder, showOptions } from "./form_options.js";
import { oddsCard } from "./odds_card.js";
import { takenBack } from "./step_summary.js";
import { untilItHangs } from "./taps.js";

/** @import { Schemas } from "../types.js" */
/** @import { Values } from "./check_fields.js" */
/**
 * @typedef {object} Question What has been filled in and rolled for one check.
 * @property {Values} values
 * @property {number[]} faces
 * @property {number[][]} undone The faces that were taken back; the last lot is the next to redo.
 */
/**
 * @typedef {object} Draft
 * @property {string} name Of the check.
 * @property {string} ruleSet
 * @property {Record<string, string>} options Those that the user has chosen over the rule set's.
 * @property {Record<string, Question>} questions
 */

const DRAFT = "checks";

const form = find("#flags", HTMLFormElement);
/** @type {Draft} */
const draft = { name: "", ruleSet: "", options: {}, questions: {}, ...draftOf(DRAFT) };
const ruleSets = await listRuleSets();
receiveRuleSet();
let { stock, rules } = await loadRules(draft.ruleSet, draft.options);
let check = stock.checks.find(({ name }) => name === draft.name) ?? stock.checks[0];
let loads = 0;
let wantsDie = false;
/** Counts the changes of question, so that a reply to an earlier one can be dropped. */
let edition = 0;
let rolls = 0;
let lastRolled = -1; // the edition

const question = () => draft.questions[check.name];
const query = () => ({
  values: valuesIn(form, check.flags),
  options: chosenOptions(),
  rule_set: draft.ruleSet,
});
const rulesPage = () => (draft.ruleSet ? `/rules?rule_set=${draft.ruleSet}` : "/rules");

/** The workshop sends a rule set in the address. It is chosen once, and may then be changed. */
function receiveRuleSet() {
  const sent = history.state?.received ? "" : ruleSetInAddress();
  if (sent) history.replaceState({ received: true }, "");
  if (sent && sent !== draft.ruleSet) changeRules(sent, {});
  if (draft.ruleSet && !ruleSets.some(({ id }) => id === draft.ruleSet)) {
    toast("That rule set has been deleted, so these are the stock rules.", "warning");
    changeRules("", {});
  }
}

/**
 * Dice that were rolled under other rules are no answer under these.
 * @param {string} ruleSet @param {Record<string, string>} options
 */
function changeRules(ruleSet, options) {
  Object.assign(draft, { ruleSet, options });
  for (const each of Object.values(draft.questions)) Object.assign(each, { faces: [], undone: [] });
}

/** @param {string} ruleSet @param {Record<string, string>} options */
async function loadRules(ruleSet, options) {
  const [list, designs, rules] = await Promise.all([
    get("/checks", { rule_set: ruleSet }),
    designsUnder(ruleSet, options),
    ruleIndex(undefined, ruleSet),
  ]);
  return { stock: { ...list, designs: designs.filter((each) => !each.problem) }, rules };
}

/** @param {string} ruleSet @param {Record<string, string>} options */
async function useRules(ruleSet, options) {
  const mine = ++loads;
  try {
    const loaded = await loadRules(ruleSet, options);
    if (mine !== loads) return;
    ({ stock, rules } = loaded);
    changeRules(ruleSet, options);
  } catch (error) {
    toast(capital(messageOf(error)), "error");
  }
  check = stock.checks.find(({ name }) => name === check.name) ?? check;
  draw();
}

/** @param {number} face */
const addDie = (face) => roll([...question().faces, face], []);
const inTurn = answerInTurn(
  () => wantsDie,
  addDie,
  (busy) => set(find("#dice"), { "aria-busy": busy }),
);

/**
 * The answers are hidden and not dropped, so that they come back as the user had them.
 * @param {string} problem
 */
function showProblem(problem) {
  fill(find("#problem"), capital(problem));
  for (const id of ["#odds", "#dice", "#result"]) find(id).hidden = Boolean(problem);
}

/** @param {unknown} error */
const wordsFor = (error) => (error instanceof ApiError ? error.forForm : messageOf(error));

/** @param {Schemas["CheckResult"]} result */
function drawDice({ events, resolution, next_roll: name, meanings, roller }) {
  const { faces, undone } = question();
  const lastUndone = undone.at(-1) ?? [];
  /** @param {string} label @param {number[] | null} dice @param {number[][]} left */
  const button = (label, dice, left) =>
    h(
      "button",
      {
        class: dice === null && "primary",
        "data-key": label,
        onclick: () => inTurn(() => roll(dice, left)),
      },
      label,
    );
  const redo = () => inTurn(() => roll([...faces, ...lastUndone], undone.slice(0, -1)));
  fill(
    find("#dice"),
    resolution
      ? h(
          "div",
          { class: "card verdict" },
          h("b", {}, resolution.verdict),
          resolution.follows.map((sentence) => h("p", {}, sentence)),
        )
      : [
          h(
            "header",
            {},
            h("h2", {}, check.outcomes ? name : `${roller} · ${name}`),
            h("p", { class: "muted" }, capital(meanings.join("; "))),
          ),
          dicePad((face) => inTurn(() => addDie(face))),
        ],
    resolution?.dice.length !== 0 &&
      h(
        "div",
        { class: "choices" },
        (resolution || !faces.length) && button("Roll in the app", null, []),
        faces.length > 0 && [
          button("Take back a die", faces.slice(0, -1), [...undone, faces.slice(-1)]),
          button("Start again", [], [...undone, faces]),
        ],
      ),
    lastUndone.length > 0 &&
      h("p", { class: "card taken-back" }, takenBack(`the ${lastUndone.join(", ")}`, redo)),
  );
  fill(find("#result"), events.length > 0 && logList(events, { rules, page: rulesPage() }));
}

/**
 * @param {number[] | null} dice Null lets the app roll.
 * @param {number[][]} undone What is then left to redo.
 * @returns {Promise<boolean>} False if it was refused, or the question has changed.
 */
async function roll(dice, undone) {
  if (problemIn(form, check.flags)) return false;
  const [asked, mine] = [edition, ++rolls];
  lastRolled = edition;
  const current = () => asked === edition && mine === rolls;
  try {
    const sent = { ...query(), dice };
    const result = await post("/checks/{name}/roll", { name: check.name }, sent, untilItHangs());
    if (!current()) return false;
    Object.assign(question(), { faces: result.resolution?.dice ?? dice, undone });
    saveDraft(DRAFT, draft);
    wantsDie = !result.resolution;
    showProblem("");
    drawDice(result);
    return true;
  } catch (error) {
    if (!current()) return false;
    if (error instanceof ApiError && error.status === 0) {
      fill(find("#problem"), error.message); // the dice stay on show, to be tapped again
    } else if (dice?.length && dice === question().faces) {
      return roll([], []); // they no longer fit, as a design has changed since they were rolled
    } else {
      showProblem(wordsFor(error));
    }
    return false;
  }
}

async function showOdds() {
  const asked = edition;
  try {
    const { odds } = await post("/checks/{name}/odds", { name: check.name }, query());
    const [first, spread] = odds;
    if (asked !== edition) return;
    fill(
      set(find("#odds"), { "aria-busy": false }),
      oddsCard(first),
      spread && h("details", {}, h("summary", {}, "The spread of damage"), oddsCard(spread)),
    );
  } catch (error) {
    if (asked === edition) showProblem(wordsFor(error));
  }
}

function update() {
  const problem = problemIn(form, check.flags);
  if (problem) return showProblem(problem);
  showOdds();
  // A die that was tapped straight after the last key must not be overtaken.
  if (lastRolled !== edition) roll(question().faces, question().undone);
}

const updateSoon = debounced(update);

function drawRounds() {
  const shown = form.querySelector("details");
  const open = shown?.open;
  fill(form, fieldsOf(check, query().values, stock));
  if (shown && open) shown.open = true;
}

function markChanged() {
  edition++;
  saveDraft(DRAFT, draft);
  set(find("#odds"), { "aria-busy": true });
}

/** Dice that were rolled for one question are no answer to another. @param {Event} event */
function onEdit({ target }) {
  // Another weapon fires other rounds.
  if (target instanceof HTMLSelectElement && target.name === "weapon") drawRounds();
  draft.questions[check.name] = { values: query().values, faces: [], undone: [] };
  markChanged();
  updateSoon();
}

function open() {
  const wanted = stock.checks.find(({ name }) => `#${name}` === location.hash) ?? check;
  // A link such as "Skip to the content" changes the hash too.
  if (wanted === check && form.hasChildNodes()) return;
  check = wanted;
  draw();
}

function draw() {
  draft.name = check.name;
  draft.questions[check.name] ??= { values: {}, faces: [], undone: [] };
  fill(
    find("#names"),
    stock.checks.map(({ name }) =>
      h(
        "a",
        {
          class: "button",
          href: `#${name}`,
          "data-key": name,
          "aria-current": name === check.name && "page",
        },
        title(name),
      ),
    ),
  );
  fill(find("#summary"), check.summary, " ", ruleLink(check.rule, rules, rulesPage()));
  fill(
    find("#changes"),
    check.changed && [h("b", { class: "changed" }, "This rule"), " ", check.changed],
  );
  const choose = (/** @type {string} */ id) => useRules(id, {});
  fill(find("#rule-set"), ruleSetChooser({ ruleSets, chosen: draft.ruleSet, choose }));
  showOptions({ ...stock.options, ...draft.options });
  fill(form, fieldsOf(check, question().values, stock));
  fill(find("#dice"));
  fill(find("#result"));
  markChanged();
  update();
}

form.addEventListener("input", onEdit);
form.addEventListener("submit", (event) => event.preventDefault());
find("#options").addEventListener("change", () => useRules(draft.ruleSet, chosenOptions()));
addEventListener("hashchange", open);
// So that Back returns to the check that the page opened at.
if (!location.hash) history.replaceState(history.state, "", `#${check.name}`);
open();
