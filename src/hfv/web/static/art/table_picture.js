// A still picture of a scenario, as it is set up.
import { s } from "../dom.js";
import { exitArt, objectiveArt, zoneArt } from "./goal_marks.js";
import { groundFill } from "./grounds.js";
import { box, placed } from "./shapes.js";
import { looksOf } from "./sides.js";
import { itemArt, tableArt, tableOf, terrainDefs } from "./terrain.js";
import { unitArt } from "./units.js";

/** @param {Pick<import("../types.js").Schemas["SetUp"], "setting" | "position">} setUp */
export function tablePicture({ setting, position: { units, items } }) {
  const table = tableOf(setting);
  const looks = looksOf(setting.sides.map((side) => side.name));
  return s(
    "svg",
    { class: "table-picture", viewBox: `0 0 ${table.width} ${table.depth}`, "aria-hidden": true },
    terrainDefs(),
    // Its ground, dimmed, fills what the table leaves of the frame.
    box(0, 0, 8000, 8000, groundFill(table.ground, setting.look), { opacity: 0.4 }),
    tableArt(table),
    setting.zones.map((zone) => zoneArt(zone)),
    setting.sides.map(({ name, exit }) => exit && exitArt(table, exit, looks.get(name) ?? 0)),
    items.map(itemArt),
    units.map((unit) =>
      unit.side
        ? !unit.gone && placed(unitArt(unit, looks.get(unit.side)), unit)
        : unit.objective && placed(objectiveArt(unit), unit),
    ),
  );
}
