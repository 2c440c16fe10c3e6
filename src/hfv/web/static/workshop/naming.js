// Asking what a new thing is called. Its id comes from that name, and never changes afterwards.
import { find, h } from "../dom.js";
import { openDialog } from "../widgets/dialog.js";

/** @import { Choice } from "./types.js" */

/**
 * @param {string} heading
 * @param {{example?: string, name?: string, longest?: number, verb?: string}} about
 * @param {Choice[]} [starts] What it may be based on.
 * @returns {Promise<{name: string, start: string} | null>} null if the user cancels.
 */
export function askName(heading, { example, name = "", longest = 80, verb = "Add" }, starts = []) {
  /** @type {{name: string, start: string} | null} */
  let answer = null;
  const field = h("input", {
    value: name,
    required: true,
    pattern: ".*\\S.*",
    maxlength: longest,
    autofocus: true,
    autocomplete: "off",
    placeholder: example && `Such as ${example}`,
  });
  const start = h(
    "select",
    {},
    starts.map(({ value, label }) => h("option", { value }, label)),
  );
  const onsubmit = () => {
    answer = { name: field.value.trim(), start: start.value };
  };
  const dialog = openDialog(
    heading,
    "naming",
    h(
      "form",
      { method: "dialog", class: "stack", onsubmit },
      h("label", { class: "field" }, h("span", {}, "Name"), field),
      starts.length > 0 && h("label", { class: "field" }, h("span", {}, "Start from"), start),
      h("div", {}, h("button", { class: "primary" }, verb)),
    ),
  );
  find("input", HTMLInputElement, dialog).select();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(answer)));
}

/** @param {string} name @param {string[]} taken */
export function freeId(name, taken) {
  const parts = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["new"];
  const stem = parts.join("-");
  let id = stem;
  // In a file, "none" takes a key out.
  for (let number = 2; taken.includes(id) || id === "none" || id in {}; number += 1)
    id = `${stem}-${number}`;
  return id;
}
