// Routes on the table: the one being plotted, step by step, and a faint line for each in hand.
import { box, caption, disc, path, placed } from "../art/shapes.js";
import { unitArt } from "../art/units.js";
import { fill, s } from "../dom.js";
import { hazardsOf } from "./route_words.js";

/** @import { Child } from "../dom.js" */
/** @import { Point, Unit } from "../widgets/types.js" */
/** @import { Plan, PlanInHand, Plot, RouteStep } from "./plan_types.js" */
/** @import { Scene } from "./scene.js" */

/** @param {Point[]} points @param {string} kind */
function lineThrough(points, kind) {
  const d = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  return [
    path(d, "none", { class: `route-under ${kind}` }),
    path(d, "none", { class: `route-line ${kind}` }),
  ];
}

/** @param {Plan} plan */
const pointsOf = ({ points = [] }) => points.map(([x, y]) => ({ x, y }));

/** @param {Point} at @param {string} kind @param {...Child} art */
const badge = ({ x, y }, kind, ...art) =>
  placed(s("g", { class: `unzoomed ${kind}` }, art), { x, y });

const flag = () => path("M0 0V-26L15-20L0-14", "none");

/** Its shape tells its risk too, so that colour is never needed. @param {RouteStep} step @param {Unit} unit */
function stepMark(step, unit) {
  const risky = hazardsOf(step, unit).length > 0;
  const exposed = step.threats.length > 0;
  const shape = risky
    ? path("M0-13L12 8H-12Z", "none")
    : exposed
      ? path("M0-11L11 0L0 11L-11 0Z", "none")
      : disc(0, 0, 7.5, "none");
  const kind = risky ? "risky" : exposed ? "exposed" : "";
  return badge(step, `route-step ${kind}`, shape, s("text", { y: 4 }, step.phase || "·"));
}

/** @param {Scene} scene @param {Unit} unit @param {Plan} plan @param {Plot | null} plot */
export function drawRoute(scene, unit, plan, plot) {
  const steps = plot?.steps ?? [];
  const last = steps.at(-1);
  const quarry = scene.units[plan.target ?? -1];
  fill(
    scene.board.layer("routes"),
    last && lineThrough([unit, ...steps], ""),
    quarry && lineThrough([last ?? unit, quarry], "aim"),
    last &&
      placed(
        [
          s("g", { opacity: 0.45 }, unitArt(unit, scene.lookOf(unit.side))),
          box(0, 0, unit.width, unit.length, "none", { class: "route-end" }),
        ],
        last,
      ),
    steps.map((step) => stepMark(step, unit)),
  );
  fill(
    scene.board.layer("ghost"),
    last && caption(`Turn ${last.turn}`, last, "route-note", 26),
    quarry &&
      badge(
        quarry,
        "route-quarry",
        disc(0, 0, 17, "none"),
        path("M0-24V-11M0 11V24M-24 0H-11M11 0H24", "none"),
      ),
    pointsOf(plan).map((point, index) =>
      s(
        "g",
        { "data-pin": index },
        badge(point, "route-pin", disc(4, -12, 20, "transparent"), flag()),
      ),
    ),
  );
}

/** @param {Scene} scene */
export function clearRoute(scene) {
  for (const name of ["routes", "ghost"]) fill(scene.board.layer(name));
}

/** Straight from point to point: the way itself is found as it goes. @param {Scene} scene @param {PlanInHand[]} plans */
export function drawPlans(scene, plans) {
  fill(
    scene.board.layer("routes"),
    plans.map(({ unit: id, plan }) => {
      const [unit, quarry] = [scene.units[id], scene.units[plan.target ?? -1]];
      const points = pointsOf(plan);
      const ends = quarry && !quarry.gone ? [...points, quarry] : points;
      return (
        ends.length > 0 && [
          lineThrough([unit, ...ends], "in-hand"),
          points.map((point) => badge(point, "route-pin in-hand", flag())),
        ]
      );
    }),
  );
}
