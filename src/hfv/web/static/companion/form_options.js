// What the forms of the muster and the checks have in common.
import { get } from "../api.js";
import { h } from "../dom.js";

/** @import { DesignEntry } from "./types.js" */

const KINDS = { hfv: "HFVs", car: "Cars", bike: "Bikes", pedestrian: "On foot" };

/**
 * The garage's designs, then the stock ones by kind.
 * @param {DesignEntry[]} designs
 * @param {string} chosen
 */
export function designOptions(designs, chosen) {
  const groups = [
    { label: "From your garage", members: designs.filter((each) => !each.stock) },
    ...Object.entries(KINDS).map(([kind, label]) => ({
      label,
      members: designs.filter((each) => each.stock && each.kind === kind),
    })),
  ];
  return groups.map(
    ({ label, members }) =>
      members.length > 0 &&
      h(
        "optgroup",
        { label },
        members.map(({ id, name, chassis_name: chassis }) =>
          h("option", { value: id, selected: id === chosen }, `${name} (${chassis})`),
        ),
      ),
  );
}

/**
 * In place of a design that is not among them, so that no other is shown as chosen.
 * @param {string} id
 */
export const missingDesign = (id) =>
  h("option", { value: id, selected: true, disabled: true }, "Choose another design");

/**
 * Every design, judged under a rule set and the options.
 * @param {string} ruleSet @param {Record<string, string>} options @param {AbortSignal} [patience]
 */
export async function designsUnder(ruleSet, options, patience) {
  const chart = /** @type {"on" | "off" | undefined} */ (options["performance-chart"]);
  const under = chart ? { performance_chart: chart } : {};
  return (await get("/designs", { rule_set: ruleSet, ...under }, patience)).designs;
}

const optionLists = () =>
  /** @type {HTMLSelectElement[]} */ ([...document.querySelectorAll("[data-option]")]);

/** The options of the rules, as chosen on the page. @returns {Record<string, string>} */
export const chosenOptions = () =>
  Object.fromEntries(optionLists().map((list) => [list.dataset.option, list.value]));

/** Any that is left out goes back to its default. @param {Record<string, string>} options */
export function showOptions(options) {
  for (const list of optionLists()) {
    list.value = options[list.dataset.option ?? ""];
    list.selectedIndex = Math.max(0, list.selectedIndex);
  }
}
