// The player's plans: opening a route on the desk, sending plans, and showing those in hand.
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { distance } from "../widgets/board.js";
import { isFighting } from "../widgets/sheet.js";
import { refuse } from "./outbox.js";
import { planList } from "./plan_list.js";
import { RouteDraft } from "./route_draft.js";
import { drawPlans } from "./route_overlay.js";
import { RoutePanel } from "./route_panel.js";

/** @import { Child } from "../dom.js" */
/** @import { Unit } from "../widgets/types.js" */
/** @import { BattleView } from "./battle_view.js" */
/** @import { Plan, PlanInHand } from "./plan_types.js" */
/** @import { Battle } from "./types.js" */

/**
 * @typedef {object} Desk
 * @property {() => void} clear Close what is on it.
 * @property {(panel: Child) => void} show
 * @property {() => void} restore Put back what the battle calls for.
 * @property {() => void} redraw
 */

export class Planning {
  /** A lesson may keep plans out of sight. */
  offered = true;
  /** @type {RoutePanel | null} */
  panel = null;
  listOpen = false;
  /** A route whose desk was taken by somebody else's move. @type {RouteDraft | null} */
  #interrupted = null;
  /** @type {RouteDraft | null} */
  #given = null;
  /** On a shared page, once asked for. @type {PlanInHand[] | null} */
  #uncovered = null;
  /** What a new route starts with: the choices made for the last. @type {Plan} */
  #habits = {};
  #everPlanned = false;

  /** @param {BattleView} view @param {Desk} desk */
  constructor(view, desk) {
    this.view = view;
    this.desk = desk;
  }

  get #isShared() {
    return (this.view.shown?.you.sides.length ?? 0) > 1;
  }

  get isUncovered() {
    return !this.#isShared || this.#uncovered !== null;
  }

  get plans() {
    return this.#uncovered ?? this.view.shown?.plans ?? [];
  }

  /** @param {number} id */
  planOf(id) {
    return this.plans.find(({ unit }) => unit === id)?.plan;
  }

  list() {
    const { shown } = this.view;
    return this.offered && shown && planList(this, shown);
  }

  /** @param {boolean} open */
  async showList(open) {
    const { shown, id } = this.view;
    if (open === this.listOpen) return;
    this.listOpen = open;
    const told =
      open && this.#isShared
        ? await get("/battles/{id}", { id, since: shown?.version }).catch(refuse)
        : null;
    // By now it may be the other player's move, and these would be the other's plans.
    if (!this.view.isSettled || this.view.shown !== shown || this.panel) return;
    this.#uncovered = told && this.listOpen && told.version === shown?.version ? told.plans : null;
    drawPlans(this.view.scene, this.plans);
    this.desk.redraw();
  }

  /** The desk is up for a battle. @param {Battle} battle */
  settle(battle) {
    const draft = this.#interrupted;
    this.#interrupted = null;
    this.#everPlanned ||= battle.plans.length > 0;
    drawPlans(this.view.scene, this.plans);
    const unit = battle.position.units[draft?.unit.id ?? -1];
    if (
      draft &&
      unit &&
      isFighting(unit) &&
      unit.side === battle.you.side &&
      !battle.die &&
      !battle.position.result
    )
      this.#open(new RouteDraft(unit, draft.plan));
  }

  /** The battle has moved on. */
  unsettle() {
    const draft = this.panel?.draft;
    if (draft && draft !== this.#given && !this.view.shown?.choices) this.#interrupted = draft;
    this.#close();
    this.#uncovered = null;
    if (this.#isShared) this.listOpen = false;
    drawPlans(this.view.scene, []);
  }

  #close() {
    this.panel?.close();
    this.panel = null;
  }

  /** Nearest first. @param {Unit} unit */
  quarriesOf(unit) {
    const { scene, shown } = this.view;
    const { team } = scene.sideOf(unit.side);
    const friends = scene.setting.sides
      .filter((side) => side.name === unit.side || (team && side.team === team))
      .map((side) => side.name);
    const wanted = shown?.choices?.to_destroy ?? [];
    return (shown?.position.units ?? scene.units)
      .filter(
        (other) =>
          (isFighting(other) && !friends.includes(other.side)) ||
          (wanted.includes(other.id) && !other.gone),
      )
      .sort((a, b) => distance(unit, a) - distance(unit, b));
  }

  /**
   * Open a unit's route on the desk.
   * @param {number} id
   * @param {(draft: RouteDraft) => void} [aim] For a new route; with none, the old one is opened.
   */
  plot(id, aim) {
    const unit = this.view.shown?.position.units[id];
    if (!unit || !this.offered || !this.view.isSettled) return null;
    const old = this.planOf(id);
    const plan = old && !old.bot ? old : this.#habits;
    const draft = new RouteDraft(unit, aim ? { ...plan, points: [], target: null } : plan);
    aim?.(draft);
    return this.#open(draft);
  }

  /** @param {RouteDraft} draft */
  #open(draft) {
    const { view, desk } = this;
    const { id } = draft.unit;
    this.#close();
    desk.clear();
    this.panel = new RoutePanel(view.scene, draft, this.quarriesOf(draft.unit), {
      plot: (plan) => post("/battles/{id}/plans/preview", { id: view.id }, { unit: id, plan }),
      give: (plan) => {
        this.#habits = { fire: plan.fire, press_on: plan.press_on };
        this.#given = draft;
        this.give(id, plan);
      },
      back: () => {
        this.#close();
        desk.restore();
      },
      show: desk.show,
    });
    return this.panel;
  }

  /** @param {number} unit @param {Plan | null} plan null takes the unit back. */
  give(unit, plan) {
    const { view } = this;
    const { feed, id, outbox, shown } = view;
    const acts = shown?.choices?.unit === unit && plan !== null;
    if (!shown || !view.isSettled) return;
    outbox.press((battle) => {
      // The second press of a button that gives an order must not give another.
      if (acts && battle.version !== shown.version) return;
      this.#everPlanned = true;
      if (acts) view.expectOrder(battle);
      return outbox.send(async (change, signal) => {
        const told = await post("/battles/{id}/plans", { id }, { ...change, unit, plan }, signal);
        // A plan leaves the version as it was, so the feed would take this for old news.
        if (told.version === feed.version) {
          feed.battle = told;
          feed.dispatchEvent(new Event("change"));
        }
        return told;
      });
    });
  }

  /** Plans run ahead of the animation, so this goes back to what is on show. */
  stop() {
    const { feed, id, outbox, tabs } = this.view;
    let told = 0;
    const seen = feed.steps.find(({ events }) => {
      told += events.length;
      return told >= tabs.told.length;
    });
    outbox.press(() =>
      outbox.send((change, signal) =>
        post("/battles/{id}/plans/stop", { id }, { ...change, step: seen?.step ?? 1 }, signal),
      ),
    );
  }

  /** With somebody elsewhere, what has been rolled must stand. @param {Battle} battle */
  mayStop({ plans, players, you }) {
    const planned = this.#everPlanned || plans.length > 0;
    return planned && you.sides.length > 0 && !Object.values(players).includes("remote");
  }

  /** @param {Battle} battle */
  stopButton(battle) {
    return (
      this.mayStop(battle) &&
      h(
        "button",
        {
          type: "button",
          "data-key": "stop",
          title: "Go back to what is on show, and be asked for the next order",
          onclick: () => this.stop(),
        },
        "Stop here and ask me",
      )
    );
  }
}
