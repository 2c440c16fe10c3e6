// One viewer's battle: it acts out each change from the server, and asks for what is next.
import { ApiError, get, post } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { count, sentence } from "../format.js";
import { toast } from "../notices.js";
import { BattleTab, exportButton } from "./battle_tab.js";
import { OrderPanel } from "./order_panel.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { SideTabs } from "./side_tabs.js";
import {
  briefingOf,
  diePanel,
  outcomeOf,
  showClock,
  showGoal,
  showNext,
  survivorsOf,
  verdictOf,
  waitingPanel,
} from "./status.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Battle, BattleEvent, Order, Position, Step } from "./types.js" */

export class BattleView {
  /** The newest that the server has sent. @type {Battle | null} */
  battle = null;
  /** @type {OrderPanel | null} */
  orders = null;
  /** @type {Replay | null} */
  replay = null;
  /** @type {Step[]} */
  #steps = [];
  /** The version on show; 0 if the page must be drawn afresh. */
  #shown = 0;
  /** The turn that each unit has been told to wait out. @type {Map<number, number>} */
  #waiting = new Map();
  #briefed = false;
  /** The version that a change on its way was sent with. */
  #sending = 0;
  /** Whatever draws on the table waits its turn here. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #desk = find("#desk");

  /** @param {string} id @param {Scene} scene */
  constructor(id, scene) {
    this.id = id;
    this.scene = scene;
    this.playback = new Playback(scene);
    this.tabs = new SideTabs(scene, id);
    this.battleTab = new BattleTab(scene, (request) => this.#answer(request));
  }

  /** A change comes twice, as a reply and from watching, and counts once. @param {Battle} battle */
  receive(battle) {
    const known = this.battle?.version ?? -1;
    if (battle.version === known && battle.trouble && !this.battle?.trouble) this.#shown = 0;
    else if (battle.version <= known) return;
    const fresh = battle.steps.filter((step) => step.version > known);
    this.#steps = [
      ...this.#steps.filter(
        ({ step }) => step <= battle.step && step < (fresh[0]?.step ?? Infinity),
      ),
      ...fresh,
    ];
    this.battle = battle;
    this.#inTurn(() => this.#present());
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(reportError);
    return done;
  }

  /** @param {number} [last] */
  #eventsUpTo(last = Infinity) {
    return this.#steps.flatMap(({ step, events }) => (step <= last ? events : []));
  }

  async #present() {
    const { battle, scene, tabs } = this;
    if (!battle || this.replay || battle.version === this.#shown) return;
    const pending = battle.die?.events ?? [];
    const events = [...this.#eventsUpTo(), ...pending];
    const goesOn =
      this.#shown > 0 && tabs.told.every((event, index) => isSame(event, events[index]));
    this.#closeOrders();
    if (goesOn) await this.#actOut(events.slice(tabs.told.length));
    if (this.replay) return;
    this.#shown = battle.version;
    scene.show(battle.position);
    for (const event of pending) this.playback.apply(event);
    if (!goesOn) tabs.retell(events);
    if (battle !== this.battle) return;
    if (battle.choices || battle.die || battle.position.result) this.playback.skipping = false;
    this.#settle(battle);
  }

  /** @param {BattleEvent[]} events */
  async #actOut(events) {
    if (!this.replay && events.length && this.playback.pace) {
      this.#setDesk(
        "playing",
        h(
          "div",
          { class: "desk-body centred" },
          h("p", { class: "muted" }, "Playing out the moves…"),
        ),
        h(
          "button",
          { type: "button", class: "big", "data-key": "go", onclick: () => this.skip() },
          "Skip",
        ),
      );
    }
    for (const event of events) {
      this.tabs.tell(event);
      showClock(this.scene, event);
      await this.playback.play(event);
    }
  }

  skip() {
    this.playback.skipping = true;
  }

  /** @param {Battle} battle */
  #settle(battle) {
    const { scene, tabs } = this;
    const { id, position, choices, die } = battle;
    this.#showStanding(position, Boolean(choices));
    if (die) showClock(scene, die.events.at(-1) ?? position);
    showGoal(scene, battle);
    this.battleTab.show(battle);
    set(find("#undo"), {
      "aria-disabled": Boolean(battle.why_not_undo),
      title: battle.why_not_undo && sentence(battle.why_not_undo),
      hidden: !battle.you.sides.length,
    });
    if (!this.#briefed && !this.#steps.some(({ side }) => side && battle.you.sides.includes(side)))
      fill(find("#briefing"), briefingOf(scene, battle));
    this.#briefed = true;
    fill(find("#banner"), position.result && h("p", {}, verdictOf(battle)));
    document.title = `${choices || die?.yours ? "Your move · " : ""}${scene.setting.name} · HFV`;

    if (die) {
      this.#setDesk(
        "die",
        diePanel(die, tabs.ruleLink(die.rule), (face) => this.#roll(face)),
      );
    } else if (choices) {
      this.orders = new OrderPanel(scene, position, choices, {
        preview: (order, odds) =>
          post("/battles/{id}/preview", { id }, { order, odds, version: battle.version }),
        give: (order, keepWaiting) => {
          if (keepWaiting) this.#waiting.set(choices.unit, position.turn);
          this.#give(order);
        },
        suggest: () => get("/battles/{id}/suggestion", { id }).catch(refuse),
        ruleLink: tabs.ruleLink,
        show: (panel) => this.#setDesk("orders", panel),
      });
      const idle =
        this.#waiting.get(choices.unit) === position.turn &&
        !choices.moving &&
        !this.orders.draft.threatens;
      if (idle) this.#give({ action: "pass" });
    } else if (position.result) {
      this.#setDesk("over", this.#resultPanel(battle));
    } else {
      this.#setDesk("waiting", waitingPanel(scene, battle));
    }
  }

  /** @param {Position} position @param {boolean} yours */
  #showStanding(position, yours) {
    showNext(this.scene, position, yours);
    this.scene.spotlight(position.acting);
    this.tabs.showUnits(position.acting);
  }

  /** @param {Battle} battle */
  #resultPanel(battle) {
    const told = this.tabs.told.findLast((event) => event.kind === "result");
    const again = () =>
      post("/battles/{id}/rematch", { id: this.id }, undefined).then(
        ({ url }) => location.assign(url),
        refuse,
      );
    return [
      h(
        "div",
        { class: "desk-body centred" },
        h(
          "h2",
          { class: "verdict" },
          this.scene.badge(battle.position.result?.winner),
          verdictOf(battle),
        ),
        h(
          "p",
          {},
          told && `${outcomeOf(battle, told)} `,
          `It took ${count(battle.position.turn, "turn")}.`,
        ),
        h(
          "div",
          { class: "row" },
          h("button", { type: "button", onclick: () => this.toggleReplay() }, "Watch the replay"),
          exportButton(battle),
          battle.you.role === "owner" && [
            h("button", { type: "button", onclick: again }, "Play again"),
            h("a", { class: "button primary", href: "/" }, "New battle"),
          ],
        ),
        survivorsOf(this.scene, battle.position),
      ),
    ];
  }

  /**
   * The focus stays on the desk as its contents change.
   * @param {string} state
   * @param {...Child} children
   */
  #setDesk(state, ...children) {
    const desk = this.#desk;
    const focused = desk.contains(document.activeElement);
    fill(set(desk, { "data-state": state, "data-version": this.#shown }), children);
    if (focused && !desk.contains(document.activeElement)) desk.focus({ preventScroll: true });
  }

  #closeOrders() {
    this.orders?.close();
    this.orders = null;
  }

  undo() {
    if (this.replay || !this.battle) return;
    this.#waiting.clear();
    if (this.battle.why_not_undo) toast(sentence(this.battle.why_not_undo), "warning");
    else
      this.#change(
        (version) => post("/battles/{id}/undo", { id: this.id }, { version }),
        this.battle.version,
        true,
      );
  }

  /** @param {Order} order */
  #give(order) {
    this.#change((version) => post("/battles/{id}/orders", { id: this.id }, { version, order }));
  }

  /** @param {number} face */
  #roll(face) {
    this.#change((version) =>
      post("/battles/{id}/dice", { id: this.id }, { version, faces: [face] }),
    );
  }

  /**
   * An order or a die goes with the version that the player was looking at, so a stale one is
   * refused.
   * @param {(version: number) => Promise<Battle>} send
   * @param {number} [version]
   * @param {boolean} [unanimated]
   */
  async #change(send, version = this.#shown, unanimated = false) {
    if (version === this.#sending || version !== this.battle?.version) return;
    this.#sending = version;
    this.playback.skipping = unanimated;
    fill(find("#briefing"));
    await this.#answer(send(version));
    if (this.#sending === version) this.#sending = 0;
  }

  /** @param {Promise<Battle>} request */
  #answer(request) {
    return request.then((battle) => this.receive(battle), refuse);
  }

  replayOnceShown() {
    this.#inTurn(async () => this.toggleReplay());
  }

  toggleReplay() {
    if (!this.battle) return;
    this.skip();
    this.#closeOrders();
    this.#shown = 0;
    this.replay?.close();
    this.replay = this.replay
      ? null
      : new Replay(this.battle.step, {
          showStep: (step, animated) => this.#inTurn(() => this.#showStep(step, animated)),
          show: (panel) => this.#setDesk("replay", panel),
          leave: () => this.toggleReplay(),
        });
    set(find("#replay"), { "aria-pressed": Boolean(this.replay) });
    for (const id of ["#banner", "#briefing"]) fill(find(id));
    if (!this.replay) this.#inTurn(() => this.#present());
  }

  /** @param {number} step @param {boolean} animated */
  async #showStep(step, animated) {
    const then = await get("/battles/{id}/steps/{number}", { id: this.id, number: step }).catch(
      refuse,
    );
    if (!then || !this.replay) return false;
    this.playback.skipping = false;
    if (animated) await this.#actOut(then.events);
    this.scene.show(then.position);
    if (!animated) this.tabs.retell(this.#eventsUpTo(step));
    this.#showStanding(then.position, false);
    return true;
  }
}

/** @param {BattleEvent} one @param {BattleEvent} [other] */
const isSame = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

/** @param {unknown} error */
function refuse(error) {
  if (!(error instanceof ApiError)) throw error;
  toast(sentence(error.message), "error");
}
