// Choosing what goes on one hard point.
import { fill, h } from "../dom.js";
import { capital, count, dollars, sentence, signed, words } from "../format.js";
import { openDialog } from "../widgets/dialog.js";
import { sourceTag } from "../widgets/marks.js";
import { adjusted, linked, loadingOf, withFitting, without } from "./draft.js";
import { mark } from "./rule_choice.js";

/** @import { Catalogue, Fitting, Loading, Mount, Weapon } from "./types.js" */
/** @typedef {{cash: number, spares: string[]}} Means What a campaign has left: `spares` are weapons. */
/**
 * @typedef {{weapons: () => Fitting[], refit: (weapons: Fitting[]) => void, spare: (without: number) => number, means?: Means}}
 *   Bench
 */

/** @param {Weapon} weapon */
function damageOf(weapon) {
  const marks = [weapon.he && "HE", weapon["armour-piercing"] && "AP", weapon.guided && "guided"];
  return [`damage ${signed(weapon.damage)}`, ...marks.filter(Boolean)].join(" ");
}

/** @param {number} cost */
const extra = (cost) => `${cost < 0 ? "−" : "+"}${dollars(Math.abs(cost))}`;

/** @param {Loading} loading */
const effectsOf = ({ effects }) => effects && sentence(`On a hit: ${effects}`);

/** With what the rule set has changed marked. @param {Loading} loading @param {Catalogue} catalogue */
export function figuresOf(loading, catalogue) {
  const { weapon, ammunition } = loading;
  /** @param {string} text @param {string[]} keys */
  const figure = (text, ...keys) =>
    mark(
      catalogue,
      keys.map((key) => `weapons.${weapon.id}.${key}`),
      text,
    );
  const shots = figure(
    weapon.laser ? "1 shot a turn" : count(weapon.shots, "shot"),
    "shots",
    "laser",
  );
  if (weapon.lays) return shots;
  const damage = capital(damageOf(weapon));
  return [
    ammunition
      ? mark(catalogue, [`rounds.${ammunition}`], damage)
      : figure(damage, "damage", "he", "armour-piercing", "guided"),
    ", ",
    figure(`accuracy ${signed(weapon.accuracy)}`, "accuracy"),
    ", ",
    figure(`range ${weapon.range}`, "range"),
    ", ",
    shots,
    loading.effects && [". ", figure(effectsOf(loading), "effects")],
  ];
}

/** A rule set's own come last in the catalogue, but belong with their class. @param {Weapon[]} weapons */
const byClass = (weapons) =>
  [...new Set(weapons.map((each) => each.class))].flatMap((size) =>
    weapons.filter((each) => each.class === size),
  );

/**
 * @param {Mount} mount
 * @param {Catalogue} catalogue
 * @param {Bench} bench
 * @param {number} [index] the fitting to work on, if not the first on this mount
 */
