// Giving one order: the panel, and its forecast.
import { ApiError } from "../api.js";
import { debounced } from "../debounce.js";
import { find, h } from "../dom.js";
import { sentence } from "../format.js";
import { icon } from "../widgets/board.js";
import { damageTrack } from "../widgets/sheet.js";
import { ACTIONS, describeAction, describeOrder } from "./action_labels.js";
import { adviceFor, situationOf, warningFor } from "./order_advice.js";
import { controlsFor } from "./order_controls.js";
import { Draft } from "./order_draft.js";
import { ejectionForecast, forecastOf } from "./order_forecast.js";
import { OrderGestures } from "./order_gestures.js";
import { clearOverlay, drawOverlay } from "./order_overlay.js";
import { carriesOn, questionNote } from "./plan_question.js";
import { draftedShot, gunsFor, shotSummary } from "./shot_odds.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Child } from "../dom.js" */
/** @import { PlanQuestion } from "./plan_types.js" */
/** @import { Planning } from "./planning.js" */
/** @import { RouteDraft } from "./route_draft.js" */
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
  picked = null;
  /** Whether the draft is still the panel's own first guess. */
  #guessing = false;
  #gestures = new OrderGestures(this);
  tap = this.#gestures.tap.bind(this.#gestures);
  grab = this.#gestures.grab.bind(this.#gestures);
  key = this.#gestures.key.bind(this.#gestures);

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
  async suggest() {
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
    const unasked = this.#guessing && !this.picked && this.draft.fields.action === "move-off";
    if (unasked && this.#collides) this.edit(() => this.draft.standFast());
    else this.#draw();
  }

  #offered() {
    const { draft } = this;
    const atRest =
      !draft.choices.moving && draft.choices.actions.some((each) => each.mph && !each.why_not);
    const blocked = draft.choices.moving && !draft.can("pass");
    const usual = atRest ? ["pass", "shoot"] : blocked ? [...STAPLES, "ram"] : STAPLES;
    const staples = draft.choices.only_eject ? [] : usual;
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
              smallButton("Route", "Plot a route for it to follow", () => this.plot()),
              smallButton("Bot", "Hand it to the bot, until you take it back", () =>
                this.handOver(),
              ),
            ],
            smallButton("Hint", "Set up the order that the bot would give", () => this.suggest()),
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
              this.picked = action;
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
    const warning = warningFor(draft);
    const chance = draftedShot(draft, guns)?.target.volley_chance;
    // For a shot at a named target, the preview's reason is the more exact.
    const barred = !(aimed && fresh && this.#preview?.why_not) && draft.about()?.why_not;
    return h(
      "div",
      { class: "forecast", "aria-live": "polite", "aria-busy": !barred && !fresh },
      warning && !barred && h("p", { class: "message warning" }, warning),
      barred
        ? h("p", { class: "message error" }, sentence(barred))
        : this.#preview &&
            (warning
              ? ejectionForecast(this.#preview)
              : forecastOf(this.#preview, aimed, chance, draft.unit.out_of_control)),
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
    const label =
      (!warningFor(draft) && (leaving || asPlanned)) ||
      describeOrder(draft.order, draft.choices, draft.units);
    return h(
      "button",
      {
        type: "button",
        id: "go",
        class: `big ${lost || crashes || warningFor(draft) ? "danger" : "primary"}`,
        "data-key": "go",
        "data-long": label.length > LONG_LABEL ? "" : null,
        "aria-disabled": Boolean(this.#whyNot),
        onclick: () => this.give(),
      },
      keepingEnd(label),
    );
  }

  /** @param {(route: RouteDraft) => void} [aim] */
  plot(aim) {
    return this.#closed ? null : this.services.planning.plot(this.draft.unit.id, aim);
  }

  handOver() {
    const { planning } = this.services;
    if (!this.#closed && planning.offered) planning.give(this.draft.unit.id, { bot: true });
  }
}

/** @param {string} label @param {string} title @param {() => unknown} onclick */
const smallButton = (label, title, onclick) =>
  h(
    "button",
    { type: "button", class: "small", title, "data-key": label.toLowerCase(), onclick },
    label,
  );
