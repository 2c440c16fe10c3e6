// The battle page: it sets the table, and passes taps and keys to whatever is waiting for them.
import { get, watch } from "../api.js";
import { fill, find } from "../dom.js";
import { isTyping } from "../widgets/dice.js";
import { Scene, unitAt } from "./scene.js";
import { Session } from "./session.js";

const id = find("#status").dataset.battle ?? "";
const trouble = find("#trouble");

/** @param {Session} session */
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

/** @param {Session} session */
function connectBoard(session) {
  const { board } = session.scene;
  board.onGrab = (_point, element) => session.orders?.grab(element);
  board.onTap = (point, element) => {
    const unit = unitAt(element);
    const taken = session.orders?.tap(point, element);
    if (unit !== null) session.papers.inspect(unit, !taken);
  };
}

/** Returns whether the key did anything. @param {Session} session @param {KeyboardEvent} event */
function press(session, event) {
  const { key, target } = event;
  const { orders, replay } = session;
  const on = (/** @type {string} */ selector) =>
    target instanceof Element && target.matches(selector);
  if (key === "Enter") {
    // Holding Enter must not give a run of orders, and on most controls it has its own job.
    if (event.repeat) return true;
    if (on("a, summary, button") && !on('#desk [aria-pressed="true"]')) return false;
    if (orders) orders.give();
    else if (replay) replay.toggle();
    else session.skip();
  } else if (replay && !on("input, [role=tab]") && (key === "ArrowLeft" || key === "ArrowRight")) {
    replay.step(key === "ArrowLeft" ? -1 : 1);
  } else if (key.toLowerCase() === "u") {
    session.undo();
  } else if (key.toLowerCase() === "r") {
    session.toggleReplay();
  } else if (orders?.key(event)) {
    // The next Enter should give the order, not press whatever had the focus.
    if (on("a, summary, button")) find("#go").focus({ preventScroll: true });
  } else {
    return session.scene.board.shortcut(key);
  }
  return true;
}

/** @param {import("./types.js").Setting} setting */
function start(setting) {
  const session = new Session(id, new Scene(find("#board"), setting));
  connectPace(session);
  connectBoard(session);
  find("#undo").addEventListener("click", () => session.undo());
  find("#replay").addEventListener("click", () => session.toggleReplay());
  document.addEventListener(
    "keydown",
    (event) => isTyping(event) || !press(session, event) || event.preventDefault(),
  );
  watch(
    id,
    (battle) => {
      const asReplay = !session.battle && location.hash === "#from-the-start";
      session.receive(battle);
      if (asReplay) session.replayOnceShown();
    },
    (error) =>
      fill(
        trouble,
        error?.message,
        error?.status === 0 && " Every order is kept, and play goes on when it is back.",
      ),
  );
}

get(`/battles/${id}/setting`).then(start, (error) => fill(trouble, error.message));
