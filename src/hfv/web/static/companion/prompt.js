// The question in hand, as buttons big enough for a thumb.
import { find, h } from "../dom.js";
import { capital } from "../format.js";
import { dicePad } from "../widgets/dice.js";
import { oddsCard } from "./odds_card.js";

/** @import { Child } from "../dom.js" */
/** @import { Choice, Report } from "./types.js" */
/** @typedef {(answer: string) => unknown} Say */

const USUAL = new Set(["pass", "clear", "roll", "placed"]);

/** @param {Choice} choice @param {Say} say */
function choiceButton({ id, label, detail, why_not: whyNot }, say) {
  return h(
    "button",
    {
      type: "button",
      class: USUAL.has(id) && "primary",
      "data-answer": id,
      "data-key": id,
      disabled: Boolean(whyNot),
      onclick: () => say(id),
    },
    h("span", {}, label),
    (whyNot || detail) && h("small", {}, whyNot ? capital(whyNot) : detail),
  );
}

/**
 * @param {Choice[]} choices
 * @param {Say} say
 * @param {string} kind
 * @param {Report["group_styles"]} styles
 */
function choiceGroups(choices, say, kind, styles) {
  return [...new Set(choices.map((choice) => choice.group))].map((group) =>
    h(
      "div",
      { role: "group", "aria-label": group || "Answers", "data-key": group },
      group && h("h3", {}, group),
      h(
        "div",
        { class: `choices ${kind} ${styles[group] ?? ""}` },
        choices
          .filter((choice) => choice.group === group)
          .map((choice) => choiceButton(choice, say)),
      ),
    ),
  );
}

/** @param {Report} report @param {Say} say */
function anyNumber({ version, prompt: { least, most, choices } }, say) {
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    say(String(find("input", HTMLInputElement, event.currentTarget).valueAsNumber));
  };
  // Keyed by version, so that a number typed for one question is not offered to the next.
  return (
    choices.length <= most - least &&
    h(
      "form",
      { class: "row any-number", "data-key": version, onsubmit },
      h(
        "label",
        { class: "row grow" },
        h("span", { class: "grow muted" }, `Or any from ${least} to ${most}`),
        h("input", {
          type: "number",
          min: least,
          max: most,
          required: true,
          inputmode: least >= 0 && "numeric",
        }),
      ),
      h("button", {}, "OK"),
    )
  );
}

/**
 * On a phone that is passed round, even the list of choices would give something away.
 * @param {Report["prompt"]} prompt @param {() => void} uncover
 */
export const secretCover = ({ text, secret_of: side }, uncover) => [
  h("header", {}, h("h2", {}, text), h("p", { class: "muted" }, `Only ${side} should look.`)),
  h("button", { id: "uncover", class: "primary big", onclick: uncover }, "Show the choices"),
];

/** @param {Report} report */
const changedBy = ({ rule_set: rules }) =>
  rules && [" · ", h("span", { class: "changed" }, `table from ${rules.name}`)];

/** @param {Report} report @param {Say} say @param {Child} badge @returns {Child} */
export function promptParts(report, say, badge) {
  const { prompt, group_styles: styles } = report;
  const { kind, choices, odds } = prompt;
  const heading = h(
    "header",
    {},
    h("h2", {}, badge, prompt.text),
    prompt.detail && h("p", { class: "muted" }, prompt.detail, prompt.changed && changedBy(report)),
  );
  if (kind !== "die")
    return [
      heading,
      choiceGroups(choices, say, kind, styles),
      kind === "number" && anyNumber(report, say),
    ];
  const faces = choices.filter((choice) => choice.group === "die");
  const pad = dicePad(
    (face) => say(String(face)),
    faces.map((face) => face.detail),
  );
  const byApp = choiceGroups(choices.slice(faces.length), say, "by-app", styles);
  return [odds.map(oddsCard), h("div", { class: "dock" }, heading, pad, byApp)];
}
