// A unit's record sheet.
import { sideBadge } from "../art/sides.js";
import { unitPortrait } from "../art/units.js";
import { h, s } from "../dom.js";
import { capital, count, sentence, signed, title, words } from "../format.js";
import { changedIf } from "./marks.js";

/** @import { SheetUnit, Weapon } from "./types.js" */

/** Seen from behind, so that its left is on the left. Each part's outline, and its middle. */
const BODY = /** @type {Record<string, [string, number, number]>} */ ({
  "left-arm": ["M6 20L12 15H22V29H18L17 44L19 57L14 63L7 57L8 44L6 29Z", 13, 36],
  "right-arm": ["M74 20L68 15H58V29H62L63 44L61 57L66 63L73 57L72 44L74 29Z", 67, 36],
  body: ["M34 3H46L48 13H56V33L49 43L52 51H28L31 43L24 33V13H32Z", 40, 29],
  "left-leg": ["M27 53H39L37 71L36 87L38 95H18L24 87L23 71Z", 30, 72],
  "right-leg": ["M53 53H41L43 71L44 87L42 95H62L56 87L57 71Z", 50, 72],
});
/** For a rule set that makes the head a location of its own. @type {typeof BODY} */
const HEADED = {
  ...BODY,
  body: ["M24 15H56V33L49 43L52 51H28L31 43L24 33Z", 40, 31],
  head: ["M33 1H47L49 13H31Z", 40, 8],
};

/** @param {SheetUnit} unit */
export const isFighting = (unit) => Boolean(unit.side) && !unit.gone && !unit.out_of_fight;

const GONE = /** @type {Record<string, string>} */ ({
  train: "hit by a train",
  "left-table": "off the table",
  reserve: "in reserve",
});

/** What state a unit is in, in a few words; empty if all is well. @param {SheetUnit} unit */
export function plightOf(unit) {
  const { arrival, gone } = unit;
  if (arrival) return `arrives on turn ${arrival.turn} by the ${arrival.edge} edge`;
  if (gone) return GONE[gone] ?? gone;
  if (unit.ejected) return unit.wrecked ? "wrecked, crew ejected" : "crew ejected";
  if (unit.wrecked) return "wrecked";
  if (unit.out_of_fight) return "out of the fight";
  if (unit.out_of_control) return "out of control";
  return unit.posture === "upright" ? "" : unit.posture;
}

/** A box for each point, with a notch at each damage increment. @param {SheetUnit} unit */
export function damageTrack({ points, full_points: full, increments }) {
  const notches = increments.length ? `; increments at ${increments.join(", ")}` : "";
  const at = (/** @type {number} */ level) => `${(100 * Math.max(0, level)) / full}%`;
  return h(
    "span",
    {
      class: "track",
      role: "img",
      style: { "--box": full <= 60 ? at(1) : "100%" },
      "aria-label": `${points} of ${full} points${notches}`,
    },
    h("i", { class: points * 3 <= full && "low", style: { width: at(points) } }),
    increments.map((level) => h("span", { style: { left: at(level) } }, level)),
  );
}

/**
 * Parts with criticals are numbered, and those out of use are crossed out.
 * @param {SheetUnit} unit
 * @param {string} [justStruck] A part to call out.
 */
export function bodyDiagram(unit, justStruck) {
  const outlines = unit.places.some(({ place }) => place === "head") ? HEADED : BODY;
  const mark = Object.entries(outlines).find(([part]) => part === justStruck)?.[1];
  const parts = Object.entries(outlines).map(([part, [d, x, y]]) => {
    const hits = unit.criticals.filter(([where]) => where === part).length;
    const useless = unit.wrecked || unit.disabled_parts.includes(part);
    const state = useless ? "useless" : hits > 0 && "struck";
    return s(
      "g",
      { class: part === justStruck ? "just-struck" : state, "data-part": part },
      s("title", {}, `${capital(words(part))}: ${count(hits, "critical")}`),
      s("path", { d }),
      useless && s("path", { class: "cross", d: `M${x - 5} ${y + 7}l10 10m0-10l-10 10` }),
      hits > 0 && !mark && s("text", { x, y: y + 4 }, hits),
    );
  });
  return s(
    "svg",
    {
      class: "body-diagram",
      viewBox: "0 0 80 98",
      role: "img",
      "aria-label": "Criticals on each part",
    },
    parts,
    mark && s("circle", { class: "strike", cx: mark[1], cy: mark[2], r: 12 }),
    s("text", { class: "hand", x: 9, y: 80 }, "L"),
    s("text", { class: "hand", x: 71, y: 80 }, "R"),
  );
}

/** Such as "damage +3 HE". @param {Weapon} weapon */
export function weaponDamage({ damage = 0, he, armour_piercing: piercing }) {
  return `damage ${signed(damage)}${he ? " HE" : ""}${piercing ? " armour-piercing" : ""}`;
}

/** Such as "6" or "6 (2 plastic)". @param {SheetUnit["places"][number]} place */
export const armourInWords = ({ steel, plastic }) =>
  `${steel + plastic}${plastic ? ` (${plastic} plastic)` : ""}`;

/** @param {SheetUnit} unit */
const isAlikeAllRound = ({ places, armour }) =>
  places.every(({ steel, plastic, added }) => steel === armour && !plastic && !added);

