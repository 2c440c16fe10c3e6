// A battle picked at random.
import { changed, clear, draftOf, USUAL_BUDGET, work } from "./draft.js";
import { muster } from "./forces_panel.js";
import { designs, maps } from "./library.js";
import { pickMap } from "./map_panel.js";

const MOST_SURPRISES = 6; // units on a side

/**
 * @template T
 * @param {T[]} list
 */
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

/** A stock HFV against as much as the same money buys, on a stock map picked at random. */
export async function surprise() {
  const map = anyOf(maps.filter((each) => each.stock)).id;
  const { table, areas, terrain } = (await draftOf(map)).plan;
  const armed = designs.filter(
    (entry) => entry.stock && entry.kind !== "pedestrian" && entry.design.weapons?.length,
  );
  const walker = anyOf(armed.filter((entry) => entry.kind === "hfv" && entry.cost <= USUAL_BUDGET));
  pickMap(map);
  clear();
  Object.assign(work.plan, { table, areas, terrain });
  muster(0, walker);
  let left = walker.cost;
  for (let count = 0; count < MOST_SURPRISES; count += 1) {
    const enemy = anyOf(armed.filter((entry) => entry.cost <= left));
    if (!enemy) break;
    muster(1, enemy);
    left -= enemy.cost;
  }
  changed();
}
