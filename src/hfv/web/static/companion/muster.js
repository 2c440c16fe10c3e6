// Listing who is at the table, and the battles saved from before.
import { del, get, messageOf, post, upload } from "../api.js";
import { fieldable } from "../catalogue.js";
import { fill, find, h } from "../dom.js";
import { dateAndTime } from "../format.js";
import { confirmed, toast } from "../notices.js";
import { chosenOptions, designOptions } from "./form_options.js";

/** @import { Schemas } from "../types.js" */

const SIDE_NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "White", "Pink", "Brown"];
const form = find("#muster", HTMLFormElement);
const sides = find("#sides");
const designs = await fieldable();

/** @param {string} label @param {HTMLElement} control @param {string} [kind] */
const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

/** @param {string} design */
function unitRow(design) {
  const number = { type: "number", inputmode: "numeric" };
  /** @type {HTMLElement} */
  const row = h(
    "div",
    { class: "recruit" },
    field("Design", h("select", { name: "design" }, designOptions(designs, design)), "design"),
    h(
      "button",
      {
        type: "button",
        class: "quiet",
        "aria-label": "Remove this unit",
        onclick: () => row.remove(),
      },
      "✕",
    ),
    field("Name", h("input", { name: "name", maxlength: 80, placeholder: "As the design" })),
    field("Speed", h("input", { ...number, name: "speed", min: 0, max: 120, value: 0 })),
    field("Skill", h("input", { ...number, name: "skill", min: 1, max: 6, placeholder: "Own" })),
  );
  return row;
}

/** @param {string} design */
function addSide(design) {
  const taken = [...sides.querySelectorAll("input")].map((input) => input.value);
  const name = SIDE_NAMES.find((each) => !taken.includes(each)) ?? "";
  const units = h("div", { class: "stack" }, unitRow(design));
  /** @type {HTMLElement} */
  const side = h(
    "section",
    { class: "card stack force" },
    h(
      "div",
      { class: "row end" },
      field(
        "Side",
        h("input", { name: "side", value: name, maxlength: 80, required: true }),
        "grow",
      ),
      sides.children.length > 1 &&
        h("button", { type: "button", onclick: () => side.remove() }, "Remove side"),
    ),
    units,
    h("button", { type: "button", onclick: () => units.append(unitRow(design)) }, "Add a unit"),
  );
  sides.append(side);
}

/** @param {Element} within @param {string} name */
const typed = (within, name) =>
  /** @type {HTMLInputElement} */ (within.querySelector(`[name=${name}]`)).value.trim();

/** @param {Element} side */
function forceOf(side) {
  const units = [...side.querySelectorAll(".recruit")].map((row) => ({
    design: typed(row, "design"),
    name: typed(row, "name") || null,
    speed: Number(typed(row, "speed")),
    skill: Number(typed(row, "skill")) || null,
  }));
  if (!units.length) throw new Error(`${typed(side, "side")} has no units; add one.`);
  return { name: typed(side, "side"), units };
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const file = find("#house-rules", HTMLInputElement).files?.[0];
    const { url } = await post(
      "/companion",
      {},
      {
        name: find("#name", HTMLInputElement).value,
        ground: /** @type {Schemas["NewCompanion"]["ground"]} */ (
          find("#ground", HTMLSelectElement).value
        ),
        options: chosenOptions(),
        sides: [...sides.children].map(forceOf),
        house_rules: file && (await upload(file)),
      },
    );
    location.assign(url);
  } catch (error) {
    fill(find("#problem"), messageOf(error));
  }
});

/** @param {Schemas["Listed"]} battle */
function savedCard({ id, updated, summary: { name, sides: names, turn, result } }) {
  const when = dateAndTime(updated);
  async function discard() {
    if (!(await confirmed(`Delete ${name} for good?`, "Delete"))) return;
    await del("/companion/{id}", { id }).catch((error) => toast(messageOf(error), "error"));
    await listSaved();
  }
  return h(
    "div",
    { class: "saved", "data-key": id },
    h(
      "a",
      { class: "card", href: `/companion/${id}` },
      h("b", {}, name),
      h("br"),
      h(
        "span",
        { class: "muted small" },
        `${names.join(" v ")} · ${result || `turn ${turn}`} · ${when}`,
      ),
    ),
    h("button", { class: "quiet", "aria-label": `Delete ${name}`, onclick: discard }, "✕"),
  );
}

async function listSaved() {
  const { battles } = await get("/companion", {});
  fill(find("#saved"), battles.length > 0 && h("h2", {}, "Carry on"), battles.map(savedCard));
}

addSide(
  new URLSearchParams(location.search).get("design") ??
    designs.find((each) => !each.stock)?.id ??
    "picket",
);
addSide("walker-hunter");
find("#add-side").addEventListener("click", () => addSide("wasp"));
await listSaved();
