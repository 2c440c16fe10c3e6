// The rule set that the Rules page is shown under. Choosing another loads the page again.
import { fill, find } from "../dom.js";
import {
  listRuleSets,
  ruleSetBadge,
  ruleSetChooser,
  ruleSetInAddress,
} from "../widgets/rule_sets.js";

const place = find("#rule-set");
const badge = JSON.parse(find("#badge").textContent ?? "null");

/** @param {string} id */
function choose(id) {
  const address = new URL(location.href);
  if (id) address.searchParams.set("rule_set", id);
  else address.searchParams.delete("rule_set");
  location.assign(address);
}

if ("mayChoose" in place.dataset) {
  const ruleSets = await listRuleSets();
  const draw = () =>
    fill(place, ruleSetChooser({ ruleSets, chosen: ruleSetInAddress(), choose, badge }));
  draw();
  // A page that the browser has kept still shows the choice that led away from it.
  addEventListener("pageshow", ({ persisted }) => persisted && fill(place) && draw());
} else {
  fill(place, ruleSetBadge(badge));
}
