// Plotting a route: its panel on the desk, the taps and drags that shape it, and the keys.
import { ApiError } from "../api.js";
import { h, pressable } from "../dom.js";
import { capital, listOf, sentence } from "../format.js";
import { ARROWS, clamp, distance } from "../widgets/board.js";
import { percent } from "../widgets/odds.js";
import { MOST_POINTS } from "./route_draft.js";
import { clearRoute, drawRoute } from "./route_overlay.js";
import {
  aimOf,
  describeStep,
  FIRE,
  hazardsOf,
  isArmed,
  outcomeOf,
  risksOf,
  threatOf,
} from "./route_words.js";
import { unitAt } from "./scene.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Child } from "../dom.js" */
/** @import { Point, Unit } from "../widgets/types.js" */
/** @import { Plan, Plot, RouteStep } from "./plan_types.js" */
/** @import { RouteDraft } from "./route_draft.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} RouteServices
 * @property {(plan: Plan) => Promise<Plot>} plot
 * @property {(plan: Plan) => unknown} give
 * @property {() => unknown} back
 * @property {(panel: Child) => void} show
 */

const MPH_STRIDE = 5;
const FINGER_PX = 18;
const FIRE_RULES = /** @type {(keyof typeof FIRE)[]} */ (Object.keys(FIRE));

export class RoutePanel {
  /** The latest answer, which is kept on show until the next comes. @type {Plot | null} */
  #plot = null;
  #refusal = "";
  /** What that was the answer to. @type {Plan | null} */
  #answered = null;
  #asking = false;
  #closed = false;

  /**
   * @param {Scene} scene
   * @param {RouteDraft} draft
   * @param {Unit[]} quarries What it may line up on.
   * @param {RouteServices} services
   */
  constructor(scene, draft, quarries, services) {
    this.scene = scene;
    this.draft = draft;
    this.quarries = quarries;
    this.services = services;
    this.edit(() => {});
  }

  close() {
    this.#closed = true;
    clearRoute(this.scene);
  }

  /** @param {() => void} change */
  edit(change) {
    if (this.#closed) return;
    change();
    this.#draw();
    this.#ask();
  }

  get #isFresh() {
    return this.#answered === this.draft.plan;
  }

