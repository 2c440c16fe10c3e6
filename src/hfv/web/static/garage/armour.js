// Extra armour: the vehicle with its thickness at each place, and the means to add to one.
import { h, pressable, s } from "../dom.js";
import { capital, dollars, words } from "../format.js";
import { changedIf } from "../widgets/marks.js";
import { MATERIALS } from "./draft.js";
import { picture } from "./picture.js";

/** @import { ArmourZone, Material, Subject, Zone } from "./types.js" */

/**
 * @typedef {object} Edits
 * @property {(zone: Zone) => void} choose
 * @property {(material: Material, zone: Zone, by: number) => void} add
 */

/** Each zone's spot on the figure, then the middle of its button. @type {Record<Zone, number[]>} */
const PLACES = {
  body: [45, 29, 14.5, 22],
  arms: [65.5, 39, 85.5, 42],
  legs: [43, 71, 14.5, 70],
  front: [50, 24, 50, 8],
  sides: [59, 47, 85.5, 42],
  roof: [47, 54, 14.5, 42],
  floor: [46, 72, 14.5, 76],
  rear: [50, 82, 50, 96],
};
/** A plate beside a car or bike, as it is seen from above. @type {Partial<Record<Zone, string>>} */
const PLATES = {
  front: "M38 21Q50 17 62 21",
  sides: "M32.5 29V79M67.5 29V79",
  rear: "M38 86H62",
};
const MOST_PIPS = 12;
const ABOUT = {
  steel: "Armour-piercing rounds ignore it, or halve it.",
  plastic: "It counts in full against everything.",
};

/** @param {ArmourZone} zone */
const totalOf = ({ own, steel, plastic }) => own + steel + plastic;

/** @param {ArmourZone} zone */
const paintOf = ({ steel, plastic }) => `var(--${plastic > steel ? "plastic" : "steel"})`;

/** A box for each point that it may have. @param {ArmourZone} zone */
function pips(zone) {
  const { own, steel, plastic, cap } = zone;
  const length = Math.max(cap, totalOf(zone));
  const kindOf = (/** @type {number} */ at) =>
    at < own ? "own" : at < own + steel ? "steel" : at < own + steel + plastic && "plastic";
  return (
    length <= MOST_PIPS &&
    h(
      "span",
      { class: "pips" },
      Array.from({ length }, (_, at) => h("i", { class: kindOf(at) })),
    )
  );
}

/** @param {ArmourZone} zone @param {Material} material @param {Edits} edits */
function stepper(zone, material, edits) {
  const points = zone[material];
  const { cost, weight, changed } = zone.prices[material];
  /** @param {string} sign @param {string} verb @param {number} by @param {boolean} allowed */
  const step = (sign, verb, by, allowed) =>
    h(
      "button",
      {
        "aria-label": `${verb} a point of ${material}`,
        "data-key": `${material}${by}`,
        "data-repeats": true,
        ...pressable(allowed, () => edits.add(material, zone.zone, by)),
      },
      sign,
    );
  return h(
    "div",
    { class: "material" },
    h(
      "div",
      {},
      h("b", {}, h("i", { class: material }), capital(material)),
      h(
        "span",
        { class: "price" },
        changedIf(changed, `${dollars(cost)} and weight ${weight} a point`),
      ),
      h("small", {}, ABOUT[material]),
    ),
    step("−", "Take off", -1, points > 0),
    h("output", { class: "num", "aria-label": `Points of ${material}` }, points),
    step("+", "Add", 1, totalOf(zone) < zone.cap),
  );
}

/** @param {ArmourZone} zone @param {Edits} edits */
function settings(zone, edits) {
  const { own, cap, also } = zone;
  const full = totalOf(zone) >= cap;
  return h(
    "div",
    { class: "plating", role: "group", "aria-label": `Armour on the ${zone.zone}` },
    h(
      "p",
      {},
      h("b", {}, `${capital(zone.zone)}: armour ${totalOf(zone)}`),
      h(
        "span",
        { class: "muted small" },
        ` The chassis gives ${own}. `,
        changedIf(zone.cap_changed, full ? "It can take no more." : `It may have ${cap} in all.`),
        also.map(([location, points]) => ` The ${words(location)} has ${points}.`),
      ),
    ),
    MATERIALS.map((material) => stepper(zone, material, edits)),
  );
}

/** @param {Subject} subject @param {Zone | null} chosen @param {Edits} edits */
export function armourPanel({ chassis, appraisal: { armour } }, chosen, edits) {
  if (!armour.length)
    return h("p", { class: "muted" }, `The ${chassis.name} can take no extra armour.`);
  const current = armour.find(({ zone }) => zone === chosen) ?? armour[0];
  const plated = armour.filter(({ steel, plastic }) => steel + plastic > 0);
  const callouts = armour.map((zone) => {
    const over = plated.includes(zone) && totalOf(zone) > zone.cap;
    return {
      state: over ? "faulty" : zone === current ? "armed" : "",
      place: PLACES[zone.zone],
      attributes: {
        "data-key": zone.zone,
        "data-zone": zone.zone,
        "aria-pressed": zone === current,
      },
      label: [
        h("small", {}, over && "✕ ", capital(zone.zone)),
        h("span", {}, h("b", {}, totalOf(zone)), zone.cap >= zone.own && ` of ${zone.cap}`),
        pips(zone),
      ],
      choose: () => edits.choose(zone.zone),
    };
  });
  return [
    picture(chassis, callouts, {
      style: Object.fromEntries(plated.map((zone) => [`--${zone.zone}`, paintOf(zone)])),
      over: plated.map(
        (zone) =>
          PLATES[zone.zone] &&
          s("path", {
            class: "plate",
            d: PLATES[zone.zone],
            transform: chassis.kind === "bike" && "translate(17.5 0) scale(.65 1)",
            stroke: paintOf(zone),
            "stroke-width": Math.min(4, zone.steel + zone.plastic),
          }),
      ),
    }),
    settings(current, edits),
  ];
}
