// What the order desk says of a unit's situation.

/** @import { Draft } from "./order_draft.js" */

/** A pointer for a player who is going past the enemy. @param {Draft} draft @param {boolean} mayPlot */
export function adviceFor(draft, mayPlot) {
  if (draft.fields.action === "pass" && !draft.can("pass"))
    return "The way ahead is blocked. Pick an action that is not greyed out.";
  const blind =
    draft.fields.action === "pass" &&
    draft.can("turn") &&
    draft.choices.weapons.length &&
    !draft.threatens;
  if (blind && mayPlot)
    return "It has no shot. Tap an enemy to line up on it, or a far place to go there.";
  return blind
    ? "It has no shot at an enemy. To turn, drag the yellow knob or tap the ground."
    : null;
}

/** For an order that gives up the unit. @param {Draft} draft */
export const warningFor = ({ fields, unit }) =>
  fields.action === "eject" &&
  `Ejecting saves the crew, but ${unit.name} is out of the fight for good.`;

/** @param {Draft} draft @param {number} space */
export function situationOf({ unit, choices }, space) {
  if (choices.only_eject)
    return `It is ${unit.posture === "fallen" ? "sliding" : "out of control"}. Its crew can only eject, or stay aboard.`;
  if (choices.moving) return `It must move ${space} cm, and can do one thing as it goes.`;
  if (unit.kind === "pedestrian") return "It acts once a turn, before the vehicles.";
  if (unit.posture !== "upright")
    return `It is ${unit.posture === "fallen" ? "down" : unit.posture}, and can do one thing.`;
  return unit.speed
    ? "Too slow to move in this phase, it can do one thing."
    : "It is at rest, and can do one thing.";
}
