// Why a unit that skids, slides or lies down gets no orders, and when it will.
import { fill, find, h } from "../dom.js";
import { isFighting } from "../widgets/sheet.js";
import { when } from "./order_of_play.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { BattleView } from "./battle_view.js" */
/** @import { Moment, Sidelined } from "./danger_types.js" */

const MOST_NOTES = 2;

/** To follow the unit's name. @param {Sidelined} sidelined @param {Unit} unit @param {Moment} now */
export function whySidelined({ why, slides, turn, phase }, unit, now) {
  const next = turn === null || phase === null ? null : when({ turn, phase }, now);
  const later = (/** @type {string} */ what) =>
    next ? `${what} ${next}.` : "It gets no more orders in this battle.";
  const getsUp = later(unit.kind === "hfv" ? "It can try to stand" : "It can be righted");
  return {
    skidding: `is out of control: no orders until it recovers. ${later("It rolls for that")}`,
    spinning: `is spinning: no orders until it stops. ${later("Its next move is")}`,
    helpless: `has no handling left: no orders until it stops. ${later("Its next move is")}`,
    "losing-a-wheel": `has lost a wheel, and gets no more orders. ${later("It goes over")}`,
    sliding: `is down, and slides ${slides} more ${slides === 1 ? "space" : "spaces"}. ${getsUp}`,
    down: `is down. ${getsUp}`,
    "getting-up": `has spent this turn on standing up. ${later("Its next order is")}`,
  }[why];
}

/** In the middle of an animation, the counter is all that there is to go by. @param {Unit} unit */
function whyMeanwhile({ posture, speed, out_of_control: outOfControl }) {
  if (posture !== "fallen")
    return outOfControl ? "is out of control: no orders until it recovers or stops." : "";
  return speed
    ? "is down and sliding. It can try to get up in the first phase 1 after it stops."
    : "is down. It can try to get up in phase 1.";
}

/** @param {Unit} unit */
const stateOf = (unit) => [unit.posture, unit.speed, unit.out_of_control].join();

/** Notes over the table, for the viewer's own units. */
export class SidelinedNotes {
  #element = h("div", { id: "sidelined", "aria-live": "polite" });
  /** @type {import("./types.js").Battle | null} */
  #settled = null;
  #due = false;

  /** @param {BattleView} view */
  constructor(view) {
    this.view = view;
    const board = find("#board");
    board.append(this.#element);
    // On a phone the news goes above it.
    new ResizeObserver(() =>
      board.style.setProperty("--sidelined", `${this.#element.offsetHeight}px`),
    ).observe(this.#element);
  }

  settle() {
    this.#settled = this.view.shown;
    this.#show();
  }

  /** Once, however many units are redrawn. */
  showSoon() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      this.#show();
    });
  }

  #show() {
    const battle = this.#settled;
    if (!battle) return;
    const notes = this.view.scene.units
      .filter((unit) => battle.you.sides.includes(unit.side) && isFighting(unit))
      .map((unit) => ({ unit, why: battle.position.result ? "" : this.#why(unit, battle) }))
      .filter(({ why }) => why);
    const others = notes.length - MOST_NOTES;
    fill(
      this.#element,
      notes.length > 0 &&
        h(
          "div",
          { class: "table-note" },
          notes
            .slice(0, MOST_NOTES)
            .map(({ unit, why }) =>
              h("p", { "data-key": `unit-${unit.id}` }, h("b", {}, unit.name), ` ${why}`),
            ),
          others > 0 && h("p", { class: "muted" }, `${others} more: tap one to see why.`),
        ),
    );
  }

  /** @param {Unit} unit @param {import("./types.js").Battle} battle */
  #why(unit, { position }) {
    if (stateOf(unit) !== stateOf(position.units[unit.id])) return whyMeanwhile(unit);
    const sidelined = position.timetable.sidelined.find((each) => each.unit === unit.id);
    return sidelined ? whySidelined(sidelined, unit, position) : "";
  }
}
