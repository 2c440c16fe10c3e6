// The first step: the table and what stands on it.
import { h } from "../dom.js";
import { capital, words } from "../format.js";
import { confirmed, toast } from "../notices.js";
import { provenance } from "../saving.js";
import { add, changed, draftOf, freshDraft, work } from "./draft.js";
import { button, field, listOf, numberInput, select } from "./fields.js";
import { kit, maps } from "./library.js";
import { newArea, newCargo, newDeployment, newStructure, newZone } from "./new_things.js";
import { freeSpot, startingPlace } from "./placing.js";
import { nameOf } from "./things.js";

/** @import { Piece } from "./types.js" */

/** The id of the map that the list shows. */
let picked = "";

/** Terrain, cargo and areas to hold are the map. Units and passives are not. @param {string} id */
async function borrowMap(id) {
  const { plan } = work;
  const things = [plan.areas, plan.terrain, plan.markers, plan.cargo, plan.zones].flat();
  const question = "Replace the terrain, areas, markers and cargo that are on the table?";
  if (work.unsaved && things.length && !(await confirmed(question, "Replace them"))) return;
  const { table, look, areas, terrain, cargo, zones } = (id ? await draftOf(id) : freshDraft())
    .plan;
  Object.assign(work.plan, { table, look, areas, terrain, cargo, zones, markers: [] });
  work.chosen = null;
  const forces = work.plan.sides.map((side) => side.units.splice(0));
  for (const [number, units] of forces.entries()) {
    const side = work.plan.sides[number];
    for (const unit of units) side.units.push(Object.assign(unit, startingPlace(number)));
    if (side["deploy-in"]) side["deploy-in"] = newDeployment(number);
  }
  changed();
}

export function mapPanel() {
  const { table, areas, terrain, markers, cargo, zones } = work.plan;
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => {
    picked = currentTarget.value;
  };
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
      field("Look", select(work.plan, "look", kit.looks), "grow"),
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
    ),
    h("h3", {}, "Add something to fight over"),
    h(
      "div",
      { class: "row" },
      button("Cargo", () => add(cargo, newCargo())),
      button("Structure", () => add(terrain, newStructure())),
      zones.length < kit.most_zones && button("Area to hold", () => add(zones, newZone())),
    ),
    h("h3", {}, "Add ground"),
    h(
      "div",
      { class: "row" },
      kit.grounds.map((ground) =>
        button(capital(words(ground)), () => add(areas, newArea(ground))),
      ),
    ),
    listOf([...zones, ...cargo, ...areas, ...terrain, ...markers], (thing) => [
      capital(nameOf(thing)),
      h("span", { class: "cost" }, "at" in thing ? thing.at.map(Math.round).join(", ") : "area"),
    ]),
  ];
}
