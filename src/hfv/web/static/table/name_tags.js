// Each unit's tag on the table: its points, its name, and the chance to hit it.
import { box, INK, line, transformOf } from "../art/shapes.js";
import { emblem, sideColour } from "../art/sides.js";
import { fill, s, set } from "../dom.js";
import { capital } from "../format.js";
import { isFighting, plightOf } from "../widgets/sheet.js";
import { placeTags } from "./tag_layout.js";
import { shortNames } from "./unit_names.js";

/** @import { Board } from "../widgets/board.js" */
/** @import { Unit } from "../widgets/types.js" */
/** @import { Rect } from "./tag_layout.js" */

/**
 * @typedef {object} Tag
 * @property {Unit} unit
 * @property {SVGGElement} anchor At the unit's centre.
 * @property {SVGPathElement} leader From the tag to its counter.
 * @property {SVGGElement} label
 * @property {string} drawn
 */

const SMALLEST_COUNTER_PX = 18; // a pedestrian is drawn larger than life from afar
const MARGIN_PX = 3; // for the letters' outline

export class NameTags {
  /** Told when a unit changes in more than its place, also in the middle of an animation. */
  onChange = () => {};
  /** @type {Map<number, Tag>} */
  #tags = new Map();
  /** @type {string[]} */
  #names = [];
  /** @type {Map<number, string>} */
  #chances = new Map();
  /** @type {number | null} */
  #target = null;
  /** @type {number | null} */
  #acting = null;
  #frame = 0;

  /** @param {Board} board @param {(side: string) => number} lookOf */
  constructor(board, lookOf) {
    this.board = board;
    this.lookOf = lookOf;
  }

  /** @param {Unit[]} units */
  name(units) {
    this.#names = shortNames(units.map(({ name, side }) => (side ? name : capital(name))));
  }

