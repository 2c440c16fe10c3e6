// A draft has the keys of a rule-set file, and only those that differ from stock.

/** @import { Schemas } from "../types.js" */
/** @typedef {Record<string, any>} Data */
/** @typedef {(string | number)[]} Path The keys that lead to a field. Numbers count from 1. */
/** @typedef {Schemas["FormField"]} Field */
/** @typedef {Schemas["FormChoice"]} Choice */
/** @typedef {Schemas["TableForm"]} Table */

/**
 * What a field shows, and where what is typed into it goes.
 * @typedef {object} Slot
 * @property {Path} path
 * @property {any} value
 * @property {(value: any) => void} take It is given undefined to leave the key out.
 * @property {any} [stock] If there is a value to go back to.
 * @property {string} [stockName] What that is called, if not "Stock".
 */

export {};
