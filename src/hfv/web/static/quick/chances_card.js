// The card that shows the draft's chances, and offers to change them.
import { looksOf, sideBadge, sideColour } from "../art/sides.js";
import { fill, find, h, pressable } from "../dom.js";
import { count, listOf } from "../format.js";
import { chancesNow, measure, measureSoon } from "./chances.js";
import { undo, work } from "./draft.js";
import { fair } from "./fair_fights.js";
import { button } from "./fields.js";
import { dropTrials, trials } from "./trials.js";

/** @import { Chances } from "./chances.js" */

const PERCENTS = [10, 20, 30, 40, 50, 60, 70, 80, 90];
const DOING = {
  measure: "Fighting trial battles…",
  balance: "Sizing the enemy by trial battles…",
  generate: "Making a fair fight by trial battles…",
};

/** @param {Chances} chances */
function shares({ battles, teams, draws }) {
  const names = work.plan.sides.map((side) => side.name);
  const looks = looksOf(names);
  const lookAt = (/** @type {number} */ side) => looks.get(names[side]) ?? 0;
  const percent = (/** @type {number} */ part) => `${Math.round((100 * part) / battles)}%`;
  const slice = (/** @type {number} */ part, /** @type {string} */ background) =>
    part > 0 && h("span", { style: { flex: `${part}`, background } });
  const drawn = draws ? `; ${percent(draws)} drawn` : "";
  return [
    h(
      "div",
      { class: "shares", "aria-hidden": true },
      teams.map(({ sides, wins }) => slice(wins, sideColour(lookAt(sides[0])))),
      slice(draws, "var(--edge)"),
    ),
    h(
      "div",
      { class: `row wins ${teams.length > 2 ? "" : "two"}` },
      teams.map(({ sides, wins }) =>
        h(
          "span",
          {},
          sideBadge(lookAt(sides[0])),
          h("span", {}, ` ${listOf(sides.map((side) => names[side]))} `),
          h("b", {}, percent(wins)),
        ),
      ),
    ),
    h("p", { class: "hint" }, `Bots' results in ${count(battles, "battle")}${drawn}.`),
  ];
}

function reading() {
  const { running } = trials;
  const { chances, problem } = chancesNow();
  const stop = () => {
    dropTrials();
    measureSoon();
  };
  if (running)
    return [
      h("progress", { value: running.progress, "aria-label": "Trial battles" }),
      h(
        "div",
        { class: "row spread" },
        h("span", { class: "muted" }, DOING[running.purpose]),
        running.purpose !== "measure" && button("Stop", stop),
      ),
    ];
  if (chances) return shares(chances);
  if (problem) return h("p", { class: "hint" }, problem, " ", button("Try again", measure));
  const waiting = "Once the battle is ready, bots fight it to show each side's chances.";
  return h("p", { class: "hint" }, work.ready ? DOING.measure : waiting);
}

/** @param {() => unknown} balance */
export function drawChances(balance) {
  const { fresh } = fair;
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => {
    fair.chance = Number(currentTarget.value);
  };
  const searching = Boolean(trials.running && trials.running.purpose !== "measure");
  fill(
    find("#chances"),
    h("div", { class: "measured" }, reading()),
    h(
      "div",
      { class: "row asking" },
      h("span", { class: "grow small" }, `${work.plan.sides[0].name} should win`),
      h(
        "select",
        { "aria-label": "How often the first side should win", onchange },
        PERCENTS.map((value) =>
          h("option", { value, selected: value === fair.chance }, `${value}%`),
        ),
      ),
      h("button", pressable(!searching, balance), "Balance this"),
    ),
    fresh &&
      h(
        "div",
        { class: "row spread changes", role: "status" },
        h(
          "ul",
          { class: "small grow" },
          fresh.lines.map((line) => h("li", {}, line)),
        ),
        fresh.balanced && button("Put it back", undo),
      ),
  );
}
