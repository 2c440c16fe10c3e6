// Things that are stored but can no longer be read.
import { del, messageOf } from "./api.js";
import { h } from "./dom.js";
import { dateAndTime } from "./format.js";
import { confirmed, toast } from "./notices.js";

/**
 * A note for each, with a button that deletes it.
 * @param {import("./types.js").Schemas["Damaged"][]} damaged
 * @param {string} noun
 * @param {`/${"battles" | "campaigns" | "companion" | "designs" | "rule-sets" | "scenarios"}/{id}`} route
 * @param {() => Promise<unknown>} listAgain
 */
export const damagedNotes = (damaged, noun, route, listAgain) =>
  damaged.map(({ id, name, updated }) => {
    const which = `${noun}${name && ` “${name}”`}, last saved ${dateAndTime(updated)},`;
    async function remove() {
      if (!(await confirmed(`Delete the ${which} for good?`, "Delete"))) return;
      await del(route, { id })
        .then(listAgain)
        .catch((error) => toast(messageOf(error), "error"));
    }
    return h(
      "p",
      { class: "message warning", "data-key": id },
      `The ${which} is damaged and cannot be opened. A backup may still have it. `,
      h("button", { class: "small", onclick: remove }, "Delete it"),
    );
  });
