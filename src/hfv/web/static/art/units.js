// Walkers, cars, bikes and pedestrians, from above.
import { s } from "../dom.js";
import { box, disc, group, INK, inked, line, mirrored, NO_LINE, path } from "./shapes.js";
import { emblem, lookOf } from "./sides.js";
import { GUNMETAL, guns, isLauncher } from "./weapons.js";

/** @import { Schemas } from "../types.js" */
/** @import { Likeness } from "../widgets/types.js" */
/** @typedef {{paint: string, shade: string, steel: string, glass: string, side: number}} Livery */

const TYRE = "#1f1d1b";
const SHINE = { stroke: "none", opacity: 0.28 };
const BULK = /** @type {Record<string, number>} */ ({ "light-hfv": 0.9, "heavy-hfv": 1.12 });

/** @param {Likeness} unit @param {Livery} livery */
function walker(unit, { paint, shade, steel, glass, side }) {
  const crouched = unit.posture === "crouched";
  const bulk = BULK[unit.chassis ?? ""] ?? 1;
  const leg = (/** @type {number} */ x, /** @type {number} */ y) =>
    s(
      "g",
      { class: x < 0 ? "left-foot" : "right-foot" },
      box(x, y / 2, 0.95, Math.abs(y), steel),
      group(
        `translate(${x} ${y})`,
        path("M-.8-.5L-.65-1.1H-.2L0-.7L.2-1.1H.65L.8-.5L.6 1H-.6Z", shade),
        box(0, 0.2, 0.7, 0.8, steel, { rx: 0.15 }),
      ),
    );
  const knees = () => [
    box(1.9, 2.5, 1.3, 1.3, shade, { rx: 0.2 }),
    line("M.9 0L2.1-2.6", INK, 1.55),
    line("M.9 0L2.1-2.6", steel, 1.3),
    disc(2.1, -2.6, 0.85, paint),
  ];
  const top = [
    mirrored(() => [
      box(3.05, -0.7, 0.75, 1.8, steel),
      box(3, -1.7, 1.05, 1.3, shade, { rx: 0.25 }),
      path("M2.55-2.3L2.65-2.9H3.35L3.45-2.3Z", steel),
    ]),
    guns(unit, "middle"),
    unit.cargo?.length ? box(0, -2.8, 2.2, 1.5, "#f5b52e", { rx: 0.2 }) : null,
    box(0, 1.55, 2.3, 0.9, GUNMETAL, { rx: 0.2 }),
    mirrored(() => [
      path(`M1.2-.8L2.9-.75L3.6-.1V.8L3 ${1.3 * bulk}H1.2Z`, shade),
      path("M1.2-.8L2.9-.75L3.6-.1H1.2Z", "#fff", SHINE),
    ]),
    group(
      `scale(${bulk})`,
      path("M-.8-2H.8L1.6-.8V.9L1 1.6H-1L-1.6.9V-.8Z", paint),
      path("M-.8-2L-1.6-.8V.9L-1.2 1.3V-.7Z", "#fff", SHINE),
      path("M-.55-1.7H.55L.9-.75H-.9Z", glass),
      emblem(side, 0, 0.4, 0.8),
    ),
    guns(unit, "top"),
  ];
  if (crouched) return [mirrored(knees), group("translate(0 .5) scale(.74)", top)];
  return [leg(-1.3, -2.7), leg(1.3, 2.7), guns(unit, "low"), top];
}

