// The third step: the sides, their goals and the turn limit.
import { h } from "../dom.js";
import { count } from "../format.js";
import { aimFields } from "./aim_fields.js";
import { changed, USUAL_BUDGET, work } from "./draft.js";
import { button, checkbox, field, numberInput, select, textArea, textInput } from "./fields.js";
import { dropIdlePoints, goalDetails, goalField } from "./goal_fields.js";
import { kit } from "./library.js";
import { newDeployment } from "./new_things.js";
import { followSide } from "./references.js";
import { keyOf } from "./things.js";

/** @import { Side } from "./types.js" */

const MOST_SIDES = 8;
const SIDE_NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "White", "Pink", "Brown"];

/** What is set among a side's further terms, so that it shows while they are folded. @param {Side} side */
function summaryOf(side) {
  const parts = [
    side.briefing && "briefing",
    side.aims?.length && count(side.aims.length, "second aim"),
    side.home && `home ${side.home}`,
    side["runs-at"] && `runs at ${side["runs-at"]}%`,
    side["deploy-in"] && "deployment zone",
  ];
  const tags = parts.filter(Boolean).map((part) => [h("span", { class: "tag" }, part), " "]);
  return tags.length ? tags : h("span", { class: "hint" }, "briefing, aims, retreat, deploying");
}

/** @param {Side} side @param {number} number */
function furtherTerms(side, number) {
  const deploy = (/** @type {boolean} */ on) => {
    side["deploy-in"] = on ? newDeployment(number) : undefined;
    work.chosen = side["deploy-in"] ?? null;
  };
  const homes = kit.edges.filter((edge) => edge !== side.exit);
  return h(
    "details",
    {},
    h("summary", {}, "More ", summaryOf(side)),
    h(
      "div",
      { class: "stack" },
      field("Briefing", textArea(side, "briefing", "What this side is told before the battle")),
      aimFields(side),
      h(
        "div",
        { class: "row end" },
        field("Home edge", select(side, "home", [[undefined, "None"], ...homes])),
        field(
          "Runs after losing, %",
          numberInput(side, "runs-at", { min: 1, max: 100, placeholder: "never" }),
        ),
      ),
      checkbox("Has a deployment zone", Boolean(side["deploy-in"]), deploy),
    ),
  );
}

/** @param {Side} side @param {number} number */
function terms(side, number) {
  const { plan } = work;
  const leave = () => {
    followSide(plan, side);
    plan.sides.splice(number, 1);
    dropIdlePoints();
    work.chosen = null;
    changed();
  };
  const name = textInput(side, "name", {}, (typed) => followSide(plan, side, typed));
  const several = plan.sides.length > 2;
  return h(
    "fieldset",
    { "data-key": keyOf(side) },
    h("legend", {}, side.name),
    h(
      "div",
      { class: "row end" },
      field("Name", name, "grow"),
      goalField(side),
      goalDetails(side),
      (several || side.team) &&
        field("Team", textInput(side, "team", { placeholder: "its own" }), "grow"),
      several && button("Remove this side", leave, "small quiet danger"),
    ),
    furtherTerms(side, number),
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
    field("Description", textArea(plan, "description", "What each side is here for")),
    h(
      "div",
      { class: "row" },
      field("Turn limit", numberInput(plan, "turn-limit", { min: 1, max: 200 })),
      field(
        "At the limit",
        select(plan, "at-turn-limit", [["draw", "A draw"], ...winners]),
        "grow",
      ),
      plan.sides.some((side) => side.goal === "hold") &&
        field(
          "Points to win",
          numberInput(plan, "points-to-win", { min: 1, max: 9999, placeholder: "most" }),
        ),
    ),
    plan.sides.map(terms),
    plan.sides.length < MOST_SIDES && button("Add a side", join),
    h(
      "p",
      { class: "hint" },
      h("span", { class: "tag house" }, "house rule"),
      " Goals from “Hold ground” on, teams, reinforcements and all under More are ours. ",
      plan.sides.length > 2 && "Sides that are given the same team are allies.",
    ),
  ];
}
