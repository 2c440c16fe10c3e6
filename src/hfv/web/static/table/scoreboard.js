// The score, which is always in view, and the dialog that spells out each side's goal.
import { fill, find, h } from "../dom.js";
import { listOf } from "../format.js";
import {
  aimOf,
  houseNote,
  IN_A_WORD,
  nerveOf,
  shareDone,
  sideTerms,
} from "../widgets/side_terms.js";
import { deadlineOf } from "./status.js";

/** @import { Scene } from "./scene.js" */
/** @import { Score, SideScore } from "./types.js" */

const ROOMY_CARD_PX = 240;
const ROOMY_SCREEN_PX = 600; // high

export class Scoreboard {
  #strip = find("#score");
  #dialog = find("#goals", HTMLDialogElement);

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.#strip.addEventListener("click", () => this.open());
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#strip);
    addEventListener("resize", () => this.#fit());
  }

  #fit() {
    const strip = this.#strip;
    const cramped = strip.offsetWidth < ROOMY_CARD_PX * this.scene.setting.sides.length;
    strip.classList.toggle("compact", cramped || innerHeight < ROOMY_SCREEN_PX);
    // On a phone it is pinned over the page, which must leave room for it.
    document.documentElement.style.setProperty("--score", `${strip.offsetHeight}px`);
  }

  open() {
    this.#dialog.showModal();
  }

  /** @param {Score} score */
  show({ sides }) {
    const isFirst = !find("#score ul").children.length;
    const firstOfTeam = (/** @type {SideScore} */ { side, allies }) =>
      sides.findIndex((each) => each.side === side || allies.includes(each.side));
    const byTeam = sides.toSorted((a, b) => firstOfTeam(a) - firstOfTeam(b));
    fill(
      find("#score ul"),
      byTeam.map((each) => this.#card(each)),
    );
    if (isFirst) this.#fit();
    fill(
      find("#goals-sides"),
      byTeam.map((each) => this.#inFull(each)),
      h("p", { class: "hint" }, deadlineOf(this.scene.setting)),
      houseNote(this.scene.setting, sides, this.scene.units),
    );
  }

  /** @param {SideScore} score */
  #card(score) {
    const { side, goal, goal_text: text, aims, allies } = score;
    const { scene } = this;
    const nerve = nerveOf(score);
    const team =
      allies.length > 0 &&
      h(
        "span",
        { class: "allies", title: `In one team with ${listOf(allies)}` },
        "with ",
        allies.map((ally) => [scene.badge(ally), h("span", {}, `${ally} `)]),
      );
    return h(
      "li",
      {
        "data-key": side,
        "aria-label": side,
        style: { "--side": scene.colourOf(side), "--share": `${100 * shareDone(score)}%` },
      },
      h("span", { class: "who" }, scene.badge(side), h("b", {}, side)),
      h(
        "span",
        { class: "progress" },
        h("span", { class: "word" }, IN_A_WORD[goal]),
        h("b", {}, score.progress_text),
      ),
      h("span", { class: "goal", title: text }, text),
      h(
        "span",
        { class: "extras" },
        team,
        aims.length > 0 && h("span", { class: "word" }, "Aims"),
        aims.map(aimOf),
        nerve,
      ),
    );
  }

  /** @param {SideScore} score */
  #inFull(score) {
    const { scene } = this;
    return h(
      "section",
      { "data-key": score.side },
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, scene.badge(score.side), score.side),
        h("span", { class: "row small" }, nerveOf(score), h("b", {}, score.progress_text)),
      ),
      sideTerms(scene.sideOf(score.side), score, scene.units),
    );
  }
}
