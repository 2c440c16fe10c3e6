// Above the question: the taps so far, what came of them, and what was taken back.
import { h } from "../dom.js";

/** @import { Report } from "./types.js" */

// In pixels: what the rest of the screen needs down to the first answers, and one item of news.
const REST_OF_SCREEN = 470;
const ITEM = 50;
const SCORE_STRIP = 50;

/** @param {Report["news"]} lines */
const listOf = (lines) =>
  lines.length > 0 &&
  h(
    "ul",
    {},
    lines.map(({ unit, text, model }) =>
      h("li", { class: model && "model" }, unit && [h("b", {}, unit), " · "], text),
    ),
  );

/**
 * News that would push the answers off the screen is folded away under the points lost.
 * What to do with the models never is.
 * @param {Report} report
 */
export function newsCard({ version, prompt, last, news, losses, score, mid_step: midStep }) {
  const title = (midStep ? prompt.said : last.said).join(" › ");
  const upshot = news.filter((line) => !line.model);
  const told = [title && h("p", { class: "trail" }, title), listOf(upshot)];
  const rest = REST_OF_SCREEN + (score.length ? SCORE_STRIP : 0);
  const folded = !midStep && upshot.length > 2 && rest + ITEM * news.length > innerHeight;
  return (
    (title || news.length > 0) &&
    h(
      "div",
      { class: "card news" },
      folded
        ? h("details", { "data-key": version }, h("summary", {}, losses || "What happened"), told)
        : told,
      listOf(news.filter((line) => line.model)),
    )
  );
}

/** @param {string} what Empty if nothing was. @param {() => unknown} redo */
export const takenBack = (what, redo) =>
  what && [h("span", {}, `Took back ${what}`), h("button", { id: "redo", onclick: redo }, "Redo")];
