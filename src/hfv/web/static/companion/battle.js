// One battle on a real table. The server asks the questions; this page only shows them.
import { ApiError, get, messageOf } from "../api.js";
import { looksOf, sideBadge } from "../art/sides.js";
import { ruleIndex } from "../catalogue.js";
import { fill, find, h, pressable, set } from "../dom.js";
import { capital } from "../format.js";
import { toast } from "../notices.js";
import { finalNote, isCampaignJob, wayBack } from "../widgets/job_bar.js";
import { logList } from "../widgets/log.js";
import { printButton } from "../widgets/print_kit.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { linkField } from "../widgets/seat_link.js";
import { sharingPanel } from "../widgets/sharing.js";
import { plightOf, recordSheet } from "../widgets/sheet.js";
import { answerInTurn } from "./answering.js";
import { finalScore, goalsTab } from "./goals_tab.js";
import { promptParts, secretCover } from "./prompt.js";
import { scoreCards } from "./score_strip.js";
import { newsCard, takenBack } from "./step_summary.js";
import { deliver, pause, untilItHangs } from "./taps.js";

/** @import { Action } from "./taps.js" */
/** @import { Briefing, Report } from "./types.js" */

const POLL_MS = 700;
const TIME_TO_SEE_MS = 250;
const TOO_LATE = "Another phone got there first; here is the battle now.";
const NO_ANSWER =
  "No answer from the server yet. Your tap is being sent again, and will count only once.";

const root = find("#battle");
const id = root.dataset.id ?? "";
const STORED_SIDE = `/companion/${id}`;
const sidePicker = find("#side", HTMLSelectElement);
/** Whose secrets it shows: a side's, with "" every side's, or with null nobody's. */
let secretsOf = localStorage.getItem(STORED_SIDE);
/** @type {Report | undefined} */
let shown;
/** The version at which a secret question was uncovered on a shared phone. */
let uncovered = 0;
/** @type {{rules: import("../widgets/types.js").Rules, page: string}} */
const ruleLinks = { rules: {}, page: `/rules?companion=${id}` };
/** @type {Briefing | undefined} */
let briefing;
let sending = false;
/** Another phone has only just changed the question, so a tap was meant for the one before. */
let tooNew = false;

const viewer = () => ({ side: secretsOf ?? "", shared: secretsOf === null });
const showBusy = () => set(root, { "aria-busy": sending || tooNew });
/** @param {string} [text] */
const warn = (text) => fill(find("#trouble"), text);

const inTurn = answerInTurn(
  () => shown?.prompt.kind === "die" && shown.mid_step,
  (face) => sendNow("answers", [String(face)]),
  (busy) => {
    sending = busy;
    showBusy();
  },
);

/** Returns whether it was taken. @param {Action} action @param {string[]} [answers] */
async function sendNow(action, answers) {
  if (!shown || tooNew) {
    toast(TOO_LATE);
    return false;
  }
  try {
    const tap = { version: shown.version, ...viewer(), answers };
    show(await deliver(id, action, tap, () => warn(NO_ANSWER)));
    warn();
    showTab("play");
    find("#prompt").focus({ preventScroll: true });
    return true;
  } catch (error) {
    const stale = error instanceof ApiError && error.status === 409;
    toast(stale ? TOO_LATE : capital(messageOf(error)), stale ? "info" : "error");
    await refresh();
    return false;
  }
}

/** @param {Action} action @param {string[]} [answers] */
const send = (action, answers) => inTurn(() => sendNow(action, answers));

/** @param {string[]} answers */
const say = (...answers) => send("answers", answers);

/** @param {Report} report */
const isFinal = (report) => isCampaignJob && Boolean(report.result);

/** @param {Report} report @param {number} id */
const lookOf = ({ sides, units }, id) => looksOf(sides).get(units[id].side) ?? 0;

/** @param {Report} report */
function orderOfPlay(report) {
  return report.order.map(({ unit: id, moves }, place) => {
    const unit = report.units[id];
    const pace =
      unit.kind === "pedestrian" ? "on foot" : `${unit.speed} mph${moves ? ", moves" : ""}`;
    const doing = [plightOf(unit), pace].filter(Boolean).join(", ");
    return h(
      "li",
      { "data-key": id, "aria-current": place === 0 && "step" },
      h("b", {}, sideBadge(lookOf(report, id)), unit.name),
      h("small", {}, doing),
    );
  });
}

/** @param {Report} report */
function sheetsOf(report) {
  const layers = report.units.some(({ weapons }) =>
    weapons.some((each) => "lays" in each && each.lays),
  );
  return [
    layers &&
      secretsOf === null &&
      h(
        "p",
        { class: "hint" },
        "What a mine, oil or smoke layer has left is secret. To see it, pick a side under Share.",
      ),
    report.mid_step &&
      h("p", { class: "message" }, "These change once the step in hand is finished."),
    report.units.map((unit) =>
      h(
        "div",
        { class: "card stack", "data-key": unit.id },
        recordSheet(unit, { side: lookOf(report, unit.id) }),
        h(
          "button",
          pressable(!report.mid_step && !isFinal(report), () => say("referee", String(unit.id))),
          `Correct ${unit.name}`,
        ),
      ),
    ),
  ];
}

/** @param {Report} report */
const viewersOf = (report) => [null, ...report.sides, ""];

/** @param {Report} report */
function momentOf({ turn, turn_limit: last, phase, turn_ending: ending }) {
  const part = ending ? "end" : phase ? `phase ${phase}` : "start";
  return [`Turn ${turn}`, last && h("small", {}, `/${last}`), " ", h("span", {}, part)];
}

