// Pieces that the companion's pages share.
import { get } from "../api.js";
import { h } from "../dom.js";
import { oddsBars } from "../widgets/odds.js";

/** @import { Rules } from "../widgets/types.js" */
/** @import { DesignEntry, Outlook } from "./types.js" */

const KINDS = { hfv: "HFVs", car: "Cars", bike: "Bikes", pedestrian: "On foot" };

/** @param {Outlook} outlook */
export function outlookCard({ title, chances, mean_damage: mean, exact }) {
  const rows = chances.map(({ outcome, chance, share }) => ({
    label: outcome,
    chance: exact && chance.length < 12 ? chance : share,
  }));
  return h(
    "section",
    { class: "card outlook" },
    h(
      "header",
      { class: "row spread" },
      h("b", {}, title, !exact && [" ", h("span", { class: "tag" }, "estimated")]),
      mean !== null && h("span", { class: "muted small" }, `${mean.toFixed(1)} points on average`),
    ),
    oddsBars(rows),
  );
}

/** For the titles of rules, and to mark those that are ours. @returns {Promise<Rules>} */
export async function ruleIndex() {
  const { rules } = await get("/rules");
  return Object.fromEntries(rules.map((/** @type {{id: string}} */ rule) => [rule.id, rule]));
}

/** The designs that can be fielded. @returns {Promise<DesignEntry[]>} */
export async function fieldable() {
  const { designs } = await get("/designs");
  return designs.filter((/** @type {DesignEntry} */ design) => !design.problem);
}

/** The garage's designs, then the stock ones by kind. @param {DesignEntry[]} designs @param {string} chosen */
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

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
