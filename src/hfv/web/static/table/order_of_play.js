// The strip of who acts next, and in which phases each moves.
import { fill, find, h } from "../dom.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Moment, Upcoming } from "./danger_types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Position } from "./types.js" */

/** Such as "in phase 2", to follow a verb. @param {Moment} then @param {Moment} now */
export function when({ turn, phase }, now) {
  if (turn !== now.turn)
    return phase ? `in turn ${turn}, phase ${phase}` : `at the start of turn ${turn}`;
  return phase === now.phase ? "in this phase" : `in phase ${phase}`;
}

/** @param {number} last */
export const phasesUpTo = (last) =>
  last < 2 ? "phase 1" : `phases 1 ${last === 2 ? "and" : "to"} ${last}`;

/** @param {Scene} scene @param {Position} position */
export function showOrderOfPlay(scene, position) {
  const { upcoming, more } = position.timetable;
  const strip = find("#order-of-play");
  strip.scrollLeft = 0;
  fill(
    strip,
    upcoming.map((each, index) => {
      const before = upcoming[index - 1] ?? position;
      return h(
        "li",
        { "data-key": `unit-${each.unit}` },
        dividerBetween(before, each, position),
        chipOf(scene, each, position),
      );
    }),
    more > 0 && h("li", { class: "muted", "data-key": "more" }, `and ${more} more`),
  );
}

/** @param {Moment} before @param {Moment} next @param {Moment} now */
function dividerBetween(before, { turn, phase }, now) {
  if (turn === before.turn && phase === before.phase) return null;
  const label = turn === before.turn ? `Phase ${phase}` : `Turn ${turn}`;
  return h(
    "span",
    { class: "then", "aria-hidden": true, title: when({ turn, phase }, now) },
    label,
  );
}

/** @param {Scene} scene @param {Upcoming} upcoming @param {Position} position */
function chipOf(scene, upcoming, position) {
  const { moves, phases, tied } = upcoming;
  const unit = position.units[upcoming.unit];
  const said = [
    `${unit.name} (${unit.side}) ${moves ? "moves" : "acts"} ${when(upcoming, position)}.`,
    phases > 0 && `It moves in ${phasesUpTo(phases)} of a turn.`,
    tied && "Dice will settle its place in the order.",
  ]
    .filter(Boolean)
    .join(" ");
  const passed = upcoming.turn === position.turn ? position.phase - 1 : 0;
  return h(
    "button",
    {
      type: "button",
      "data-unit": unit.id,
      "aria-current": unit.id === position.acting && "true",
      "aria-label": said,
      title: said,
      style: { "--side": scene.colourOf(unit.side) },
    },
    scene.badge(unit.side),
    keepingEnd(unit.name),
    tied && h("span", { class: "muted" }, "?"),
    phases > 0 &&
      h(
        "span",
        { class: "pips" },
        Array.from({ length: phases }, (_, index) =>
          h("i", { class: index < passed && "past" }, index + 1),
        ),
      ),
  );
}
