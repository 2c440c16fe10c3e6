// The controls for each action's settings: how fast, which way, what with and at whom.
import { h } from "../dom.js";
import { capital, count, title, words } from "../format.js";
import { percent } from "../widgets/odds.js";
import { armourInWords, weaponDamage } from "../widgets/sheet.js";
import { angleOf } from "./action_labels.js";
import { STARTS } from "./order_draft.js";

/** @import { Child } from "../dom.js" */
/** @import { Item, Unit } from "../widgets/types.js" */
/** @import { Draft } from "./order_draft.js" */
/** @import { Gun, Order } from "./types.js" */

/** Make a change to the draft. @typedef {(change: () => void) => void} Edit */

const MOST_HOPELESS_TARGETS = 3;

/**
 * @param {string} name
 * @param {{key: unknown, label: Child, note?: Child, chance?: string | null, chosen: boolean,
 *   whyNot?: string, choose: () => void}[]} options
 * @param {Edit} edit
 */
function chips(name, options, edit) {
  return h(
    "div",
    { class: "setting", role: "group", "aria-label": name, "data-key": `${name}-setting` },
    h("span", {}, name),
    h(
      "div",
      { class: "chips" },
      options.map(({ key, label, note, chance, chosen, whyNot, choose }) =>
        h(
          "button",
          {
            type: "button",
            class: whyNot && "barred",
            title: whyNot && capital(whyNot),
            "aria-pressed": chosen,
            "data-key": `${name}-${key}`,
            onclick: () => edit(choose),
          },
          h("span", {}, label),
          note && h("small", {}, note),
          chance && h("em", {}, percent(chance)),
        ),
      ),
    ),
  );
}

/**
 * @param {string} name @param {"mph" | "degrees" | "cm"} field @param {number[]} limits
 * @param {(value: number) => string} say @param {Draft} draft @param {Edit} edit
 */
function slider(name, field, [min, max], say, draft, edit) {
  const value = draft.fields[field] ?? 0;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget }) =>
    edit(() => draft.adjust({ [field]: currentTarget.valueAsNumber }));
  return h(
    "label",
    { class: "setting slider", "data-key": `${name}-setting` },
    h("span", {}, name),
    h("input", {
      type: "range",
      min,
      max,
      value,
      "aria-label": name,
      "aria-valuetext": say(value),
      "data-key": name,
      oninput,
    }),
    h("b", { class: "num" }, say(value)),
  );
}

/** @param {Draft} draft @param {Edit} edit */
function steering(draft, edit) {
  const most = draft.choices.sharpest_turn;
  const nudges = [-45, -15, 15, 45].map((degrees) =>
    h(
      "button",
      {
        type: "button",
        class: "small",
        "aria-label": `Steer ${angleOf(degrees)}`,
        "data-key": `steer${degrees}`,
        "data-repeats": true,
        onclick: () => edit(() => draft.nudge(degrees)),
      },
      degrees < 0 ? `◀ ${-degrees}°` : `${degrees}° ▶`,
    ),
  );
  return [
    slider("Steer", "degrees", [-most, most], angleOf, draft, edit),
    h("div", { class: "nudges" }, nudges),
  ];
}

/** @param {Draft} draft @param {Edit} edit */
function manoeuvres(draft, edit) {
  const { fields } = draft;
  const others = new Map(
    draft
      .listed()
      .filter(({ manoeuvre }) => manoeuvre && manoeuvre !== "turn")
      .map(({ manoeuvre, side }) => [
        [manoeuvre === "u-turn" ? "U-turn" : title(manoeuvre ?? ""), side].join(" ").trim(),
        { manoeuvre, side },
      ]),
  );
  const options = [["Ahead or turning", { manoeuvre: undefined, side: undefined }], ...others];
  return menu(
    "Path",
    options.map(([label, settings]) => {
      const { manoeuvre, side } = /** @type {Partial<Order>} */ (settings);
      const chosen = manoeuvre === fields.manoeuvre && side === fields.side;
      return {
        label: String(label),
        chosen,
        choose: () => draft.adjust({ manoeuvre, side, degrees: 0 }),
      };
    }),
    edit,
  );
}

/**
 * @param {string} name
 * @param {{label: string, value?: string, chosen: boolean, choose: () => void}[]} options
 * @param {Edit} edit
 */
function menu(name, options, edit) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => edit(options[currentTarget.selectedIndex].choose);
  return h(
    "label",
    { class: "setting", "data-key": `${name}-setting` },
    h("span", {}, name),
    h(
      "select",
      { "aria-label": name, "data-key": name, onchange },
      options.map(({ label, value, chosen }) => h("option", { value, selected: chosen }, label)),
    ),
  );
}

/** Each location with its armour, so that a player can seek the thin place. @param {Unit} target */
function aimsAt({ places }) {
  const totals = places.map(({ steel, plastic }) => steel + plastic);
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  return [
    { aim: undefined, label: `Anywhere: armour ${least < most ? `${least} to ${most}` : least}` },
    ...places.map((each, at) => ({
      aim: each.place,
      label: `${capital(words(each.place))}: armour ${armourInWords(each)}${totals[at] === least && least < most ? ", thinnest" : ""}`,
    })),
  ];
}

