import { postForFile } from "./api.js";
import { h } from "./dom.js";

/** @import { Body, Route, Routes } from "./types.js" */

/** @param {Blob} file @param {string} name */
export function saveBlob(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Have the browser save the file that the server makes. Returns the server's warnings.
 * @template {Route<"post">} R
 * @param {R} route
 * @param {Body<Routes[R]["post"]>} body
 * @param {object} [params]
 * @returns {Promise<string[]>}
 */
export async function saveFile(route, body, params = {}) {
  const { file, headers } = await postForFile(route, body, params);
  const name = decodeURIComponent(headers.get("Content-Disposition")?.split("''")[1] ?? "");
  saveBlob(file, name);
  return JSON.parse(headers.get("HFV-Warnings") ?? "[]");
}
