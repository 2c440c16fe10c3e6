// The one thing to press next, on the way from the order on the desk to the one that is advised.
import { capital, words } from "../format.js";
import { angleOf, describeAction } from "./action_labels.js";

/** @import { Draft } from "./order_draft.js" */
/** @import { Order } from "./types.js" */

/**
 * @typedef {object} Press
 * @property {string} selector Of the control.
 * @property {string} verb
 * @property {string} name As the control has it.
 * @property {boolean} [gives] Whether it gives the order.
 */

/** @param {string} key */
const keyed = (key) => `#desk [data-key="${key}"]`;

/** @type {Press} */
export const TAP_THE_RING = {
  selector: ".layer-lesson circle",
  verb: "Tap",
  name: "the blue ring",
};

/** @returns {Press} */
export const pressTheBigButton = () => ({
  selector: "#go",
  verb: "Press the big button:",
  name: document.querySelector("#go")?.textContent ?? "",
  gives: true,
});

/** @param {number} missing Degrees still to steer. @param {number} wanted @returns {Press} */
function steer(missing, wanted) {
  if (missing % 15) return { selector: keyed("Steer"), verb: "Steer", name: angleOf(wanted) };
  const nudge = Math.abs(missing) < 45 ? 15 : 45;
  return {
    selector: keyed(`steer${Math.sign(missing) * nudge}`),
    verb: `To steer ${angleOf(wanted)}, press`,
    name: missing < 0 ? `◀ ${nudge}°` : `${nudge}° ▶`,
  };
}

/** @param {Draft} draft @param {Order} advised @returns {Press} */
export function nextPress({ order, fields, choices, units }, advised) {
  const { action, mph = 0, degrees = 0, target, aim } = advised;
  if (action !== order.action && action !== fields.action) {
    const name = describeAction(action, choices).label;
    return { selector: `#desk [data-action="${action}"]`, verb: "Press", name };
  }
  if (mph !== (order.mph ?? 0))
    return { selector: keyed("Speed"), verb: "Slide the speed to", name: `${mph} mph` };
  if (order.manoeuvre && order.manoeuvre !== "turn")
    return { selector: keyed("Path"), verb: "Set the path to", name: "Ahead or turning" };
  if (degrees !== (order.degrees ?? 0)) return steer(degrees - (order.degrees ?? 0), degrees);
  if (target !== undefined && target !== null && target !== order.target)
    return { selector: keyed(`At-${target}`), verb: "Pick", name: units[target].name };
  if (aim && aim !== order.aim)
    return { selector: keyed("Aim"), verb: "Set Aim to", name: capital(words(aim)) };
  return pressTheBigButton();
}
