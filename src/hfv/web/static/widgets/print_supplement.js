// The button that makes a rule set's supplement: its examples, its lab results and its paper.
import { get, messageOf, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { saveFile } from "../download.js";
import { dollars } from "../format.js";
import { toast } from "../notices.js";
import { openDialog } from "./dialog.js";
import { printForm } from "./print_form.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["SupplementChoices"]} Choices */

const ROUTE = "/rule-sets/{id}/supplement";

/**
 * @param {string | (() => string | undefined | Promise<string | undefined>)} ruleSet Its id. A
 *   function may save it first, and gives none if it could not.
 * @param {{label?: string, attributes?: import("../dom.js").Attributes}} [more]
 */
export function supplementButton(ruleSet, { label = "Supplement…", attributes } = {}) {
  async function onclick() {
    try {
      const id = typeof ruleSet === "string" ? ruleSet : await ruleSet();
      if (id) await showSupplement(id);
    } catch (error) {
      toast(messageOf(error), "error");
    }
  }
  const title = "A PDF of what this rule set changes, to hand round";
  return h("button", { type: "button", title, ...attributes, onclick }, label);
}

/** @param {string} id */
async function showSupplement(id) {
  const [choices, lab] = await Promise.all([get(ROUTE, { id }), get("/lab/results", {})]);
  if (document.querySelector("dialog.printing")) return; // pressed again while that was on its way
  const examples = exampleFields(choices);
  const results = resultFields(lab.results.map(({ result }) => result));
  const form = printForm({
    ink: "colour",
    toScale: false,
    above: [
      h("p", { class: "hint" }, `A few pages of what ${choices.name} changes, to hand round.`),
      examples.fields,
      results.fields,
    ],
    save: async ({ paper, ink }) => {
      const attached = await results.chosen();
      if (attached.results.length + attached.result_files.length > choices.most_results)
        throw new Error(`Attach at most ${choices.most_results} lab results.`);
      return saveFile(ROUTE, { paper, ink, examples: examples.chosen(), ...attached }, { id });
    },
  });
  openDialog("Supplement", "printing", form);
}

/**
 * A list with a button to take each thing off it.
 * @template Thing
 * @param {Thing[]} things @param {(thing: Thing) => string} nameOf @param {() => void} removed
 */
const removable = (things, nameOf, removed) =>
  things.map((thing, place) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, nameOf(thing)),
      h(
        "button",
        {
          type: "button",
          class: "small",
          "aria-label": `Remove ${nameOf(thing)}`,
          onclick: () => {
            things.splice(place, 1);
            removed();
          },
        },
        "Remove",
      ),
    ),
  );

const chosenList = () =>
  h("ul", { class: "stack", style: { padding: "0", margin: "0", "overflow-wrap": "anywhere" } });

/** @param {Choices} choices */
function exampleFields({ designs, most_examples: most }) {
  /** @type {Choices["designs"]} */
  const chosen = [];
  /** @param {Choices["designs"][number]} design */
  const nameOf = (design) => `${design.name} (${design.chassis_name}, ${dollars(design.cost)})`;
  const list = chosenList();
  const hint = h("p", { class: "hint", role: "status" });
  const pick = h("select", { class: "grow", "aria-label": "Design", style: { width: "8rem" } });
  // Not on a change of the list, which an arrow key makes too.
  const add = h("button", { type: "button", onclick: addPicked }, "Add");

  function addPicked() {
    if (chosen.length < most) chosen.push(...designs.filter((each) => each.id === pick.value));
    pick.value = "";
    draw();
  }

  function draw() {
    const left = designs.filter((design) => !chosen.includes(design));
    const groups = { "Your designs": false, "Stock designs": true };
    fill(
      pick,
      h("option", { value: "" }, "Choose a design…"),
      Object.entries(groups).map(([label, stock]) => {
        const members = left.filter((design) => design.stock === stock);
        const options = members.map((each) => h("option", { value: each.id }, nameOf(each)));
        return members.length > 0 && h("optgroup", { label }, options);
      }),
    );
    fill(
      list,
      removable(chosen, nameOf, () => {
        draw();
        pick.focus();
      }),
    );
    const none = "With none added, it shows any stock designs that the changes touch.";
    fill(hint, chosen.length ? `${chosen.length} of at most ${most}.` : none);
  }

  draw();
  const fields = h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, "Example designs"),
    list,
    h("div", { class: "row" }, pick, add),
    hint,
  );
  function ids() {
    addPicked(); // one that is showing in the list was surely meant too
    return chosen.map((design) => design.id);
  }
  return { fields, chosen: ids };
}

/** @param {Schemas["LabResult"][]} recent */
function resultFields(recent) {
  const ticks = recent.map(() => h("input", { type: "checkbox" }));
  const boxes = recent.map(({ title, rule_set: ruleSet, battles }, place) =>
    h(
      "label",
      { class: "check" },
      ticks[place],
      h(
        "span",
        { style: { "overflow-wrap": "anywhere" } },
        title,
        h("span", { class: "hint" }, ` (${ruleSet || "stock rules"}, ${battles} battles)`),
      ),
    ),
  );
  /** @type {File[]} */
  const files = [];
  const list = chosenList();
  const input = h("input", { type: "file", accept: ".json", multiple: true });
  input.onchange = () => {
    files.push(...(input.files ?? []));
    input.value = "";
    draw();
  };

  function draw() {
    const removed = () => {
      draw();
      input.focus();
    };
    fill(
      list,
      removable(files, (file) => file.name, removed),
    );
  }

  const fields = h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, "Lab results"),
    boxes,
    list,
    h("label", { class: "field" }, h("span", {}, "Attach a file that you saved in the lab"), input),
  );
  const chosen = async () => ({
    results: recent.filter((_, place) => ticks[place].checked),
    result_files: await Promise.all(files.map(upload)),
  });
  return { fields, chosen };
}
