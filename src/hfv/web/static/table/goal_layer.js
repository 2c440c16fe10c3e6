// The goals as they stand on the table: who is in each area, and where units deploy or come on.
import {
  arrivalArt,
  boundsOf,
  deploymentArt,
  exitArt,
  homeArt,
  zoneArt,
} from "../art/goal_marks.js";
import { caption } from "../art/shapes.js";
import { fill, s } from "../dom.js";
import { capital, count, listOf } from "../format.js";
import { clamp, distance } from "../widgets/board.js";

/** @import { Scene } from "./scene.js" */
/** @import { Position, Score } from "./types.js" */

const ONE_SPOT_CM = 6;

/** @param {Scene} scene */
export function edgesOf(scene) {
  const { sides } = scene.setting;
  return sides.map(({ name, exit, home }, place) => {
    const row = sides.slice(0, place).filter((other) => other.home === home).length;
    return [
      exit && exitArt(scene.table, exit, scene.lookOf(name)),
      home && homeArt(scene.table, home, scene.lookOf(name), row),
    ];
  });
}

/** @param {Score["zones"][number]} occupation @param {Score["sides"]} scores */
function holdingOf({ sides: [first, ...others], scorer }, scores) {
  if (scorer) return `Held by ${scorer}`;
  if (!first) return "";
  const allies = scores.find(({ side }) => side === first)?.allies ?? [];
  const contested = others.some((side) => !allies.includes(side));
  return contested ? "Contested" : `Blocked by ${listOf([first, ...others])}`;
}

/** @param {Scene} scene @param {Score} score */
export function drawZones(scene, score) {
  const { table, setting } = scene;
  fill(
    scene.board.layer("zones"),
    setting.zones.map((zone, place) => {
      const { name, at, radius = 0, points = 0 } = zone;
      const { scorer } = score.zones[place];
      // Well inside the ring, since walls often stand round it.
      const [top, bottom] = [-radius / 2, radius / 2].map((down) => ({
        x: at[0],
        y: clamp(at[1] + down, 0, table.depth),
      }));
      const holding = holdingOf(score.zones[place], score.sides);
      return s(
        "g",
        { class: "zone" },
        s(
          "svg",
          { width: table.width, height: table.depth },
          zoneArt(zone, scorer ? scene.lookOf(scorer) : null),
        ),
        caption(capital(name), top, "zone-name", -2),
        caption(`${count(points, "point")} a turn`, bottom, "faint", 10),
        holding && caption(holding, top, "holding", 11),
      );
    }),
  );
}

/** @param {Scene} scene @param {Position} position */
export function drawDeployment(scene, { deploying }) {
  fill(
    scene.board.layer("deployment"),
    deploying &&
      scene.setting.sides.map(({ name, deploy_in: corners }) => {
        if (!corners) return null;
        const { left, right, top } = boundsOf(corners);
        const at = { x: (left + right) / 2, y: Math.max(0, top) };
        return s(
          "g",
          { class: "deployment-zone" },
          s(
            "svg",
            { width: scene.table.width, height: scene.table.depth },
            deploymentArt(corners, scene.lookOf(name)),
          ),
          caption(`Zone of ${name}`, at, "zone-name", -5),
        );
      }),
  );
}

/** @param {Scene} scene */
export function drawArrivals(scene) {
  const due = scene.units
    .filter((unit) => unit.arrival)
    .sort((a, b) => (a.arrival?.turn ?? 0) - (b.arrival?.turn ?? 0));
  // Of those that come on at one spot, only the next is marked.
  const next = due.filter(
    (unit) => unit === due.find((each) => distance(each, unit) < ONE_SPOT_CM),
  );
  fill(
    scene.board.layer("arrivals"),
    next.map(
      (unit) =>
        unit.arrival &&
        s(
          "g",
          { class: "arrival" },
          s("title", {}, `${unit.name} arrives on turn ${unit.arrival.turn}`),
          arrivalArt(unit, scene.lookOf(unit.side)),
          caption(`Turn ${unit.arrival.turn}`, { x: unit.x, y: unit.y + 3 }, "faint", 10),
        ),
    ),
  );
}
