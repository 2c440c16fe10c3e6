// "What is it worth?": the garage's card that rates a draft, saved or not.
import { ApiError, downloadLink, get, messageOf, post } from "../api.js";
import { fill, h, pressable } from "../dom.js";
import { capital, dollars, sentence } from "../format.js";
import { oneAtATime } from "../gestures.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["RatingPage"]} Page */
/**
 * @typedef {object} Draft
 * @property {Schemas["NewRating"]["design"]} design
 * @property {string} ruleSet
 * @property {number} [ruleSetVersion]
 * @property {"on" | "off"} [performanceChart] Without it, as the rule set has it.
 * @property {boolean} legal
 */

const POLL_MS = 400;
const SEED = 1; // so that two drafts meet the same luck, and their worths differ by less of it
const VERDICTS = { good: "Good", bad: "Bad", even: "" };

/** All that could change the answer. @param {Draft} draft */
const keyOf = ({ design, ruleSet, ruleSetVersion, performanceChart }) =>
  JSON.stringify([
    { ...design, name: "", description: "" },
    ruleSet,
    ruleSetVersion,
    performanceChart,
  ]);

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** Its worth and its price, as bars on one scale. @param {Schemas["Rating"]} rating */
function scale({ worth, low, high, cost, off_scale }) {
  const along = (/** @type {number} */ amount) => `${(100 * amount) / Math.max(high, cost, 1)}%`;
  const span = { left: along(low), width: along(high - low) };
  /** @param {string} label @param {number} amount @param {string} said @param {boolean} isWorth */
  const bar = (label, amount, said, isWorth) => [
    h("dt", {}, label),
    h(
      "dd",
      {},
      h(
        "span",
        { class: "rating-track" },
        h("span", { class: isWorth ? "worth" : "price", style: { width: along(amount) } }),
        isWorth && h("span", { class: "luck", style: span }),
      ),
      h("strong", { class: "num" }, said),
    ),
  ];
  return h(
    "dl",
    { class: "rating-scale" },
    bar("Worth", worth, dollars(worth) + (off_scale === "above" ? "+" : ""), true),
    bar("Price", cost, dollars(cost), false),
  );
}

/** @param {Schemas["WorthAgainst"][]} worths @param {string[]} steps */
function worthsAgainst(worths, steps) {
  /** @param {Schemas["WorthAgainst"]} against */
  const row = ({ id, name, worth, low, high }) =>
    h(
      "tr",
      { "data-key": id },
      h("th", { scope: "row" }, capital(name)),
      h(
        "td",
        { class: "num" },
        `${dollars(worth)} `,
        h("small", {}, `(${dollars(low)} to ${dollars(high)})`),
      ),
    );
  const head = [
    h("th", { scope: "col" }, "Against"),
    h("th", { scope: "col", class: "num" }, "It is worth"),
  ];
  return (
    worths.length > 0 &&
    h(
      "div",
      { class: "rating-against" },
      h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, worths.map(row))),
      h(
        "details",
        {},
        h("summary", {}, "Making a fair fight"),
        h(
          "ol",
          {},
          steps.map((step) => h("li", {}, step)),
        ),
        h("p", { class: "hint" }, "Open the other designs here and rate them, for their worths."),
      ),
    )
  );
}

/** @param {string} heading @param {Schemas["Showing"][]} showings */
function table(heading, showings) {
  /** @param {Schemas["Showing"]} showing */
  const row = ({ id, name, wins, verdict }) =>
    h(
      "tr",
      { "data-key": id },
      h("th", { scope: "row" }, capital(name)),
      h("td", {}, VERDICTS[verdict] && h("span", { class: `tag ${verdict}` }, VERDICTS[verdict])),
      h(
        "td",
        { class: "num" },
        `${percent(wins.value)} `,
        h("small", {}, `(${Math.round(100 * (wins.low ?? 0))} to ${percent(wins.high ?? 1)})`),
      ),
    );
  const head = [
    h("th", { scope: "col", colspan: 2 }, heading),
    h("th", { scope: "col", class: "num" }, "Wins"),
  ];
  return (
    showings.length > 0 &&
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, showings.map(row)))
  );
}

