// Acting out the log on the table. It shows what the events say; the server's position follows.
import { caption, disc, line, placed } from "../art/shapes.js";
import { isLauncher } from "../art/weapons.js";
import { s, set } from "../dom.js";
import { isFighting } from "../widgets/sheet.js";
import { Clock } from "./animation/clock.js";
import { Traffic } from "./animation/traffic.js";
import { drawArrivals } from "./goal_layer.js";

/** @import { Point, Unit, Weapon } from "../widgets/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { BattleEvent } from "./types.js" */

/** How each kind of event changes the look of its unit, and the word that floats up from it. */
const SIGNS = /** @type {Record<string, [Partial<Unit>, string?]>} */ ({
  falls: [{ posture: "fallen", out_of_control: false }, "Falls!"],
  "bike-falls": [{ posture: "fallen" }, "Down!"],
  stands: [{ posture: "upright" }, "Stands up"],
  crouches: [{ posture: "crouched" }],
  rises: [{ posture: "upright" }],
  "loses-control": [{ out_of_control: true }, "Out of control!"],
  "regains-control": [{ out_of_control: false }, "Back in control"],
  "stops-for-good": [{ out_of_control: false }, "Stuck"],
  wrecked: [{ wrecked: true }, "Wrecked!"],
  killed: [{ gone: "killed" }, "Killed"],
  unconscious: [{ out_of_fight: true }, "Unconscious"],
  demolished: [{ gone: "demolished" }, "Demolished"],
  escaped: [{ gone: "escaped" }, "Escapes!"],
  withdrew: [{ gone: "withdrew" }, "Withdraws"],
  arrives: [{ gone: null, out_of_fight: false, arrival: null }, "Arrives"],
  "left-table": [{ gone: "left-table" }, "Off the table"],
  crashed: [{ gone: "crashed" }, "Crashes!"],
  train: [{ gone: "train" }, "Hit by a train!"],
  explosion: [{}, "Explosion!"],
  "panic-brake": [{}, "Panic brakes"],
  "picks-up": [{}, "Picked up"],
  cover: [{}, "In cover"],
});
const GIVING_UP = /** @type {Record<string, string>} */ ({ runs: "Runs!", concedes: "Concedes" });
const BLOWS = new Set([
  "rams",
  "punches",
  "kicks",
  "steps-on",
  "sideswipes",
  "runs-over",
  "hits-obstacle",
  "hits-wreck",
]);
const BLASTS = new Set(["explosion", "wrecked", "demolished", "crashed", "train"]);

/** @param {number[]} place */
const placeOf = ([x, y, heading]) => ({ x, y, heading });

/** @param {Unit} unit @param {BattleEvent["facts"]} facts */
function weaponFired({ weapons }, { mount, weapon }) {
  const mounted = weapons.filter((each) => each.mount === mount);
  // Only a turret can hold two.
  return mounted.find((each) => each.name === weapon) ?? mounted.at(0);
}

/** Moves still under way by this much do not hold up a shot, or the next report. */
const [BEFORE_A_SHOW_MS, BEFORE_THE_NEXT_MS] = [50, 200];

/** @param {BattleEvent} event */
const isPlain = ({ kind, facts }) =>
  !(
    ["fires", "aims", "scores"].includes(kind) ||
    kind in SIGNS ||
    kind in GIVING_UP ||
    BLOWS.has(kind) ||
    (kind === "change" && facts.figure === "points") ||
    (kind === "roll" && (facts.outcome === "misses" || facts.purpose === "critical"))
  );

