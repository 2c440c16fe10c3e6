// The lab. The playtest on show is in the page's address, so that a refresh comes back to it.
import { downloadLink, get, messageOf, post } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { complain, listBattles } from "./battle_list.js";
import { chooser } from "./fields.js";
import {
  drawEarlier,
  drawProgress,
  goToRun,
  pause,
  supplementLink,
  unlessUnreachable,
} from "./progress.js";
import { card } from "./results.js";
import { setUp, showRunning } from "./setup.js";

/** @typedef {import("./types.js").Results} Results */
/** @typedef {import("./types.js").Progress} Progress */

const DOWNLOADS = /** @type {const} */ ([
  ["report", "Download the report"],
  ["csv", "Download CSV"],
]);
let shown = { id: "", variant: 0 };
/** Kept until the next come, so that the page does not jump. @type {import("./types.js").Charts} */
let charts = {};

/** @param {Results} results */
function draw(results) {
  const { id, running, done } = results.progress;
  drawProgress(results.progress, (name) =>
    downloadLink("/playtests/{id}/files/{name}", { id, name }),
  );
  showRunning(running);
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
    !running && done > 0 && supplementLink(id),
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
        goToRun(focused);
        listEarlier();
      }
      if (results && !results.progress.running) return await finish(results, mine);
      await pause();
    }
  } catch (error) {
    if (mine !== shown) return;
    find("#run").hidden = true;
    showRunning(false);
    fill(find("#refusal"), capital(messageOf(error)));
  }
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
  drawEarlier(playtests, shown.id);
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
