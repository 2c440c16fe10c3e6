// A link that lets a player or a spectator into a battle, ready to copy.
import { find, h } from "../dom.js";
import { toast } from "../notices.js";

/** @import { Schemas } from "../types.js" */

/** @param {string} url @param {string} name */
export function linkField(url, name) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onfocus = ({ currentTarget }) => currentTarget.select();
  return h("input", {
    class: "grow",
    readonly: true,
    value: new URL(url, location.href).href,
    "aria-label": name,
    onfocus,
  });
}

/** @param {{currentTarget: HTMLElement}} event */
function copy({ currentTarget }) {
  find("input", HTMLInputElement, currentTarget.parentElement ?? undefined).select();
  // The newer clipboard API is withheld from pages served over plain HTTP on a home network.
  if (document.execCommand("copy")) toast("The link is copied.", "success");
  else toast("Copy the selected link.");
}

/** @param {Schemas["Link"]} link @param {{withCode?: boolean}} [options] */
export function seatLink({ side, url, qr }, { withCode = false } = {}) {
  const name = side === null ? "Link for spectators" : `Secret link for ${side}`;
  return h(
    "div",
    { class: "field link", "data-key": url },
    h("span", {}, name),
    h(
      "div",
      { class: "row" },
      linkField(url, name),
      h("button", { type: "button", onclick: copy }, "Copy"),
    ),
    withCode &&
      h(
        "details",
        { class: "small" },
        h("summary", {}, "QR code"),
        h("img", { src: qr, alt: `${name}, as a QR code` }),
      ),
  );
}