/** On its back, so that the whole figure shows. @param {Livery} livery */
function fallenWalker({ paint, shade, steel, glass, side }) {
  const limb = (/** @type {string} */ d) => [line(d, INK, 1.1), line(d, steel, 0.85)];
  return group(
    "rotate(28) scale(.92)",
    limb("M-.6.4L-1.5 1.9L-1.3 3.3"),
    limb("M.6.4L1.9 1.5L2.3 3"),
    limb("M-1.6-1.8L-3-1.3L-3.5.2"),
    limb("M1.6-1.8L3-2.2L3-3.6"),
    box(-1.4, 3.5, 1.5, 0.8, shade, { rx: 0.2 }),
    box(2.5, 3.2, 1.5, 0.8, shade, { rx: 0.2 }),
    [
      [-1.5, 1.9],
      [1.9, 1.5],
      [-3.5, 0.3],
      [3, -3.6],
    ].map(([x, y]) => disc(x, y, 0.55, shade)),
    box(0, 0.4, 2, 0.9, shade, { rx: 0.25 }),
    mirrored(() => box(1.8, -1.9, 1.3, 1.3, shade, { rx: 0.3 })),
    box(0, -3, 1.4, 1.3, paint, { rx: 0.4 }),
    box(0, -3.05, 1, 0.4, glass),
    path("M-1.5-2.5H1.5L1.3-.7L.7.1H-.7L-1.3-.7Z", paint),
    emblem(side, 0, -1.3, 0.75),
  );
}

/** @param {Likeness} unit @param {Livery} livery */
function car(unit, { paint, shade, steel, glass, side }) {
  const sleek = unit.chassis === "interceptor";
  const body = sleek
    ? "M-.8-3.85H.8L1.55-2.7L1.7 2.9L1.4 3.7H-1.4L-1.7 2.9L-1.55-2.7Z"
    : "M-1.35-3.45H1.35L1.62-3V3.3L1.3 3.7H-1.3L-1.62 3.3V-3Z";
  return [
    mirrored(() => [
      box(1.6, -2.2, 0.7, 1.4, TYRE, { rx: 0.2 }),
      box(1.6, 2.3, 0.75, 1.55, TYRE, { rx: 0.2 }),
    ]),
    !sleek &&
      path("M-1.7-3.3L-1.5-3.95L-1-3.6L-.5-3.95L0-3.6L.5-3.95L1-3.6L1.5-3.95L1.7-3.3Z", steel),
    path(body, paint),
    mirrored(() => [
      box(0.5, -2.4, 0.3, 1.9, shade, NO_LINE),
      box(sleek ? 0.75 : 1.1, -3.25, 0.45, 0.25, "#fff4c2", NO_LINE),
    ]),
    path("M-1.3-1.2Q0-1.7 1.3-1.2L1.25 2.2Q0 2.55-1.25 2.2Z", glass),
    box(0, 0.65, 2.2, 2.1, paint, { rx: 0.25 }),
    box(-0.85, 0.65, 0.3, 1.9, "#fff", SHINE),
    box(0, 3.35, sleek ? 3.7 : 2.6, 0.55, shade, { rx: 0.1 }),
    unit.weapons?.some((each) => each.mount === "turret") && disc(0, 0.3, 1, steel),
    emblem(
      side,
      0,
      unit.weapons?.some((each) => ["roof", "turret"].includes(each.mount)) ? 2.75 : 0.7,
      0.8,
    ),
    guns(unit),
  ];
}

/** A cab, and a load under canvas. @param {Likeness} unit @param {Livery} livery */
function truck(unit, { paint, shade, steel, glass, side }) {
  return [
    mirrored(() => [-2.7, 1.5, 2.9].map((y) => box(1.65, y, 0.7, 1.2, TYRE, { rx: 0.2 }))),
    box(0, -3.8, 3.4, 0.35, steel, { rx: 0.1 }),
    box(0, -2.5, 3.1, 2.4, paint, { rx: 0.45 }),
    path("M-1.3-3.25H1.3L1.2-2.65H-1.2Z", glass),
    mirrored(() => box(1.8, -2.9, 0.4, 0.2, steel)),
    box(0, 1.4, 3.6, 5, shade, { rx: 0.15 }),
    box(0, 1.4, 3, 4.5, unit.wrecked ? paint : "#d9cfb2", { rx: 0.3 }),
    line("M-1.5-.1h3M-1.5 2.9h3", shade, 0.18),
    disc(0, 1.4, 1.15, paint),
    emblem(side, 0, 1.4, 0.75),
    guns(unit),
  ];
}

