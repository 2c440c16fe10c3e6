// The log as a story: a plain line for each thing that happened, which opens to its dice and rules.
// The server words the lines. Each event brings its line as it stands, so none runs ahead of the table.
import { fill, h, set } from "../dom.js";
import { count } from "../format.js";
import { logLine, momentOf } from "../widgets/log.js";

/** @import { LogOptions } from "../widgets/log.js" */
/** @import { BattleEvent } from "./types.js" */
/**
 * @typedef {object} Happening
 * @property {number} number The place of its first event in the log.
 * @property {number} turn
 * @property {BattleEvent[]} events
 * @property {BattleEvent["line"]} line Null if it folds away.
 */

const PAGE = 400; // happenings drawn at a time, so that a long battle stays quick

/** Returns the happening that the event went into. @param {Happening[]} story @param {BattleEvent} event */
function extend(story, event) {
  let last = story.at(-1);
  if (!last || event.opens) {
    const number = last ? last.number + last.events.length : 0;
    last = { number, turn: event.turn ?? 0, events: [], line: null };
    story.push(last);
  }
  last.events.push(event);
  last.line = event.line ?? last.line;
  return last;
}

/** @param {BattleEvent[]} events */
export function storyOf(events) {
  /** @type {Happening[]} */
  const story = [];
  for (const event of events) extend(story, event);
  return story;
}

/** @param {number} turn */
export const turnTitle = (turn) => (turn ? `Turn ${turn}` : "Before turn 1");

/** @param {Happening} happening @param {LogOptions} options */
export const plainLine = ({ events: [first], line }, { badge }) =>
  h("span", { class: "plain-line" }, badge?.(first), h("span", {}, line?.text));

/** @param {Happening} happening @param {LogOptions} options */
function diceAndRules({ number, events }, options) {
  return h(
    "ol",
    { class: "log" },
    events.map((event, index) => logLine(event, options, number + index)),
  );
}

/** @param {Happening} happening @param {LogOptions} options */
export function openingLine(happening, options) {
  return h(
    "details",
    { class: `tone-${happening.line?.tone}` },
    h("summary", {}, plainLine(happening, options)),
    h("small", { class: "muted" }, momentOf(happening.events[0])),
    diceAndRules(happening, options),
  );
}

export class StoryLog {
  /** @type {Happening[]} */
  #story = [];
  /** The first happening on show. */
  #first = 0;
  /** The turns whose moves are on show. @type {Set<number>} */
  #unfolded = new Set();
  /** How many moves each turn has. @type {Map<number, number>} */
  #moves = new Map();
  #list = h("ol", { class: "log story" });
  #earlier = h(
    "button",
    {
      type: "button",
      class: "small",
      "data-repeats": "",
      hidden: true,
      onclick: () => this.#draw(this.#first - PAGE),
    },
    "Show earlier",
  );
  #pinned = true;
  #frame = 0;

  /** @param {HTMLElement} panel @param {LogOptions} options */
  constructor(panel, options) {
    this.panel = panel;
    this.options = options;
    panel.append(this.#earlier, this.#list);
    let top = 0;
    panel.addEventListener("scroll", () => {
      // The log follows the battle until the player scrolls back.
      this.#pinned = this.#isAtTheEnd || (this.#pinned && panel.scrollTop >= top);
      top = panel.scrollTop;
    });
    // Nor does it pull away from dice that have been opened to be read.
    panel.addEventListener("toggle", (event) => this.#onToggle(event.target), true);
    new ResizeObserver(() => this.#scroll()).observe(panel);
  }

  get #isAtTheEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.panel;
    return scrollHeight - scrollTop - clientHeight < 40;
  }

  /** @param {EventTarget | null} details */
  #onToggle(details) {
    if (details instanceof HTMLDetailsElement && details.open)
      details.scrollIntoView({ block: "nearest" });
    this.#pinned = this.#isAtTheEnd;
  }

  /** Start again. @param {BattleEvent[]} events */
  retell(events) {
    this.#story = storyOf(events);
    this.#moves.clear();
    for (const happening of this.#story) this.#countIn(happening);
    // A player who has scrolled back keeps the lines that are being read.
    this.#draw(Math.min(this.#story.length - PAGE, this.#pinned ? Infinity : this.#first));
    this.#scroll();
  }

  /** Returns the happening that the event is part of. @param {BattleEvent} event */
  tell(event) {
    const story = this.#story;
    const happening = extend(story, event);
    const last = this.#list.lastElementChild;
    if (happening.events.length > 1 && last instanceof HTMLElement) {
      fill(set(last, { hidden: this.#isHidden(happening) }), this.#contents(happening));
    } else {
      this.#countIn(happening);
      this.#list.append(...this.#rows(story.length - 1));
    }
    const heading = this.#list.querySelector(`[data-key="turn-${happening.turn}"]`);
    if (heading) fill(heading, this.#heading(happening.turn));
    if (this.#pinned && story.length - this.#first > 2 * PAGE) this.#draw(story.length - PAGE);
    this.#scroll();
    return happening;
  }

  /** @param {Happening} happening */
  #countIn({ turn, events: [first] }) {
    if (first.kind === "move") this.#moves.set(turn, (this.#moves.get(turn) ?? 0) + 1);
  }

  /** @param {number} first */
  #draw(first) {
    this.#first = Math.max(0, first);
    set(this.#earlier, { hidden: !this.#first });
    const shown = this.#story.slice(this.#first);
    fill(
      this.#list,
      shown.flatMap((_, index) => this.#rows(this.#first + index)),
    );
  }

  /** A happening's row, under a heading if it begins a turn. @param {number} index */
  #rows(index) {
    const happening = this.#story[index];
    const { number, turn } = happening;
    const attributes = { "data-key": number, hidden: this.#isHidden(happening) };
    const row = h("li", attributes, this.#contents(happening));
    if (index > this.#first && this.#story[index - 1].turn === turn) return [row];
    return [
      h("li", { class: "log-heading", "data-key": `turn-${turn}` }, this.#heading(turn)),
      row,
    ];
  }

  /** @param {Happening} happening */
  #isHidden({ line, turn }) {
    return !line && !this.#unfolded.has(turn);
  }

  /** @param {Happening} happening */
  #contents(happening) {
    return (happening.line ? openingLine : diceAndRules)(happening, this.options);
  }

  /** @param {number} turn */
  #heading(turn) {
    const moves = this.#moves.get(turn);
    const onclick = () => {
      if (!this.#unfolded.delete(turn)) this.#unfolded.add(turn);
      this.#draw(this.#first);
      if (turn !== this.#story.at(-1)?.turn) this.#pinned = this.#isAtTheEnd;
      this.#scroll();
    };
    return [
      h("span", {}, turnTitle(turn)),
      h(
        "button",
        {
          type: "button",
          class: "quiet small",
          title: "The moves, tie-breaks and routine rolls of this turn",
          "aria-expanded": this.#unfolded.has(turn),
          "data-repeats": "",
          onclick,
        },
        moves ? count(moves, "move") : "No moves",
        h("span", { class: "visually-hidden" }, ` in turn ${turn}`),
      ),
    ];
  }

  #scroll() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(
      () => this.#pinned && this.panel.scrollTo(0, this.panel.scrollHeight),
    );
  }
}
