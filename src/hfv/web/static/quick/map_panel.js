// The first step: the table and what stands on it.
import { h } from "../dom.js";
import { capital, words } from "../format.js";
import { confirmed, toast } from "../notices.js";
import { provenance } from "../saving.js";
import { add, changed, draftOf, freshDraft, work } from "./draft.js";
import { button, field, listOf, numberInput, select } from "./fields.js";
import { kit, maps } from "./library.js";
import { freeSpot, startingPlace } from "./placing.js";
import { nameOf } from "./things.js";

/** @import { Area, Piece } from "./types.js" */

/** The id of the map that the list shows. */
let picked = "";

/** @param {string} id */
export function pickMap(id) {
  picked = id;
}

/** Terrain and cargo are the map. Units and passives are not. @param {string} id */
async function borrowMap(id) {
  const { plan } = work;
  const things = [plan.areas, plan.terrain, plan.markers, plan.cargo].flat();
  const question = "Replace the terrain, areas, markers and cargo that are on the table?";
  if (work.unsaved && things.length && !(await confirmed(question, "Replace them"))) return;
  const { table, areas, terrain, cargo } = (id ? await draftOf(id) : freshDraft()).plan;
  Object.assign(work.plan, { table, areas, terrain, cargo, markers: [] });
  work.chosen = null;
  const forces = work.plan.sides.map((side) => side.units.splice(0));
  for (const [number, units] of forces.entries()) {
    for (const unit of units)
      work.plan.sides[number].units.push(Object.assign(unit, startingPlace(number)));
  }
  changed();
}

/** @param {Area["ground"]} ground @returns {Area} */
function newArea(ground) {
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

export function mapPanel() {
  const { table, areas, terrain, markers, cargo } = work.plan;
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => pickMap(currentTarget.value);
  const picker = h(
    "select",
    { onchange },
    h("option", { value: "", selected: !picked }, "Empty ground"),
    maps.map((map) =>
      h(
        "option",
        { value: map.id, selected: map.id === picked },
        `${map.name} (${provenance(map, maps)})`,
      ),
    ),
  );
  const kinds = /** @type {Piece["kind"][]} */ (Object.keys(kit.sizes));
  const length = { min: 24, max: 2000, step: "any" };
  return [
    h(
      "div",
      { class: "row end" },
      field("Map", picker, "grow"),
      button(
        "Use this map",
        () => borrowMap(picked).catch((error) => toast(error.message, "error")),
        "",
      ),
    ),
    h(
      "div",
      { class: "row" },
      field("Width, cm", numberInput(table, "width", length)),
      field("Depth, cm", numberInput(table, "depth", length)),
      field("Ground", select(table, "ground", kit.grounds), "grow"),
    ),
    h("h3", {}, "Add terrain"),
    h(
      "div",
      { class: "row" },
      kinds.map((kind) =>
        button(capital(words(kind)), () => add(terrain, { kind, at: freeSpot() })),
      ),
      button("Passive marker", () =>
        add(markers, { kind: "mines", at: freeSpot(), "face-up": false }),
      ),
      button("Cargo", () => add(cargo, { name: "strongbox", at: freeSpot(), hands: 1 })),
    ),
    h("h3", {}, "Add an area"),
    h(
      "div",
      { class: "row" },
      kit.grounds.map((ground) =>
        button(capital(words(ground)), () => add(areas, newArea(ground))),
      ),
    ),
    listOf([...areas, ...terrain, ...markers, ...cargo], (thing) => [
      capital(nameOf(thing)),
      h("span", { class: "cost" }, "at" in thing ? thing.at.map(Math.round).join(", ") : "area"),
    ]),
  ];
}
