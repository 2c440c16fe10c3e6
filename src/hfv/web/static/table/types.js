// The battle API's shapes, by the names that the table uses.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["Setting"]} Setting */
/** @typedef {Schemas["SideGoal"]} Side */
/** @typedef {Schemas["Position"]} Position */
/** @typedef {Schemas["Score"]} Score */
/** @typedef {Schemas["SideScore"]} SideScore */
/** @typedef {Schemas["BattleReport"]} Battle */
/** @typedef {Schemas["LogStep"]} Step */
/** @typedef {Schemas["LogEvent"]} BattleEvent */
/** @typedef {Schemas["AwaitedDie"]} AwaitedDie */
/** @typedef {Schemas["Order"]} Order */
/** @typedef {Schemas["Offer"]} Choices */
/** @typedef {Schemas["WeaponOffer"]} Gun */
/** @typedef {Schemas["Preview"]} Preview */
/** @typedef {Schemas["OrderOdds"]} OrderOdds */
/** @typedef {Order["action"]} Action */

export {};
