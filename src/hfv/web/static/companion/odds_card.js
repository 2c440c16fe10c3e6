// The odds of what is about to be rolled.
import { h } from "../dom.js";
import { oddsBars } from "../widgets/odds.js";

/** @import { OddsCard } from "./types.js" */

/** @param {OddsCard} card */
export function oddsCard({ title, chances, mean_damage: mean, exact }) {
  const rows = chances.map(({ outcome, chance, share }) => ({
    label: outcome,
    chance: exact && chance.length < 12 ? chance : share,
  }));
  return h(
    "section",
    { class: "card odds-card" },
    h(
      "header",
      { class: "row spread" },
      h("b", {}, title, !exact && [" ", h("span", { class: "tag" }, "estimated")]),
      mean !== null && h("span", { class: "muted small" }, `${mean.toFixed(1)} points on average`),
    ),
    oddsBars(rows),
  );
}
