// The stored campaigns, and starting one.
import { del, downloadLink, get, post } from "../api.js";
import { unitPortrait } from "../art/units.js";
import { damagedNotes } from "../damaged.js";
import { fill, find, h, pressable } from "../dom.js";
import { dollars } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { confirmed } from "../notices.js";
import { trying } from "../start/dialogs.js";
import { listRuleSets, ruleSetChooser, ruleSetInAddress } from "../widgets/rule_sets.js";
import { campaignRow } from "./listing.js";

/** @import { Schemas } from "../types.js" */
/** @import { Listed } from "./listing.js" */

const alert = find("#trouble");

/** The rule set last chosen. */
let chosen = ruleSetInAddress();

/** @param {Listed} campaign */
function rowButtons({ id, summary: { name } }) {
  const remove = () =>
    trying(alert, async () => {
      const question = `Delete the campaign ${name}, with its battles? It cannot be brought back.`;
      if (!(await confirmed(question, "Delete"))) return;
      await del("/campaigns/{id}", { id });
      await listCampaigns();
    });
  const href = downloadLink("/campaigns/{id}/file", { id });
  return [
    h("a", { class: "button quiet small", href, "aria-label": `Export ${name}` }, "Export"),
    h(
      "button",
      { class: "quiet small", "aria-label": `Delete ${name}`, onclick: remove },
      "Delete",
    ),
  ];
}

async function listCampaigns() {
  const { campaigns, damaged } = await get("/campaigns", {});
  fill(find("#damaged"), damagedNotes(damaged, "campaign", "/campaigns/{id}", listCampaigns));
  find("#yours").hidden = !campaigns.length;
  fill(
    find("#campaigns"),
    campaigns.map((each, at) => campaignRow(each, rowButtons(each), at === 0)),
  );
}

const start = oneAtATime((/** @type {string} */ team, /** @type {string} */ rule_set) =>
  trying(alert, async () => {
    const { url } = await post("/campaigns", {}, { team, rule_set });
    await leaveFor(team ? url : `${url}/garage`);
  }),
);

/** @param {Schemas["RecordSheet"]} sheet */
const machineRow = (sheet) =>
  h(
    "li",
    {},
    unitPortrait(sheet),
    h(
      "div",
      {},
      h("b", {}, sheet.name),
      h("span", { class: "muted" }, ` ${sheet.chassis_name}`),
      h("small", {}, sheet.weapons.map((weapon) => weapon.name).join(", ") || "unarmed"),
    ),
  );

/** @param {Schemas["ReadyTeam"]} team @param {boolean} first @param {string} ruleSet */
function teamCard(team, first, ruleSet) {
  const { id, name, character, machines = [], cash_left: cash = 0, why_not: whyNot } = team;
  return h(
    "article",
    { class: "card team", "data-key": id },
    h("h3", {}, name, " ", first && h("span", { class: "tag good" }, "a good first team")),
    h("p", { class: "muted" }, character),
    h("ul", {}, machines.map(machineRow)),
    whyNot
      ? h("p", { class: "message warning" }, whyNot)
      : h("p", { class: "small left" }, h("b", {}, dollars(cash)), " left over"),
    h(
      "button",
      { class: first && "primary", ...pressable(!whyNot, () => start(id, ruleSet)) },
      `Start with ${name}`,
    ),
  );
}

/** @param {number} grant @param {string} ruleSet */
const ownTeamCard = (grant, ruleSet) =>
  h(
    "article",
    { class: "card team", "data-key": "your own" },
    h("h3", {}, "Your own team"),
    h(
      "p",
      { class: "muted" },
      `Spend a grant of ${dollars(grant)} in the garage, on any machines that you like. One must be an HFV. Keep some back for repairs.`,
    ),
    h("button", { class: "left", onclick: () => start("", ruleSet) }, "Buy your own"),
  );

/** A team's button starts it under the rules that it was shown with. */
async function showTeams() {
  const ruleSet = chosen;
  const ruleSets = await listRuleSets();
  /** @param {string} id */
  function choose(id) {
    chosen = id;
    history.replaceState(null, "", id ? `?rule_set=${encodeURIComponent(id)}` : location.pathname);
    trying(alert, showTeams);
  }
  fill(find("#rule-set"), ruleSetChooser({ ruleSets, chosen, choose }));
  const place = find("#teams");
  place.inert = true;
  const { grant, teams } = await get("/campaigns/teams", ruleSet ? { rule_set: ruleSet } : {});
  if (ruleSet !== chosen) return;
  place.inert = false;
  fill(
    place,
    teams.map((team, at) => teamCard(team, at === 0, ruleSet)),
    ownTeamCard(grant, ruleSet),
  );
}

const fileField = find("#campaign-file", HTMLInputElement);
find("#import").onclick = () => fileField.click();
fileField.onchange = () =>
  trying(alert, async () => {
    const file = fileField.files?.[0];
    if (!file) return;
    const { url } = await post("/campaigns/import", { name: file.name }, file).finally(() => {
      fileField.value = "";
    });
    await leaveFor(url);
  });

// Also on coming back to a page that the browser has kept.
addEventListener("pageshow", () =>
  trying(alert, () => Promise.all([listCampaigns(), showTeams()])),
);