export function pickWeapon(mount, catalogue, bench, index) {
  const first = bench.weapons().findIndex((each) => each.mount === mount.name);
  let at = index ?? (first < 0 ? bench.weapons().length : first);
  const content = h("div", { class: "stack" });
  const dialog = openDialog(words(mount.name), "picker", content);

  /** @param {Fitting[]} weapons */
  const finish = (weapons) => {
    dialog.close();
    bench.refit(weapons);
  };
  /** @param {Fitting[]} weapons */
  const adjust = (weapons) => {
    bench.refit(weapons);
    draw();
  };
  /** @param {string} label @param {boolean} checked @param {(on: boolean) => Fitting[]} result */
  const toggle = (label, checked, result, key = label) =>
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        checked,
        "data-key": key,
        onchange: () => adjust(result(!checked)),
      }),
      label,
    );

  /** Its kind of round, and whether it carries two loads. @param {Fitting[]} weapons @param {Fitting} fitting */
  function loads(weapons, fitting) {
    const all = catalogue.loadings[fitting.weapon];
    const now = loadingOf(fitting, catalogue);
    /** @param {Loading} loading */
    const loadedWith = ({ ammunition, double_load: double }) =>
      adjusted(weapons, at, {
        ammunition: ammunition || undefined,
        "double-load": double || undefined,
      });
    if (!now)
      return h("button", { onclick: () => adjust(loadedWith(all[0])) }, "Give it a standard load");
    const rounds = all.filter((each) => each.double_load === now.double_load);
    const [single, double] = all.filter((each) => each.ammunition === now.ammunition);
    return [
      rounds.length > 1 &&
        h(
          "div",
          { class: "stack", role: "group", "aria-label": "Rounds" },
          rounds.map((loading) =>
            h(
              "button",
              {
                class: "choice",
                "data-round": loading.ammunition || "standard",
                "data-key": `round-${loading.ammunition}`,
                "aria-pressed": loading === now,
                onclick: () => loading === now || adjust(loadedWith(loading)),
              },
              h(
                "b",
                {},
                mark(
                  catalogue,
                  [`rounds.${loading.ammunition}`],
                  capital(loading.round || "standard rounds"),
                ),
              ),
              h("span", { class: "num" }, loading.round && extra(loading.cost - rounds[0].cost)),
              h("small", {}, sentence(damageOf(loading.weapon)), " ", effectsOf(loading)),
            ),
          ),
        ),
      double &&
        toggle(
          `Double load: ${double.weapon.shots} shots, ${extra(double.cost - single.cost)}, weight +${double.weight - single.weight}`,
          now === double,
          (on) => loadedWith(on ? double : single),
          "double-load",
        ),
    ];
  }

  /** @param {Fitting[]} weapons @param {Fitting} fitting */
  function settings(weapons, fitting) {
    const twin = { ...fitting, mount: mount.opposite ?? mount.name };
    const gun = !catalogue.weapons[fitting.weapon].lays;
    const rear = fitting.facing === "rear";
    return h(
      "div",
      { class: "card stack" },
      h("b", {}, capital(catalogue.weapons[fitting.weapon].name)),
      (rear || mount.reverses.includes(fitting.weapon)) &&
        toggle("Face the rear", rear, (on) =>
          adjusted(weapons, at, { facing: on ? "rear" : "front" }),
        ),
      loads(weapons, fitting),
      weapons.map((other, number) => {
        const joined = Boolean(fitting.link) && other.link === fitting.link;
        return (
          number !== at &&
          (joined || (gun && other.weapon === fitting.weapon)) &&
          toggle(`Link with the ${words(other.mount)}`, joined, (on) =>
            linked(weapons, at, number, on),
          )
        );
      }),
      h(
        "div",
        { class: "row" },
        gun &&
          !weapons.some((each) => each.mount === twin.mount) &&
          h(
            "button",
            {
              onclick: () => finish(linked([...weapons, twin], at, weapons.length, true)),
            },
            `Add a linked twin on the ${words(twin.mount)}`,
          ),
        mount.name === "turret" &&
          weapons.filter((each) => each.mount === "turret").length < 2 &&
          h(
            "button",
            {
              onclick: () => {
                at = weapons.length;
                draw();
              },
            },
            "Add a second weapon",
          ),
        h("button", { class: "danger", onclick: () => finish(without(weapons, at)) }, "Remove"),
      ),
    );
  }

  function draw() {
    const weapons = bench.weapons();
    const fitting = weapons.at(at);
    const spare = bench.spare(at);
    /** @param {Weapon} weapon @param {string} key @param {string} text */
    const figure = ({ id }, key, text) => mark(catalogue, [`weapons.${id}.${key}`], text);
    /** @param {Weapon} weapon */
    const fit = (weapon) => {
      if (weapon.id === fitting?.weapon) return dialog.close();
      const facing = mount.reverses.includes(weapon.id) ? fitting?.facing : undefined;
      return finish(withFitting(weapons, at, { mount: mount.name, weapon: weapon.id, facing }));
    };
    const { means } = bench;
    /** @param {Weapon} weapon */
    const inStore = (weapon) => means?.spares.filter((id) => id === weapon.id).length ?? 0;
    /** @param {Weapon} weapon */
    const heading = (weapon) =>
      inStore(weapon) ? "In the store" : !weapon.lays && capital(weapon.class);
    const offered = byClass(mount.takes.map((id) => catalogue.weapons[id])).sort(
      (a, b) => Math.sign(inStore(b)) - Math.sign(inStore(a)),
    );
    fill(
      content,
      means && h("p", { class: "hint" }, `Cash left: ${dollars(Math.max(0, means.cash))}.`),
      fitting && settings(weapons, fitting),
      offered.map((weapon, place) => [
        heading(weapon) &&
          (!place || heading(weapon) !== heading(offered[place - 1])) &&
          h("h3", {}, heading(weapon)),
        h(
          "button",
          {
            class: "choice",
            "data-weapon": weapon.id,
            "data-key": weapon.id,
            "aria-pressed": weapon.id === fitting?.weapon,
            onclick: () => fit(weapon),
          },
          h(
            "b",
            {},
            figure(weapon, "name", capital(weapon.name)),
            " ",
            weapon.source === "house" && sourceTag("house"),
          ),
          inStore(weapon)
            ? h("span", { class: "num good" }, `${inStore(weapon)} in the store`)
            : h("span", { class: "num" }, figure(weapon, "cost", dollars(weapon.cost))),
          h("small", {}, figuresOf(catalogue.loadings[weapon.id][0], catalogue)),
          h(
            "small",
            { class: `num ${weapon.weight > spare ? "bad" : ""}` },
            figure(weapon, "weight", `weight ${weapon.weight}`),
            weapon.weight > spare && ", too heavy",
          ),
        ),
      ]),
    );
  }
  draw();
}
