// Who can play a side. The page's #player template lists the people and the bots on offer.
import { find, h } from "../dom.js";
import { capital, words } from "../format.js";

const offered = () =>
  new Map(
    [...find("#player", HTMLTemplateElement).content.querySelectorAll("option")].map(
      ({ value, text }) => [value, text],
    ),
  );

/** @param {string} player */
export const playerName = (player) => offered().get(player) ?? `${capital(words(player))} bot`;

/** A bot that is not on offer is listed only while it plays the side. @param {string} player */
export const playerOptions = (player) =>
  [...new Set([...offered().keys(), player])].map((value) =>
    h("option", { value, selected: value === player }, playerName(value)),
  );
