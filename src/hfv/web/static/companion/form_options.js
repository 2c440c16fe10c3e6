// What the forms of the muster and the checks have in common.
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

/** The options of the rules, as chosen on the page. */
export function chosenOptions() {
  return Object.fromEntries(
    [...document.querySelectorAll("select")].flatMap((select) =>
      select.dataset.option ? [[select.dataset.option, select.value]] : [],
    ),
  );
}
