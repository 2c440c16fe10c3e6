import { postForFile } from "./api.js";
import { h } from "./dom.js";

/** @import { Body, Routes } from "./types.js" */

/**
 * Have the browser save the file that the server makes. Returns the server's warnings.
 * @template {"/garage/export" | "/garage/print" | "/drafts/download"} R
 * @param {R} route
 * @param {Body<Routes[R]["post"]>} body
 * @returns {Promise<string[]>}
 */
export async function saveFile(route, body) {
  const { file, headers } = await postForFile(route, body);
  const name = decodeURIComponent(headers.get("Content-Disposition")?.split("''")[1] ?? "");
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return JSON.parse(headers.get("HFV-Warnings") ?? "[]");
}
