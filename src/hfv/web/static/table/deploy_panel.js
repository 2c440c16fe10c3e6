// Deploying one unit before turn 1: the panel, dragging and turning it on the table, and the keys.
import { ApiError } from "../api.js";
import { boundsOf } from "../art/goal_marks.js";
import { box, line, placed } from "../art/shapes.js";
import { unitArt } from "../art/units.js";
import { fill, h, s } from "../dom.js";
import { sentence } from "../format.js";
import { ARROWS, bearing, clamp } from "../widgets/board.js";
import { clearOverlay, knob } from "./order_overlay.js";
import { unitAt } from "./scene.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Point } from "../widgets/types.js" */
/** @import { Services } from "./order_panel.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Choices, Order, Position } from "./types.js" */
/** @typedef {{x: number, y: number, heading: number}} Spot */

const SNAP = 5; // degrees, when turning it by hand
const STRIDE_CM = 4;
const KNOB_CM = 6;
const KNOB_PX = 24; // further out, so that a finger can tell the knob from the counter

export class DeployPanel {
  /** Where the player has put it; null while it stands where it was. @type {Spot | null} */
  #spot = null;
  /** The server's latest answer, and the order that it was about. */
  #answer = { order: "", whyNot: "" };
  #asking = false;
  #closed = false;

  /** @param {Scene} scene @param {Position} position @param {Choices} choices @param {Services} services */
  constructor(scene, position, choices, services) {
    this.scene = scene;
    this.services = services;
    this.unit = position.units[choices.unit];
    const zone = boundsOf(scene.sideOf(this.unit.side).deploy_in ?? []);
    // An order is in whole centimetres, and a zone may run past the table.
    this.limits = {
      x: [Math.ceil(Math.max(0, zone.left)), Math.floor(Math.min(scene.table.width, zone.right))],
      y: [Math.ceil(Math.max(0, zone.top)), Math.floor(Math.min(scene.table.depth, zone.bottom))],
      heading: [0, 359],
    };
    this.refresh();
  }

  close() {
    this.#closed = true;
    clearOverlay(this.scene);
  }

  refresh() {
    if (this.#closed) return;
    this.#draw();
    this.#ask();
  }

  /** @returns {Spot} */
  get #place() {
    return this.#spot ?? this.unit;
  }

  /** @returns {Order} */
  get #order() {
    if (!this.#spot) return { action: "pass" };
    const { x, y, heading } = this.#spot;
    return { action: "deploy", x, y, degrees: heading };
  }