  /** @param {number | null} id */
  spotlight(id) {
    this.#acting = id;
    for (const [each, { anchor }] of this.#tags) anchor.classList.toggle("acting", each === id);
    this.arrange();
  }

  /** @param {Map<number, string>} chances By unit. @param {number | null} [target] */
  showChances(chances, target = null) {
    [this.#chances, this.#target] = [chances, target];
    for (const { unit } of this.#tags.values()) this.draw(unit);
  }

  /** Returns the element that moves with the unit. @param {Unit} unit */
  draw(unit) {
    const tag = this.#tags.get(unit.id) ?? this.#add(unit);
    const { x, y, heading, ...looks } = unit;
    const drawn = JSON.stringify([looks, this.#chances.get(unit.id), unit.id === this.#target]);
    if (drawn !== tag.drawn) {
      fill(tag.label, this.#label(unit));
      this.onChange();
    }
    Object.assign(tag, { unit, drawn });
    set(tag.anchor, { transform: transformOf({ x, y }), display: unit.gone ? "none" : null });
    this.arrange();
    return tag.anchor;
  }

  /** Find every tag a clear place, before the next frame is drawn. */
  arrange() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#place();
    });
  }

  #place() {
    const { board } = this;
    const rank = (/** @type {Tag} */ { unit }) =>
      [unit.id === this.#target, unit.id === this.#acting, isFighting(unit), true].indexOf(true);
    const present = [...this.#tags.values()]
      .filter(({ unit }) => !unit.gone)
      .sort((a, b) => rank(a) - rank(b))
      .map((tag) => ({ ...tag, counter: this.#footprint(tag.unit), size: tag.label.getBBox() }));
    const labelled = present.filter(({ size }) => size.width > 0);
    const places = placeTags(
      labelled.map(({ counter, size }) => ({
        counter,
        width: size.width + MARGIN_PX,
        height: size.height + MARGIN_PX,
      })),
      [
        ...present.filter(({ unit }) => unit.side).map(({ counter }) => counter),
        ...[board.tools, ...board.layer("pointers").children].map(rectOf),
        ...[...board.layer("zones").querySelectorAll(".caption")].map(rectOf),
        ...[...board.layer("ghost").querySelectorAll(".to-expect")].map(rectOf),
      ],
      rectOf(board.host),
    );
    for (const tag of present) set(tag.anchor, { visibility: "hidden" });
    for (const [index, { anchor, leader, label, counter, size }] of labelled.entries()) {
      const place = places[index];
      if (!place) continue;
      const [x, y] = [place.x - counter.x, place.y - counter.y];
      const shift = `${x - size.x - size.width / 2} ${y - size.y - size.height / 2}`;
      set(anchor, { visibility: null });
      set(label, { transform: `translate(${shift})` });
      set(leader, { d: leaderTo(x, y, counter, place) });
    }
  }

  /** The space that its counter takes on the screen. @param {Unit} unit @returns {Rect} */
  #footprint({ x, y, heading, length, width }) {
    const [sin, cos] = [Math.sin, Math.cos].map((of) => Math.abs(of((heading * Math.PI) / 180)));
    const pixels = (/** @type {number} */ cm) =>
      Math.max(cm * this.board.scale, SMALLEST_COUNTER_PX);
    return {
      ...this.board.onScreen({ x, y }),
      width: pixels(length * sin + width * cos),
      height: pixels(length * cos + width * sin),
    };
  }

  /** @param {Unit} unit */
  #add(unit) {
    const [leader, label] = [s("path", { class: "leader" }), s("g", { class: "label" })];
    const anchor = s("g", { "data-unit": unit.id, class: "name-tag" });
    anchor.appendChild(s("g", { class: "unzoomed" })).append(leader, label);
    const tag = { unit, anchor, leader, label, drawn: "" };
    this.board.layer("tags").append(anchor);
    this.#tags.set(unit.id, tag);
    return tag;
  }

  /** @param {Unit} unit */
  #label(unit) {
    const chance = this.#chances.get(unit.id);
    if (!unit.side && unit.points === unit.full_points && !chance && !unit.objective) return null;
    const share = Math.max(0, unit.points) / unit.full_points;
    const sliding = isFighting(unit) && unit.posture === "fallen" && unit.speed > 0;
    const plight = (sliding ? "sliding" : plightOf(unit)) || (unit.convoy ? "convoy" : "");
    const look = this.lookOf(unit.side);
    const chosen = unit.id === this.#target ? "chosen" : "";
    return s(
      "g",
      { class: `face ${isFighting(unit) ? "" : "spent"}` },
      (isFighting(unit) || !unit.side) && [
        box(0, 5, 50, 10, INK, { rx: 3 }),
        unit.side && emblem(look, -19, 5, 3.6, sideColour(look)),
        line("M-12 5h33", "#57503f", 4),
        share > 0 && line(`M-12 5h${33 * share}`, share * 3 > 1 ? "#86d49a" : "#ff8f7d", 4),
      ],
      chance && s("text", { class: `caption chance ${chosen}`, y: -3 }, chance),
      s(
        "text",
        { class: "caption name", y: 23 },
        this.#names[unit.id],
        unit.speed > 0 && s("tspan", { class: "mph" }, ` ${unit.speed} mph`),
      ),
      plight && s("text", { class: "caption plight", y: 36 }, plight.toUpperCase()),
    );
  }
}

/** @param {Element} element @returns {Rect} */
function rectOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

/**
 * A line from a counter's edge to its tag, which is centred x and y away. Right below needs none.
 * @param {number} x @param {number} y @param {Rect} counter @param {Rect} tag
 */
function leaderTo(x, y, counter, tag) {
  if (!x && y > 0 && y - (counter.height + tag.height) / 2 < 2 * MARGIN_PX) return "";
  const [from, short] = [counter, tag].map(
    ({ width, height }) => Math.min(width / Math.abs(x), height / Math.abs(y)) / 2,
  );
  // Letters leave room round them, so the line goes a little way into the tag.
  const to = 1 - short * 0.75;
  return `M${x * from} ${y * from}L${x * to} ${y * to}`;
}
