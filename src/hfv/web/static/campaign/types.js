// The campaign's shapes, as the server sends them.

/** @import { Schemas } from "../types.js" */

/** @typedef {Schemas["CampaignReport"]} Report */
/** @typedef {Report["rest"]} Option */
/** @typedef {Option["step"]} Step */
/** @typedef {Report["machines"][number]} Machine */
/** @typedef {Report["pilots"][number]} Pilot */
/** @typedef {Report["offers"][number]} Job */
/** @typedef {Report["force"][number]} Seat */
/** @typedef {NonNullable<Report["aftermath"]>} Aftermath */
/** @typedef {Aftermath["facts"][number]} Fact */

export {};
