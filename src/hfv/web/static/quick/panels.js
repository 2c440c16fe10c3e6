// The three steps: the map, the forces, and the terms of the battle.
import { get } from "../api.js";
import { looksOf, sideBadge } from "../art/sides.js";
import { unitPortrait } from "../art/units.js";
import { capital, dollars, h, toast, words } from "../dom.js";
import {
  USUAL_BUDGET,
  add,
  changed,
  choose,
  costOf,
  filledOut,
  freeSpot,
  freshDraft,
  kit,
  likenessOf,
  nameOf,
  remove,
  startingPlace,
  work,
} from "./draft.js";
import { button, field, numberInput, select, textInput, upTo } from "./fields.js";

/** @import { Child } from "../dom.js" */
/** @import { Side, Thing } from "./draft.js" */
/** @typedef {{id: string, name: string, stock: boolean, kind: string, chassis: string, cost: number, problem: string, design: any}} Entry */

const MOST_SIDES = 8;
const MOST_SURPRISES = 6; // units on a side
const SIDE_NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "White", "Pink", "Brown"];
const KINDS = { hfv: "HFVs", car: "Cars", bike: "Bikes", pedestrian: "Pedestrians" };
const GOALS = [
  ["eliminate", "Beat the others"],
  ["escape", "Escape"],
  ["carry-off", "Carry off cargo"],
];

export const shelf = {
  /** @type {Entry[]} */
  designs: [],
  /** @type {{id: string, name: string}[]} */
  maps: [],
  map: "",
  /** The design last picked for each side, by its place. @type {string[]} */
  picked: [],
};

/** @param {Thing[]} things @param {string} key @param {(thing: Thing) => Child} describe */
const listOf = (things, key, describe) =>
  h(
    "ul",
    { class: "things" },
    things.map((thing, number) =>
      h(
        "li",
        {},
        h(
          "button",
          {
            class: "quiet small",
            "aria-pressed": thing === work.chosen,
            "data-key": `${key}-${number}`,
            onclick: () => choose(thing),
          },
          describe(thing),
        ),
        h(
          "button",
          {
            class: "quiet small",
            "aria-label": `Remove ${nameOf(thing)}`,
            onclick: () => remove(thing),
          },
          "✕",
        ),
      ),
    ),
  );

/** Terrain and cargo are the map. Units and passives are not. @param {string} id */
async function borrowMap(id) {
  const { table, areas, terrain, cargo } = (
    id ? filledOut(await get(`/scenarios/${id}/draft`)) : freshDraft()
  ).plan;
  Object.assign(work.plan, { table, areas, terrain, cargo, markers: [] });
  work.chosen = null;
  const forces = work.plan.sides.map((side) => side.units.splice(0));
  for (const [number, units] of forces.entries()) {
    for (const unit of units)
      work.plan.sides[number].units.push(Object.assign(unit, startingPlace(number)));
  }
  changed();
}

/** @template T @param {T[]} list */
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

/** A stock HFV against as much as the same money buys, on a map picked at random. */
export async function surprise() {
  const map = anyOf(shelf.maps).id;
  const { table, areas, terrain } = filledOut(await get(`/scenarios/${map}/draft`)).plan;
  const armed = shelf.designs.filter(
    (entry) => entry.stock && entry.kind !== "pedestrian" && entry.design.weapons?.length,
  );
  const walker = anyOf(armed.filter((entry) => entry.kind === "hfv" && entry.cost <= USUAL_BUDGET));
  shelf.map = map;
  Object.assign(work, { draft: freshDraft(), chosen: null });
  Object.assign(work.plan, { table, areas, terrain });
  muster(0, walker);
  let left = walker.cost;
  for (let count = 0; count < MOST_SURPRISES; count += 1) {
    const enemy = anyOf(armed.filter((entry) => entry.cost <= left));
    if (!enemy) break;
    muster(1, enemy);
    left -= enemy.cost;
  }
  changed();
}

/** @param {string} ground */
function newArea(ground) {
  const { width, depth } = work.plan.table;
  const [x, y] = [width / 2, depth / 2];
  const [dx, dy] = ground === "pavement" ? [x, 12] : [20, 16];
  return {
    ground,
    points: [
      [x - dx, y - dy],
      [x + dx, y - dy],
      [x + dx, y + dy],
      [x - dx, y + dy],
    ],
  };
}

