// What an order would lead to, in words and odds.
import { h } from "../dom.js";
import { listOf, sentence } from "../format.js";
import { fraction, oddsBars } from "../widgets/odds.js";
import { dangerForecast } from "./danger_forecast.js";

/** @import { OrderOdds, Preview } from "./types.js" */

const MEETINGS = /** @type {Record<string, (name: string) => string>} */ ({
  ram: (name) => `Runs into ${name}.`,
  "between-legs": (name) => `Passes between the legs, with ${name}.`,
  pedestrian: (name) => `Moves onto ${name}.`,
  marker: (name) => `Crosses ${name}.`,
  hazard: (name) => `Crosses ${name}.`,
  edge: (name) => `Leaves the table by ${name}, and is lost.`,
  exit: (name) => `Escapes by ${name}.`,
  home: (name) => `Withdraws by ${name}. It is not lost, but takes no further part.`,
});

/** @param {Preview["hits"][number]} hit */
export const isSafeExit = ({ how }) => how === "exit" || how === "home";

/** @param {Record<string, string>} spread */
const mean = (spread) =>
  Object.entries(spread).reduce(
    (sum, [points, chance]) => sum + Number(points) * fraction(chance),
    0,
  );

/**
 * @param {OrderOdds} odds @param {Preview["spill"]} spill @param {boolean} attacking
 * @param {string} hit @param {boolean} skidding
 */
function chances(odds, spill, attacking, hit, skidding) {
  // A spill counts the skid that follows the order, and `own_falls` the hits taken during it.
  const skidFells = spill && !spill.rolls_over && fraction(spill.chance) > fraction(odds.own_falls);
  const rows = [
    { label: "Hits", chance: hit, good: true, always: attacking },
    { label: "Critical hit", chance: odds.critical, good: true },
    { label: "Target falls", chance: odds.falls, good: true },
    { label: "Target destroyed", chance: odds.destroyed, good: true },
    { label: "Collides", chance: odds.collides, good: false },
    {
      label: skidding ? "Still out of control" : "Loses control",
      chance: odds.loses_control,
      good: false,
    },
    { label: "Stands", chance: odds.stands ?? "0", good: true },
    {
      label: "Falls",
      chance: skidFells ? spill.chance : odds.own_falls,
      good: false,
      always: spill?.rolls_over === false,
    },
    { label: "Rolls over", chance: spill?.rolls_over ? spill.chance : "0", good: false },
    { label: "Is destroyed", chance: odds.own_destroyed, good: false },
  ].filter((row) => row.always || fraction(row.chance ?? 0) > 0);
  const [dealt, taken] = [odds.damage, odds.own_damage].map((spread) => mean(spread ?? {}));
  const averages = [
    dealt > 0 && `deals ${dealt.toFixed(1)}`,
    taken > 0 && `takes ${taken.toFixed(1)}`,
  ].filter(Boolean);
  const notes = [
    averages.length > 0 && `On average it ${averages.join(" and ")} points.`,
    !odds.exact &&
      `These odds are estimates, good to about ${Math.ceil(odds.margin * 100)} in 100.`,
    odds.unknown_marker && "The odds take the face-down marker to be a dummy.",
  ].filter(Boolean);
  return [
    rows.length > 0 && oddsBars(rows),
    notes.length > 0 && h("p", { class: "hint" }, notes.join(" ")),
  ];
}

/** What then becomes of the empty machine hardly matters. @param {Preview} preview */
export const ejectionForecast = ({ odds }) =>
  odds?.ejects && oddsBars([{ label: "The seat works", chance: odds.ejects, good: true }]);

/**
 * @param {Preview} preview @param {boolean} attacking
 * @param {string | null} [hit] A shot's chance, which is exact where the odds may be estimates.
 * @param {boolean} [skidding] It is out of control already.
 */
export function forecastOf(preview, attacking, hit, skidding = false) {
  const {
    why_not: whyNot,
    hits,
    speed,
    safe_speed: safe,
    steps_over: low,
    odds,
    spill,
    danger,
  } = preview;
  if (whyNot) return h("p", { class: "message error" }, sentence(whyNot));
  const meetings = [...new Set(hits.map(({ how, name }) => MEETINGS[how]?.(name) ?? ""))]
    .join(" ")
    .trim();
  return [
    meetings &&
      h(
        "p",
        { class: `message ${hits.every((hit) => hit.how === "exit") ? "success" : "warning"}` },
        meetings,
      ),
    low.length > 0 && h("p", { class: "good small" }, `✓ Steps over ${listOf([...new Set(low)])}.`),
    safe !== null &&
      (speed > safe
        ? h(
            "p",
            { class: "message warning" },
            `Safe up to ${safe} mph. At ${speed} mph it must make a hazard roll.`,
          )
        : h("p", { class: "good small" }, `✓ Safe up to ${safe} mph.`)),
    odds && chances(odds, spill, attacking, hit ?? odds.hit, skidding),
    danger && dangerForecast(danger),
  ];
}
