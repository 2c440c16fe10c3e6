// The garage API's shapes, by the names that the page uses.

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["Fitting"]} Fitting */
/** @typedef {Schemas["DesignEntry"]} Entry */
/** @typedef {Schemas["Chassis"]} Chassis */
/** @typedef {Schemas["Weapon"]} Weapon */
/** @typedef {Schemas["Mount"]} Mount */
/** @typedef {Schemas["GarageCatalogue"]} Catalogue */
/** @typedef {Schemas["Problem"]} Problem */
/** @typedef {Schemas["Verdict"]} Verdict */
/** @typedef {Schemas["Cover"]} Cover */
/** @typedef {Schemas["FittedWeapon"]} Fitted */
/** @typedef {Schemas["Action"]} Action */
/** @typedef {Schemas["Loading"]} Loading */
/** @typedef {Schemas["ArmourZone"]} ArmourZone */
/** @typedef {Schemas["SystemOffer"]} SystemOffer */
/** @typedef {Schemas["BillLine"]} BillLine */
/** @typedef {ArmourZone["zone"]} Zone */
/** @typedef {"steel" | "plastic"} Material */

/** @typedef {Schemas["Under"]} Under The rules that a design is built under, as a query. */

/**
 * A design on the bench has the keys that a file may leave out.
 * @typedef {Schemas["Design"] & {skill: number, weapons: Fitting[]}} Design
 */
/** @typedef {{design: Design, chassis: Chassis, appraisal: Schemas["Appraisal"]}} Subject */

export {};
