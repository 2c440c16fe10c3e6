// Expected damage by range: a chart against one target, and a table against them all.
import { post } from "../api.js";
import { fill, find, h, s } from "../dom.js";
import { capital } from "../format.js";
import { toneOf } from "./fire_arcs.js";

/** @import { Action, Subject, Under } from "./types.js" */
/** @typedef {{name: string, damage: number[], exact: boolean}} Series */
/** @typedef {{id: string, name: string}} Target A chassis or a design. */
/** @typedef {Series & {tone: number}} Trace */

const MOST_REMEMBERED = 500;
const DASHES = ["", "8 4", "2 4", "10 3 2 3", "5 5", "1 6"];

/** @type {Map<string, Action[]>} */
const known = new Map();
let latest = 0;
let warmed = false;

/** @param {Subject} subject @param {string} target */
const keyOf = ({ design }, target) =>
  JSON.stringify([design.chassis, design.weapons, design.systems, target]);

/** When the rules change, or a design that may be a target. */
export function forgetDamage() {
  known.clear();
  latest += 1;
}

/**
 * The most that any one action does at each range.
 * @param {string} name
 * @param {Action[]} actions
 * @returns {Series}
 */
function bestOf(name, actions) {
  const length = Math.max(0, ...actions.map((action) => action.damage.length));
  const damage = Array.from({ length }, (_, at) =>
    Math.max(...actions.map((action) => action.damage[at] ?? 0)),
  );
  return { name, damage, exact: actions.every((action) => action.exact) };
}

/** Runs of ranges over which nothing changes. @param {Series[]} series */
function bandsOf(series) {
  const length = Math.max(0, ...series.map((each) => each.damage.length));
  const starts = [...Array(length).keys()].filter(
    (at) => !at || series.some(({ damage }) => damage[at] !== damage[at - 1]),
  );
  return starts.map((at, band) => {
    const last = starts[band + 1] ?? length;
    return { at, label: last > at + 1 ? `${at + 1}–${last}` : `${last}` };
  });
}

/** A line for each action. @param {Subject} subject @param {Action[]} actions @returns {Trace[]} */
const tracesOf = ({ appraisal: { weapons } }, actions) =>
  actions.map((action) => ({
    ...action,
    tone: toneOf(weapons, weapons.find((each) => each.mount === action.mounts[0])?.weapon ?? ""),
  }));

/**
 * @param {Trace[]} series
 * @param {string} target
 * @param {number} width in pixels, so that its words keep their size
 */
