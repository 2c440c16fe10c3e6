// The desk, once the battle is over.
import { h } from "../dom.js";
import { count } from "../format.js";
import { finalNote, wayBack } from "../widgets/job_bar.js";
import { exportButton } from "./battle_tab.js";
import { openDebrief } from "./debrief.js";
import { aimsAtTheEnd, outcomeOf, verdictOf } from "./ending.js";
import { viewersSide } from "./feed.js";
import { rematchButtons } from "./rematch.js";
import { survivorsOf } from "./status.js";

/** @param {import("./battle_view.js").BattleView} view @param {import("./types.js").Battle} battle */
export function resultPanel(view, battle) {
  const back = wayBack("big primary");
  return [
    h(
      "div",
      { class: "desk-body centred" },
      h(
        "h2",
        { class: "verdict" },
        view.scene.badge(viewersSide(battle) ?? battle.position.result?.winner),
        verdictOf(battle),
      ),
      h(
        "p",
        {},
        `${outcomeOf(battle, view.tabs.told)} `,
        battle.position.turn > 0 && `It took ${count(battle.position.turn, "turn")}.`,
      ),
      h(
        "div",
        { class: "afterwards" },
        rematchButtons(battle),
        h("button", { type: "button", onclick: () => view.toggleReplay() }, "Watch the replay"),
        exportButton(battle),
      ),
      finalNote(),
      aimsAtTheEnd(view.scene, battle.position),
      survivorsOf(view.scene, battle.position),
    ),
    h(
      "footer",
      { "data-key": "debrief" },
      h(
        "button",
        { type: "button", class: back ? "" : "big primary", onclick: () => openDebrief(view) },
        "Debrief",
      ),
      back,
    ),
  ];
}
