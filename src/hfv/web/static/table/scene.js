// What is on the table: terrain, markers, items, and each unit with its name tag.
import { convoyArt, objectiveArt } from "../art/goal_marks.js";
import { box, caption, INK, path, placed, transformOf } from "../art/shapes.js";
import { emblem, looksOf, sideBadge, sideColour } from "../art/sides.js";
import { heightLabel, itemArt, markerArt, pieceArt, tableOf } from "../art/terrain.js";
import { unitArt } from "../art/units.js";
import { fill, h, s, set } from "../dom.js";
import { Board, bearing, icon } from "../widgets/board.js";
import { isFighting } from "../widgets/sheet.js";
import { fireOn } from "./animation/fires.js";
import { pictureOf } from "./counter_picture.js";
import { drawArrivals, drawDeployment, drawZones, edgesOf } from "./goal_layer.js";
import { NameTags } from "./name_tags.js";
import { Scoreboard } from "./scoreboard.js";

/** @import { Place, Point, Unit } from "../widgets/types.js" */
/** @import { Position, Score, Setting } from "./types.js" */

/** @typedef {{counter: SVGGElement, fire: SVGGElement, tag?: SVGGElement, drawn: string}} Drawn */

const POINTER_PX = 20;
/** With more units than this, fires stand still, and only the last few to act have moving parts. */
const CROWD = 40;
const MOST_JOINTED = 8;
const MARGIN_CM = 22;
const [FURTHEST, CLOSEST] = [2, 11]; // pixels to the centimetre, while following the action

/** The id of the unit whose counter an element is part of. @param {Element} element */
export function unitAt(element) {
  const id = element.closest("[data-unit]")?.getAttribute("data-unit");
  return id ? Number(id) : null;
}

export class Scene {
  /** As they are drawn, which is behind the battle while an animation plays. @type {Unit[]} */
  units = [];
  /** @type {Map<number, Drawn>} */
  #drawn = new Map();
  /** Where each counter is that has not yet caught up with its unit. @type {Map<number, Place>} */
  #carried = new Map();
  /** The units in a crowd whose parts can move, the latest last. @type {number[]} */
  #jointed = [];
  #following = true;
  /** @type {Point[]} */
  #interest = [];
  /** What the camera keeps in view besides the units. @type {Point[]} */
  #stakes = [];
  /** The corners of the zone that is being deployed in. @type {Point[]} */
  #deployingIn = [];
  #view = { centre: { x: 0, y: 0 }, width: Infinity, height: Infinity };

