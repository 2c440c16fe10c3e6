// Choosing a scenario for the companion, and what it holds.
import { looksOf, sideBadge } from "../art/sides.js";
import { h } from "../dom.js";
import { sentence } from "../format.js";
import { houseRulesNote } from "../house_rules.js";
import { provenance } from "../saving.js";
import { houseNote, sideTerms } from "../widgets/side_terms.js";
import { setUpMap } from "./set_up_guide.js";

/** @import { Schemas } from "../types.js" */

/** @param {Schemas["ListedScenario"][]} scenarios @param {string} chosen Empty for none. */
export function scenarioOptions(scenarios, chosen) {
  const group = (/** @type {string} */ label, /** @type {boolean} */ stock) =>
    scenarios.some((each) => each.stock === stock) &&
    h(
      "optgroup",
      { label },
      scenarios
        .filter((each) => each.stock === stock)
        .map((each) =>
          h(
            "option",
            { value: each.id, selected: each.id === chosen },
            stock ? each.name : `${each.name} (${provenance(each, scenarios)})`,
          ),
        ),
    );
  return [
    h("option", { value: "", selected: !chosen }, "None: list the units yourself"),
    group("Yours", false),
    group("Stock", true),
  ];
}

/** @param {Schemas["SetUp"]} setUp */
export function scenarioCard(setUp) {
  const { setting, position, house_rules: own, warnings } = setUp;
  const looks = looksOf(setting.sides.map((side) => side.name));
  return [
    h("p", { class: "muted" }, setting.description),
    setUpMap(setUp),
    setting.sides.map((side, place) => {
      const force = position.units.filter((unit) => unit.side === side.name);
      return h(
        "section",
        { class: "card", "data-key": side.name },
        h("h3", {}, sideBadge(looks.get(side.name) ?? 0), side.name),
        h(
          "div",
          { class: "small" },
          force.map((unit) => `${unit.name} (${unit.chassis_name})`).join(", "),
        ),
        sideTerms(side, position.score.sides[place], position.units),
      );
    }),
    houseNote(setting, position.score.sides, position.units),
    own && houseRulesNote(own),
    warnings.length > 0 && h("p", { class: "message warning" }, warnings.map(sentence).join("\n")),
  ];
}
