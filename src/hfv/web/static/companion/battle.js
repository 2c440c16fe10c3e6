// One battle on a real table. The server asks the questions; this page only shows them.
import { ApiError, get, messageOf, post } from "../api.js";
import { looksOf, sideBadge } from "../art/sides.js";
import { ruleIndex } from "../catalogue.js";
import { fill, find, h, pressable, set } from "../dom.js";
import { capital } from "../format.js";
import { toast } from "../notices.js";
import { logList } from "../widgets/log.js";
import { linkField } from "../widgets/seat_link.js";
import { plightOf, recordSheet } from "../widgets/sheet.js";
import { promptParts } from "./prompt.js";

/** @import { Report } from "./types.js" */

const POLL_MS = 700;

const root = find("#battle");
const id = root.dataset.id ?? "";
const STORED_SIDE = `/companion/${id}`;
const sidePicker = find("#side", HTMLSelectElement);
let side = localStorage.getItem(STORED_SIDE) ?? "";
/** @type {Report | undefined} */
let shown;
const rules = await ruleIndex();
let busy = false;

/** @param {"answers" | "back" | "undo"} action @param {string[]} [answers] */
async function send(action, answers) {
  if (busy || !shown) return;
  busy = true;
  set(root, { "aria-busy": busy });
  try {
    const tap = { version: shown.version, side, answers };
    show(await post(`/companion/{id}/${action}`, { id }, tap));
    showTab("play");
    find("#prompt").focus({ preventScroll: true });
  } catch (error) {
    const stale = error instanceof ApiError && error.status === 409;
    toast(
      stale ? "Another phone got there first; here is the battle now." : capital(messageOf(error)),
      stale ? "info" : "error",
    );
    await refresh();
  } finally {
    busy = false;
    set(root, { "aria-busy": busy });
  }
}

/** @param {string[]} answers */
const say = (...answers) => send("answers", answers);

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

/** The taps so far, and what came of them. @param {Report} report */
function newsCard({ prompt, last, news, mid_step: midStep }) {
  const title = (midStep ? prompt.said : last.said).join(" › ");
  const lines = news.map(({ unit, text, model }, place) =>
    h(
      "li",
      { class: model && "model" },
      unit &&
        (model || unit !== news[place - 1]?.unit || news[place - 1].model) && [
          h("b", {}, unit),
          " · ",
        ],
      text,
    ),
  );
  return (
    (title || lines.length > 0) &&
    h("div", { class: "card news" }, title && h("p", { class: "trail" }, title), h("ul", {}, lines))
  );
}

/** @param {Report} report */
function sheetsOf(report) {
  return [
    report.mid_step &&
      h("p", { class: "message" }, "These change once the step in hand is finished."),
    report.units.map((unit) =>
      h(
        "div",
        { class: "card stack", "data-key": unit.id },
        recordSheet(unit, { side: lookOf(report, unit.id) }),
        h(
          "button",
          pressable(!report.mid_step, () => say("referee", String(unit.id))),
          `Correct ${unit.name}`,
        ),
      ),
    ),
  ];
}

/** @param {Report} report */
function show(report) {
  if (shown && report.version < shown.version) return;
  shown = report;
  const { prompt, last, mid_step: midStep } = report;
  const events = midStep ? prompt.events : [...last.events, ...prompt.events];
  const owner = prompt.unit === null ? null : report.units[prompt.unit];
  fill(
    find("#moment"),
    `Turn ${report.turn}`,
    h("span", {}, report.phase ? ` phase ${report.phase}` : " start"),
  );
  set(
    find("#back"),
    pressable(report.can_undo, () => send("back")),
  );
  fill(
    set(
      find("#undo"),
      pressable(report.can_undo, () => send("undo")),
    ),
    midStep ? "Cancel" : "Undo",
  );
  set(
    find("#referee"),
    pressable(!midStep, () => say("referee")),
  );
  fill(find("#order"), prompt.kind !== "over" && orderOfPlay(report));
  fill(find("#news"), newsCard(report));
  fill(
    find("#prompt"),
    promptParts(report, say, owner?.side && sideBadge(lookOf(report, owner.id))),
  );
  fill(
    find("#workings"),
    events.some((event) => event.dice.length) && [
      h("h3", {}, "Die by die"),
      logList(events, { rules }),
    ],
  );
  fill(find("#sheets"), sheetsOf(report));
  fill(
    sidePicker,
    ["", ...report.sides].map((name) =>
      h("option", { value: name, selected: name === side }, name || "Every side"),
    ),
  );
  set(root, { "data-version": report.version, "data-asking": prompt.kind });
  if (root.dataset.tab === "log") showLog();
}

/** @param {unknown} error */
const showTrouble = (error) => fill(find("#trouble"), capital(messageOf(error)));

async function showLog() {
  try {
    const { events } = await get("/companion/{id}/log", { id, side });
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
          { rules },
          `turn-${turn}`,
        ),
      ),
    );
  } catch (error) {
    showTrouble(error);
  }
}

async function showLink() {
  const { url, qr, reachable } = await get("/companion/{id}/link", { id });
  fill(
    find("#link"),
    !reachable &&
      h(
        "p",
        { class: "message warning" },
        "Only this machine can open it for now. Stop hfv, and start it again with ",
        h("code", {}, "hfv serve --host 0.0.0.0"),
        " to let in phones on the same network. The battle will be here.",
      ),
    h("img", { class: "qr", src: qr, alt: "The link as a QR code" }),
    linkField(url, "The link"),
  );
}

/** @param {string} tab */
function showTab(tab) {
  root.dataset.tab = tab;
  for (const button of root.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-current", String(button.getAttribute("data-show") === tab));
  }
  if (tab === "log") showLog();
  if (tab === "share") showLink().catch(showTrouble);
  scrollTo(0, Math.min(scrollY, root.offsetTop));
}

/** Returns whether it is worth asking again. @param {number} since */
async function refresh(since = shown?.version ?? 0) {
  try {
    const report = await get("/companion/{id}", { id, since, side });
    if (report && (!since || report.version !== shown?.version)) show(report);
    fill(find("#trouble"));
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
  side = sidePicker.value;
  localStorage.setItem(STORED_SIDE, side);
  refresh(0);
});

showTab("play");
while ((shown && document.hidden) || (await refresh()))
  await new Promise((resume) => setTimeout(resume, POLL_MS));
