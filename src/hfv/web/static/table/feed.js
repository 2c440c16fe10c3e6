// The newest that the server has sent of a battle, with its whole log.
import { get } from "../api.js";

/** @import { Schemas } from "../types.js" */
/** @import { Battle, BattleEvent, Score, Step } from "./types.js" */

const CATCH_UP_MS = 4000;

/** Whose eyes the page sees with: nobody's, if it is shared or a spectator's. @param {Battle} battle */
export const viewersSide = ({ you }) => (you.sides.length === 1 ? you.sides[0] : null);

/** Sends "change" whenever `battle` is replaced, and "chat" when there is news in `chat`. */
export class Feed extends EventTarget {
  /** @type {Battle | null} */
  battle = null;
  /** @type {Step[]} */
  steps = [];
  /** As last sent, so with only the newest lines. @type {Schemas["Chat"] | null} */
  chat = null;
  /** The whole conversation. @type {Schemas["ChatLine"][]} */
  lines = [];

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
  }

  get version() {
    return this.battle?.version ?? 0;
  }

  /** A change comes twice, as a reply and from watching, and counts once. @param {Battle} battle */
  async receive(battle) {
    // The log so far was told for other eyes if a side has changed hands.
    if (
      this.battle &&
      battle.version > this.version &&
      viewersSide(battle) !== viewersSide(this.battle)
    )
      this.#take(await this.#fetch(0), 0);
    else this.#take(battle, this.version);
    if (battle.chat) this.#hear(battle.chat);
  }

  /** @param {Schemas["Chat"]} chat */
  #hear(chat) {
    const isNews = chat.lines.length || chat.rematch !== this.chat?.rematch;
    this.chat = chat;
    this.lines.push(...chat.lines);
    if (isNews) this.dispatchEvent(new Event("chat"));
  }

  /** Ask for whatever has been missed. */
  async catchUp() {
    await this.receive(await this.#fetch(this.version, AbortSignal.timeout(CATCH_UP_MS)));
  }

  /** @param {number} since @param {AbortSignal} [signal] */
  #fetch(since, signal) {
    return get("/battles/{id}", { id: this.id, since, cover: true }, signal);
  }

  /** @param {Battle} battle @param {number} known Steps up to this version are kept. */
  #take(battle, known) {
    const newTrouble = battle.version === this.version && battle.trouble && !this.battle?.trouble;
    if (battle.version <= this.version && !newTrouble) return;
    const fresh = battle.steps.filter((step) => step.version > known);
    const firstGone = fresh[0]?.step ?? battle.step + 1;
    this.steps = [...this.steps.filter(({ step }) => step < firstGone), ...fresh];
    this.battle = battle;
    this.dispatchEvent(new Event("change"));
  }

  /** The score that follows the last event of each step, where the server has sent it. */
  scoresAfter() {
    /** @type {Map<BattleEvent, Score>} */
    const scores = new Map();
    for (const { events, score } of this.steps) {
      const last = events.at(-1);
      if (last && score) scores.set(last, score);
    }
    return scores;
  }

  /** @param {number} [last] */
  eventsUpTo(last = Infinity) {
    return this.steps.flatMap(({ step, events }) => (step <= last ? events : []));
  }
}
