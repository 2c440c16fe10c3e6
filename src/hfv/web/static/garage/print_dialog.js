// Choosing a force and its paper.
import { messageOf } from "../api.js";
import { fill, h } from "../dom.js";
import { saveFile } from "../download.js";
import { capital, words } from "../format.js";
import { openDialog } from "./dialog.js";
import { entryOptions } from "./library.js";

/** @import { Schemas } from "../types.js" */
/** @import { Catalogue, Entry } from "./types.js" */

const PARTS = {
  sheets: "Record sheets",
  counters: "Counters",
  tools: "Turning key, ruler and markers",
  reference: "Quick reference",
};
const PAPERS = { a4: "A4", letter: "Letter" };

/** @param {Schemas["Design"][]} force @param {Entry[]} entries @param {Catalogue} catalogue */
export function showPrinting(force, entries, catalogue) {
  const usual = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
  const units = h("ul", { class: "force" });
  const outcome = h("div", { role: "status" });
  const button = h("button", { class: "primary" }, "Make the PDF");
  const add = h(
    "select",
    { "aria-label": "Add a unit" },
    h("option", { value: "" }, "Add a unit…"),
    entryOptions(entries),
  );
  add.onchange = () => {
    force.push(...entries.filter((entry) => entry.id === add.value).map((entry) => entry.design));
    add.value = "";
    drawUnits();
  };

  function drawUnits() {
    fill(
      units,
      force.map((design, index) =>
        h(
          "li",
          { class: "row" },
          h("span", { class: "grow" }, design.name),
          h(
            "button",
            {
              type: "button",
              class: "small",
              onclick: () => {
                force.splice(index, 0, design);
                drawUnits();
              },
            },
            "Another",
          ),
          h(
            "button",
            {
              type: "button",
              class: "small",
              onclick: () => {
                force.splice(index, 1);
                drawUnits();
              },
            },
            "Remove",
          ),
        ),
      ),
    );
  }

  /** @param {string} kind @param {string} text */
  const message = (kind, text) => h("p", { class: `message ${kind}` }, text);

  /** @param {Event} event */
  async function print(event) {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    const chosen = new FormData(form);
    const parts = /** @type {(keyof typeof PARTS)[]} */ (chosen.getAll("part"));
    const paper = /** @type {keyof typeof PAPERS} */ (chosen.get("paper"));
    if (!force.length || !parts.length) {
      fill(outcome, message("error", "Choose at least one unit and one thing to print."));
      return;
    }
    const options = Object.fromEntries(
      Object.keys(catalogue.options).map((name) => [name, chosen.get(name)]),
    );
    button.ariaDisabled = "true";
    try {
      const warnings = await saveFile("/garage/print", { designs: force, paper, parts, options });
      fill(
        outcome,
        message("success", "Your PDF is ready. Print it at 100% (actual size)."),
        warnings.map((warning) => message("warning", warning)),
      );
    } catch (error) {
      fill(outcome, message("error", messageOf(error)));
    }
    button.ariaDisabled = "false";
    outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} type @param {string} name @param {Record<string, string>} labels */
  const ticks = (type, name, labels) =>
    Object.entries(labels).map(([value, label]) =>
      h(
        "label",
        { class: "check" },
        h("input", { type, name, value, checked: type === "checkbox" || value === usual }),
        label,
      ),
    );

  const form = h(
    "form",
    { class: "stack", onsubmit: print },
    h("fieldset", { class: "stack" }, h("legend", {}, "Units"), units, add),
    h("fieldset", { class: "ticks" }, h("legend", {}, "Paper"), ticks("radio", "paper", PAPERS)),
    h("fieldset", { class: "ticks" }, h("legend", {}, "Pages"), ticks("checkbox", "part", PARTS)),
    h(
      "details",
      {},
      h("summary", {}, "Options for the quick reference"),
      h(
        "div",
        { class: "row" },
        Object.entries(catalogue.options).map(([name, values]) =>
          h(
            "label",
            { class: "field" },
            h("span", {}, capital(words(name))),
            h(
              "select",
              { name },
              values.map((value) => h("option", { value }, words(value))),
            ),
          ),
        ),
      ),
    ),
    button,
    outcome,
  );
  drawUnits();
  openDialog("Print", "printing", form);
}
