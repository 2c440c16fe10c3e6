// "What it can do": the figures, arcs, damage and falls of the design, and of one to compare.
import { debounced } from "../debounce.js";
import { fill, find, h } from "../dom.js";
import { forgetDamage, showDamage } from "./damage_chart.js";
import { BLANK, filledOut } from "./draft.js";
import { fallTables, figuresTable } from "./figures.js";
import { arcPlans } from "./fire_arcs.js";
import { chassisOptions, entryOptions } from "./library.js";

/** @import { Target } from "./damage_chart.js" */
/** @import { Catalogue, Entry, Subject, Under } from "./types.js" */

export class Abilities {
  #rival = find("#rival", HTMLSelectElement);
  #target = find("#target", HTMLSelectElement);
  /** @type {Entry[]} */
  #entries = [];
  /** @type {{subjects: Subject[], bare: Target[], under: Under} | null} */
  #shown = null;

  /** @param {(work: () => unknown) => unknown} attempt @param {() => unknown} refresh */
  constructor(attempt, refresh) {
    this.attempt = attempt;
    this.#rival.addEventListener("change", () => attempt(refresh));
    this.#target.addEventListener("change", () => this.drawDamage());
    addEventListener(
      "resize",
      debounced(() => this.drawDamage()),
    );
  }

  /** The design to compare with, if one is chosen. */
  get rivals() {
    const chosen = this.#entries.filter(({ id }) => id === this.#rival.value);
    return chosen.map(({ design }) => filledOut(design));
  }

  /** What there is to compare with and to shoot at. @param {Catalogue} catalogue @param {Entry[]} entries */
  offer(catalogue, entries) {
    const target = this.#target;
    const aimedAt = target.value;
    this.#entries = entries;
    forgetDamage();
    fill(this.#rival, h("option", { value: "" }, "Nothing"), entryOptions(entries));
    const bare = h("optgroup", { label: "Bare chassis" }, chassisOptions(catalogue));
    fill(target, bare, entryOptions(entries)).value = aimedAt;
    target.value ||= BLANK.chassis;
  }

  /** @param {Subject[]} subjects @param {Catalogue} catalogue @param {Under} under */
  show(subjects, catalogue, under) {
    this.#shown = { subjects, bare: Object.values(catalogue.chassis), under };
    fill(find("#figures"), figuresTable(subjects, catalogue));
    fill(find("#arcs"), arcPlans(subjects, catalogue));
    fill(find("#falls"), fallTables(subjects));
    this.drawDamage();
  }

  /** The rules are changing, so nothing more is to be worked out under the old ones. */
  forget() {
    this.#shown = null;
    forgetDamage();
  }

  drawDamage() {
    if (!this.#shown) return;
    const { subjects, bare, under } = this.#shown;
    const chosen = [...bare, ...this.#entries].find(({ id }) => id === this.#target.value);
    if (chosen) this.attempt(() => showDamage(find("#damage"), subjects, bare, chosen, under));
  }
}
