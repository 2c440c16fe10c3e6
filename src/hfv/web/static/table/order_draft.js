// The order being put together. It picks among the server's choices, and judges nothing itself.
import { bearing, clamp, distance } from "../widgets/board.js";
import { fraction } from "../widgets/odds.js";
import { isFighting } from "../widgets/sheet.js";

/** @import { Point, Unit } from "../widgets/types.js" */
/** @import { Action, Choices, Gun, Order } from "./types.js" */

/** @type {Action[]} */
export const STARTS = ["move-off", "reverse", "push"];
/** @type {Action[]} */
const STEERED = ["turn", "walk", ...STARTS];
/** What the panel opens with, if it is allowed. @type {Action[]} */
const LIKELY = ["stand-up", "move-off", "pass"];
const SNAP = 5; // degrees, when steering by hand

export class Draft {
  /** @param {Choices} choices @param {Unit[]} units */
  constructor(choices, units) {
    this.choices = choices;
    this.units = units;
    this.unit = units[choices.unit];
    const likely = LIKELY.find((action) => this.can(action)) ?? "pass";
    /** As the controls have it. `order` is what is sent. @type {Order} */
    this.fields = { action: "pass" };
    this.choose(this.#hasShot && likely === "pass" ? "shoot" : likely);
  }

  get #hasShot() {
    return this.can("shoot") && this.#shots().some((shot) => this.isEnemy(shot.target));
  }

  /** Attack from where it stands if it can, or else wait. */
  standFast() {
    const kick = this.listed("kick").find((order) => this.isEnemy(order.target ?? -1));
    if (this.#hasShot) this.choose("shoot");
    else if (kick) this.take(kick);
    else this.choose("pass");
  }

  /** @param {string} action */
  about(action = this.fields.action) {
    return this.choices.actions.find((each) => each.action === action);
  }

  /** @param {string} action */
  can(action) {
    return this.about(action)?.why_not === "";
  }

  /** @param {string} action */
  listed(action = this.fields.action) {
    return this.choices.orders.filter((order) => order.action === action);
  }

  /** @param {Unit} other */
  isFriend({ side }) {
    return side === this.unit.side || this.choices.allies.includes(side);
  }

  /** Of a target: a structure counts only if its side is out to destroy it. @param {number} id */
  isEnemy(id) {
    return Boolean(this.units[id]?.side) || this.choices.to_destroy.includes(id);
  }

  /** Whether any listed order attacks an enemy. */
  get threatens() {
    return this.choices.orders.some((order) => this.isEnemy(order.target ?? -1));
  }

  /** A turn of no degrees is no turn. @returns {Order} */
  get order() {
    const { action, degrees, manoeuvre } = this.fields;
    if (action === "turn" && !degrees) return { action: "pass" };
    return STARTS.includes(action) && degrees && !manoeuvre
      ? { ...this.fields, manoeuvre: "turn" }
      : this.fields;
  }

  /** The action that dragging the ghost steers, if any. */
  get steering() {
    const { action } = this.fields;
    return STARTS.includes(action) && this.can(action)
      ? action
      : STEERED.find((each) => this.can(each));
  }

  /** Start an action afresh, with likely settings. @param {Action} action */
  choose(action) {
    const about = this.about(action);
    const first = this.listed(action).find((order) => !order.manoeuvre);
    if (action === "shoot")
      this.fields = this.#shots()[0] ?? { action, mount: this.choices.weapons[0]?.mount };
    else if (action === "walk")
      this.fields = { action, degrees: this.#towardsEnemy(), cm: about?.cm?.[1] };
    else this.fields = { ...first, action, mph: about?.mph?.[1] };
  }

  #towardsEnemy() {
    const { unit } = this;
    const enemies = this.units.filter((other) => isFighting(other) && !this.isFriend(other));
    const nearest = enemies.sort((a, b) => distance(unit, a) - distance(unit, b))[0];
    return nearest ? Math.round(bearing(unit, nearest)) % 360 : 0;
  }

  /** Set the controls to a whole order. @param {Order} order */
  take(order) {
    this.fields = { ...order, manoeuvre: order.manoeuvre === "turn" ? undefined : order.manoeuvre };
  }

  /** @param {Partial<Order>} fields */
  adjust(fields) {
    this.fields = { ...this.fields, ...fields };
  }

  /**
   * Set one field, and the others to those of the nearest order that is listed.
   * @param {keyof Order} field
   * @param {unknown} value
   */
  pick(field, value) {
    const wanted = { ...this.fields, [field]: value };
    const likeness = (/** @type {Order} */ order) =>
      Object.entries(order).filter(
        ([key, each]) => wanted[/** @type {keyof Order} */ (key)] === each,
      ).length;
    this.fields =
      this.listed()
        .filter((order) => order[field] === value)
        .sort((a, b) => likeness(b) - likeness(a))[0] ?? wanted;
  }

  /**
   * Every clear shot: enemies before objects, then the likeliest and nearest first.
   * @param {Gun[]} [guns]
   */
  #shots(guns = this.choices.weapons) {
    const harm = (/** @type {string} */ mount) =>
      this.unit.weapons.find((each) => each.mount === mount)?.damage ?? 0;
    return guns
      .flatMap((gun) =>
        gun.why_not
          ? []
          : gun.targets.filter((target) => !target.why_not).map((target) => ({ gun, target })),
      )
      .sort(
        (a, b) =>
          Number(!this.isEnemy(a.target.unit)) - Number(!this.isEnemy(b.target.unit)) ||
          fraction(b.target.chance ?? 0) - fraction(a.target.chance ?? 0) ||
          a.target.range - b.target.range ||
          harm(b.gun.mount) - harm(a.gun.mount),
      )
      .map(({ gun, target }) => ({
        action: /** @type {const} */ ("shoot"),
        mount: gun.mount,
        target: target.unit,
      }));
  }

