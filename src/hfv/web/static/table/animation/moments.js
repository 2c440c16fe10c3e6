// What each kind of event looks and sounds like. One that has no moment here is plain.
import { spotOf } from "../../art/weapons.js";
import { bearing, clamp, distance } from "../../widgets/board.js";
import { isFighting } from "../../widgets/sheet.js";
import { sound } from "../sound.js";
import { isRollFor } from "./causes.js";
import { ahead, DUST, SMOKE } from "./effects.js";
import { eject } from "./ejection.js";
import * as movements from "./poses.js";
import { FLIGHTS, lookOf } from "./shots.js";

/** @import { Point, Unit } from "../../widgets/types.js" */
/** @import { Scene } from "../scene.js" */
/** @import { SoundName } from "../sound_recipes.js" */
/** @import { BattleEvent } from "../types.js" */
/** @import { Causes } from "./causes.js" */
/** @import { Effects } from "./effects.js" */
/** @import { Movement, Poses } from "./poses.js" */

/** @typedef {{scene: Scene, effects: Effects, poses: Poses, causes: Causes}} Stage */
/** @typedef {Stage & {unit: Unit, event: BattleEvent}} Cue */

/**
 * Play waits for `before`, changes the counter, starts the rest, and waits for `after` and `hold`.
 * @typedef {object} Moment
 * @property {(cue: Cue) => unknown} [before]
 * @property {(cue: Cue) => unknown} [after]
 * @property {SoundName} [sound]
 * @property {number} [power] Of the sound, from 0 to 1.
 * @property {string} [word]
 * @property {string} [tone] The word's class. It is an alarm unless this is given.
 * @property {Point[]} [places] Where the word rises from, if not the unit.
 * @property {number} [hold] In milliseconds.
 * @property {boolean} [routine] It may be hurried, when there is a lot to show.
 */

const MOST_TWIST = 50; // degrees that a walker's body turns to its target

/** From -180 to 180. @param {Unit} unit @param {Point} to */
const offTheBow = (unit, to) => ((bearing(unit, to) - unit.heading + 540) % 360) - 180;

/** @param {Point} a @param {Point} b */
const midway = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Play goes on meanwhile. @param {Movement} movement */
const starts =
  (movement) =>
  (/** @type {Cue} */ { poses, unit }) =>
    void poses.make(unit, movement);

/** @param {number} radius */
const blowsUp =
  (radius) =>
  (/** @type {Cue} */ { scene, effects, unit }) => {
    effects.explosion(unit, radius);
    effects.debris(unit, radius * 2, scene.colourOf(unit.side));
    effects.shake(radius * 0.7);
  };

/** @param {Cue} cue */
function losesAPiece({ scene, effects, unit }) {
  effects.debris(unit, 10, scene.colourOf(unit.side));
}

/** @param {Cue} cue */
function losesALeg({ scene, effects, unit, event: { facts } }) {
  const leg = scene.counterOf(unit.id)?.querySelector(`.${facts.side}-leg`);
  if (leg)
    effects.throwOff(
      leg.cloneNode(true),
      unit,
      unit.heading + (facts.side === "left" ? -110 : 110),
    );
  effects.flash(unit, 4);
}

/** @param {Cue} cue */
async function hitsTheGround({ effects, poses, unit }) {
  await poses.make(unit, movements.TOPPLE);
  sound("crash", 1);
  poses.make(unit, movements.BOUNCE);
  effects.shockwave(unit, 12);
  effects.cloud(unit, 10, DUST, 900);
  effects.shake(6);
}

/** @param {Cue} cue */
async function getsToItsKnees({ scene, effects, poses, unit }) {
  sound("servo");
  await poses.make(unit, movements.SIT_UP);
  scene.draw({ ...unit, posture: "crouched" });
  await effects.clock.tween(130);
}

/** @param {Cue} cue */
function collides({ scene, effects, poses, unit, event }) {
  const other = scene.units[event.facts.target ?? -1];
  const at = other ? midway(unit, other) : ahead(unit, unit.heading, unit.length / 2);
  poses.make(unit, movements.jolt(offTheBow(unit, at), 1.2));
  if (other) poses.make(other, movements.jolt(offTheBow(other, unit) + 180, 1.5));
  effects.flash(at, 5);
  effects.sparks(at, 9);
  effects.cloud(at, 4, DUST);
  effects.shake(4);
}

/** The blow lands half way through. @param {Cue} cue @param {Movement} movement @param {Unit} [struck] */
async function strikes({ effects, poses, unit }, movement, struck) {
  sound("swing");
  poses.make(unit, movement);
  await effects.clock.tween(movement.milliseconds / 2);
  if (!struck) return;
  const at = ahead(struck, bearing(struck, unit), 2);
  poses.make(struck, movements.jolt(offTheBow(struck, unit) + 180, 2));
  effects.flash(at, 5);
  effects.sparks(at, 8);
  effects.shake(4);
}

