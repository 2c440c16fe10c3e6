// Telling and asking the user, over the top of the page.
import { find, h } from "./dom.js";

/**
 * A message that floats over the page until it is clicked or has had time to be read.
 * @param {string} text
 * @param {"info" | "success" | "warning" | "error"} [kind]
 */
export function toast(text, kind = "info") {
  const toasts = find("#toasts");
  /** @type {HTMLElement} */
  const note = h("p", { class: `message ${kind}`, onclick: () => note.remove() }, text);
  const staying = [...toasts.children].filter((each) => each.textContent !== text).slice(-2);
  for (const each of [...toasts.children]) {
    if (!staying.includes(each)) each.remove();
  }
  toasts.append(note);
  setTimeout(() => note.remove(), 3000 + 60 * text.length);
}

/**
 * Ask before doing something that cannot be taken back.
 * @param {string} question
 * @param {string} verb The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, verb) {
  const buttons = h(
    "form",
    { method: "dialog", class: "row" },
    h("button", { value: "yes", class: "danger" }, verb),
    h("button", { value: "no", autofocus: true }, "Cancel"),
  );
  const dialog = h("dialog", { "aria-label": question }, h("p", {}, question), buttons);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
