// "How many Renegades is it worth?": one machine, against more and more of one design.
import { h } from "../dom.js";
import { chooser, designEntries, textField } from "./fields.js";

/** @import { Choices, Comparison, Worth } from "./types.js" */
/** @import { Entries } from "./fields.js" */

/** It starts with the machine whose design is being chosen, if one is.
 * @param {Comparison[]} comparisons @param {Choices} choices @returns {Worth} */
export function newWorth(comparisons, { sides, machine, against }) {
  const subject = comparisons.find((each) => each.kind === "design")?.subject ?? machine;
  const [, units = [subject]] = Object.entries(sides).find(([side]) => side === subject) ?? [];
  return {
    unit: units.includes(machine) ? machine : units[0],
    design: "",
    against,
    counts: "1..8",
  };
}

/** @param {Worth} worth @param {Choices} choices */
export function fitWorth(worth, choices) {
  const designs = choices.design_list.map((each) => each.value);
  if (!Object.hasOwn(choices.units, worth.unit)) worth.unit = choices.machine;
  if (!designs.includes(worth.design)) worth.design = "";
  if (!designs.includes(worth.against)) worth.against = choices.against;
}

/**
 * Its two sides, and which of its settings a comparison has taken over.
 * @param {Worth} worth @param {Comparison[]} comparisons @param {Choices} choices
 */
function partsOf({ unit }, comparisons, { sides }) {
  const side = Object.keys(sides).find((name) => sides[name].includes(unit));
  const enemy = Object.keys(sides).find((name) => name !== side);
  /** @param {string} kind @param {...(string | undefined)} subjects */
  const compared = (kind, ...subjects) =>
    comparisons.some((each) => each.kind === kind && subjects.includes(each.subject));
  const taken = {
    design: compared("design", side, unit),
    against: compared("design", enemy),
    counts: compared("count", enemy),
  };
  return { side, enemy, taken };
}

/** @param {Worth} worth @param {Comparison[]} comparisons @param {Choices} choices */
export function worthRequest(worth, comparisons, choices) {
  const { side, enemy, taken } = partsOf(worth, comparisons, choices);
  const vary = [];
  if (worth.design && !taken.design) vary.push(`${side}.design=${worth.design}`);
  if (!taken.counts) vary.push(`${enemy}.count=${worth.counts}`);
  return { worth: { machine: worth.unit, against: worth.against }, vary };
}

/** @param {string} label */
const asCompared = (label) =>
  h("p", { class: "field" }, h("span", {}, label), h("span", {}, "As in the comparison above"));

/**
 * @param {Worth} worth
 * @param {Comparison[]} comparisons
 * @param {Choices} choices
 * @param {{change: () => void, remove: () => void}} on
 */
export function drawWorth(worth, comparisons, choices, on) {
  const { side, enemy, taken } = partsOf(worth, comparisons, choices);
  /** @param {keyof Worth} key */
  const setter = (key) => (/** @type {string} */ value) => {
    worth[key] = value;
    on.change();
  };
  /** @type {Entries} */
  const units = Object.entries(choices.sides).flatMap(([name, own]) =>
    own.map((unit) => /** @type {Entries[number]} */ ([unit, unit, name])),
  );
  const designs = designEntries(choices);
  /** @type {Entries} */
  const itsDesigns = [["", `As it is: ${choices.units[worth.unit]}`], ...designs];
  return h(
    "div",
    { id: "worth-panel", class: "comparison", role: "group", "aria-label": "What it is worth" },
    h(
      "div",
      { class: "row end" },
      chooser("Which machine", units, worth.unit, setter("unit")),
      taken.design
        ? asCompared("Its design")
        : chooser("Its design", itsDesigns, worth.design, setter("design")),
      taken.against
        ? asCompared("Against")
        : chooser("Against", designs, worth.against, setter("against")),
      h("button", { type: "button", class: "quiet", onclick: on.remove }, "Remove"),
    ),
    taken.counts
      ? asCompared("How many to try")
      : textField(
          "How many to try",
          worth.counts,
          "A range such as 1..8 or a list such as 2, 4, 6.",
          setter("counts"),
        ),
    h(
      "p",
      { class: "hint" },
      `It fights alone for ${side}, and those that it is set against replace ${enemy}.`,
    ),
  );
}