/** @param {Page} page @param {Schemas["Rating"]} rating @param {boolean} isStale */
function result({ id, worth, price, form, caveat, adding_up }, rating, isStale) {
  const rules = rating.rule_set ? ` under ${rating.rule_set}` : "";
  return h(
    "div",
    { class: `stack rating-result${isStale ? " stale" : ""}`, "data-key": "result" },
    scale(rating),
    h("p", {}, `${worth} ${price}`),
    form.length > 0 && h("p", {}, form.join(" ")),
    worthsAgainst(rating.worth_against, adding_up),
    h(
      "details",
      {},
      h("summary", {}, `The ${rating.battles.toLocaleString("en-GB")} battles${rules}`),
      rating.against.length > 0 &&
        h("p", { class: "hint" }, "Against forces of the same overall worth. A draw counts half."),
      table("Against", rating.against),
      table("At", rating.goals),
      h("p", { class: "hint" }, caveat),
      h(
        "a",
        { href: downloadLink("/lab/results/{id}", { id }), download: true },
        "Download the result",
      ),
    ),
  );
}

/** Call `show` after every edit. @param {HTMLElement} host */
export function ratingPanel(host) {
  /** @type {Draft | null} */
  let draft = null;
  /** @type {Page | null} */
  let running = null;
  /** Those of this visit, so that undoing an edit brings its worth back. @type {Map<string, Page>} */
  const rated = new Map();
  /** @type {{chassis: string, page: Page} | null} */
  let latest = null;
  let [problem, announcement] = ["", ""];

  /** The rating goes on while the connection is down, so keep asking. @param {Page} page */
  const refreshed = (page) =>
    get("/ratings/{id}", { id: page.id }).catch((error) => {
      if (error instanceof ApiError && !error.status) return page;
      throw error;
    });

  const rate = oneAtATime(async () => {
    if (!draft) return;
    const { design, ruleSet: rule_set, performanceChart: performance_chart } = draft;
    const key = keyOf(draft);
    const seed = rated.has(key) ? null : SEED;
    [problem, announcement] = ["", ""];
    try {
      running = await post("/ratings", {}, { design, rule_set, performance_chart, seed });
      while (running.state === "running") {
        draw();
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        running = await refreshed(running);
      }
      if (running.rating) {
        rated.set(key, running);
        latest = { chassis: design.chassis, page: running };
      }
      problem = running.problem && sentence(running.problem);
      announcement = running.state === "stopped" ? "The rating was stopped." : running.worth;
    } catch (error) {
      problem = sentence(messageOf(error));
    }
    running = null;
    draw();
  });

  const cancel = oneAtATime(async () => {
    if (running) await post("/ratings/{id}/cancel", { id: running.id }, undefined).catch(() => {});
  });

  function draw() {
    if (!draft) return;
    const current = rated.get(keyOf(draft));
    const page = current ?? (latest?.chassis === draft.design.chassis ? latest.page : null);
    const label = running ? "Cancel" : current ? "Try other dice" : "Rate this design";
    const press = running ? pressable(true, cancel) : pressable(draft.legal, rate);
    const hint = !draft.legal
      ? "Only a legal design can be rated."
      : page
        ? !current && "The design has changed since this rating."
        : "Bots fight it against a fixed pool of enemies, for about ten seconds.";
    fill(
      host,
      h("h2", {}, "What is it worth?"),
      h(
        "div",
        { class: "row rating-controls" },
        h("button", { type: "button", "data-key": "rate", ...press }, label),
        running
          ? h("progress", { class: "grow", value: running.progress, "aria-label": "Rating" })
          : hint && h("span", { class: "hint grow" }, hint),
      ),
      h("p", { class: "message error", role: "alert" }, problem),
      h("p", { class: "visually-hidden", role: "status" }, announcement),
      page?.rating && result(page, page.rating, !current),
    );
  }

  return {
    /** @param {Draft} now */
    show(now) {
      draft = structuredClone(now);
      draw();
    },
  };
}
