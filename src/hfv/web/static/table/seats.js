// Who plays each side, and the links that let them in. Only the owner has these.
import { get, put } from "../api.js";
import { h } from "../dom.js";
import { playerOptions } from "../widgets/players.js";

/** @import { Schemas } from "../types.js" */
/** @import { Battle } from "./types.js" */

/** Sends "change" whenever `links` is replaced. */
export class Seats extends EventTarget {
  /** @type {Schemas["Links"] | null} */
  links = null;
  #id = "";
  /** The players that the links were asked for with. */
  #players = "";
  #asked = 0;

  /** @param {(request: Promise<Battle>) => unknown} send */
  constructor(send) {
    super();
    this.send = send;
    // Another tab may have let others in, and a restart shuts them out.
    for (const name of ["focus", "reconnected"]) addEventListener(name, this.refresh);
  }

  /** @param {Battle} battle */
  follow({ id, you, players }) {
    if (you.role !== "owner" || JSON.stringify(players) === this.#players) return;
    this.#id = id;
    this.#players = JSON.stringify(players);
    this.refresh();
  }

  refresh = async () => {
    if (!this.#id) return;
    const asked = ++this.#asked;
    try {
      const links = await get("/battles/{id}/links", { id: this.#id });
      if (asked === this.#asked) this.links = links;
    } catch {
      this.#players = ""; // so that the next change asks again
    }
    this.dispatchEvent(new Event("change"));
  };

  /** @param {string} side @param {string} player */
  give(side, player) {
    const players = { [side]: player };
    return this.send(put("/battles/{id}/players", { id: this.#id }, { players }));
  }

  /** @param {Battle} battle @param {string} side */
  chooser({ players, you }, side) {
    /** @param {{currentTarget: HTMLSelectElement}} event */
    const onchange = ({ currentTarget }) => this.give(side, currentTarget.value);
    return (
      you.role === "owner" &&
      h("select", { "aria-label": `Who plays ${side}`, onchange }, playerOptions(players[side]))
    );
  }
}
