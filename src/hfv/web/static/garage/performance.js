// The performance chart, which is an option, and what it does to this design.
import { h } from "../dom.js";
import { listOf, signed } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @import { Catalogue, Subject } from "./types.js" */

const BANDS = { light: "A light load", normal: "A normal load", over: "Overloaded" };

/** @param {Subject["appraisal"]} appraisal */
function effectOf({ performance: { band, max_speed: speed, acceleration, handling }, verdict }) {
  const changes = [
    speed && `${signed(speed)} mph`,
    acceleration && `${signed(acceleration)} acceleration`,
    handling && `${signed(handling)} handling`,
  ].filter((each) => typeof each === "string");
  const most = verdict.limit.toLocaleString("en-GB");
  return `${BANDS[band]}: ${listOf(changes) || "no change"}. It may carry up to ${most}.`;
}

/**
 * @param {Subject} subject @param {Catalogue} catalogue @param {(rule: string) => Child} cite
 * @param {(value: "on" | "off") => unknown} choose
 */
export function performanceChart({ chassis, appraisal }, { options }, cite, choose) {
  const on = options["performance-chart"][0] === "on";
  return (
    chassis.kind === "hfv" && [
      h(
        "label",
        { class: "check" },
        h("input", { type: "checkbox", checked: on, onchange: () => choose(on ? "off" : "on") }),
        "Use the performance chart",
      ),
      h(
        "p",
        { class: "hint" },
        on
          ? effectOf(appraisal)
          : "An option: an HFV is quicker with a light load, and may be overloaded.",
        " ",
        cite("performance-chart"),
      ),
    ]
  );
}