export function mapPanel() {
  const { table, areas, terrain, markers, cargo } = work.plan;
  const maps = h(
    "select",
    { "data-key": "map" },
    h("option", { value: "" }, "Empty ground"),
    shelf.maps.map(({ id, name }) => h("option", { value: id, selected: id === shelf.map }, name)),
  );
  maps.onchange = () => {
    shelf.map = maps.value;
  };
  const length = { min: 24, max: 2000, step: "any" };
  return [
    h(
      "div",
      { class: "row end" },
      field("Map", maps, "grow"),
      button(
        "Use this map",
        () => borrowMap(maps.value).catch((error) => toast(error.message, "error")),
        "use",
        "",
      ),
    ),
    h(
      "div",
      { class: "row" },
      field("Width, cm", numberInput(table, "width", "width", length)),
      field("Depth, cm", numberInput(table, "depth", "depth", length)),
      field("Ground", select(table, "ground", kit.grounds), "grow"),
    ),
    h("h3", {}, "Add terrain"),
    h(
      "div",
      { class: "row" },
      Object.keys(kit.sizes).map((kind) =>
        button(capital(words(kind)), () => add(terrain, { kind, at: freeSpot() })),
      ),
      button("Passive marker", () =>
        add(markers, { kind: "mines", at: freeSpot(), "face-up": false }),
      ),
      button("Cargo", () => add(cargo, { name: "strongbox", at: freeSpot(), hands: 1 })),
    ),
    h("h3", {}, "Add an area"),
    h(
      "div",
      { class: "row" },
      kit.grounds.map((ground) =>
        button(capital(words(ground)), () => add(areas, newArea(ground))),
      ),
    ),
    listOf([...areas, ...terrain, ...markers, ...cargo], "thing", (thing) => [
      capital(nameOf(thing)),
      h("span", { class: "cost" }, thing.at ? thing.at.map(Math.round).join(", ") : "area"),
    ]),
  ];
}

/** @param {number} side @param {Entry} entry */
function muster(side, { design }) {
  const unit = {
    design,
    skill: Math.min(design.skill, work.draft.skill_cap),
    ...startingPlace(side),
  };
  work.plan.sides[side].units.push(unit);
  return unit;
}

/** @param {number} side @param {Entry} entry */
export function enlist(side, entry) {
  work.chosen = muster(side, entry);
  changed();
}

/** @param {Side} side @param {number} number @param {number} left Dollars. */
function designPicker(side, number, left) {
  const option = (/** @type {Entry} */ entry) =>
    h(
      "option",
      { value: entry.id, selected: entry.id === shelf.picked[number] },
      `${entry.name}, ${dollars(entry.cost)}${entry.cost > left ? " (over budget)" : ""}`,
    );
  const group = (/** @type {string} */ label, /** @type {Entry[]} */ entries) =>
    entries.length > 0 && h("optgroup", { label }, entries.map(option));
  const picker = h(
    "select",
    { "data-key": `design-${number}`, "aria-label": `Design for ${side.name}` },
    group(
      "Your garage",
      shelf.designs.filter((entry) => !entry.stock),
    ),
    Object.entries(KINDS).map(([kind, label]) =>
      group(
        label,
        shelf.designs.filter((entry) => entry.stock && entry.kind === kind),
      ),
    ),
  );
  picker.onchange = () => {
    shelf.picked[number] = picker.value;
  };
  const take = () =>
    shelf.designs
      .filter((entry) => entry.id === picker.value)
      .forEach((entry) => enlist(number, entry));
  return h(
    "div",
    { class: "row" },
    h("span", { class: "field grow" }, picker),
    h(
      "button",
      { "data-key": `add-${number}`, "aria-label": `Add to ${side.name}`, onclick: take },
      "Add",
    ),
  );
}

