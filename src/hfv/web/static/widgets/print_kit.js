// The button that prints a scenario for a real table.
import { get, messageOf } from "../api.js";
import { fill, h } from "../dom.js";
import { saveFile } from "../download.js";
import { listOf } from "../format.js";
import { toast } from "../notices.js";
import { openDialog } from "./dialog.js";
import { PARTS, printForm } from "./print_form.js";
import { listRuleSets, ruleSetChooser } from "./rule_sets.js";

/** @import { Route, Schemas } from "../types.js" */
/** @typedef {Extract<Route<"get">, `${string}/{id}/print`>} KitRoute */
/** @typedef {Pick<Schemas["ScenarioKitRequest"], "options" | "house_rules" | "rule_set">} Rules */

/**
 * @param {KitRoute} route
 * @param {string} id
 * @param {object} [more]
 * @param {string} [more.label]
 * @param {import("../dom.js").Attributes} [more.attributes]
 * @param {() => Rules | Promise<Rules>} [more.rules] For a scenario, any to print it under.
 */
export function printButton(route, id, { label = "Print…", attributes, rules } = {}) {
  const onclick = () =>
    showKit(route, id, rules).catch((error) => toast(messageOf(error), "error"));
  const title = "A set-up map, briefings, sheets and counters for a real table";
  return h("button", { type: "button", title, ...attributes, onclick }, label);
}

/** @param {KitRoute} route @param {string} id @param {() => Rules | Promise<Rules>} [rules] */
async function showKit(route, id, rules) {
  // A battle's rules are settled, and so are those of a page that has its own chooser.
  const mayChoose = route === "/scenarios/{id}/print" && !rules;
  const [kit, ruleSets] = await Promise.all([get(route, { id }), mayChoose && listRuleSets()]);
  if (document.querySelector("dialog.printing")) return; // pressed again while that was on its way
  let chosen = "";
  const chooser = h("div");
  /** @param {string} ruleSet */
  function choose(ruleSet) {
    chosen = ruleSet;
    const none = kit.rule_set ? `Its own: ${kit.rule_set}` : undefined;
    if (ruleSets) fill(chooser, ruleSetChooser({ ruleSets, chosen, choose, none }));
  }
  choose("");
  const settled = !mayChoose && !rules && kit.rule_set ? `, under ${kit.rule_set}` : "";
  const form = printForm({
    parts: { map: "Set-up map", briefings: "Briefings", ...PARTS },
    ink: "colour",
    above: [
      h("p", { class: "hint" }, `All that you need to play ${kit.name} on a real table${settled}.`),
      ruleSets && chooser,
    ],
    last: kit.secrets.length > 0 && secretPages(kit),
    save: async (choice, fields) => {
      const secrets = fields.get("secrets")?.toString();
      const under = mayChoose ? { rule_set: chosen } : await rules?.();
      return saveFile(route, { ...choice, ...under, secrets }, { id });
    },
  });
  openDialog("Print the kit", "printing", form);
}

/** @param {Schemas["KitChoices"]} kit */
const secretPages = ({ secrets, your_secrets: yours }) =>
  h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, "Face-down markers"),
    h(
      "p",
      { class: "hint" },
      `The kit does not say what they are. They are on a secret page, for ${listOf(secrets)} to print apart.`,
    ),
    yours.map((side) => h("button", { name: "secrets", value: side }, `Secret page for ${side}`)),
  );