  /** @param {string} mount */
  arm(mount) {
    const shots = this.#shots().filter((shot) => shot.mount === mount);
    const { target, aim } = this.fields;
    this.fields =
      shots.length && !shots.some((shot) => shot.target === target)
        ? shots[0]
        : { action: "shoot", mount, target, aim };
  }

  nextShot() {
    const [shots, { action, mount, target }] = [this.#shots(), this.fields];
    const at =
      action === "shoot"
        ? shots.findIndex((shot) => shot.mount === mount && shot.target === target)
        : -1;
    if (shots.length) this.fields = shots[(at + 1) % shots.length];
    else this.choose("shoot");
  }

  /** Turn the present attack on a unit, or else the best that there is. @param {number} target */
  attack(target) {
    const { action, mount = this.choices.weapons[0]?.mount } = this.fields;
    if (action === "walk") {
      const firing = this.listed().filter((order) => order.mount);
      return this.adjust({
        mount,
        target,
        aim: undefined,
        cm: Math.min(this.fields.cm ?? 0, firing[0]?.cm ?? Infinity),
      });
    }
    if (action !== "shoot" && this.listed().some((order) => order.target === target))
      return this.pick("target", target);
    const shots = this.#shots().filter((shot) => shot.target === target);
    this.fields = shots.find((shot) => action === "shoot" && shot.mount === mount) ??
      shots[0] ??
      this.choices.orders.find((order) => order.target === target && order.action !== "walk") ?? {
        action: "shoot",
        mount,
        target,
      };
  }

  /** @param {number} degrees From dead ahead, or for a walk the compass heading. */
  #steer(degrees) {
    const action = this.steering;
    if (!action) return this.choose("turn");
    if (action !== this.fields.action) this.choose(action);
    const most = this.choices.sharpest_turn;
    this.adjust({
      degrees: action === "walk" ? (degrees + 360) % 360 : clamp(degrees, -most, most),
      manoeuvre: undefined,
      side: undefined,
    });
  }

  /** @param {number} degrees */
  nudge(degrees) {
    this.#steer((this.fields.degrees ?? 0) + degrees);
  }

  /** @param {Point} point */
  steerTowards(point) {
    const action = this.steering;
    const facing = action === "walk" ? 0 : this.unit.heading + (action === "reverse" ? 180 : 0);
    const degrees = ((bearing(this.unit, point) - facing + 900) % 360) - 180;
    this.#steer(Math.round(degrees / SNAP) * SNAP);
    if (action === "walk")
      this.adjust({
        cm: clamp(Math.round(distance(this.unit, point)), 1, this.about()?.cm?.[1] ?? 1),
      });
  }
}