  get #isPointless() {
    const plot = this.#plot;
    return (
      this.#isFresh && (this.#refusal !== "" || (plot?.ending === "arrives" && !plot.steps.length))
    );
  }

  get #mph() {
    return this.draft.plan.mph ?? this.#plot?.plan.mph ?? this.draft.unit.speed;
  }

  give() {
    if (!this.#closed && !this.#isPointless) this.services.give(this.draft.plan);
  }

  /** One question at a time, always about the latest draft. */
  async #ask() {
    if (this.#asking) return;
    this.#asking = true;
    while (!this.#isFresh && !this.#closed) {
      const { plan } = this.draft;
      try {
        [this.#plot, this.#refusal] = [await this.services.plot(plan), ""];
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // The page reports a lost server, and the route can still be given without its steps.
        [this.#plot, this.#refusal] = [null, error.status ? error.message : ""];
      }
      this.#answered = plan;
      if (!this.#closed) this.#draw();
    }
    this.#asking = false;
  }

  #draw() {
    const { scene, draft } = this;
    const { unit, plan } = draft;
    this.services.show([
      h(
        "div",
        { class: "desk-body route-desk", "data-key": "route" },
        h(
          "header",
          {},
          h("h2", {}, scene.badge(unit.side), keepingEnd(unit.name)),
          unit.kind !== "pedestrian" && h("b", {}, `${unit.speed} mph`),
          h(
            "button",
            { type: "button", class: "small", "data-key": "back", onclick: this.services.back },
            "Cancel route",
          ),
        ),
        isArmed(unit) && this.#fireRules(),
        unit.kind !== "pedestrian" && this.#speed(),
        this.#aims(),
        this.#options(),
        this.#steps(),
      ),
      h(
        "footer",
        {},
        this.#forecast(),
        h(
          "button",
          {
            type: "button",
            id: "go",
            class: "big primary",
            "data-key": "go",
            "aria-disabled": this.#isPointless,
            onclick: () => this.give(),
          },
          keepingEnd(aimOf(plan, unit, scene.units)),
        ),
      ),
    ]);
    drawRoute(scene, unit, plan, this.#plot);
  }

  #fireRules() {
    const { draft } = this;
    return h(
      "div",
      { class: "setting", role: "group", "aria-label": "When a shot offers" },
      h("span", {}, "Fire"),
      h(
        "div",
        { class: "chips" },
        FIRE_RULES.map((fire) =>
          h(
            "button",
            {
              type: "button",
              title: FIRE[fire][1],
              "aria-pressed": fire === (draft.plan.fire ?? "ask"),
              "data-key": `fire-${fire}`,
              onclick: () => this.edit(() => draft.adjust({ fire })),
            },
            FIRE[fire][0],
          ),
        ),
      ),
    );
  }

  /** @param {number} mph */
  #setSpeed(mph) {
    const { draft } = this;
    const most = Math.max(draft.unit.max_speed, draft.unit.speed);
    draft.adjust({ mph: clamp(mph, draft.holdsSpeed ? 0 : 1, most) });
  }

  #speed() {
    const { unit } = this.draft;
    /** @param {{currentTarget: HTMLInputElement}} event */
    const oninput = ({ currentTarget }) =>
      this.edit(() => this.#setSpeed(currentTarget.valueAsNumber));
    return h(
      "label",
      { class: "setting slider" },
      h("span", {}, "Speed"),
      h("input", {
        type: "range",
        min: 0,
        max: Math.max(unit.max_speed, unit.speed),
        value: this.#mph,
        "aria-label": "Speed",
        "aria-valuetext": `${this.#mph} mph`,
        "data-key": "route-speed",
        oninput,
      }),
      h("b", { class: "num" }, `${this.#mph} mph`),
    );
  }

  #aims() {
    const { draft } = this;
    const { target } = draft.plan;
    const chosen = draft.holdsSpeed ? "hold" : String(target ?? "go");
    const aims = [
      ["go", "Go to a place"],
      ["hold", draft.unit.kind === "pedestrian" ? "Wait here" : "Hold a speed"],
      ...this.quarries.map(({ id, name }) => [String(id), `Line up on ${name}`]),
    ];
    /** @param {{currentTarget: HTMLSelectElement}} event */
    const onchange = ({ currentTarget: { value } }) =>
      this.edit(() => {
        if (value === "hold") draft.holdSpeed();
        else if (value === "go") draft.shift(0, 0);
        else draft.lineUpOn(Number(value));
      });
    const mayExtend = chosen === "go" && draft.points.length < MOST_POINTS;
    return h(
      "div",
      { class: "setting" },
      h("span", {}, "Route"),
      h(
        "select",
        { "aria-label": "Route", "data-key": "route-aim", onchange },
        aims.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
      ),
      h(
        "button",
        {
          type: "button",
          class: "small",
          title: "Keep this point, and tap where to go or whom to line up on after it",
          "aria-pressed": draft.extending,
          "data-key": "then",
          ...pressable(mayExtend, () => this.edit(() => (draft.extending = !draft.extending))),
        },
        "Then…",
      ),
    );
  }

  #options() {
    const { draft } = this;
    /** @param {"stop" | "press_on"} field @param {string} label @param {string} title */
    const check = (field, label, title) => {
      /** @param {{currentTarget: HTMLInputElement}} event */
      const onchange = ({ currentTarget }) =>
        this.edit(() => draft.adjust({ [field]: currentTarget.checked }));
      return h(
        "label",
        { class: "check", title },
        h("input", {
          type: "checkbox",
          "data-key": field,
          checked: Boolean(draft.plan[field]),
          onchange,
        }),
        label,
      );
    };
    const goes = draft.points.length > 0 && typeof draft.plan.target !== "number";
    return h(
      "div",
      { class: "route-options" },
      check(
        "press_on",
        "Press on under fire",
        "Do not stop to ask when it is threatened or damaged",
      ),
      goes && check("stop", "Stop there", "Brake to a halt at the last point, and keep watch"),
    );
  }

  #steps() {
    const steps = this.#plot?.steps ?? [];
    const how = this.draft.extending
      ? "Tap where to go next, or an enemy to line up on."
      : "Tap the ground or an enemy, or drag a way from the unit. Steps assume that no enemy moves.";
    return [
      h("p", { class: "hint" }, how),
      steps.length > 0 &&
        h(
          "table",
          { class: "route-steps", "aria-label": "Steps", "aria-busy": !this.#isFresh },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              ["Turn", "Phase", "Order", "Risk"].map((name) => h("th", { scope: "col" }, name)),
            ),
          ),
          h(
            "tbody",
            {},
            steps.map((step) => this.#row(step)),
          ),
        ),
    ];
  }

  /** @param {RouteStep} step */
  #row(step) {
    const { units } = this.scene;
    const [hazards, threat] = [hazardsOf(step, this.draft.unit), threatOf(step, units)];
    const target = units[step.shot_at ?? -1];
    return h(
      "tr",
      {},
      h("td", {}, step.turn),
      h("td", {}, step.phase || "–"),
      h(
        "td",
        {},
        describeStep(step),
        target && h("small", {}, `Shot at ${target.name}, ${percent(step.shot_chance)}`),
      ),
      h(
        "td",
        {},
        hazards.map((text) => h("span", { class: "risky" }, text)),
        threat
          ? h("span", { class: "exposed" }, threat)
          : !hazards.length && h("span", { class: "muted" }, "None"),
      ),
    );
  }

  #forecast() {
    const plot = this.#plot;
    const risks = plot ? risksOf(plot, this.draft.unit) : [];
    return h(
      "div",
      { class: "forecast", "aria-live": "polite", "aria-busy": !this.#isFresh },
      this.#refusal && h("p", { class: "message error" }, sentence(this.#refusal)),
      plot &&
        h(
          "p",
          { class: plot.ending === "lost" ? "message warning" : "small" },
          outcomeOf(plot, this.scene.units),
          " ",
          risks.length > 0
            ? h("b", { class: "risky" }, `${capital(listOf(risks))}.`)
            : plot.ending !== "lost" &&
                plot.steps.length > 0 &&
                h("span", { class: "good" }, "No risk in sight."),
        ),
    );
  }

  /** Returns whether the tap was taken as part of the route. @param {Point} point @param {Element} element */
  tap(point, element) {
    const { draft } = this;
    const id = unitAt(element);
    if (id === null) this.edit(() => draft.goTo(point));
    else if (this.quarries.some((each) => each.id === id)) this.edit(() => draft.lineUpOn(id));
    else return false;
    return true;
  }

  /** @param {Element} element */
  grab(element) {
    const { draft } = this;
    const pin = element.closest("[data-pin]")?.getAttribute("data-pin");
    if (pin)
      return {
        move: (/** @type {Point} */ to) => this.edit(() => draft.movePoint(Number(pin), to)),
      };
    if (unitAt(element) !== draft.unit.id) return null;
    /** @type {Point[]} */
    const trail = [];
    return { move: (/** @type {Point} */ to) => this.trace(trail, to) };
  }

  /** A drag from the unit has got this far. @param {Point[]} trail @param {Point} to */
  trace(trail, to) {
    trail.push(to);
    const under = (/** @type {Unit} */ unit) =>
      distance(unit, to) < Math.max(unit.length / 2, FINGER_PX / this.scene.board.scale);
    this.edit(() => this.draft.trace(trail, this.quarries.find(under)?.id ?? null));
  }

  /** Returns whether the key was one of the panel's. @param {KeyboardEvent} event */
  key({ key, shiftKey, target }) {
    const { draft } = this;
    const arrow =
      target instanceof Element && target.matches("input, [role=tab]") ? null : ARROWS[key];
    const stride = this.scene.setting.space / (shiftKey ? 4 : 1);
    if (arrow) {
      this.edit(() => draft.shift(arrow[0] * stride, arrow[1] * stride));
      const [x, y] = draft.points[draft.points.length - 1];
      this.scene.board.reveal([{ x, y }]);
      return true;
    }
    if (key === "Escape" || key.toLowerCase() === "g") {
      this.services.back();
      return true;
    }
    const change = {
      w: () => this.#setSpeed(this.#mph + MPH_STRIDE),
      s: () => this.#setSpeed(this.#mph - MPH_STRIDE),
      f: () => draft.adjust({ fire: after(FIRE_RULES, draft.plan.fire ?? "ask") }),
      t: () => {
        const ids = this.quarries.map(({ id }) => id);
        if (ids.length) draft.lineUpOn(after(ids, draft.plan.target ?? -1));
      },
      x: () => draft.holdSpeed(),
    }[key.toLowerCase()];
    if (change) this.edit(change);
    return Boolean(change);
  }
}

/** The next in a list, going round. @template T @param {T[]} list @param {T} one */
const after = (list, one) => list[(list.indexOf(one) + 1) % list.length];
