// The single checks. Each form is drawn from the same declaration as the command line's flags.
import { get, post } from "../api.js";
import { capital, count, debounced, fill, find, h, set, words } from "../dom.js";
import { dicePad } from "../widgets/dice.js";
import { logList, ruleLink } from "../widgets/log.js";
import {
  chosenOptions,
  designOptions,
  fieldable,
  messageOf,
  outlookCard,
  ruleIndex,
} from "./parts.js";

/** @typedef {{name: string, kind: string, help: string, default: any, required: boolean, least: number, most: number, choices: string[]}} Flag */
/** @typedef {{name: string, summary: string, rule: string, outcomes: string[] | null, flags: Flag[]}} Check */
/** @typedef {{outcome: string, dice: number[], speed: number | null, points_lost: number | null}} Resolution */

/** A form opens filled in, so that there are odds to see at once. @type {Record<string, string | number>} */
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
const SELDOM = /^(target-(?!speed)|modifier|facing|firer)/;

const form = find("#flags", HTMLFormElement);
/** @type {[{checks: Check[], weapons: Record<string, string>}, import("./types.js").DesignEntry[]]} */
const [{ checks, weapons }, designs] = await Promise.all([get("/checks"), fieldable()]);
const rules = await ruleIndex();
let check = checks[0];
/** The real dice tapped in so far. @type {number[]} */
let faces = [];
let asked = 0;

/** @param {string} id */
const title = (id) => capital(words(id)).replace(/hfv/i, "HFV");

/** @param {Flag} flag */
function controlOf(flag) {
  const { name, kind, choices } = flag;
  const value = flag.default ?? (flag.required ? (EXAMPLES[name] ?? choices[0] ?? flag.least) : "");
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

/** The server names a flag as the command line does. @param {unknown} error */
function showProblem(error) {
  fill(
    find("#problem"),
    capital(messageOf(error).replace(/--([a-z-]+)/g, (_, name) => words(name))),
  );
  for (const id of ["#odds", "#dice", "#result"]) fill(find(id));
}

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

/** @param {number[] | null} dice Null lets the app roll. */
async function roll(dice) {
  const mine = ++asked;
  faces = dice ?? [];
  try {
    const {
      events,
      resolution,
      next_die: next,
      roller,
    } = await post(`/checks/${check.name}/roll`, { ...query(), dice });
    if (mine !== asked) return;
    const [name, ...meanings] = next.split("; ");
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
  } catch (error) {
    if (mine === asked) showProblem(error);
  }
}

async function update() {
  const sent = JSON.stringify([check.name, query()]);
  const current = () => sent === JSON.stringify([check.name, query()]);
  fill(find("#problem"));
  set(find("#odds"), { "aria-busy": true });
  try {
    const [
      {
        odds: [first, spread],
      },
    ] = await Promise.all([post(`/checks/${check.name}/odds`, query()), roll([])]);
    if (!current()) return;
    fill(
      set(find("#odds"), { "aria-busy": false }),
      outlookCard(first),
      spread && h("details", {}, h("summary", {}, "The spread of damage"), outlookCard(spread)),
    );
  } catch (error) {
    if (current()) showProblem(error);
  }
}

function open() {
  check = checks.find(({ name }) => `#${name}` === location.hash) ?? check;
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
  const extras = check.flags.filter(({ name }) => SELDOM.test(name));
  fill(
    form,
    h("div", { class: "pairs" }, check.flags.filter((flag) => !extras.includes(flag)).map(fieldOf)),
    extras.length > 0 &&
      h("details", {}, h("summary", {}, "More"), h("div", { class: "pairs" }, extras.map(fieldOf))),
  );
  update();
}

form.addEventListener("input", debounced(update));
form.addEventListener("submit", (event) => event.preventDefault());
find("#options").addEventListener("change", update);
addEventListener("hashchange", open);
open();
