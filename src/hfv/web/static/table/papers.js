// The tabs beside the table: the log, the record sheets, and the battle's own page.
import { get, link, put } from "../api.js";
import { capital, fill, find, h, set, toast } from "../dom.js";
import { logLine, logLines, ruleLink } from "../widgets/log.js";
import { damageTrack, plightOf, recordSheet } from "../widgets/sheet.js";
import { deadlineOf, goalOf } from "./status.js";

/** @import { LogEvent, Unit } from "../widgets/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Battle } from "./types.js" */

const LOG_PAGE = 300; // lines drawn at a time, so that a long battle stays quick
const TICKER_LINES = 3;
const PLAYERS = {
  here: "A person here",
  remote: "A person elsewhere",
  random: "The random bot",
  standard: "The standard bot",
  expert: "The expert bot",
};

/** Moves are seen on the table. Tie-breaks and changes of figures would push a hit out of sight. @param {LogEvent} event */
const isNews = ({ kind, rule, facts }) =>
  kind === "change"
    ? facts?.figure === "points"
    : kind !== "move" && kind !== "increment" && rule !== "order-of-play";

export class Papers {
  /** What the log holds. @type {LogEvent[]} */
  told = [];
  #first = 0;
  #lines = h("ol", { class: "log" });
  #earlier = h(
    "button",
    { type: "button", class: "small", onclick: () => this.#drawLog(this.#first - LOG_PAGE) },
    "Show earlier",
  );
  #log = fill(find("#log"), this.#earlier, this.#lines);
  #pinned = true;
  #frame = 0;
  #tabs = [...document.querySelectorAll("#papers [role=tab]")].filter(
    (tab) => tab instanceof HTMLElement,
  );
  /** @type {number | null} */
  #inspected = null;
  /** @type {number | null} */
  #acting = null;
  #aboutDrawn = "";

  /** @param {Scene} scene @param {string} id @param {(request: Promise<Battle>) => unknown} send */
  constructor(scene, id, send) {
    this.scene = scene;
    this.address = `/battles/${id}`;
    this.send = send;
    this.logOptions = {
      rules: scene.setting.rules,
      page: `/rules?battle=${id}`,
      badge: (/** @type {LogEvent} */ event) => scene.badge(scene.units[event.unit_id ?? -1]?.side),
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

  /** Start the log again. @param {LogEvent[]} events */
  retell(events) {
    this.told = [...events];
    this.#pinned = true;
    this.#drawLog(events.length - LOG_PAGE);
    fill(find("#ticker"));
    this.#scroll();
  }

  /** @param {LogEvent} event */
  tell(event) {
    this.#lines.append(...logLines([event], this.logOptions, this.told.at(-1)));
    this.told.push(event);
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
    fill(this.#lines, logLines(this.told.slice(this.#first), this.logOptions));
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

  /** The sheet on show is the one last asked for, or else the acting unit's. @param {number | null} acting */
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
        h("small", { class: "muted" }, plightOf(unit)),
        damageTrack({ ...unit, increments: [] }),
      );
    fill(
      find("#units"),
      recordSheet(shown, { side: scene.lookOf(shown.side) }),
      h("div", { class: "roster" }, scene.units.map(row)),
    );
  }

  /** @param {Battle} battle */
  saveButton({ may_save: allowed }) {
    return (
      allowed &&
      h(
        "a",
        { class: "button", href: link(`/api/v1${this.address}/save`), download: true },
        "Export the save",
      )
    );
  }

  /** @param {Battle} battle */
  showAbout(battle) {
    const {
      scene,
      scene: { setting },
    } = this;
    const drawn = JSON.stringify([battle.players, battle.may_save]);
    if (drawn === this.#aboutDrawn) return;
    this.#aboutDrawn = drawn;
    const links = h("div", { class: "stack" });
    fill(
      find("#about"),
      h(
        "div",
        { class: "stack" },
        h("p", {}, setting.description, " ", deadlineOf(setting)),
        setting.sides.map((side) =>
          h(
            "div",
            { class: "row spread" },
            h(
              "p",
              { class: "grow" },
              scene.badge(side.name),
              h("b", {}, side.name),
              `: ${goalOf(side)}.`,
            ),
            this.#player(battle, side.name),
          ),
        ),
        links,
        h(
          "div",
          { class: "row" },
          this.saveButton(battle) ||
            h(
              "p",
              { class: "hint" },
              "The save holds secrets, so it is the owner's alone until the end.",
            ),
        ),
        h(
          "p",
          { class: "hint" },
          `Dice are ${battle.dice === "typed" ? "typed in" : "rolled by the server"}. Options: `,
          Object.entries(setting.options)
            .map((option) => option.join(" = "))
            .join(", "),
          ". ",
          h(
            "a",
            { href: link(this.logOptions.page), target: "hfv-rules" },
            "The rules of this battle",
          ),
        ),
      ),
    );
    if (battle.you.role === "owner")
      this.#showLinks(links, battle).catch(() => (this.#aboutDrawn = ""));
  }

  /** @param {Battle} battle @param {string} side */
  #player({ players, you }, side) {
    if (you.role !== "owner") return null;
    const options = Object.entries(
      players[side] in PLAYERS
        ? PLAYERS
        : { ...PLAYERS, [players[side]]: `The ${players[side]} bot` },
    );
    const select = h(
      "select",
      { "aria-label": `Who plays ${side}`, "data-key": `player-${side}` },
      options.map(([value, label]) =>
        h("option", { value, selected: value === players[side] }, label),
      ),
    );
    select.addEventListener("change", () =>
      this.send(put(`${this.address}/players`, { players: { ...players, [side]: select.value } })),
    );
    return select;
  }

  /** @param {HTMLElement} host @param {Battle} battle */
  async #showLinks(host, { players }) {
    /** @type {{links: {side: string | null, url: string}[], reachable: boolean}} */
    const { links, reachable } = await get(`${this.address}/links`);
    fill(
      host,
      links
        .filter(({ side }) => side === null || players[side] === "remote")
        .map(({ side, url }) => {
          const name = side === null ? "Link for spectators" : `Secret link for ${side}`;
          const field = h("input", {
            class: "grow",
            readonly: true,
            value: new URL(url, location.href).href,
            "aria-label": name,
          });
          const copy = () => {
            field.select();
            // The newer clipboard API is withheld from pages served over plain HTTP on a home network.
            if (document.execCommand("copy")) toast("The link is copied.", "success");
          };
          return h(
            "div",
            { class: "field" },
            h("span", {}, name),
            h(
              "div",
              { class: "row" },
              field,
              h("button", { type: "button", onclick: copy }, "Copy"),
            ),
          );
        }),
      !reachable &&
        h(
          "p",
          { class: "hint" },
          "These links work on this computer only. For other devices, start with ",
          h("code", {}, "hfv serve --host 0.0.0.0"),
          ".",
        ),
    );
  }
}
