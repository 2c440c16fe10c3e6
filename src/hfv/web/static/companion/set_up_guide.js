// How to lay a scenario out on a real table: a labelled map, and the place of each thing.
import { arrivalArt, deploymentArt, homeArt } from "../art/goal_marks.js";
import { caption } from "../art/shapes.js";
import { looksOf, sideBadge } from "../art/sides.js";
import { tablePicture } from "../art/table_picture.js";
import { markerArt, tableOf } from "../art/terrain.js";
import { h, s } from "../dom.js";
import { capital, count, words } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @import { Briefing } from "./types.js" */

const COMPASS = ["north", "east", "south", "west"];
const MOST_NAMED = 16; // more would hide the map
const LABELS_ACROSS = 440; // the map's width, in the pixels that its captions are sized in

/** As the printed kit numbers them. @param {number} place */
const markerName = (place) => `M${place + 1}`;

/** @param {Briefing} briefing */
export function setUpMap(briefing) {
  const { setting, position } = briefing;
  const table = tableOf(setting);
  const { width, depth } = table;
  const looks = looksOf(setting.sides.map((side) => side.name));
  const lookOf = (/** @type {string} */ side) => looks.get(side) ?? 0;
  const px = Math.max(width, depth) / LABELS_ACROSS;
  const rim = 18 * px;
  const fighters = position.units.filter((unit) => unit.side);
  /** Wholly on the map. @param {string} text @param {{x: number, y: number}} at */
  const label = (text, { x, y }, down = 0) => {
    const half = 3.6 * px * text.length;
    return caption(text, { x: Math.max(half, Math.min(width - half, x)), y }, "", down);
  };
  const middles = [
    { x: width / 2, y: -rim / 2 },
    { x: width + rim / 2, y: depth / 2 },
    { x: width / 2, y: depth + rim / 2 },
    { x: -rim / 2, y: depth / 2 },
  ];
  return s(
    "svg",
    {
      class: "set-up-map",
      role: "img",
      "aria-label": `The table as it is set up, ${width} by ${depth} cm, with north at the top`,
      viewBox: `${-rim} ${-rim} ${width + 2 * rim} ${depth + 2 * rim}`,
      style: { "--px": px },
    },
    s("svg", { width, height: depth }, tablePicture(briefing)),
    setting.sides.map(({ name, home, deploy_in: corners }, place) => {
      const row = setting.sides.slice(0, place).filter((other) => other.home === home).length;
      return [
        home && homeArt(table, home, lookOf(name), row),
        corners && s("g", { opacity: 0.5 }, deploymentArt(corners, lookOf(name))),
      ];
    }),
    position.markers.map(markerArt),
    fighters.map((unit) => unit.arrival && arrivalArt(unit, lookOf(unit.side))),
    middles.map((at, edge) => caption(capital(COMPASS[edge][0]), at, "", 5)),
    position.markers.map((marker, place) => label(markerName(place), marker, -8)),
    setting.zones.map(({ name, at: [x, y] }) => label(capital(name), { x, y }, -10)),
    position.units.map((unit) => !unit.side && unit.objective && label(capital(unit.name), unit)),
    fighters.length <= MOST_NAMED &&
      fighters.map((unit) => !unit.gone && label(unit.name, unit, 22)),
  );
}

/** @param {number} cm */
const rounded = (cm) => Math.round(cm * 10) / 10;

/** @param {number} heading */
const bearing = (heading) => COMPASS[heading / 90] ?? `${heading}°`;

/** @param {Child} name @param {{x: number, y: number}} at @param {unknown[]} notes */
const row = (name, { x, y }, notes) =>
  h(
    "tr",
    {},
    h("th", { scope: "row" }, name, h("small", {}, notes.filter(Boolean).join(", "))),
    [x, y].map((cm) => h("td", { class: "num" }, rounded(cm))),
  );

/** @param {Briefing} briefing */
export function places({ setting, position: { units, markers, items } }) {
  const { width, depth, ground, areas } = tableOf(setting);
  const looks = looksOf(setting.sides.map((side) => side.name));
  const others = [...new Set(areas.map((area) => words(area.ground)))];
  return [
    h(
      "p",
      {},
      `The table is ${width} by ${depth} cm. Its ground is ${words(ground)}`,
      others.length > 0 && `, with ${others.join(" and ")} as the map shows`,
      ". Measure to the centre of each thing, in centimetres from the north-west corner.",
    ),
    setting.sides.some((side) => side.deploy_in) &&
      h(
        "p",
        { class: "hint" },
        "If you all agree, take turns to deploy anywhere in the dashed zones instead. ",
        "Tap Other ground for a unit that then starts on different ground.",
      ),
    h(
      "table",
      { class: "places" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", {}, "What"),
          ["East", "South"].map((way) => h("th", { class: "num" }, way)),
        ),
      ),
      h(
        "tbody",
        {},
        units
          .filter((unit) => unit.side)
          .map((unit) =>
            row([sideBadge(looks.get(unit.side) ?? 0), unit.name], unit, [
              unit.chassis_name,
              unit.arrival
                ? `not until turn ${unit.arrival.turn}`
                : `facing ${bearing(unit.heading)}`,
              unit.posture !== "upright" && unit.posture,
            ]),
          ),
        setting.zones.map(({ name, at: [x, y], radius, points = 1 }) =>
          row(capital(name), { x, y }, [`radius ${radius} cm`, `${count(points, "point")} a turn`]),
        ),
        items.map((item) => row(capital(item.name), item, ["to pick up"])),
        markers.map((marker, place) =>
          row(`Marker ${markerName(place)}`, marker, [
            marker.kind && words(marker.kind),
            !marker.face_up && "face down: any counter will do",
            `pointing ${bearing(marker.heading)}`,
          ]),
        ),
        setting.terrain.map((piece) =>
          row(capital(piece.name), piece, [
            `${rounded(piece.length)} by ${rounded(piece.width)} cm`,
            `pointing ${bearing(piece.heading)}`,
            piece.height_ft && `${piece.height_ft} ft high`,
          ]),
        ),
      ),
    ),
  ];
}
