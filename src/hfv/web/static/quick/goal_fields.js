// A side's goal, and the fields that go with it. Choosing a goal supplies what it needs.
import { h } from "../dom.js";
import { capital, count } from "../format.js";
import { toast } from "../notices.js";
import { work } from "./draft.js";
import { checkbox, choice, field, numberInput, select } from "./fields.js";
import { muster } from "./forces_panel.js";
import { kit } from "./library.js";
import { forgetMistake } from "./mistakes.js";
import { newCargo, newStructure, newZone } from "./new_things.js";
import { breakables, labelOf } from "./references.js";
import { nameOf } from "./things.js";

/** @import { Goal, Side } from "./types.js" */

/** @type {[Goal, string][]} */
const GOALS = [
  ["eliminate", "Beat the others"],
  ["escape", "Escape"],
  ["carry-off", "Carry off cargo"],
  ["hold", "Hold ground"],
  ["escort", "Escort a convoy"],
  ["stop", "Stop them leaving"],
  ["destroy", "Destroy a structure"],
  ["guard", "Guard a structure"],
  ["survive", "Survive"],
];
/** The goals that take each of these keys. @type {Record<"exit" | "structures", Side["goal"][]>} */
const TAKEN_BY = { exit: ["escape", "carry-off", "escort"], structures: ["destroy", "guard"] };

/** Points to win go with the last side that holds ground. */
export function dropIdlePoints() {
  const { plan } = work;
  if (plan.sides.some((side) => side.goal === "hold")) return;
  forgetMistake(plan, "points-to-win");
  delete plan["points-to-win"];
}

/** @param {Side} side @param {Goal} goal */
function setGoal(side, goal) {
  const { plan } = work;
  forgetMistake(side, "escapes");
  const across = plan.sides.indexOf(side) % 2 ? "west" : "east";
  const exit = side.exit ?? [across, ...kit.edges].find((edge) => edge !== side.home);
  Object.assign(side, {
    goal,
    exit: TAKEN_BY.exit.includes(goal) ? exit : undefined,
    escapes: undefined,
    structures: TAKEN_BY.structures.includes(goal) ? side.structures : undefined,
  });
  for (const unit of side.units) delete unit.convoy;
  dropIdlePoints();
  const added = supply(side);
  if (added) toast(`${added} has been put on the table. Drag it where you want it.`);
}

/** @param {Side} side @returns {string} What had to be added, if anything. */
function supply(side) {
  const { plan } = work;
  if (side.goal === "hold" && !plan.zones.length) {
    plan.zones.push(newZone());
    return "An area to hold";
  }
  if (side.goal === "carry-off" && !plan.cargo.length) {
    plan.cargo.push(newCargo());
    return "Cargo";
  }
  if (side.goal === "escort") return supplyConvoy(side);
  if (!TAKEN_BY.structures.includes(side.goal) || side.structures?.length) return "";
  const bare = !breakables(plan).length;
  if (bare) plan.terrain.push(newStructure());
  const fought = plan.sides.find((other) => other.structures?.length)?.structures;
  side.structures = [...(fought ?? [labelOf(breakables(plan)[0])])];
  return bare ? "A structure" : "";
}

/** Its unarmed units, or else a truck. @param {Side} side */
function supplyConvoy(side) {
  const unarmed = side.units.filter((unit) => !unit.design.weapons?.length);
  const truck = kit.unarmed.find((entry) => entry.id === "truck");
  if (unarmed.length || !truck) {
    for (const unit of unarmed) unit.convoy = true;
    return "";
  }
  Object.assign(muster(work.plan.sides.indexOf(side), truck), { convoy: true });
  return "A truck";
}

/** @param {string} legend @param {import("../dom.js").Child} boxes */
const ticks = (legend, boxes) =>
  h(
    "div",
    { class: "field ticks", role: "group", "aria-label": legend, "data-key": legend },
    h("span", {}, legend),
    h("div", { class: "row" }, boxes),
  );

/** Pieces that share a name are one structure. @param {Side} side */
function structureTicks(side) {
  const labels = breakables(work.plan).map(labelOf);
  const tick = (/** @type {string} */ label) => {
    const pieces = labels.filter((each) => each === label).length;
    const others = (side.structures ?? []).filter((each) => each !== label);
    return checkbox(
      capital(label) + (pieces > 1 ? ` (${count(pieces, "piece")})` : ""),
      Boolean(side.structures?.includes(label)),
      (on) => Object.assign(side, { structures: on ? [...others, label] : others }),
    );
  };
  const none = h("span", { class: "hint" }, "None. Add a structure under Map.");
  return ticks("Structures", labels.length ? [...new Set(labels)].map(tick) : none);
}

/** @param {Side} side */
export const goalField = (side) =>
  field(
    "Goal",
    choice(side.goal ?? "eliminate", GOALS, (goal) => setGoal(side, goal)),
  );

/** @param {Side} side */
export function goalDetails(side) {
  const edges = kit.edges.filter((edge) => edge !== side.home);
  return [
    TAKEN_BY.exit.includes(side.goal) && [
      field("By the edge", select(side, "exit", edges)),
      field("How many", numberInput(side, "escapes", { min: 1, max: 200, placeholder: "1" })),
    ],
    side.goal === "escort" &&
      ticks(
        "The convoy",
        side.units.map((unit) =>
          checkbox(nameOf(unit), Boolean(unit.convoy), (convoy) => Object.assign(unit, { convoy })),
        ),
      ),
    TAKEN_BY.structures.includes(side.goal) && structureTicks(side),
  ];
}
