// The figures of the thing that is chosen. All that dragging does can be typed here too.
import { h } from "../dom.js";
import { capital, words } from "../format.js";
import { add, lists, remove, work } from "./draft.js";
import { button, choice, field, numberInput, select, textInput, upTo } from "./fields.js";
import { kit } from "./library.js";
import { forgetMistake } from "./mistakes.js";
import { labelOf } from "./references.js";
import { isCargo, isMarker, isZone, keyOf, nameOf, shift, skillOf } from "./things.js";

/** @import { Area, Cargo, Marker, Piece, Standing, Unit, Zone } from "./types.js" */

const COORDINATE = { min: -2000, max: 4000, step: "any" };
const COPY_APART = 12;

export function inspector() {
  const thing = work.chosen;
  if (!thing)
    return h(
      "p",
      { class: "muted" },
      "Drag things about the table. Choose one to turn it, or to change its figures.",
    );
  const copy = () => {
    if (Array.isArray(thing)) return;
    const twin = structuredClone(thing);
    shift(twin, 0, COPY_APART);
    add(lists().find((list) => list.includes(thing)) ?? [], twin);
  };
  return [
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow" }, capital(nameOf(thing))),
      !Array.isArray(thing) && button("Copy", copy),
      button("Remove", () => remove(thing), "small danger"),
    ),
    h(
      "div",
      { class: "row end", "data-key": keyOf(thing) },
      Array.isArray(thing)
        ? cornerFields(thing)
        : "at" in thing
          ? standingFields(thing)
          : areaFields(thing),
    ),
  ];
}

/** @param {number[][]} corners */
const cornerFields = (corners) =>
  corners.map((point, corner) =>
    ["x", "y"].map((axis, index) =>
      field(`Corner ${corner + 1} ${axis}`, numberInput(point, index, COORDINATE)),
    ),
  );

/** @param {Area} area */
const areaFields = (area) => [
  field("Ground", select(area, "ground", kit.grounds)),
  cornerFields(area.points),
];

/** @param {Standing} thing */
function standingFields(thing) {
  const place = [
    field("From west", numberInput(thing.at, 0, COORDINATE)),
    field("From north", numberInput(thing.at, 1, COORDINATE)),
  ];
  if (isCargo(thing)) return cargoFields(thing, place);
  if (isZone(thing)) return zoneFields(thing, place);
  // Its edge settles one of these, and its heading.
  if ("design" in thing && thing.edge)
    return unitFields(thing, [place[thing.edge === "north" || thing.edge === "south" ? 0 : 1]]);
  const onFoot = "design" in thing && work.kinds.get(thing.design.chassis) === "pedestrian";
  if (!onFoot)
    place.push(
      field("Heading", numberInput(thing, "heading", { min: -360, max: 360, placeholder: "0" })),
    );
  if ("design" in thing) return unitFields(thing, place);
  if (isMarker(thing)) return [place, markerFields(thing)];
  const name = textInput(thing, "name", { placeholder: labelOf({ ...thing, name: null }) });
  return [field("Name", name, "grow"), place, pieceFields(thing)];
}

/** @param {Zone} zone @param {HTMLElement[]} place */
function zoneFields(zone, place) {
  const idle = work.plan.sides.every((side) => side.goal !== "hold");
  return [
    field("Name", textInput(zone, "name"), "grow"),
    place,
    field("Radius", numberInput(zone, "radius", { min: 4, max: 500, step: "any" })),
    field("Points a turn", numberInput(zone, "points", { min: 1, max: 99 })),
    idle && h("p", { class: "hint" }, "It counts once a side has the goal “Hold ground”."),
  ];
}

/** @param {Unit} unit */
function arrivalFields(unit) {
  const arrive = (/** @type {Unit["edge"]} */ edge) => {
    forgetMistake(unit, "arrives");
    const turn = unit.arrives ?? Math.min(3, work.plan["turn-limit"] ?? 3);
    Object.assign(unit, { edge, arrives: edge && turn });
  };
  /** @type {[Unit["edge"], string][]} */
  const ways = kit.edges.map((edge) => [edge, `Later, by the ${edge} edge`]);
  return [
    field("Starts", choice(unit.edge ?? undefined, [[undefined, "On the table"], ...ways], arrive)),
    unit.edge && field("On turn", numberInput(unit, "arrives", { min: 1, max: 200 })),
  ];
}

/** @param {Cargo} cargo @param {HTMLElement[]} place */
function cargoFields(cargo, place) {
  return [
    field("Name", textInput(cargo, "name"), "grow"),
    place,
    field("Hands needed", select(cargo, "hands", [1, 2])),
  ];
}

/** @param {Unit} unit @param {HTMLElement[]} place */
function unitFields(unit, place) {
  const skill = skillOf(unit);
  const { criticals = [] } = unit;
  return [
    field("Name", textInput(unit, "name", { placeholder: unit.design.name }), "grow"),
    place,
    field("Speed, mph", numberInput(unit, "speed", { min: 0, max: 120, placeholder: "0" })),
    field(
      "Skill",
      choice(skill, upTo(Math.max(skill, work.draft.skill_cap)), (value) => {
        unit.skill = value;
      }),
    ),
    field("Points lost", numberInput(unit, "points-lost", { min: 0, max: 999, placeholder: "0" })),
    arrivalFields(unit),
    criticals.length > 0 &&
      h("p", { class: "hint" }, `Starts with these criticals: ${criticals.map(words).join(", ")}.`),
  ];
}

/** @param {Marker} marker */
function markerFields(marker) {
  /** @type {[string, string][]} */
  const sides = work.plan.sides.map(({ name }) => [name, name]);
  return [
    field("Kind", select(marker, "kind", kit.markers)),
    field("Laid by", select(marker, "side", [[undefined, "Nobody"], ...sides])),
    // Smoke cannot be hidden.
    marker.kind !== "smoke" &&
      field(
        "Lies",
        select(marker, "face-up", [
          [false, "Face down"],
          [true, "Face up"],
        ]),
      ),
  ];
}

/** @param {Piece} piece */
function pieceFields(piece) {
  const [length, width, height] = kit.sizes[piece.kind];
  /** @param {string} label @param {keyof Piece} name @param {number} usual */
  const size = (label, name, usual, max = 1000) =>
    field(label, numberInput(piece, name, { min: 0.1, max, step: "any", placeholder: usual }));
  return [
    size("Length", "length", length, 4000),
    size("Width", "width", width, 4000),
    piece.kind === "ditch" && size("Across, ft", "across-ft", kit.ditch_feet),
    height > 0 && [
      size("Height, ft", "height-ft", height),
      field(
        "Damage points",
        numberInput(piece, "damage", { min: 1, max: 999, placeholder: "solid" }),
      ),
      field("Armour", numberInput(piece, "armour", { min: 0, max: 99, placeholder: "0" })),
    ],
  ];
}