/** Both arms have the same, and both legs. @param {SheetUnit} unit */
function armourByPlace({ places, changed }) {
  const groups = new Map(places.map((each) => [each.added ? each.place : each.zone, each]));
  return h(
    "dl",
    { class: "places", "aria-label": "Armour by place" },
    [...groups].map(([name, { steel, plastic, added }]) =>
      h(
        "div",
        {},
        h("dt", {}, changedIf(added, capital(words(name)))),
        h(
          "dd",
          {},
          changedIf(changed.includes("armour"), steel + plastic),
          plastic > 0 && h("small", {}, `${plastic} plastic`),
        ),
      ),
    ),
  );
}

/** The names, which open to say what each does. @param {SheetUnit} unit */
function systemsOf({ equipment, id }) {
  const names = equipment.map(({ name, arm, changed }, at) => [
    at > 0 && ", ",
    changedIf(changed, `${name}${arm ? ` (${arm})` : ""}`),
  ]);
  const texts = new Map(equipment.map(({ name, text }) => [name, text]));
  return (
    equipment.length > 0 &&
    h(
      "details",
      { class: "systems-carried", "data-key": `systems-${id}` },
      h("summary", {}, h("b", {}, "Systems: "), names),
      [...texts].map(([name, text]) => h("p", {}, h("b", {}, capital(name)), `: ${text}`)),
    )
  );
}

/** @param {Weapon} weapon */
function weaponRow(weapon) {
  const { mount, facing, link, shots, range, accuracy, effects, changed } = weapon;
  /** @param {string} text @param {string[]} keys */
  const figure = (text, ...keys) =>
    changedIf(
      keys.some((key) => changed.includes(key)),
      text,
    );
  const notes = [
    words(mount),
    facing === "rear" && "rear",
    link && "linked",
    weapon.round,
    weapon.double_load && "double load",
    range && figure(weaponDamage(weapon), "damage", "he", "armour-piercing"),
    range && changed.includes("accuracy") && figure(`accuracy ${signed(accuracy)}`, "accuracy"),
    range && figure(`range ${range}`, "range"),
  ].filter(Boolean);
  const faults = [
    weapon.damaged && "damaged",
    weapon.jammed && "jammed",
    weapon.locked_on && "locked on",
    weapon.why_unusable,
  ];
  return h(
    "li",
    { class: weapon.why_unusable && "unusable" },
    h(
      "span",
      {},
      h("b", {}, figure(capital(weapon.name), "name")),
      " ",
      h(
        "span",
        { class: "muted" },
        notes.map((note, at) => [at > 0 && ", ", note]),
        effects && [". ", figure(sentence(`On a hit: ${effects}`), "effects")],
      ),
      " ",
      faults.filter(Boolean).map((fault) => h("span", { class: "tag warn" }, fault)),
    ),
    shots !== null && h("span", { class: "num" }, figure(count(shots, "shot"), "shots")),
  );
}

/** @param {SheetUnit} unit @returns {[string, number, string?][]} With its key in a chassis. */
function figuresOf(unit) {
  if (unit.kind === "object") return [["Armour", unit.armour]];
  if (unit.kind === "pedestrian")
    return [
      ["Skill", unit.skill],
      ["Armour", unit.armour, "armour"],
    ];
  return [
    ["Speed", unit.speed],
    ["Max", unit.max_speed, "max-speed"],
    ["Accel", unit.acceleration, "acceleration"],
    ["Brake", unit.braking, "braking"],
    ["Handling", unit.handling, "handling"],
    ["Skill", unit.skill],
    ["Armour", unit.armour, "armour"],
  ];
}

/** @param {SheetUnit} unit @param {{side?: number}} [options] */
export function recordSheet(unit, { side = 0 } = {}) {
  const states = new Set(
    [plightOf(unit), unit.convoy && "convoy", ...unit.conditions].filter(Boolean),
  );
  const chassis = unit.chassis_name || title(unit.chassis);
  return h(
    "section",
    { class: "sheet", "aria-label": `Record sheet of ${unit.name}` },
    h(
      "header",
      {},
      h("h3", {}, unit.side && sideBadge(side), unit.name),
      h("span", { class: "muted small" }, changedIf(unit.changed.includes("name"), chassis)),
      h(
        "b",
        { class: "points num" },
        unit.kind === "pedestrian" && "CON ",
        `${unit.points} / `,
        changedIf(unit.changed.includes("damage"), unit.full_points),
      ),
    ),
    damageTrack(unit),
    h(
      "div",
      { class: "sheet-body" },
      unit.kind === "hfv" ? bodyDiagram(unit) : unit.kind !== "object" && unitPortrait(unit, side),
      h(
        "dl",
        {},
        figuresOf(unit)
          .filter(([, , key]) => key !== "armour" || isAlikeAllRound(unit))
          .map(([name, figure, key = ""]) =>
            h(
              "div",
              {},
              h("dt", {}, name),
              h("dd", {}, changedIf(unit.changed.includes(key), figure)),
            ),
          ),
      ),
    ),
    !isAlikeAllRound(unit) && armourByPlace(unit),
    systemsOf(unit),
    states.size + unit.cargo.length > 0 &&
      h(
        "p",
        { class: "row" },
        [...states].map((state) => h("span", { class: "tag warn" }, state)),
        unit.cargo.map((name) => h("span", { class: "tag good" }, `carrying the ${name}`)),
      ),
    unit.criticals.length > 0 &&
      h(
        "p",
        { class: "small" },
        h("b", { class: "bad" }, "Criticals: "),
        unit.criticals
          .map(([where, part]) => `${unit.critical_names[part] ?? words(part)} (${words(where)})`)
          .join(", "),
      ),
    h("ul", { class: "weapons" }, unit.weapons.map(weaponRow)),
  );
}
