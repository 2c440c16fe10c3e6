// What a battle came to, on one screen: the result, the crews, the machines, salvage and pay.
import { h } from "../dom.js";
import { capital, count, dollars, listOf, signed, words } from "../format.js";
import { toast } from "../notices.js";
import { damageTrack } from "../widgets/sheet.js";
import { campaign, take } from "./campaign.js";
import { price, signedDollars, stepButton, tag } from "./controls.js";
import { machineDiagram } from "./diagram.js";
import { entryRow, totalOf } from "./ledger.js";
import { resaleInWords, spareInWords } from "./store.js";

/** @import { Child } from "../dom.js" */
/** @import { Aftermath, Fact, Report, Seat } from "./types.js" */

/** @param {Extract<Fact, {fact: "casualty"}>} casualty @returns {Child} */
function harmDone({ harm, limb, die }) {
  const rolled = die ? ` (rolled ${die})` : "";
  const [tone, text] = {
    hurt: ["muted", "Hurt, but it will leave no mark."],
    ejected: ["muted", "Ejected."],
    injured: ["worn", "Injured, and less skilful for now."],
    "knocked-out": ["worn", `Knocked out${rolled}, and must rest.`],
    limb: ["bad", `Lost the ${words(limb ?? "limb")}.`],
    killed: ["bad", `Killed${rolled}.`],
  }[harm];
  return h("b", { class: tone }, text, " ");
}

/** @param {Fact} fact @param {number} pilot @returns {Child} */
function crewNews(fact, pilot) {
  if (!("pilot" in fact) || fact.pilot !== pilot) return null;
  if (fact.fact === "casualty") return harmDone(fact);
  if (fact.fact !== "mileage") return null;
  return [
    `Mileage ${signed(fact.gained)}. `,
    fact.advanced && tag("good", `Now ${capital(fact.trade)} ${fact.skill}`),
  ];
}

/** @param {Extract<Fact, {fact: "damaged"}>} damaged @returns {Child} */
const damageDone = ({ points, criticals, wrecked, left_behind: left }) => [
  wrecked && h("b", { class: "bad" }, "Wrecked. "),
  left && h("b", { class: "bad" }, "Left on the field. "),
  points > 0 && `Lost ${count(points, "point")}. `,
  criticals.length > 0 && h("span", { class: "worn" }, `${capital(criticals.join(", "))}.`),
];

/** @param {Report} report @param {Aftermath} aftermath @param {Seat} seat @param {number} place */
function entrant(report, { facts, coming_facts: coming, result }, seat, place) {
  const sheet = report.machines.find((each) => each.id === seat.machine)?.sheet;
  const all = [...facts, ...coming];
  const own = all.filter((fact) => "machine" in fact && fact.machine === seat.machine);
  const damaged = own.find((fact) => fact.fact === "damaged");
  const { "took-out": victims = [], end } = result.team[place];
  const lost = own.some((fact) => fact.fact === "machine-lost");
  const ends = coming.some((fact) => fact.fact === "ended");
  const news = [
    victims.length > 0 && `Took out ${listOf(victims)}. `,
    ...all.map((fact) => crewNews(fact, seat.pilot)),
  ].filter(Boolean);
  return h(
    "li",
    { "data-key": seat.machine },
    sheet && machineDiagram(sheet),
    h(
      "div",
      {},
      h("h4", {}, report.machine_names[seat.machine]),
      sheet && damageTrack({ ...sheet, increments: [] }),
      h(
        "p",
        {},
        end === "left" && "Got away. ",
        damaged ? damageDone(damaged) : "No new damage. ",
        lost && h("b", { class: "bad" }, " Lost for good."),
        damaged?.left_behind && !lost && !ends && " Recover it in the hangar, or lose it.",
      ),
      h("p", {}, h("b", {}, report.pilot_names[seat.pilot]), news.length > 0 && [": ", news]),
    ),
  );
}

/** @param {Aftermath["salvage"][number]} lot */
function lotRow({ spare, owner, cost, picked, pick }) {
  const onclick = () => (pick.why_not ? toast(pick.why_not, "warning") : take(pick.step));
  return h(
    "button",
    {
      class: "lot",
      role: "checkbox",
      "aria-checked": picked,
      "aria-disabled": Boolean(pick.why_not),
      onclick,
    },
    h("i", { "aria-hidden": true }, picked && "✓"),
    h(
      "span",
      {},
      h("b", {}, capital(spare.name)),
      ` from ${owner}`,
      h("small", {}, spareInWords(spare)),
      spare.resale && h("small", {}, `Sells for ${resaleInWords(spare.resale)}.`),
    ),
    h("span", { class: "num" }, price(cost), cost > 0 && h("small", {}, "to take")),
  );
}

