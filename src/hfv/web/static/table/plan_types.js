// The shapes of plans and routes, by the names that the table uses.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["PlanOfAction"]} Plan */
/** @typedef {Schemas["PlanInHand"]} PlanInHand */
/** @typedef {Schemas["PlanQuestion"]} PlanQuestion */
/** @typedef {Schemas["Plot"]} Plot */
/** @typedef {Schemas["RouteStep"]} RouteStep */

export {};
