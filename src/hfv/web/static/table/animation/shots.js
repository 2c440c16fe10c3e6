// A shot in flight. Its look follows from the weapon's figures, so a house weapon has one too.
import { disc, INK, line, path, transformOf } from "../../art/shapes.js";
import { s, set } from "../../dom.js";
import { bearing, clamp, distance } from "../../widgets/board.js";
import { during, mix, swell } from "./clock.js";
import { ahead, DUST, EMBER, FLAME, FLASH, SMOKE, SOOT, star } from "./effects.js";

/** @import { Point, Weapon } from "../../widgets/types.js" */
/** @import { Effects } from "./effects.js" */

/**
 * @typedef {object} Shot
 * @property {Point} from
 * @property {Point} to
 * @property {boolean} hits
 * @property {number} power From 0 for the feeblest weapon to 1 for the mightiest.
 * @property {number} rounds In a gun's burst.
 * @property {boolean} piercing
 */

/** A gun with at least this damage and accuracy has spinning barrels. */
const [ROTARY_DAMAGE, ROTARY_ACCURACY] = [4, 2];
/** A weapon whose hits have effects, and that reaches no further than this, sprays flame. */
const LONGEST_JET = 8;

/** @param {Partial<Weapon>} weapon @returns {keyof typeof FLIGHTS} */
function flightOf(weapon) {
  const { laser, guided, he, effects, ammunition, accuracy = 0, range = 0 } = weapon;
  if (laser || guided) return laser ? "beam" : "missile";
  // A gun is accurate by weight of fire, and is still a gun with special rounds in it.
  if (ammunition && accuracy > 0) return "burst";
  if (weapon.armour_piercing) return "rocket";
  if (effects?.length && range <= LONGEST_JET) return "jet";
  return he ? "shell" : "burst";
}

/** @param {Partial<Weapon>} weapon */
export function lookOf(weapon) {
  const { damage = 0, accuracy = 0, armour_piercing: piercing = false } = weapon;
  const kind = flightOf(weapon);
  const rotary = kind === "burst" && damage >= ROTARY_DAMAGE && accuracy >= ROTARY_ACCURACY;
  return {
    kind,
    noise: rotary ? /** @type {const} */ ("rotary") : kind,
    power: clamp(damage / 10, 0, 1),
    rounds: rotary ? 12 : 3 * clamp(accuracy, 1, 3),
    piercing,
  };
}

/** @param {Point} from @param {Point} to @param {number} share */
const between = (from, to, share) => ({ x: mix(from.x, to.x, share), y: mix(from.y, to.y, share) });

