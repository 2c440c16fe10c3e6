// The shapes of the companion's routes and the checks'.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["CompanionReport"]} Report */
/** @typedef {Schemas["Briefing"]} Briefing */
/** @typedef {Schemas["Choice"]} Choice */
/** @typedef {Schemas["OddsCard"]} OddsCard */
/** @typedef {Schemas["DesignEntry"]} DesignEntry */
/** @typedef {Schemas["FormFlag"]} Flag */

export {};
