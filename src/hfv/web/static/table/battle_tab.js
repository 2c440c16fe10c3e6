// The tab about the battle: its terms, who plays it, and the links that let them in.
import { downloadLink, link } from "../api.js";
import { fill, find, h } from "../dom.js";
import { words } from "../format.js";
import { printButton } from "../widgets/print_kit.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { seatLink } from "../widgets/seat_link.js";
import { sharingPanel } from "../widgets/sharing.js";
import { sideTerms } from "../widgets/side_terms.js";
import { Seats } from "./seats.js";
import { deadlineOf } from "./status.js";

/** @import { Scene } from "./scene.js" */
/** @import { Battle } from "./types.js" */

/** @param {Battle} battle */
export function exportButton({ id, may_save: allowed }) {
  return (
    allowed &&
    h(
      "a",
      { class: "button", href: downloadLink("/battles/{id}/save", { id }), download: true },
      "Export the save",
    )
  );
}

export class BattleTab {
  /** @type {Battle | null} */
  #battle = null;

  /** @param {Scene} scene @param {(request: Promise<Battle>) => unknown} send */
  constructor(scene, send) {
    this.scene = scene;
    this.seats = new Seats(send);
    this.seats.addEventListener("change", () => this.#draw());
  }

  /** @param {Battle} battle */
  show(battle) {
    this.#battle = battle;
    this.#draw();
  }

  #draw() {
    const battle = this.#battle;
    const { scene } = this;
    const { setting } = scene;
    if (!battle) return;
    fill(
      find("#about"),
      h(
        "div",
        { class: "stack" },
        h("p", {}, setting.description, " ", deadlineOf(setting)),
        setting.rule_set && h("p", { class: "row" }, "Rule set:", ruleSetBadge(setting.rule_set)),
        setting.sides.map((side, place) =>
          h(
            "div",
            {},
            h(
              "div",
              { class: "row spread" },
              h("b", { class: "grow" }, scene.badge(side.name), side.name),
              this.seats.chooser(battle, side.name),
            ),
            sideTerms(side, battle.position.score.sides[place], battle.position.units),
          ),
        ),
        linksOf(this.seats, battle),
        h(
          "div",
          { class: "row" },
          printButton("/battles/{id}/print", battle.id, { label: "Print the kit…" }),
          exportButton(battle) ||
            h(
              "p",
              { class: "hint" },
              "The save holds secrets, so it is the owner's alone until the end.",
            ),
        ),
        h(
          "p",
          { class: "hint" },
          `Dice are ${battle.dice === "typed" ? "typed in" : "rolled by the server"}. `,
          h(
            "a",
            { href: link(`/rules?battle=${battle.id}`), target: "hfv-rules" },
            "The rules of this battle",
          ),
        ),
        h(
          "ul",
          { class: "hint", "aria-label": "Options" },
          Object.entries(setting.options).map(([id, value]) =>
            h("li", {}, `${setting.rules[id].title}: ${words(value)}`),
          ),
        ),
      ),
    );
  }
}

/** @param {Seats} seats @param {Battle} battle */
const linksOf = ({ links: given, refresh }, { players }) =>
  given &&
  h(
    "div",
    { class: "stack" },
    sharingPanel(given.sharing, refresh),
    given.links
      .filter(({ side }) => side === null || players[side] === "remote")
      .map((each) => seatLink(each)),
  );
