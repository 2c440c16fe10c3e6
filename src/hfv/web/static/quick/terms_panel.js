// The third step: the sides, their goals and the turn limit.
import { h } from "../dom.js";
import { houseRulesNote } from "../house_rules.js";
import { changed, USUAL_BUDGET, work } from "./draft.js";
import { button, choice, field, numberInput, select, textInput } from "./fields.js";
import { kit } from "./library.js";
import { forgetMistake } from "./mistakes.js";

/** @import { Side } from "./types.js" */

const MOST_SIDES = 8;
const SIDE_NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "White", "Pink", "Brown"];
/** @type {[Side["goal"], string][]} */
const GOALS = [
  ["eliminate", "Beat the others"],
  ["escape", "Escape"],
  ["carry-off", "Carry off cargo"],
];

/**
 * Whatever names a side must follow it.
 * @param {string} old
 * @param {string} [name] None, if it has gone.
 */
function follow(old, name) {
  const { plan } = work;
  if (plan["at-turn-limit"] === old) plan["at-turn-limit"] = name ?? "draw";
  for (const marker of plan.markers.filter((each) => each.side === old)) marker.side = name;
}

/** @param {Side} side @param {number} number */
function terms(side, number) {
  const { sides } = work.plan;
  /** @param {Side["goal"]} goal */
  const aim = (goal) => {
    forgetMistake(side, "escapes");
    Object.assign(side, {
      goal,
      exit: goal === "eliminate" ? undefined : (side.exit ?? "east"),
      escapes: undefined,
    });
  };
  const leave = () => {
    follow(side.name);
    sides.splice(number, 1);
    work.chosen = null;
    changed();
  };
  const row = h(
    "div",
    { class: "row end" },
    field(
      "Name",
      textInput(side, "name", {}, (name) => follow(side.name, name)),
      "grow",
    ),
    field("Goal", choice(side.goal, GOALS, aim)),
    side.goal !== "eliminate" && field("By the edge", select(side, "exit", kit.edges)),
    side.goal !== "eliminate" &&
      field("How many", numberInput(side, "escapes", { min: 1, max: 200, placeholder: "1" })),
    sides.length > 2 && button("Remove this side", leave, "danger"),
  );
  return h("fieldset", {}, h("legend", {}, side.name), row);
}

function houseRules() {
  const { house_rules: file } = work.draft;
  if (!file) return null;
  const bytes = Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0));
  const drop = () => {
    work.draft.house_rules = null;
    changed();
  };
  return houseRulesNote(
    { name: "", text: new TextDecoder().decode(bytes) },
    button("Remove the house rules", drop, "small danger"),
  );
}

export function termsPanel() {
  const { plan } = work;
  /** @type {[string, string][]} */
  const winners = plan.sides.map(({ name }) => [name, `A win for ${name}`]);
  const join = () => {
    const name = SIDE_NAMES.find((each) => plan.sides.every((side) => side.name !== each)) ?? "";
    plan.sides.push({ name, goal: "eliminate", budget: USUAL_BUDGET, units: [] });
    changed();
  };
  return [
    field("Scenario's name", textInput(plan, "name")),
    field(
      "Description",
      textInput(plan, "description", {
        maxlength: 2000,
        placeholder: "What each side is here for",
      }),
    ),
    h(
      "div",
      { class: "row" },
      field("Turn limit", numberInput(plan, "turn-limit", { min: 1, max: 200 })),
      field(
        "At the limit",
        select(plan, "at-turn-limit", [["draw", "A draw"], ...winners]),
        "grow",
      ),
    ),
    houseRules(),
    plan.sides.map(terms),
    plan.sides.length < MOST_SIDES && button("Add a side", join),
  ];
}
