// The lab API's shapes, by the names that the page uses.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["PlaytestChoices"]} Choices */
/** @typedef {Schemas["PlaytestProgress"]} Progress */
/** @typedef {Schemas["PlaytestPage"]} Results */
/** @typedef {Schemas["PageTable"]} Table */
/** @typedef {Schemas["Row"]} Row */
/** @typedef {Record<string, Schemas["Picture"]>} Charts */

export {};
