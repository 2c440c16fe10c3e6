// The latest plain lines, over the table.
import { fill, h, set } from "../dom.js";
import { plainLine } from "./story_log.js";

/** @import { LogOptions } from "../widgets/log.js" */

const LINES = 3;
const SETTLED_MS = 900;

export class Ticker {
  #timer = 0;

  /** @param {HTMLElement} list @param {LogOptions} options */
  constructor(list, options) {
    this.list = list;
    this.options = options;
  }

  clear() {
    fill(this.list);
  }

  /** A line that has grown takes the place of its start. @param {import("./story_log.js").Happening} happening */
  show(happening) {
    const { list } = this;
    const { number, line } = happening;
    list.querySelector(`[data-key="${number}"]`)?.remove();
    const attributes = { class: `tone-${line?.tone}`, "data-key": number };
    list.append(h("li", attributes, plainLine(happening, this.options)));
    if (list.children.length > LINES) list.firstElementChild?.remove();
    // A screen reader waits for the line to finish growing.
    set(list, { "aria-busy": true });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => set(list, { "aria-busy": false }), SETTLED_MS);
  }
}
