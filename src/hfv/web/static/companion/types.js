// The shapes of what the companion's routes give.

/** @import { LogEvent, Unit } from "../widgets/types.js" */

/** @typedef {{id: string, label: string, detail: string, why_not: string, group: string}} Choice */
/** @typedef {{outcome: string, chance: string, share: number}} Chance */
/** @typedef {{title: string, chances: Chance[], mean_damage: number | null, exact: boolean}} Outlook */

/**
 * @typedef {object} Prompt
 * @property {"choice" | "number" | "die" | "over"} kind
 * @property {string} text
 * @property {string} detail
 * @property {number | null} unit
 * @property {Choice[]} choices
 * @property {number} least
 * @property {number} most
 * @property {Outlook[]} odds
 * @property {string[]} said
 * @property {LogEvent[]} events
 */

/**
 * @typedef {object} Report
 * @property {number} version
 * @property {number} turn
 * @property {number} phase
 * @property {string[]} sides
 * @property {Unit[]} units
 * @property {{unit: number, moves: boolean}[]} order
 * @property {Prompt} prompt
 * @property {{said: string[], events: LogEvent[]}} last
 * @property {{unit: string | null, text: string, model: boolean}[]} news
 * @property {boolean} mid_step
 * @property {boolean} can_undo
 */

/** @typedef {{id: string, name: string, stock: boolean, kind: string, chassis_name: string, problem: string}} DesignEntry */

export {};
