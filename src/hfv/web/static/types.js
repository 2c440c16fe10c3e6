// The server's routes and shapes. `.ci/check-js` generates hfv-openapi from its OpenAPI document.

/** @import { components, paths } from "hfv-openapi" */

/** @typedef {components["schemas"]} Schemas */
/** @typedef {"get" | "post" | "put" | "delete"} Method */
/** @typedef {{[P in keyof paths as P extends `/api/v1${infer R}` ? R : never]: paths[P]}} Routes */

/**
 * @template {Method} M
 * @typedef {{[R in keyof Routes]: Routes[R] extends Record<M, object> ? R : never}[keyof Routes]}
 *   Route
 */

/**
 * @template Operation
 * @typedef {Operation extends {parameters: {path?: infer Path, query?: infer Query}}
 *   ? OrNothing<Path> & OrNothing<Query> : never} Params
 */

/**
 * @template T
 * @typedef {[NonNullable<T>] extends [never] ? {} : NonNullable<T>} OrNothing
 */

/**
 * @template Part
 * @typedef {Part extends {content: {"application/json": infer Json}} ? Json : null} JsonOf
 */

/**
 * A route that takes anything but a struct is sent a whole file.
 * @template Operation
 * @typedef {Operation extends {requestBody?: never} ? undefined
 *   : Operation extends {requestBody?: infer Sent} ? StructOrFile<JsonOf<Sent>> : never} Body
 */

/**
 * @template Json
 * @typedef {Json extends null ? Blob : string extends keyof Json ? Blob : Json} StructOrFile
 */

/**
 * @template Operation
 * @typedef {Operation extends {responses: infer All}
 *   ? JsonOf<All[keyof All & (200 | 201 | 204)]> : never} Reply
 */

export {};
