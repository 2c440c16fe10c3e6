// The single checks. Each form is drawn from the same declaration as the command line's flags.
import { ApiError, get, messageOf, post } from "../api.js";
import { fieldable, ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { capital, count, title } from "../format.js";
import { dicePad } from "../widgets/dice.js";
import { logList, ruleLink } from "../widgets/log.js";
import { chosenOptions, designOptions } from "./form_options.js";
import { outlookCard } from "./odds_card.js";

/** @import { Flag, Resolution } from "./types.js" */

/**
 * A form opens filled in, so that there are odds to see at once.
 * @type {Record<string, string | number>}
 */
const EXAMPLES = {
  speed: 40,
  limit: 30,
  braking: 10,
  "hfv-speed": 30,
  range: 4,
  weapon: "chain-gun",
  target: "picket",
  rammer: "walker-hunter",
};
/** Flags that are folded away. */
const SELDOM = new Set([
  "target-armour",
  "target-critical",
  "target-lost",
  "target-posture",
  "modifier",
  "facing",
  "firer",
]);

const form = find("#flags", HTMLFormElement);
const [{ checks, weapons }, designs] = await Promise.all([get("/checks", {}), fieldable()]);
const rules = await ruleIndex();
let check = checks[0];
/** The real dice tapped in so far. @type {number[]} */
let faces = [];
let asked = 0;

/** @param {Flag} flag */
function controlOf(flag) {
  const { name, kind, choices } = flag;
  const value = String(
    flag.default ?? (flag.required ? (EXAMPLES[name] ?? choices[0] ?? flag.least) : ""),
  );
  if (kind === "number")
    return h("input", {
      name,
      type: "number",
      value,
      min: flag.least,
      max: flag.most,
      inputmode: flag.least >= 0 && "numeric",
    });
  const options = (/** @type {string[]} */ ids) =>
    ids.map((id) =>
      h("option", { value: id, selected: id === value }, capital(weapons[id] ?? title(id))),
    );
  if (kind !== "design")
    return h(
      "select",
      { name },
      value === "" && h("option", { value: "" }, "None"),
      options(choices),
    );
  const chassis = choices.filter((id) => !designs.some((design) => design.id === id));
  return h(
    "select",
    { name },
    designOptions(designs, value),
    h("optgroup", { label: "Unarmed" }, options(chassis)),
  );
}

/** @param {Flag} flag */
function fieldOf(flag) {
  const { name, kind, help } = flag;
  const box = (/** @type {string} */ value, /** @type {string} */ label) =>
    h(
      "label",
      { class: "check", title: help },
      h("input", { type: "checkbox", name, value }),
      label,
    );
  if (kind === "switch") return box("true", title(name));
  if (kind === "choices") {
    return h(
      "fieldset",
      { class: "whole" },
      h("legend", {}, title(name)),
      h(
        "div",
        { class: "pairs" },
        flag.choices.map((id) => box(id, title(id))),
      ),
    );
  }
  return h(
    "label",
    { class: "field" },
    h("span", {}, title(name)),
    controlOf(flag),
    h("span", { class: "hint" }, help),
  );
}

function query() {
  const data = new FormData(form);
  const values = check.flags.map(({ name, kind }) => [
    name,
    kind === "switch" ? data.has(name) : data.getAll(name).join(","),
  ]);
  return { values: Object.fromEntries(values), options: chosenOptions() };
}

/**
 * The answers are hidden and not dropped, so that they come back as the user had them.
 * @param {string} problem
 */
function showProblem(problem) {
  fill(find("#problem"), capital(problem));
  for (const id of ["#odds", "#dice", "#result"]) find(id).hidden = Boolean(problem);
}

/** @param {unknown} error */
const refuse = (error) => showProblem(error instanceof ApiError ? error.forForm : messageOf(error));

/** @param {Resolution} resolution */
function verdictOf({ outcome, speed, points_lost: lost }) {
  const rest = [
    lost !== null && `${count(lost, "point")} lost`,
    speed !== null && `now at ${speed} mph`,
  ].filter(Boolean);
  return h(
    "p",
    { class: "card verdict" },
    h("b", {}, outcome === "ok" ? "No effect" : title(outcome)),
    h("span", { class: "muted" }, rest.join(", ")),
  );
}

/**
 * @param {number[] | null} dice Null lets the app roll.
 * @returns {Promise<boolean>} False if it was refused.
 */
async function roll(dice) {
  const mine = ++asked;
  faces = dice ?? [];
  try {
    const {
      events,
      resolution,
      next_roll: name,
      meanings,
      roller,
    } = await post("/checks/{name}/roll", { name: check.name }, { ...query(), dice });
    if (mine !== asked) return true;
    const button = (
      /** @type {string} */ label,
      /** @type {number[] | null} */ next,
      primary = false,
    ) =>
      h(
        "button",
        { class: primary && "primary", onclick: () => roll(next), "data-key": label },
        label,
      );
    fill(
      find("#dice"),
      resolution
        ? verdictOf(resolution)
        : [
            h(
              "header",
              {},
              h("h2", {}, check.outcomes ? name : `${roller} · ${name}`),
              h("p", { class: "muted" }, capital(meanings.join("; "))),
            ),
            dicePad((face) => roll([...faces, face])),
          ],
      resolution?.dice.length !== 0 &&
        h(
          "div",
          { class: "choices" },
          (resolution || !faces.length) && button("Roll in the app", null, true),
          faces.length > 0 && button("Take back a die", faces.slice(0, -1)),
          (resolution || faces.length > 0) && button("Start again", []),
        ),
    );
    fill(find("#result"), events.length > 0 && logList(events, { rules }));
    return true;
  } catch (error) {
    if (mine === asked) refuse(error);
    return false;
  }
}

async function update() {
  const sent = JSON.stringify([check.name, query()]);
  const current = () => sent === JSON.stringify([check.name, query()]);
  set(find("#odds"), { "aria-busy": true });
  try {
    const [
      {
        odds: [first, spread],
      },
      rolled,
    ] = await Promise.all([post("/checks/{name}/odds", { name: check.name }, query()), roll([])]);
    if (!current()) return;
    if (rolled) showProblem("");
    fill(
      set(find("#odds"), { "aria-busy": false }),
      outlookCard(first),
      spread && h("details", {}, h("summary", {}, "The spread of damage"), outlookCard(spread)),
    );
  } catch (error) {
    if (current()) refuse(error);
  }
}

function open() {
  const wanted = checks.find(({ name }) => `#${name}` === location.hash) ?? check;
  // A link such as "Skip to the content" changes the hash too, and must not empty the form.
  if (wanted === check && form.hasChildNodes()) return;
  check = wanted;
  fill(
    find("#names"),
    checks.map(({ name }) =>
      h(
        "a",
        {
          class: "button",
          href: `#${name}`,
          "data-key": name,
          "aria-current": name === check.name && "page",
        },
        title(name),
      ),
    ),
  );
  fill(find("#summary"), check.summary, " ", ruleLink(check.rule, rules));
  const extras = check.flags.filter(({ name }) => SELDOM.has(name));
  fill(
    form,
    h(
      "div",
      { class: "pairs", "data-key": check.name },
      check.flags.filter((flag) => !extras.includes(flag)).map(fieldOf),
    ),
    extras.length > 0 &&
      h(
        "details",
        { "data-key": check.name },
        h("summary", {}, "More"),
        h("div", { class: "pairs" }, extras.map(fieldOf)),
      ),
  );
  update();
}

form.addEventListener("input", debounced(update));
form.addEventListener("submit", (event) => event.preventDefault());
find("#options").addEventListener("change", update);
addEventListener("hashchange", open);
open();
