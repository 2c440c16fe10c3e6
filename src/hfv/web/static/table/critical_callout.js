// A passing card over the table, which says where a critical struck and what it did.
import { unitPortrait } from "../art/units.js";
import { fill, h } from "../dom.js";
import { capital, words } from "../format.js";
import { bodyDiagram } from "../widgets/sheet.js";
import { isRollFor } from "./animation/causes.js";

/** @import { Point } from "../widgets/types.js" */
/** @import { Causes } from "./animation/causes.js" */
/** @import { Scene } from "./scene.js" */
/** @import { BattleEvent } from "./types.js" */

const SHOWN_MS = 4000;
const MOST_EFFECTS = 2;

export class CriticalCallout {
  // The ticker has already told a screen reader.
  #card = h("aside", { id: "critical", hidden: true, "aria-hidden": true });
  /** @type {{roll: BattleEvent, where?: string, part: string, name: string, effects: string[]} | null} */
  #critical = null;
  #timer = 0;

  /** @param {Scene} scene @param {Causes} causes */
  constructor(scene, causes) {
    this.scene = scene;
    this.causes = causes;
    scene.board.host.append(this.#card);
    scene.board.host.addEventListener("pointerdown", () => this.#hide());
  }

  /** Told of every event, it picks out a critical and what follows from it. @param {BattleEvent} event */
  tell(event) {
    const { outcome = "" } = event.facts;
    const name = event.facts.outcome_name ?? capital(words(outcome));
    if (isRollFor(event, "critical")) {
      const where = this.causes.locationOf(event);
      this.#critical = { roll: event, where, part: outcome, name, effects: [] };
      this.#keepClearOf(this.scene.units[event.unit_id ?? -1]);
    } else if (!this.#critical || !this.#followsFromIt(event)) {
      return;
    } else if (isRollFor(event, "part")) {
      Object.assign(this.#critical, { part: outcome, name });
    } else if (outcome === "critical-cancelled") {
      this.#critical.effects.push("Cancelled by a system: it does nothing.");
    } else if (isRollFor(event, "result")) {
      this.#critical.effects.push(name);
    } else if (event.kind !== "roll" && event.kind !== this.#critical.part) {
      this.#critical.effects.push(event.text);
    }
    // The counter changes once its event has been told.
    queueMicrotask(() => this.#show());
  }

  /** @param {BattleEvent} event */
  #followsFromIt(event) {
    const cause = this.causes.of(event);
    // With typed dice, the same roll is sent anew with each die.
    return isRollFor(cause, "critical") && cause?.unit_id === this.#critical?.roll.unit_id;
  }

  /** @param {Point} place */
  #keepClearOf(place) {
    const { board } = this.scene;
    const { x, width } = board.host.getBoundingClientRect();
    this.#card.classList.toggle("on-the-right", board.onScreen(place).x < x + width / 2);
  }

  #show() {
    const unit = this.scene.units[this.#critical?.roll.unit_id ?? -1];
    if (!this.#critical || !unit) return;
    const { where, name, effects } = this.#critical;
    const located = unit.kind === "hfv" && where;
    fill(
      this.#card,
      located ? bodyDiagram(unit, where) : unitPortrait(unit, this.scene.lookOf(unit.side)),
      h(
        "div",
        {},
        h("p", { class: "whose" }, "Critical on ", unit.name),
        located && h("p", { class: "where" }, capital(words(where))),
        h("h3", {}, name),
        effects.slice(0, MOST_EFFECTS).map((effect) => h("p", { class: "effect" }, effect)),
      ),
    );
    this.#card.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#hide(), SHOWN_MS);
  }

  #hide() {
    this.#card.hidden = true;
  }
}
