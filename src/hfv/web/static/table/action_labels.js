// What the page calls each action, and how it words an order.
import { capital, words } from "../format.js";

/** @import { Unit } from "../widgets/types.js" */
/** @import { Choices, Order } from "./types.js" */

const HAND = "M8 13V6M12 12V4M16 12V6M8 13L5 11L7 18L10 21H16L19 16V9";
const TRAIL = "M8 3H16V11H8Z";

/** Label, hint and icon, in the order in which they are offered. */
export const ACTIONS = /** @type {Record<string, [string, string, string]>} */ ({
  pass: ["Ahead", "Keep this speed and heading.", "M12 21V4M6 10L12 4L18 10"],
  "move-off": [
    "Move off",
    "Start moving. Drag the ghost or tap the ground to steer.",
    "M12 16V3M7 8L12 3L17 8M5 21H19",
  ],
  "stand-up": ["Stand up", "Getting up takes the whole turn.", "M4 21H20M12 17V4M7 9L12 4L17 9"],
  walk: [
    "Walk",
    "Drag the ghost or tap the ground to say where.",
    "M13 3V4M12 8L10 14L7 21M10 14L14 17V21M12 8L17 12M12 8L7 11",
  ],
  turn: [
    "Turn",
    "Drag the ghost or tap the ground to steer.",
    "M6 21V14Q6 8 12 8H19M15 4L19 8L15 12",
  ],
  accelerate: [
    "Faster",
    "More speed means moving in more phases, and wider turns.",
    "M6 12L12 6L18 12M6 19L12 13L18 19",
  ],
  brake: ["Slower", "It advances first, then slows.", "M6 5L12 11L18 5M6 12L12 18L18 12"],
  shoot: [
    "Shoot",
    "Tap an enemy to aim at it.",
    "M12 5A7 7 0 1 0 12.01 5M12 2V9M12 15V22M2 12H9M15 12H22",
  ],
  ram: [
    "Ram",
    "Go straight on into it. Both take damage.",
    "M12 22V12M8 16L12 12L16 16M4 8H20M7 5L5 3M12 5V2M17 5L19 3",
  ],
  punch: [
    "Punch",
    "Strike with an arm, in place of shooting.",
    "M8 7H18Q21 7 21 10V14Q21 17 18 17H8ZM3 9H8M3 15H8M16 7V12",
  ],
  kick: ["Kick", "Harder than a punch, but a miss risks a fall.", "M7 3V13L5 20H20V17L12 14V3"],
  "step-on": [
    "Step on",
    "Crush a pedestrian or something low.",
    "M9 3V10L7 15H19V13L14 10V3M3 20H21",
  ],
  drift: ["Drift", "Advance, and shift a lane to the side.", "M8 21V16L16 10V3M12 7L16 3L20 7"],
  "u-turn": [
    "U-turn",
    "Come round to face the other way.",
    "M6 21V9A5.5 5.5 0 0 1 17 9V19M13 15L17 19L21 15",
  ],
  dodge: ["Dodge", "Squeeze past in half the width.", "M10 21Q20 12 10 4M10 9V4H15M6 11V14"],
  sideswipe: ["Sideswipe", "Barge a vehicle alongside.", "M20 4V20M6 21V12H16M12 8L16 12L12 16"],
  reverse: ["Reverse", "Back up one space.", "M12 3V20M6 14L12 20L18 14"],
  push: ["Push", "Wheel the bike along by hand.", "M12 14V4M8 8L12 4L16 8M12 18V21"],
  crouch: [
    "Crouch",
    "Get down behind cover, or to pick something up.",
    "M4 21H20M12 4V16M7 11L12 16L17 11",
  ],
  rise: ["Rise", "Stand upright again.", "M4 21H20M12 17V7M8 11L12 7L16 11"],
  "pick-up": ["Pick up", "Take hold of something within reach.", HAND],
  "put-down": ["Put down", "Let go of what it holds.", HAND],
  lay: ["Lay", "Drop a passive weapon behind it.", `${TRAIL}M9 16H9.1M15 16H15.1M12 20H12.1`],
  dummy: [
    "Dummy",
    "Bluff with a face-down marker.",
    "M8 8Q8 4 12 4T16 8Q16 10 12 13V15M12 20H12.1",
  ],
  "lock-on": ["Lock on", "Keep laying with every move.", `${TRAIL}M10 15V21M14 15V21`],
  "switch-off": ["Switch off", "Stop laying.", "M12 3V12M7 6A8 8 0 1 0 17 6"],
  abandon: ["Abandon", "The rider leaves the bike, which is lost.", "M6 21V3H19L16 8L19 13H6"],
  eject: [
    "Eject",
    "The crew gets out alive, in place of shooting.",
    "M4 11A8 8 0 0 1 20 11ZM4 11L12 20L20 11M12 11V20",
  ],
});
const STAY = /** @type {[string, string, string]} */ ([
  "Stay",
  "Stay at the controls, and see where it goes.",
  "M7 4V15H16L18 21M7 10H14",
]);
const WAIT = /** @type {[string, string, string]} */ ([
  "Wait",
  "Do nothing in this phase.",
  "M9 5V19M15 5V19",
]);

/** @param {string} action @param {Choices} choices */
export function describeAction(action, choices) {
  const idle = action === "pass" && (choices.only_eject ? STAY : !choices.moving && WAIT);
  const [label, hint, drawing] = idle || (ACTIONS[action] ?? [capital(words(action)), "", ""]);
  return { label, hint, drawing };
}

/** @param {number} degrees */
export const angleOf = (degrees) =>
  degrees ? `${Math.abs(degrees)}° ${degrees > 0 ? "right" : "left"}` : "straight";

/**
 * The words on the button that gives an order.
 * @param {Order} order
 * @param {Choices} choices
 * @param {Unit[]} units
 */
export function describeOrder(order, choices, units) {
  const { action, mph = 0, degrees = 0, side, manoeuvre } = order;
  const { label } = describeAction(action, choices);
  const target = units[order.target ?? -1]?.name;
  if (action === "pass" && choices.only_eject) return "Stay aboard";
  if (action === "pass") return choices.moving ? "Go straight on" : label;
  if (action === "turn") return `Turn ${angleOf(degrees)}`;
  if (action === "accelerate" && mph) return `Speed up to ${units[choices.unit].speed + mph} mph`;
  if (action === "brake" && mph) return `Slow to ${units[choices.unit].speed - mph} mph`;
  if (action === "shoot" && target)
    return choices.moving ? "Advance and fire" : `Fire at ${target}`;
  if (action === "walk") return `Walk ${order.cm ?? 0} cm${target ? " and fire" : ""}`;
  const steering = manoeuvre && `, ${manoeuvre === "turn" ? angleOf(degrees) : words(manoeuvre)}`;
  const towards = target || side ? ` ${target ?? side}` : "";
  return `${label}${mph ? ` at ${mph} mph` : ""}${steering ?? ""}${towards}`;
}
