// The scenarios, and uploading one.
import { del, downloadLink, get, post } from "../api.js";
import { tablePicture } from "../art/table_picture.js";
import { damagedNotes } from "../damaged.js";
import { fill, find, h } from "../dom.js";
import { confirmed } from "../notices.js";
import { placeToSave, provenance } from "../saving.js";
import { storeScenario } from "../scenario_files.js";
import { printButton } from "../widgets/print_kit.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { chosenFile, dialogAt, submitting, trying } from "./dialogs.js";
import { showSetUp } from "./set_up.js";

/** @typedef {import("../types.js").Schemas["ListedScenario"]} Scenario */

const uploading = dialogAt("#uploading");
const alert = find("#battles-error");

const pictures = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      pictures.unobserve(target);
      const id = target.getAttribute("data-id") ?? "";
      trying(alert, async () => fill(target, tablePicture(await get("/scenarios/{id}", { id }))));
    }
  },
  { rootMargin: "1500px" },
);

export async function listScenarios() {
  const { scenarios, damaged } = await get("/scenarios", {});
  const notes = damagedNotes(damaged, "scenario", "/scenarios/{id}", listScenarios);
  fill(find("#damaged-scenarios"), notes);
  const rank = (/** @type {Scenario} */ each) =>
    each.stock ? (each.id === "first-steps" ? 1 : 2) : 0;
  fill(
    find("#scenarios"),
    scenarios
      .sort((a, b) => rank(a) - rank(b))
      .map((each) => card(each, provenance(each, scenarios))),
  );
  for (const picture of document.querySelectorAll("#scenarios .picture:empty"))
    pictures.observe(picture);
}

/** @param {string} id */
const ownRules = async (id) => (await get("/scenarios/{id}", { id })).house_rules?.badge ?? null;

/** @param {Scenario} scenario @param {string} whose */
function card(scenario, whose) {
  const { id, name, description, stock, version } = scenario;
  const open = () => trying(alert, () => showSetUp(id));
  const remove = () =>
    trying(alert, async () => {
      if (
        !(await confirmed(
          `Delete the scenario ${name} (${whose})? Battles started from it go on.`,
          "Delete",
        ))
      )
        return;
      await del("/scenarios/{id}", { id });
      await listScenarios();
    });
  const picture = h("div", {
    class: "picture",
    "data-id": id,
    "data-key": version,
    "data-own-children": true,
    onclick: open,
  });
  return h(
    "article",
    { class: "card scenario", "data-key": id },
    picture,
    h(
      "div",
      { class: "row title" },
      h("h3", {}, name),
      h("span", { class: stock ? "tag" : "tag good" }, whose),
      scenario.has_house_rules &&
        ruleSetBadge({ id, name: scenario.rule_set || "House rules" }, ownRules),
    ),
    h("p", { class: "muted small" }, description),
    h(
      "div",
      { class: "row buttons" },
      h("button", { class: "grow", "aria-label": `Play ${name}…`, onclick: open }, "Play…"),
      h(
        "a",
        {
          class: "button quiet small",
          href: `/quick?scenario=${id}`,
          "aria-label": stock ? `Edit a copy of ${name}` : `Edit ${name}`,
        },
        "Edit",
      ),
      h(
        "a",
        {
          class: "button quiet small",
          href: downloadLink("/scenarios/{id}/download", { id }),
          "aria-label": `Download ${name}`,
        },
        "Download",
      ),
      printButton("/scenarios/{id}/print", id, {
        label: "Print",
        attributes: { class: "quiet small", "aria-label": `Print ${name}` },
      }),
      !stock &&
        h(
          "button",
          { class: "quiet small", "aria-label": `Delete ${name}`, onclick: remove },
          "Delete",
        ),
    ),
  );
}

/**
 * The file keeps its name, so a copy is told from the first by its date.
 * @param {import("../types.js").Schemas["ScenarioFiles"]} files
 */
async function saveUpload(files) {
  const { name, saved } = await post("/scenarios/read", {}, files);
  if (saved) return saved;
  const place = await placeToSave(name, (await get("/scenarios", {})).scenarios);
  return place && storeScenario(files, place.over);
}

find("#upload").onclick = () => uploading.showModal();
uploading.onsubmit = submitting(uploading, async () => {
  const file = await chosenFile("#scenario-file");
  const saved =
    file && (await saveUpload({ file, house_rules: await chosenFile("#scenario-rules") }));
  if (!saved) return;
  await listScenarios();
  await showSetUp(saved.id);
  uploading.close();
});