/** Round and pale, with no armour to show. @param {Likeness} unit @param {Livery} livery */
function civilianCar(unit, { paint, steel, glass, side }) {
  return [
    mirrored(() => [-2, 2].map((y) => box(1.4, y, 0.55, 1.15, TYRE, { rx: 0.2 }))),
    [-3.3, 3.3].map((y) => box(0, y, 2.5, 0.4, steel, { rx: 0.2 })),
    box(0, 0, 3, 6.5, unit.wrecked ? paint : "#efe8d8", { rx: 1.1 }),
    mirrored(() => disc(0.85, -2.8, 0.25, "#ffe27a")),
    box(0, 0.4, 2.5, 3.8, glass, { rx: 0.8 }),
    box(0, 0.55, 2.2, 2.3, paint, { rx: 0.45 }),
    emblem(side, 0, 0.55, 0.75),
    guns(unit),
  ];
}

const CARS = /** @type {Record<string, typeof car>} */ ({ truck, "civilian-car": civilianCar });

/** @param {Likeness} unit @param {Livery} livery */
function bike(unit, { paint, shade, steel, glass, side }) {
  const down = unit.posture === "fallen";
  const wheel = (/** @type {number} */ y) =>
    down
      ? [disc(-0.3, y, 1.15, TYRE), disc(-0.3, y, 0.6, steel)]
      : box(0, y, 0.7, 2.1, TYRE, { rx: 0.35 });
  const rider = [
    mirrored(() => line("M.7.1L1.15-.7L1-1.35", INK, 0.45)),
    s("ellipse", { cy: 0.35, rx: 1.05, ry: 0.7, fill: shade }),
    disc(0, -0.05, 0.58, "#f4f0e6"),
    path("M-.45-.3Q0-.85.45-.3Z", glass),
  ];
  return group(
    down ? "rotate(14)" : "",
    wheel(-2.6),
    wheel(2.6),
    guns(unit),
    path("M0-2.7L.75-1.7L.55 0L.85 1.4L.6 2.7H-.6L-.85 1.4L-.55 0L-.75-1.7Z", paint),
    line("M-1.2-1.3L0-1.55L1.2-1.3", steel, 0.25),
    emblem(side, 0, 1.8, 0.58),
    down ? group("translate(1 .4) rotate(70) scale(.85)", rider) : rider,
  );
}

/** @param {Likeness} unit @param {Livery} livery */
function pedestrian(unit, { paint, shade, side }) {
  if (unit.out_of_fight) {
    return [
      line("M-.9.9L0 0L.2 1M-.6-.6L.3-.2L.9.4", shade, 0.4),
      line("M0 0L.3-.3", paint, 0.7),
      disc(0.62, -0.62, 0.35, "#d9b38c"),
    ];
  }
  if (unit.chassis === "civilian") {
    return [
      disc(0, 0, 1.25, "#efe8d8"),
      mirrored(() => disc(0.78, -0.42, 0.22, "#d9b38c")),
      s("ellipse", { cy: 0.15, rx: 0.98, ry: 0.52, fill: paint }),
      disc(0, 0, 0.55, "#6b4a2e"),
      emblem(side, 0, 0, 0.36, "#efe8d8"),
    ];
  }
  const tube = unit.weapons?.some(isLauncher);
  return [
    disc(0, 0, 1.25, paint),
    s("ellipse", { cy: 0.15, rx: 0.95, ry: 0.5, fill: shade }),
    unit.weapons?.length ? box(0.65, -0.45, tube ? 0.42 : 0.2, tube ? 2.3 : 1.7, GUNMETAL) : null,
    disc(-0.05, 0, 0.58, "#f4f0e6"),
    emblem(side, -0.05, 0, 0.4),
  ];
}