/** @type {Moment} */
const COLLISION = { after: collides, sound: "crash", hold: 220 };

/** @type {Record<string, Moment>} */
const BY_KIND = {
  falls: {
    before: ({ poses, unit }) => {
      sound("groan");
      return poses.make(unit, movements.TEETER);
    },
    after: hitsTheGround,
    word: "Falls!",
    hold: 200,
  },
  stands: {
    before: getsToItsKnees,
    after: ({ poses, unit }) => poses.make(unit, movements.RISE),
    sound: "step",
    word: "Stands up",
    tone: "",
  },
  crouches: { before: ({ poses, unit }) => poses.make(unit, movements.CROUCH), sound: "step" },
  rises: { after: ({ poses, unit }) => poses.make(unit, movements.RISE), sound: "servo" },
  "bike-falls": { after: starts(movements.SPILL), sound: "skid", word: "Down!", hold: 250 },
  rolls: { after: starts(movements.ROLL_OVER), sound: "crash", word: "Rolls!", hold: 400 },
  "loses-control": { sound: "skid", word: "Out of control!", hold: 100 },
  "regains-control": { word: "Back in control", tone: "" },
  "panic-brake": { sound: "skid", word: "Panic brakes" },
  "stops-for-good": { word: "Stuck" },
  "steps-on": {
    before: (cue) => strikes(cue, movements.STAMP, cue.scene.units[cue.event.facts.target ?? -1]),
    sound: "crash",
  },
  rams: COLLISION,
  sideswipes: COLLISION,
  scrapes: COLLISION,
  "runs-over": COLLISION,
  "hits-obstacle": COLLISION,
  "hits-wreck": COLLISION,
  "leg-destroyed": { before: losesALeg, sound: "crash", word: "Leg destroyed!", hold: 300 },
  "arm-locked": { after: losesAPiece, sound: "clang", word: "Arm locked" },
  "wheel-lost": { after: losesAPiece, sound: "clang", word: "Wheel lost" },
  "weapon-destroyed": { after: losesAPiece, sound: "clang" },
  "no-damage": { sound: "ricochet", word: "No damage", tone: "" },
  "out-of-range": { word: "Out of range", tone: "" },
  cover: { sound: "ricochet", word: "In cover", tone: "" },
  wrecked: { after: blowsUp(7), sound: "explosion", power: 1, word: "Wrecked!", hold: 500 },
  explosion: { after: blowsUp(9), sound: "explosion", power: 1, word: "Explosion!", hold: 400 },
  demolished: { after: blowsUp(7), sound: "explosion", word: "Demolished", hold: 300 },
  crashed: { after: blowsUp(7), sound: "explosion", word: "Crashes!", hold: 400 },
  train: { after: blowsUp(9), sound: "explosion", power: 1, word: "Hit by a train!", hold: 400 },
  killed: {
    after: ({ effects, unit }) => void effects.cloud(unit, 3, DUST),
    word: "Killed",
    hold: 150,
  },
  ejects: {
    after: ({ scene, effects, unit }) => eject(effects, unit, scene.colourOf(unit.side)),
    sound: "rocket",
    word: "Ejects!",
    hold: 700,
  },
  unconscious: { word: "Unconscious", hold: 150 },
  "lays-smoke": { after: ({ effects, unit }) => void effects.cloud(unit, 5, SMOKE) },
  "picks-up": { sound: "servo", word: "Picked up", tone: "" },
  arrives: { after: ({ scene, unit }) => scene.attend([unit]), word: "Arrives" },
  escaped: { sound: "score", word: "Escapes!", hold: 300 },
  withdrew: { word: "Withdraws", hold: 150 },
  "left-table": { word: "Off the table" },
};

/** @type {Record<string, Moment>} */
const BY_OUTCOME = {
  "stays-up": { after: starts(movements.STAGGER), sound: "servo", word: "Stays up", tone: "" },
  "stays-down": {
    after: ({ poses, unit }) => poses.make(unit, movements.STAY_DOWN),
    sound: "groan",
    word: "Stays down",
  },
  "eject-fails": { sound: "groan", word: "Seat fails!", hold: 300 },
};

/** @param {Unit} unit @param {BattleEvent["facts"]} facts */
function weaponFired({ weapons }, { mount, weapon }) {
  const mounted = weapons.filter((each) => each.mount === mount);
  // Only a turret can hold two.
  return mounted.find((each) => each.name === weapon) ?? mounted.at(0);
}

/**
 * A shot is shown at its hit roll, when it is known where it goes.
 * @param {Unit} unit @param {Unit} target @param {BattleEvent} order @param {BattleEvent} roll
 * @returns {Moment}
 */
