// The draft of a scenario. Its plan has the keys of a scenario file.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["AreaPlan"]} Area */
/** @typedef {Schemas["PiecePlan"]} Piece */
/** @typedef {Schemas["MarkerPlan"]} Marker */
/** @typedef {Schemas["CargoPlan"]} Cargo */
/** @typedef {Schemas["ZonePlan"]} Zone An area to hold. */
/** @typedef {Schemas["AimPlan"]} Aim */
/** @typedef {Schemas["DesignEntry"]} Entry */

/**
 * In a draft, a unit always has a place, and its design is written out.
 * @typedef {Omit<Schemas["UnitPlan"], "design" | "at">
 *   & {design: Schemas["Design"], at: [number, number]}} Unit
 */
/** @typedef {Omit<Schemas["SidePlan"], "units"> & {units: Unit[]}} Side */
/** @typedef {NonNullable<Side["goal"]>} Goal */
/** @typedef {NonNullable<Side["deploy-in"]>} Deployment Two opposite corners. */
/** @typedef {Unit | Piece | Marker | Cargo | Zone} Standing */
/** @typedef {Standing | Area | Deployment} Thing */

/**
 * Unlike a file, it leaves out no list.
 * @typedef {Omit<Schemas["Plan"], "sides" | "table">
 *   & Required<Pick<Schemas["Plan"], "areas" | "terrain" | "markers" | "cargo" | "zones">>
 *   & {table: Required<Schemas["TablePlan"]>, sides: Side[]}} Plan
 */
/** @typedef {Omit<Schemas["ScenarioDraft"], "plan"> & {plan: Plan, skill_cap: number}} Draft */

export {};
