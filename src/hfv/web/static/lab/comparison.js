// One thing to vary, and its values. It comes out as the text that --vary takes.
import { h } from "../dom.js";
import { words } from "../format.js";
import { chooser, entriesOf, field } from "./fields.js";

/** @typedef {import("./types.js").Choices} Choices */
/** @typedef {import("./fields.js").Entries} Entries */

/** @type {Entries} */
const KINDS = [
  ["option", "A rules option"],
  ["number", "A house number"],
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

let made = 0;

export class Comparison {
  id = `comparison-${made++}`;
  subject = "";
  figure = "";
  /** @type {string[]} */
  values = [];

  /**
   * @param {Choices} choices
   * @param {{change: () => void, remove: () => void}} on
   * @param {{kind?: string, subject?: string, values?: string[]}} [start]
   */
  constructor(choices, on, start = {}) {
    this.choices = choices;
    this.on = on;
    this.kind = start.kind ?? "option";
    this.choose(this.kind, start.subject);
    this.values = start.values ?? this.values;
    /** The list of designs is long, so those ticked at the start come first. */
    this.first = this.values;
  }

  get vary() {
    const what = this.kind === "figure" ? this.figure : this.kind;
    const name = what === "option" || what === "number" ? this.subject : `${this.subject}.${what}`;
    return `${name}=${this.values.join(",")}`;
  }

  /** @returns {Entries} */
  subjects() {
    const { sides, options, numbers, figures } = this.choices;
    const named = { option: options, number: numbers, figure: figures }[this.kind];
    if (named) return entriesOf(Object.keys(named), words);
    const whole = entriesOf(Object.keys(sides), (side) => `${side} (the whole side)`);
    return this.kind === "bot"
      ? entriesOf(Object.keys(sides))
      : [...whole, ...entriesOf(Object.values(sides).flat())];
  }

  /** Start afresh from the values that suit. @param {string} kind @param {string} [subject] */
  choose(kind, subject, figure = "damage") {
    this.kind = kind;
    this.subject = subject ?? this.subjects()[0][0];
    this.figure = figure;
    const { options, numbers, figures } = this.choices;
    if (kind === "option") this.values = options[this.subject];
    else if (kind === "number") this.values = [around(numbers[this.subject])];
    else if (kind === "figure") this.values = [around(figures[this.subject][figure])];
    else this.values = { skill: ["2..5"], count: ["1..6"], bot: ["standard"] }[kind] ?? [];
  }

  /** @param {string} kind @param {string} [subject] @param {string} [figure] */
  change(kind, subject, figure) {
    this.choose(kind, subject, figure);
    this.first = [];
    this.on.change();
  }

  /** @param {Entries} entries */
  ticks(entries) {
    return h(
      "div",
      { class: "ticks" },
      entries.map(([value, label]) => {
        /** @param {{currentTarget: HTMLInputElement}} event */
        const onchange = ({ currentTarget }) => {
          this.values = currentTarget.checked
            ? [...this.values, value]
            : this.values.filter((each) => each !== value);
          this.on.change();
        };
        return h(
          "label",
          { class: "check", "data-key": value },
          h("input", { type: "checkbox", checked: this.values.includes(value), onchange }),
          label,
        );
      }),
    );
  }

  typed() {
    /** @param {{currentTarget: HTMLInputElement}} event */
    const oninput = ({ currentTarget }) => {
      this.values = [currentTarget.value];
    };
    const input = h("input", {
      type: "text",
      value: this.values.join(","),
      required: true,
      maxlength: 1500,
      oninput,
    });
    return field(
      "Values",
      input,
      "A list such as 3, 5, 8 or a range such as 2..6. The first is the baseline.",
    );
  }

  draw() {
    const { kind, subject, choices } = this;
    /** @type {Record<string, Entries | undefined>} */
    const lists = {
      option: entriesOf(choices.options[subject] ?? [], words),
      bot: entriesOf(choices.bots, words),
      design: Object.entries(choices.designs).sort(
        ([a], [b]) => +this.first.includes(b) - +this.first.includes(a),
      ),
    };
    const list = lists[kind];
    const figures = kind === "figure" && entriesOf(Object.keys(choices.figures[subject]), words);
    return h(
      "div",
      { id: this.id, class: "comparison", role: "group", "aria-label": "A comparison" },
      h(
        "div",
        { class: "row end" },
        chooser("Vary", KINDS, kind, (value) => this.change(value)),
        chooser("Which", this.subjects(), subject, (value) => this.change(kind, value)),
        figures &&
          chooser("Figure", figures, this.figure, (value) => this.change(kind, subject, value)),
        h("button", { type: "button", class: "quiet", onclick: this.on.remove }, "Remove"),
      ),
      list ? this.ticks(list) : this.typed(),
    );
  }
}
