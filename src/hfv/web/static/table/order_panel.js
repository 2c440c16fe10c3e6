// Giving one order: the panel, steering and aiming on the table, and the keys.
import { ApiError } from "../api.js";
import { debounced } from "../debounce.js";
import { find, h } from "../dom.js";
import { sentence } from "../format.js";
import { distance, icon } from "../widgets/board.js";
import { damageTrack } from "../widgets/sheet.js";
import { ACTIONS, describeAction, describeOrder } from "./action_labels.js";
import { controlsFor } from "./order_controls.js";
import { Draft } from "./order_draft.js";
import { forecastOf } from "./order_forecast.js";
import { clearOverlay, drawOverlay } from "./order_overlay.js";
import { carriesOn, questionNote } from "./plan_question.js";
import { unitAt } from "./scene.js";
import { draftedShot, gunsFor, shotSummary } from "./shot_odds.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Child } from "../dom.js" */
/** @import { Point } from "../widgets/types.js" */
/** @import { PlanQuestion } from "./plan_types.js" */
/** @import { Planning } from "./planning.js" */
/** @import { RouteDraft } from "./route_draft.js" */
/** @import { RoutePanel } from "./route_panel.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Action, Choices, Gun, Order, Position, Preview } from "./types.js" */

/**
 * @typedef {object} Services
 * @property {(order: Order, odds: boolean) => Promise<Preview | null>} preview null if the battle
 *   has moved on
 * @property {(order: Order, keepWaiting: boolean) => unknown} give
 * @property {() => Promise<{order: Order} | void>} suggest
 * @property {(id: string) => Child} ruleLink
 * @property {Planning} planning
 * @property {PlanQuestion | null} question Why the unit's plan has stopped, if it has one.
 * @property {(panel: Child) => void} show
 */

/** These keep their places on the panel even when they are not allowed. */
const STAPLES = ["pass", "turn", "accelerate", "brake", "shoot"];
const ODDS_DELAY_MS = 80;
/** More letters than this fit the big button only in smaller type. */
const LONG_LABEL = 22;
/** Beyond this many spaces a gesture is for a route, and not for one turn. Drags overshoot. */
const [TAP_REACH, DRAG_REACH] = [2.5, 4];

/** It outlasts a panel, since others have the desk between one order and the next. */
let barredListOpen = false;

export class OrderPanel {
  /** The latest answer, which is kept on show until the next comes. @type {Preview | null} */
  #preview = null;
  /** Rises with every change to the draft, so that a late answer can be told from a fresh one. */
  #edition = 0;
  #answered = -1;
  #asking = false;
  #keepWaiting = false;
  #closed = false;
  /** The tile that the player pressed, which then keeps the taps. @type {Action | null} */
  #picked = null;
  /** Whether the draft is still the panel's own first guess. */
  #guessing = false;

  /**
   * @param {Scene} scene
   * @param {Position} position
   * @param {Choices} choices
   * @param {Services} services
   */
  constructor(scene, position, choices, services) {
    this.scene = scene;
    this.position = position;
    this.services = services;
    this.draft = new Draft(choices, position.units);
    const proposed = services.question?.shot ?? services.question?.carry_on;
    if (proposed) this.draft.take(proposed);
    this.edit(() => {});
    this.#guessing = !proposed;
  }

  close() {
    this.#closed = true;
    clearOverlay(this.scene);
  }

