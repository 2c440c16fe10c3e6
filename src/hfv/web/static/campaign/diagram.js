// A machine's body diagram. The sheets have one for an HFV; this adds cars and bikes, from above.
import { unitPortrait } from "../art/units.js";
import { s } from "../dom.js";
import { capital, count } from "../format.js";
import { bodyDiagram } from "../widgets/sheet.js";

/** @import { SheetUnit } from "../widgets/types.js" */
/** @typedef {Record<string, [string, number, number]>} Outlines Each part's, and its middle. */

/** The floor is drawn as the band behind the roof. @type {Outlines} */
const CAR = {
  front: ["M24 3H56L63 10V26H17V10Z", 40, 15],
  left: ["M17 28H28V72H17Z", 22.5, 50],
  right: ["M52 28H63V72H52Z", 57.5, 50],
  roof: ["M30 28H50V54H30Z", 40, 41],
  floor: ["M30 56H50V72H30Z", 40, 64],
  rear: ["M17 74H63V90L59 95H21L17 90Z", 40, 84],
};
const CAR_WHEELS = "M10 12h5v16h-5zM65 12h5v16h-5zM10 70h5v16h-5zM65 70h5v16h-5z";

/** @type {Outlines} */
const BIKE = {
  front: ["M36 2H44V14L52 20V27H28V20L36 14Z", 40, 20],
  left: ["M26 29H31V68H26L19 58V38Z", 25, 48],
  right: ["M54 29H49V68H54L61 58V38Z", 55, 48],
  roof: ["M33 29H47V51H33Z", 40, 40],
  floor: ["M33 53H47V68H33Z", 40, 60],
  rear: ["M30 70H50L46 84H44V96H36V84H34Z", 40, 77],
};
const HANDLEBARS = "M16 21h10v4H16zM54 21h10v4H54z";

/** Parts with criticals are numbered. @param {SheetUnit} unit */
export function machineDiagram(unit) {
  if (unit.kind === "hfv") return bodyDiagram(unit);
  if (unit.kind === "car") return vehicleDiagram(unit, CAR, CAR_WHEELS);
  return unit.kind === "bike" ? vehicleDiagram(unit, BIKE, HANDLEBARS) : unitPortrait(unit);
}

/** @param {SheetUnit} unit @param {Outlines} outlines @param {string} trim */
function vehicleDiagram({ criticals, wrecked }, outlines, trim) {
  const parts = Object.entries(outlines).map(([part, [d, x, y]]) => {
    // A hit that came from neither side in particular is shown on the left.
    const hits = criticals.filter(([where]) => (where === "side" ? "left" : where) === part).length;
    return s(
      "g",
      { class: wrecked ? "useless" : hits > 0 && "struck", "data-part": part },
      s("title", {}, `${capital(part)}: ${count(hits, "critical")}`),
      s("path", { d }),
      hits > 0 && s("text", { x, y: y + 4.5 }, hits),
    );
  });
  return s(
    "svg",
    {
      class: "body-diagram",
      viewBox: "0 0 80 98",
      role: "img",
      "aria-label": "Criticals on each part",
    },
    s("path", { class: "trim", d: trim }),
    parts,
  );
}