/** @param {number} x @param {number} y @param {number} size */
export const flame = (x, y, size) =>
  group(
    `translate(${x} ${y}) scale(${size})`,
    path(
      "M0-1.4C.3-.7 1-.4.9.35C.8 1.2-.8 1.2-.9.35C-.95-.1-.6-.3-.5-.75C-.2-.5-.1-.8 0-1.4Z",
      "#f2711c",
      NO_LINE,
    ),
    path("M0-.3C.3.1.5.3.4.6C.3 1-.3 1-.4.6C-.45.3-.1.1 0-.3Z", "#ffe27a", NO_LINE),
  );

/**
 * One counter, facing north. The faint rectangle is its true footprint.
 * @param {Likeness} unit
 * @param {number} [side]
 */
export function unitArt(unit, side = 0) {
  const look = lookOf(side);
  const livery = unit.wrecked
    ? { paint: "#57504a", shade: "#36322e", steel: "#45413d", glass: INK, side }
    : {
        paint: look.paint,
        shade: look.shade,
        steel: "#a9acb0",
        glass: unit.kind === "hfv" ? "#c9f7ff" : "#1d2b36",
        side,
      };
  if (unit.kind === "pedestrian") return s("g", {}, inked(pedestrian(unit, livery)));
  const width = unit.kind === "hfv" ? 8 : 4;
  const skidding = unit.out_of_control && !unit.wrecked;
  const figure =
    unit.kind === "car"
      ? (CARS[unit.chassis ?? ""] ?? car)(unit, livery)
      : unit.kind === "bike"
        ? bike(unit, livery)
        : unit.posture === "fallen"
          ? fallenWalker(livery)
          : walker(unit, livery);
  return s(
    "g",
    {},
    unit.wrecked && s("ellipse", { rx: width / 2 + 1, ry: 4.8, fill: INK, opacity: 0.4 }),
    skidding && mirrored(() => line("M1.3 3Q2.9 5.5 1.1 7T1.8 10.5", INK, 0.6, { opacity: 0.6 })),
    box(0, 0, width, 8, "#000", {
      "fill-opacity": 0.22,
      rx: 0.3,
      stroke: skidding ? INK : look.paint,
      "stroke-width": skidding ? 0.55 : 0.16,
    }),
    skidding &&
      box(0, 0, width, 8, "none", {
        stroke: "#ffd21f",
        "stroke-width": 0.55,
        "stroke-dasharray": 0.8,
      }),
    !unit.wrecked && path("M-.9-4L0-4.9L.9-4Z", look.paint),
    inked(skidding ? group("rotate(-11)", figure) : figure),
    unit.wrecked && [flame(-0.5, -1.6, 1.1), flame(0.7, 1.5, 0.8)],
  );
}

/** @param {Likeness} unit @param {number} [side] */
export function unitPortrait(unit, side = 0) {
  const viewBox = unit.kind === "pedestrian" ? "-2.2 -2.2 4.4 4.4" : "-5 -5.2 10 10";
  return s("svg", { class: "portrait", viewBox, "aria-hidden": true }, unitArt(unit, side));
}

/**
 * What the catalogue lacks, such as a weapon of the house rules, is drawn as a plain gun.
 * @param {Schemas["Design"]} design
 * @param {string} kind
 * @param {Schemas["GarageCatalogue"]} catalogue
 * @returns {Likeness}
 */
export function likenessOfDesign({ chassis, weapons = [] }, kind, catalogue) {
  const mounted = weapons.map(({ mount, facing, weapon }) => {
    const { laser, guided, he, "armour-piercing": piercing } = catalogue.weapons[weapon] ?? {};
    return { mount, facing, laser, guided, he, armour_piercing: piercing };
  });
  return { kind, chassis, weapons: mounted };
}
