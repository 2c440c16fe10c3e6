// The parts in which a job is shown, on the board and afterwards.
import { tablePicture } from "../art/table_picture.js";
import { h } from "../dom.js";
import { dollars, signed } from "../format.js";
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
    "div",
    { class: "map", "data-key": `map-${job.id}`, "data-own-children": true },
    picture.cloneNode(true),
  );
}

/** @param {Job} job */
export const jobKind = ({ kind, kind_name: name, grade }) =>
  h("p", { class: "kind" }, kind !== "finale" && [tag(GRADES[grade], grade), " "], name);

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

/** @param {Job} job */
export function jobTerms({ orders, bonus, most_bounty: bounty, enemy, known, returning }) {
  /** @type {Map<string, number>} */
  const alike = new Map();
  for (const line of known) alike.set(line, (alike.get(line) ?? 0) + 1);
  return h(
    "dl",
    { class: "terms" },
    h("dt", {}, "To win"),
    h("dd", {}, orders),
    bonus && [h("dt", {}, "Bonus"), h("dd", {}, h("b", {}, dollars(bonus.pay)), `: ${bonus.text}`)],
    bounty > 0 && [h("dt", {}, "Bounty"), h("dd", {}, "Up to ", h("b", {}, dollars(bounty)), ", win or lose")],
    h("dt", {}, "Enemy"),
    h(
      "dd",
      {},
      h("b", {}, enemy),
      returning.length > 0 && [" ", tag("bad", "you have met")],
      h(
        "ul",
        {},
        [...alike].map(([line, number]) => h("li", {}, number > 1 && `${number} × `, line)),
      ),
    ),
  );
}
