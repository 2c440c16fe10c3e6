// The machines: what is broken on each, what that does, and what it costs to put right.
import { h } from "../dom.js";
import { saveFile } from "../download.js";
import { capital, count, dollars, listOf, sentence } from "../format.js";
import { openDialog } from "../widgets/dialog.js";
import { printForm } from "../widgets/print_form.js";
import { damageTrack, recordSheet } from "../widgets/sheet.js";
import { id } from "./campaign.js";
import { linkTo, price, renameButton, stepButton, tag } from "./controls.js";
import { machineDiagram } from "./diagram.js";

/** @import { Machine, Report } from "./types.js" */

const GARAGE = `/campaigns/${id}/garage`;
const VERBS = {
  recover: "Recover",
  rebuild: "Rebuild",
  critical: "Repair",
  weapon: "Repair",
  replace: "Replace",
  points: "Repair",
  reload: "Reload",
};

/** @param {Machine[]} machines */
const faultsOf = (machines) => machines.flatMap((machine) => machine.faults);

/** Whether it is of the whole machine. @param {Machine["faults"][number]["repair"]} repair */
const isMajor = ({ kind }) => kind === "recover" || kind === "rebuild";

/** Such as "rebuild" or "12 points". @param {Machine["faults"][number]["repair"]} repair */
const repairInWords = (repair) => (isMajor(repair) ? repair.kind : repair.name).toLowerCase();

/** The machines left behind that the team can pay to fetch. @param {Report} report */
const recoverable = ({ machines }) =>
  machines.filter(({ faults }) =>
    faults.some(({ repair, why_not }) => repair.kind === "recover" && !why_not),
  );

/** The one button. @param {Report} report @param {string} kind */
export function repairAllButton({ repair_all: plan }, kind) {
  const { option, repairs } = plan;
  const label = plan.complete ? "Repair everything" : "Repair what you can";
  return (
    repairs.length > 0 &&
    !option.why_not &&
    stepButton(option, `${label}: ${price(option.cost)}`, { kind })
  );
}

/** @param {Report} report */
export function hangarButtons(report) {
  if (!report.machines.length && report.take_loan.why_not && report.round === 1)
    return h("a", { class: "button primary", href: GARAGE }, "Buy a machine");
  const repair = repairAllButton(report, "primary");
  const urgent = repair || recoverable(report).length > 0;
  return [repair, linkTo("jobs", urgent ? "Jobs" : "Choose a job", urgent ? "" : "primary")];
}

/** @param {Report} report */
export const loanOffer = ({ take_loan: loan, confidence_for_loan: change }) =>
  !loan.why_not &&
  h(
    "div",
    { class: "card row spread loan" },
    h(
      "p",
      {},
      `No HFV of yours can fight this round. Just this once, the sponsor will lend you one, at a cost of ${-change} confidence.`,
    ),
    stepButton(loan, "Take the loan"),
  );

/** @param {Machine} machine @param {Machine["faults"][number]} fault @param {boolean} open */
function faultRow(machine, { repair, why_not }, open) {
  const { step, kind, name, effect, cost, overtime, need } = repair;
  const label = `${VERBS[kind]} ${price(cost)}`;
  return h(
    "li",
    { class: need, "data-key": `${kind} ${name}` },
    h(
      "div",
      {},
      h("b", {}, capital(name)),
      repair.from_store && [" ", tag("good", "from the store")],
      overtime && open && [" ", tag("warn", "overtime")],
      effect && h("small", {}, sentence(effect)),
    ),
    open &&
      stepButton({ step, why_not }, [VERBS[kind], " ", h("b", {}, price(cost))], {
        kind: "small",
        name: `${label}: ${name}, on ${machine.name}`,
      }),
  );
}

/** @param {Machine} machine */
function machineButtons({ id: machine, name, faults, repair_all: plan, scrap, why_not_refit }) {
  const question = `Strip ${name} for the store, and write off the rest? You get no money for it.`;
  return h(
    "div",
    { class: "row buttons" },
    (faults.length > 1 || !plan.complete) &&
      plan.repairs.length > 0 &&
      stepButton(
        plan.option,
        `${plan.complete ? "Repair it all" : "Repair what you can"}: ${price(plan.option.cost)}`,
      ),
    !why_not_refit &&
      h(
        "a",
        { class: "button", href: `${GARAGE}?machine=${machine}`, "aria-label": `Refit ${name}` },
        "Refit",
      ),
    !scrap.why_not &&
      stepButton(scrap, "Scrap…", {
        kind: "quiet",
        name: `Scrap ${name}…`,
        ask: [question, "Scrap"],
      }),
  );
}

