// What a debrief says, both in its dialog and on the page that it is saved as.
import { h } from "../dom.js";
import { capital, count } from "../format.js";
import { damageTrack, plightOf } from "../widgets/sheet.js";
import { outcomeOf, winnersOf } from "./ending.js";
import { viewersSide } from "./feed.js";
import { pathMap } from "./path_map.js";
import { turnTitle } from "./story_log.js";

/** @import { Child } from "../dom.js" */
/** @import { Debrief, TurningPoint } from "./debrief.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Battle, BattleEvent, Position, SideScore } from "./types.js" */
/**
 * @typedef {object} Hindsight
 * @property {Scene} scene
 * @property {Battle} battle
 * @property {BattleEvent[]} log
 * @property {Debrief} debrief
 */

const MARKS = { lucky: ["good", "▲ "], unlucky: ["bad", "▼ "], even: ["muted", ""] };

/** @param {string} title @param {string} kind @param {...Child} children */
const section = (title, kind, ...children) =>
  h("section", { class: kind }, h("h3", {}, title), children);

/** @param {Hindsight} hindsight @param {SideScore} score */
function standing({ scene, battle: { position }, debrief }, score) {
  const { side, goal_text: goal, progress_text: progress, aims } = score;
  const own = debrief.units
    .map(({ deeds }) => deeds)
    .filter(({ unit }) => position.units[unit].side === side)
    .filter(({ unit }) => position.units[unit].gone !== "reserve");
  const sum = (/** @type {"dealt" | "taken"} */ key) =>
    own.reduce((total, deeds) => total + (deeds[key] ?? 0), 0);
  const lost = own.filter((deeds) => deeds.lost_in_turn !== null).length;
  const won = winnersOf(position).includes(side);
  return h(
    "li",
    { class: won && "won" },
    h("b", {}, scene.badge(side), side, won && [" ", h("span", { class: "tag good" }, "won")]),
    h("span", {}, `${goal}: ${progress}.`),
    h(
      "span",
      { class: "muted" },
      lost ? `Lost ${lost} of ${count(own.length, "unit")}. ` : "Lost no unit. ",
      `Dealt ${count(sum("dealt"), "point")} of damage, and took ${sum("taken")}.`,
    ),
    aims.map(({ text, status }) =>
      status === "met"
        ? h("span", { class: "good" }, `✓ Second aim met: ${text}`)
        : h("span", { class: "bad" }, `✕ Second aim missed: ${text}`),
    ),
  );
}

/** The winners' unit that did the most damage, if others did some too. @param {Hindsight} hindsight */
function mainstay({ battle: { position }, debrief }) {
  const [best, ...others] = debrief.units
    .map(({ deeds: { unit, dealt = 0 } }) => ({ unit: position.units[unit], dealt }))
    .filter(({ unit, dealt }) => dealt > 0 && winnersOf(position).includes(unit.side))
    .sort((one, other) => other.dealt - one.dealt);
  if (!others.length || others[0].dealt === best.dealt) return "";
  const total = others.reduce((sum, { dealt }) => sum + dealt, best.dealt);
  return ` ${best.unit.name} dealt ${best.dealt} of the winners' ${total} points of damage.`;
}

/** @param {Hindsight} hindsight */
function why(hindsight) {
  const { scene, battle, log, debrief } = hindsight;
  const { result, turn, score } = battle.position;
  const last = debrief.turning_points.find(({ decisive }) => decisive);
  const side = viewersSide(battle);
  const lost = side && !winnersOf(battle.position).includes(side);
  return section(
    `Why it was ${result?.winner ? (lost ? "lost" : "won") : "drawn"}`,
    "why",
    h("p", {}, outcomeOf(battle, log), turn > 0 && ` It took ${count(turn, "turn")}.`),
    scene.setting.rule_set &&
      h("p", {}, `It was played under the rule set “${scene.setting.rule_set.name}”.`),
    h("p", { class: "muted" }, last && `${last.text}, and that settled it.`, mainstay(hindsight)),
    h(
      "ul",
      {},
      score.sides.map((each) => standing(hindsight, each)),
    ),
  );
}

/**
 * @param {Debrief} debrief
 * @param {(point: TurningPoint, contents: Child) => Child} opener
 */
