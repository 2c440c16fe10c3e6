// The layouts of hard points: the largest class of weapon that each mount takes.
import { h } from "../dom.js";
import { title } from "../format.js";
import { addedIds, idFor, nameOf } from "./additions.js";
import { own, slotAt, work, write } from "./draft.js";
import { addButton, entryCard, foldingCard, valuesOf } from "./entries.js";
import { button, changing, fieldGrid } from "./fields.js";
import { forms, listed, notesAt } from "./verdict.js";

/** @import { Data, Field, Slot } from "./types.js" */

const SECTION = "hard-points";

/** @param {string} id */
function layoutForm(id) {
  const like = own(SECTION)[id]?.["based-on"] ?? id;
  const [base, isAdded] = [forms.layouts[like], !forms.layouts[id]];
  const mounts = listed(`mounts of ${base ? like : id}`);
  /** @type {[Field, Slot][]} */
  const fields = mounts.map(({ value: mount, label }) => {
    const slot = slotAt([SECTION, id, mount], base?.[mount] ?? "none", isAdded ? 2 : 0);
    const field = { ...forms.options[0].field, hint: "", key: mount, label };
    const stock = base ? { stockName: isAdded ? title(like) : undefined } : { stock: undefined };
    return [
      { ...field, list: `classes of ${mount}` },
      { ...slot, ...stock },
    ];
  });
  return [
    h("p", { class: "hint" }, "The largest class of weapon that each mount takes."),
    fieldGrid(fields),
    notesAt(
      [SECTION, id],
      mounts.map((each) => each.value),
    ),
  ];
}

/** @param {string} layout */
const chassisWith = (layout) =>
  [...Object.keys(forms.entries.chassis.stock), ...addedIds("chassis")]
    .filter((id) => valuesOf("chassis", id)[SECTION] === layout)
    .map((id) => nameOf("chassis", id));

/** @param {string} id */
const layoutCard = (id) =>
  foldingCard(SECTION, id, chassisWith(id).join(", "), () => layoutForm(id));

/** Under a chassis: its layout if no other has it, or else a way to one. @param {string} id @param {Data} values */
export function hardPointsOf(id, values) {
  const layout = values[SECTION];
  if (addedIds(SECTION).includes(layout) && chassisWith(layout).length === 1)
    return h(
      "fieldset",
      { class: "stack" },
      h("legend", {}, "Its hard points"),
      layoutForm(layout),
    );
  const separate = changing(() => {
    const copy = idFor(SECTION, id);
    const base = forms.layouts[layout] && { "based-on": layout };
    write([SECTION, copy], { ...base, ...own(SECTION)[layout] });
    write(["chassis", id, SECTION], copy);
    work.unfolded.add(`${SECTION}.${copy}`);
  });
  return h("div", {}, button("Give it hard points of its own", separate));
}

export const hardPointsPart = () => [
  h("div", { class: "row" }, addButton(SECTION), addButton("mounts")),
  h(
    "div",
    { class: "entries" },
    [...addedIds(SECTION), ...Object.keys(forms.layouts)].map(layoutCard),
  ),
  notesAt(["mounts"], addedIds("mounts")),
  addedIds("mounts").length > 0 && [
    h("h3", {}, "Your new mounts for HFVs"),
    h(
      "div",
      { class: "entries" },
      addedIds("mounts").map((id) => entryCard("mounts", id)),
    ),
  ],
];
