// What the coach's card says, and its buttons.
import { h } from "../dom.js";

/** @import { Coaching } from "./lesson.js" */
/** @import { Press } from "./lesson_prompt.js" */

const ASTRAY =
  "From here the lesson's plan no longer works. Go back to where it did, or play on as you like.";
const FIXED_DICE =
  "In a lesson the same orders always bring the same rolls, and they are kind ones.";

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] */
const button = (label, onclick, kind = "") =>
  h("button", { type: "button", class: `small ${kind}`, "data-key": label, onclick }, label);

/**
 * @param {Coaching} coaching
 * @param {Press | null} press
 * @param {Record<"setUp" | "back" | "again" | "next", () => unknown>} buttons
 */
export function lessonCard({ number, card, next }, press, buttons) {
  const { standing, steps, steps_done: done, say } = card;
  const finished = standing === "finished";
  const onward = next.is_lesson ? `Next: ${next.title}` : `Play ${next.title}`;
  const lines = {
    "on-course": () => [
      h(
        "p",
        { class: "prompt", "aria-live": "polite" },
        press && [`${press.verb} `, h("b", {}, press.name)],
      ),
      press && !press.gives && button("Set it up for me", buttons.setUp),
    ],
    astray: () => [button("Go back", buttons.back, "primary"), button("Restart", buttons.again)],
    finished: () => [button(onward, buttons.next, "primary")],
  };
  return h(
    "div",
    { class: standing },
    h(
      "header",
      {},
      h("h2", {}, `Lesson ${number}${finished ? " finished" : ""}`),
      h(
        "span",
        { class: "steps", role: "img", "aria-label": `${done} of ${steps} steps done` },
        Array.from({ length: steps }, (_, step) => h("i", { class: step < done && "done" })),
      ),
      !finished && h("span", { class: "tag", title: FIXED_DICE }, "fixed dice"),
      standing !== "astray" && button("Restart", buttons.again, "quiet"),
      !finished && button("Skip lesson", buttons.next, "quiet"),
    ),
    h("p", { class: "say", "aria-live": "polite" }, standing === "astray" ? ASTRAY : say),
    h("footer", {}, lines[standing]()),
  );
}
