// What the battle API sends. docs/api.md describes each field.

/** @import { Area, Item, LogEvent, Marker, Piece, Place, Rules, Unit } from "../widgets/types.js" */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} description
 * @property {number} turn_limit
 * @property {string} at_turn_limit
 * @property {Record<string, string>} options
 * @property {{width: number, depth: number, ground: string}} table
 * @property {Area[]} areas
 * @property {Piece[]} terrain
 * @property {Side[]} sides
 * @property {number} space
 * @property {Rules} rules
 */
/** @typedef {{name: string, goal: string, exit: string | null, escapes: number}} Side */

/**
 * @typedef {object} Position
 * @property {number} turn
 * @property {number} phase
 * @property {number | null} acting
 * @property {string | null} side_to_act
 * @property {{winner: string | null, reason: string} | null} result
 * @property {Unit[]} units
 * @property {Marker[]} markers
 * @property {Item[]} items
 */

/**
 * @typedef {object} Battle
 * @property {number} version
 * @property {number} step
 * @property {string} dice
 * @property {Record<string, string>} players
 * @property {{role: string, sides: string[], side: string | null}} you
 * @property {Position} position
 * @property {Step[]} steps
 * @property {Choices | null} choices
 * @property {AwaitedDie | null} die
 * @property {string} why_not_undo
 * @property {boolean} may_save
 * @property {string} trouble
 */
/** @typedef {{step: number, version: number, side: string | null, events: LogEvent[]}} Step */
/** @typedef {{reason: string, unit: string | null, rule: string, modifiers: [number, string][], faces: number[], events: LogEvent[], yours: boolean}} AwaitedDie */

/**
 * @typedef {object} Order
 * @property {string} action
 * @property {number} [mph]
 * @property {number} [degrees]
 * @property {number} [cm]
 * @property {string} [side]
 * @property {string} [manoeuvre]
 * @property {string} [mount]
 * @property {number} [target]
 * @property {string} [aim]
 * @property {number} [item]
 */

/**
 * @typedef {object} Choices
 * @property {number} unit
 * @property {boolean} moving
 * @property {Order[]} orders
 * @property {Action[]} actions
 * @property {number} sharpest_turn
 * @property {number} safe_turn
 * @property {Gun[]} weapons
 */
/** @typedef {{action: string, rule: string, why_not: string, mph: number[] | null, cm: number[] | null}} Action */
/** @typedef {{mount: string, name: string, range: number, arc: number[][], why_not: string, targets: Target[]}} Gun */
/** @typedef {{unit: number, range: number, why_not: string, chance?: string | null}} Target */

/**
 * @typedef {object} Preview
 * @property {string} why_not
 * @property {(Place & {length: number, width: number}) | null} ghost
 * @property {number[][][]} path
 * @property {{name: string, unit: number | null, how: string}[]} hits
 * @property {number} speed
 * @property {number | null} safe_speed
 * @property {Gun[]} weapons
 * @property {OrderOdds | null} odds
 */

/**
 * @typedef {Record<"hit" | "critical" | "falls" | "destroyed" | "collides" | "loses_control" | "own_falls" | "own_destroyed", string>
 *   & Record<"damage" | "own_damage", Record<string, string>>
 *   & {stands: string | null, unknown_marker: boolean, exact: boolean, margin: number}} OrderOdds
 */

export {};