  get #isAnswered() {
    return !this.#spot || this.#answer.order === JSON.stringify(this.#order);
  }

  /** The last refusal stays until the next answer, so that it does not flicker in a drag. */
  get #whyNot() {
    return this.#spot ? this.#answer.whyNot : "";
  }

  /** @param {Partial<Spot>} change */
  #put(change) {
    const wanted = { ...this.#place, ...change };
    const within = (/** @type {"x" | "y"} */ axis) =>
      clamp(Math.round(wanted[axis]), this.limits[axis][0], this.limits[axis][1]);
    this.#spot = { x: within("x"), y: within("y"), heading: (wanted.heading + 360) % 360 };
    this.refresh();
  }

  #putBack() {
    this.#spot = null;
    this.refresh();
  }

  /** @param {number} degrees */
  #turn(degrees) {
    this.#put({ heading: this.#place.heading + degrees });
  }

  give() {
    if (!this.#closed && !(this.#isAnswered && this.#whyNot))
      this.services.give(this.#order, false);
  }

  /** One question at a time, always about the latest place. */
  async #ask() {
    if (this.#asking) return;
    this.#asking = true;
    try {
      while (!this.#closed && !this.#isAnswered) {
        const order = this.#order;
        const preview = await this.services.preview(order, false);
        if (!preview || this.#closed) return;
        this.#answer = { order: JSON.stringify(order), whyNot: preview.why_not };
        this.#draw();
      }
    } catch (error) {
      // The order can still be given without its preview, and the page reports a lost server.
      if (!(error instanceof ApiError)) throw error;
    } finally {
      this.#asking = false;
    }
  }

  #draw() {
    const { scene, unit } = this;
    const whyNot = this.#whyNot;
    this.services.show([
      h(
        "div",
        { class: "desk-body", "data-key": "deploying" },
        h(
          "header",
          {},
          h("h2", {}, scene.badge(unit.side), keepingEnd(unit.name)),
          unit.speed > 0 && h("b", {}, `starts at ${unit.speed} mph`),
        ),
        h(
          "p",
          { class: "hint" },
          "Tap in your zone, or drag the unit, to place it. Drag the yellow knob to face it. ",
          h("span", { class: "keys" }, "Or use the arrow keys, with A and D to turn. "),
          this.services.ruleLink("deployment"),
        ),
        h(
          "div",
          { class: "settings" },
          h(
            "div",
            { class: "nudges" },
            [-45, -15, 15, 45].map((by) => this.#turnButton(by)),
          ),
          this.#slider("Facing", "heading", "°"),
          this.#slider("Across", "x", " cm"),
          this.#slider("Down", "y", " cm"),
        ),
      ),
      h(
        "footer",
        {},
        h(
          "div",
          { class: "forecast", "aria-live": "polite", "aria-busy": !this.#isAnswered },
          whyNot && h("p", { class: "message error" }, sentence(whyNot)),
        ),
        this.#spot &&
          h(
            "button",
            { type: "button", class: "small", "data-key": "back", onclick: () => this.#putBack() },
            "Put it back",
          ),
        h(
          "button",
          {
            type: "button",
            id: "go",
            class: "big primary",
            "data-key": "go",
            "aria-disabled": Boolean(whyNot),
            onclick: () => this.give(),
          },
          this.#spot ? "Deploy here" : "Leave it where it is",
        ),
      ),
    ]);
    this.#drawGhost();
  }

  /** @param {number} degrees */
  #turnButton(degrees) {
    return h(
      "button",
      {
        type: "button",
        class: "small",
        "aria-label": `Face ${Math.abs(degrees)}° ${degrees < 0 ? "left" : "right"}`,
        "data-repeats": true,
        onclick: () => this.#turn(degrees),
      },
      degrees < 0 ? `◀ ${-degrees}°` : `${degrees}° ▶`,
    );
  }

  /** @param {string} name @param {keyof Spot} figure @param {string} measure */
  #slider(name, figure, measure) {
    const [[min, max], value] = [this.limits[figure], Math.round(this.#place[figure])];
    /** @param {{currentTarget: HTMLInputElement}} event */
    const oninput = ({ currentTarget }) => this.#put({ [figure]: currentTarget.valueAsNumber });
    return h(
      "label",
      { class: "setting slider placing" },
      h("span", {}, name),
      h("input", { type: "range", min, max, value, "aria-label": name, oninput }),
      h("b", { class: "num" }, `${value}${measure}`),
    );
  }

  #drawGhost() {
    const { scene, unit } = this;
    const reach = KNOB_CM + KNOB_PX / scene.board.scale;
    const look = { opacity: 0.8, class: unit.kind === "pedestrian" && "enlarged" };
    fill(
      scene.board.layer("ghost"),
      placed(
        [
          line(`M0 ${-unit.length / 2}V${-reach}`, "#fff", 0, { class: "dial plain" }),
          this.#spot && s("g", look, unitArt(unit, scene.lookOf(unit.side))),
          s("circle", { class: "unzoomed", r: 18, fill: "transparent" }),
          box(0, 0, unit.width, unit.length, "transparent", {
            class: this.#whyNot ? "footprint danger" : "footprint",
          }),
          placed(knob(), { x: 0, y: -reach }, { "data-face": true }),
        ],
        this.#place,
        { class: "ghost", "data-steer": true },
      ),
    );
  }

  /** Returns whether the tap was taken. One on a unit is left to open its sheet. @param {Point} point @param {Element} element */
  tap(point, element) {
    if (unitAt(element) !== null) return false;
    if (!element.closest("[data-face]")) this.#put({ x: point.x, y: point.y });
    return true;
  }

  /** @param {Element} element */
  grab(element) {
    const face = (/** @type {Point} */ point) =>
      this.#put({ heading: Math.round(bearing(this.#place, point) / SNAP) * SNAP });
    if (element.closest("[data-face]")) return { move: face };
    if (!element.closest("[data-steer]") && unitAt(element) !== this.unit.id) return null;
    return { move: (/** @type {Point} */ { x, y }) => this.#put({ x, y }) };
  }

  /** Returns whether the key was one of the panel's. @param {KeyboardEvent} event */
  key({ key, shiftKey, target }) {
    const [arrow, letter] = [ARROWS[key], key.toLowerCase()];
    // A slider and the tabs have their own use for the arrows.
    if (arrow && !(target instanceof Element && target.closest("input, #side-tabs"))) {
      const [{ x, y }, stride] = [this.#place, shiftKey ? 1 : STRIDE_CM];
      this.#put({ x: x + arrow[0] * stride, y: y + arrow[1] * stride });
      this.scene.board.reveal([this.#place]);
    } else if (letter === "a" || letter === "d") {
      this.#turn((letter === "a" ? -1 : 1) * (shiftKey ? 1 : 15));
    } else if (letter === "x") {
      this.#putBack();
    } else {
      return false;
    }
    return true;
  }
}
