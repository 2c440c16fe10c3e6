// Who plays a battle, and the links that let them in.
import { get, put } from "../api.js";
import { fill, find, set } from "../dom.js";
import { seatLink } from "../widgets/seat_link.js";
import { sharingPanel } from "../widgets/sharing.js";
import { chosenPlayers, dialogAt, playerRows, trying } from "./dialogs.js";

export const seatsDialog = dialogAt("#seats");

/** @param {string} id */
export async function showSeats(id) {
  const [battle, setting] = await Promise.all([
    get("/battles/{id}", { id }),
    get("/battles/{id}/setting", { id }),
  ]);
  const sides = find("#seats-sides");
  fill(find("#seats-title"), battle.name);
  fill(sides, playerRows(setting.sides.map(({ name }) => [name, battle.players[name]])));
  sides.onchange = () =>
    trying(seatsDialog, async () => {
      await put("/battles/{id}/players", { id }, { players: chosenPlayers(sides) });
      await showLinks(id);
    });
  set(find("#seats-open"), { href: `/battles/${id}` });
  await showLinks(id);
  seatsDialog.showModal();
}

/** @param {string} id */
async function showLinks(id) {
  const { links, reachable, sharing } = await get("/battles/{id}/links", { id });
  fill(
    find("#links"),
    sharingPanel(sharing, () => trying(seatsDialog, () => showLinks(id))),
    links.map((link) => seatLink(link, { codeOnShow: reachable && link.side !== null })),
  );
}
