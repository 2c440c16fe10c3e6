// Telling and asking the user, over the top of the page.
import { find, h } from "./dom.js";
import { allowTimeToSee } from "./gestures.js";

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
 * Ask a question that may also be cancelled.
 * @param {string} question
 * @param {{value: string, label: string, kind: string}[]} answers `kind` is the button's class.
 * @returns {Promise<string>} The value of the answer, or "".
 */
export function answerTo(question, answers) {
  const buttons = h(
    "form",
    { method: "dialog", class: "row" },
    answers.map(({ value, label, kind }) => h("button", { value, class: kind }, label)),
    h("button", { value: "", autofocus: true }, "Cancel"),
  );
  const dialog = h("dialog", { "aria-label": question }, h("p", {}, question), buttons);
  document.body.append(dialog);
  dialog.showModal();
  allowTimeToSee();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/**
 * Ask before doing something that cannot be taken back.
 * @param {string} question
 * @param {string} verb The label of the button that agrees.
 */
export const confirmed = async (question, verb) =>
  Boolean(await answerTo(question, [{ value: "yes", label: verb, kind: "danger" }]));
