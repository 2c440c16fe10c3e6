// What led to each event: the shot behind a hit roll, or the place where a critical struck.

/** @import { BattleEvent } from "../types.js" */

/** @param {BattleEvent | undefined} event @param {string} purpose */
export const isRollFor = (event, purpose) =>
  event?.kind === "roll" && event.facts.purpose === purpose;

export class Causes {
  /** @type {BattleEvent[]} */
  #events = [];
  /** @type {Map<BattleEvent, number>} */
  #places = new Map();

  /** Every event is noted, in order. @param {BattleEvent} event */
  note(event) {
    this.#places.set(event, this.#events.push(event) - 1);
  }

  /** @param {BattleEvent | undefined} event */
  of(event) {
    return event?.cause ? this.#events[this.#placeOf(event) - event.cause] : undefined;
  }

  /** Whether an event of that kind led to it. @param {BattleEvent} event @param {string} kind @returns {boolean} */
  isPartOf(event, kind) {
    const cause = this.of(event);
    return cause !== undefined && (cause.kind === kind || this.isPartOf(cause, kind));
  }

  /** @param {BattleEvent} event */
  #placeOf(event) {
    return this.#places.get(event) ?? -1;
  }

  /** Which of an HFV's locations a critical struck. @param {BattleEvent} critical */
  locationOf(critical) {
    const damage = this.of(critical) ?? critical;
    const blow = this.of(damage);
    const first = blow ? this.#placeOf(blow) : 0;
    // One roll for the location serves all the hits of a ram.
    for (let place = this.#placeOf(damage); place >= first; place--) {
      const event = this.#events[place];
      const locates = event.kind === "roll" && event.rule === "hit-location";
      if (locates && event.unit_id === critical.unit_id && this.of(event) === blow)
        return event.facts.outcome;
    }
    return blow?.facts.aim ?? blow?.facts.where;
  }
}
