// The sides of a muster and their units, as fields. Each holds its text just as it was typed.
import { h, pressable } from "../dom.js";
import { designOptions, missingDesign } from "./form_options.js";

/** @import { DesignEntry } from "./types.js" */
/** @typedef {{key: number, design: string, name: string, speed: string, skill: string}} Recruit */
/** @typedef {{key: number, name: string, units: Recruit[]}} Force */
/** @typedef {{sides: Force[], designs: DesignEntry[], changed: () => void}} Roster */

const SIDE_NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "White", "Pink", "Brown"];
const MOST_UNITS = 40;
const NUMBER = { type: "number", inputmode: "numeric" };

/** @param {string} design @returns {Recruit} */
export const newRecruit = (design) => ({
  key: Math.random(),
  design,
  name: "",
  speed: "0",
  skill: "",
});

/** @param {Force[]} sides @param {string} design */
export function addSide(sides, design) {
  const name = SIDE_NAMES.find((each) => !sides.some((side) => side.name === each)) ?? "";
  sides.push({ key: Math.random(), name, units: [newRecruit(design)] });
}

/** Why this design cannot be fielded, if it cannot. @param {DesignEntry[]} designs @param {string} id */
export function whyNotField(designs, id) {
  const design = designs.find((each) => each.id === id);
  if (!design) return "That design is not in the garage; it may have been deleted.";
  return design.problem && `${design.name} cannot be fielded until it is put right in the garage.`;
}

/** @param {string} label @param {HTMLElement} control @param {string} [kind] */
const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

/**
 * The attributes of a control that edits one field.
 * @template {string} K
 * @param {Record<K, string>} owner @param {K} name @param {() => void} changed
 */
const editing = (owner, name, changed) => ({
  name,
  value: owner[name],
  oninput: (/** @type {{currentTarget: HTMLInputElement}} */ event) => {
    owner[name] = event.currentTarget.value;
    changed();
  },
});

/** @template T @param {T[]} list @param {T} member @param {() => void} changed */
const removing = (list, member, changed) => () => {
  list.splice(list.indexOf(member), 1);
  changed();
};

/** @param {Recruit} unit @param {Force} side @param {Roster} roster */
function unitRow(unit, side, { designs, changed }) {
  const why = whyNotField(designs, unit.design);
  const fit = designs.filter((each) => !each.problem);
  const remove = removing(side.units, unit, changed);
  /** @param {"name" | "speed" | "skill"} name @param {import("../dom.js").Attributes} more */
  const input = (name, more) => h("input", { ...editing(unit, name, changed), ...more });
  return h(
    "div",
    { class: "recruit", "data-key": unit.key },
    field(
      "Design",
      h(
        "select",
        { ...editing(unit, "design", changed), "aria-invalid": Boolean(why) },
        why && missingDesign(unit.design),
        designOptions(fit, unit.design),
      ),
      "design",
    ),
    h(
      "button",
      { type: "button", class: "quiet", "aria-label": "Remove this unit", onclick: remove },
      "✕",
    ),
    why && h("p", { class: "message error" }, why),
    field("Name", input("name", { maxlength: 80, placeholder: "As the design" })),
    field("Speed", input("speed", { ...NUMBER, min: 0, max: 120, required: true })),
    field("Skill", input("skill", { ...NUMBER, min: 1, max: 6, placeholder: "Own" })),
  );
}

/** @param {Roster} roster */
export function sideCards(roster) {
  const { sides, changed } = roster;
  const room = sides.flatMap((side) => side.units).length < MOST_UNITS;
  /** @param {Force} side */
  function card(side) {
    const name = { ...editing(side, "name", changed), maxlength: 80, required: true };
    const addUnit = () => {
      side.units.push(newRecruit(side.units.at(-1)?.design ?? "picket"));
      changed();
    };
    return h(
      "section",
      { class: "card stack force", "data-key": side.key },
      h(
        "div",
        { class: "row end" },
        field("Side", h("input", { ...name, name: "side" }), "grow"),
        sides.length > 2 &&
          h("button", { type: "button", onclick: removing(sides, side, changed) }, "Remove side"),
      ),
      side.units.map((unit) => unitRow(unit, side, roster)),
      h(
        "button",
        { type: "button", ...pressable(room, addUnit) },
        room ? "Add a unit" : `${MOST_UNITS} units is the limit`,
      ),
    );
  }
  const another = () => {
    addSide(sides, "wasp");
    changed();
  };
  return [
    sides.map(card),
    room &&
      sides.length < SIDE_NAMES.length &&
      h("button", { type: "button", id: "add-side", onclick: another }, "Add a side"),
  ];
}
