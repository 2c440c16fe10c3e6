// A side's second aims.
import { h } from "../dom.js";
import { capital } from "../format.js";
import { changed, work } from "./draft.js";
import { button, choice, field, numberInput } from "./fields.js";
import { kit } from "./library.js";
import { forgetMistake } from "./mistakes.js";
import { labelOf, ownName, targetsIn } from "./references.js";
import { keyOf } from "./things.js";

/** @import { Target } from "./references.js" */
/** @import { Aim, Side } from "./types.js" */

/** @type {[Aim["aim"], string][]} */
const AIMS = [
  ["no-losses", "Lose no unit"],
  ["no-fall", "No HFV falls"],
  ["spare", "Keep unharmed"],
  ["take-out", "Take out"],
  ["win-by", "Win early"],
];

/** The likeliest first. @param {Side} side @param {Aim["aim"]} kind @returns {Target[]} */
function targetsFor(side, kind) {
  const others = targetsIn(work.plan).filter((each) => !side.units.some((unit) => unit === each));
  return kind === "take-out" ? others : kind === "spare" ? [...side.units, ...others] : [];
}

/** @param {Target} target */
function describe(target) {
  const side = work.plan.sides.find(({ units }) => units.some((unit) => unit === target));
  return capital(labelOf(target)) + (side ? ` (${side.name})` : "");
}

/** @param {Side} side @param {Aim} aim @param {number} index */
function aimRow(side, aim, index) {
  const { plan } = work;
  const targets = targetsFor(side, aim.aim);
  const aimAt = (/** @type {Target | undefined} */ target) => {
    aim.target = target && ownName(target, plan);
  };
  const setKind = (/** @type {Aim["aim"]} */ kind) => {
    forgetMistake(aim, "turn");
    const turn = kind === "win-by" ? Math.ceil((plan["turn-limit"] ?? 30) / 2) : undefined;
    Object.assign(aim, { aim: kind, turn });
    aimAt(targetsFor(side, kind)[0]);
  };
  const remove = () => {
    side.aims?.splice(index, 1);
    changed();
  };
  const target = targets.find((each) => labelOf(each) === aim.target);
  /** @type {[Target | undefined, string][]} */
  const offered = targets.map((each) => [each, describe(each)]);
  if (!target) offered.unshift([undefined, "Choose one"]);
  return h(
    "div",
    { class: "row end aim-row", "data-key": keyOf(aim) },
    field(`Second aim ${index + 1}`, choice(aim.aim, AIMS, setKind)),
    (aim.aim === "spare" || aim.aim === "take-out") &&
      field("Which", choice(target, offered, aimAt), "grow"),
    aim.aim === "win-by" && field("By turn", numberInput(aim, "turn", { min: 1, max: 200 })),
    h("button", { class: "quiet", "aria-label": `Remove aim ${index + 1}`, onclick: remove }, "✕"),
  );
}

/** @param {Side} side */
export function aimFields(side) {
  const { aims = [] } = side;
  const add = () => {
    side.aims = [...aims, { aim: "no-losses" }];
    changed();
  };
  return [
    aims.map((aim, index) => aimRow(side, aim, index)),
    aims.length < kit.most_aims && h("div", {}, button("Add a second aim", add)),
  ];
}
