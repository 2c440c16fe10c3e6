// The shapes of the data that the widgets and the art draw. Lengths are centimetres.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {heading?: number}} Place */

/**
 * @typedef {object} Weapon
 * @property {string} mount
 * @property {string} weapon
 * @property {string} name
 * @property {string} facing
 * @property {string} link
 * @property {number | null} shots
 * @property {boolean} damaged
 * @property {boolean} jammed
 * @property {boolean} locked_on
 * @property {string} why_unusable
 * @property {number} [range]
 * @property {number} [damage]
 * @property {number} [accuracy]
 * @property {boolean} [he]
 */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {string} name
 * @property {string} side
 * @property {string} kind
 * @property {string} chassis
 * @property {number} x
 * @property {number} y
 * @property {number} heading
 * @property {number} speed
 * @property {number} points
 * @property {number} full_points
 * @property {number[]} increments
 * @property {number} armour
 * @property {number} max_speed
 * @property {number} acceleration
 * @property {number} braking
 * @property {number} handling
 * @property {number} skill
 * @property {string} posture
 * @property {boolean} out_of_control
 * @property {boolean} wrecked
 * @property {boolean} out_of_fight
 * @property {string | null} gone
 * @property {Weapon[]} weapons
 * @property {string[]} cargo
 * @property {string[][]} criticals Where each struck, and what part.
 * @property {string[]} conditions
 * @property {number} [speed_factor]
 * @property {number} [length]
 * @property {number} [width]
 */

/**
 * As much of a unit or a design as its picture needs.
 * @typedef {object} Likeness
 * @property {string} kind
 * @property {string} [chassis]
 * @property {{mount: string, weapon: string, facing?: string}[]} [weapons]
 * @property {string[]} [cargo]
 * @property {string} [posture]
 * @property {boolean} [wrecked]
 * @property {boolean} [out_of_control]
 * @property {boolean} [out_of_fight]
 */

/**
 * @typedef {object} LogEvent
 * @property {number | null} turn
 * @property {number | null} phase
 * @property {string | null} unit
 * @property {string} rule
 * @property {number[]} dice
 * @property {string} text
 * @property {string} [kind]
 * @property {number | null} [unit_id]
 * @property {Record<string, any>} [facts]
 */

/** @typedef {Record<string, {title: string, source: string, ours?: string[]}>} Rules */
/** @typedef {{ground: string, points: number[][]}} Area */
/** @typedef {Place & {kind: string, name?: string | null, length: number, width: number, height_ft?: number | null, unit?: number | null}} Piece */
/** @typedef {{width: number, depth: number, ground: string, areas: Area[], pieces: Piece[]}} Table */
/** @typedef {Place & {kind: string | null, face_up?: boolean, length?: number, width?: number}} Marker */
/** @typedef {Point & {id?: number, name: string, is_cargo?: boolean}} Item */

export {};
