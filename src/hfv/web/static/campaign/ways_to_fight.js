// The dialog that starts a job's battle: on the table, with miniatures, or by the bot.
import { post } from "../api.js";
import { h } from "../dom.js";
import { listOf } from "../format.js";
import { allowTimeToSee } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { openDialog } from "../widgets/dialog.js";
import { playerOptions } from "../widgets/players.js";
import { changing, id, refresh } from "./campaign.js";

/** @import { Job, Report, Seat } from "./types.js" */
/** @typedef {keyof typeof WAYS} Way */

const KEY = "hfv-way-to-fight";
const USUAL = { enemy: "standard", deploy: false, typed: false };
const WAYS = {
  table: ["Fight it on the table", "You give the orders, here on the screen."],
  watch: [
    "Let the bot fight it",
    "Watch, or skip to the end. The result counts. To save an HFV, the bot concedes a job that it is unlikely to win.",
  ],
  companion: ["Fight it with miniatures", "Print the kit, and the companion is your referee."],
};

/** @returns {typeof USUAL & {way: Way}} */
const lastChoice = () => ({
  way: "table",
  ...USUAL,
  ...JSON.parse(localStorage.getItem(KEY) ?? "{}"),
});

/** Such as "Picket (Ada) and Interceptor (Joe)". @param {Report} report @param {Seat[]} force */
export const forceInWords = ({ machine_names: machines, pilot_names: pilots }, force) =>
  listOf(force.map(({ machine, pilot }) => `${machines[machine]} (${pilots[pilot]})`));

/**
 * @param {Report} report
 * @param {Job} job The one in hand is set up again.
 * @param {Seat[]} force
 * @param {string[]} [warnings]
 */
export function askHowToFight(report, job, force, warnings = []) {
  const [last, { version }] = [lastChoice(), report];
  const opponent = h("select", {}, playerOptions(last.enemy));
  const deploying = h("input", { type: "checkbox", checked: last.deploy });
  const typing = h("input", { type: "checkbox", checked: last.typed });
  const step = report.job
    ? undefined
    : { do: /** @type {const} */ ("start-job"), job: job.id, force };

  /** @param {Way} way */
  async function start(way) {
    const settings = { enemy: opponent.value, deploy: deploying.checked, typed: typing.checked };
    localStorage.setItem(KEY, JSON.stringify({ way, ...settings }));
    const { enemy, deploy, typed } = way === "table" ? settings : USUAL;
    const dice = typed ? "typed" : "rolled";
    dialog.close();
    await changing(async () => {
      const { url } = await post(
        "/campaigns/{id}/battle",
        { id },
        { version, step, way, enemy, deploy, dice },
      );
      // A friend needs a link, and miniatures need the kit, which the battle's screen has.
      await (way === "companion" || enemy === "remote" ? refresh() : leaveFor(url));
    });
  }

  /** @param {Way} way */
  const choice = (way) =>
    h(
      "button",
      {
        class: way === last.way ? "way primary" : "way",
        autofocus: way === last.way,
        onclick: () => start(way),
      },
      h("b", {}, WAYS[way][0]),
      h("small", {}, WAYS[way][1]),
    );

  const dialog = openDialog(
    job.title,
    "ways",
    h(
      "div",
      { class: "stack" },
      h("p", {}, `You send ${forceInWords(report, force)}.`),
      warnings.map((warning) => h("p", { class: "message warning" }, warning)),
      choice("table"),
      h(
        "div",
        { class: "row on-the-table", role: "group", "aria-label": "On the table" },
        h("label", { class: "check" }, "Against", opponent),
        h("label", { class: "check" }, deploying, "Deploy myself"),
        h("label", { class: "check" }, typing, "Real dice"),
      ),
      choice("watch"),
      choice("companion"),
      h("p", { class: "hint" }, job.withdrawal, step && " Once you start, purchases are final."),
    ),
  );
  allowTimeToSee();
}
