// The log: what happened, with each roll's dice and a link to each rule.
import { link } from "../api.js";
import { h, words } from "../dom.js";
import { die } from "./dice.js";

/** @import { Child } from "../dom.js" */
/** @import { LogEvent, Rules } from "./types.js" */
/** @typedef {{rules?: Rules, page?: string, badge?: (event: LogEvent) => Child}} LogOptions */

const MARKED = /** @type {Record<string, string>} */ ({ ruling: "ruling", house: "house rule" });
const WEIGHTY = new Set([
  "wrecked",
  "falls",
  "killed",
  "loses-control",
  "explosion",
  "result",
  "out-of-fight",
  "escaped",
  "rams",
]);

/**
 * A rule that is ours is marked as such, and so is one that has a part of ours in it.
 * @param {string} id @param {Rules} [rules] @param {string} [page] Where the rules are.
 */
export function ruleLink(id, rules = {}, page = "/rules") {
  const { title = words(id), source = "", ours = [] } = rules[id] ?? {};
  const marks = source in MARKED ? [source] : ours;
  return h(
    "span",
    { class: "rule-link" },
    h("a", { href: link(`${page}#${encodeURIComponent(id)}`), target: "hfv-rules" }, title),
    marks.map((mark) => [
      " ",
      mark === source
        ? h("span", { class: `tag ${mark}` }, MARKED[mark])
        : h(
            "span",
            {
              class: `tag partly ${mark}`,
              title: `Part of this rule is a ${MARKED[mark]} of ours`,
            },
            `+ ${MARKED[mark]}`,
          ),
    ]),
  );
}

/** @param {LogEvent} event @param {LogOptions} [options] */
export function logLine(event, { rules, page, badge } = {}) {
  const weight =
    WEIGHTY.has(event.kind ?? "") || event.facts?.figure === "points"
      ? "weighty"
      : event.kind === "move"
        ? "slight"
        : "";
  return h(
    "li",
    { class: `log-line ${weight}` },
    event.unit && [h("b", {}, badge?.(event), event.unit), " "],
    event.dice.map(die),
    event.dice.length > 0 && " ",
    h("span", {}, event.text),
    " ",
    ruleLink(event.rule, rules, page),
  );
}

/** @param {{turn: number | null, phase: number | null}} moment */
export const momentOf = ({ turn, phase }) =>
  `Turn ${turn}, ${phase ? `phase ${phase}` : "before phase 1"}`;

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
    return [
      ...(newPhase ? [h("li", { class: "log-heading" }, momentOf(event))] : []),
      logLine(event, options),
    ];
  });
}

/** @param {LogEvent[]} events @param {LogOptions} [options] */
export const logList = (events, options) => h("ol", { class: "log" }, logLines(events, options));
