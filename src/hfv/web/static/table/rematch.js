// Playing the same battle again.
import { post } from "../api.js";
import { h } from "../dom.js";
import { oneAtATime } from "../gestures.js";
import { refuse } from "./outbox.js";

/** @param {import("./types.js").Battle} battle */
export function rematchButtons({ id, you }) {
  const again = oneAtATime(() =>
    post("/battles/{id}/rematch", { id }, undefined).then(
      ({ url }) => location.assign(url),
      refuse,
    ),
  );
  return (
    you.role === "owner" && [
      h("button", { type: "button", onclick: again }, "Play again"),
      h("a", { class: "button primary", href: "/" }, "New battle"),
    ]
  );
}
