// What an order would do, drawn on the table: the ghost, its path, arcs and targets.
import { box, caption, group, line, path, placed } from "../art/shapes.js";
import { unitArt } from "../art/units.js";
import { fill, s } from "../dom.js";
import { distance } from "../widgets/board.js";
import { percent } from "../widgets/odds.js";
import { damageBadge, drawDanger } from "./danger_overlay.js";
import { isSafeExit } from "./order_forecast.js";
import { gunsFor, isFiring } from "./shot_odds.js";

/** @import { Point } from "../widgets/types.js" */
/** @import { Draft } from "./order_draft.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Preview } from "./types.js" */

const DIAL_CM = 12.5; // just past the ghost's nose

/** @param {number[][]} points @param {string} kind */
const polygon = (points, kind) => s("polygon", { points: points.join(" "), class: kind });

export const knob = () =>
  s(
    "g",
    { class: "unzoomed knob" },
    s("circle", { r: 22, fill: "transparent" }),
    s("circle", { r: 12 }),
    line("M-3-4L-7 0L-3 4M3-4L7 0L3 4", "#17140f", 2),
  );

/**
 * The angles that it can turn through, solid where they are safe, with a knob to drag.
 * @param {Draft} draft @param {number} radius
 */
function dial(draft, radius) {
  const onDial = (/** @type {number} */ degrees) => ({
    x: radius * Math.sin((degrees * Math.PI) / 180),
    y: -radius * Math.cos((degrees * Math.PI) / 180),
  });
  const sweep = (/** @type {number} */ degrees, /** @type {string} */ kind) => {
    const [from, to] = [onDial(-degrees), onDial(degrees)];
    return path(`M${from.x} ${from.y}A${radius} ${radius} 0 0 1 ${to.x} ${to.y}`, "none", {
      class: kind,
    });
  };
  const { unit, choices, steering, fields } = draft;
  if (!steering || steering === "walk") return null;
  const degrees = fields.action === steering ? (fields.degrees ?? 0) : 0;
  const safe = steering === "turn" ? choices.safe_turn : 0;
  return placed(
    [
      sweep(choices.sharpest_turn, "dial grip"),
      sweep(choices.sharpest_turn, steering === "turn" ? "dial risky" : "dial plain"),
      safe > 0 && sweep(safe, "dial safe"),
      placed(knob(), { ...onDial(degrees), heading: degrees }),
    ],
    { ...unit, heading: unit.heading + (steering === "reverse" ? 180 : 0) },
    { "data-steer": true },
  );
}

/** @param {Point & {kind: string}} target @param {string} kind */
function brackets(target, kind) {
  const corner = () => path(target.kind === "pedestrian" ? "M1 2.4H2.4V1" : "M3 5.4H5.4V3", "none");
  return placed(
    [0, 90, 180, 270].map((degrees) => group(`rotate(${degrees})`, corner())),
    { x: target.x, y: target.y },
    { class: kind },
  );
}

/** @param {Scene} scene */
export function clearOverlay(scene) {
  for (const name of ["arcs", "path", "ghost"]) fill(scene.board.layer(name));
  drawDanger(scene, null);
  scene.tags.showChances(new Map());
}

/** @param {Scene} scene @param {Draft} draft @param {Preview | null} preview */
export function drawOverlay(scene, draft, preview) {
  const { board, table } = scene;
  const { unit, units, fields } = draft;
  const guns = gunsFor(draft, preview).filter((gun) => !gun.why_not || gun.mount === fields.mount);
  const chosen = guns.find((gun) => isFiring(fields) && gun.mount === fields.mount);
  fill(
    board.layer("arcs"),
    s(
      "svg",
      { width: table.width, height: table.depth },
      (chosen ? [chosen] : guns).map((gun) =>
        polygon(gun.arc, gun === chosen ? "arc chosen" : "arc"),
      ),
    ),
  );

  drawDanger(scene, preview?.danger ?? null);

  const barred = Boolean(preview?.why_not);
  const danger = barred || preview?.hits.some((hit) => !isSafeExit(hit));
  const withdraws = !barred && preview?.hits.some((hit) => hit.how === "home");
  const ghost =
    preview?.ghost &&
    (distance(preview.ghost, unit) > 0.05 || preview.ghost.heading !== unit.heading)
      ? preview.ghost
      : null;
  fill(
    board.layer("path"),
    preview?.path.map((points) => polygon(points, danger ? "swept danger" : "swept")),
  );

  const inSight = new Map(
    (chosen ? [chosen] : guns)
      .flatMap((gun) => gun.targets)
      .filter((each) => !each.why_not)
      .map((each) => [each.unit, each]),
  );
  const marked = [...inSight.values()].filter(
    ({ unit: id }) => draft.isEnemy(id) || id === fields.target,
  );
  const withChances =
    chosen && draft.can(fields.action) ? marked.filter((each) => each.volley_chance) : [];
  scene.tags.showChances(
    new Map(withChances.map((each) => [each.unit, percent(each.volley_chance ?? 0)])),
    fields.target ?? null,
  );
  const target = units[fields.target ?? -1];
  const from = ghost ?? unit;

  fill(
    board.layer("ghost"),
    dial(draft, DIAL_CM + 14 / board.scale),
    target &&
      path(`M${from.x} ${from.y}L${target.x} ${target.y}`, "none", {
        class: barred ? "sight barred" : "sight",
      }),
    ghost &&
      placed(
        [
          s(
            "g",
            { opacity: 0.55, class: unit.kind === "pedestrian" && "enlarged" },
            unitArt(unit, scene.lookOf(unit.side)),
          ),
          s("circle", { class: "unzoomed", r: 16, fill: "transparent" }),
          box(0, 0, ghost.width, ghost.length, "transparent", {
            class: danger ? "footprint danger" : "footprint",
          }),
        ],
        ghost,
        { class: "ghost", "data-steer": Boolean(draft.steering) },
      ),
    damageBadge(preview?.danger, from),

    ghost && withdraws && caption("Withdraws", ghost, "", -30),
    ghost && barred && fields.target === undefined && caption("✕", ghost, "float harm", 8),
    marked.map(({ unit: id }) =>
      brackets(units[id], id === fields.target ? "brackets chosen" : "brackets"),
    ),
    target && !inSight.has(target.id) && brackets(target, barred ? "brackets" : "brackets chosen"),
    preview?.hits.map((hit) => hit.unit !== null && brackets(units[hit.unit], "brackets danger")),
  );
}
