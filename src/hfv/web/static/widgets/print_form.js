// Choosing the paper, the ink and the pages of a PDF, and saying how it went.
import { messageOf } from "../api.js";
import { fill, h, set } from "../dom.js";

/** @import { Child } from "../dom.js" */

export const PARTS = {
  sheets: "Record sheets",
  counters: "Counters",
  tools: "Turning key, ruler and markers",
  reference: "Quick reference",
};
const PAPERS = { a4: "A4", letter: "Letter" };
const INKS = { colour: "Colour", grey: "Grey" };

/**
 * @template {string} Part
 * @typedef {{paper: keyof typeof PAPERS, ink: keyof typeof INKS, parts: Part[]}} PrintChoice
 */

/** @param {string} kind @param {string} text */
const message = (kind, text) => h("p", { class: `message ${kind}` }, text);

/**
 * Tick boxes or, if one is `chosen`, radio buttons.
 * @param {string} legend @param {string} name @param {Record<string, string>} labels
 * @param {string} [chosen]
 */
const ticks = (legend, name, labels, chosen) =>
  h(
    "fieldset",
    { class: "ticks" },
    h("legend", {}, legend),
    Object.entries(labels).map(([value, label]) =>
      h(
        "label",
        { class: "check" },
        h("input", {
          type: chosen ? "radio" : "checkbox",
          name,
          value,
          checked: !chosen || value === chosen,
        }),
        label,
      ),
    ),
  );

/**
 * @template {string} Part
 * @param {object} form
 * @param {Record<Part, string>} [form.parts] Those that may be left out.
 * @param {keyof typeof INKS} form.ink
 * @param {(choice: PrintChoice<Part>, fields: FormData) => Promise<string[]>} form.save Gives any
 *   warnings. `fields` include the name and value of the button that was pressed.
 * @param {boolean} [form.toScale] Whether it has things to cut out or measure with.
 * @param {Child} [form.above]
 * @param {Child} [form.below]
 * @param {Child} [form.last] After the main button.
 */
export function printForm({ parts, ink, save, toScale = true, above, below, last }) {
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
  const outcome = h("div", { role: "status" });
  const button = h("button", { class: "primary" }, "Make the PDF");

  /** @param {SubmitEvent} event */
  async function print(event) {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    const fields = new FormData(form, event.submitter);
    const choice = /** @type {PrintChoice<Part>} */ ({
      paper: fields.get("paper"),
      ink: fields.get("ink"),
      parts: fields.getAll("part"),
    });
    set(button, { "aria-disabled": true });
    fill(outcome, h("p", { class: "hint" }, "Making it…"));
    try {
      if (parts && !choice.parts.length && event.submitter === button)
        throw new Error("Choose at least one thing to print.");
      const warnings = await save(choice, fields);
      fill(
        outcome,
        message(
          "success",
          `Your PDF is ready.${toScale ? " Print it at 100% (actual size)." : ""}`,
        ),
        warnings.map((warning) => message("warning", warning)),
      );
    } catch (error) {
      fill(outcome, message("error", messageOf(error)));
    }
    set(button, { "aria-disabled": false });
    outcome.scrollIntoView({ block: "nearest" });
  }

  const form = h(
    "form",
    { class: "stack", onsubmit: print },
    above,
    h(
      "div",
      { class: "pair" },
      ticks("Paper", "paper", PAPERS, paper),
      ticks("Ink", "ink", INKS, ink),
    ),
    parts && ticks("Pages", "part", parts),
    below,
    button,
    last,
    outcome,
  );
  return form;
}
