// The lessons. Until they are finished, the next one is the page's main button.
import { post } from "../api.js";
import { fill, find, h } from "../dom.js";
import { leaveFor } from "../navigation.js";
import { submitting } from "./dialogs.js";

/** @typedef {import("../types.js").Schemas["ListedLesson"]} Lesson */

const alert = find("#battles-error");

/** One that is under way goes on. @param {Lesson} lesson */
const opening = ({ id, battle, finished }) =>
  submitting(alert, async () =>
    leaveFor(
      battle && !finished
        ? `/battles/${battle}`
        : (await post("/lessons/{id}/start", { id }, undefined)).url,
    ),
  );

/** @param {Lesson} lesson @param {number} index */
function card(lesson, index) {
  const { id, title, summary, finished, battle } = lesson;
  return h(
    "li",
    { "data-key": id },
    h(
      "button",
      { class: finished && "finished", onclick: opening(lesson) },
      h("span", { class: "number" }, finished ? "✓" : index + 1),
      h("b", {}, title, finished && h("span", { class: "visually-hidden" }, ", finished")),
      h("small", {}, battle && !finished ? "Under way. Continue…" : summary),
    ),
  );
}

/** @param {Lesson[]} lessons @param {boolean} newcomer For others, the list is folded away. */
export function showLessons(lessons, newcomer) {
  const next = lessons.findIndex((each) => !each.finished);
  const [learn, lesson] = [find("#learn"), lessons[next]];
  learn.hidden = !lesson;
  find("#first-steps").className = lesson ? "" : "primary big";
  if (lesson) {
    const begun = lessons.some((each) => each.battle);
    fill(
      learn,
      begun ? `${lesson.battle ? "Continue" : "Start"} lesson ${next + 1}` : "Learn to play",
    );
    learn.onclick = opening(lesson);
  }
  const done = lessons.filter((each) => each.finished).length;
  fill(
    find("#lessons summary small"),
    done ? `${done} of ${lessons.length} finished` : "a few minutes each",
  );
  find("#lessons", HTMLDetailsElement).open = Boolean(lesson) && newcomer;
  fill(find("#lessons ol"), lessons.map(card));
  return lessons.map((each) => each.battle);
}
