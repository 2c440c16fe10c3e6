// The tabs beside the table: the log, the record sheets, and the battle's own page.
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { logLine, logLines, ruleLink } from "../widgets/log.js";
import { damageTrack, plightOf, recordSheet } from "../widgets/sheet.js";

/** @import { LogEvent, Unit } from "../widgets/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { BattleEvent } from "./types.js" */

const LOG_PAGE = 300; // lines drawn at a time, so that a long battle stays quick
const TICKER_LINES = 3;

/**
 * Moves are seen on the table. Tie-breaks and changes of figures would push a hit out of sight.
 * @param {BattleEvent} event
 */
const isNews = ({ kind, rule, facts }) =>
  kind === "change"
    ? facts.figure === "points"
    : kind !== "move" && kind !== "increment" && rule !== "order-of-play";

export class SideTabs {
  /** What the log holds. @type {BattleEvent[]} */
  told = [];
  #first = 0;
  #lines = h("ol", { class: "log" });
  #earlier = h(
    "button",
    {
      type: "button",
      class: "small",
      "data-repeats": "",
      onclick: () => this.#drawLog(this.#first - LOG_PAGE),
    },
    "Show earlier",
  );
  #log = find("#log");
  #pinned = true;
  #frame = 0;
  #tabs = [...document.querySelectorAll("#side-tabs [role=tab]")].filter(
    (tab) => tab instanceof HTMLElement,
  );
  /** @type {number | null} */
  #inspected = null;
  /** @type {number | null} */
  #acting = null;

  /** @param {Scene} scene @param {string} id */
  constructor(scene, id) {
    this.scene = scene;
    this.#log.append(this.#earlier, this.#lines);
    this.logOptions = {
      rules: scene.setting.rules,
      page: `/rules?battle=${id}`,
      badge: (/** @type {LogEvent} */ { unit_id: id, facts }) =>
        scene.badge(scene.units[id ?? -1]?.side ?? (facts?.side ? String(facts.side) : null)),
    };
    for (const [index, tab] of this.#tabs.entries()) {
      tab.addEventListener("click", () => this.open(tab.getAttribute("aria-controls") ?? ""));
      tab.addEventListener("keydown", ({ key }) => {
        const next = this.#tabs.at(
          (index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % this.#tabs.length,
        );
        if (next !== tab) next?.focus();
      });
    }
    const log = this.#log;
    let top = 0;
    log.addEventListener("scroll", () => {
      // The log follows the battle until the player scrolls back.
      this.#pinned =
        log.scrollHeight - log.scrollTop - log.clientHeight < 40 ||
        (this.#pinned && log.scrollTop >= top);
      top = log.scrollTop;
    });
    new ResizeObserver(() => this.#scroll()).observe(log);
  }

  /** @param {string} id */
  ruleLink = (id) => ruleLink(id, this.logOptions.rules, this.logOptions.page);

  /** @param {string} name */
  open(name) {
    for (const tab of this.#tabs) {
      const panel = tab.getAttribute("aria-controls");
      set(tab, { "aria-selected": panel === name });
      find(`#${panel}`).hidden = panel !== name;
    }
  }

  /** Start the log again. @param {BattleEvent[]} events */
  retell(events) {
    this.told = [...events];
    // A player who has scrolled back keeps the lines that are being read.
    this.#drawLog(Math.min(events.length - LOG_PAGE, this.#pinned ? Infinity : this.#first));
    fill(find("#ticker"));
    this.#scroll();
  }

  /** @param {BattleEvent} event */
  tell(event) {
    this.told.push(event);
    this.#lines.append(...logLines(this.told, this.logOptions, this.told.length - 1, this.#first));
    if (this.#pinned && this.told.length - this.#first > 2 * LOG_PAGE)
      this.#drawLog(this.told.length - LOG_PAGE);
    if (isNews(event)) {
      const [ticker, line] = [find("#ticker"), logLine(event, this.logOptions)];
      line.querySelector(".rule-link")?.remove();
      ticker.append(line);
      if (ticker.children.length > TICKER_LINES) ticker.firstElementChild?.remove();
    }
    this.#scroll();
  }

  /** @param {number} first */
  #drawLog(first) {
    this.#first = Math.max(0, first);
    this.#earlier.hidden = !this.#first;
    fill(this.#lines, logLines(this.told, this.logOptions, this.#first));
  }

  #scroll() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(
      () => this.#pinned && this.#log.scrollTo(0, this.#log.scrollHeight),
    );
  }

  /** @param {number} id @param {boolean} [open] */
  inspect(id, open = true) {
    this.#inspected = id;
    if (open) this.open("units");
    this.showUnits(this.#acting);
    find("#units").scrollTo(0, 0);
  }

  /**
   * The sheet on show is the one last asked for, or else the acting unit's.
   * @param {number | null} acting
   */
  showUnits(acting) {
    const { scene } = this;
    this.#acting = acting ?? this.#acting;
    const shown = scene.units[this.#inspected ?? this.#acting ?? 0];
    const row = (/** @type {Unit} */ unit) =>
      h(
        "button",
        {
          type: "button",
          class: "quiet",
          "aria-pressed": unit === shown,
          "data-key": `unit-${unit.id}`,
          onclick: () => {
            this.inspect(unit.id);
            scene.board.reveal([unit], 12);
          },
        },
        h("span", {}, scene.badge(unit.side), capital(unit.name)),
        h("small", { class: "muted" }, plightOf(unit) || (unit.convoy && "convoy")),
        damageTrack({ ...unit, increments: [] }),
      );
    fill(
      find("#units"),
      recordSheet(shown, { side: scene.lookOf(shown.side) }),
      h("div", { class: "roster" }, scene.units.map(row)),
    );
  }
}