  /** @param {() => void} change */
  edit = (change) => {
    // A closed panel stays on show until the next is drawn, and must not draw over that.
    if (this.#closed) return;
    const { action } = this.draft.fields;
    this.#guessing = false;
    change();
    if (action !== this.draft.fields.action) this.#preview = null;
    this.#edition += 1;
    this.#draw();
    this.#ask();
  };

  /** For a fresh forecast. */
  refresh() {
    const guessing = this.#guessing;
    this.edit(() => {});
    this.#guessing = guessing;
  }

  get #collides() {
    return Boolean(this.#preview?.hits.some((hit) => hit.how === "ram"));
  }

  get #whyNot() {
    return (
      this.draft.about()?.why_not ||
      (this.#answered === this.#edition && this.#preview?.why_not) ||
      ""
    );
  }

  give() {
    if (!this.#closed && !this.#whyNot)
      this.services.give(
        this.draft.order,
        this.draft.fields.action === "pass" && this.#keepWaiting,
      );
  }

  /** The bot's order is only set up, for the player to look over. */
  async #suggest() {
    const edition = this.#edition;
    const answer = await this.services.suggest();
    if (!answer || this.#closed || edition !== this.#edition) return;
    this.edit(() => this.draft.take(answer.order));
    find("#go").focus({ preventScroll: true });
  }

  /** One quick question at a time, always about the latest draft. The odds follow once it rests. */
  async #ask() {
    if (this.#asking) return;
    this.#asking = true;
    for (let asked = -1; asked !== this.#edition && !this.#closed; ) {
      asked = this.#edition;
      await this.#fetch(false);
    }
    this.#asking = false;
    this.#askOdds();
  }

  #askOdds = debounced(
    () => this.#closed || this.#asking || this.#whyNot || this.#fetch(true),
    ODDS_DELAY_MS,
  );

  /** @param {boolean} odds */
  async #fetch(odds) {
    const edition = this.#edition;
    try {
      const preview = await this.services.preview(this.draft.order, odds);
      if (!preview || this.#closed || (odds && edition !== this.#edition)) return;
      [this.#preview, this.#answered] = [preview, edition];
    } catch (error) {
      // The order can still be given without its preview, and the page reports a lost server.
      if (error instanceof ApiError) return;
      throw error;
    }
    // A unit that has stopped behind a wall, or toe to toe, is not there to walk into it.
    const unasked = this.#guessing && !this.#picked && this.draft.fields.action === "move-off";
    if (unasked && this.#collides) this.edit(() => this.draft.standFast());
    else this.#draw();
  }

  #offered() {
    const { draft } = this;
    const atRest =
      !draft.choices.moving && draft.choices.actions.some((each) => each.mph && !each.why_not);
    const blocked = draft.choices.moving && !draft.can("pass");
    const staples = atRest ? ["pass", "shoot"] : blocked ? [...STAPLES, "ram"] : STAPLES;
    return /** @type {Action[]} */ (Object.keys(ACTIONS)).filter(
      (action) => draft.can(action) || (staples.includes(action) && draft.about(action)),
    );
  }

  #draw() {
    const { draft, scene } = this;
    const { unit } = draft;
    const { planning, question } = this.services;
    const guns = gunsFor(draft, this.#preview);
    const showChips = () => find(".gunnery").scrollIntoView({ block: "nearest" });
    this.services.show([
      h(
        "div",
        { class: "desk-body", "data-key": "orders" },
        h(
          "header",
          {},
          h("h2", {}, scene.badge(unit.side), keepingEnd(unit.name)),
          unit.kind !== "pedestrian" && h("b", {}, `${unit.speed} mph`),
          h(
            "span",
            { class: "health" },
            damageTrack({ ...unit, increments: [] }),
            `${unit.points}/${unit.full_points}`,
          ),
        ),
        question &&
          questionNote(planning, question, draft, (order) => this.services.give(order, false)),
        h(
          "div",
          { class: "situation" },
          h("p", { class: "hint" }, situationOf(draft, scene.setting.space)),
          h(
            "div",
            { class: "row" },
            planning.offered && [
              smallButton("Route", "Plot a route for it to follow", () => this.#plot()),
              smallButton("Bot", "Hand it to the bot, until you take it back", () =>
                this.#handOver(),
              ),
            ],
            smallButton("Hint", "Set up the order that the bot would give", () => this.#suggest()),
          ),
        ),
        this.#tiles(),
        this.#settings(guns),
        planning.list(),
        this.#barredActions(),
      ),
      h("footer", {}, shotSummary(draft, guns, showChips), this.#forecast(guns), this.#goButton()),
    ]);
    drawOverlay(scene, draft, this.#preview);
  }

  #tiles() {
    const { draft } = this;
    return h(
      "div",
      { class: "tiles", role: "group", "aria-label": "Actions" },
      this.#offered().map((action) => {
        const { label, hint, drawing } = describeAction(action, draft.choices);
        const whyNot = draft.about(action)?.why_not;
        const chosen = action === draft.fields.action;
        return h(
          "button",
          {
            type: "button",
            class: whyNot && "barred",
            title: whyNot ? sentence(whyNot) : hint,
            "aria-pressed": chosen,
            "data-action": action,
            "data-key": action,
            onclick: () => {
              this.#picked = action;
              if (!chosen) this.edit(() => draft.choose(action));
            },
          },
          icon(drawing),
          label,
        );
      }),
    );
  }

  /** @param {Gun[]} guns */
  #settings(guns) {
    const { draft } = this;
    const { action } = draft.fields;
    const about = draft.about();
    const mayWait =
      action === "pass" &&
      !draft.choices.moving &&
      !draft.threatens &&
      draft.unit.kind !== "pedestrian";
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onchange = ({ currentTarget }) => {
      this.#keepWaiting = currentTarget.checked;
      this.#draw();
    };
    return h(
      "div",
      { class: "settings" },
      h(
        "p",
        { class: "hint" },
        adviceFor(draft, this.services.planning.offered) ??
          describeAction(action, draft.choices).hint,
        " ",
        about && this.services.ruleLink(about.rule),
      ),
      controlsFor(draft, guns, this.position.items, this.edit),
      mayWait &&
        h(
          "label",
          { class: "check small" },
          h("input", {
            type: "checkbox",
            "data-key": "doze",
            checked: this.#keepWaiting,
            onchange,
          }),
          "Keep waiting this turn, until it can attack",
        ),
    );
  }

  #barredActions() {
    const { choices } = this.draft;
    /** @param {{currentTarget: HTMLDetailsElement}} event */
    const ontoggle = ({ currentTarget }) => {
      barredListOpen = currentTarget.open;
    };
    const offered = new Set(/** @type {string[]} */ (this.#offered()));
    const barred = choices.actions.filter((each) => each.why_not && !offered.has(each.action));
    return (
      barred.length > 0 &&
      h(
        "details",
        { class: "small muted", open: barredListOpen, ontoggle },
        h("summary", {}, "What it cannot do now, and why"),
        h(
          "ul",
          {},
          barred.map(({ action, rule, why_not: whyNot }) =>
            h(
              "li",
              { "data-key": `barred-${action}` },
              h("b", {}, describeAction(action, choices).label),
              `: ${whyNot}. `,
              this.services.ruleLink(rule),
            ),
          ),
        ),
      )
    );
  }

  /** @param {Gun[]} guns */
  #forecast(guns) {
    const { draft } = this;
    const fresh = this.#answered === this.#edition;
    const aimed = draft.fields.target !== undefined;
    // For a shot at a named target, the preview's reason is the more exact.
    const barred = !(aimed && fresh && this.#preview?.why_not) && draft.about()?.why_not;
    return h(
      "div",
      { class: "forecast", "aria-live": "polite", "aria-busy": !barred && !fresh },
      barred
        ? h("p", { class: "message error" }, sentence(barred))
        : this.#preview &&
            forecastOf(this.#preview, aimed, draftedShot(draft, guns)?.target.volley_chance),
    );
  }

  #goButton() {
    const { draft } = this;
    const lost = this.#preview?.hits.some((hit) => hit.how === "edge");
    const withdraws = this.#preview?.hits.some((hit) => hit.how === "home");
    const leaving = lost ? "Leave the table" : withdraws && "Withdraw";
    const crashes = draft.fields.action !== "ram" && !this.#whyNot && this.#collides;
    const plain = !crashes && draft.fields.action !== "ram" && draft.fields.target === undefined;
    const asPlanned = plain && carriesOn(this.services.question, draft) && "Carry on";
    const label = leaving || asPlanned || describeOrder(draft.order, draft.choices, draft.units);
    return h(
      "button",
      {
        type: "button",
        id: "go",
        class: `big ${lost || crashes ? "danger" : "primary"}`,
        "data-key": "go",
        "data-long": label.length > LONG_LABEL ? "" : null,
        "aria-disabled": Boolean(this.#whyNot),
        onclick: () => this.give(),
      },
      keepingEnd(label),
    );
  }

  /**
   * Returns whether the tap was taken as part of the order.
   * @param {Point} point
   * @param {Element} element
   */
  tap(point, element) {
    const { draft } = this;
    const unit = draft.units[unitAt(element) ?? -1];
    if (unit && (draft.isFriend(unit) || unit.out_of_fight)) return false;
    if (unit && this.#isForLiningUp(unit.id)) this.#plot((route) => route.lineUpOn(unit.id));
    else if (unit) this.edit(() => draft.attack(unit.id));
    else if (this.#isForARoute(point, TAP_REACH)) this.#plot((route) => route.goTo(point));
    else if (draft.steering) this.edit(() => draft.steerTowards(point));
    return true;
  }

  /** @param {number} target */
  #isForLiningUp(target) {
    const { draft } = this;
    // While it is set to shoot, a first tap tells why it cannot hit that one.
    const aiming = draft.fields.action === "shoot" && draft.fields.target !== target;
    const attackable = draft.choices.orders.some((order) => order.target === target);
    return this.services.planning.offered && !aiming && !attackable && draft.isEnemy(target);
  }

  /** @param {Point} point @param {number} spaces */
  #isForARoute(point, spaces) {
    const { draft } = this;
    const reach = Math.max(spaces * this.scene.setting.space, draft.about("walk")?.cm?.[1] ?? 0);
    const steering = this.#picked !== null && this.#picked === draft.steering;
    return this.services.planning.offered && !steering && distance(draft.unit, point) > reach;
  }

  /** @param {(route: RouteDraft) => void} [aim] */
  #plot(aim) {
    return this.#closed ? null : this.services.planning.plot(this.draft.unit.id, aim);
  }

  #handOver() {
    const { planning } = this.services;
    if (!this.#closed && planning.offered) planning.give(this.draft.unit.id, { bot: true });
  }

  /** @param {Element} element */
  grab(element) {
    const { draft } = this;
    const byItself = Boolean(element.closest(".ghost")) || unitAt(element) === draft.unit.id;
    if (!byItself && !(draft.steering && element.closest("[data-steer]"))) return null;
    let last = "";
    /** @type {RoutePanel | null} */
    let route = null;
    /** @type {Point[]} */
    const trail = [];
    return {
      move: (/** @type {Point} */ point) => {
        if (byItself && this.#isForARoute(point, DRAG_REACH))
          route ??= this.#plot((each) => each.goTo(point));
        if (route) return route.trace(trail, point);
        if (!draft.steering) return;
        draft.steerTowards(point);
        const now = JSON.stringify(draft.fields);
        if (now !== last) this.edit(() => {});
        last = now;
      },
    };
  }

  /** Returns whether the key was one of the panel's. @param {KeyboardEvent} event */
  key({ key, shiftKey, repeat }) {
    const { draft } = this;
    const stride = shiftKey ? 1 : 15;
    const first = (/** @type {Action[]} */ ...actions) =>
      draft.choose(actions.find((action) => draft.can(action)) ?? actions[0]);
    const change = {
      a: () => draft.nudge(-stride),
      d: () => draft.nudge(stride),
      w: () => first("accelerate", "move-off", "stand-up", "walk"),
      s: () => first("brake", "reverse"),
      f: () => draft.nextShot(),
      x: () => draft.choose("pass"),
    }[key.toLowerCase()];
    const other = {
      h: () => this.#suggest(),
      g: () => this.#plot(),
      b: () => repeat || this.#handOver(),
    }[key.toLowerCase()];
    if (change) this.edit(change);
    else other?.();
    return Boolean(change ?? other);
  }
}

/** @param {string} label @param {string} title @param {() => unknown} onclick */
const smallButton = (label, title, onclick) =>
  h(
    "button",
    { type: "button", class: "small", title, "data-key": label.toLowerCase(), onclick },
    label,
  );

/** A pointer for a player who is going past the enemy. @param {Draft} draft @param {boolean} mayPlot */
function adviceFor(draft, mayPlot) {
  if (draft.fields.action === "pass" && !draft.can("pass"))
    return "The way ahead is blocked. Pick an action that is not greyed out.";
  const blind =
    draft.fields.action === "pass" &&
    draft.can("turn") &&
    draft.choices.weapons.length &&
    !draft.threatens;
  if (blind && mayPlot)
    return "It has no shot. Tap an enemy to line up on it, or a far place to go there.";
  return blind
    ? "It has no shot at an enemy. To turn, drag the yellow knob or tap the ground."
    : null;
}

/** @param {Draft} draft @param {number} space */
function situationOf({ unit, choices }, space) {
  if (choices.moving) return `It must move ${space} cm, and can do one thing as it goes.`;
  if (unit.kind === "pedestrian") return "It acts once a turn, before the vehicles.";
  if (unit.posture !== "upright")
    return `It is ${unit.posture === "fallen" ? "down" : unit.posture}, and can do one thing.`;
  return unit.speed
    ? "Too slow to move in this phase, it can do one thing."
    : "It is at rest, and can do one thing.";
}
