// One viewer's battle: it acts out each change from the server, and asks for what is next.
import { get, post } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { allowTimeToSee } from "../gestures.js";
import { toast } from "../notices.js";
import { BattleTab } from "./battle_tab.js";
import { concede, offerToConcede } from "./conceding.js";
import { DeployPanel } from "./deploy_panel.js";
import { verdictOf } from "./ending.js";
import { OrderPanel } from "./order_panel.js";
import { Outbox, refuse } from "./outbox.js";
import { Planning } from "./planning.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { resultPanel } from "./result_panel.js";
import { Secrets } from "./secrets.js";
import { SideTabs } from "./side_tabs.js";
import { briefingOf, diePanel, showClock, showNext, showOwnSide, waitingPanel } from "./status.js";
import { TypedDice } from "./typed_dice.js";
import { isAsked, isUndoOrRedo, UndoControls } from "./undo_controls.js";

/** @import { Child } from "../dom.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
/** @import { AwaitedDie, Battle, BattleEvent, Order, Position, Score } from "./types.js" */

/** The big button takes the place of Skip, and a press this soon after was meant for Skip. */
const LATE_SKIP_MS = 250;

/** Sends "settled" when `shown` has been acted out and its desk is up, and "unsettled" as it goes. */
export class BattleView extends EventTarget {
  /** @type {OrderPanel | DeployPanel | null} */
  orders = null;
  /** @type {Replay | null} */
  replay = null;
  /** What is on show; null if the page must be drawn afresh. @type {Battle | null} */
  #shown = null;
  /** The turn that each unit has been told to wait out. @type {Map<number, number>} */
  #waiting = new Map();
  #briefed = false;
  /** Whether the desk is up for `shown`. */
  isSettled = false;
  /** Whatever draws on the table waits its turn here. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #desk = find("#desk");

  /** @param {Feed} feed @param {Scene} scene */
  constructor(feed, scene) {
    super();
    this.id = feed.id;
    this.feed = feed;
    this.scene = scene;
    this.playback = new Playback(scene);
    this.tabs = new SideTabs(scene, feed.id);
    this.battleTab = new BattleTab(scene, (request) =>
      request.then(() => feed.catchUp()).catch(refuse),
    );
    this.outbox = new Outbox(feed);
    this.undoing = new UndoControls(this.outbox);
    this.dice = new TypedDice(this.outbox, (message) => fill(find("#dice-note"), message));
    this.secrets = new Secrets((position, events) => {
      scene.show(position);
      this.tabs.retell(events);
      this.tabs.showUnits(position.acting);
      this.orders?.refresh();
    });
    this.planning = new Planning(this, {
      clear: () => this.#closePanel(),
      show: (panel) => this.#setDesk("route", panel),
      restore: () => this.#shown && this.#settle(this.#shown),
      redraw: () => (this.orders ? this.orders.refresh() : this.#shown && this.#wait(this.#shown)),
    });
    feed.addEventListener("change", () => feed.battle && this.#onChange(feed.battle));
  }

  get shown() {
    return this.#shown;
  }

  /** What takes the taps and keys. */
  get panel() {
    return this.planning.panel ?? this.orders;
  }

  /** @param {Battle} battle */
  #onChange(battle) {
    if (isUndoOrRedo(battle)) {
      this.#waiting.clear();
      this.dice.expect(battle);
      this.skip();
    }
    this.#closeOrders();
    this.secrets.withdraw();
    this.undoing.show(battle);
    offerToConcede(battle);
    // The next die of an order can be typed while the last is still being acted out.
    if (battle.die && this.dice.areWantedBy(battle) && !this.replay) {
      if (this.#desk.dataset.state !== "die") allowTimeToSee();
      this.#askFor(battle.die);
    }
    this.#inTurn(() => this.#present());
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(reportError);
    return done;
  }

  async #present() {
    const { feed, scene, tabs } = this;
    const { battle } = feed;
    if (!battle || this.replay || battle === this.#shown) return;
    const pending = battle.die?.events ?? [];
    const events = [...feed.eventsUpTo(), ...pending];
    const goesOn = this.#shown && tabs.told.every((event, index) => isSame(event, events[index]));
    const news = goesOn ? events.slice(tabs.told.length) : [];
    if (news.length && this.playback.pace && !this.dice.areWantedBy(battle))
      this.#offerSkip(battle);
    await this.#actOut(news, feed.scoresAfter());
    if (this.replay) return;
    this.#shown = battle;
    scene.show(battle.position);
    for (const event of pending) this.playback.apply(event);
    if (!goesOn) tabs.retell(events);
    if (battle !== feed.battle) return;
    if (battle.choices || battle.die || battle.position.result || isUndoOrRedo(battle))
      this.playback.skipping = false;
    this.secrets.offer(battle, events);
    this.#settle(battle);
  }

  /** @param {Battle} battle */
  #offerSkip(battle) {
    this.#setDesk(
      "playing",
      h(
        "div",
        { class: "desk-body centred" },
        h("p", { class: "muted" }, "Playing out the moves…"),
        this.planning.stopButton(battle),
      ),
      h(
        "button",
        { type: "button", class: "big", "data-key": "go", onclick: () => this.skip() },
        "Skip",
      ),
    );
  }

