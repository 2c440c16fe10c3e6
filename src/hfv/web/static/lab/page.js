// The lab. The playtest on show is in the page's address, so that a refresh comes back to it.
import { ApiError, downloadLink, get, messageOf, post } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { allowTimeToSee, oneAtATime } from "../gestures.js";
import { complain, listBattles } from "./battle_list.js";
import { chooser } from "./fields.js";
import { card } from "./results.js";
import { setUp, showRunning } from "./setup.js";

/** @typedef {import("./types.js").Results} Results */
/** @typedef {import("./types.js").Progress} Progress */

const POLL_MS = 500;
const DOWNLOADS = /** @type {const} */ ([
  ["report", "Download the report"],
  ["csv", "Download CSV"],
]);
let shown = { id: "", variant: 0 };
/** Kept until the next come, so that the page does not jump. @type {import("./types.js").Charts} */
let charts = {};

/** @param {Progress} progress */
function drawProgress({ id, title, running, done, total, seconds, command, files }) {
  fill(find("#run-title"), title);
  fill(find("#command"), command);
  fill(
    find("#files"),
    files.length > 0 && "Run it in a folder with:",
    files.map((name) =>
      h(
        "a",
        { href: downloadLink("/playtests/{id}/files/{name}", { id, name }), download: name },
        name,
      ),
    ),
  );
  showRunning(running);
  find("#running").hidden = !running;
  Object.assign(find("#progress"), { max: total, value: done });
  const left =
    done && seconds > 1 ? `, about ${Math.ceil((seconds * (total - done)) / done)} s left` : "";
  fill(
    find("#count"),
    `${done.toLocaleString("en-GB")} of ${total.toLocaleString("en-GB")}${left}`,
  );
}

/** @param {Results} results */
function draw(results) {
  const { id, running, done } = results.progress;
  find("#run").hidden = false;
  drawProgress(results.progress);
  fill(
    find("#notices"),
    results.warnings.map((line) => h("p", { class: "message warning" }, line)),
    !running && results.answers.map((line) => h("p", { class: "message answer" }, line)),
    results.house_rules.length > 0 &&
      h(
        "div",
        { class: "house-rules" },
        h("span", { class: "tag house" }, "House rules and options"),
        h(
          "ul",
          {},
          results.house_rules.map((line) => h("li", {}, line)),
        ),
      ),
    h("p", { class: "hint" }, results.caveat),
  );
  fill(
    find("#downloads"),
    !running &&
      done > 0 &&
      DOWNLOADS.map(([what, label]) =>
        h(
          "a",
          {
            class: "button",
            href: downloadLink(`/playtests/{id}/${what}`, { id }),
            download: true,
          },
          label,
        ),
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
  const mine = { id, variant };
  const focused = document.activeElement;
  shown = mine;
  history.replaceState(null, "", `/lab?${new URLSearchParams({ run: id, variant: `${variant}` })}`);
  if (isNew) {
    find("#watch").hidden = true;
    charts = {};
  }
  set(find("#details"), { "aria-busy": !isNew });
  try {
    for (let first = true; ; first = false) {
      const results = await get("/playtests/{id}", { id, variant }).catch(unlessUnreachable);
      if (mine !== shown) return;
      if (results) draw(results);
      if (first && isNew) {
        // Someone who has gone on to another control in the meantime stays there.
        if (document.activeElement === focused) {
          find("#run-title").focus({ preventScroll: true });
          find("#run-title").scrollIntoView();
          allowTimeToSee();
        }
        listEarlier();
      }
      if (results && !results.progress.running) return await finish(results, mine);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } catch (error) {
    if (mine !== shown) return;
    find("#run").hidden = true;
    showRunning(false);
    fill(find("#refusal"), capital(messageOf(error)));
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
  const drawn = await get("/playtests/{id}/charts", { id, variant });
  if (mine !== shown) return;
  charts = drawn;
  set(find("#details"), { "aria-busy": false });
  draw(results);
}

/** @returns {Promise<Progress[]>} */
async function listEarlier() {
  const { playtests } = await get("/playtests", {}).catch(() => ({ playtests: [] }));
  const others = playtests.filter((each) => each.id !== shown.id);
  fill(
    find("#earlier-list"),
    others.map(({ id, title }) =>
      h("li", { "data-key": id }, h("a", { href: `/lab?run=${id}` }, title)),
    ),
  );
  find("#earlier").hidden = !others.length;
  return playtests;
}

setUp(show);
find("#cancel").addEventListener(
  "click",
  oneAtATime(() => post("/playtests/{id}/cancel", { id: shown.id }, undefined).catch(complain)),
);
const address = new URLSearchParams(location.search);
listEarlier().then((playtests) => {
  const id = address.get("run") ?? playtests.find((each) => each.running)?.id;
  if (id && !shown.id) show(id, Number(address.get("variant")) || 0);
});
