// What flies about over the table for a moment: fire, smoke, sparks, dust and words.
import { caption, disc, INK, inked, line, path, transformOf } from "../../art/shapes.js";
import { s, set } from "../../dom.js";
import { during, mix, slowing, swell } from "./clock.js";

/** @import { Place, Point } from "../../widgets/types.js" */
/** @import { Board } from "../../widgets/board.js" */
/** @import { Clock, Draw } from "./clock.js" */

export const [FLASH, FLAME, EMBER] = ["#fff6cf", "#ffb020", "#f2571c"];
export const [DUST, SMOKE, SOOT] = ["#eadfc3", "#d8d5cf", "#2c2825"];

/** Past this many at once, more would only slow the frames. */
const MOST_AT_ONCE = 60;
/** From afar, effects are drawn larger than life. */
const SMALLEST_PX_PER_CM = 5;
const WORD_MS = 1300;
const [WORD_ROW_PX, LETTER_PX] = [27, 14];

/** @param {Point} from @param {number} heading @param {number} cm */
export function ahead({ x, y }, heading, cm) {
  const angle = (heading * Math.PI) / 180;
  return { x: x + Math.sin(angle) * cm, y: y - Math.cos(angle) * cm };
}

/** @param {number} least @param {number} most */
const random = (least, most) => mix(least, most, Math.random());

/** Roughly even ways out from a centre, each with its own reach. @param {number} count */
const fan = (count) =>
  Array.from({ length: count }, (_, index) => ({
    ...ahead({ x: 0, y: 0 }, ((index + random(0, 0.8)) * 360) / count, random(0.55, 1)),
    size: random(0.7, 1.2),
  }));

/** A star of radius 1. @param {number} points @param {string} colour */
export function star(points, colour) {
  const corners = Array.from({ length: 2 * points }, (_, index) =>
    ahead({ x: 0, y: 0 }, (index * 180) / points, index % 2 ? 0.38 : random(0.7, 1)),
  );
  return path(`M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}Z`, colour);
}

export class Effects {
  /**
   * The words that are up, oldest first, so that the next can go clear of them.
   * @type {(Point & {halfWidth: number, art: SVGElement})[]}
   */
  #words = [];

  /** @param {Board} board @param {Clock} clock */
  constructor(board, clock) {
    this.board = board;
    this.clock = clock;
  }

  /** How much larger than life to draw. */
  get size() {
    return Math.max(1, SMALLEST_PX_PER_CM / this.board.scale);
  }

  /** @param {SVGElement} art @param {number} milliseconds @param {Draw} draw */
  async show(art, milliseconds, draw, layer = "effects") {
    const host = this.board.layer(layer);
    if (host.childElementCount >= MOST_AT_ONCE) return this.clock.tween(milliseconds);
    host.append(art);
    await this.clock.tween(milliseconds, draw);
    art.remove();
  }

