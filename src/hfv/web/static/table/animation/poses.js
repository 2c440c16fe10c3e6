// How a figure moves on its counter, seen from above. The art names its parts with classes.
import { during, mix, slowing, smooth, swell } from "./clock.js";

/** @import { Unit } from "../../widgets/types.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Clock } from "./clock.js" */

/**
 * How one part is shifted, turned and stretched about the unit's centre. Ahead is minus y.
 * Its length lies `axis` degrees from ahead.
 * @typedef {{x?: number, y?: number, turn?: number, axis?: number, wide?: number, long?: number}} Shift
 */
/** @typedef {Record<string, Shift>} Pose By the class of each part. */
/** @typedef {{milliseconds: number, at: (share: number) => Pose}} Movement */

const FALLEN_TURN = 28; // degrees by which a fallen walker is drawn askew
const CROUCHED_SIZE = 0.74;

/** @param {number} milliseconds @param {Movement["at"]} at @returns {Movement} */
const movement = (milliseconds, at) => ({ milliseconds, at });

/** @param {Movement} forwards */
const backwards = ({ milliseconds, at }) => movement(milliseconds, (share) => at(1 - share));

/** @param {number} size @returns {Shift} */
const sized = (size) => ({ wide: size, long: size });

/** A fallen walker, foreshortened, and larger as it is nearer. @param {number} flat From 0, half way up, to 1. */
function tilted(flat) {
  const long = mix(0.5, 1, flat) + 0.3 * swell(flat);
  const wide = mix(1.15, 1, flat) + 0.12 * swell(flat);
  return { figure: { turn: -FALLEN_TURN * (1 - flat), axis: FALLEN_TURN, long, wide } };
}

/** @param {number} strides How many it has taken, with each leg. @returns {Pose} */
export function striding(strides) {
  const [swing, sway] = [Math.cos, Math.sin].map((of) => of(strides * 2 * Math.PI));
  const back = (1 - swing) / 2;
  return {
    "left-leg": { long: swing },
    "right-leg": { long: swing },
    torso: { x: 0.3 * sway, turn: -12 * back },
    "left-arm": { y: -0.9 * back },
    "right-arm": { y: 0.9 * back },
  };
}

export const CROUCH = movement(260, (share) => {
  const down = smooth(share);
  const leg = { long: mix(1, 0.7, down), wide: mix(1, 1.5, down) };
  return {
    torso: { y: 0.5 * down, ...sized(mix(1, CROUCHED_SIZE, down)) },
    "left-leg": leg,
    "right-leg": leg,
  };
});
export const RISE = backwards(CROUCH);

/** It keeps its feet. */
export const STAGGER = movement(520, (share) => {
  const lurch = Math.sin(share * 3 * Math.PI) * (1 - share);
  return {
    torso: { x: 1.3 * lurch, turn: 20 * lurch },
    "left-leg": { turn: -18 * lurch },
    "right-leg": { turn: 14 * lurch },
  };
});

/** A fall is these three: on its feet, on the way down, and on the ground. */
export const TEETER = movement(280, (share) => {
  const tip = share ** 2;
  return {
    torso: { x: -swell(share), y: -1.8 * tip, turn: -22 * Math.sin(share * 1.5 * Math.PI) },
    "left-arm": { turn: 24 * share },
    "right-arm": { turn: -24 * share },
    "left-leg": { long: mix(1, -0.8, tip) },
  };
});
export const TOPPLE = movement(280, (share) => tilted(share ** 1.5));
export const BOUNCE = movement(260, (share) => ({
  figure: sized(1 + 0.12 * swell(share) * (1 - share)),
}));

export const SIT_UP = movement(300, (share) => tilted(1 - smooth(share)));
export const STAY_DOWN = movement(480, (share) => tilted(1 - 0.7 * swell(share ** 1.6)));

/** @param {string} side */
export const punch = (side) =>
  movement(340, (share) => {
    const out = swell(share) ** 3 - 0.25 * swell(during(share, 0, 0.3));
    const way = side === "left" ? 1 : -1;
    return { torso: { turn: 32 * way * out }, [`${side}-arm`]: { y: -2.8 * out } };
  });

export const KICK = movement(380, (share) => {
  const out = swell(share) ** 3 - 0.5 * swell(during(share, 0, 0.3));
  return { "left-leg": { long: 1 + out, wide: 1 + 0.3 * out }, torso: { y: 0.9 * out } };
});

export const STAMP = movement(380, (share) => {
  const raised = swell(during(share, 0, 0.5) ** 2);
  return { "left-leg": { y: -1.5 * swell(share), ...sized(1 + 0.45 * raised) } };
});

/** A walker turns its body to the target. @param {number} degrees @param {number} recoil In cm. */
export const firing = (degrees, recoil) =>
  movement(520, (share) => {
    const back = recoil * (1 - slowing(during(share, 0, 0.6)));
    return { torso: { turn: degrees * (1 - smooth(during(share, 0.6, 1))) }, figure: { y: back } };
  });

/** Knocked away and back. @param {number} degrees From its own heading. @param {number} cm */
export const jolt = (degrees, cm) =>
  movement(260, (share) => {
    const [angle, out] = [(degrees * Math.PI) / 180, cm * swell(slowing(share))];
    return { figure: { x: Math.sin(angle) * out, y: -Math.cos(angle) * out, turn: 4 * out } };
  });

export const ROLL_OVER = movement(600, (share) => ({
  figure: { wide: Math.cos(slowing(share) * 4 * Math.PI), long: 1 + 0.15 * swell(share) },
}));

export const SPILL = movement(420, (share) => ({ figure: { turn: -360 * (1 - slowing(share)) } }));

export class Poses {
  /** The parts that each unit has out of place. @type {Map<number, SVGElement[]>} */
  #shifted = new Map();
  /** The movement that each is making. A later one takes over. @type {Map<number, object>} */
  #making = new Map();

  /** @param {Scene} scene @param {Clock} clock */
  constructor(scene, clock) {
    this.scene = scene;
    this.clock = clock;
  }

  /** An empty pose puts every part back. @param {number} id @param {Pose} pose */
  hold(id, pose) {
    for (const { style } of this.#shifted.get(id) ?? []) style.transform = "";
    const counter = this.scene.counterOf(id);
    const shifted = Object.entries(pose).flatMap(([name, shift]) => {
      const { x = 0, y = 0, turn = 0, axis = 0, wide = 1, long = 1 } = shift;
      const parts = [...(counter?.getElementsByClassName(name) ?? [])].filter(
        (part) => part instanceof SVGElement,
      );
      const transform = `translate(${x}px, ${y}px) rotate(${turn + axis}deg) scale(${wide}, ${long}) rotate(${-axis}deg)`;
      for (const { style } of parts) style.transform = transform;
      return parts;
    });
    this.#shifted.set(id, shifted);
  }

  /** @param {Unit} unit @param {Movement} movement */
  async make({ id }, { milliseconds, at }) {
    const mine = {};
    const show = (/** @type {Pose} */ pose) => this.#making.get(id) === mine && this.hold(id, pose);
    this.#making.set(id, mine);
    this.scene.limberUp(id);
    await this.clock.tween(milliseconds, (share) => show(at(share)));
    show({});
  }
}
