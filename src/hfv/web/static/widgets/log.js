// The log: what happened, with each roll's dice and a link to each rule.
import { link } from "../api.js";
import { h } from "../dom.js";
import { words } from "../format.js";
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
  "ejects",
  "rams",
  "withdrew",
  "concedes",
  "runs",
]);
const WELCOME = new Set(["scores", "arrives"]);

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

/**
 * @param {LogEvent} event
 * @param {LogOptions} [options]
 * @param {number} [number] Its place in the log.
 */
export function logLine(event, { rules, page, badge } = {}, number) {
  const weight =
    WEIGHTY.has(event.kind ?? "") || event.facts?.figure === "points"
      ? "weighty"
      : event.kind === "move"
        ? "slight"
        : WELCOME.has(event.kind ?? "")
          ? "weighty welcome"
          : "";
  return h(
    "li",
    { class: `log-line ${weight}`, "data-key": number },
    event.unit ? [h("b", {}, badge?.(event), event.unit), " "] : badge?.(event),
    event.dice.map(die),
    event.dice.length > 0 && " ",
    h("span", {}, event.text),
    " ",
    ruleLink(event.rule, rules, page),
  );
}

/** @param {{turn: number | null, phase: number | null}} moment */
export const momentOf = ({ turn, phase }) =>
  turn === 0 ? "Before turn 1" : `Turn ${turn}, ${phase ? `phase ${phase}` : "before phase 1"}`;

/**
 * The lines of a log, with a heading wherever the phase changes.
 * @param {LogEvent[]} events
 * @param {LogOptions} [options]
 */
function logLines(events, options) {
  return events.flatMap((event, number) => {
    const before = number ? events[number - 1] : null;
    const timed = event.turn || event.facts?.how === "deploys";
    const newPhase = timed && (before?.turn !== event.turn || before.phase !== event.phase);
    const line = logLine(event, options, number);
    return newPhase
      ? [h("li", { class: "log-heading", "data-key": `heading-${number}` }, momentOf(event)), line]
      : [line];
  });
}

/** @param {LogEvent[]} events @param {LogOptions} [options] @param {string} [key] */
export const logList = (events, options, key) =>
  h("ol", { class: "log", "data-key": key }, logLines(events, options));
