// Stepping through a battle, an order at a time.
import { fill, h, set } from "../dom.js";
import { clamp, icon } from "../widgets/board.js";

export class Replay {
  #shown = -1;
  #playing = false;
  #busy = false;
  #closed = false;
  #play = h("button", { type: "button", class: "primary", onclick: () => this.toggle() });
  #count = h("p", { class: "muted", role: "status" });

  /**
   * @param {number} last
   * @param {(step: number, animated: boolean) => Promise<boolean>} show Returns whether it could.
   * @param {() => void} leave
   */
  constructor(last, show, leave) {
    this.last = last;
    this.show = show;
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: last,
      value: 0,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    const button = (
      /** @type {string} */ name,
      /** @type {string} */ d,
      /** @type {number} */ steps,
    ) =>
      h(
        "button",
        { type: "button", title: name, "aria-label": name, onclick: () => this.step(steps) },
        icon(d),
      );
    this.elements = [
      h(
        "div",
        { class: "desk-body centred" },
        h("h2", {}, "Replay"),
        this.#count,
        this.slider,
        h(
          "div",
          { class: "row" },
          button("To the start", "M6 5V19M18 5L10 12L18 19", -last),
          button("Step back", "M15 5L8 12L15 19", -1),
          this.#play,
          button("Step on", "M9 5L16 12L9 19", 1),
          button("To the end", "M18 5V19M6 5L14 12L6 19", last),
        ),
      ),
      h(
        "button",
        { type: "button", class: "big", "data-key": "go", onclick: leave },
        "Back to the battle",
      ),
    ];
    this.go(0);
  }

  close() {
    this.#closed = true;
  }

  /** @param {number} steps */
  step(steps) {
    this.go(this.slider.valueAsNumber + steps);
  }

  toggle() {
    const from = this.slider.valueAsNumber;
    this.go(!this.#playing && from === this.last ? 0 : from, !this.#playing);
  }

  /** Whatever is asked for while a step is on its way, the last asked for is shown next. @param {number} step */
  async go(step, playing = false) {
    this.#playing = playing;
    this.slider.valueAsNumber = clamp(step, 0, this.last);
    this.#label();
    if (this.#busy) return;
    this.#busy = true;
    while (!this.#closed) {
      if (this.#playing && this.slider.valueAsNumber === this.#shown) this.slider.stepUp();
      const wanted = this.slider.valueAsNumber;
      this.#label();
      if (
        wanted === this.#shown ||
        !(await this.show(wanted, wanted > 0 && wanted === this.#shown + 1))
      )
        break;
      this.#shown = wanted;
    }
    this.#busy = this.#playing = false;
    this.#label();
  }

  #label() {
    const step = this.slider.valueAsNumber;
    fill(this.#count, step ? `Step ${step} of ${this.last}` : "The set-up");
    fill(set(this.#play, { style: { width: "5.5rem" } }), this.#playing ? "Pause" : "Play");
  }
}
