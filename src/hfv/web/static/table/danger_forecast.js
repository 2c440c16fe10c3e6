// The danger at the ghost, in words: a line at a glance, which opens to each enemy.
import { h } from "../dom.js";
import { capital, listOf } from "../format.js";
import { fraction, percent } from "../widgets/odds.js";

/** @import { Attacker, Danger, Shelter } from "./danger_types.js" */

const MOST_NAMED = 3;
const MOST_ROWS = 8;
const VERBS = /** @type {Record<string, string>} */ ({
  shoot: "fire on",
  ram: "ram",
  kick: "kick",
  punch: "punch",
  "step-on": "step on",
});

/** It outlasts an order, so that a player who wants the details keeps them. */
let open = false;

/** @param {string} mean */
export const points = (mean) => fraction(mean).toFixed(1);

/** @param {{name: string}[]} enemies */
const named = (enemies) =>
  enemies.length > MOST_NAMED
    ? `${enemies.length} enemies`
    : listOf(enemies.map((each) => each.name));

/** @param {Attacker[]} attackers */
const verbFor = ([{ action }, ...others]) =>
  others.every((each) => each.action === action) ? VERBS[action] : "attack";

/** @param {Shelter} shelter @param {string} [whom] @param {string} [from] */
export function coverInWords({ behind, legs_only: legsOnly, name }, whom = "it", from = name) {
  const legs = whom === "it" ? "its legs" : `${whom}'s legs`;
  return `${capital(behind)} hides ${legsOnly ? legs : whom} from ${from}.`;
}

/** @param {Attacker} attacker */
function rowOf({ unit, name, action, weapons, attacks, phase, turns_first: turnsFirst, damage }) {
  const [weapon] = weapons;
  const means = weapons.length > 1 ? `${weapons.length} × ${weapon}` : (weapon ?? VERBS[action]);
  const time = phase ? `${attacks > 1 ? "from" : "in"} phase ${phase}` : "before phase 1";
  const how = [means, attacks > 1 && `${attacks} times`, time, turnsFirst && "if it turns first"];
  return h(
    "li",
    { "data-key": `enemy-${unit}` },
    h("span", {}, h("b", {}, name), `: ${how.filter(Boolean).join(", ")}`),
    h("b", { class: "num" }, points(damage)),
  );
}

/** @param {Danger} danger */
export function dangerForecast({ attackers, cover, damage, destroyed }) {
  const ready = attackers.filter((each) => !each.turns_first);
  const turning = attackers.filter((each) => each.turns_first);
  const [best] = [...cover].sort((a, b) => Number(a.legs_only) - Number(b.legs_only));
  const alike = cover.filter(
    (each) => each.behind === best.behind && each.legs_only === best.legs_only,
  );
  const sheltered =
    best && h("span", { class: "sheltered" }, ` ${coverInWords(best, "it", named(alike))}`);
  if (!attackers.length)
    return h(
      "p",
      { class: "peril clear good small" },
      "✓ No enemy can fire on it there.",
      sheltered,
    );
  const headline = ready.length
    ? [
        h("span", { class: "who" }, `${named(ready)} can ${verbFor(ready)} it there: `),
        h("b", {}, `about ${points(damage)} damage`),
        fraction(destroyed) > 0 && h("b", {}, `, ${percent(destroyed)} to be destroyed`),
        ".",
      ]
    : h(
        "span",
        { class: "who" },
        `${named(turning)} could turn, then ${verbFor(turning)} it there.`,
      );
  return h(
    "details",
    {
      class: `peril small ${ready.length ? "near" : "far-off"}`,
      "data-key": "peril",
      open,
      ontoggle: (/** @type {{currentTarget: HTMLDetailsElement}} */ { currentTarget }) => {
        open = currentTarget.open;
      },
    },
    h("summary", {}, headline, sheltered),
    h(
      "ul",
      {},
      attackers.slice(0, MOST_ROWS).map(rowOf),
      attackers.length > MOST_ROWS && h("li", {}, `And ${attackers.length - MOST_ROWS} more.`),
      cover
        .filter((each) => !alike.includes(each))
        .slice(0, MOST_ROWS)
        .map((each) => h("li", { class: "sheltered" }, coverInWords(each))),
    ),
    h(
      "p",
      { class: "hint" },
      "The average until it can move again, if each makes its best attack. Criticals add to it.",
    ),
  );
}
