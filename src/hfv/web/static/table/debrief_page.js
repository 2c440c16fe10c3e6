// A debrief as one HTML file, which needs no server and runs no script.
import { h } from "../dom.js";
import { jobName } from "../widgets/job_bar.js";
import { debriefSections } from "./debrief_sections.js";
import { verdictOf } from "./ending.js";
import { openingLine, storyOf, turnTitle } from "./story_log.js";

/** @import { LogOptions } from "../widgets/log.js" */
/** @import { Hindsight } from "./debrief_sections.js" */
/** @import { BattleEvent } from "./types.js" */

const STYLES = ["base", "widgets/widgets", "table/story"];
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** @param {string} name */
async function styleSheet(name) {
  const response = await fetch(`/static/${name}.css`);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/** Every plain line. The turning points stand open. @param {BattleEvent[]} log @param {number[]} open @param {LogOptions} options */
function wholeStory(log, open, options) {
  const story = storyOf(log).filter(({ line }) => line);
  const rows = story.map((happening, index) => {
    const { number, turn } = happening;
    const details = openingLine(happening, options);
    details.open = open.includes(number);
    return [
      story[index - 1]?.turn !== turn && h("li", { class: "log-heading" }, turnTitle(turn)),
      h("li", { id: `event-${number}` }, details),
    ];
  });
  const list = h("ol", { class: "log story" }, rows);
  // A rule's link needs the server, and may carry the token of a seat.
  for (const link of list.querySelectorAll("a"))
    link.replaceWith(h("span", { class: "muted" }, `[${link.textContent}]`));
  return h("section", {}, h("h2", {}, "The whole story"), list);
}

/**
 * It is told from no side, since it is for passing round.
 * @param {Hindsight} hindsight
 * @param {LogOptions} options
 */
export async function debriefPage(hindsight, options) {
  const { scene, log, debrief } = hindsight;
  const battle = { ...hindsight.battle, you: { ...hindsight.battle.you, sides: [] } };
  const title = `${jobName || scene.setting.name}: ${verdictOf(battle)}`;
  const styles = await Promise.all(STYLES.map(styleSheet));
  const page = h(
    "html",
    { lang: "en" },
    h(
      "head",
      {},
      h("meta", { charset: "utf-8" }),
      h("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
      h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      h("title", {}, title),
    ),
    h(
      "body",
      {},
      h(
        "main",
        { class: "page saved-debrief" },
        h("h1", {}, title),
        h("p", { class: "lead" }, scene.setting.description),
        debriefSections(
          { ...hindsight, battle },
          ({ event }, contents) => h("a", { href: `#event-${event}` }, contents),
          1.25,
        ),
        wholeStory(
          log,
          debrief.turning_points.map(({ event }) => event),
          options,
        ),
      ),
    ),
  );
  // This page's own policy forbids a style element, so the sheets go in as text.
  const html = page.outerHTML.replace("</head>", () => `<style>${styles.join("")}</style></head>`);
  return new Blob([`<!doctype html>\n${html}\n`], { type: "text/html" });
}
