// A link that lets a player or a spectator into a battle, ready to copy.
import { find, h } from "../dom.js";
import { toast } from "../notices.js";

/** @import { Schemas } from "../types.js" */

/** @param {string} value @param {string} name */
export function copyField(value, name) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onfocus = ({ currentTarget }) => currentTarget.select();
  return h("input", { class: "grow", readonly: true, value, "aria-label": name, onfocus });
}

/** @param {string} url @param {string} name */
export const linkField = (url, name) => copyField(new URL(url, location.href).href, name);

/** Copies the field beside it. @param {string} what */
export function copyButton(what) {
  /** @param {{currentTarget: HTMLElement}} event */
  function onclick({ currentTarget }) {
    find("input", HTMLInputElement, currentTarget.parentElement ?? undefined).select();
    // The newer clipboard API is withheld from pages served over plain HTTP on a home network.
    if (document.execCommand("copy")) toast(`The ${what} is copied.`, "success");
    else toast(`Copy the selected ${what}.`);
  }
  return h("button", { type: "button", onclick }, "Copy");
}

/** @param {Schemas["Link"]} link @param {{codeOnShow?: boolean}} [options] */
export function seatLink({ side, url, qr }, { codeOnShow = false } = {}) {
  const name = side === null ? "Link for spectators" : `Secret link for ${side}`;
  const code = h("img", {
    src: qr,
    alt: `${name}, as a QR code`,
    style: { "align-self": "start" },
  });
  return h(
    "div",
    { class: "field link", "data-key": `link-${side ?? ""}` },
    h("span", {}, name),
    h("div", { class: "row" }, linkField(url, name), copyButton("link")),
    codeOnShow ? code : h("details", { class: "small" }, h("summary", {}, "QR code"), code),
  );
}
