// The chances to hit, as they stand for the order being drafted.
import { h } from "../dom.js";
import { capital, signed, words } from "../format.js";

/** @import { Draft } from "./order_draft.js" */
/** @import { Gun, Order, Preview } from "./types.js" */

/** @param {Order} order */
export const isFiring = ({ action }) => action === "shoot" || action === "walk";

/** @param {Draft} draft @param {Gun[]} guns */
export function draftedShot({ fields }, guns) {
  const gun = guns.find((each) => each.mount === fields.mount);
  const target = gun?.targets.find((each) => each.unit === fields.target);
  return gun && target && isFiring(fields) ? { gun, target } : null;
}

/**
 * The weapons as they bear after the order's move, and with its aim. What the move meets may stop
 * the shot, and only the order's own odds allow for that. An order that is refused has no chance.
 * @param {Draft} draft @param {Preview | null} preview
 * @returns {Gun[]}
 */
export function gunsFor(draft, preview) {
  if (!preview) return draft.choices.weapons;
  const { weapons, odds, hits, why_not: whyNot } = preview;
  const shot = draftedShot(draft, weapons);
  const overruled = whyNot || (odds && (odds.exact || hits.length > 0));
  if (!shot || !overruled) return weapons;
  return weapons.map((gun) => ({
    ...gun,
    targets: gun.targets.map((each) =>
      each === shot.target ? { ...each, volley_chance: odds?.hit ?? null } : each,
    ),
  }));
}

/**
 * What fires at what, for beside the big button, since the chips may be scrolled out of sight.
 * @param {Draft} draft @param {Gun[]} guns @param {() => void} showChips
 */
export function shotSummary(draft, guns, showChips) {
  const shot = draftedShot(draft, guns);
  if (!shot) return null;
  const { gun, target } = shot;
  const { aim } = draft.fields;
  const aimedAt = draft.units[target.unit].places.find(({ place }) => place === aim);
  const figures = [
    `Range ${target.range}`,
    ...target.modifiers.map(([amount, name]) => `${signed(amount)} ${name}`),
  ];
  return h(
    "div",
    { class: "shot", role: "group", "aria-label": "The shot" },
    h(
      "p",
      {},
      h("b", {}, capital(gun.name)),
      " at ",
      h("b", {}, draft.units[target.unit].name),
      aimedAt && `, ${words(aimedAt.place)} (armour ${aimedAt.steel + aimedAt.plastic})`,
      ". ",
      h("span", { class: "muted" }, figures.join(", ")),
    ),
    h("button", { type: "button", class: "small", onclick: showChips }, "Change"),
  );
}
