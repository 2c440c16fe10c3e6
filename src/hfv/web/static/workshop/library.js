// The rule sets that are kept: the user's, and ours.
import { del, downloadLink, get, messageOf, post, upload } from "../api.js";
import { damagedNotes } from "../damaged.js";
import { fill, find, h } from "../dom.js";
import { oneAtATime } from "../gestures.js";
import { confirmed, toast } from "../notices.js";
import { placeToSave, provenance } from "../saving.js";
import { supplementButton } from "../widgets/print_supplement.js";
import { listRuleSets, ruleSetBadge } from "../widgets/rule_sets.js";
import { open, stateOf } from "./draft.js";
import { askName } from "./naming.js";
import { reporting } from "./reporting.js";
import { asOwn, store } from "./saving.js";

/** @typedef {import("../widgets/rule_sets.js").ListedRuleSet} Listed */

/** Where a rule set can be taken: each page's path, and what is done there. */
export const USES = [
  ["/garage", "Design in the garage"],
  ["/quick", "Lay out a quick battle"],
  ["/lab", "Compare in the lab"],
  ["/rules", "Read the rules"],
];

/** @param {Listed} entry */
async function copy(entry) {
  const { data } = await get("/rule-sets/{id}", { id: entry.id });
  const place = await placeToSave(entry.name, await listRuleSets(), { origin: entry, copy: true });
  const made = await store({ ...(entry.stock ? asOwn(data) : data), name: place?.name });
  toast(`${made.name} is saved.`, "success");
}

/** @param {Listed} entry */
async function rename({ id, name }) {
  const answer = await askName("Rename", { name, verb: "Rename" });
  if (!answer || answer.name === name) return;
  const now = await get("/rule-sets/{id}", { id });
  await store({ ...now.data, name: answer.name }, now);
}

/** @param {Listed} entry */
async function remove({ id, name }) {
  const question = `Delete the rule set “${name}”? The battles, scenarios and designs that use it keep their own copies.`;
  if (await confirmed(question, "Delete")) await del("/rule-sets/{id}", { id });
}

/** @param {Listed} entry @param {Listed[]} all */
function card(entry, all) {
  const { id, name, description, stock } = entry;
  /** @param {string} label */
  const quiet = (label) => ({ class: "button quiet small", "aria-label": `${label}: ${name}` });
  /** @param {string} label @param {(entry: Listed) => Promise<unknown>} act */
  const tool = (label, act) => {
    const onclick = oneAtATime(reporting(() => act(entry).then(showLibrary)));
    return h("button", { ...quiet(label), onclick }, label);
  };
  const verb = stock ? "Open" : "Edit";
  return h(
    "article",
    { class: "card stack rule-set", "data-key": id, "aria-label": name },
    h("h3", {}, name),
    h(
      "div",
      { class: "row" },
      stock
        ? h("span", { class: "tag house" }, "ours, not the article's")
        : h("span", { class: "tag good" }, provenance(entry, all)),
    ),
    h("p", { class: "muted small grow description" }, description),
    h(
      "div",
      { class: "row" },
      h("a", { ...quiet(verb), class: "button", href: `/workshop?rule_set=${id}` }, verb),
      supplementButton(id, { attributes: { "aria-label": `Supplement: ${name}` } }),
      ruleSetBadge({ id, name, words: "What it changes" }),
    ),
    h(
      "div",
      { class: "row small uses" },
      USES.map(([path, label]) => h("a", { href: `${path}?rule_set=${id}` }, label)),
    ),
    h(
      "div",
      { class: "row tools" },
      tool("Copy", copy),
      !stock && tool("Rename", rename),
      h("a", { ...quiet("Export"), href: downloadLink("/rule-sets/{id}/file", { id }) }, "Export"),
      !stock && tool("Delete", remove),
    ),
  );
}

export async function showLibrary() {
  const { rule_sets: all, damaged } = await get("/rule-sets", {});
  /** @param {string} heading @param {boolean} stock */
  const shelf = (heading, stock) => {
    const cards = all.filter((each) => each.stock === stock).map((each) => card(each, all));
    const none = "None yet. Start a new one, or copy one of ours.";
    return (
      (cards.length > 0 || !stock) && [
        h("h2", {}, heading),
        cards.length ? h("div", { class: "grid" }, cards) : h("p", { class: "muted" }, none),
      ]
    );
  };
  fill(
    find("#shelves"),
    damagedNotes(damaged, "rule set", "/rule-sets/{id}", showLibrary),
    shelf("Your rule sets", false),
    shelf("Stock rule sets", true),
  );
}

const fileField = find("#file", HTMLInputElement);
find("#import").onclick = () => fileField.click();
fileField.onchange = async () => {
  const file = fileField.files?.[0];
  if (!file) return;
  try {
    const { data } = await post("/workshop/read", {}, { file: await upload(file) });
    fill(find("#trouble"));
    open({ ...stateOf({}), data });
    toast("It is open, but not yet among your rule sets. Press Save to keep it.");
  } catch (error) {
    fill(find("#trouble"), messageOf(error));
  } finally {
    fileField.value = "";
  }
};