/** @param {Point[]} points */
const through = (...points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

/** @param {Effects} effects @param {Shot} shot */
async function beam(effects, { from, to, hits, power }) {
  const width = mix(0.5, 1.5, power) * effects.size;
  const d = through(from, to);
  const rays = [
    line(d, "#19b8ff", 0, { opacity: 0.35 }),
    line(d, "#5fe6ff", 0),
    line(d, "#fff", 0),
  ];
  effects.show(s("g", {}, rays), 420, (share) => {
    const strength = Math.min(1, 0.4 + 6 * share, 3 - 3 * share);
    for (const [index, ray] of rays.entries())
      set(ray, { "stroke-width": width * strength * [2.4, 1, 0.4][index] });
  });
  effects.flash(from, 2 + 2 * power, "#5fe6ff");
  await effects.clock.tween(140);
  effects.sparks(to, hits ? 5 + 4 * power : 3, "#c9f7ff");
  if (hits) effects.flash(to, 3 + 3 * power, "#5fe6ff");
}

/** @param {Effects} effects @param {Shot} shot */
async function burst(effects, { from, to, hits, power, rounds, piercing }) {
  const [heading, width] = [bearing(from, to), mix(0.3, 0.8, power) * effects.size];
  const length = Math.min(0.6 / rounds, (mix(3, 7, power) * effects.size) / distance(from, to));
  const ends = Array.from({ length: rounds }, (_, round) =>
    ahead(to, heading + 90, Math.sin(round * 2.4) * (hits ? 1 : 2)),
  );
  const tracers = [
    line("", piercing ? "#b9d8ff" : EMBER, width * 1.9, { opacity: 0.75 }),
    line("", FLASH, width * 0.8),
  ];
  const blaze = s("g", {}, star(5, FLAME), disc(0, 0, 0.35, FLASH));
  const flight = 0.4; // the share of the burst for which each round is in the air
  effects.show(s("g", {}, tracers, blaze), 400, (share) => {
    const d = ends.map((end, round) => {
      const leaves = ((1 - flight) * round) / (rounds - 1);
      const gone = during(share, leaves, leaves + flight);
      const tail = between(from, end, Math.max(0, gone - length));
      return gone > 0 && gone < 1 ? through(tail, between(from, end, gone)) : "";
    });
    for (const tracer of tracers) set(tracer, { d: d.join("") });
    const size = share < 1 - flight ? mix(2, 4, power) * effects.size : 0;
    set(blaze, { transform: `${transformOf({ ...from, heading: share * 900 })} scale(${size})` });
  });
  await effects.clock.tween(160);
  if (!hits) return void effects.cloud(to, 3.2, DUST, 600);
  effects.flash(to, 2.5 + 3 * power);
  effects.sparks(to, 5 + 4 * power, piercing ? "#fff" : undefined);
}

/** @param {Effects} effects @param {Shot} shot */
function blast(effects, { to, hits, power }) {
  if (hits) effects.explosion(to, mix(2.5, 6, power));
  else effects.cloud(to, mix(3.2, 6, power), DUST);
  if (!hits) effects.flash(to, mix(2, 4, power));
}

/** Lobbed, so that it rises from its shadow. @param {Effects} effects @param {Shot} shot */
async function shell(effects, shot) {
  const { from, to, power } = shot;
  const [radius, height] = [mix(0.55, 1, power) * effects.size, distance(from, to) / 6];
  const shadow = disc(0, 0, radius, INK, { opacity: 0.35 });
  const round = disc(0, 0, radius, "#3b3d42", { stroke: FLAME, "stroke-width": radius / 2 });
  const wake = line("", FLASH, radius, { opacity: 0.5 });
  const aloft = (/** @type {number} */ share) =>
    ahead(between(from, to, share), 0, 4 * height * share * (1 - share));
  effects.flash(from, 2.5 + 2.5 * power);
  effects.cloud(from, 2.5, SMOKE);
  await effects.show(s("g", {}, shadow, wake, round), 250, (share) => {
    const [below, { x, y }] = [between(from, to, share), aloft(share)];
    set(shadow, { cx: below.x, cy: below.y });
    set(round, { cx: x, cy: y, r: radius * (1 + 0.6 * swell(share)) });
    set(wake, { d: through(...[0.2, 0.1, 0].map((lag) => aloft(Math.max(0, share - lag)))) });
  });
  blast(effects, shot);
}

/**
 * A motor, and the smoke that hangs behind it.
 * @param {Effects} effects @param {Shot} shot @param {number} swerve @param {number} milliseconds
 */
async function motor(effects, { from, to }, swerve, milliseconds) {
  const [across, reach] = [bearing(from, to) + 90, distance(from, to) * swerve];
  const at = (/** @type {number} */ share) =>
    ahead(between(from, to, share), across, reach * Math.sin(share * 2 * Math.PI) * (1 - share));
  const trail = line("", SMOKE, 0, { "stroke-linejoin": "round" });
  const body = s(
    "g",
    {},
    path("M-.6 1L0 4.5L.6 1Z", FLAME),
    path("M0-1.8L.5-.9V.7L1 1.4H-1L-.5.7V-.9Z", "#f4f0e6", { stroke: INK, "stroke-width": 0.15 }),
  );
  const hanging = 3;
  effects.cloud(from, 2.8, SMOKE);
  effects.show(s("g", {}, trail, body), milliseconds * hanging, (share) => {
    const gone = during(share, 0, 1 / hanging) ** 1.4;
    const heading = bearing(at(gone), at(gone + 0.01));
    set(trail, {
      d: through(...Array.from({ length: 21 }, (_, step) => at((gone * step) / 20))),
      "stroke-width": mix(0.7, 2.2, share) * effects.size,
      opacity: 0.85 * (1 - share),
    });
    set(body, {
      transform: `${transformOf({ ...at(gone), heading })} scale(${gone < 1 ? effects.size : 0})`,
    });
  });
  await effects.clock.tween(milliseconds);
}

/** @param {Effects} effects @param {Shot} shot */
async function missile(effects, shot) {
  await motor(effects, shot, 0.16, 340);
  blast(effects, shot);
}

/** It goes through armour, with little fire. @param {Effects} effects @param {Shot} shot */
async function rocket(effects, shot) {
  const { to, hits, power } = shot;
  await motor(effects, shot, 0, 240);
  effects.flash(to, hits ? 4 + 3 * power : 2, "#fff");
  if (hits) effects.sparks(to, 9, "#fff");
  else effects.cloud(to, 3.2, DUST);
}

/** Gouts of flame that swell as they go. @param {Effects} effects @param {Shot} shot */
async function jet(effects, { from, to, hits, power }) {
  const across = bearing(from, to) + 90;
  const gouts = Array.from({ length: 24 }, (_, gout) =>
    disc(0, 0, 0, [EMBER, FLAME, FLASH][gout % 3]),
  );
  effects.show(s("g", { opacity: 0.85 }, gouts), 750, (share) => {
    for (const [index, gout] of gouts.entries()) {
      const leaves = (0.55 * index) / gouts.length;
      const gone = during(share, leaves, leaves + 0.45);
      const { x, y } = ahead(between(from, to, gone), across, 1.4 * gone * Math.sin(index * 2.4));
      const radius = mix(0.5, 2 + power, gone) * effects.size * (index % 3 === 2 ? 0.6 : 1);
      set(gout, { cx: x, cy: y, r: gone > 0 && gone < 1 ? radius : 0 });
    }
  });
  await effects.clock.tween(380);
  effects.cloud(to, hits ? 5 : 3.2, SOOT);
}

/** Each is over when the shot lands. Its smoke and sparks go on. */
export const FLIGHTS = { beam, burst, shell, missile, rocket, jet };