export class Playback extends Clock {
  /** @type {Unit | undefined} */
  #target;
  #floats = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    super();
    this.scene = scene;
    this.traffic = new Traffic(scene, this);
    this.effects = scene.board.layer("effects");
  }

  /** Change the counters as an event says, with no show. @param {BattleEvent} event */
  apply({ kind, unit_id: id, facts }) {
    const unit = this.scene.units[id ?? -1];
    if (!unit) return;
    if (kind === "move" && facts.to) Object.assign(unit, placeOf(facts.to));
    else if (kind === "change" && facts.figure)
      Object.assign(unit, { [facts.figure]: facts.after });
    else Object.assign(unit, SIGNS[kind]?.[0]);
    this.scene.draw(unit);
    if (kind === "arrives") drawArrivals(this.scene);
  }

  /**
   * @param {BattleEvent[]} events
   * @param {Record<"before" | "after", (event: BattleEvent) => void>} hooks Called for each, in order.
   */
  async playAll(events, { before, after }) {
    for (const event of events) {
      if (!isPlain(event)) await this.traffic.go(BEFORE_A_SHOW_MS);
      before(event);
      await this.#play(event);
      after(event);
    }
    await this.traffic.go(BEFORE_THE_NEXT_MS);
  }

  /** @param {BattleEvent} event */
  async #play(event) {
    const { kind, facts } = event;
    const unit = this.scene.units[event.unit_id ?? -1];
    if (this.instant) return this.apply(event);
    if (!unit) return this.#playForSide(event);
    if (kind === "arrives") this.scene.attend([unit]);
    if (kind === "move" && facts.from && facts.to)
      this.traffic.add(unit, {
        from: placeOf(facts.from),
        to: placeOf(facts.to),
        how: facts.how ?? "",
      });
    this.apply(event);
    const other = this.scene.units[facts.target ?? -1];
    if (kind === "fires" || kind === "aims") {
      this.#target = other;
      await this.#shoot(unit, other, weaponFired(unit, facts));
    } else if (BLOWS.has(kind)) {
      await this.#burst(other ? { x: (unit.x + other.x) / 2, y: (unit.y + other.y) / 2 } : unit, 4);
    } else if (kind === "change" && facts.figure === "points") {
      this.#burst(unit, 3);
      await this.#float(`−${(facts.before ?? 0) - (facts.after ?? 0)}`, unit, "harm");
    } else if (kind === "roll" && facts.outcome === "misses") {
      await this.#float("Miss", (facts.purpose === "shot" && this.#target) || unit, "");
    } else if (kind === "roll" && facts.purpose === "critical") {
      await this.#float("Critical!", unit, "alarm");
    } else if (SIGNS[kind]?.[1]) {
      if (BLASTS.has(kind) || kind === "falls")
        this.#burst(unit, kind === "falls" ? 6 : 9, kind === "falls" ? "#e3d3ae" : undefined);
      await this.#float(SIGNS[kind][1], unit, "alarm");
    }
  }

  /** @param {BattleEvent} event */
  async #playForSide({ kind, facts }) {
    const { setting, units } = this.scene;
    const zone = kind === "scores" && setting.zones.find(({ name }) => name === facts.zone);
    if (zone) {
      await this.#float(`+${facts.points}`, { x: zone.at[0], y: zone.at[1] }, "gain");
    } else if (kind in GIVING_UP) {
      const own = units.filter((unit) => unit.side === facts.side && isFighting(unit));
      await Promise.all(own.map((unit) => this.#float(GIVING_UP[kind], unit, "alarm")));
    }
  }

  /** @param {SVGElement} art @param {number} milliseconds @param {(share: number) => void} draw */
  async #effect(art, milliseconds, draw) {
    this.effects.append(art);
    await this.tween(milliseconds, draw);
    art.remove();
  }

  /** @param {Point} from @param {Point} to @param {Weapon} [weapon] */
  async #shoot(from, to, weapon) {
    const d = `M${from.x} ${from.y}L${to.x} ${to.y}`;
    const laser = weapon?.laser;
    const dashes = laser ? null : weapon && isLauncher(weapon) ? "4 200" : "5 6 5 6 5 200";
    const shot = s(
      "g",
      { "stroke-dasharray": dashes },
      line(d, laser ? "#35d9ff" : "#ff7a1a", 1.1, { pathLength: 100, opacity: 0.6 }),
      line(d, "#fffbe0", 0.4, { pathLength: 100 }),
    );
    this.scene.attend([to, from]);
    await this.#effect(shot, 220, (share) =>
      set(
        shot,
        laser ? { opacity: Math.sin(share * Math.PI) } : { "stroke-dashoffset": -100 * share },
      ),
    );
  }

  /** @param {Point} at @param {number} radius @param {string} [colour] */
  #burst({ x, y }, radius, colour = "#ff8a24") {
    const ball = s("g", {}, disc(0, 0, 1, colour, { opacity: 0.8 }), disc(0, 0, 0.55, "#fff3b8"));
    return this.#effect(placed(ball, { x, y }), 380, (share) =>
      set(ball, { transform: `scale(${radius * Math.sqrt(share)})`, opacity: 1 - share * share }),
    );
  }

  /**
   * The word goes on rising while the next event starts.
   * @param {string} text
   * @param {Point} at
   * @param {string} kind
   */
  #float(text, { x, y }, kind) {
    const word = caption(text, { x, y: y - 3 }, `float ${kind}`);
    const row = (this.#floats++ % 2) * 14;
    this.#effect(word, 1100, (share) => {
      set(word, { opacity: Math.min(1, 3 - 3 * share) });
      word.firstElementChild?.setAttribute("y", String(-row - 44 * share));
    });
    return this.tween(120);
  }
}
