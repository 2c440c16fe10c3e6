// The question in hand, as buttons big enough for a thumb.
import { capital, h } from "../dom.js";
import { dicePad } from "../widgets/dice.js";
import { outlookCard } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Choice, Prompt } from "./types.js" */
/** @typedef {(answer: string) => unknown} Say */

const USUAL = new Set(["pass", "clear", "roll"]);
/** @type {Record<string, string>} */
const STYLES = { "First, if it applies": "lesser", Move: "tight", "Goes over": "tight" };

/** @param {Choice} choice @param {Say} say */
function choiceButton({ id, label, detail, why_not: whyNot }, say) {
  return h(
    "button",
    {
      type: "button",
      class: USUAL.has(id) && "primary",
      "data-answer": id,
      disabled: Boolean(whyNot),
      onclick: () => say(id),
    },
    h("span", {}, label),
    (whyNot || detail) && h("small", {}, whyNot ? capital(whyNot) : detail),
  );
}

/** @param {Choice[]} choices @param {Say} say @param {string} kind */
function choiceGroups(choices, say, kind) {
  return [...new Set(choices.map((choice) => choice.group))].map((group) =>
    h(
      "div",
      { role: "group", "aria-label": group || "Answers" },
      group && h("h3", {}, group),
      h(
        "div",
        { class: `choices ${kind} ${STYLES[group] ?? ""}` },
        choices
          .filter((choice) => choice.group === group)
          .map((choice) => choiceButton(choice, say)),
      ),
    ),
  );
}

/** @param {Prompt} prompt @param {Say} say */
function anyNumber({ least, most, choices }, say) {
  const input = h("input", {
    type: "number",
    min: least,
    max: most,
    required: true,
    inputmode: least >= 0 && "numeric",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    say(String(input.valueAsNumber));
  };
  return (
    choices.length <= most - least &&
    h(
      "form",
      { class: "row any-number", onsubmit },
      h(
        "label",
        { class: "row grow" },
        h("span", { class: "grow muted" }, `Or any from ${least} to ${most}`),
        input,
      ),
      h("button", {}, "OK"),
    )
  );
}

/** Each face says what it would mean. @param {Choice[]} faces @param {Say} say */
function labelledPad(faces, say) {
  const pad = dicePad((face) => say(String(face)));
  faces.forEach(({ id, detail }, index) => {
    pad.children[index].append(h("small", { id: `meaning-${id}` }, detail));
    pad.children[index].setAttribute("aria-describedby", `meaning-${id}`);
  });
  return pad;
}

/** @param {Prompt} prompt @param {Say} say @param {Child} badge @returns {Child} */
export function promptParts(prompt, say, badge) {
  const { kind, choices, odds } = prompt;
  const heading = h(
    "header",
    {},
    h("h2", {}, badge, prompt.text),
    prompt.detail && h("p", { class: "muted" }, prompt.detail),
  );
  if (kind !== "die")
    return [heading, choiceGroups(choices, say, kind), kind === "number" && anyNumber(prompt, say)];
  const faces = choices.filter((choice) => choice.group === "die");
  const byApp = choiceGroups(choices.slice(faces.length), say, "by-app");
  return [
    odds.map(outlookCard),
    h("div", { class: "dock" }, heading, labelledPad(faces, say), byApp),
  ];
}
