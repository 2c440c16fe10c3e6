// On the order desk: why a unit's plan has stopped, and the ways to go on.
import { h } from "../dom.js";
import { describeOrder } from "./action_labels.js";
import { underWay } from "./route_words.js";

/** @import { Draft } from "./order_draft.js" */
/** @import { PlanQuestion } from "./plan_types.js" */
/** @import { Planning } from "./planning.js" */
/** @import { Order } from "./types.js" */

/** @param {Order} order */
const spelt = (order) =>
  String(
    Object.entries(order)
      .filter(([field, value]) => value || (field === "target" && value === 0))
      .sort(),
  );

/** Whether the draft is the order that the route would give. @param {PlanQuestion | null} question @param {Draft} draft */
export const carriesOn = (question, draft) =>
  Boolean(question?.carry_on && spelt(question.carry_on) === spelt(draft.order));

/**
 * @param {Planning} planning
 * @param {PlanQuestion} question
 * @param {Draft} draft
 * @param {(order: Order) => unknown} give
 */
export function questionNote(planning, question, draft, give) {
  const { reasons, carry_on: next, shot, bot } = question;
  const { unit, units, choices } = draft;
  const plan = planning.planOf(unit.id);
  /** @param {string} label @param {() => unknown} onclick @param {string} title */
  const button = (label, onclick, title) =>
    h("button", { type: "button", class: "small", "data-key": label, title, onclick }, label);
  return h(
    "div",
    { class: "plan-question", role: "status" },
    h(
      "p",
      {},
      h("b", {}, reasons.map(({ text }) => text).join(" ")),
      bot && h("small", {}, "The bot has it again after this order."),
      next &&
        !shot &&
        h(
          "small",
          {},
          plan && `${underWay(plan, unit, units)}. `,
          `Next: ${describeOrder(next, choices, units)}.`,
        ),
    ),
    next &&
      !carriesOn(question, draft) &&
      button(
        shot ? "Hold fire" : "Carry on",
        () => give(next),
        describeOrder(next, choices, units),
      ),
    (next || bot) &&
      button(
        bot ? "Take back" : "End route",
        () => planning.give(unit.id, null),
        "Give every order yourself",
      ),
  );
}
