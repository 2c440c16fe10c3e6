// The tab about the battle: its terms, who plays it, and the links that let them in.
import { downloadLink, get, link, put } from "../api.js";
import { fill, find, h } from "../dom.js";
import { words } from "../format.js";
import { playerOptions } from "../widgets/players.js";
import { seatLink } from "../widgets/seat_link.js";
import { sideTerms } from "../widgets/side_terms.js";
import { deadlineOf } from "./status.js";

/** @import { Schemas } from "../types.js" */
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
  /** @type {Schemas["Links"] | null} */
  #links = null;
  /** The players that the links were asked for with. */
  #linksFor = "";

  /** @param {Scene} scene @param {(request: Promise<Battle>) => unknown} send */
  constructor(scene, send) {
    this.scene = scene;
    this.send = send;
  }

  /** @param {Battle} battle */
  async show(battle) {
    this.#battle = battle;
    this.#draw();
    const players = JSON.stringify(battle.players);
    if (battle.you.role !== "owner" || players === this.#linksFor) return;
    this.#linksFor = players;
    try {
      this.#links = await get("/battles/{id}/links", { id: battle.id });
    } catch {
      this.#linksFor = ""; // so that the next change asks again
    }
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
        setting.sides.map((side, place) =>
          h(
            "div",
            {},
            h(
              "div",
              { class: "row spread" },
              h("b", { class: "grow" }, scene.badge(side.name), side.name),
              this.#player(battle, side.name),
            ),
            sideTerms(side, battle.position.score.sides[place], battle.position.units),
          ),
        ),
        this.#links && linksOf(this.#links, battle),
        h(
          "div",
          { class: "row" },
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

  /** @param {Battle} battle @param {string} side */
  #player({ id, players, you }, side) {
    if (you.role !== "owner") return null;
    /** @param {{currentTarget: HTMLSelectElement}} event */
    const onchange = ({ currentTarget }) =>
      this.send(
        put(
          "/battles/{id}/players",
          { id },
          { players: { ...players, [side]: currentTarget.value } },
        ),
      );
    return h(
      "select",
      { "aria-label": `Who plays ${side}`, onchange },
      playerOptions(players[side]),
    );
  }
}

/** @param {Schemas["Links"]} links @param {Battle} battle */
function linksOf({ links, reachable }, { players }) {
  return h(
    "div",
    { class: "stack" },
    links
      .filter(({ side }) => side === null || players[side] === "remote")
      .map((each) => seatLink(each)),
    !reachable &&
      h(
        "p",
        { class: "hint" },
        "These links work on this computer only. For other devices, start with ",
        h("code", {}, "hfv serve --host 0.0.0.0"),
        ".",
      ),
  );
}
