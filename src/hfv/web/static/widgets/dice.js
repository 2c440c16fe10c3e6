// Dice, and a pad for typing in real ones.
import { h, s } from "../dom.js";

const CORNERS = [
  [3, 3],
  [9, 9],
  [9, 3],
  [3, 9],
  [3, 6],
  [9, 6],
];

/** @param {number} face */
export function die(face) {
  const pips = [...CORNERS.slice(0, face - (face % 2)), ...(face % 2 ? [[6, 6]] : [])];
  return s(
    "svg",
    { class: "die", viewBox: "0 0 12 12", role: "img", "aria-label": `die showing ${face}` },
    s("rect", { width: 12, height: 12, rx: 2.4, fill: "#f4efe2" }),
    pips.map(([cx, cy]) => s("circle", { cx, cy, r: 1.25, fill: "#17140f" })),
  );
}

/**
 * Six buttons. The keys 1 to 6 press them, unless the focus is in a field.
 * @param {(face: number) => unknown} onFace
 * @param {string[]} [meanings] What each face would mean.
 */
export function dicePad(onFace, meanings) {
  return h(
    "div",
    { class: "dice-pad", role: "group", "aria-label": "What the die shows" },
    [1, 2, 3, 4, 5, 6].map((face) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": String(face),
          "data-face": face,
          "data-key": `face-${face}`,
          onclick: () => onFace(face),
          "aria-describedby": meanings && `meaning-${face}`,
        },
        die(face),
        meanings && h("small", { id: `meaning-${face}` }, meanings[face - 1]),
      ),
    ),
  );
}

/** Whether a key press is meant for a field or for the browser. @param {KeyboardEvent} event */
export function isTyping(event) {
  const field = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
  return (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    (event.target instanceof Element && event.target.matches(field))
  );
}

/** The face that a key press types, or 0. @param {KeyboardEvent} event */
export const faceOf = (event) =>
  /^[1-6]$/.test(event.key) && !event.repeat && !isTyping(event) ? Number(event.key) : 0;

document.addEventListener("keydown", (event) => {
  const within = document.querySelector("dialog:modal") ?? document;
  const buttons = [...within.querySelectorAll(`.dice-pad [data-face="${faceOf(event)}"]`)];
  const shown = buttons.find((button) => button.getClientRects().length);
  if (!(shown instanceof HTMLElement)) return;
  event.preventDefault();
  shown.click();
});
