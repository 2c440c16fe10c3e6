// A job that has been taken, and the way back to its battle.
import { get, messageOf } from "../api.js";
import { fill, h } from "../dom.js";
import { toast } from "../notices.js";
import { openDialog } from "../widgets/dialog.js";
import { printButton } from "../widgets/print_kit.js";
import { seatLink } from "../widgets/seat_link.js";
import { sharingPanel } from "../widgets/sharing.js";
import { id } from "./campaign.js";
import { jobKind, jobMap, jobStakes, jobTerms } from "./job_card.js";
import { askHowToFight, forceInWords } from "./ways_to_fight.js";

/** @import { Report } from "./types.js" */

/** @param {string} battle */
async function invite(battle) {
  const place = h("div", { class: "stack" });
  async function showLinks() {
    const { links, reachable, sharing } = await get("/battles/{id}/links", { id: battle });
    fill(
      place,
      sharingPanel(sharing, showLinks),
      links.map((link) => seatLink(link, { codeOnShow: reachable && link.side !== null })),
    );
  }
  try {
    await showLinks();
    if (!document.querySelector("dialog.inviting"))
      openDialog("Invite a friend", "inviting", place);
  } catch (error) {
    toast(messageOf(error), "error");
  }
}

/** @param {Report} report */
export function battleButton(report) {
  const { battle, job, force } = report;
  if (!battle?.url) {
    const onclick = () => job && askHowToFight(report, job, force);
    return h("button", { class: "primary", onclick }, "Set up the battle…");
  }
  const label = battle.kind === "companion" ? "Open the companion" : "Go to the battle";
  return h("a", { class: "button primary", href: battle.url }, label);
}

/** @param {Report["battle"]} battle */
function advice(battle) {
  if (!battle?.url)
    return battle?.problem || "This job has no battle here yet. Set it up, and fight it.";
  const first = battle.kind === "companion" ? "Print the kit and lay out the table. " : "";
  return `${first}When the battle ends, its result comes back here by itself.`;
}

/** @param {Report} report */
export function battleScreen(report) {
  const { job, battle, force } = report;
  if (!job) return null;
  const friend = Object.values(battle?.players ?? {}).includes("remote");
  const change = () => askHowToFight(report, job, force);
  return [
    h(
      "header",
      { class: "heading" },
      h("h2", {}, "Out on a job"),
      h("p", { class: "muted" }, advice(battle)),
    ),
    h(
      "div",
      { class: "offers single" },
      h(
        "article",
        { class: "card job" },
        jobMap(job),
        h("header", {}, jobKind(job), h("h3", {}, job.title)),
        h("div", { class: "stakes" }, jobStakes(job)),
        h(
          "div",
          { class: "row" },
          friend && h("button", { onclick: () => invite(battle?.id ?? "") }, "Invite your friend…"),
          printButton("/campaigns/{id}/print", id, { label: "Print the kit…" }),
          battle?.url &&
            !battle.why_not_change &&
            h("button", { class: "quiet", onclick: change }, "Fight it another way…"),
        ),
        h(
          "div",
          { class: "small-print" },
          h("p", {}, `You sent ${forceInWords(report, force)}.`),
          h("p", { class: "briefing" }, job.briefing),
          jobTerms(job, true),
          h("p", { class: "hint" }, job.withdrawal),
        ),
      ),
    ),
  ];
}
