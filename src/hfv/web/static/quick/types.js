// The draft of a scenario. Its plan has the keys of a scenario file.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["AreaPlan"]} Area */
/** @typedef {Schemas["PiecePlan"]} Piece */
/** @typedef {Schemas["MarkerPlan"]} Marker */
/** @typedef {Schemas["CargoPlan"]} Cargo */
/** @typedef {Schemas["DesignEntry"]} Entry */

/**
 * A draft's designs are always written out.
 * @typedef {Omit<Schemas["UnitPlan"], "design"> & {design: Schemas["Design"]}} Unit
 */
/** @typedef {Omit<Schemas["SidePlan"], "units"> & {units: Unit[]}} Side */
/** @typedef {Unit | Piece | Marker | Cargo} Standing */
/** @typedef {Standing | Area} Thing */

/**
 * Unlike a file, it leaves out no list.
 * @typedef {Omit<Schemas["Plan"], "sides" | "table">
 *   & Required<Pick<Schemas["Plan"], "areas" | "terrain" | "markers" | "cargo">>
 *   & {table: Required<Schemas["TablePlan"]>, sides: Side[]}} Plan
 */
/** @typedef {Omit<Schemas["ScenarioDraft"], "plan"> & {plan: Plan, skill_cap: number}} Draft */

export {};
