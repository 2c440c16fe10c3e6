// What the widgets and the art draw. Lengths are centimetres.

/** @import { Schemas } from "../types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {heading?: number}} Place */

/**
 * As much of a server's shape as is needed: the keys K, and any of the others.
 * @template T
 * @template {keyof T} K
 * @typedef {Pick<T, K> & Partial<T>} AtLeast
 */

/** @typedef {Schemas["UnitCounter"]} Unit */
/** @typedef {Schemas["WeaponCarried"]} Weapon */

/**
 * A unit on the table or in the companion.
 * @typedef {Omit<Schemas["UnitSheet"], "weapons" | "arrival" | "convoy"> & {weapons: Weapon[]} & Partial<Pick<Unit, "arrival" | "convoy">>} SheetUnit
 */

/**
 * As much of a unit or a design as its picture needs.
 * @typedef {AtLeast<Omit<Unit, "weapons">, "kind"> & {weapons?: Mounted[]}} Likeness
 */
/** @typedef {AtLeast<Weapon, "mount">} Mounted */

/** @typedef {Schemas["LogEvent"] | Schemas["LogEntry"]} LogEvent */
/** @typedef {Record<string, AtLeast<Schemas["RuleMark"], "title" | "source">>} Rules */
/** @typedef {Schemas["Setting"]["look"]} Look */
/** @typedef {Schemas["AreaPlan"]} Area */
/** @typedef {AtLeast<Schemas["TerrainPiece"], "kind" | "x" | "y" | "length" | "width">} Piece */
/** @typedef {Required<Schemas["TablePlan"]> & {areas: Area[], pieces: Piece[], look?: Look}} Table */
/** @typedef {AtLeast<Schemas["MarkerCounter"], "kind" | "x" | "y">} Marker */
/** @typedef {AtLeast<Schemas["ItemCounter"], "name" | "x" | "y">} Item */

export {};
