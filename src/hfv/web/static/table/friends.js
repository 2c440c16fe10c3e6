// Playing with people at other devices.
import { post } from "../api.js";
import { ChatTab } from "./chat.js";
import { Invitation } from "./invite.js";
import { refuse } from "./outbox.js";
import { showRematch } from "./rematch.js";

/** @param {import("./battle_view.js").BattleView} view */
export function connectFriends(view) {
  const { feed, id } = view;
  new ChatTab(view);
  new Invitation(view);
  feed.addEventListener("chat", () => showRematch(feed));
  let arrived = false;
  feed.addEventListener("change", () => {
    if (arrived || feed.battle?.you.role !== "seat") return;
    arrived = true;
    post("/battles/{id}/arrival", { id }, undefined).catch(refuse);
  });
}
