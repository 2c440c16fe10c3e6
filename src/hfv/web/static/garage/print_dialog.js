// Choosing a force and its paper.
import { fill, h } from "../dom.js";
import { saveFile } from "../download.js";
import { capital, words } from "../format.js";
import { openDialog } from "../widgets/dialog.js";
import { PARTS, printForm } from "../widgets/print_form.js";
import { entryOptions } from "./library.js";

/** @import { Schemas } from "../types.js" */
/** @import { Catalogue, Entry, Under } from "./types.js" */

/** @param {Schemas["Design"][]} force @param {Entry[]} entries @param {Catalogue} catalogue @param {Under} under */
export function showPrinting(force, entries, catalogue, under) {
  const units = h("ul", { class: "force" });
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

  const options = h(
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
  );
  const form = printForm({
    parts: PARTS,
    ink: "grey",
    above: [
      catalogue.rule_set &&
        h("p", {}, "Under the rule set ", h("b", {}, catalogue.rule_set.name), "."),
      h("fieldset", { class: "stack" }, h("legend", {}, "Units"), units, add),
    ],
    below: options,
    save: (choice, fields) => {
      if (!force.length) throw new Error("Choose at least one unit.");
      const chosen = Object.keys(catalogue.options).map((name) => [name, fields.get(name)]);
      return saveFile(
        "/garage/print",
        {
          ...choice,
          designs: force,
          options: Object.fromEntries(chosen),
        },
        under,
      );
    },
  });
  drawUnits();
  openDialog("Print", "printing", form);
}
