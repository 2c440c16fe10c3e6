// Talking to the server. A seat's token stays in the page's address, so that tabs can differ.

const API = "/api/v1";
const RETRY_MS = 1000;
const token = new URLSearchParams(location.search).get("token");

/** A refusal, worded for the player. Status 0 means that the server could not be reached. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function send(method, path, body, signal) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("Content-Type", "application/json");
  let response, content;
  try {
    const sent = raw ? body : JSON.stringify(body);
    response = await fetch(API + path, { method, headers, signal, body: sent });
    content = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError("The server cannot be reached. Is hfv still running?", 0);
  }
  if (!response.ok) throw new ApiError(content.error, response.status);
  return content;
}

/**
 * @param {string} path under /api/v1
 * @param {Record<string, string | number | boolean>} [query]
 * @param {AbortSignal} [signal]
 */
export function get(path, query = {}, signal) {
  const pairs = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, `${value}`]));
  return send("GET", `${pairs}` ? `${path}?${pairs}` : path, undefined, signal);
}

/** @param {string} path @param {unknown} [body] JSON, or a file to send as it is */
export const post = (path, body) => send("POST", path, body);

/** @param {string} path @param {unknown} body */
export const put = (path, body) => send("PUT", path, body);

/** @param {string} path */
export const del = (path) => send("DELETE", path);

/**
 * A file in the form that a JSON body carries.
 * @param {File} file
 * @returns {Promise<{name: string, base64: string}>}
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

/**
 * Follow a battle: first with its whole log, then with the new steps at every change.
 * @param {string} id
 * @param {(battle: any) => unknown} onBattle
 * @param {(error: ApiError | null) => void} [onTrouble] told null when the trouble is over
 * @returns {() => void} stops it
 */
export function watch(id, onBattle, onTrouble = () => {}) {
  const stop = new AbortController();
  (async () => {
    let since = 0;
    let troubled = false;
    while (!stop.signal.aborted) {
      let battle;
      try {
        battle = await get(`/battles/${id}`, { since, wait: !troubled }, stop.signal);
      } catch (error) {
        if (stop.signal.aborted || !(error instanceof ApiError)) return;
        troubled = true;
        onTrouble(error);
        if ([401, 403, 404].includes(error.status)) return;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
        continue;
      }
      if (troubled) onTrouble(null);
      troubled = false;
      if (battle.version !== since || battle.trouble) await onBattle(battle);
      since = battle.version;
    }
  })();
  return () => stop.abort();
}