  /** @param {HTMLElement} host @param {Setting} setting */
  constructor(host, setting) {
    const board = new Board(host);
    const table = {
      ...tableOf(setting),
      pieces: setting.terrain.filter((piece) => piece.unit === null),
    };
    this.board = board;
    this.table = table;
    this.setting = setting;
    this.looks = looksOf(setting.sides.map((side) => side.name));
    this.tags = new NameTags(board, (side) => this.lookOf(side));
    board.setTable(table);
    for (const name of [
      "deployment",
      "zones",
      "notes",
      "arrivals",
      "tracks",
      "things",
      "danger",
      "routes",
      "arcs",
      "path",
      "units",
      "fires",
      "ghost",
      "tags",
      "pointers",
      "effects",
      "words",
    ])
      board.layer(name);
    fill(board.layer("notes"), table.pieces.map(heightLabel), edgesOf(this));
    this.scoreboard = new Scoreboard(this);

    const name = "Follow the action";
    this.followButton = h(
      "button",
      {
        type: "button",
        title: name,
        "aria-label": name,
        "aria-pressed": true,
        onclick: () => this.#follow(!this.#following),
      },
      icon("M3 7H15V17H3ZM15 11L21 8V16L15 13"),
    );
    board.tools.append(this.followButton);
    board.onLook = () => this.#follow(false);
    board.onView = (centre, width, height) => {
      this.#view = { centre, width, height };
      this.#point();
      this.tags.arrange();
    };
    new ResizeObserver(() => this.#follow(this.#following)).observe(host);
  }

  get crowded() {
    return this.units.length > CROWD;
  }

  /** @param {string} side */
  lookOf(side) {
    return this.looks.get(side) ?? 0;
  }

  /** @param {string} side */
  colourOf(side) {
    return sideColour(this.lookOf(side));
  }

  /** @param {string} name */
  sideOf(name) {
    const { sides } = this.setting;
    return sides.find((side) => side.name === name) ?? sides[0];
  }

  /** @param {string | null | undefined} side */
  badge(side) {
    return side ? sideBadge(this.lookOf(side)) : null;
  }

  /** @param {Position} position */
  show(position) {
    this.units = position.units.map((unit) => ({ ...unit }));
    this.tags.name(this.units);
    this.board.layer("fires").classList.toggle("still", this.crowded);
    this.board.slowToDraw = this.crowded;
    fill(
      this.board.layer("things"),
      position.markers.map(markerArt),
      position.items.map((item) => [
        itemArt(item),
        caption(item.name, { x: item.x, y: item.y + 2.4 }, "", 12),
      ]),
    );
    this.#stakes = [
      ...position.items.filter((item) => item.is_cargo),
      ...this.units.filter((unit) => unit.objective && !unit.gone),
      ...this.setting.zones.map(({ at: [x, y] }) => ({ x, y })),
    ];
    const zone = position.deploying ? this.sideOf(position.side_to_act ?? "").deploy_in : null;
    this.#deployingIn = zone?.map(([x, y]) => ({ x, y })) ?? [];
    for (const unit of this.units) this.draw(unit);
    drawDeployment(this, position);
    drawArrivals(this);
    this.showScore(position.score);
    this.#point();
  }

  /** @param {Score} score */
  showScore(score) {
    drawZones(this, score);
    this.scoreboard.show(score);
  }

