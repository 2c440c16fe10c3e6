// What the lab's API gives.

/**
 * @typedef {object} Choices What a scenario can vary.
 * @property {string} description
 * @property {Record<string, string[]>} sides Each side's units.
 * @property {string[]} bots
 * @property {Record<string, string>} designs
 * @property {Record<string, string[]>} options
 * @property {Record<string, string>} numbers
 * @property {Record<string, Record<string, string>>} figures
 */

/**
 * @typedef {object} Progress
 * @property {string} id
 * @property {string} title
 * @property {boolean} running
 * @property {number} done
 * @property {number} total
 * @property {number} seconds
 * @property {string} command
 */

/** @typedef {{id: string, title: string, header: string[], rows: string[][], note: string}} Table */
/** @typedef {Record<string, {title: string, url: string}>} Charts */

/**
 * @typedef {object} Results
 * @property {Progress} progress
 * @property {string} caveat
 * @property {string[]} warnings
 * @property {string[]} break_even
 * @property {Table[]} comparison
 * @property {string[]} variants
 * @property {string[]} sides
 * @property {string} line_up
 * @property {Table[]} tables
 */

/**
 * @typedef {object} Row
 * @property {number} battle
 * @property {number} seed
 * @property {string | null} winner
 * @property {string} ended_by
 * @property {number} turns
 * @property {number} falls
 * @property {string} error
 */

export {};
