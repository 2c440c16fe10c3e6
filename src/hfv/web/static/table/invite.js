// The Invite button: one press seats a friend, lets in the home network, and shows the link.
import { fill, find, h, s, set } from "../dom.js";
import { allowTimeToSee, oneAtATime } from "../gestures.js";
import { playerName } from "../widgets/players.js";
import { seatLink } from "../widgets/seat_link.js";
import { letInHomeNetwork, sharingPanel } from "../widgets/sharing.js";

/** @import { Schemas } from "../types.js" */
/** @import { BattleView } from "./battle_view.js" */
/** @import { Battle } from "./types.js" */

const ICON = "M10 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M3 21a7 6 0 0 1 14 0M20 7v6M17 10h6";

/** @param {Battle} battle */
export const hasRemotePlayers = ({ players }) => Object.values(players).includes("remote");

/** A bot's side that is still in the battle, or else one that shares this page. @param {Battle} battle */
function sideForAFriend({ players, position, you }) {
  const fighting = position.score.sides.filter(({ beaten }) => !beaten).map(({ side }) => side);
  const sides = [...(position.result ? [] : fighting), ...Object.keys(players)];
  return sides.find((side) => players[side] !== "here") ?? you.sides.at(-1);
}

export class Invitation {
  #button = h("button", {
    id: "invite",
    type: "button",
    class: "small",
    hidden: true,
    "aria-haspopup": "dialog",
    onclick: oneAtATime(() => this.#open()),
  });
  #dialog = h("dialog", {
    id: "invitation",
    "aria-labelledby": "invitation-title",
    onclose: () => this.#draw(),
  });
  /** The side that the press gave away, and who had it. @type {[string, string] | null} */
  #taken = null;

  /** @param {BattleView} view */
  constructor({ feed, scene, battleTab: { seats } }) {
    this.feed = feed;
    this.scene = scene;
    this.seats = seats;
    find("#status .controls").prepend(this.#button);
    document.body.append(this.#dialog);
    feed.addEventListener("change", () => feed.battle && seats.follow(feed.battle));
    for (const source of [feed, seats]) source.addEventListener("change", () => this.#draw());
    feed.addEventListener("chat", () => this.#draw());
  }

  async #open() {
    const { feed, seats } = this;
    const { battle } = feed;
    if (!battle) return;
    const side = hasRemotePlayers(battle) ? null : sideForAFriend(battle);
    this.#taken = side ? [side, battle.players[side]] : null;
    await seats.refresh();
    if (!seats.links?.reachable) await letInHomeNetwork();
    if (side) await seats.give(side, "remote");
    await seats.refresh();
    this.#dialog.showModal();
    this.#draw();
    find("form button", HTMLElement, this.#dialog).focus();
    allowTimeToSee();
  }

  #draw() {
    const { battle } = this.feed;
    const { links } = this.seats;
    if (!battle || !links) return;
    document.body.classList.add("may-invite");
    const invited = hasRemotePlayers(battle);
    const label = !invited ? "Invite a friend" : links.reachable ? "Friends" : "Let friends in";
    fill(
      set(this.#button, {
        hidden: false,
        "aria-label": label,
        title: label,
        "data-invited": invited,
        "data-open": links.reachable,
      }),
      s(
        "svg",
        { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
        s("path", { d: ICON }),
      ),
      h("span", {}, label),
    );
    fill(this.#dialog, this.#dialog.open && this.#contents(battle, links));
  }

  /** @param {Battle} battle @param {Schemas["Links"]} links */
  #contents(battle, { links, reachable, sharing }) {
    const linkFor = (/** @type {string | null} */ side) =>
      links.filter((link) => link.side === side);
    const invited = Object.keys(battle.players).filter((side) => battle.players[side] === "remote");
    return h(
      "div",
      { class: "stack" },
      h(
        "form",
        { method: "dialog", class: "row spread" },
        h("h2", { id: "invitation-title" }, "Invite a friend"),
        h("button", { class: "small" }, "Back to the table"),
      ),
      invited.map((side) =>
        h(
          "section",
          { class: "invited", "data-key": side, "aria-label": side },
          h("div", { class: "stack" }, this.#standing(side, reachable)),
          linkFor(side).map((link) => seatLink(link, { codeOnShow: reachable })),
        ),
      ),
      sharingPanel(sharing, this.seats.refresh),
      h(
        "details",
        { open: !invited.length },
        h("summary", {}, "Other sides, and spectators"),
        h(
          "div",
          { class: "stack" },
          Object.keys(battle.players).map((side) =>
            h(
              "div",
              { class: "row spread" },
              h("b", { class: "grow" }, this.scene.badge(side), side),
              this.seats.chooser(battle, side),
            ),
          ),
          linkFor(null).map((link) => seatLink(link)),
        ),
      ),
    );
  }

  /** @param {string} side @param {boolean} reachable */
  #standing(side, reachable) {
    const { lines } = this.feed;
    const came = lines
      .slice(lines.findLastIndex(({ kind }) => kind === "rematch") + 1)
      .some((line) => line.role === "seat" && line.side === side);
    const before = this.#taken?.[0] === side && !came && this.#taken[1];
    return [
      h("h3", {}, "Your friend plays ", this.scene.badge(side), side),
      h(
        "p",
        { class: came && reachable ? "good" : "muted", role: "status" },
        !reachable
          ? "Their device is shut out. The battle waits for their moves."
          : came
            ? "✓ Your friend has joined."
            : "Have them scan the code or open the link. The battle waits for their moves.",
      ),
      before &&
        h(
          "button",
          { type: "button", class: "small", onclick: () => this.seats.give(side, before) },
          before === "here" ? "Play it here again" : `Give it back to the ${playerName(before)}`,
        ),
    ];
  }
}