/** @param {Side} side @param {number} number @param {number} look */
function force(side, number, look) {
  const spent = side.units.reduce((sum, unit) => sum + costOf(unit), 0);
  const left = (side.budget ?? Infinity) - spent;
  const balance =
    side.budget === undefined ? "" : `, ${dollars(Math.abs(left))} ${left < 0 ? "over" : "left"}`;
  return h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, sideBadge(look), " ", side.name),
    h(
      "div",
      { class: "row end spread" },
      field(
        "Budget, $",
        numberInput(side, "budget", `budget-${number}`, {
          min: 0,
          max: 100_000_000,
          placeholder: "no limit",
        }),
        "money",
      ),
      h(
        "span",
        { class: left < 0 ? "small bad" : "small muted" },
        `${dollars(spent)} spent${balance}`,
      ),
    ),
    side.units.length > 0 &&
      listOf(side.units, `unit-${number}`, (unit) => [
        unitPortrait(likenessOf(unit), look),
        nameOf(unit),
        h(
          "span",
          { class: "cost" },
          `skill ${unit.skill ?? unit.design.skill} · ${dollars(costOf(unit))}`,
        ),
      ]),
    designPicker(side, number, left),
  );
}

export function forcesPanel() {
  const { sides } = work.plan;
  const looks = looksOf(sides.map((side) => side.name));
  return [
    h(
      "div",
      { class: "row end spread" },
      field("Skill cap", select(work.draft, "skill_cap", upTo(6))),
      h("a", { href: "/garage" }, "Design your own in the garage"),
    ),
    sides.map((side, number) => force(side, number, looks.get(side.name) ?? 0)),
  ];
}

/** Whatever names a side must follow it. @param {string} old @param {string} [name] None, if it has gone. */
function follow(old, name) {
  const { plan } = work;
  if (plan["at-turn-limit"] === old) plan["at-turn-limit"] = name ?? "draw";
  for (const marker of plan.markers.filter((each) => each.side === old)) marker.side = name;
}

/** @param {Side} side @param {number} number */
function terms(side, number) {
  const { sides } = work.plan;
  const name = textInput(side, "name", `side-${number}`);
  const goal = select(side, "goal", GOALS, `goal-${number}`);
  const leave = () => {
    follow(side.name);
    sides.splice(number, 1);
    work.chosen = null;
    changed();
  };
  const row = h(
    "div",
    { class: "row end" },
    field("Name", name, "grow"),
    field("Goal", goal),
    side.goal !== "eliminate" &&
      field("By the edge", select(side, "exit", kit.edges, `exit-${number}`)),
    side.goal === "escape" &&
      field(
        "How many",
        numberInput(side, "escapes", `escapes-${number}`, { min: 1, max: 200, placeholder: "1" }),
      ),
    sides.length > 2 && button("Remove this side", leave, `leave-${number}`, "danger"),
  );
  // On the way down, so as to come before the field's own handler.
  row.addEventListener(
    "change",
    ({ target }) => {
      if (target === name) follow(side.name, name.value.trim() || side.name);
      if (target === goal)
        Object.assign(side, {
          exit: goal.selectedIndex ? (side.exit ?? "east") : undefined,
          escapes: undefined,
        });
    },
    true,
  );
  return h("fieldset", {}, h("legend", {}, side.name), row);
}

export function termsPanel() {
  const { plan } = work;
  const winners = plan.sides.map(({ name }) => [name, `${name} wins`]);
  const join = () => {
    const name = SIDE_NAMES.find((each) => plan.sides.every((side) => side.name !== each)) ?? "";
    plan.sides.push({ name, goal: "eliminate", budget: USUAL_BUDGET, units: [] });
    changed();
  };
  return [
    field("Scenario's name", textInput(plan, "name", "title")),
    field(
      "Description",
      textInput(plan, "description", "description", {
        maxlength: 2000,
        placeholder: "What each side is here for",
      }),
    ),
    h(
      "div",
      { class: "row" },
      field("Turn limit", numberInput(plan, "turn-limit", "turns", { min: 1, max: 200 })),
      field(
        "At the limit",
        select(plan, "at-turn-limit", [["draw", "A draw"], ...winners]),
        "grow",
      ),
    ),
    plan.sides.map(terms),
    plan.sides.length < MOST_SIDES && button("Add a side", join),
  ];
}
