// Acting out the log on the table. It shows what the events say; the server's position follows.
import { Causes } from "./animation/causes.js";
import { Clock } from "./animation/clock.js";
import { Effects } from "./animation/effects.js";
import { momentOf } from "./animation/moments.js";
import { Poses } from "./animation/poses.js";
import { Traffic } from "./animation/traffic.js";
import { CriticalCallout } from "./critical_callout.js";
import { drawArrivals } from "./goal_layer.js";
import { sound } from "./sound.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { Moment } from "./animation/moments.js" */
/** @import { Scene } from "./scene.js" */
/** @import { BattleEvent } from "./types.js" */

/** How each kind of event changes the look of its unit. @type {Record<string, Partial<Unit>>} */
const CHANGES = {
  falls: { posture: "fallen", out_of_control: false },
  "bike-falls": { posture: "fallen" },
  stands: { posture: "upright" },
  crouches: { posture: "crouched" },
  rises: { posture: "upright" },
  "loses-control": { out_of_control: true },
  "regains-control": { out_of_control: false },
  "stops-for-good": { out_of_control: false },
  wrecked: { wrecked: true },
  ejects: { ejected: true, out_of_fight: true },
  killed: { gone: "killed" },
  unconscious: { out_of_fight: true },
  demolished: { gone: "demolished" },
  escaped: { gone: "escaped" },
  withdrew: { gone: "withdrew" },
  arrives: { gone: null, out_of_fight: false, arrival: null },
  "left-table": { gone: "left-table" },
  crashed: { gone: "crashed" },
  train: { gone: "train" },
};
/** The limb that each kind of event puts out of use. @type {Record<string, string>} */
const LIMBS = { "leg-destroyed": "leg", "arm-locked": "arm", "arm-jam": "arm" };

/** Moves with no more than this to go do not hold up a moment, or the next report. */
const [BEFORE_A_MOMENT_MS, BEFORE_THE_NEXT_MS] = [120, 200];
/** The more events are waiting, the quicker the moves and shots. This many double the pace. */
const LONG_BACKLOG = 40;

/** @param {number[]} place */
const placeOf = ([x, y, heading]) => ({ x, y, heading });

/** @param {Unit} unit @param {BattleEvent} event @returns {Partial<Unit> | undefined} */
function changeTo(unit, { kind, facts }) {
  if (kind === "move" && facts.to) return placeOf(facts.to);
  if (kind === "change" && facts.figure) return { [facts.figure]: facts.after };
  if (kind in LIMBS)
    return { disabled_parts: [...unit.disabled_parts, `${facts.side}-${LIMBS[kind]}`] };
  return CHANGES[kind];
}

export class Playback extends Clock {
  #stage;
  #traffic;
  #callout;

  /** @param {Scene} scene */
  constructor(scene) {
    super();
    this.scene = scene;
    this.#stage = {
      scene,
      effects: new Effects(scene.board, this),
      poses: new Poses(scene, this),
      causes: new Causes(),
    };
    this.#traffic = new Traffic(this.#stage, this);
    this.#callout = new CriticalCallout(scene, this.#stage.causes);
  }

  /** Change the counters as an event says, with no show. @param {BattleEvent} event */
  apply(event) {
    this.#stage.causes.note(event);
    this.#change(event);
  }

  /**
   * All the moves between one moment and the next are made together.
   * @param {BattleEvent[]} events
   * @param {Record<"before" | "after", (event: BattleEvent) => void>} hooks Called for each, in order.
   */
  async playAll(events, { before, after }) {
    /** @type {Moment | undefined} */
    let unheard;
    for (const [index, event] of events.entries()) {
      this.haste = 1 + Math.min(1, (events.length - index - 1) / LONG_BACKLOG);
      this.#stage.causes.note(event);
      const moment = momentOf(this.#stage, event);
      if (moment && !this.instant) await this.#traffic.go(BEFORE_A_MOMENT_MS);
      before(event);
      this.#callout.tell(event);
      if (moment && !this.instant) {
        await this.#play(moment, event);
      } else {
        if (!this.instant) this.#setMoving(event);
        this.#change(event);
        if (moment?.sound) unheard = moment;
      }
      after(event);
    }
    // With no animation, the last thing that happened can still be heard.
    if (unheard?.sound && !this.pace && !document.hidden) sound(unheard.sound, unheard.power);
    await this.#traffic.go(BEFORE_THE_NEXT_MS);
  }

  /** @param {BattleEvent} event */
  #setMoving({ kind, unit_id: id, facts: { from, to, how = "" } }) {
    if (kind === "move" && id !== null && from && to)
      this.#traffic.add(id, { from: placeOf(from), to: placeOf(to), how });
  }

  /** @param {BattleEvent} event */
  #change(event) {
    const unit = this.scene.units[event.unit_id ?? -1];
    const change = unit && changeTo(unit, event);
    if (!change) return;
    this.scene.draw(Object.assign(unit, change));
    if (event.kind === "arrives") drawArrivals(this.scene);
  }

  /** @param {Moment} moment @param {BattleEvent} event */
  async #play(moment, event) {
    const unit = this.scene.units[event.unit_id ?? -1];
    const cue = { ...this.#stage, unit, event };
    const { word, tone = "alarm", places = [unit], hold = 0 } = moment;
    if (!moment.routine) this.haste = 1;
    await moment.before?.(cue);
    this.#change(event);
    if (moment.sound) sound(moment.sound, moment.power);
    if (word) for (const place of places) cue.effects.word(word, place, tone);
    await moment.after?.(cue);
    if (hold) await this.tween(hold);
  }
}
