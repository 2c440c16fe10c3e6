// The log: what happened, with each roll's dice and a link to each rule.
import { h, words } from "../dom.js";
import { die } from "./dice.js";

/** @import { Child } from "../dom.js" */
/** @import { LogEvent, Rules } from "./types.js" */
/** @typedef {{rules?: Rules, badge?: (event: LogEvent) => Child}} LogOptions */

const MARKED = /** @type {Record<string, string>} */ ({ ruling: "ruling", house: "house rule" });
const WEIGHTY = new Set(["wrecked", "falls", "killed", "loses-control", "explosion", "result", "out-of-fight", "escaped", "rams"]);

/** @param {string} id @param {Rules} [rules] */
export function ruleLink(id, rules = {}) {
  const { title = words(id), source = "" } = rules[id] ?? {};
  return h("span", { class: "rule-link" },
    h("a", { href: `/rules#${encodeURIComponent(id)}`, target: "hfv-rules" }, title),
    source in MARKED && [" ", h("span", { class: `tag ${source}` }, MARKED[source])]);
}

/** @param {LogEvent} event @param {LogOptions} [options] */
export function logLine(event, { rules, badge } = {}) {
  const weight = WEIGHTY.has(event.kind ?? "") || event.facts?.figure === "points" ? "weighty" : event.kind === "move" ? "slight" : "";
  return h("li", { class: `log-line ${weight}` },
    event.unit && [h("b", {}, badge?.(event), event.unit), " "],
    event.dice.map(die), event.dice.length > 0 && " ",
    h("span", {}, event.text), " ", ruleLink(event.rule, rules));
}

/** @param {{turn: number | null, phase: number | null}} moment */
export const momentOf = ({ turn, phase }) => `Turn ${turn}, ${phase ? `phase ${phase}` : "before phase 1"}`;

/**
 * Lines to add to a log, with a heading wherever the phase changes.
 * @param {LogEvent[]} events
 * @param {LogOptions} [options]
 * @param {LogEvent} [last] The event that the log ends with so far.
 */
export function logLines(events, options, last) {
  return events.flatMap((event, index) => {
    const before = events[index - 1] ?? last;
    const newPhase = event.turn && (before?.turn !== event.turn || before.phase !== event.phase);
    return [...(newPhase ? [h("li", { class: "log-heading" }, momentOf(event))] : []), logLine(event, options)];
  });
}

/** @param {LogEvent[]} events @param {LogOptions} [options] */
export const logList = (events, options) => h("ol", { class: "log" }, logLines(events, options));
