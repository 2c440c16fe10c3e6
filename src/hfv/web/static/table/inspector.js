// Sizing up a unit, by hover or tap: its arcs, the cover from them, and its next move.
import { ApiError, get } from "../api.js";
import { fill, find, h, s, set } from "../dom.js";
import { capital, listOf } from "../format.js";
import { distance } from "../widgets/board.js";
import { isFighting } from "../widgets/sheet.js";
import { coverInWords } from "./danger_forecast.js";
import { cutLine, partOfLayer, placeToCome } from "./danger_overlay.js";
import { phasesUpTo, when } from "./order_of_play.js";
import { whySidelined } from "./sidelined.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { BattleView } from "./battle_view.js" */
/** @import { Reach } from "./danger_types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Battle, Position } from "./types.js" */

/** A mouse that is only passing over shows nothing. */
const DWELL_MS = 150;

export class Inspector {
  /** @type {number | null} */
  #pinned = null;
  /** @type {number | null} */
  #hovered = null;
  #forOneOrder = false;
  /** What is on show, unless an animation or the replay is. @type {Battle | null} */
  #battle = null;
  #dwelling = 0;
  #asked = 0;
  #card = h("div", { id: "inspected", role: "status" });

  /** @param {BattleView} view */
  constructor(view) {
    this.view = view;
    find("#board").append(this.#card);
  }

  /**
   * Keep a unit's reach on show, or put it away if it is kept already.
   * @param {number | null} id
   * @param {{forOneOrder?: boolean}} [how] A tap that aims at it is forgotten with the order.
   */
  pin(id, { forOneOrder = false } = {}) {
    this.#pinned = id === this.#pinned ? null : id;
    this.#forOneOrder = forOneOrder;
    this.#hovered = null;
    clearTimeout(this.#dwelling);
    this.#show();
  }

  /** @param {number | null} id */
  hover(id) {
    clearTimeout(this.#dwelling);
    if (id === this.#hovered) return;
    this.#dwelling = setTimeout(() => {
      this.#hovered = id;
      this.#show();
    }, DWELL_MS);
  }

  settle() {
    this.#battle = this.view.shown;
    this.#show();
  }

  unsettle() {
    this.#battle = null;
    if (this.#forOneOrder) this.#pinned = null;
    this.#show();
  }

  async #show() {
    const { scene, orders } = this.view;
    const [battle, asked] = [this.#battle, ++this.#asked];
    const position = battle?.position;
    const unit = position?.units[this.#hovered ?? this.#pinned ?? -1];
    for (const chip of find("#order-of-play").querySelectorAll("button"))
      set(chip, { "aria-pressed": Number(chip.dataset.unit) === this.#pinned });
    // The unit that is being given an order has its arcs on show already.
    const wanted = unit?.side && isFighting(unit) && !(orders && unit.id === position?.acting);
    if (!battle || !position || !unit || !wanted || position.result) return this.#clear();
    const foe = foeOf(scene, battle, unit);
    try {
      const reach = await get("/battles/{id}/units/{unit}/reach", {
        id: battle.id,
        unit: unit.id,
        ...(foe && { against: foe.id }),
      });
      if (asked !== this.#asked) return;
      // With an order open, the lines of sight to its ghost are the ones that matter.
      const shown = { ...reach, cover: orders ? null : reach.cover };
      fill(partOfLayer(scene, 0), reachArt(scene, unit, shown));
      fill(this.#card, this.#describe(unit, foe, shown, position));
    } catch (error) {
      // The page reports a lost server.
      if (!(error instanceof ApiError)) throw error;
    }
  }

  #clear() {
    fill(partOfLayer(this.view.scene, 0));
    fill(this.#card);
  }

  /** @param {Unit} unit @param {Unit | undefined} foe @param {Reach} reach @param {Position} position */
  #describe(unit, foe, { move, phases, fields, cover }, position) {
    const sidelined = position.timetable.sidelined.find((each) => each.unit === unit.id);

    const sentences = sidelined
      ? [whySidelined(sidelined, unit, position)]
      : [
          movesOf(unit, move, phases, position),
          move?.runs_into && `It has ${move.runs_into} in its way.`,
          !fields.length && "It cannot fire.",
          foe && cover && coverInWords(cover, foe.name, "it"),
        ];
    return h(
      "div",
      { class: "table-note" },
      h(
        "p",
        {},
        this.view.scene.badge(unit.side),
        h("b", {}, unit.name),
        ` ${sentences.filter(Boolean).join(" ")}`,
        keyTo(fields, foe),
      ),
      unit.id === this.#pinned &&
        h(
          "button",
          {
            type: "button",
            class: "quiet small",
            "aria-label": `Hide the reach of ${unit.name}`,
            onclick: () => this.pin(null),
          },
          "✕",
        ),
    );
  }
}

/** What the colours on the table mean. @param {Reach["fields"]} fields @param {Unit} [foe] */
function keyTo(fields, foe) {
  const weapons = fields.flatMap((each) => each.weapons);
  const kinds = [...new Set(weapons)];
  const entry = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { class: kind }, text);
  return (
    fields.length > 0 &&
    h(
      "span",
      { class: "key" },
      entry("in-arc", kinds.length > 2 ? `Its ${weapons.length} weapons` : capital(listOf(kinds))),
      fields.some((each) => each.hidden.length) && entry("hidden", `Hides ${foe?.name}`),
      fields.some((each) => each.legs_hidden.length) && entry("legs-hidden", "Hides legs"),
    )
  );
}

/** @param {Unit} unit @param {Reach["move"]} move @param {number} phases @param {Position} now */
function movesOf({ kind, speed }, move, phases, now) {
  if (kind === "pedestrian") return "acts before phase 1, and may walk before it fires.";
  if (!move) return speed ? "has made its last move." : "is at rest, and can move off in phase 1.";
  if (!speed) return `moves off ${when(move, now)}.`;
  return `moves in ${phasesUpTo(phases)}, next ${when(move, now)}.`;
}

/**
 * Whose cover is shown: the acting unit's, or else the nearest of the viewer's, or else of anyone's.
 * @param {Scene} scene @param {Battle} battle @param {Unit} unit
 */
function foeOf(scene, { position, you }, unit) {
  const { team } = scene.sideOf(unit.side);
  const rank = (/** @type {Unit} */ other) =>
    you.sides.includes(other.side) ? Number(other.id !== position.acting) : 2;
  return position.units
    .filter((other) => other.side && other.side !== unit.side && isFighting(other))
    .filter((other) => !team || scene.sideOf(other.side).team !== team)
    .sort((a, b) => rank(a) - rank(b) || distance(a, unit) - distance(b, unit))
    .at(0);
}

/** @param {number[][][]} outlines @param {string} kind */
const areaOf = (outlines, kind) =>
  s(
    "g",
    { class: kind },
    outlines.map((points) => s("polygon", { points: points.join(" ") })),
  );

/** @param {Scene} scene @param {Unit} unit @param {Reach} reach */
function reachArt({ table }, unit, { fields, origin, move, cover }) {
  // From the hips it sees no more than from the top, so that field goes underneath.
  const drawn = [...fields].reverse().map(({ arcs, hidden, legs_hidden: legsHidden }, index) => {
    const id = `reach-${index}`;
    return s(
      "g",
      {},
      s(
        "clipPath",
        { id },
        arcs.map((points) => s("polygon", { points: points.join(" ") })),
      ),
      areaOf(arcs, "in-arc"),
      s(
        "g",
        { "clip-path": `url(#${id})` },
        areaOf(legsHidden, "legs-hidden"),
        areaOf(hidden, "hidden"),
      ),
    );
  });
  return [
    s("svg", { width: table.width, height: table.depth }, s("g", { class: "fields" }, drawn)),
    s(
      "svg",
      { width: table.width, height: table.depth },
      areaOf(
        fields.flatMap(({ arcs }) => arcs),
        "arc-edges",
      ),
    ),
    placeToCome(unit, move?.end ?? origin),
    cover && cutLine(cover),
  ];
}
