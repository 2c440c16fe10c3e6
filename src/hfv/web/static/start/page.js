// The start page: the lessons, the first battle, and the battles that are stored.
import { del, downloadLink, get, post } from "../api.js";
import { tablePicture } from "../art/table_picture.js";
import { damagedNotes } from "../damaged.js";
import { fill, find, h } from "../dom.js";
import { count, dateAndTime, listOf } from "../format.js";
import { leaveFor } from "../navigation.js";
import { confirmed } from "../notices.js";
import { playerName } from "../widgets/players.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { listCampaigns } from "./campaigns.js";
import { submitting, trying } from "./dialogs.js";
import { showLessons } from "./lessons.js";
import { listScenarios } from "./scenarios.js";
import { seatsDialog, showSeats } from "./seats.js";
import { showSetUp } from "./set_up.js";

/** @typedef {import("../types.js").Schemas["ListedBattle"]} Listed */

const PEOPLE = /** @type {Record<string, string>} */ ({ here: "here", remote: "elsewhere" });
const alert = find("#battles-error");

async function listBattles() {
  const [stored, { lessons }] = await Promise.all([get("/battles", {}), get("/lessons", {})]);
  const { damaged } = stored;
  const battles = stored.battles.filter(({ id }) => !lessons.some(({ battle }) => battle === id));
  showLessons(lessons, !battles.length);
  fill(find("#damaged-battles"), damagedNotes(damaged, "battle", "/battles/{id}", listBattles));
  const [playing, over] = [false, true].map((done) =>
    battles.filter((each) => Boolean(each.result) === done),
  );
  fill(
    find("#battles"),
    playing.length
      ? playing.map(row)
      : h(
          "li",
          { class: "muted" },
          "None in progress. Every order is saved as you give it, so you can stop at any time.",
        ),
  );
  find("#finished").hidden = !over.length;
  fill(find("#finished summary"), count(over.length, "finished battle"));
  fill(find("#finished ul"), over.map(row));
}

/** @param {Listed} battle */
function standing({ result, turn, side_to_act: side }) {
  if (result) {
    const { winner, allies = [] } = result;
    const outcome = winner ? `${listOf([winner, ...allies])} won` : "Drawn";
    return `${outcome} ${turn ? `in turn ${turn}` : "before turn 1"}`;
  }
  if (side && !turn) return `${side} to deploy`;
  return side ? `Turn ${turn}, ${side} to act` : "Waiting for the first dice";
}

/** People type the dice for a bot. @param {Listed} battle */
function waitsForYou({ players, side_to_act: side, awaits_die: awaitsDie }) {
  const player = players[side ?? ""];
  return player === "here" || (awaitsDie && player !== "remote");
}

/** @param {string} id */
const rulesOf = async (id) => (await get("/battles/{id}/rule-set", { id })).rule_set;

/** @param {Listed} battle */
function row(battle) {
  const { id, url, name, players } = battle;
  const when = dateAndTime(battle.updated);
  const who = Object.entries(players).map(
    ([side, player]) => `${side} (${PEOPLE[player] ?? playerName(player)})`,
  );
  const remove = () =>
    trying(alert, async () => {
      if (!(await confirmed(`Delete this battle of ${name}? It cannot be brought back.`, "Delete")))
        return;
      await del("/battles/{id}", { id });
      await listBattles();
    });
  return h(
    "li",
    { class: "card", "data-key": id },
    h(
      "div",
      { class: "about" },
      h(
        "h3",
        {},
        name,
        waitsForYou(battle) && [
          " ",
          h("span", { class: "tag good" }, battle.awaits_die ? "your roll" : "your move"),
        ],
      ),
      h("div", { class: "muted small" }, `${standing(battle)} · ${who.join(" v ")} · ${when}`),
      battle.rule_set && ruleSetBadge({ id, name: battle.rule_set }, rulesOf),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "a",
        { class: "button", href: battle.result ? `${url}#from-the-start` : url },
        battle.result ? "Replay" : "Continue",
      ),
      h(
        "button",
        { class: "quiet small", onclick: () => trying(alert, () => showSeats(id)) },
        "Seats",
      ),
      h(
        "a",
        { class: "button quiet small", href: downloadLink("/battles/{id}/save", { id }) },
        "Export",
      ),
      h("button", { class: "quiet small", onclick: remove }, "Delete"),
    ),
  );
}

const saveFile = find("#save-file", HTMLInputElement);
find("#import").onclick = () => saveFile.click();
saveFile.onchange = () =>
  trying(alert, async () => {
    const file = saveFile.files?.[0];
    if (!file) return;
    const { id } = await post("/battles/import", {}, file).finally(() => {
      saveFile.value = "";
    });
    await showSeats(id);
  });

find("#first-steps").onclick = submitting(alert, async () => {
  await leaveFor((await post("/battles", {}, { scenario: "first-steps" })).url);
});

seatsDialog.addEventListener("close", () => trying(alert, listBattles));
// Also on coming back to a page that the browser has kept.
addEventListener("pageshow", ({ persisted }) =>
  trying(alert, () => Promise.all([listBattles(), listCampaigns(), persisted && listScenarios()])),
);

trying(alert, async () => {
  const wanted = new URLSearchParams(location.search).get("scenario");
  history.replaceState(null, "", "/");
  await Promise.all([listScenarios(), wanted && showSetUp(wanted)]);
  fill(find("#hero-picture"), heroPicture(await get("/scenarios/{id}", { id: "first-steps" })));
});

/** Its first two units, face to face on a road. @param {import("../types.js").Schemas["SetUp"]} setUp */
function heroPicture({ setting, position }) {
  const poses = [
    { x: 8, y: 8, heading: 105 },
    { x: 25, y: 12, heading: 255 },
  ];
  const road = [
    [-40, 4],
    [80, 4],
    [80, 22],
    [-40, 22],
  ];
  return tablePicture({
    setting: {
      ...setting,
      look: "highway",
      table: { width: 32, depth: 18, ground: "open" },
      areas: [{ ground: "pavement", points: /** @type {[number, number][]} */ (road) }],
      terrain: [],
      zones: [],
      sides: setting.sides.map((side) => ({ ...side, exit: null })),
    },
    position: {
      ...position,
      items: [],
      units: poses.map((pose, id) => ({ ...position.units[id], ...pose })),
    },
  });
}
