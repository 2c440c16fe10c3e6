// Playing the same battle again. The owner starts it, and guests follow on the links they have.
import { link, post } from "../api.js";
import { fill, h } from "../dom.js";
import { oneAtATime } from "../gestures.js";
import { isCampaignJob } from "../widgets/job_bar.js";
import { refuse } from "./outbox.js";

/** @import { Battle } from "./types.js" */

/** The rematch's address, once there is one. */
let address = "";
/** A guest who has asked for one goes there as soon as it starts. */
let asked = false;

/** @param {Battle} battle */
export const rematchButtons = (battle) => h("span", { class: "rematch-buttons" }, buttons(battle));

/** @param {import("./feed.js").Feed} feed */
export function showRematch({ chat, battle }) {
  address = chat?.rematch ? link(`/battles/${chat.rematch}`) : "";
  if (address && asked) location.assign(address);
  if (battle) redraw(battle);
}

/** @param {Battle} battle */
function redraw(battle) {
  for (const place of document.querySelectorAll(".rematch-buttons")) fill(place, buttons(battle));
}

/** @param {Battle} battle */
function buttons(battle) {
  const { id, you } = battle;
  if (you.role === "owner")
    return [
      address
        ? h("a", { class: "button", href: address }, "Go to the rematch")
        : h(
            "button",
            { type: "button", onclick: oneAtATime(() => start(id)) },
            isCampaignJob ? "Play again for fun" : "Play again",
          ),
      !isCampaignJob && h("a", { class: "button", href: "/" }, "New battle"),
    ];
  const verb = you.role === "seat" ? "Join" : "Watch";
  if (address) return h("a", { class: "button primary", href: address }, `${verb} the rematch`);
  const onclick = !asked && oneAtATime(() => ask(battle));
  return (
    you.role === "seat" &&
    h(
      "button",
      { type: "button", "aria-disabled": asked, onclick },
      asked ? "Waiting for the host…" : "Ask for a rematch",
    )
  );
}

/** @param {string} id */
const start = (id) =>
  post("/battles/{id}/rematch", { id }, undefined).then(({ url }) => location.assign(url), refuse);

/** @param {Battle} battle */
const ask = (battle) =>
  post("/battles/{id}/messages", { id: battle.id }, { text: "Shall we play again?" }).then(() => {
    asked = true;
    redraw(battle);
  }, refuse);
