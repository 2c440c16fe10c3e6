// The single checks: their odds, and their dice.
import { ApiError, get, messageOf, post } from "../api.js";
import { fieldable, ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { capital, title } from "../format.js";
import { dicePad } from "../widgets/dice.js";
import { logList, ruleLink } from "../widgets/log.js";
import { answerInTurn } from "./answering.js";
import { fieldsOf, problemIn, valuesIn } from "./check_fields.js";
import { draftOf, saveDraft } from "./drafts.js";
import { chosenOptions, showOptions } from "./form_options.js";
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

const DRAFT = "checks";

const form = find("#flags", HTMLFormElement);
const [{ checks, weapons }, designs] = await Promise.all([get("/checks", {}), fieldable()]);
const rules = await ruleIndex();
/** @type {{name: string, options: Record<string, string>, questions: Record<string, Question>}} */
const draft = draftOf(DRAFT) ?? { name: "", options: {}, questions: {} };
let check = checks.find(({ name }) => name === draft.name) ?? checks[0];
let wantsDie = false;
/** Counts the changes of question, so that a reply to an earlier one can be dropped. */
let edition = 0;
let rolls = 0;
let lastRolled = -1; // the edition

const question = () => draft.questions[check.name];
const query = () => ({ values: valuesIn(form, check.flags), options: chosenOptions() });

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
  fill(find("#result"), events.length > 0 && logList(events, { rules }));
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

function markChanged() {
  edition++;
  saveDraft(DRAFT, draft);
  set(find("#odds"), { "aria-busy": true });
}

/** Dice that were rolled for one question are no answer to another. */
function onEdit() {
  draft.questions[check.name] = { values: query().values, faces: [], undone: [] };
  markChanged();
  updateSoon();
}

function open() {
  const wanted = checks.find(({ name }) => `#${name}` === location.hash) ?? check;
  // A link such as "Skip to the content" changes the hash too.
  if (wanted === check && form.hasChildNodes()) return;
  check = wanted;
  draft.name = check.name;
  draft.questions[check.name] ??= { values: {}, faces: [], undone: [] };
  fill(
    find("#names"),
    checks.map(({ name }) =>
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
  fill(find("#summary"), check.summary, " ", ruleLink(check.rule, rules));
  fill(form, fieldsOf(check, question().values, { weapons, designs }));
  fill(find("#dice"));
  fill(find("#result"));
  markChanged();
  update();
}

form.addEventListener("input", onEdit);
form.addEventListener("submit", (event) => event.preventDefault());
find("#options").addEventListener("change", () => {
  draft.options = chosenOptions();
  for (const each of Object.values(draft.questions)) Object.assign(each, { faces: [], undone: [] });
  onEdit();
});
addEventListener("hashchange", open);
showOptions(draft.options);
// So that Back returns to the check that the page opened at.
if (!location.hash) history.replaceState(null, "", `#${check.name}`);
open();