function turningPoints({ turning_points: points }, opener) {
  const item = (/** @type {TurningPoint} */ point, /** @type {number} */ index) =>
    opener(point, [
      h("span", { class: "number" }, index + 1),
      h("span", {}, h("b", {}, `${turnTitle(point.turn)} · ${point.title}`), " ", point.text),
    ]);
  return section(
    "Turning points",
    "turning-points",
    points.length > 0
      ? h(
          "ol",
          {},
          points.map((point, index) => h("li", {}, item(point, index))),
        )
      : h("p", { class: "muted" }, "Nothing happened that could have turned it."),
  );
}

/** @param {Scene} scene @param {Position} position @param {Debrief["units"][number]} record */
function deedsOf(scene, { units }, { deeds, text }) {
  const unit = units[deeds.unit];
  const { lost_in_turn: turn = null, lost_to: enemy = null } = deeds;
  const when = turn === null ? "" : ` in turn ${turn}`;
  const points = `${Math.max(0, unit.points)} of ${unit.full_points} points left`;
  const beaten = unit.wrecked ? "wrecked" : "put out of the fight";
  let fate = unit.gone === "reserve" ? "never came on" : plightOf(unit) || points;
  if (enemy !== null)
    fate = `${unit.gone === "killed" ? "killed" : beaten} by ${units[enemy].name}`;
  const saved = unit.ejected && enemy !== null ? " Its crew ejected." : "";
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      h("span", {}, scene.badge(unit.side), unit.name),
      damageTrack({ ...unit, increments: [] }),
    ),
    h("td", {}, h("b", {}, `${capital(fate)}${when}.${saved}`), " ", text),
    h("td", { class: "num" }, deeds.dealt),
    h("td", { class: "num" }, deeds.taken),
  );
}

/** @param {string[]} words @param {number[]} figures The columns that hold figures. */
const head = (words, figures) =>
  h(
    "thead",
    {},
    h(
      "tr",
      {},
      words.map((word, index) =>
        h("th", { scope: "col", class: figures.includes(index) && "num" }, word),
      ),
    ),
  );

/** @param {Scene} scene @param {Debrief} debrief */
function luck(scene, { luck: rows }) {
  if (!rows.length) return section("Luck", "luck", h("p", {}, "Nobody took a chance."));
  const row = (/** @type {Debrief["luck"][number]} */ each) => {
    const [tone, mark] = MARKS[each.verdict];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, each.title, h("small", {}, ` in ${count(each.rolls, "roll")}`)),
      h("td", { class: "num" }, each.got),
      h("td", { class: "num" }, each.expected.toFixed(1)),
      h("td", { class: tone }, mark, each.text),
    );
  };
  const ofSide = (/** @type {string} */ side) =>
    h(
      "tbody",
      {},
      h("tr", {}, h("th", { scope: "rowgroup", colspan: 4 }, scene.badge(side), side)),
      rows.filter((each) => each.side === side).map(row),
    );
  return section(
    "Luck",
    "luck",
    h(
      "table",
      {},
      head(["Dice", "Got", "Expected", "Was it luck?"], [1, 2]),
      [...new Set(rows.map(({ side }) => side))].map(ofSide),
    ),
    h(
      "p",
      { class: "hint" },
      "Each roll is weighed by its own table and modifiers. A result is called luck if the same " +
        "rolls would give it 1 time in 10 or less, so fair dice will mark a row now and then. " +
        "It cannot say which rolls mattered. Damage rolled includes any beyond the last point.",
    ),
  );
}

/**
 * @param {Hindsight} hindsight
 * @param {(point: TurningPoint, contents: Child) => Child} opener Makes a turning point lead somewhere.
 * @param {number} [enlarged] As for the map.
 */
export function debriefSections(hindsight, opener, enlarged) {
  const { scene, battle, debrief } = hindsight;
  const { position } = battle;
  return h(
    "div",
    { class: "debrief" },
    why(hindsight),
    turningPoints(debrief, opener),
    section(
      "Paths",
      "paths",
      pathMap(scene, position, debrief, enlarged),
      h(
        "p",
        { class: "hint" },
        "Each path starts at a ring. ✕ marks a loss, and a number a turning point.",
      ),
    ),
    section(
      "Deeds",
      "deeds",
      h(
        "table",
        {},
        head(["Unit", "Its battle", "Dealt", "Took"], [2, 3]),
        h(
          "tbody",
          {},
          debrief.units.map((record) => deedsOf(scene, position, record)),
        ),
      ),
    ),
    luck(scene, debrief),
  );
}
