// Choosing a force and its paper, and fetching files.
import { fill, h } from "../dom.js";
import { ApiError, link } from "../api.js";
import { openDialog } from "./dialog.js";
import { entryOptions } from "./library.js";

/** @import { Catalogue, Design, Entry } from "./types.js" */

const PARTS = {
  sheets: "Record sheets",
  counters: "Counters",
  tools: "Turning key, ruler and markers",
  reference: "Quick reference",
};
const PAPERS = { a4: "A4", letter: "Letter" };

/**
 * Have the browser save the file that the server makes. Returns the server's warnings.
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<string[]>}
 */
export async function saveFile(path, body) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(link(`/api/v1${path}`), request).catch(() => {
    throw new ApiError("The server cannot be reached, so no file was made.", 0);
  });
  if (!response.ok) throw new ApiError((await response.json()).error, response.status);
  const name = decodeURIComponent(
    response.headers.get("Content-Disposition")?.split("''")[1] ?? "",
  );
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return JSON.parse(response.headers.get("HFV-Warnings") ?? "[]");
}

/** @param {Design[]} force @param {Entry[]} entries @param {Catalogue} catalogue */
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
              "data-key": `again-${index}`,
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
    const chosen = new FormData(form);
    const parts = chosen.getAll("part");
    if (!force.length || !parts.length) {
      fill(outcome, message("error", "Choose at least one unit and one thing to print."));
      return;
    }
    const options = Object.fromEntries(
      Object.keys(catalogue.options).map((name) => [name, chosen.get(name)]),
    );
    button.disabled = true;
    try {
      const warnings = await saveFile("/garage/print", {
        designs: force,
        paper: chosen.get("paper"),
        parts,
        options,
      });
      fill(
        outcome,
        message("success", "Your PDF is ready. Print it at 100% (actual size)."),
        warnings.map((warning) => message("warning", warning)),
      );
    } catch (error) {
      fill(outcome, message("error", /** @type {Error} */ (error).message));
    }
    button.disabled = false;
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
            h("span", {}, name),
            h(
              "select",
              { name },
              values.map((value) => h("option", {}, value)),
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
