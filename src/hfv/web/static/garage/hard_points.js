// The vehicle with a button at each hard point. It is drawn on a sheet 100 wide.
import { box, disc, group, mirrored, path } from "../art/shapes.js";
import { unitArt } from "../art/units.js";
import { h, s } from "../dom.js";
import { capital, words } from "../format.js";

/** @import { Catalogue, Design, Problem } from "./types.js" */

const DEPTH = 104;

/** @param {string} place @param {number[]} right */
const pair = (place, [x, y, toX, toY]) => ({
  [`left-${place}`]: [100 - x, y, 100 - toX, toY],
  [`right-${place}`]: [x, y, toX, toY],
});

/**
 * Each mount's spot on the figure, then the middle of its button.
 * @type {Record<string, number[]>}
 */
const PLACES = {
  ...pair("shoulder", [62, 17, 85.5, 8]),
  ...pair("body", [55, 30, 85.5, 25]),
  ...pair("arm", [65.5, 35, 85.5, 42]),
  ...pair("hand", [65.5, 52, 85.5, 59]),
  ...pair("leg", [57, 69, 85.5, 76]),
  ...pair("wing", [61, 31, 85.5, 25]),
  ...pair("side", [64, 62, 85.5, 59]),
  ...pair("passive", [58, 80, 85.5, 76]),
  ...pair("fairing", [56, 37, 85.5, 30]),
  "both-hands": [50, 58, 50, 96],
  hood: [50, 30, 50, 8],
  roof: [47, 48, 14.5, 42],
  turret: [53, 56, 85.5, 42],
  passive: [50, 79, 50, 96],
  hands: [60, 42, 85.5, 30],
};

/** From behind, so that its left is on the left. */
function walker() {
  const [armour, joint] = ["var(--hull)", "var(--joint)"];
  return s(
    "g",
    { class: "walker" },
    group(
      "translate(50 0)",
      mirrored(() => [
        path("M2.5 46L9 46L10.5 61L4.5 61Z", joint),
        path("M3.5 63L11 62L10.5 80L4.5 80Z", armour),
        disc(7.4, 61.5, 3.2, joint),
        path("M3.5 80H11.5L14 86H2.5Z", joint),
        box(14.6, 27, 4, 10, joint),
        path("M12 31H18.5L19 47H12.6Z", armour),
        box(15.6, 51.5, 5, 7, joint, { rx: 1.5 }),
        path("M7.5 12H15L18.5 16V23H8.5Z", armour),
      ]),
      box(0, 39, 8, 6, joint),
      path("M-8.5 41H8.5L7 47L2.5 50H-2.5L-7 47Z", armour),
      box(0, 11.5, 8, 7, joint, { rx: 2 }),
      path("M-9 14H9L10 28L6.5 37H-6.5L-10 28Z", armour),
      box(0, 20.5, 9, 7, joint, { rx: 1 }),
    ),
  );
}

/**
 * @param {Design} design
 * @param {Catalogue} catalogue
 * @param {Problem[]} problems
 * @param {(mount: string) => void} choose
 */
export function diagram(design, catalogue, problems, choose) {
  const { kind, id, "hard-points": layout } = catalogue.chassis[design.chassis];
  const points = catalogue.mounts[layout].map(({ name }) => {
    const fitted = design.weapons.filter((each) => each.mount === name);
    const faulty = problems.some((problem) => problem.mount === name);
    return {
      name,
      fitted,
      faulty,
      state: faulty ? "faulty" : fitted.length ? "armed" : "",
      place: PLACES[name],
    };
  });
  const figure =
    kind === "hfv"
      ? walker()
      : s(
          "g",
          {
            class: "from-above",
            transform: `translate(50 53) scale(${kind === "pedestrian" ? 12 : 8})`,
          },
          unitArt({ kind, chassis: id }, 1),
        );
  return [
    s(
      "svg",
      { viewBox: `0 0 100 ${DEPTH}`, "aria-hidden": true },
      figure,
      points.map(({ name, state, place: [x, y, toX, toY] }) =>
        s(
          "g",
          { class: `spot ${state}`, onclick: () => choose(name) },
          s("path", {
            d: `M${x} ${y}L${toX === 50 ? toX : toX - Math.sign(toX - 50) * 14} ${toY}`,
          }),
          s("circle", { cx: x, cy: y, r: 4.5, class: "reach" }),
          s("circle", { cx: x, cy: y, r: 1.9 }),
        ),
      ),
    ),
    points.map(({ name, fitted, faulty, state, place: [, , x, y] }) =>
      h(
        "button",
        {
          class: `hard-point ${state}`,
          "data-key": name,
          "data-mount": name,
          onclick: () => choose(name),
          style: { left: `${x}%`, top: `${(100 * y) / DEPTH}%` },
        },
        h("small", {}, faulty && "✕ ", capital(words(name))),
        h(
          "span",
          {},
          fitted.map((each) => catalogue.weapons[each.weapon].name).join(" + ") || "empty",
        ),
      ),
    ),
  ];
}
