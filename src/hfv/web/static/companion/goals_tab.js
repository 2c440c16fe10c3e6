// The scenario, at hand throughout the battle: its map, each side's briefing, and the set-up.
import { looksOf, sideBadge } from "../art/sides.js";
import { h, pressable } from "../dom.js";
import { confirmed } from "../notices.js";
import { deadlineOf } from "../table/status.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { aimOf, houseNote, nerveOf, sideTerms } from "../widgets/side_terms.js";
import { places, setUpMap } from "./set_up_guide.js";

/** @import { Child } from "../dom.js" */
/** @import { Briefing, Report } from "./types.js" */

/** @param {Report} report @param {number} place Among the sides. */
function heading({ sides, score }, place) {
  const { side, progress_text: progress } = score[place];
  return h(
    "div",
    { class: "row spread" },
    h("h3", {}, sideBadge(looksOf(sides).get(side) ?? 0), side),
    h("span", { class: "row small" }, nerveOf(score[place]), h("b", {}, progress)),
  );
}

/** @param {Report} report @param {number} place @param {(...answers: string[]) => unknown} say */
function concedeButton(report, place, say) {
  const side = report.sides[place];
  const fights = report.units.some(
    (unit) => unit.side === side && (!unit.out_of_fight || unit.arrival),
  );
  async function concede() {
    if (await confirmed(`Concede for ${side}? Undo can take it back.`, "Concede"))
      say("referee", "concede", String(place));
  }
  return (
    fights &&
    !report.result &&
    h("button", { class: "quiet", ...pressable(!report.mid_step, concede) }, `Concede for ${side}`)
  );
}

/**
 * @param {Briefing} briefing
 * @param {Report} report
 * @param {{say: (...answers: string[]) => unknown, play: () => void, print: Child}} controls
 */
export function goalsTab(briefing, report, { say, play, print }) {
  const { setting, position } = briefing;
  const fresh = !report.can_undo;
  const begin = () =>
    h("button", { class: "primary big", onclick: play }, "The table is set: play");
  return [
    h(
      "header",
      {},
      h("h2", {}, setting.name),
      h("p", { class: "muted" }, setting.description),
      ruleSetBadge(report.rule_set),
    ),
    setUpMap(briefing),
    h("details", { id: "places" }, h("summary", {}, "Where everything goes"), places(briefing)),
    h("div", { class: "row" }, fresh && begin(), print),
    setting.sides.map((side, place) =>
      h(
        "section",
        { class: "card", "data-key": side.name, "aria-label": side.name },
        heading(report, place),
        sideTerms(side, report.score[place], report.units),
        !fresh && concedeButton(report, place, say),
      ),
    ),
    h("p", { class: "hint" }, deadlineOf(setting)),
    houseNote(setting, report.score, position.units),
  ];
}

/** How each side did, once the battle is over. @param {Report} report */
export const finalScore = (report) =>
  report.score.map(({ side, goal_text: goal, aims }, place) =>
    h(
      "section",
      {
        class: `card side-terms ${report.result?.winners.includes(side) ? "winner" : ""}`,
        "data-key": side,
      },
      heading(report, place),
      h("div", { class: "muted" }, goal),
      aims.map(aimOf),
    ),
  );