  /** @param {BattleEvent[]} events @param {Map<BattleEvent, Score>} [scores] To show as each is done. */
  #actOut(events, scores) {
    return this.playback.playAll(events, {
      before: (event) => {
        this.tabs.tell(event);
        showClock(this.scene, event);
      },
      after: (event) => {
        const score = scores?.get(event);
        if (score) this.scene.showScore(score);
      },
    });
  }

  skip() {
    this.playback.skipping = true;
  }

  /** @param {Battle} battle */
  #settle(battle) {
    const { scene, tabs } = this;
    const { id, position, choices, die } = battle;
    this.isSettled = true;
    this.#showStanding(position, Boolean(choices));
    if (die) showClock(scene, die.events.at(-1) ?? position);
    showOwnSide(scene, battle);
    this.battleTab.show(battle);
    if (
      !this.#briefed &&
      !this.feed.steps.some(({ side }) => side && battle.you.sides.includes(side))
    )
      fill(find("#briefing"), briefingOf(scene, battle));
    this.#briefed = true;
    fill(find("#banner"), position.result && h("p", {}, verdictOf(battle)));
    const yours = choices || die?.yours || isAsked(battle);
    document.title = `${yours ? "Your move · " : ""}${scene.setting.name} · HFV`;
    if (yours && !this.dice.areWantedBy(battle)) allowTimeToSee();

    if (die) {
      this.dice.shown(battle);
      this.#askFor(die);
    } else if (choices) {
      if (this.#desk.dataset.state === "playing") this.#allowForLateSkip();
      const Panel = choices.deploying ? DeployPanel : OrderPanel;
      this.orders = new Panel(scene, position, choices, {
        preview: (order, odds) =>
          post(
            "/battles/{id}/preview",
            { id },
            { order, odds, version: battle.version, cover: !this.secrets.showing },
          ),
        give: (order, keepWaiting) => {
          if (this.#desk.hasAttribute("data-just-shown")) return;
          if (keepWaiting) this.#waiting.set(choices.unit, position.turn);
          this.#give(battle, order);
        },
        suggest: () => get("/battles/{id}/suggestion", { id }).catch(refuse),
        ruleLink: tabs.ruleLink,
        planning: this.planning,
        question: battle.question,
        show: (panel) => this.#setDesk("orders", panel),
      });
      const idle =
        this.#waiting.get(choices.unit) === position.turn &&
        !choices.moving &&
        !battle.undo_request &&
        !battle.question &&
        this.orders instanceof OrderPanel &&
        !this.orders.draft.threatens;
      if (idle) this.#give(battle, { action: "pass" });
    } else if (position.result) {
      this.#setDesk("over", resultPanel(this, battle));
    } else {
      this.#wait(battle);
    }
    this.dispatchEvent(new Event("settled"));
    this.planning.settle(battle);
  }

  /** @param {Battle} battle */
  #wait(battle) {
    const { you, position, trouble } = battle;
    const panel = you.sides.includes(position.side_to_act ?? "")
      ? h(
          "div",
          { class: "desk-body centred" },
          h("p", { class: "muted" }, "Following your plans…"),
          this.planning.stopButton(battle),
          trouble && h("p", { class: "message error" }, trouble),
        )
      : waitingPanel(this.scene, battle);
    this.#setDesk("waiting", panel, this.planning.list());
  }

  /** @param {AwaitedDie} die */
  #askFor(die) {
    this.#setDesk(
      "die",
      diePanel(die, this.tabs.ruleLink(die.rule), (face) => this.type(face)),
    );
  }

  #allowForLateSkip() {
    set(this.#desk, { "data-just-shown": "" });
    setTimeout(() => set(this.#desk, { "data-just-shown": null }), LATE_SKIP_MS);
  }

  /** @param {Position} position @param {boolean} yours */
  #showStanding(position, yours) {
    showNext(this.scene, position, yours);
    this.scene.spotlight(position.acting);
    this.tabs.showUnits(position.acting);
  }

  /**
   * The focus stays on the desk as its contents change.
   * @param {string} state
   * @param {...Child} children
   */
  #setDesk(state, ...children) {
    const desk = this.#desk;
    const focused = desk.contains(document.activeElement);
    fill(set(desk, { "data-state": state, "data-version": this.#shown?.version ?? 0 }), children);
    if (focused && !desk.contains(document.activeElement)) desk.focus({ preventScroll: true });
  }

  #closePanel() {
    this.orders?.close();
    this.orders = null;
  }

  #closeOrders() {
    this.#closePanel();
    this.planning.unsettle();
    this.isSettled = false;
    this.dispatchEvent(new Event("unsettled"));
  }

  undo() {
    if (!this.#isReplaying()) this.undoing.undo();
  }

  redo() {
    if (!this.#isReplaying()) this.undoing.redo();
  }

  concede() {
    if (!this.#isReplaying()) concede(this.outbox);
  }

  /** @param {number} face */
  type(face) {
    if (this.feed.battle?.dice === "typed" && !this.#isReplaying()) this.dice.type(face);
  }

  /** If so, the player is told why nothing happens. */
  #isReplaying() {
    if (this.replay) toast("This is the replay. Go back to the battle first.");
    return Boolean(this.replay);
  }

  /** An order is only for the position that was on show. @param {Battle} seen @param {Order} order */
  #give(seen, order) {
    this.outbox.press((battle) => {
      if (battle.version !== seen.version) return;
      this.expectOrder(battle);
      return this.outbox.send((change, signal) =>
        post("/battles/{id}/orders", { id: this.id }, { ...change, order }, signal),
      );
    });
  }

  /** The player is about to give one. @param {Battle} battle */
  expectOrder(battle) {
    this.playback.skipping = false;
    this.dice.expect(battle);
    fill(find("#briefing"));
  }

  replayOnceShown() {
    this.#inTurn(async () => this.toggleReplay());
  }

  toggleReplay() {
    const { battle } = this.feed;
    if (!battle) return;
    this.skip();
    this.#closeOrders();
    this.secrets.withdraw();
    this.#shown = null;
    this.replay?.close();
    this.replay = this.replay
      ? null
      : new Replay(battle.step, {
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
    const then = await get("/battles/{id}/steps/{number}", {
      id: this.id,
      number: step,
      cover: true,
    }).catch(refuse);
    if (!then || !this.replay) return false;
    this.playback.skipping = false;
    if (animated) await this.#actOut(then.events);
    this.scene.show(then.position);
    if (!animated) this.tabs.retell(this.feed.eventsUpTo(step));
    this.#showStanding(then.position, false);
    return true;
  }
}

/** @param {BattleEvent} one @param {BattleEvent} [other] */
const isSame = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
