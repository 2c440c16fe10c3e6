// The lab. The playtest on show is in the page's address, so that a refresh comes back to it.

import { ApiError, get, post } from "../api.js";
import { capital, fill, find, h } from "../dom.js";
import { complain, listBattles } from "./battles.js";
import { chooser } from "./fields.js";
import { card } from "./results.js";
import { setUp } from "./setup.js";

/** @typedef {import("./types.js").Results} Results */
/** @typedef {import("./types.js").Progress} Progress */

const POLL_MS = 500;
let shown = { id: "", variant: 0 };

/** @param {Progress} progress */
function drawProgress({ title, running, done, total, seconds, command }) {
  fill(find("#run-title"), title);
  fill(find("#command"), command);
  find("#running").hidden = !running;
  Object.assign(find("#progress"), { max: total, value: done });
  const left =
    done && seconds > 1 ? `, about ${Math.ceil((seconds * (total - done)) / done)} s left` : "";
  fill(
    find("#count"),
    `${done.toLocaleString("en-GB")} of ${total.toLocaleString("en-GB")}${left}`,
  );
}

/** @param {Results} results @param {import("./types.js").Charts} charts */
function draw(results, charts = {}) {
  const { id, running, done } = results.progress;
  find("#run").hidden = false;
  drawProgress(results.progress);
  fill(
    find("#notices"),
    results.warnings.map((line) => h("p", { class: "message warning" }, line)),
    !running && results.break_even.map((line) => h("p", { class: "message success" }, line)),
    h("p", { class: "hint" }, results.caveat),
  );
  fill(
    find("#downloads"),
    !running &&
      done > 0 &&
      [
        ["report", "Download the report"],
        ["csv", "Download CSV"],
      ].map(([what, label]) =>
        h("a", { class: "button", href: `/api/v1/playtests/${id}/${what}`, download: true }, label),
      ),
  );
  fill(
    find("#comparison"),
    results.comparison.map((table) => card(table, charts)),
  );
  /** @type {import("./fields.js").Entries} */
  const variants = results.variants.map((label, number) => [`${number}`, label]);
  fill(
    find("#variant"),
    h(
      "div",
      { class: "stack" },
      !running &&
        variants.length > 1 &&
        chooser("In detail", variants, `${shown.variant}`, (number) => show(id, Number(number))),
      h("p", {}, results.line_up),
    ),
  );
  fill(
    find("#details"),
    results.tables.map((table) => card(table, charts)),
  );
}

/** Follow a playtest until it ends, or until another is shown. @param {string} id */
async function show(id, variant = 0) {
  const isNew = id !== shown.id;
  const mine = (shown = { id, variant });
  history.replaceState(null, "", `/lab?${new URLSearchParams({ run: id, variant: `${variant}` })}`);
  if (isNew) find("#watch").hidden = true;
  try {
    for (let first = true; ; first = false) {
      /** @type {Results | null} */
      const results = await get(`/playtests/${encodeURIComponent(id)}`, { variant }).catch(
        unlessUnreachable,
      );
      if (mine !== shown) return;
      if (results) draw(results);
      if (first && isNew) {
        find("#run-title").focus({ preventScroll: true });
        find("#run-title").scrollIntoView();
        listEarlier();
      }
      if (results && !results.progress.running) return await finish(results, mine);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } catch (error) {
    if (mine !== shown) return;
    find("#run").hidden = true;
    fill(find("#refusal"), capital(/** @type {Error} */ (error).message));
  }
}

/** The playtest goes on while the connection is down, so keep asking. @param {unknown} error */
function unlessUnreachable(error) {
  if (!(error instanceof ApiError) || error.status) throw error;
  fill(find("#count"), error.message);
  return null;
}

/** @param {Results} results @param {{id: string, variant: number}} mine */
async function finish(results, mine) {
  if (!results.progress.done) return;
  const { id, variant } = mine;
  await listBattles(id, variant, results.sides);
  const charts = await get(`/playtests/${id}/charts`, { variant });
  if (mine === shown) draw(results, charts);
}

/** @returns {Promise<Progress[]>} */
async function listEarlier() {
  /** @type {Progress[]} */
  const playtests = (await get("/playtests").catch(() => ({ playtests: [] }))).playtests;
  const others = playtests.filter((each) => each.id !== shown.id);
  fill(
    find("#earlier-list"),
    others.map(({ id, title }) => h("li", {}, h("a", { href: `/lab?run=${id}` }, title))),
  );
  find("#earlier").hidden = !others.length;
  return playtests;
}

setUp(show);
find("#cancel").addEventListener("click", () =>
  post(`/playtests/${shown.id}/cancel`).catch(complain),
);
const address = new URLSearchParams(location.search);
listEarlier().then((playtests) => {
  const id = address.get("run") ?? playtests.find((each) => each.running)?.id;
  if (id && !shown.id) show(id, Number(address.get("variant")) || 0);
});
