// The round's offers, and the force that will go on one of them.
import { find, h } from "../dom.js";
import { count, dollars, listOf, signed } from "../format.js";
import { toast } from "../notices.js";
import { chanceOf, chancesFor, percentOf, troubleMeasuring } from "./chances.js";
import { linkTo, stepButton } from "./controls.js";
import { forceOf, forcePicker } from "./force.js";
import { loanOffer, repairAllButton } from "./hangar.js";
import { gradeTag, jobKind, jobMap, jobStakes, jobTerms } from "./job_card.js";
import { askHowToFight } from "./ways_to_fight.js";

/** @import { Chances } from "./chances.js" */
/** @import { Job, Report } from "./types.js" */

/** What the sponsor wants, and how long there is to get it. @param {Report} report */
function outlook(report) {
  const { round, rounds, confidence, confidence_needed: needed, is_finale: finale } = report;
  const short = needed - confidence;
  if (finale)
    return short > 0
      ? `The sponsor wanted confidence of ${needed}, so even a win will not save the programme. There is still pride.`
      : "The sponsor is convinced. Win this, and the HFV is adopted. Money is no use afterwards, so spend it.";
  if (report.best_confidence < needed)
    return `Too few jobs are left to reach confidence ${needed}, so the HFV will not be adopted. Fight on for pride, or give up.`;
  if (short > 0 && round === rounds - 1)
    return `This is the last job before the final trial, and you need ${short} more confidence.`;
  const left = count(rounds - round, "job");
  return short > 0
    ? `Win ${short} more confidence in the ${left} before the final trial, and then win that.`
    : `The sponsor is convinced. Keep it so through ${rounds - round === 1 ? "one more job" : `the next ${left}`}, and be fit for the final trial.`;
}

/** What will be lost if the round is played now. @param {Report} report */
function leftBehind({ machines }) {
  const names = machines.filter((each) => each.left_behind).map((each) => each.name);
  return names.length ? `${listOf(names)} will be lost for good unless you recover it first.` : "";
}

/** @param {Report} report @param {Job} job @param {Chances} chances */
function offer(report, job, chances) {
  const whyNot = chances.reply?.why_not;
  const warning = chances.reply?.warnings?.[job.id] ?? "";
  const warnings = [leftBehind(report), chances.reply?.warning ?? "", warning];
  const onclick = () =>
    whyNot ? toast(whyNot, "warning") : askHowToFight(report, job, forceOf(report), warnings);
  return h(
    "article",
    { class: "card job", "data-key": job.id, "aria-label": job.title },
    jobMap(job),
    h("header", {}, jobKind(job), h("h3", {}, job.title)),
    h("div", { class: "stakes" }, jobStakes(job), chanceOf(chances, job.id)),
    h(
      "button",
      {
        class: "primary",
        "aria-label": `Take this job: ${job.title}`,
        "aria-disabled": Boolean(whyNot),
        onclick,
      },
      "Take this job…",
    ),
    h(
      "div",
      { class: "small-print" },
      h("p", { class: "message warning" }, warning),
      h("p", { class: "briefing" }, job.briefing),
      jobTerms(job, report.is_finale),
    ),
  );
}

/** On a phone the offers are one above another, so these set them side by side. @param {Job} job @param {Chances} chances */
const glance = (job, chances) =>
  h(
    "button",
    { onclick: () => find(`.job[data-key="${CSS.escape(job.id)}"]`).scrollIntoView() },
    gradeTag(job.grade),
    h("b", {}, percentOf(chances, job.id)),
    h("small", {}, dollars(job.pay)),
    h("small", {}, `${signed(job.confidence_if_won)} confidence`),
  );

/** @param {Report} report */
const costOfRest = ({ confidence_if_rested: change, wages }) =>
  `${-change} confidence, and ${dollars(wages)} in wages`;

/** @param {Report} report @param {string} [kind] */
function restButton(report, kind) {
  const { rest, confidence, confidence_if_rested: change, wages } = report;
  const fatal = confidence + change <= 0 ? "The sponsor will cancel the programme." : "";
  const unpaid = wages > report.cash ? "Anyone whom you cannot pay will leave." : "";
  const question = `Rest for this round? It costs ${costOfRest(report)}, and cannot be undone. ${fatal} ${unpaid} ${leftBehind(report)}`;
  return !rest.why_not && stepButton(rest, "Rest this round…", { kind, ask: [question, "Rest"] });
}

/** @param {Report} report @param {string} kind */
const giveUpButton = ({ give_up: giveUp }, kind) =>
  stepButton(giveUp, "Give up…", {
    kind,
    ask: ["End the campaign here? This cannot be undone.", "Give up"],
  });

/** For a team that has nothing to send. @param {Report} report */
export function wayOut(report) {
  const { round, machines, pilots, recruits, repair_all: plan } = report;
  if (round === 1 && !machines.length) return linkTo("hangar", "Buy a machine", "primary");
  const mobile = machines.some((machine) => !machine.why_grounded);
  if (
    mobile &&
    pilots.every((pilot) => pilot.why_unfit) &&
    recruits.some(({ hire }) => !hire.why_not)
  )
    return linkTo("crew", "Hire a crew", "primary");
  if (!mobile && plan.repairs.length) return linkTo("hangar", "To the hangar", "primary");
  return restButton(report, "primary") || giveUpButton(report, "");
}

/** @param {Report} report */
function otherWays(report) {
  const resting = `Wounds heal and rebuilding is finished, for ${costOfRest(report)}.`;
  return h(
    "div",
    { class: "row other-ways" },
    restButton(report),
    !report.rest.why_not && h("span", { class: "hint grow" }, resting),
    giveUpButton(report, "quiet"),
  );
}

/** @param {Report} report */
export function jobBoard(report) {
  const { offers, machines, force_limit: limit } = report;
  const chances = chancesFor(forceOf(report));
  const warnings = [chances.reply?.why_not, chances.reply?.warning, leftBehind(report)].filter(
    Boolean,
  );
  const stuck = !report.force.length;
  return [
    h(
      "header",
      { class: "heading" },
      h("h2", {}, report.is_finale ? "The final trial" : "Choose a job"),
      h("p", { class: "muted" }, outlook(report)),
    ),
    loanOffer(report),
    h(
      "section",
      { class: "card picking", "aria-label": "Your force", tabindex: -1 },
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, "Your force", machines.length > limit && h("small", {}, ` at most ${limit}`)),
        repairAllButton(report, "small"),
      ),
      forcePicker(report),
      warnings.length > 0 &&
        h(
          "p",
          { class: "message warning" },
          warnings.join(" "),
          stuck && [
            " Try the ",
            h("a", { href: "#hangar" }, "hangar"),
            " or the ",
            h("a", { href: "#crew" }, "crew"),
            ".",
          ],
        ),
      troubleMeasuring(chances),
    ),
    offers.length > 1 &&
      h(
        "div",
        { class: "at-a-glance" },
        offers.map((job) => glance(job, chances)),
      ),
    h(
      "div",
      { class: offers.length === 1 ? "offers single" : "offers" },
      offers.map((job) => offer(report, job, chances)),
    ),
    otherWays(report),
  ];
}
