// Who plays a battle, and the links that let them in.
import { get, put } from "../api.js";
import { fill, find, h, set, toast } from "../dom.js";
import { chosenPlayers, dialogAt, playerRows, trying } from "./forms.js";

/** @typedef {{side: string | null, url: string, qr: string}} Link */

export const seatsDialog = dialogAt("#seats");

/** @param {string} id */
export async function showSeats(id) {
  const [battle, setting] = await Promise.all([
    get(`/battles/${id}`),
    get(`/battles/${id}/setting`),
  ]);
  const sides = find("#seats-sides");
  fill(find("#seats-title"), battle.name);
  fill(
    sides,
    playerRows(
      setting.sides.map((/** @type {{name: string}} */ { name }) => [name, battle.players[name]]),
    ),
  );
  sides.onchange = () =>
    trying(seatsDialog, async () => {
      await put(`/battles/${id}/players`, { players: chosenPlayers(sides) });
      await showLinks(id);
    });
  set(find("#seats-open"), { href: `/battles/${id}` });
  await showLinks(id);
  seatsDialog.showModal();
}

/** @param {string} id */
async function showLinks(id) {
  const { links, reachable } = await get(`/battles/${id}/links`);
  find("#unreachable").hidden = reachable;
  fill(find("#links"), links.map(linkRow));
}

/** @param {Link} link */
function linkRow({ side, url, qr }) {
  const name = side === null ? "Link for spectators" : `Secret link for ${side}`;
  const address = h("input", { value: url, readonly: true, "aria-label": name });
  address.onfocus = () => address.select();
  const copy = () => {
    address.select();
    // Over plain HTTP, a page on another device has no navigator.clipboard.
    toast(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  };
  return h(
    "div",
    { class: "field link" },
    h("span", {}, name),
    h("div", { class: "row" }, address, h("button", { type: "button", onclick: copy }, "Copy")),
    h(
      "details",
      { class: "small" },
      h("summary", {}, "QR code"),
      h("img", { src: qr, alt: `${name}, as a QR code` }),
    ),
  );
}
