// The figures of the thing that is chosen. All that dragging does can be typed here too.
import { capital, h } from "../dom.js";
import { add, kit, lists, nameOf, remove, shift, work } from "./draft.js";
import { button, choice, field, numberInput, select, textInput, upTo } from "./fields.js";

/** @import { Thing } from "./draft.js" */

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
    const twin = structuredClone(thing);
    shift(twin, 0, COPY_APART);
    add(lists().find((list) => list.includes(thing)) ?? [], twin);
  };
  return [
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow" }, capital(nameOf(thing))),
      button("Copy", copy),
      button("Remove", () => remove(thing), "remove", "small danger"),
    ),
    h("div", { class: "row end" }, thing.points ? areaFields(thing) : standingFields(thing)),
  ];
}

/** @param {Thing} area */
function areaFields(area) {
  return [
    field("Ground", select(area, "ground", kit.grounds)),
    /** @type {number[][]} */ (area.points).map((point, corner) =>
      ["x", "y"].map((axis, index) =>
        field(
          `Corner ${corner + 1} ${axis}`,
          numberInput(point, index, `${axis}${corner}`, COORDINATE),
        ),
      ),
    ),
  ];
}

/** @param {Thing} thing */
function standingFields(thing) {
  const { cargo, markers } = work.plan;
  const place = [
    field("From west", numberInput(thing.at, 0, "x", COORDINATE)),
    field("From north", numberInput(thing.at, 1, "y", COORDINATE)),
  ];
  if (cargo.includes(thing)) {
    return [
      field("Name", textInput(thing, "name", "name"), "grow"),
      place,
      field("Hands needed", select(thing, "hands", upTo(2))),
    ];
  }
  place.push(
    field(
      "Heading",
      numberInput(thing, "heading", "heading", { min: -360, max: 360, placeholder: "0" }),
    ),
  );
  if (thing.design) return unitFields(thing, place);
  return [place, markers.includes(thing) ? markerFields(thing) : pieceFields(thing)];
}

/** @param {Thing} unit @param {HTMLElement[]} place */
function unitFields(unit, place) {
  const skill = unit.skill ?? unit.design.skill;
  return [
    field("Name", textInput(unit, "name", "name", { placeholder: unit.design.name }), "grow"),
    place,
    field(
      "Speed, mph",
      numberInput(unit, "speed", "speed", { min: 0, max: 120, placeholder: "0" }),
    ),
    field(
      "Skill",
      choice(skill, upTo(Math.max(skill, work.draft.skill_cap)), "skill", (value) => {
        unit.skill = value;
      }),
    ),
  ];
}

/** @param {Thing} marker */
function markerFields(marker) {
  const sides = work.plan.sides.map(({ name }) => [name, name]);
  return [
    field("Kind", select(marker, "kind", kit.markers)),
    field("Laid by", select(marker, "side", [[undefined, "Nobody"], ...sides])),
    field(
      "Lies",
      select(marker, "face-up", [
        [false, "Face down"],
        [true, "Face up"],
      ]),
    ),
  ];
}

/** @param {Thing} piece */
function pieceFields(piece) {
  const [length, width, height] = kit.sizes[piece.kind];
  const size = (
    /** @type {string} */ label,
    /** @type {string} */ name,
    /** @type {number} */ usual,
  ) =>
    field(
      label,
      numberInput(piece, name, name, { min: 0.1, max: 1000, step: "any", placeholder: usual }),
    );
  return [
    size("Length", "length", length),
    size("Width", "width", width),
    piece.kind === "ditch" && size("Across, ft", "across-ft", kit.ditchFeet),
    height > 0 && [
      size("Height, ft", "height-ft", height),
      field(
        "Damage points",
        numberInput(piece, "damage", "damage", { min: 1, max: 999, placeholder: "solid" }),
      ),
    ],
  ];
}