function chart(series, target, width) {
  const bands = bandsOf(series);
  const most = Math.max(1, ...series.flatMap((each) => each.damage));
  const tick = Math.ceil(most / 5);
  const ticks = Array.from({ length: Math.ceil(most / tick) + 1 }, (_, n) => n * tick);
  const x = (/** @type {number} */ band) => 24 + ((band + 0.5) * (width - 24)) / bands.length;
  const y = (/** @type {number} */ points) => 180 - (170 * points) / ticks[ticks.length - 1];
  return h(
    "figure",
    { class: "chart" },
    s(
      "svg",
      {
        viewBox: `0 0 ${width} 202`,
        role: "img",
        "aria-label": `Expected damage by range, against: ${target}`,
      },
      ticks.map((points) => [
        s("path", { class: "ring", d: `M24 ${y(points)}H${width}` }),
        s("text", { x: 10, y: y(points) + 4 }, points),
      ]),
      bands.map(({ label }, band) => s("text", { x: x(band), y: 197 }, label)),
      series.map(({ damage, tone }, index) => {
        const points = bands
          .filter(({ at }) => at < damage.length)
          .map(({ at }, band) => [x(band), y(damage[at])]);
        return s(
          "g",
          { class: `trace series-${tone}` },
          s("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[index % 6] }),
          points.map(([cx, cy]) => s("circle", { cx, cy, r: 3.5 })),
        );
      }),
    ),
    h(
      "ul",
      { class: "legend across" },
      series.map(({ name, exact, tone }, index) =>
        h(
          "li",
          { class: `series-${tone}` },
          s(
            "svg",
            { viewBox: "0 0 28 10", class: "trace" },
            s("polyline", { points: "0,5 28,5", "stroke-dasharray": DASHES[index % 6] }),
          ),
          capital(name),
          !exact && " (estimated)",
        ),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {Series[]} rows
 * @param {Series[]} all every row on show, so that tables can be compared
 */
function table(name, rows, all) {
  const bands = bandsOf(all);
  const most = Math.max(1, ...all.flatMap((row) => row.damage));
  return h(
    "div",
    {},
    h("h4", {}, `${name}: its best action against each target`),
    h(
      "div",
      { class: "table-wrap", tabindex: 0 },
      h(
        "table",
        { class: "heat" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", { scope: "col" }, "Range"),
            bands.map(({ label }) => h("th", { scope: "col" }, label)),
          ),
        ),
        h(
          "tbody",
          {},
          rows.map(({ name, damage, exact }) =>
            h(
              "tr",
              {},
              h("th", { scope: "row" }, name),
              bands.map(({ at }) =>
                h(
                  "td",
                  { style: { "--heat": (damage[at] ?? 0) / most } },
                  at < damage.length ? `${exact ? "" : "≈"}${damage[at].toFixed(1)}` : "–",
                ),
              ),
            ),
          ),
        ),
      ),
    ),
  );
}

/**
 * Draws the chart as soon as its target is worked out. A later call takes over from this one.
 * @param {HTMLElement} host @param {Subject[]} subjects @param {Target[]} targets
 * @param {Target} chosen @param {Under} under
 */
export async function showDamage(host, subjects, targets, chosen, under) {
  const mine = ++latest;
  const actions = (/** @type {Subject} */ subject, /** @type {Target} */ target) =>
    known.get(keyOf(subject, target.id)) ?? [];
  const [above, below] = ["#damage-chart", "#damage-tables"].map((id) =>
    find(id, HTMLElement, host),
  );
  /** @param {string} text */
  const say = (text) => {
    fill(above, h("p", { class: "muted" }, text));
    fill(below);
    host.ariaBusy = "false";
  };
  if (subjects[0].appraisal.verdict.problems.some((problem) => problem.mount))
    return say("Mend the problems with its mounts first.");
  if (!subjects.some(({ appraisal }) => appraisal.weapons.some((each) => each.range))) {
    say("Fit a gun to see what it does.");
    // The server's odds take a moment to start, so have them ready for the first gun.
    if (warmed) return;
    warmed = true;
    await post("/garage/firepower", under, { design: subjects[0].design, target: chosen.id });
    return;
  }

  if (known.size > MOST_REMEMBERED) known.clear();
  host.ariaBusy = "true";
  for (const target of new Set([chosen, ...targets])) {
    for (const subject of subjects.filter((each) => !known.has(keyOf(each, target.id)))) {
      const answer = await post("/garage/firepower", under, {
        design: subject.design,
        target: target.id,
      });
      if (mine !== latest) return;
      known.set(keyOf(subject, target.id), answer.actions);
    }
    if (target === chosen) {
      const series =
        subjects.length > 1
          ? subjects.map((subject, tone) => ({
              ...bestOf(subject.design.name, actions(subject, chosen)),
              tone,
            }))
          : tracesOf(subjects[0], actions(subjects[0], chosen));
      fill(above, chart(series, chosen.name, host.clientWidth));
    }
  }
  const tables = subjects.map((subject) =>
    [...new Set([...targets, chosen])].map((target) =>
      bestOf(target.name, actions(subject, target)),
    ),
  );
  fill(
    below,
    tables.map((rows, index) => table(subjects[index].design.name, rows, tables.flat())),
  );
  host.ariaBusy = "false";
}
