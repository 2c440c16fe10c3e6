// The pilots and drivers, their wounds, and those who can be hired.
import { h } from "../dom.js";
import { dollars, words } from "../format.js";
import { price, renameButton, stepButton, tag } from "./controls.js";

/** @import { Pilot, Report } from "./types.js" */
/** @typedef {Report["recruits"][number]} Recruit */

/** @param {string} name @param {Pilot["pilot"]} skill */
function skillOf(name, { today, unhurt, mileage, next_at: next }) {
  return h(
    "div",
    { class: "skill" },
    h("span", {}, name),
    h(
      "b",
      { class: today < unhurt && "bad" },
      today,
      today < unhurt && h("small", {}, ` of ${unhurt}`),
    ),
    h("small", {}, next === null ? `Mileage ${mileage}` : `Mileage ${mileage} / ${next}`),
    next !== null &&
      h("div", { class: "bar" }, h("i", { style: { width: `${(100 * mileage) / next}%` } })),
  );
}

/** @param {Recruit["pilot"]} pilot */
const skillsOf = ({ pilot, drive }) =>
  h("div", { class: "skills" }, skillOf("Pilot", pilot), skillOf("Drive", drive));

/** @param {number} wage */
const wageOf = (wage) =>
  h("span", { class: "hint" }, wage ? `${dollars(wage)} a round` : "No wage");

/** @param {Pilot} pilot @param {boolean} open */
function pilotCard(pilot, open) {
  const { name, injured, limbs_lost: lost, cybernetics, why_unfit: unfit } = pilot;
  const wounds = [
    injured && tag("warn", "injured"),
    ...lost.map((limb) => tag("bad", `lost the ${words(limb)}`)),
    ...cybernetics.map((limb) => tag("", `cybernetic ${words(limb)}`)),
  ].filter(Boolean);
  return h(
    "article",
    { class: "card pilot", "data-key": pilot.id, "aria-label": name, tabindex: -1 },
    h("header", {}, h("h3", {}, name), renameButton("pilot", pilot), wageOf(pilot.wage)),
    skillsOf(pilot),
    wounds.length > 0 && h("p", { class: "row" }, wounds),
    unfit && h("p", { class: "message warning" }, unfit),
    open &&
      h(
        "div",
        { class: "row buttons" },
        pilot.replace_limbs.map(
          (option) =>
            option.step.do === "replace-limb" &&
            h(
              "span",
              { "data-key": option.step.limb },
              stepButton(option, `Cybernetic ${words(option.step.limb)}: ${price(option.cost)}`, {
                kind: "small",
              }),
            ),
        ),
        stepButton(pilot.dismiss, "Dismiss…", {
          kind: "quiet small",
          name: `Dismiss ${name}…`,
          ask: [`Let ${name} go?`, "Dismiss"],
        }),
      ),
  );
}

/** @param {Recruit} recruit */
function recruitCard({ pilot, hire }) {
  const { step, cost } = hire;
  if (step.do !== "hire") return null;
  const trade = step.trade === "drive" ? "driver" : "pilot";
  const name = step.who === "veteran" ? pilot.name : `A novice ${trade}`;
  return h(
    "article",
    { class: "card pilot", "data-key": `${name} ${pilot.name}`, "aria-label": name },
    h(
      "header",
      {},
      h("h3", {}, name),
      step.who === "veteran" && tag("warn", "veteran"),
      wageOf(pilot.wage),
    ),
    skillsOf(pilot),
    h(
      "div",
      { class: "row buttons" },
      stepButton(hire, `Hire: ${price(cost)}`, { name: `Hire: ${price(cost)}, ${name}` }),
    ),
  );
}

/** @param {Report} report */
export function crewScreen({ pilots, recruits, phase }) {
  const open = phase === "preparing";
  const about = "Pilot is the skill for HFVs, and Drive for cars and bikes. Mileage raises them.";
  return [
    h("header", { class: "heading" }, h("h2", {}, "Crew"), h("p", { class: "muted" }, about)),
    !pilots.length && h("p", {}, "Nobody is left."),
    h(
      "div",
      { class: "grid" },
      pilots.map((pilot) => pilotCard(pilot, open)),
    ),
    open && [
      h(
        "header",
        { class: "heading" },
        h("h2", {}, "For hire"),
        h("p", { class: "muted" }, "A veteran waits for one round only. The unpaid leave."),
      ),
      h("div", { class: "grid" }, recruits.map(recruitCard)),
    ],
  ];
}
