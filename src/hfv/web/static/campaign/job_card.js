// The parts in which a job is shown, on the board and afterwards.
import { tablePicture } from "../art/table_picture.js";
import { h } from "../dom.js";
import { dollars, listOf, signed } from "../format.js";
import { openDialog } from "../widgets/dialog.js";
import { figures, tag } from "./controls.js";

/** @import { Job } from "./types.js" */

const GRADES = { easy: "good", even: "warn", hard: "bad" };

/** Drawing a map is slow, and the board is redrawn as its chances come. @type {Map<string, SVGElement>} */
const maps = new Map();

/** @param {Job} job */
export function jobMap(job) {
  const picture = maps.get(job.id) ?? tablePicture(job);
  maps.set(job.id, picture);
  return h(
    "button",
    {
      class: "map",
      "aria-label": `Enlarge the map of ${job.title}`,
      "data-key": `map-${job.id}`,
      "data-own-children": true,
      onclick: () => openDialog(job.title, "big-map", tablePicture(job)),
    },
    picture.cloneNode(true),
  );
}

/** @param {Job["grade"]} grade */
export const gradeTag = (grade) => tag(GRADES[grade], grade);

/** @param {Job} job */
export const jobKind = ({ kind, kind_name: name, grade }) =>
  kind !== "finale" && h("p", { class: "kind" }, gradeTag(grade), " ", name);

/** @param {Job} job */
export const jobStakes = (job) =>
  figures([
    ["Pay", [h("b", {}, dollars(job.pay)), h("small", {}, `${dollars(job.pay_if_lost)} if lost`)]],
    [
      "Confidence",
      job.kind !== "finale" && [
        h("b", {}, signed(job.confidence_if_won)),
        h("small", {}, `${signed(job.confidence_if_lost)} if lost`),
      ],
    ],
  ]);

/** Such as "3 × Renegade, Bike". @param {Job} job */
function enemyInBrief({ position: { units }, enemy }) {
  /** @type {Map<string, number>} */
  const alike = new Map();
  for (const { side, chassis_name: name } of units) {
    if (side === enemy) alike.set(name, (alike.get(name) ?? 0) + 1);
  }
  return [...alike]
    .map(([name, number]) => (number > 1 ? `${number}\u00a0×\u00a0${name}` : name))
    .join(", ");
}

/** @param {Job} job @param {boolean} open Whether there is room to list the enemy. */
export function jobTerms(job, open) {
  const { orders, bonus, most_bounty: bounty, enemy, known, returning } = job;
  /** @param {string} term @param {...import("../dom.js").Child} text */
  const row = (term, ...text) => [h("dt", {}, term), h("dd", {}, text)];
  return h(
    "dl",
    { class: "terms" },
    row(
      "Enemy",
      h(
        "details",
        { open },
        h("summary", {}, h("b", {}, enemy), `: ${enemyInBrief(job)}`),
        h(
          "ul",
          {},
          known.map((line) => h("li", {}, line)),
        ),
      ),
      returning.length > 0 &&
        h("span", { class: "worn" }, `You have met ${listOf(returning)} before.`),
    ),
    row("To win", orders),
    bonus && row("Bonus", h("b", {}, dollars(bonus.pay)), `: ${bonus.text}`),
    bounty > 0 && row("Bounty", "Up to ", h("b", {}, dollars(bounty)), ", win or lose"),
  );
}
