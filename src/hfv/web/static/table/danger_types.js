// The shapes of what the server foresees.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["DangerThere"]} Danger */
/** @typedef {Schemas["Attacker"]} Attacker */
/** @typedef {Schemas["Shelter"]} Shelter */
/** @typedef {Schemas["Reach"]} Reach */
/** @typedef {Schemas["Upcoming"]} Upcoming */
/** @typedef {Schemas["Sidelined"]} Sidelined */
/** @typedef {{turn: number, phase: number}} Moment */

export {};