function shot(unit, target, order, roll) {
  const weapon = weaponFired(unit, order.facts);
  const { kind, noise, power, rounds, piercing } = lookOf(weapon ?? {});
  const hits = roll.facts.outcome === "hits";
  const rear = weapon?.facing === "rear";
  const twists = unit.kind === "hfv" && unit.posture !== "fallen" && !rear;
  const twist = twists ? clamp(offTheBow(unit, target), -MOST_TWIST, MOST_TWIST) : 0;
  const { x = 0, y = 0, size = 0.5 } = spotOf(order.facts.mount ?? "") ?? {};
  const facing = unit.heading + twist;
  const mount = ahead(ahead(unit, facing + 90, x), facing, -y);
  const from = ahead(mount, bearing(mount, target), 2 * size);
  const heading = bearing(from, target);
  const wide = (target.width / 2 + 2.5) * ((roll.dice[0] ?? 0) % 2 ? 1 : -1);
  const to = hits
    ? ahead(target, heading, -Math.min(1.5, distance(from, target) / 2))
    : ahead(ahead(target, heading + 90, wide), heading, 5);
  /** @param {Cue} cue */
  async function fire({ scene, effects, poses }) {
    scene.attend([target, unit]);
    poses.make(
      unit,
      movements.firing(twist, kind === "beam" || kind === "jet" ? 0 : power * (rear ? -1 : 1)),
    );
    await FLIGHTS[kind](effects, { from, to, hits, power, rounds, piercing });
    if (effects.clock.instant) return;
    if (kind === "shell" || kind === "missile") sound("explosion", hits ? power * 0.6 : 0);
    if (hits) poses.make(target, movements.jolt(heading - target.heading, 0.5 + power));
    else effects.word("Miss", target, "");
  }
  return {
    sound: noise,
    power,
    routine: true,
    // Nothing follows from a miss, so play does not wait for it to land.
    after: (cue) => (hits ? fire(cue) : void fire(cue)),
    hold: hits ? 0 : 90,
  };
}

/** @param {Unit} target @param {BattleEvent} order @param {boolean} hits @returns {Moment} */
function blow(target, { kind, facts }, hits) {
  const movement = kind === "kicks" ? movements.KICK : movements.punch(facts.side ?? "");
  const before = (/** @type {Cue} */ cue) => strikes(cue, movement, hits ? target : undefined);
  return hits
    ? { before, sound: "crash", hold: 150 }
    : { before, word: "Miss", tone: "", places: [target], hold: 150 };
}

/** @param {Stage} stage @param {BattleEvent} event @returns {Moment | undefined} */
function ofASide({ scene: { setting, units } }, { kind, facts }) {
  if (kind === "scores") {
    const zones = setting.zones.filter(({ name }) => name === facts.zone);
    const places = zones.map(({ at: [x, y] }) => ({ x, y }));
    return { sound: "score", word: `+${facts.points}`, tone: "gain", places, hold: 250 };
  }
  if (kind === "runs" || kind === "concedes") {
    const places = units.filter((unit) => unit.side === facts.side && isFighting(unit));
    return { word: kind === "runs" ? "Runs!" : "Concedes", places, hold: 400 };
  }
  return kind === "result" ? { sound: "fanfare" } : undefined;
}

/** @param {Stage} stage @param {BattleEvent} event @returns {Moment | undefined} */
export function momentOf(stage, event) {
  const { kind, facts } = event;
  const { units } = stage.scene;
  const unit = units[event.unit_id ?? -1];
  if (!unit) return ofASide(stage, event);
  if (kind === "change" && facts.figure === "points") {
    const lost = (facts.before ?? 0) - (facts.after ?? 0);
    const power = clamp(lost / 10, 0, 1);
    return { sound: "clang", power, word: `−${lost}`, tone: "harm", routine: true };
  }
  // Over a walker that has just been felled, it would seem to speak of the shot.
  if (kind === "no-damage" && stage.causes.isPartOf(event, "falls")) return undefined;
  if (kind !== "roll") return BY_KIND[kind];
  if (isRollFor(event, "critical"))
    return { after: losesAPiece, sound: "critical", word: "Critical!", hold: 380 };
  if (event.rule === "system-saves" && facts.outcome === "critical-cancelled")
    return { sound: "ricochet", word: "Cancelled!", tone: "", hold: 250 };
  const order = stage.causes.of(event);
  const target = units[order?.facts.target ?? -1];
  if (order && target && isRollFor(event, "shot")) return shot(unit, target, order, event);
  if (order && target && isRollFor(event, "blow"))
    return blow(target, order, facts.outcome === "hits");
  // The other tables' outcomes may be a house rule's, with any name.
  return facts.purpose ? undefined : BY_OUTCOME[facts.outcome ?? ""];
}
