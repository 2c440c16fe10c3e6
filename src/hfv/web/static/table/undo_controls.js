// Undo and redo: the buttons, what each one did, and asking another player to agree.
import { post } from "../api.js";
import { fill, find, h, set } from "../dom.js";
import { sentence } from "../format.js";
import { confirmed, toast } from "../notices.js";

/** @import { Child } from "../dom.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Battle } from "./types.js" */

/** Whether another player's undo waits for this one's answer. @param {Battle} battle */
export const isAsked = ({ undo_request: request, you }) =>
  Boolean(request?.waiting_for.some((side) => you.sides.includes(side)));

/** Whether the latest change was one of these. @param {Battle} battle */
export const isUndoOrRedo = ({ notice, version }) =>
  notice?.version === version && (notice.kind === "undo" || notice.kind === "redo");

/** @param {string} label @param {() => void} onclick @param {string} [title] */
const button = (label, onclick, title) =>
  h("button", { type: "button", class: "small", "data-key": label, title, onclick }, label);

/** @param {string} text @param {...Child} buttons */
const note = (text, ...buttons) => h("div", { class: "table-note" }, buttons, h("p", {}, text));

export class UndoControls {
  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  undo() {
    this.outbox.press(async ({ version, why_not_undo: why, may_ask_undo: ask, undo_warning }) => {
      if (ask) return this.#send("/battles/{id}/undo/ask");
      if (why) return toast(sentence(why), "warning");
      if (undo_warning && !(await confirmed(`${undo_warning} Does everyone agree?`, "Agree")))
        return;
      if (version === this.outbox.feed.version) return this.#send("/battles/{id}/undo");
      toast("The battle has moved on, so nothing was undone.", "warning");
    });
  }

  redo() {
    this.outbox.press(({ redo }) =>
      redo ? this.#send("/battles/{id}/redo") : toast("You have nothing to redo.", "warning"),
    );
  }

  /** @param {"/battles/{id}/undo" | "/battles/{id}/undo/ask" | "/battles/{id}/redo"} route */
  #send(route) {
    const { id } = this.outbox.feed;
    return this.outbox.send((change, signal) => post(route, { id }, change, signal));
  }

  /** @param {Battle} asked @param {boolean} agree */
  #answer({ id, version }, agree) {
    this.outbox.press(
      (battle) =>
        battle.version === version &&
        this.outbox.send((change, signal) =>
          post("/battles/{id}/undo/answer", { id }, { ...change, agree }, signal),
        ),
    );
  }

  /** @param {Battle} battle */
  show(battle) {
    const { why_not_undo: why, may_ask_undo: ask, you, dice } = battle;
    set(find("#undo"), {
      "aria-disabled": Boolean(why) && !ask,
      title: ask ? "Ask the other players to agree to an undo" : why && sentence(why),
      // An owner who gives no orders still types the bots' dice.
      hidden: you.role === "spectator" || (!you.sides.length && dice !== "typed"),
    });
    fill(find("#undo-note"), this.#request(battle) ?? this.#notice(battle));
  }

  /** @param {Battle} battle */
  #notice({ notice, redo }) {
    const again = redo && button("Redo", () => this.redo(), `Put back ${redo}`);
    return notice && note(notice.text, again);
  }

  /** @param {Battle} battle */
  #request(battle) {
    if (!battle.undo_request) return null;
    const { what, warning, by, waiting_for: waitingFor } = battle.undo_request;
    /** @param {string} label @param {boolean} agree */
    const answer = (label, agree) => button(label, () => this.#answer(battle, agree));
    const asks = `${by.join(" and ")} asks to take back ${what}.`;
    const waiting = `Waiting for ${waitingFor.join(" and ")} to agree.`;
    if (isAsked(battle))
      return h(
        "div",
        { class: "table-note asking" },
        h("p", {}, asks, " ", warning),
        answer("Agree", true),
        answer("Refuse", false),
      );
    return by.some((side) => battle.you.sides.includes(side))
      ? note(`You have asked to take back ${what}. ${waiting}`, answer("Cancel", false))
      : note(`${asks} ${waiting}`);
  }
}
