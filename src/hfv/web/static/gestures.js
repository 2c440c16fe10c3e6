// One gesture gives one answer, on every page. A press often puts a new control under the finger,
// so the second half of a double tap is taken by a ring that marks the spot, and a held key acts once.
import { h } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const TIME_TO_SEE_MS = 250;
const LONGEST_WAIT_MS = 3000;
const RADIUS = 24; // pixels
const CONTROLS = "button, a[href], summary, [role=button]";

/** @type {{x: number, y: number, time: number} | null} */
let lastPress = null;
let guardedUntil = 0;
let isSecondTap = false;
let timer = 0;
const ring = h("div", { class: "tap-ring", "aria-hidden": true });

/** @param {number} milliseconds */
function guard(milliseconds) {
  if (!lastPress) return;
  guardedUntil = Math.max(guardedUntil, performance.now() + milliseconds);
  Object.assign(ring.style, { left: `${lastPress.x}px`, top: `${lastPress.y}px` });
  const parent = document.querySelector("dialog:modal") ?? document.body;
  if (ring.parentElement !== parent) parent.append(ring);
  clearTimeout(timer);
  timer = setTimeout(() => ring.remove(), guardedUntil - performance.now());
}

/** Call it on drawing a question that was slow to come, so that an impatient tap cannot answer it. */
export function allowTimeToSee() {
  if (lastPress && performance.now() - lastPress.time < LONGEST_WAIT_MS) guard(TIME_TO_SEE_MS);
}

/** @param {MouseEvent} event */
function swallow(event) {
  const byKeyboard = event.type === "click" && event.detail === 0;
  if (!isSecondTap || byKeyboard) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  isSecondTap =
    lastPress !== null &&
    event.timeStamp < guardedUntil &&
    Math.hypot(event.clientX - lastPress.x, event.clientY - lastPress.y) <= RADIUS;
  swallow(event);
}

/** A control that is meant to be pressed again and again, such as a zoom, has `data-repeats`.
 * @param {MouseEvent} event */
function onClick(event) {
  if (swallow(event) || event.detail === 0 || !(event.target instanceof Element)) return;
  if (!event.target.closest(CONTROLS) || event.target.closest("[data-repeats]")) return;
  lastPress = { x: event.clientX, y: event.clientY, time: performance.now() };
  guard(DOUBLE_TAP_MS);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, repeat, target } = event;
  const repeats = target instanceof Element && target.closest("textarea, [data-repeats]");
  if (key === "Enter" && repeat && !repeats) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/**
 * A handler that does nothing while its last call is still being answered.
 * @template {unknown[]} Given
 * @param {(...given: Given) => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let busy = false;
  return async (/** @type {Given} */ ...given) => {
    if (busy) return;
    busy = true;
    await work(...given).finally(() => {
      busy = false;
    });
  };
}

addEventListener("pointerdown", onPointerDown, true);
addEventListener("mousedown", swallow, true);
addEventListener("click", onClick, true);
addEventListener("keydown", onKeyDown, true);
