// On a shared page nobody's secrets are shown. Whoever is to act may ask to look at their own.
import { get } from "../api.js";
import { fill, find, set } from "../dom.js";
import { refuse } from "./outbox.js";

/** @import { Battle, BattleEvent, Position } from "./types.js" */

/** @param {Battle} battle */
const hasSecrets = ({ you: { side }, position: { markers, units } }) =>
  markers.some((marker) => marker.side === side && !marker.face_up) ||
  units.some((unit) => unit.side === side && unit.weapons.some((weapon) => weapon.lays));

export class Secrets {
  #button = find("#secrets");
  /** What is on show while they are hidden. @type {{battle: Battle, events: BattleEvent[]} | null} */
  #covered = null;
  showing = false;

  /** @param {(position: Position, events: BattleEvent[]) => void} draw */
  constructor(draw) {
    this.draw = draw;
    this.#button.addEventListener("click", () => (this.showing ? this.#hide() : this.#show()));
  }

  /** @param {Battle} battle @param {BattleEvent[]} events */
  offer(battle, events) {
    const offered = battle.you.sides.length > 1 && battle.choices && hasSecrets(battle);
    this.#covered = offered ? { battle, events } : null;
    this.#label();
  }

  withdraw() {
    this.#hide();
    this.#covered = null;
    this.#label();
  }

  async #show() {
    const covered = this.#covered;
    const told = covered && (await get("/battles/{id}", { id: covered.battle.id }).catch(refuse));
    // By now it may be the other player's move, and these would be the other's secrets.
    if (!told || covered !== this.#covered || told.version !== covered.battle.version) return;
    this.showing = true;
    this.draw(
      told.position,
      told.steps.flatMap((step) => step.events),
    );
    this.#label();
  }

  #hide() {
    const covered = this.showing && this.#covered;
    this.showing = false;
    if (covered) this.draw(covered.battle.position, covered.events);
    this.#label();
  }

  #label() {
    const side = this.#covered?.battle.you.side;
    set(this.#button, {
      hidden: !side,
      class: this.showing ? "small primary" : "small",
      title: side && `The markers and passive weapons of ${side}. Others should look away.`,
    });
    fill(this.#button, this.showing ? "Hide my secrets" : "Show my secrets");
  }
}
