// Stepping through a battle, an order at a time.
import { h } from "../dom.js";
import { clamp, icon } from "../widgets/board.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{step: number, title: string, text: string, back: () => unknown}} Moment */

export class Replay {
  #shown = -1;
  #playing = false;
  #busy = false;
  #closed = false;
  #wanted = 0;
  /** What the debrief opened it at. @type {Moment | null} */
  #moment = null;
  /** The step to act out once the one that is wanted is on show. @type {number | null} */
  #next = null;

  /**
   * @param {number} last
   * @param {object} services
   * @param {(step: number, animated: boolean) => Promise<boolean>} services.showStep Returns
   *   whether it could.
   * @param {(panel: Child) => void} services.show
   * @param {() => void} services.leave
   */
  constructor(last, services) {
    this.last = last;
    this.services = services;
    this.go(0);
  }

  close() {
    this.#closed = true;
  }

  /** @param {number} steps */
  step(steps) {
    this.go(this.#wanted + steps);
  }

  /** Set the table as it was just before a moment, and act that out. @param {Moment} moment */
  showMoment(moment) {
    this.#moment = moment;
    this.go(moment.step - 1, false, moment.step);
  }

  toggle() {
    this.go(!this.#playing && this.#wanted === this.last ? 0 : this.#wanted, !this.#playing);
  }

  /**
   * Whatever is asked for while a step is on its way, the last asked for is shown next.
   * @param {number} step
   * @param {boolean} [playing]
   * @param {number | null} [next] A step to act out after it.
   */
  async go(step, playing = false, next = null) {
    this.#next = next;
    this.#playing = playing;
    this.#wanted = clamp(step, 0, this.last);
    this.#draw();
    if (this.#busy) return;
    this.#busy = true;
    while (!this.#closed) {
      if (this.#playing && this.#wanted === this.#shown)
        this.#wanted = Math.min(this.last, this.#wanted + 1);
      if (this.#next !== null && this.#wanted === this.#shown)
        [this.#wanted, this.#next] = [this.#next, null];
      const wanted = this.#wanted;
      this.#draw();
      if (
        wanted === this.#shown ||
        !(await this.services.showStep(wanted, wanted > 0 && wanted === this.#shown + 1))
      )
        break;
      this.#shown = wanted;
    }
    this.#busy = this.#playing = false;
    this.#draw();
  }

  #draw() {
    if (this.#closed) return;
    const [step, last, moment] = [this.#wanted, this.last, this.#moment];
    const atTheMoment = moment && [moment.step - 1, moment.step].includes(step);
    const leave = () => {
      this.services.leave();
      moment?.back();
    };
    /** @param {string} name @param {string} d @param {number} steps */
    const button = (name, d, steps) =>
      h(
        "button",
        {
          type: "button",
          title: name,
          "aria-label": name,
          "data-repeats": "",
          onclick: () => this.step(steps),
        },
        icon(d),
      );
    /** @param {{currentTarget: HTMLInputElement}} event */
    const oninput = ({ currentTarget }) => this.go(currentTarget.valueAsNumber);
    this.services.show([
      h(
        "div",
        { class: "desk-body centred", "data-key": "replay" },
        h("h2", {}, atTheMoment ? moment.title : "Replay"),
        atTheMoment && h("p", {}, moment.text),
        h("p", { class: "muted", role: "status" }, step ? `Step ${step} of ${last}` : "The set-up"),
        h("input", {
          type: "range",
          min: 0,
          max: last,
          value: step,
          "aria-label": "Step",
          oninput,
        }),
        h(
          "div",
          { class: "row" },
          button("To the start", "M6 5V19M18 5L10 12L18 19", -last),
          button("Step back", "M15 5L8 12L15 19", -1),
          h(
            "button",
            {
              type: "button",
              class: "primary",
              style: { width: "5.5rem" },
              onclick: () => this.toggle(),
            },
            this.#playing ? "Pause" : "Play",
          ),
          button("Step on", "M9 5L16 12L9 19", 1),
          button("To the end", "M18 5V19M6 5L14 12L6 19", last),
        ),
      ),
      h(
        "button",
        { type: "button", class: "big", "data-key": "go", onclick: leave },
        moment ? "Back to the debrief" : "Back to the battle",
      ),
    ]);
  }
}
