// Things as they first come on to the table.
import { work } from "./draft.js";
import { freeSpot } from "./placing.js";
import { labelOf, targetsIn, unusedName } from "./references.js";

/** @import { Area, Cargo, Deployment, Piece, Zone } from "./types.js" */

const DEPLOYMENT_DEPTH = 24;

/** @returns {Cargo} */
export const newCargo = () => ({ name: "strongbox", at: freeSpot(), hands: 1 });

/** @returns {Zone} */
export function newZone() {
  const taken = work.plan.zones.map((zone) => zone.name);
  return { name: unusedName("the objective", taken), at: freeSpot(), radius: 16, points: 1 };
}

/** A building that can be broken. @returns {Piece} */
export const newStructure = () => ({
  kind: "building",
  name: unusedName("the depot", targetsIn(work.plan).map(labelOf)),
  at: freeSpot(),
  length: 12,
  width: 10,
  "height-ft": 12,
  damage: 30,
  armour: 3,
});

/** @param {Area["ground"]} ground @returns {Area} */
export function newArea(ground) {
  const { width, depth } = work.plan.table;
  const [x, y] = [width / 2, depth / 2];
  const [dx, dy] = ground === "pavement" ? [x, 12] : [20, 16];
  return {
    ground,
    points: [
      [x - dx, y - dy],
      [x + dx, y - dy],
      [x + dx, y + dy],
      [x - dx, y + dy],
    ],
  };
}

/** Along the edge on which a side lines up. @param {number} side @returns {Deployment} */
export function newDeployment(side) {
  const { width, depth } = work.plan.table;
  const [x0, y0, x1, y1] = [
    [4, 4, DEPLOYMENT_DEPTH, depth - 4],
    [width - DEPLOYMENT_DEPTH, 4, width - 4, depth - 4],
    [width / 4, 4, width * 0.75, DEPLOYMENT_DEPTH],
    [width / 4, depth - DEPLOYMENT_DEPTH, width * 0.75, depth - 4],
  ][side % 4];
  return [
    [x0, y0],
    [x1, y1],
  ];
}