/** @param {Draft} draft @param {Gun[]} guns @param {Edit} edit */
function gunnery(draft, guns, edit) {
  const { fields, units, unit } = draft;
  const walking = fields.action === "walk";
  const target = units[fields.target ?? -1];
  const mayFire = draft.can(fields.action);
  const weapons = guns.map(({ mount, name, why_not: whyNot, targets }, index) => {
    const weapon = unit.weapons.find((each) => each.mount === mount);
    const chance = targets.find((each) => each.unit === fields.target)?.volley_chance;
    // An aim that is not allowed does not bar the weapon.
    const unaimed = draft.choices.weapons[index].targets;
    const barred = whyNot || (unaimed.some((each) => !each.why_not) ? "" : "it has no target");
    const figures = barred
      ? [barred]
      : [
          weapon?.link && "linked",
          weapon && weaponDamage(weapon),
          typeof weapon?.shots === "number" && count(weapon.shots, "shot"),
        ];
    return {
      key: mount,
      label: capital(name),
      chance: mayFire ? chance : null,
      note: [words(mount), ...figures].filter(Boolean).join(", "),
      chosen: mount === fields.mount,
      whyNot: barred,
      choose: () => draft.arm(mount),
    };
  });
  const all =
    (guns.find((gun) => gun.mount === fields.mount) ?? guns[0])?.targets.toSorted(
      (a, b) =>
        Number(!draft.isEnemy(a.unit)) - Number(!draft.isEnemy(b.unit)) ||
        Number(!a.chance) - Number(!b.chance) ||
        a.range - b.range,
    ) ?? [];
  const hopeless = all
    .filter((each) => each.why_not && draft.isEnemy(each.unit))
    .slice(0, MOST_HOPELESS_TARGETS);
  const targets = all
    .filter((each) => !each.why_not || hopeless.includes(each) || each.unit === fields.target)
    .map(({ unit: id, range, why_not: whyNot, volley_chance: chance }) => ({
      key: id,
      label: capital(units[id].name),
      chance: mayFire ? chance : null,
      note: `range ${range}`,
      chosen: id === fields.target,
      whyNot,
      choose: () => (walking ? draft.attack(id) : draft.adjust({ target: id, aim: undefined })),
    }));
  const holdFire = {
    key: "none",
    label: "Hold fire",
    chosen: !fields.mount,
    choose: () => draft.adjust({ mount: undefined, target: undefined, aim: undefined }),
  };
  return h(
    "div",
    { class: "gunnery" },
    !walking && weapons.length > 0 && h("div", { class: "guns" }, chips("With", weapons, edit)),
    targets.length > 0 && chips("At", walking ? [holdFire, ...targets] : targets, edit),
    target?.kind === "hfv" &&
      menu(
        "Aim",
        aimsAt(target).map(({ aim, label }) => ({
          label,
          value: aim ?? "",
          chosen: aim === fields.aim,
          choose: () => draft.adjust({ aim }),
        })),
        edit,
      ),
  );
}

/**
 * Chips for each value that a field has among the listed orders.
 * @param {Draft} draft
 * @param {Item[]} items
 * @param {Edit} edit
 */
function listedFields(draft, items, edit) {
  /** @type {[keyof Order, string, (value: any) => string][]} */
  const fields = [
    ["target", "At", (id) => draft.units[id].name],
    ["item", "Item", (id) => items.find((item) => item.id === id)?.name ?? ""],
    [
      "mount",
      "With",
      (mount) =>
        [words(mount), draft.unit.weapons.find((each) => each.mount === mount)?.name]
          .filter(Boolean)
          .join(": "),
    ],
    ["side", draft.fields.action === "punch" ? "Arm" : "To the", words],
  ];
  return fields.map(([field, name, say]) => {
    const values = new Set(
      draft
        .listed()
        .map((order) => order[field])
        .filter((value) => value !== undefined),
    );
    // Both are offered, so that a player can ask why one is not allowed.
    if (field === "side" && values.size) values.add("left").add("right");
    return (
      values.size > 0 &&
      chips(
        name,
        [...values].sort().map((value) => ({
          key: value,
          label: capital(say(value)),
          chosen: draft.fields[field] === value,
          choose: () => draft.pick(field, value),
        })),
        edit,
      )
    );
  });
}

/**
 * @param {Draft} draft
 * @param {Gun[]} guns As they bear for this order.
 * @param {Item[]} items
 * @param {Edit} edit
 * @returns {Child}
 */
export function controlsFor(draft, guns, items, edit) {
  const { action, manoeuvre } = draft.fields;
  const about = draft.about();
  if (action === "shoot") return gunnery(draft, guns, edit);
  if (!about || about.why_not) return null;
  if (action === "turn") return steering(draft, edit);
  if (action === "walk") {
    return [
      slider("Heading", "degrees", [0, 359], (degrees) => `${degrees}°`, draft, edit),
      about.cm && slider("Distance", "cm", about.cm, (cm) => `${cm} cm`, draft, edit),
      gunnery(draft, guns, edit),
    ];
  }
  const sign = action === "accelerate" ? "+" : action === "brake" ? "−" : "";
  const speed =
    about.mph && slider("Speed", "mph", about.mph, (mph) => `${sign}${mph} mph`, draft, edit);
  if (STARTS.includes(action))
    return [speed, manoeuvres(draft, edit), !manoeuvre && steering(draft, edit)];
  return speed || listedFields(draft, items, edit);
}
