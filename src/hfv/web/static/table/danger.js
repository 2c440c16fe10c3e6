// What is coming, outside any one order: who acts next, a unit's reach, and who has no orders.
import { find, h } from "../dom.js";
import { Inspector } from "./inspector.js";
import { unitAt } from "./scene.js";
import { SidelinedNotes } from "./sidelined.js";

/** @import { BattleView } from "./battle_view.js" */

/** @param {BattleView} view */
export function connectDanger(view) {
  const { board, tags } = view.scene;
  const strip = h("ol", { id: "order-of-play", "aria-label": "Who acts next" });
  find("#strip").prepend(strip);
  const inspector = new Inspector(view);
  const notes = new SidelinedNotes(view);

  const { onTap } = board;
  board.onTap = (point, element) => {
    onTap(point, element);
    inspector.pin(unitAt(element), { forOneOrder: Boolean(view.panel) });
  };
  strip.addEventListener("click", ({ target }) => {
    const id = unitUnder(target);
    if (id === null) return;
    inspector.pin(id);
    board.reveal([view.scene.units[id]], 12);
  });
  for (const area of /** @type {GlobalEventHandlers[]} */ ([board.svg, strip])) {
    area.addEventListener("pointerover", ({ pointerType, buttons, target }) => {
      if (pointerType === "mouse") inspector.hover(buttons ? null : unitUnder(target));
    });
    area.addEventListener("pointerleave", () => inspector.hover(null));
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && inspector.pin(null));

  tags.onChange = () => notes.showSoon();
  view.addEventListener("unsettled", () => inspector.unsettle());
  view.addEventListener("settled", () => {
    inspector.settle();
    notes.settle();
  });
}

/** The unit of a counter, or of its place in the order of play. @param {EventTarget | null} target */
const unitUnder = (target) => (target instanceof Element ? unitAt(target) : null);
