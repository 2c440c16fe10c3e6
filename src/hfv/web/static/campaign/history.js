// The campaign in words: its rounds, each pilot's and machine's story, and the verdict.
import { ApiError, downloadLink, get } from "../api.js";
import { h } from "../dom.js";
import { capital } from "../format.js";
import { campaign, id } from "./campaign.js";
import { tag } from "./controls.js";

/** @import { Child } from "../dom.js" */
/** @import { Schemas } from "../types.js" */
/** @import { Report } from "./types.js" */
/** @typedef {Schemas["CampaignHistory"]} History */

/** @type {{version: number, history?: History, problem?: string}} */
let kept = { version: 0 };

/** @param {number} version */
async function fetchHistory(version) {
  /** @type {typeof kept} */
  const own = { version, history: kept.history };
  kept = own;
  try {
    own.history = await get("/campaigns/{id}/history", { id });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    own.problem = error.forForm;
  }
  campaign.onChange();
}

/** It is asked for only when it is to be shown. @param {Report} report @param {(history: History) => Child} draw */
function withHistory({ version }, draw) {
  if (kept.version !== version) fetchHistory(version);
  if (kept.problem)
    return h(
      "p",
      { class: "message error" },
      `${kept.problem} `,
      h("button", { class: "small", onclick: () => fetchHistory(version) }, "Try again"),
    );
  return kept.history ? draw(kept.history) : h("p", { class: "heading muted" }, "Reading the log…");
}

/** @param {History} history @param {number} round */
function replayLink({ replays }, round) {
  const href = replays[round];
  return href && [" ", h("a", { href, "aria-label": `Replay of round ${round}` }, "Replay")];
}

/** @param {History} history @param {History["chapters"][number]} chapter */
function chapterCard(history, { round, title, text, won, kind, grade, moments = [] }) {
  const outcome = won ? "won" : won === false && "lost";
  return h(
    "li",
    { class: `card ${outcome || ""}`, "data-key": round },
    h(
      "h3",
      {},
      `${round}. ${title} `,
      outcome && tag(won ? "good" : "bad", capital(outcome)),
      kind !== "finale" && grade && h("small", {}, ` ${grade} job`),
    ),
    h("p", {}, text, replayLink(history, round)),
    moments.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Turning points"),
        h(
          "ul",
          {},
          moments.map((moment) => h("li", {}, moment.text)),
        ),
      ),
  );
}

/** @param {History} history @param {History["stories"][number]} story */
const storyCard = (history, { of, id, name, summary, gone, lines }) =>
  h(
    "details",
    { class: gone ? "card story gone" : "card story", "data-key": `${of} ${id}` },
    h("summary", {}, h("b", {}, name), " ", h("span", {}, summary)),
    h(
      "ol",
      {},
      lines.map(({ round, text, job }, at) => {
        const before = lines[at - 1];
        const sameRound = before?.round === round;
        return h(
          "li",
          {},
          h("span", {}, !sameRound && `Round ${round}`),
          h("span", {}, text, job && !(sameRound && before.job) && replayLink(history, round)),
        );
      }),
    ),
  );

/** @param {string} title */
const heading = (title) => h("header", { class: "heading" }, h("h2", {}, title));

/** @param {History} history @param {"pilot" | "machine"} of */
const storiesOf = (history, of) =>
  history.stories.filter((story) => story.of === of).map((story) => storyCard(history, story));

/** @param {History} history */
const wholeStory = (history) => [
  heading("Round by round"),
  history.chapters.length
    ? h(
        "ol",
        { class: "chapters" },
        history.chapters.map((chapter) => chapterCard(history, chapter)),
      )
    : h("p", { class: "muted" }, "It starts with your first job."),
  heading("The crew"),
  storiesOf(history, "pilot"),
  heading("The machines"),
  storiesOf(history, "machine"),
];

const exportLink = () =>
  h(
    "a",
    { class: "button", href: downloadLink("/campaigns/{id}/file", { id }) },
    "Export this campaign",
  );

/** @param {Report} report */
export const historyScreen = (report) =>
  h(
    "div",
    { class: "tale" },
    withHistory(report, wholeStory),
    h("p", { class: "row" }, exportLink()),
  );

/** @param {Report} report */
export const verdictScreen = (report) =>
  h(
    "div",
    { class: "tale" },
    withHistory(report, (history) => {
      const { verdict } = history;
      return [
        verdict &&
          h(
            "article",
            { class: `card result verdict ${verdict.verdict}` },
            h("h2", {}, verdict.headline),
            verdict.paragraphs.map((text) => h("p", {}, text)),
          ),
        h(
          "p",
          { class: "row" },
          h("a", { class: "button primary", href: "/campaigns" }, "Start another campaign"),
          exportLink(),
        ),
        wholeStory(history),
      ];
    }),
  );