  /** @param {Point} at @param {SVGElement[]} parts @param {number} milliseconds @param {Draw} draw */
  #showAt({ x, y }, parts, milliseconds, draw, layer = "effects") {
    const art = s("g", { transform: `translate(${x} ${y}) scale(${this.size})` }, parts);
    return this.show(art, milliseconds, draw, layer);
  }

  /** @param {Point} at @param {number} radius */
  flash(at, radius, colour = FLAME) {
    const art = s("g", {}, star(7, colour), disc(0, 0, 0.36, FLASH));
    return this.#showAt(at, [art], 170, (share) =>
      set(art, { transform: `scale(${radius * mix(0.7, 1, share)})`, opacity: 1 - share ** 3 }),
    );
  }

  /** Puffs that spread and thin. @param {Point} at @param {number} radius @param {string} colour */
  cloud(at, radius, colour, milliseconds = 800) {
    const ways = fan(radius > 3 ? 9 : 3);
    const puffs = ways.map(() => disc(0, 0, 0, colour));
    const art = s("g", {}, puffs);
    const spread = (/** @type {number} */ share) => {
      const out = radius * mix(0.35, 1, slowing(share));
      set(art, { opacity: 0.75 * (1 - share) });
      for (const [index, { x, y, size }] of ways.entries())
        set(puffs[index], { cx: x * out, cy: y * out, r: out * size * 0.42 });
    };
    // Dust keeps low, so that it does not hide what raised it.
    return this.#showAt(at, [art], milliseconds, spread, colour === DUST ? "tracks" : "effects");
  }

  /** @param {Point} at @param {number} radius */
  sparks(at, radius, colour = "#ffe27a") {
    const ways = fan(Math.round(5 + radius));
    const streaks = line("", colour, 0.26);
    return this.#showAt(at, [streaks], 380, (share) => {
      const [head, tail] = [slowing(share), share].map((each) => mix(0.3, 1, each) * radius);
      const d = ways.map(({ x, y }) => `M${x * tail} ${y * tail}L${x * head} ${y * head}`);
      set(streaks, { d: d.join("") });
    });
  }

  /** Torn plates, thrown up and out. @param {Point} at @param {number} radius @param {string} paint */
  debris(at, radius, paint) {
    const ways = fan(7);
    const plates = ways.map((_, index) =>
      path("M-.7-.4L.5-.6L.8.3L-.2.6Z", index % 2 ? paint : "#8d9096", {
        stroke: INK,
        "stroke-width": 0.12,
      }),
    );
    return this.#showAt(at, plates, 1000, (share) => {
      const flight = during(share, 0, 0.6);
      const out = radius * (1 - (1 - flight) ** 2);
      for (const [index, { x, y, size }] of ways.entries()) {
        const scale = size * (radius / 14) * (0.8 + 0.7 * swell(flight));
        set(plates[index], {
          transform: `translate(${x * out} ${y * out}) rotate(${flight * x * 900}) scale(${scale})`,
          opacity: 1 - during(share, 0.75, 1),
        });
      }
    });
  }

  /**
   * A limb comes off, and cartwheels away.
   * @param {Node} limb A copy of its art. @param {Required<Place>} unit @param {number} way A compass heading.
   */
  throwOff(limb, unit, way) {
    const art = inked(limb);
    return this.show(art, 1800, (share) => {
      const flight = during(share, 0, 0.4);
      const gone = 1 - (1 - flight) ** 2;
      const place = { ...ahead(unit, way, 12 * gone), heading: unit.heading + 600 * gone };
      set(art, {
        transform: `${transformOf(place)} scale(${1.1 + 0.8 * swell(flight)})`,
        opacity: 1 - during(share, 0.8, 1),
      });
    });
  }

  /** A ring that runs out along the ground. @param {Point} at @param {number} radius */
  shockwave(at, radius) {
    const ring = disc(0, 0, 0, "none", { stroke: FLASH });
    return this.#showAt(at, [ring], 420, (share) =>
      set(ring, { r: radius * slowing(share), "stroke-width": 0.9 * (1 - share), opacity: 0.8 }),
    );
  }

  /** A fireball that burns down to smoke. @param {Point} at @param {number} radius */
  explosion(at, radius) {
    this.cloud(at, radius * 1.15, SOOT, 1100);
    this.shockwave(at, radius * 1.7);
    const shells = [EMBER, FLAME, FLASH].map((colour, depth) => {
      const size = radius * (1 - 0.29 * depth);
      const lobes = fan(7).map(({ x, y, size: lobe }) =>
        disc(x * size * 0.6, y * size * 0.6, size * lobe * 0.4, colour),
      );
      return s("g", {}, disc(0, 0, size * 0.55, colour), lobes);
    });
    this.#showAt(at, shells, 620, (share) => {
      const grown = mix(0.3, 1, slowing(during(share, 0, 0.45)));
      for (const [depth, shell] of shells.entries()) {
        const spent = during(share, 0.5 - 0.12 * depth, 1 - 0.15 * depth);
        set(shell, { transform: `scale(${grown * (1 - 0.4 * spent)})`, opacity: 1 - spent });
      }
    });
    this.sparks(at, radius * 1.8);
  }

  /** Two tracks left on the ground by a skid or a slide. @param {Point} from @param {Point} to */
  scrape(from, to) {
    const across = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const d = [-1.3, 1.3].map((cm) => {
      const [start, end] = [from, to].map((point) => ahead(point, across, cm));
      return `M${start.x} ${start.y}L${end.x} ${end.y}`;
    });
    const tracks = line(d.join(""), INK, 0.8, { "stroke-linecap": "butt" });
    const fade = (/** @type {number} */ share) =>
      set(tracks, { opacity: 0.5 * (1 - during(share, 0.6, 1)) });
    return this.show(tracks, 2200, fade, "tracks");
  }

  /** Jolt the whole table. @param {number} pixels */
  async shake(pixels) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches || this.board.slowToDraw) return;
    const { style } = this.board.svg;
    await this.clock.tween(280, (share) => {
      const [x, y] = [23, 31].map((beat) => Math.sin(share * beat) * pixels * (1 - share));
      style.translate = `${x}px ${y}px`;
    });
    style.translate = "";
  }

  /** A word that rises from a point. @param {string} text @param {Point} at @param {string} kind */
  async word(text, at, kind) {
    const { scale } = this.board;
    const halfWidth = (text.length * LETTER_PX) / 2 / scale;
    const { y, covered } = this.#rowFor(at, halfWidth);
    for (const other of covered) other.art.remove();
    const art = s("g", {}, caption(text, { x: at.x, y }, `float ${kind}`));
    const word = { x: at.x, y, halfWidth, art };
    this.#words.push(word);
    const rise = (/** @type {number} */ share) =>
      set(art, {
        transform: `translate(0 ${(-7 * slowing(during(share, 0, 0.3))) / scale})`,
        opacity: 1 - during(share, 0.75, 1),
      });
    // However hurried the play, it takes as long to read.
    await this.show(art, WORD_MS * this.clock.haste, rise, "words");
    this.#words = this.#words.filter((other) => other !== word);
  }

  /** The lowest free row above a point, or else the one with the oldest words. @param {Point} at @param {number} halfWidth */
  #rowFor(at, halfWidth) {
    const height = WORD_ROW_PX / this.board.scale;
    const rows = [0, 1, 2, 3].map((row) => {
      const y = at.y - 5 - row * height;
      const covered = this.#words.filter(
        (other) =>
          other.art.isConnected &&
          Math.abs(other.x - at.x) < halfWidth + other.halfWidth &&
          Math.abs(other.y - y) < 0.85 * height,
      );
      return { y, covered, newest: this.#words.indexOf(covered[covered.length - 1]) };
    });
    return rows.reduce((best, row) => (row.newest < best.newest ? row : best));
  }
}