/** @param {Machine} machine @param {boolean} open Whether work can be done now. */
function machineCard(machine, open) {
  const { name, sheet, faults, why_grounded: grounded } = machine;
  const weapons = sheet.weapons.map((weapon) => weapon.name).join(", ");
  return h(
    "article",
    { class: "card machine", "data-key": machine.id, "aria-label": name, tabindex: -1 },
    h(
      "header",
      {},
      h("h3", {}, name),
      renameButton("machine", machine),
      h("span", { class: "muted small" }, sheet.chassis_name),
      machine.lent && tag("", "on loan"),
      h("b", { class: "points num" }, `${sheet.points} / ${sheet.full_points}`),
    ),
    damageTrack(sheet),
    !faults.some(({ repair }) => isMajor(repair)) && h("p", { class: "message warning" }, grounded),
    h(
      "div",
      { class: "damage" },
      machineDiagram(sheet),
      faults.length
        ? h(
            "ul",
            { class: "faults" },
            faults.map((fault) => faultRow(machine, fault, open)),
          )
        : h(
            "p",
            {},
            h("b", { class: "good" }, "Nothing to repair."),
            h("small", {}, capital(weapons) || "Unarmed"),
          ),
    ),
    open && machineButtons(machine),
    h("details", {}, h("summary", {}, "Record sheet"), recordSheet(sheet)),
  );
}

function printSheets() {
  const form = printForm({
    ink: "grey",
    toScale: false,
    above: h("p", { class: "hint" }, "A sheet for each machine, with its damage marked."),
    save: ({ paper, ink }) => saveFile("/campaigns/{id}/sheets", { paper, ink }, { id }),
  });
  openDialog("Print record sheets", "printing", form);
}

/** @param {Report} report */
function workNote({ phase, machines, work_left: left, cash, overtime_percent: overtime }) {
  if (phase === "over") return "The machines, as the trials left them.";
  if (phase !== "preparing") return "The mechanics start once this job is settled.";
  if (!machines.length) return `You have ${dollars(cash)} to spend, and you need an HFV.`;
  if (!faultsOf(machines).length) return "Everything is repaired and loaded.";
  const work = `${count(left.points, "point")} and ${count(left.criticals, "critical")}`;
  return `The mechanics have time for ${work} this round. Past that, it is overtime, at ${overtime}% of the price.`;
}

/** For a team that is short of cash, a spare gun may do more than repairs. @param {Report} report */
function sparesNote({ store }) {
  const all = store.map(({ name }) => name);
  const names = [...new Set(all)].map((name) => {
    const copies = all.filter((each) => each === name).length;
    return copies > 1 ? `${name} ×${copies}` : name;
  });
  return (
    names.length > 0 &&
    h(
      "p",
      { class: "message" },
      `In the store: ${listOf(names)}. `,
      h("b", {}, "Refit"),
      " fits a spare at no charge.",
    )
  );
}

/** What the one button would do, if it cannot do everything. @param {Report} report */
function shortfall(report) {
  const { repair_all: plan, machines, store } = report;
  const { repairs, complete } = plan;
  if (complete) return null;
  // The mechanics may pass over a machine that the player would rather save.
  const passedOver = recoverable(report)
    .filter(({ id }) => !repairs.some(({ step }) => step.machine === id))
    .map(({ name }) => name);
  const rescue =
    passedOver.length > 0 &&
    `You can afford to recover ${passedOver.join(" or ")}. What is still on the field when this round is played is lost for good.`;
  const work = machines.flatMap(({ id: machine, name }) => {
    const own = repairs.filter(({ step }) => step.machine === machine);
    return own.length ? [`${name}: ${listOf(own.map(repairInWords))}.`] : [];
  });
  return h(
    "p",
    { class: "message warning" },
    work.length
      ? `There is not enough for everything. Choose for yourself, or let the mechanics see to what is most needed. ${work.join(" ")}`
      : rescue
        ? "There is not enough for everything."
        : "There is not enough for what is left. A machine that can move may fight as it is.",
    rescue && [" ", h("b", {}, rescue)],
    store.some((spare) => spare.resale) && [
      " ",
      h("a", { href: "#store" }, "Sell spares"),
      " to raise more.",
    ],
  );
}

/** @param {Report} report */
export function hangarScreen(report) {
  const { machines, repair_all: all, repair_all_without_overtime: thrifty } = report;
  const open = report.phase === "preparing";
  return [
    h(
      "header",
      { class: "heading" },
      h("h2", {}, "Hangar"),
      h("p", { class: "muted" }, workNote(report)),
      open &&
        thrifty.repairs.length > 0 &&
        thrifty.option.cost < all.option.cost &&
        stepButton(thrifty.option, `Repair without overtime: ${price(thrifty.option.cost)}`),
    ),
    loanOffer(report),
    open && shortfall(report),
    open && sparesNote(report),
    h(
      "div",
      { class: "grid machines" },
      machines.map((machine) => machineCard(machine, open)),
    ),
    h(
      "div",
      { class: "row" },
      open && h("a", { class: "button", href: GARAGE }, "Buy a machine in the garage"),
      machines.length > 0 && h("button", { onclick: printSheets }, "Print record sheets…"),
    ),
  ];
}
