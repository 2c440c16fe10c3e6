// The second step: each side's units and budget.
import { looksOf, sideBadge } from "../art/sides.js";
import { unitPortrait } from "../art/units.js";
import { h } from "../dom.js";
import { dollars } from "../format.js";
import { toast } from "../notices.js";
import { provenance } from "../saving.js";
import { changed, work } from "./draft.js";
import { button, checkbox, field, listOf, numberInput, select, upTo } from "./fields.js";
import { kit } from "./library.js";
import { startingPlace } from "./placing.js";
import { roster } from "./roster.js";
import { costOf, likenessOf, nameOf, skillOf } from "./things.js";

/** @import { Entry, Side, Unit } from "./types.js" */

const CHART = "performance-chart";
const KINDS = {
  hfv: "Stock HFVs",
  car: "Stock cars",
  bike: "Stock bikes",
  pedestrian: "Stock pedestrians",
  unarmed: "Trucks, civilians and bare chassis",
};

/** @param {Entry} entry */
const groupOf = (entry) => (entry.design.weapons?.length ? entry.kind : "unarmed");

/** The design last picked for each side, by its place. @type {string[]} */
const picked = [];

/** @param {number} side @param {Entry} entry */
export function muster(side, { design }) {
  /** @type {Unit} */
  const unit = {
    design,
    skill: Math.min(design.skill ?? 3, work.draft.skill_cap),
    ...startingPlace(side),
  };
  work.plan.sides[side].units.push(unit);
  return unit;
}

/** @param {number} side @param {Entry} entry */
export function enlist(side, entry) {
  const [own, cap] = [entry.design.skill ?? 0, work.draft.skill_cap];
  if (own > cap)
    toast(
      `${entry.name} has skill ${own}, but the skill cap holds it to ${cap}. ` +
        "Raise the cap, and then the unit's skill.",
      "warning",
    );
  work.chosen = muster(side, entry);
  changed();
}

/** @param {Side} side @param {number} number @param {number} left Dollars. */
function designPicker(side, number, left) {
  const { designs } = roster;
  const offered = [
    ...designs.filter((entry) => !entry.stock),
    ...Object.keys(KINDS).flatMap((kind) =>
      designs.filter((entry) => entry.stock && groupOf(entry) === kind),
    ),
  ];
  const chosen = () => offered.find((entry) => entry.id === picked[number]) ?? offered[0];
  const option = (/** @type {Entry} */ entry) =>
    h(
      "option",
      { value: entry.id, selected: entry === chosen() },
      `${entry.name}, ${dollars(entry.cost)}${entry.cost > left ? " (over budget)" : ""}`,
      !entry.stock && ` · ${provenance(entry, designs)}`,
    );
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => {
    picked[number] = currentTarget.value;
  };
  const group = (/** @type {string} */ label, /** @type {Entry[]} */ entries) =>
    entries.length > 0 && h("optgroup", { label }, entries.map(option));
  const picker = h(
    "select",
    { "aria-label": `Design for ${side.name}`, onchange },
    group(
      "Your garage",
      designs.filter((entry) => !entry.stock),
    ),
    Object.entries(KINDS).map(([kind, label]) =>
      group(
        label,
        designs.filter((entry) => entry.stock && groupOf(entry) === kind),
      ),
    ),
  );
  return h(
    "div",
    { class: "row" },
    h("span", { class: "field grow" }, picker),
    h(
      "button",
      { "aria-label": `Add to ${side.name}`, onclick: () => enlist(number, chosen()) },
      "Add",
    ),
  );
}

/** @param {Side} side @param {number} number @param {number} look @param {() => unknown} findFight */
function force(side, number, look, findFight) {
  const spent = side.units.reduce((sum, unit) => sum + costOf(unit), 0);
  const left = (side.budget ?? Infinity) - spent;
  const balance =
    side.budget === undefined ? "" : `, ${dollars(Math.abs(left))} ${left < 0 ? "over" : "left"}`;
  return h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, sideBadge(look), " ", side.name),
    h(
      "div",
      { class: "row end spread" },
      field(
        "Budget, $",
        numberInput(side, "budget", { min: 0, max: 100_000_000, placeholder: "no limit" }),
        "money",
      ),
      h(
        "span",
        { class: left < 0 ? "small bad" : "small muted" },
        `${dollars(spent)} spent${balance}`,
      ),
    ),
    // Above the list, so that a new row does not come under the finger.
    designPicker(side, number, left),
    side.units.length > 0 &&
      listOf(side.units, (unit) => [
        unitPortrait(likenessOf(unit), look),
        nameOf(unit),
        unit.convoy && h("span", { class: "tag" }, "convoy"),
        unit.arrives && h("span", { class: "tag" }, `turn ${unit.arrives}`),
        h("span", { class: "cost" }, `skill ${skillOf(unit)} · ${dollars(costOf(unit))}`),
      ]),
    number === 0 &&
      side.units.length > 0 &&
      side.units.length <= kit.most_designs &&
      h("div", {}, button("Find a fight for these", findFight)),
  );
}

/** @param {() => unknown} findFight Makes a new battle for the first side's units. */
export function forcesPanel(findFight) {
  const { sides } = work.plan;
  const looks = looksOf(sides.map((side) => side.name));
  const { left_out: leftOut, rule_set_id: id } = roster;
  const garage = id ? `/garage?rule_set=${id}` : "/garage";
  return [
    h(
      "div",
      { class: "row end spread" },
      field("Skill cap", select(work.draft, "skill_cap", upTo(6))),
      h("a", { href: garage }, "Design your own in the garage"),
    ),
    checkbox("Play with the performance chart", roster.options[CHART] === "on", (on) => {
      work.plan.options = { ...work.plan.options, [CHART]: on ? "on" : "off" };
    }),
    leftOut.length > 0 &&
      h("p", { class: "hint" }, `Not legal under these rules: ${leftOut.join(", ")}.`),
    sides.map((side, number) => force(side, number, looks.get(side.name) ?? 0, findFight)),
  ];
}
