// The battle page: it sets the table, and passes taps and keys to whatever is waiting for them.
import { get } from "../api.js";
import { fill, find } from "../dom.js";
import { faceOf, isTyping } from "../widgets/dice.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { BattleView } from "./battle_view.js";
import { connectDanger } from "./danger.js";
import { connectDebrief } from "./debrief.js";
import { Feed } from "./feed.js";
import { connectFriends } from "./friends.js";
import { connectLesson } from "./lesson.js";
import { Scene, unitAt } from "./scene.js";
import { connectSound } from "./sound.js";
import { watch } from "./watch.js";

const id = find("#status").dataset.battle ?? "";
const trouble = find("#trouble");

/** @param {BattleView} view */
function connectPace({ playback, scene: { board } }) {
  const select = find("#pace", HTMLSelectElement);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const apply = () => {
    playback.pace = Number(select.value);
    board.glides = playback.pace > 0;
  };
  select.value = localStorage.getItem("hfv-pace") ?? (still ? "0" : "1");
  select.addEventListener("change", () => {
    localStorage.setItem("hfv-pace", select.value);
    apply();
  });
  apply();
}

/** @param {BattleView} view */
function connectBoard(view) {
  const { board } = view.scene;
  board.onGrab = (_point, element) => view.panel?.grab(element);
  board.onArrow = (event) => Boolean(view.panel?.key(event));
  board.onTap = (point, element) => {
    const unit = unitAt(element);
    const taken = view.panel?.tap(point, element);
    if (unit !== null) view.tabs.inspect(unit, !taken);
  };
}

/** Returns whether the key did anything. @param {BattleView} view @param {KeyboardEvent} event */
function press(view, event) {
  const { key, target } = event;
  const { panel, replay } = view;
  const face = faceOf(event);
  if (document.querySelector("dialog:modal")) return false;
  const on = (/** @type {string} */ selector) =>
    target instanceof Element && target.matches(selector);
  if (key === "Enter") {
    // Holding Enter must not give a run of orders, and on most controls it has its own job.
    if (event.repeat) return true;
    if (on("a, summary, button") && !on('#desk [aria-pressed="true"]')) return false;
    if (panel) panel.give();
    else if (replay) replay.toggle();
    else view.skip();
  } else if (replay && !on("input, [role=tab]") && (key === "ArrowLeft" || key === "ArrowRight")) {
    replay.step(key === "ArrowLeft" ? -1 : 1);
  } else if (face) {
    // While the dice are on show, the key has pressed one already.
    if (!event.defaultPrevented) view.type(face);
  } else if (event.repeat && /^[uyr]$/i.test(key)) {
    return true;
  } else if (key.toLowerCase() === "u") {
    view.undo();
  } else if (key.toLowerCase() === "y") {
    view.redo();
  } else if (key.toLowerCase() === "r") {
    view.toggleReplay();
  } else if (panel?.key(event)) {
    // The next Enter should give the order, not press whatever had the focus.
    if (on("a, summary, button")) document.getElementById("go")?.focus({ preventScroll: true });
  } else if (key === "Escape" && document.querySelector('#desk [data-key="stop"]')) {
    view.planning.stop();
  } else {
    return view.scene.board.shortcut(key);
  }
  return true;
}

/** @param {import("./types.js").Setting} setting */
function start(setting) {
  const feed = new Feed(id);
  const view = new BattleView(feed, new Scene(find("#board"), setting));
  fill(find("#rule-set"), ruleSetBadge(setting.rule_set)).hidden = !setting.rule_set;
  connectPace(view);
  connectBoard(view);
  connectDanger(view);
  connectSound(view);
  connectFriends(view);
  connectLesson(view);
  connectDebrief(view);
  find("#undo").addEventListener("click", () => view.undo());
  find("#concede").addEventListener("click", () => view.concede());
  find("#replay").addEventListener("click", () => view.toggleReplay());
  document.addEventListener(
    "keydown",
    (event) => isTyping(event) || !press(view, event) || event.preventDefault(),
  );
  watch(
    id,
    async (battle) => {
      const asReplay = !feed.battle && location.hash === "#from-the-start";
      await feed.receive(battle);
      if (asReplay) view.replayOnceShown();
    },
    (error) =>
      fill(
        trouble,
        error?.message,
        error?.status === 0 && " Every order is kept, and play goes on when it is back.",
      ),
  );
}

get("/battles/{id}/setting", { id }).then(start, (error) => fill(trouble, error.message));
