// The vehicle with a button at each hard point.
import { h } from "../dom.js";
import { capital, words } from "../format.js";
import { picture } from "./picture.js";

/** @import { Catalogue, Design, Problem } from "./types.js" */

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

/**
 * @param {Design} design
 * @param {Catalogue} catalogue
 * @param {Problem[]} problems
 * @param {(mount: string) => void} choose
 */
export function hardPoints(design, catalogue, problems, choose) {
  const chassis = catalogue.chassis[design.chassis];
  const points = catalogue.mounts[chassis["hard-points"]].map(({ name }) => {
    const fitted = design.weapons.filter((each) => each.mount === name);
    const faulty = problems.some((problem) => problem.mount === name);
    const weapons = fitted.map((each) => catalogue.weapons[each.weapon].name);
    return {
      state: faulty ? "faulty" : fitted.length ? "armed" : "",
      place: Object.hasOwn(PLACES, name) ? PLACES[name] : undefined,
      attributes: { "data-key": name, "data-mount": name },
      label: [
        h("small", {}, faulty && "✕ ", capital(words(name))),
        h("span", {}, weapons.join(" + ") || "empty"),
      ],
      choose: () => choose(name),
    };
  });
  return [
    picture(chassis, points),
    h("p", { class: "hint" }, "Choose a hard point to fit, load, turn, link or remove a weapon."),
  ];
}
