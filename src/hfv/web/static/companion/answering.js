// One answer at a time. Faces that are typed ahead wait their turn, and nothing is lost in silence.
import { allowTimeToSee } from "../gestures.js";
import { toast } from "../notices.js";
import { faceOf } from "../widgets/dice.js";

/** @typedef {() => Promise<boolean>} Answer It gives false if it was refused. */

/** @param {number[]} faces */
function sayUnused(faces) {
  const were = faces.length > 1 ? "were" : "was";
  toast(`The ${faces.join(", ")} that you typed ${were} not used: no die was waiting.`, "warning");
}

/**
 * @param {() => boolean} wantsDie Whether a face that was typed ahead can be given now.
 * @param {(face: number) => Promise<boolean>} giveDie
 * @param {(busy: boolean) => void} showBusy
 * @returns {(answer: Answer) => Promise<void>}
 */
export function answerInTurn(wantsDie, giveDie, showBusy) {
  let busy = false;
  /** @type {number[]} */
  const typed = [];

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const face = faceOf(event);
    if (!face) return;
    if (!busy && document.querySelector(".dice-pad")?.getClientRects().length) return;
    event.stopPropagation();
    if (busy) typed.push(face);
    else sayUnused([face]);
  }
  addEventListener("keydown", onKeyDown, true);

  return async (answer) => {
    if (busy) {
      toast("That tap was not counted: the one before it is still on its way.", "warning");
      return;
    }
    busy = true;
    showBusy(busy);
    try {
      let taken = await answer();
      while (taken && typed.length && wantsDie()) taken = await giveDie(Number(typed.shift()));
    } finally {
      if (typed.length) sayUnused(typed.splice(0));
      busy = false;
      showBusy(busy);
      allowTimeToSee();
    }
  };
}
