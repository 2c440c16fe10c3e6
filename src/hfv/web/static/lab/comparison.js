// One thing to vary, and its values. It comes out as the text that --vary takes.
import { h } from "../dom.js";
import { capital, title, words } from "../format.js";
import { chooser, designEntries, entriesOf, groupsOf, textField } from "./fields.js";

/** @import { Choices, Comparison } from "./types.js" */
/** @import { Entries } from "./fields.js" */

/** @type {Entries} */
const KINDS = [
  ["option", "A rules option"],
  ["number", "A house number"],
  ["rules", "A whole rule set"],
  ["figure", "A chassis or weapon"],
  ["design", "A design"],
  ["skill", "A skill"],
  ["count", "The number of units"],
  ["bot", "A bot"],
];

/** A sweep around a number, as a start. @param {string} now */
function around(now) {
  if (now === "true" || now === "false") return `${now}, ${now === "false"}`;
  if (!/^\d+$/.test(now)) return now;
  const step = Math.max(1, Math.round(Number(now) / 5));
  return [0, -step, step]
    .map((change) => Number(now) + change)
    .filter((value) => value >= 0)
    .join(", ");
}

/** @param {string} kind @param {Choices} choices @returns {Entries} */
function subjectsOf(kind, { sides, options, numbers, names }) {
  if (kind === "option") return entriesOf(Object.keys(options), title);
  if (kind === "rules") return entriesOf(["house-rules"]);
  if (kind === "number") return entriesOf(Object.keys(numbers), title);
  if (kind === "figure") return entriesOf(Object.keys(names), (id) => capital(names[id]));
  if (kind === "bot") return entriesOf(Object.keys(sides));
  // A unit with its side's name cannot be told from the side.
  const units = Object.values(sides).flatMap((each) =>
    each.filter((unit) => !Object.hasOwn(sides, unit)),
  );
  const whole = entriesOf(Object.keys(sides), (side) => `${side} (the whole side)`);
  return [...whole, ...entriesOf(units)];
}

/**
 * The values to tick, or null if they are typed.
 * @param {Comparison} comparison
 * @param {Choices} choices
 * @returns {Entries | null}
 */
function ticksOf({ kind, subject }, choices) {
  if (kind === "option") return entriesOf(choices.options[subject], words);
  if (kind === "rules") return [["none", "No rule set"], ...Object.entries(choices.rule_sets)];
  if (kind === "bot") return entriesOf(choices.bots, words);
  return kind === "design" ? designEntries(choices) : null;
}

/** Those that suit, to start from. @param {Comparison} comparison @param {Choices} choices */
function usualValues({ kind, subject, figure }, { options, numbers, figures }) {
  if (kind === "option") return options[subject];
  if (kind === "number") return [around(numbers[subject])];
  if (kind === "figure") return [around(figures[subject][figure])];
  return { skill: ["2..5"], count: ["1..6"], bot: ["standard"], rules: ["none"] }[kind] ?? [];
}

/** @param {number} id @param {Choices} choices @returns {Comparison} */
export function newComparison(id, choices) {
  const [[subject, values]] = Object.entries(choices.options);
  return { id, kind: "option", subject, figure: "damage", values };
}

/** After a change of scenario, keep all that still applies.
 * @param {Comparison} comparison @param {Choices} choices */
export function fitComparison(comparison, choices) {
  const subjects = subjectsOf(comparison.kind, choices).map(([value]) => value);
  if (!subjects.includes(comparison.subject)) comparison.subject = subjects[0];
  if (comparison.kind === "figure" && !(comparison.figure in choices.figures[comparison.subject]))
    comparison.figure = "damage";
  const offered = ticksOf(comparison, choices)?.map(([value]) => value);
  if (offered) comparison.values = comparison.values.filter((value) => offered.includes(value));
}

/** @param {Comparison} comparison */
export function varyOf({ kind, subject, figure, values }) {
  const what = kind === "figure" ? figure : kind;
  const name = ["option", "number", "rules"].includes(what) ? subject : `${subject}.${what}`;
  return `${name}=${values.join(",")}`;
}

/** @param {Comparison} comparison @param {Entries} entries @param {() => void} changed */
function drawTicks(comparison, entries, changed) {
  /** @param {Entries[number]} entry */
  const tick = ([value, label, , detail]) => {
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onchange = ({ currentTarget }) => {
      const others = comparison.values.filter((each) => each !== value);
      comparison.values = currentTarget.checked ? [...others, value] : others;
      changed();
    };
    return h(
      "label",
      { class: "check", "data-key": value },
      h("input", { type: "checkbox", checked: comparison.values.includes(value), onchange }),
      h("span", {}, label, detail && h("small", {}, detail)),
    );
  };
  const labels = new Map(entries.map(([value, label]) => [value, label]));
  const [first, ...rest] = comparison.values.map((value) => labels.get(value));
  const ticked = rest.length ? `Comparing ${first} with: ${rest.join("; ")}.` : `Only ${first}.`;
  return [
    h(
      "div",
      { class: "ticks" },
      groupsOf(entries).map(([group, own]) => [
        group && h("h4", { "data-key": `group ${group}` }, group),
        own.map(tick),
      ]),
    ),
    h("p", { class: "hint ticked" }, first ? ticked : "The first that you tick is the baseline."),
  ];
}

/**
 * @param {Comparison} comparison
 * @param {Choices} choices
 * @param {{change: () => void, remove: () => void}} on
 */
export function drawComparison(comparison, choices, on) {
  const { kind, subject, figure } = comparison;
  /** @param {Partial<Comparison>} change */
  function choose(change) {
    Object.assign(comparison, change);
    fitComparison(comparison, choices);
    // Designs, skills and the like suit one side as well as another.
    if (change.kind || ["option", "number", "figure"].includes(kind))
      comparison.values = usualValues(comparison, choices);
    on.change();
  }
  const ticks = ticksOf(comparison, choices);
  const figures =
    kind === "figure" &&
    entriesOf(Object.keys(choices.figures[subject]), (key) => capital(choices.figure_names[key]));
  return h(
    "div",
    {
      id: `comparison-${comparison.id}`,
      class: "comparison",
      role: "group",
      "aria-label": "A comparison",
    },
    h(
      "div",
      { class: "row end" },
      chooser("Vary", KINDS, kind, (kind) => choose({ kind })),
      kind !== "rules" &&
        chooser("Which", subjectsOf(kind, choices), subject, (subject) => choose({ subject })),
      figures && chooser("Figure", figures, figure, (figure) => choose({ figure })),
      h("button", { type: "button", class: "quiet", onclick: on.remove }, "Remove"),
    ),
    ticks
      ? drawTicks(comparison, ticks, on.change)
      : textField(
          "Values",
          comparison.values.join(","),
          "A list such as 3, 5, 8 or a range such as 2..6. The first is the baseline.",
          (text) => {
            comparison.values = [text];
            on.change();
          },
        ),
  );
}
