// What a tap, a drag or a key does to the order that is being set up.
import { distance } from "../widgets/board.js";
import { unitAt } from "./scene.js";

/** @import { Point } from "../widgets/types.js" */
/** @import { OrderPanel } from "./order_panel.js" */
/** @import { RoutePanel } from "./route_panel.js" */
/** @import { Action } from "./types.js" */

/** Beyond this many spaces a gesture is for a route, and not for one turn. Drags overshoot. */
const [TAP_REACH, DRAG_REACH] = [2.5, 4];

export class OrderGestures {
  /** @param {OrderPanel} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /**
   * Returns whether the tap was taken as part of the order.
   * @param {Point} point
   * @param {Element} element
   */
  tap(point, element) {
    const { draft } = this.panel;
    const unit = draft.units[unitAt(element) ?? -1];
    if (unit && (draft.isFriend(unit) || unit.out_of_fight)) return false;
    if (unit && this.#isForLiningUp(unit.id)) this.panel.plot((route) => route.lineUpOn(unit.id));
    else if (unit) this.panel.edit(() => draft.attack(unit.id));
    else if (this.#isForARoute(point, TAP_REACH)) this.panel.plot((route) => route.goTo(point));
    else if (draft.steering) this.panel.edit(() => draft.steerTowards(point));
    return true;
  }

  /** @param {number} target */
  #isForLiningUp(target) {
    const { draft } = this.panel;
    // While it is set to shoot, a first tap tells why it cannot hit that one.
    const aiming = draft.fields.action === "shoot" && draft.fields.target !== target;
    const attackable = draft.choices.orders.some((order) => order.target === target);
    return this.panel.services.planning.offered && !aiming && !attackable && draft.isEnemy(target);
  }

  /** @param {Point} point @param {number} spaces */
  #isForARoute(point, spaces) {
    const { draft } = this.panel;
    const reach = Math.max(
      spaces * this.panel.scene.setting.space,
      draft.about("walk")?.cm?.[1] ?? 0,
    );
    const steering = this.panel.picked !== null && this.panel.picked === draft.steering;
    return this.panel.services.planning.offered && !steering && distance(draft.unit, point) > reach;
  }

  /** @param {Element} element */
  grab(element) {
    const { draft } = this.panel;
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
          route ??= this.panel.plot((each) => each.goTo(point));
        if (route) return route.trace(trail, point);
        if (!draft.steering) return;
        draft.steerTowards(point);
        const now = JSON.stringify(draft.fields);
        if (now !== last) this.panel.edit(() => {});
        last = now;
      },
    };
  }

  /** Returns whether the key was one of the panel's. @param {KeyboardEvent} event */
  key({ key, shiftKey, repeat }) {
    const { draft } = this.panel;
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
      h: () => this.panel.suggest(),
      g: () => this.panel.plot(),
      b: () => repeat || this.panel.handOver(),
    }[key.toLowerCase()];
    if (change) this.panel.edit(change);
    else other?.();
    return Boolean(change ?? other);
  }
}
