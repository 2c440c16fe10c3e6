// What the start page's dialogs have in common.
import { ApiError, upload } from "../api.js";
import { looksOf, sideBadge } from "../art/sides.js";
import { find, h } from "../dom.js";
import { oneAtATime } from "../gestures.js";
import { playerOptions } from "../widgets/players.js";

/**
 * Do some work, and if the server refuses it, say why.
 * @param {HTMLElement} place It holds the alert, or is one.
 * @param {() => Promise<unknown>} work
 */
export async function trying(place, work) {
  const alert = place.querySelector("[role=alert]") ?? place;
  alert.textContent = "";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    alert.textContent = error.forForm;
    alert.scrollIntoView({ block: "nearest" });
  }
}

/**
 * The handler of a form or a button. A second press, while the first is answered, does nothing.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export function submitting(place, work) {
  const submit = oneAtATime(() => trying(place, work));
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    return submit();
  };
}

/** @param {string} selector */
export function dialogAt(selector) {
  const dialog = find(selector, HTMLDialogElement);
  find("[data-close]", HTMLElement, dialog).onclick = () => dialog.close();
  dialog.addEventListener("close", () => {
    dialog.querySelector("form")?.reset();
    find("[role=alert]", HTMLElement, dialog).textContent = "";
  });
  return dialog;
}

/** The file chosen in an input, ready to send. @param {string} selector */
export async function chosenFile(selector) {
  const file = find(selector, HTMLInputElement).files?.[0];
  return file ? upload(file) : null;
}

/**
 * A row for each side, to choose who plays it.
 * @param {[string, string, import("../dom.js").Child?][]} players With anything to show beneath.
 */
export function playerRows(players) {
  const looks = looksOf(players.map(([side]) => side));
  return players.map(([side, player, more]) =>
    h(
      "div",
      { "data-key": side },
      h(
        "label",
        { class: "row seat" },
        h("b", {}, sideBadge(looks.get(side) ?? 0), " ", side),
        h("select", { "data-side": side, "aria-label": side }, playerOptions(player)),
      ),
      more,
    ),
  );
}

/** @param {HTMLElement} place @returns {Record<string, string>} */
export function chosenPlayers(place) {
  return Object.fromEntries(
    [...place.querySelectorAll("select")].map((each) => [each.dataset.side, each.value]),
  );
}
