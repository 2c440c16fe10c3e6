// Talking to the server. A seat's token stays in the page's address, so that tabs can differ.
import { toast } from "./notices.js";

/** @import { Body, Params, Reply, Route, Routes, Schemas } from "./types.js" */

const API = "/api/v1";
const SLOW_MS = 4000;
const token = new URLSearchParams(location.search).get("token");

/** A refusal, worded for the player. Status 0 means that the server could not be reached. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {string} [forForm] */
  constructor(message, status, forForm = message) {
    super(message);
    this.status = status;
    this.forForm = forForm;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} route Such as /battles/{id}.
 * @param {object} params Those that the route does not name go in the query.
 */
function addressOf(route, params) {
  const query = new URLSearchParams();
  let path = API + route;
  for (const [name, value] of Object.entries(params)) {
    if (route.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, value);
  }
  return `${query}` ? `${path}?${query}` : path;
}

/**
 * @template T
 * @param {(response: Response) => Promise<T>} read
 * @param {string} method
 * @param {string} address
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
async function send(read, method, address, body, signal) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("Content-Type", "application/json");
  const slow = method === "GET" ? 0 : setTimeout(toast, SLOW_MS, "Still waiting for the server…");
  try {
    const sent = raw ? body : JSON.stringify(body);
    // After Back, a browser would otherwise answer from its cache, with what is no longer so.
    const response = await fetch(address, {
      method,
      headers,
      signal,
      body: sent,
      cache: "no-store",
    });
    if (response.ok) return await read(response);
    /** @type {Schemas["Refusal"]} */
    const refusal = await response.json();
    throw new ApiError(refusal.error, response.status, refusal.for_form);
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw new ApiError("The server cannot be reached. Is hfv still running?", 0);
  } finally {
    clearTimeout(slow);
  }
}

/** @param {Response} response */
const json = async (response) => (response.status === 204 ? null : response.json());

/**
 * @template {Route<"get">} R
 * @param {R} route
 * @param {Params<Routes[R]["get"]>} params
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply<Routes[R]["get"]>>}
 */
export const get = (route, params, signal) =>
  send(json, "GET", addressOf(route, params), undefined, signal);

/**
 * @template {Route<"post">} R
 * @param {R} route
 * @param {Params<Routes[R]["post"]>} params
 * @param {Body<Routes[R]["post"]>} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply<Routes[R]["post"]>>}
 */
export const post = (route, params, body, signal) =>
  send(json, "POST", addressOf(route, params), body, signal);

/**
 * @template {Route<"put">} R
 * @param {R} route
 * @param {Params<Routes[R]["put"]>} params
 * @param {Body<Routes[R]["put"]>} body
 * @returns {Promise<Reply<Routes[R]["put"]>>}
 */
export const put = (route, params, body) => send(json, "PUT", addressOf(route, params), body);

/**
 * @template {Route<"delete">} R
 * @param {R} route
 * @param {Params<Routes[R]["delete"]>} params
 * @returns {Promise<null>}
 */
export const del = (route, params) => send(json, "DELETE", addressOf(route, params));

/**
 * For a route that answers with a file.
 * @template {Route<"post">} R
 * @param {R} route
 * @param {Body<Routes[R]["post"]>} body
 * @param {object} params
 */
export function postForFile(route, body, params) {
  /** @param {Response} response */
  const read = async (response) => ({ file: await response.blob(), headers: response.headers });
  return send(read, "POST", addressOf(route, params), body);
}

/**
 * Where a link can download from.
 * @template {Route<"get">} R
 * @param {R} route
 * @param {Params<Routes[R]["get"]>} params
 */
export const downloadLink = (route, params) => link(addressOf(route, params));

/**
 * A file in the form that a JSON body carries.
 * @param {File} file
 * @returns {Promise<Schemas["Upload"]>}
 */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: `${reader.result}`.split(",")[1] ?? "" });
    reader.onerror = () =>
      reject(new ApiError(`${file.name}: cannot read it; choose it again`, 400));
    reader.readAsDataURL(file);
  });
}

/**
 * An address on this site, with this page's token if it has one.
 * @param {string} path
 */
export function link(path) {
  const url = new URL(path, location.origin);
  if (token) url.searchParams.set("token", token);
  return url.pathname + url.search + url.hash;
}
