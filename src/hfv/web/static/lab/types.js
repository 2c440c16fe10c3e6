// The lab API's shapes, by the names that the page uses.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["PlaytestChoices"]} Choices */
/** @typedef {Schemas["PlaytestProgress"]} Progress */
/** @typedef {Schemas["PlaytestPage"]} Results */
/** @typedef {Schemas["PageTable"]} Table */
/** @typedef {Schemas["Row"]} Row */
/** @typedef {Record<string, Schemas["Picture"]>} Charts */

// What the form holds.

/** @typedef {{id: number, kind: string, subject: string, figure: string, values: string[]}} Comparison */
/** @typedef {{unit: string, design: string, against: string, counts: string}} Worth */
/**
 * @typedef {object} Draft
 * @property {string} scenario Empty if it comes from `file`.
 * @property {Schemas["Upload"] | null} file
 * @property {Schemas["Upload"] | null} houseRules
 * @property {string} ruleSet
 * @property {string} battles
 * @property {string} seed
 * @property {boolean} steering
 * @property {Record<string, string>} bots
 * @property {Record<string, string>} options
 * @property {Comparison[]} comparisons
 * @property {Worth | null} worth
 */

export {};
