// The score, which stays at the top of the screen.
import { looksOf, sideBadge, sideColour } from "../art/sides.js";
import { h } from "../dom.js";
import { aimOf, IN_A_WORD, nerveOf, shareDone } from "../widgets/side_terms.js";

/** @import { Report } from "./types.js" */

/** @param {Report} report */
export function scoreCards({ sides, score }) {
  return score.map((each) => {
    const look = looksOf(sides).get(each.side) ?? 0;
    return h(
      "span",
      {
        "data-key": each.side,
        class: "side-score",
        style: { "--side": sideColour(look), "--share": `${100 * shareDone(each)}%` },
      },
      h("span", { class: "who" }, sideBadge(look), h("b", {}, each.side), each.aims.map(aimOf)),
      h(
        "span",
        { class: "progress" },
        h("span", { class: "word muted" }, `${IN_A_WORD[each.goal]} `),
        each.progress_text,
      ),
      nerveOf(each),
    );
  });
}