  /** An arrow at the edge of the view for each unit that is beyond it. */
  #point() {
    const { centre, width, height } = this.#view;
    const inset = (2 * POINTER_PX) / this.board.scale;
    fill(
      this.board.layer("pointers"),
      this.units.filter(isFighting).map((unit) => {
        const [dx, dy] = [unit.x - centre.x, unit.y - centre.y];
        if (Math.abs(dx) < width / 2 && Math.abs(dy) < height / 2) return null;
        const share = Math.min(
          (width - inset) / 2 / Math.abs(dx),
          (height - inset) / 2 / Math.abs(dy),
        );
        const look = this.lookOf(unit.side);
        return placed(
          s(
            "g",
            { class: "unzoomed" },
            path("M0-17L8-6A10 10 0 1 1-8-6Z", INK, {
              stroke: "#fff",
              transform: `rotate(${bearing(centre, unit)})`,
            }),
            emblem(look, 0, 0, 5.5, sideColour(look)),
          ),
          { x: centre.x + dx * share, y: centre.y + dy * share },
        );
      }),
    );
  }

  /** Mark the unit that is to act, and bring it into view. @param {number | null} id */
  spotlight(id) {
    for (const [each, { counter }] of this.#drawn) counter.classList.toggle("acting", each === id);
    this.tags.spotlight(id);
    if (id !== null) this.limberUp(id);
    const fighting = this.units.filter(isFighting);
    const shown =
      fighting.length > 1 ? fighting : this.units.filter((unit) => unit.side && !unit.gone);
    const acting = id === null ? [] : [this.units[id]];
    this.#interest = [...acting, ...this.#deployingIn, ...shown, ...this.#stakes].map(
      ({ x, y }) => ({ x, y }),
    );
    if (this.#following) this.#follow(true);
    else if (id !== null) this.board.reveal([this.units[id]], 12);
  }

  /**
   * Keep what is happening in view, unless the player has taken the camera.
   * @param {Point[]} points
   */
  attend(points) {
    if (this.#following) this.board.reveal(points);
  }

  /** @param {boolean} following */
  #follow(following) {
    this.#following = following;
    set(this.followButton, { "aria-pressed": following });
    if (following && this.#interest.length)
      this.board.frame(this.#interest, MARGIN_CM, FURTHEST, CLOSEST);
  }

  /** Bring one unit's counter and tag up to date. @param {Unit} unit */
  draw(unit) {
    const parts = this.#drawn.get(unit.id) ?? this.#add(unit);
    const { x, y, heading, ...looks } = unit;
    const jointed = !this.crowded || this.#jointed.includes(unit.id);
    const drawn = JSON.stringify([looks, jointed]);
    if (drawn !== parts.drawn) {
      parts.drawn = drawn;
      fill(parts.counter, this.#counter(unit, jointed));
      fill(parts.fire, fireOn(unit));
    }
    parts.tag = this.tags.draw(unit);
    this.carry(unit.id, this.#carried.get(unit.id) ?? null);
  }

  /** See that a unit's parts can move, even in a crowd. @param {number} id */
  limberUp(id) {
    if (!this.crowded || this.#jointed.includes(id)) return;
    this.#jointed.push(id);
    const stiffened = this.#jointed.splice(0, this.#jointed.length - MOST_JOINTED);
    for (const each of [id, ...stiffened]) this.draw(this.units[each]);
  }

  /** @param {number} id */
  counterOf(id) {
    return this.#drawn.get(id)?.counter;
  }

  /**
   * Show a counter on its way, or with null, where its unit stands.
   * @param {number} id @param {Place | null} place
   */
  carry(id, place) {
    const [unit, parts] = [this.units[id], this.#drawn.get(id)];
    if (place) this.#carried.set(id, place);
    else this.#carried.delete(id);
    if (!parts?.tag) return;
    const { x, y, heading } = place ?? unit;
    const display = unit.gone && !place ? "none" : null;
    set(parts.counter, { transform: transformOf({ x, y, heading }), display });
    set(parts.fire, { transform: transformOf({ x, y }), display });
    set(parts.tag, { transform: transformOf({ x, y }) });
    parts.counter.classList.toggle("moving", Boolean(place));
  }

  /** @param {Unit} unit */
  #add(unit) {
    /** @type {Drawn} */
    const parts = {
      counter: s("g", { "data-unit": unit.id, class: "counter" }),
      fire: this.board.layer("fires").appendChild(s("g")),
      drawn: "",
    };
    // Walkers go on top, since bikes and pedestrians pass between their legs.
    this.board.layer("units")[unit.kind === "hfv" ? "append" : "prepend"](parts.counter);
    this.#drawn.set(unit.id, parts);
    return parts;
  }

  /** @param {Unit} unit @param {boolean} jointed */
  #counter(unit, jointed) {
    const piece = this.setting.terrain.find((each) => each.unit === unit.id);
    if (piece)
      return [
        pieceArt({ ...piece, x: 0, y: 0, heading: 0 }, this.setting.look),
        unit.objective && s("g", { class: "objective" }, objectiveArt(piece)),
      ];
    const art = unitArt(unit, this.lookOf(unit.side));
    return [
      s("title", {}, `${unit.name} (${unit.side})`),
      s("circle", { class: "halo", r: unit.kind === "pedestrian" ? 3 : 6.2 }),
      // So that a finger can hit a pedestrian.
      s("circle", { class: "unzoomed", r: 14, fill: "transparent" }),
      unit.convoy && !unit.out_of_fight && s("g", { class: "convoy" }, convoyArt(unit)),
      s(
        "g",
        { class: unit.kind === "pedestrian" && "enlarged" },
        jointed ? art : [pictureOf(art), box(0, 0, unit.width, unit.length, "transparent")],
      ),
    ];
  }
}
