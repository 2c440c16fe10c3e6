// The tabs beside the table: the log, the record sheets, and the battle's own page.
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { ruleLink } from "../widgets/log.js";
import { damageTrack, plightOf, recordSheet } from "../widgets/sheet.js";
import { StoryLog } from "./story_log.js";
import { Ticker } from "./ticker.js";

/** @import { LogEvent, Unit } from "../widgets/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { BattleEvent } from "./types.js" */

export class SideTabs {
  /** What the log holds. @type {BattleEvent[]} */
  told = [];
  #log;
  #ticker;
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
    this.logOptions = {
      rules: scene.setting.rules,
      page: `/rules?battle=${id}`,
      badge: (/** @type {LogEvent} */ { unit_id: id, facts }) =>
        scene.badge(scene.units[id ?? -1]?.side ?? String(facts?.side ?? facts?.winner ?? "")),
    };
    this.#log = new StoryLog(find("#log"), this.logOptions);
    this.#ticker = new Ticker(find("#ticker"), this.logOptions);
    for (const [index, tab] of this.#tabs.entries()) {
      tab.addEventListener("click", () => this.open(tab.getAttribute("aria-controls") ?? ""));
      tab.addEventListener("keydown", ({ key }) => {
        const next = this.#tabs.at(
          (index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % this.#tabs.length,
        );
        if (next !== tab) next?.focus();
      });
    }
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
    this.#log.retell(events);
    this.#ticker.clear();
  }

  /** @param {BattleEvent} event */
  tell(event) {
    this.told.push(event);
    const happening = this.#log.tell(event);
    if (event.line) this.#ticker.show(happening);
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
