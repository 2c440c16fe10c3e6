// A lesson's coach: one card above the table, which points at a control and a place.
import { ApiError, get, post } from "../api.js";
import { placed } from "../art/shapes.js";
import { fill, find, h, s } from "../dom.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { lessonCard } from "./lesson_card.js";
import { nextPress, pressTheBigButton, TAP_THE_RING } from "./lesson_prompt.js";
import { OrderPanel } from "./order_panel.js";
import { refuse } from "./outbox.js";

/** @import { BattleView } from "./battle_view.js" */
/** @typedef {import("../types.js").Schemas["Coaching"]} Coaching */

const RING_CM = 7;

/** @param {number[]} place */
const pointOf = ([x, y]) => ({ x, y });

class Coach {
  #card = h("section", { id: "lesson", "aria-label": "Lesson" });
  /** The height of the desk's footer, which grows when the odds come. */
  #footer = 0;

  /** @param {BattleView} view @param {Coaching} coaching */
  constructor(view, coaching) {
    this.view = view;
    this.coaching = coaching;
    find("#briefing").before(this.#card);
    find(".battle").classList.add("in-lesson");
    const { board } = view.scene;
    board.layer("things").before(board.layer("lesson"));
    view.addEventListener("settled", () => this.#ask());
    view.addEventListener("unsettled", () => this.#draw());
    // The desk is redrawn at each change to the order that is being set up.
    new MutationObserver(() => this.#draw()).observe(find("#desk"), {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["aria-pressed", "aria-busy"],
    });
    this.#take(coaching);
    if (view.shown && view.shown.version !== coaching.version) this.#ask();
  }

  /** The card waits while the opponent moves, so that it never tells of what is not yet seen. */
  async #ask() {
    const { id, shown, feed } = this.view;
    const opponentActs = shown?.you.sides.length && !shown.choices && !shown.position.result;
    if (opponentActs) return;
    const coaching = await coachingFor(id);
    if (coaching?.version === feed.version) this.#take(coaching);
  }

  /** Routes are kept out of sight until a card asks for one. @param {Coaching} coaching */
  #take(coaching) {
    const { planning, orders, scene } = this.view;
    const { route, place, standing } = coaching.card;
    const offered = route || standing === "astray";
    if (route && place) scene.attend([pointOf(place)]);
    this.coaching = coaching;
    if (offered !== planning.offered) {
      planning.offered = offered;
      orders?.refresh();
    }
    this.#draw();
  }

  /** The desk and the advice for it, if both are for the position on show. */
  get #advice() {
    const { orders, shown } = this.view;
    const { version, card } = this.coaching;
    if (!(orders instanceof OrderPanel) || !card.order || version !== shown?.version) return null;
    // For one who has begun to steer by hand, a tap would only steer.
    const route = card.route && orders.draft.fields.action !== "turn" && card.place;
    return { panel: orders, order: card.order, route };
  }

  get #press() {
    const advice = this.#advice;
    if (this.coaching.card.route && this.view.planning.panel) return pressTheBigButton();
    return advice && (advice.route ? TAP_THE_RING : nextPress(advice.panel.draft, advice.order));
  }

  #draw() {
    const [press, { place }] = [this.#press, this.coaching.card];
    fill(this.#card, lessonCard(this.coaching, press, this.#buttons));
    fill(
      this.view.scene.board.layer("lesson"),
      press && place && placed(s("circle", { r: RING_CM }), pointOf(place)),
    );
    this.#pointAt(press && document.querySelector(press.selector));
  }

  /** @param {Element | null} control */
  #pointAt(control) {
    const last = document.querySelector("[data-coached]");
    const footer = document.querySelector("#desk footer")?.clientHeight ?? 0;
    if (control === last && (footer === this.#footer || control?.id === "go")) return;
    this.#footer = footer;
    last?.removeAttribute("data-coached");
    control?.setAttribute("data-coached", "");
    // On a phone it may lie under the desk's footer. The big button goes with the whole table.
    if (control?.id === "go") return scrollTo(0, 0);
    find("#desk").style.setProperty("--footer", `${footer}px`);
    control?.scrollIntoView({ block: "nearest" });
  }

  #buttons = {
    setUp: () => {
      const advice = this.#advice;
      if (!advice) return;
      const { panel, order, route } = advice;
      if (route) this.view.planning.plot(panel.draft.unit.id, (each) => each.goTo(pointOf(route)));
      else panel.edit(() => panel.draft.take(order));
      find("#go").focus({ preventScroll: true });
    },
    back: () => {
      const { id, outbox } = this.view;
      if (this.view.replay) this.view.toggleReplay();
      outbox.press(() =>
        outbox.send((change, signal) => post("/battles/{id}/lesson/back", { id }, change, signal)),
      );
    },
    again: oneAtATime(() =>
      // This battle is deleted, so Back must not lead to it.
      startLesson(this.coaching.lesson).then(({ url }) => location.replace(url), refuse),
    ),
    next: oneAtATime(() => {
      const { id, is_lesson: isLesson } = this.coaching.next;
      const started = isLesson ? startLesson(id) : post("/battles", {}, { scenario: id });
      return started.then(({ url }) => leaveFor(url), refuse);
    }),
  };
}

/** @param {string} id */
const startLesson = (id) => post("/lessons/{id}/start", { id }, undefined);

/** Null if the battle is no lesson. The page itself reports a lost server. @param {string} id */
async function coachingFor(id) {
  try {
    return /** @type {Coaching | null} */ (await get("/battles/{id}/lesson", { id }));
  } catch (error) {
    if (error instanceof ApiError) return null;
    throw error;
  }
}

/** @param {BattleView} view */
export async function connectLesson(view) {
  const coaching = await coachingFor(view.id);
  if (coaching) new Coach(view, coaching);
}