/** @type {(one: Aftermath["salvage"][number], other: typeof one) => number} */
const dearestFirst = (one, other) => (other.spare.resale?.[1] ?? 0) - (one.spare.resale?.[1] ?? 0);

/** @param {Aftermath} aftermath */
function salvage({ salvage: lots, most_salvage: most, result }) {
  const picked = lots.filter((lot) => lot.picked).length;
  const none = result["holds-field"]
    ? "There is nothing worth taking."
    : result.won
      ? "None: the team won, but did not stay to hold the field."
      : "None: only the side that holds the field takes salvage.";
  return h(
    "section",
    { class: "card salvage" },
    h(
      "h3",
      {},
      "Salvage",
      lots.length > 0 &&
        h("small", {}, most === 1 ? " pick one" : ` pick up to ${most}: ${picked} picked`),
    ),
    lots.length > 0 &&
      !picked &&
      lots.every((lot) => lot.pick.why_not) &&
      h("p", { class: "message warning" }, lots[0].pick.why_not),
    lots.length ? [...lots].sort(dearestFirst).map(lotRow) : h("p", { class: "muted" }, none),
  );
}

/** @param {Report} report @param {Aftermath} aftermath */
function pay({ cash, job, pilot_names: names }, { coming_entries: entries, coming_facts, result }) {
  const total = totalOf(entries);
  return h(
    "section",
    { class: "card pay" },
    h("h3", {}, "Pay"),
    h(
      "table",
      { class: "money" },
      h("tbody", {}, entries.map(entryRow)),
      h(
        "tfoot",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "row" }, `Cash becomes ${dollars(cash + total)}`),
          h("th", { class: "num" }, signedDollars(total)),
        ),
      ),
    ),
    job?.bonus &&
      !result["bonus-met"] &&
      h("p", { class: "hint" }, `Bonus missed: ${job.bonus.text}`),
    !result.won &&
      !result.engaged &&
      h("p", { class: "hint" }, "A team that never engaged is not paid."),
    coming_facts.map(
      (fact) =>
        fact.fact === "pilot-left" &&
        h(
          "p",
          { class: "message warning" },
          `${names[fact.pilot]} cannot be paid, and will leave.`,
        ),
    ),
  );
}

/** @param {Report} report @param {Aftermath} aftermath */
function sponsor({ confidence }, { coming_facts: coming }) {
  const change = coming.find((fact) => fact.fact === "confidence");
  if (!change) return null;
  const why = change.why === "won-without-hfv" ? "No HFV took part" : "";
  return h(
    "p",
    { class: "sponsor" },
    h("span", {}, "Confidence "),
    h(
      "b",
      { class: change.by > 0 ? "good" : change.by < 0 && "bad" },
      change.now === confidence ? `stays at ${confidence}` : `${confidence} → ${change.now}`,
    ),
    h("small", {}, why),
  );
}

/** @param {Report} report */
export function aftermathScreen(report) {
  const { aftermath, job, force } = report;
  if (!aftermath || !job) return null;
  const { result, how_it_ended: ending, replay_url: replay } = aftermath;
  return [
    h(
      "header",
      { class: `card result ${result.won ? "won" : "lost"}` },
      h(
        "div",
        { class: "grow" },
        h("h2", {}, result.won ? "Job won" : "Job lost"),
        h(
          "p",
          {},
          h("b", {}, job.title),
          `. ${ending} `,
          replay && h("a", { href: replay }, "Replay"),
        ),
      ),
      sponsor(report, aftermath),
    ),
    h(
      "div",
      { class: "reckoning" },
      h(
        "section",
        { class: "card team" },
        h("h3", {}, "The team"),
        h(
          "ul",
          {},
          force.map((seat, place) => entrant(report, aftermath, seat, place)),
        ),
      ),
      salvage(aftermath),
      pay(report, aftermath),
    ),
  ];
}

/** The hangar is next, if there is work for it. */
function goOn() {
  const { phase, machines } = campaign.report;
  if (phase === "preparing" && machines.some(({ faults }) => faults.length))
    location.hash = "hangar";
}

/** @param {Report} report */
export function settleButton({ aftermath, round }) {
  if (!aftermath) return null;
  const { settle, salvage: lots, coming_facts: coming } = aftermath;
  const ends = coming.some((fact) => fact.fact === "ended");
  const forgotten =
    !ends && !lots.some((lot) => lot.picked) && lots.some((lot) => !lot.pick.why_not);
  return stepButton(settle, ends ? "Hear the verdict" : `Settle up and start round ${round + 1}`, {
    kind: "primary",
    ask: forgotten ? ["You have picked no salvage. Leave it all behind?", "Leave it"] : undefined,
    after: goOn,
  });
}