/** @param {Report} report */
function show(report) {
  if (shown && report.version < shown.version) return;
  const isFirst = !shown;
  shown = report;
  const { prompt, last, mid_step: midStep } = report;
  const events = midStep ? prompt.events : [...last.events, ...prompt.events];
  const owner = prompt.unit === null ? null : report.units[prompt.unit];
  fill(find("#moment"), momentOf(report));
  if (report.score.length) fill(find("#score"), scoreCards(report));
  fill(find("#rule-set"), ruleSetBadge(report.rule_set));
  fill(find("#final-score"), !midStep && report.result && finalScore(report));
  const [final, canUndo] = [isFinal(report), report.can_undo && !isFinal(report)];
  fill(find("#way-back"), final && [wayBack("big primary"), finalNote()]);
  set(
    find("#back"),
    pressable(canUndo, () => send("back")),
  );
  fill(
    set(
      find("#undo"),
      pressable(canUndo, () => send("undo")),
    ),
    midStep ? "Cancel" : "Undo",
  );
  set(
    find("#referee"),
    pressable(!midStep && !final, () => say("referee")),
  );
  fill(find("#order"), prompt.kind !== "over" && orderOfPlay(report));
  fill(find("#news"), newsCard(report));
  fill(
    find("#taken-back"),
    takenBack(report.taken_back, () => send("redo")),
  );
  const uncover = () => {
    uncovered = report.version;
    show(report);
  };
  fill(
    find("#prompt"),
    prompt.secret_of && secretsOf === null && uncovered !== report.version
      ? secretCover(prompt, uncover)
      : promptParts(report, say, owner?.side && sideBadge(lookOf(report, owner.id))),
  );
  fill(
    find("#workings"),
    events.some((event) => event.dice.length) && [
      h("h3", {}, "Die by die"),
      logList(events, ruleLinks),
    ],
  );
  fill(find("#sheets"), sheetsOf(report));
  fill(
    sidePicker,
    viewersOf(report).map((name) =>
      h(
        "option",
        { selected: name === secretsOf },
        name === null ? "Nobody: it is passed round" : name || "Every side",
      ),
    ),
  );
  set(root, { "data-version": report.version, "data-asking": prompt.kind });
  if (root.dataset.tab === "log") showLog();
  if (root.dataset.tab === "goals") showGoals();
  // A scenario opens at its set-up.
  if (isFirst && report.score.length && !report.can_undo && !report.taken_back) showTab("goals");
}

async function showGoals() {
  try {
    briefing ??= await get("/companion/{id}/scenario", { id, ...viewer() });
    const play = () => {
      showTab("play");
      find("#prompt").focus({ preventScroll: true });
    };
    const print = printButton("/companion/{id}/print", id, { label: "Print the kit…" });
    if (shown) fill(find("#goals"), goalsTab(briefing, shown, { say, play, print }));
  } catch (error) {
    showTrouble(error);
  }
}

/** @param {unknown} error */
const showTrouble = (error) => warn(capital(messageOf(error)));

async function showLog() {
  try {
    const { events } = await get("/companion/{id}/log", { id, ...viewer() });
    const turns = [...new Set(events.map((event) => event.turn))].reverse();
    fill(
      find("#log"),
      h(
        "p",
        { class: "muted" },
        events.length ? "The latest turn comes first." : "Nothing has happened yet.",
      ),
      turns.map((turn) =>
        logList(
          events.filter((event) => event.turn === turn),
          ruleLinks,
          `turn-${turn}`,
        ),
      ),
    );
  } catch (error) {
    showTrouble(error);
  }
}

async function showLink() {
  const { url, qr, sharing } = await get("/companion/{id}/link", { id });
  fill(
    find("#link"),
    sharing && sharingPanel(sharing, () => showLink().catch(showTrouble)),
    h("img", { class: "qr", src: qr, alt: "The link as a QR code" }),
    linkField(url, "The link"),
  );
}

/** @param {string} tab */
function showTab(tab) {
  root.dataset.tab = tab;
  for (const button of root.querySelectorAll(".foot [data-show]")) {
    button.setAttribute("aria-current", String(button.getAttribute("data-show") === tab));
  }
  if (tab === "log") showLog();
  if (tab === "goals") showGoals();
  if (tab === "share") showLink().catch(showTrouble);
  scrollTo(0, Math.min(scrollY, root.offsetTop));
}

async function markAsNew() {
  tooNew = true;
  showBusy();
  await pause(TIME_TO_SEE_MS);
  tooNew = false;
  showBusy();
}

/** Returns whether it is worth asking again. @param {number} since */
async function refresh(since = shown?.version ?? 0) {
  try {
    const asked = secretsOf;
    const report = await get("/companion/{id}", { id, since, ...viewer() }, untilItHangs());
    if (report && asked === secretsOf && (!since || report.version !== shown?.version)) {
      if (since && !sending) markAsNew();
      show(report);
    }
    warn();
    return true;
  } catch (error) {
    showTrouble(error);
    return !(error instanceof ApiError && [401, 403, 404].includes(error.status));
  }
}

for (const button of root.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => showTab(button.getAttribute("data-show") ?? "play"));
}
sidePicker.addEventListener("change", () => {
  if (!shown) return;
  secretsOf = viewersOf(shown)[sidePicker.selectedIndex];
  if (secretsOf === null) localStorage.removeItem(STORED_SIDE);
  else localStorage.setItem(STORED_SIDE, secretsOf);
  briefing = undefined; // it names the side's own markers
  refresh(0);
});
matchMedia("(orientation: portrait)").addEventListener("change", () => shown && show(shown));

showTab(location.hash === "#log" ? "log" : "play");
showBusy();
ruleLinks.rules = await ruleIndex(id); // only now, so that no early tap on a tab is lost
while (sending || (shown && document.hidden) || (await refresh())) await pause(POLL_MS);
