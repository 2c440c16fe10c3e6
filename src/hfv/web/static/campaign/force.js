// The force that the player has picked for this round's job, and the controls that pick it.
import { unitPortrait } from "../art/units.js";
import { h } from "../dom.js";
import { capital, count } from "../format.js";
import { damageTrack } from "../widgets/sheet.js";
import { campaign, id } from "./campaign.js";

/** @import { Machine, Pilot, Report, Seat } from "./types.js" */

const AT_HOME = "home";
const KEY = `hfv-force-${id}`;

/** It outlasts a reload, and a visit to the garage. @type {{round: number, force: Seat[]} | null} */
let picked = JSON.parse(sessionStorage.getItem(KEY) ?? "null");

/** The usual force, until the player changes it. @param {Report} report */
export function forceOf({ round, force, machines, pilots }) {
  if (picked?.round !== round) return force;
  return picked.force.filter(
    (seat) =>
      machines.some((each) => each.id === seat.machine && !each.why_grounded) &&
      pilots.some((each) => each.id === seat.pilot && !each.why_unfit),
  );
}

/** A pilot who has another machine changes places with this one's. @param {number} machine @param {number | null} pilot */
function seat(machine, pilot) {
  const { report } = campaign;
  /** @type {Map<number, number | null>} */
  const crews = new Map(forceOf(report).map((each) => [each.machine, each.pilot]));
  for (const [other, crew] of crews) {
    if (crew === pilot) crews.set(other, crews.get(machine) ?? null);
  }
  crews.set(machine, pilot);
  const force = report.machines.flatMap(({ id: machine }) => {
    const pilot = crews.get(machine) ?? null;
    return pilot === null ? [] : [{ machine, pilot }];
  });
  picked = { round: report.round, force };
  sessionStorage.setItem(KEY, JSON.stringify(picked));
  campaign.onChange();
}

/** @param {Machine} machine @param {Pilot[]} pilots @param {number | undefined} chosen */
function crewChooser({ id: machine, name, trade }, pilots, chosen) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget: { value } }) =>
    seat(machine, value === AT_HOME ? null : Number(value));
  return h(
    "select",
    { "aria-label": `Crew of ${name}`, onchange },
    pilots.map((pilot) =>
      h(
        "option",
        { value: pilot.id, selected: pilot.id === chosen, disabled: Boolean(pilot.why_unfit) },
        `${pilot.why_unfit ? "Unfit" : `${capital(trade)} ${pilot[trade].today}`}: ${pilot.name}`,
      ),
    ),
    h("option", { value: AT_HOME, selected: chosen === undefined }, "Stays at home"),
  );
}

/** Such as "18 of 24 points, 1 critical". @param {Machine} machine */
export function conditionOf({ sheet, faults }) {
  const { points, full_points: full, criticals } = sheet;
  const notes = [
    points < full && `${points} of ${full} points`,
    criticals.length > 0 && count(criticals.length, "critical"),
    faults.some(({ repair }) => repair.kind === "replace") && "a weapon lost",
    faults.some(({ repair }) => repair.kind === "reload") && "not reloaded",
    sheet.weapons.length === 0 && "unarmed",
  ];
  return capital(notes.filter(Boolean).join(", ")) || (faults.length ? "Damaged" : "Ready");
}

/** @param {Report} report */
export function forcePicker(report) {
  const force = forceOf(report);
  return h(
    "ul",
    { class: "force" },
    report.machines.map((machine) => {
      const { name, sheet, why_grounded: grounded } = machine;
      const crew = force.find((each) => each.machine === machine.id)?.pilot;
      return h(
        "li",
        { class: crew === undefined && "at-home", "data-key": machine.id },
        unitPortrait(sheet),
        h(
          "div",
          { class: "about" },
          h("b", {}, name),
          damageTrack({ ...sheet, increments: [] }),
          !grounded &&
            h("small", { class: machine.faults.length > 0 && "worn" }, conditionOf(machine)),
        ),
        grounded
          ? h("small", { class: "bad" }, grounded)
          : crewChooser(machine, report.pilots, crew),
      );
    }),
  );
}
