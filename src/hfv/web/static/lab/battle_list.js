// A playtest's battles, to pick one and watch it on the table.
import { get, messageOf, post } from "../api.js";
import { fill, find, h, pressable } from "../dom.js";
import { capital, count } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { toast } from "../notices.js";
import { chooser, entriesOf } from "./fields.js";

/** @import { Params, Routes } from "../types.js" */
/**
 * @typedef {Required<Omit<Params<Routes["/playtests/{id}/battles"]["get"]>, "id" | "variant">>}
 *   Wanted
 */

const A_PAGE = 10;
/** @type {import("./fields.js").Entries} */
const ORDERS = [
  ["number", "In order"],
  ["longest", "Longest"],
  ["shortest", "Shortest"],
  ["falls", "Most falls"],
];

/** @param {unknown} error */
export const complain = (error) => toast(capital(messageOf(error)), "error");

/** @param {import("./types.js").Row} row */
function outcome({ winner, allies = [], ended_by, error }) {
  if (error) return `Failed: ${error}`;
  const result = winner ? `${[winner, ...allies].join(" and ")} won` : "Draw";
  return result + (ended_by === "turn-limit" ? " at the turn limit" : "");
}

const watch = oneAtATime(
  /** @param {string} id @param {number} variant @param {number} seed */
  async (id, variant, seed) => {
    try {
      const { url } = await post("/playtests/{id}/watch", { id }, { seed, variant });
      location.assign(`${url}#from-the-start`);
    } catch (error) {
      complain(error);
    }
  },
);

/**
 * @param {string} id
 * @param {number} variant
 * @param {string[]} sides
 * @param {Wanted} [wanted]
 */
export async function listBattles(
  id,
  variant,
  sides,
  wanted = { winner: "", order: "number", skip: 0 },
) {
  const { matching, rows } = await get("/playtests/{id}/battles", { id, variant, ...wanted });
  /** @param {Partial<typeof wanted>} change */
  const relist = (change) =>
    listBattles(id, variant, sides, { ...wanted, skip: 0, ...change }).catch(complain);

  /** @param {string} label @param {number} skip */
  const pager = (label, skip) =>
    h(
      "button",
      {
        class: "small",
        "data-repeats": true,
        ...pressable(skip >= 0 && skip < matching, () => relist({ skip })),
      },
      label,
    );
  /** @type {import("./fields.js").Entries} */
  const winners = [["", "Any"], ...entriesOf(sides, (side) => `${side} won`), ["draw", "Draw"]];
  const first = wanted.skip + 1;

  fill(
    find("#watch"),
    h("h3", {}, "Watch a battle"),
    h(
      "div",
      { class: "row" },
      chooser("Result", winners, wanted.winner, (winner) => relist({ winner })),
      chooser("Show", ORDERS, wanted.order, (order) =>
        relist({ order: /** @type {Wanted["order"]} */ (order) }),
      ),
    ),
    h(
      "div",
      { class: "table-wrap" },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", {}, "Battle"),
            h("th", {}, "Result"),
            h("th", { class: "num" }, "Turns"),
            h("th", { class: "num" }, "Falls"),
            h("th", { class: "num seed" }, "Seed"),
            h("td"),
          ),
        ),
        h(
          "tbody",
          {},
          rows.map((row) =>
            h(
              "tr",
              { "data-key": row.battle },
              h("th", { scope: "row" }, row.battle),
              h("td", {}, outcome(row)),
              h("td", { class: "num" }, row.turns),
              h("td", { class: "num" }, row.falls),
              h("td", { class: "num seed" }, row.seed),
              h(
                "td",
                { class: "num" },
                !row.error &&
                  h(
                    "button",
                    {
                      class: "small",
                      "aria-label": `Watch battle ${row.battle}`,
                      onclick: () => watch(id, variant, row.seed),
                    },
                    "Watch",
                  ),
              ),
            ),
          ),
        ),
      ),
    ),
    h(
      "div",
      { class: "row" },
      pager("Previous", wanted.skip - A_PAGE),
      pager("Next", wanted.skip + A_PAGE),
      h(
        "span",
        { class: "hint" },
        matching
          ? `${first} to ${first + rows.length - 1} of ${count(matching, "battle")}`
          : "None",
      ),
    ),
  ).hidden = false;
}
