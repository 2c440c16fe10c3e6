// The debrief of a finished battle: its dialog, and the ways from it to the replay and to a file.
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { saveBlob } from "../download.js";
import { toast } from "../notices.js";
import { jobName, wayBack } from "../widgets/job_bar.js";
import { debriefPage } from "./debrief_page.js";
import { debriefSections } from "./debrief_sections.js";
import { verdictOf } from "./ending.js";
import { refuse } from "./outbox.js";

/** @import { BattleView } from "./battle_view.js" */
/** @import { Hindsight } from "./debrief_sections.js" */
/** @typedef {import("../types.js").Schemas["Debrief"]} Debrief */
/** @typedef {Debrief["turning_points"][number]} TurningPoint */

const [PHONE_PX, SMALL_PX] = [600, 1000];
const dialog = h("dialog", { id: "debrief", "aria-labelledby": "debrief-title" });

/** @param {BattleView} view */
export function connectDebrief({ feed }) {
  document.body.append(dialog);
  // The last order may be taken back on another page.
  feed.addEventListener("change", () => feed.battle?.position.result || dialog.close());
}

/** @param {BattleView} view */
export async function openDebrief(view) {
  const { feed, scene } = view;
  const debrief = await get("/battles/{id}/debrief", { id: view.id }).catch(refuse);
  const { battle } = feed;
  if (!debrief || !battle?.position.result || view.replay) return;
  const hindsight = { scene, battle, log: feed.eventsUpTo(), debrief };
  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick) =>
    h("button", { type: "button", class: "small", onclick }, label);
  fill(
    dialog,
    h(
      "header",
      {},
      h("h2", { id: "debrief-title" }, `Debrief: ${verdictOf(battle)}`),
      button("Save as a page", () => save(view, hindsight)),
      button("Close", () => dialog.close()),
    ),
    jobName && h("p", { class: "row spread" }, jobName, wayBack("primary")),
    debriefSections(
      hindsight,
      (point, contents) =>
        h(
          "button",
          { type: "button", onclick: () => watch(view, point) },
          contents,
          h("span", { class: "watch" }, "▶", h("span", { class: "visually-hidden" }, " Watch it")),
        ),
      innerWidth < PHONE_PX ? 1.7 : innerWidth < SMALL_PX ? 1.35 : 1,
    ),
  );
  if (!dialog.open) dialog.showModal();
}

/** @param {BattleView} view @param {TurningPoint} point */
function watch(view, { step, title, text }) {
  dialog.close();
  view.toggleReplay();
  view.replay?.showMoment({ step, title, text, back: () => openDebrief(view) });
  // On a phone, the desk may have been scrolled up over the table.
  scrollTo(0, 0);
}

/** @param {BattleView} view @param {Hindsight} hindsight */
async function save({ scene, tabs }, hindsight) {
  const name = `${scene.setting.name} debrief`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  try {
    saveBlob(await debriefPage(hindsight, tabs.logOptions), `${name}.html`);
  } catch {
    toast("The page could not be saved, since the server cannot be reached. Try again.");
  }
}
