// A dialog that stays out of the page when it is closed.
import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** @param {string} title @param {string} kind @param {...Child} children */
export function openDialog(title, kind, ...children) {
  const close = h("button", { class: "quiet", onclick: () => dialog.close() }, "Close");
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: `titled-dialog ${kind}`, "aria-label": title },
    h("header", { class: "row spread" }, h("h2", {}, title), close),
    children,
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
