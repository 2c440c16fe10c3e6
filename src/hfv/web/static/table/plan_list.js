// The player's units and their plans, to change in or out of turn.
import { h } from "../dom.js";
import { count } from "../format.js";
import { isFighting } from "../widgets/sheet.js";
import { describePlan } from "./route_words.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { Planning } from "./planning.js" */
/** @import { Battle } from "./types.js" */

/** @param {Planning} planning @param {Battle} battle */
export function planList(planning, { you, position }) {
  const own = position.units.filter(
    (unit) => unit.side === you.side && (isFighting(unit) || unit.gone === "reserve"),
  );
  if (!own.length || position.deploying) return null;
  const shared = you.sides.length > 1;
  const planned = `${planning.plans.length} of ${count(own.length, "unit")}`;
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const ontoggle = ({ currentTarget }) => planning.showList(currentTarget.open);
  return h(
    "details",
    { class: "plan-list", "data-key": "plans", open: planning.listOpen, ontoggle },
    h("summary", {}, `Plans: ${shared ? "have the others look away" : planned}`),
    planning.listOpen &&
      planning.isUncovered &&
      h(
        "ul",
        {},
        own.map((unit) => row(planning, unit, position.units)),
      ),
  );
}

/** @param {Planning} planning @param {Unit} unit @param {Unit[]} units */
function row(planning, unit, units) {
  const plan = planning.planOf(unit.id);
  /** @param {string} label @param {string} name @param {() => unknown} onclick */
  const button = (label, name, onclick) =>
    h(
      "button",
      {
        type: "button",
        class: "small",
        "aria-label": name,
        "data-key": `${label}-${unit.id}`,
        onclick,
      },
      label,
    );
  const unplanned = unit.gone ? "Yet to arrive" : "Asks at every move";
  return h(
    "li",
    { "data-key": `plan-${unit.id}` },
    h(
      "div",
      {},
      h("b", {}, keepingEnd(unit.name)),
      h("small", {}, plan ? describePlan(plan, unit, units) : unplanned),
    ),
    !unit.gone && button("Route", `Route for ${unit.name}`, () => planning.plot(unit.id)),
    plan
      ? button("Take back", `Take back ${unit.name}`, () => planning.give(unit.id, null))
      : button("Bot", `Hand ${unit.name} to the bot`, () => planning.give(unit.id, { bot: true })),
  );
}
