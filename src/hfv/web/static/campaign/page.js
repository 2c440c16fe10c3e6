// A campaign's page. The address's hash names the screen, so that Back and reloading keep to it.
import { fill, find, h } from "../dom.js";
import { aftermathScreen, settleButton } from "./aftermath.js";
import { battleButton, battleScreen } from "./battle_in_hand.js";
import { campaign, refresh } from "./campaign.js";
import { linkTo, stepButton } from "./controls.js";
import { crewScreen } from "./crew.js";
import { hangarButtons, hangarScreen } from "./hangar.js";
import { historyScreen, verdictScreen } from "./history.js";
import { jobBoard, wayOut } from "./job_board.js";
import { ledgerScreen } from "./ledger.js";
import { standing } from "./standing.js";
import { storeScreen } from "./store.js";

/** @import { Child } from "../dom.js" */
/** @import { Report } from "./types.js" */
/** @typedef {{label: string, draw: (report: Report) => Child, count?: number}} Screen */

const LOOK_AGAIN_MS = 3000;

/** The first screen is whatever the round has come to. @type {Record<Report["phase"], Screen>} */
const STAGES = {
  preparing: { label: "Jobs", draw: jobBoard },
  fighting: { label: "Battle", draw: battleScreen },
  aftermath: { label: "Aftermath", draw: aftermathScreen },
  over: { label: "Verdict", draw: verdictScreen },
};

/** @param {Report} report @returns {Record<string, Screen>} */
const screensOf = ({ phase, machines, store }) => ({
  jobs: STAGES[phase],
  hangar: {
    label: "Hangar",
    draw: hangarScreen,
    count: phase === "preparing" ? machines.filter(({ faults }) => faults.length).length : 0,
  },
  crew: { label: "Crew", draw: crewScreen },
  store: { label: "Store", draw: storeScreen, count: phase === "preparing" ? store.length : 0 },
  ledger: { label: "Ledger", draw: ledgerScreen },
  history: { label: "History", draw: historyScreen },
});

/** @param {Report} report */
function screenWanted(report) {
  const named = location.hash.slice(1);
  if (Object.hasOwn(screensOf(report), named)) return named;
  return report.phase === "preparing" && !report.machines.length ? "hangar" : "jobs";
}

/** @param {Report} report @param {string} screen @returns {Child} */
function nextButtons(report, screen) {
  const { phase } = report;
  if (phase === "fighting") return battleButton(report);
  if (screen === "jobs" && phase === "preparing") return !report.force.length && wayOut(report);
  if (screen === "jobs") return phase === "aftermath" && settleButton(report);
  if (phase === "preparing")
    return screen === "hangar" ? hangarButtons(report) : linkTo("jobs", "Choose a job", "primary");
  return phase === "aftermath" && linkTo("jobs", "Back to the aftermath", "primary");
}

/**
 * @param {Report} report
 * @param {string} screen
 * @param {string} key With a new one the buttons are new, so a second Enter finds no button to press.
 */
function drawNextBar(report, screen, key) {
  const { undo, undoes } = report;
  const undoing = !undo.why_not && (screen !== "jobs" || campaign.touched);
  const next = nextButtons(report, screen);
  const bar = find("#next-bar");
  bar.hidden = !undoing && !next;
  fill(
    bar,
    undoing &&
      h(
        "div",
        { class: "undoing" },
        stepButton(undo, "Undo", { name: `Undo: ${undoes}` }),
        h("span", {}, `Last step: ${undoes}`),
      ),
    next && h("div", { class: "next", "data-key": key }, next),
  );
}

let drawn = "";

function draw() {
  const { report } = campaign;
  if (!report) return;
  const [screens, screen] = [screensOf(report), screenWanted(report)];
  const focused = document.activeElement;
  const around = focused?.closest("#screen [tabindex='-1']");
  document.title = `${screens[screen].label} · ${report.name} · HFV`;
  fill(find("#standing"), standing(report));
  fill(
    find("#screens"),
    Object.entries(screens).map(([name, { label, count }]) =>
      h(
        "a",
        { href: `#${name}`, "aria-current": name === screen ? "page" : null, "data-key": name },
        label,
        Boolean(count) && h("small", {}, count),
      ),
    ),
  );
  const key = `${screen} ${report.round} ${report.phase}`;
  fill(find("#screen"), h("div", { class: screen, "data-key": key }, screens[screen].draw(report)));
  drawNextBar(report, screen, key);
  if (drawn && key !== drawn) scrollTo(0, 0);
  drawn = key;
  // A button goes once its work is done. The focus then stays near where it was.
  if (focused && !focused.isConnected) {
    const heir = around instanceof HTMLElement && around.isConnected ? around : find("#screen");
    heir.focus({ preventScroll: true });
  }
}

campaign.onChange = draw;
addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  draw();
});
// The link that skips to the content must not change the screen.
find(".skip").onclick = (event) => {
  event.preventDefault();
  find("#screen").focus();
};
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
addEventListener("focus", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
// A battle may end in another tab, or on a friend's machine.
setInterval(() => {
  if (campaign.report?.phase === "fighting" && !document.hidden) refresh();
}, LOOK_AGAIN_MS);
refresh();
