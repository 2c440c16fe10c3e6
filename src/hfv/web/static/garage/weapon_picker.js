// Choosing what goes on one hard point.
import { fill, h } from "../dom.js";
import { capital, count, dollars, signed, words } from "../format.js";
import { openDialog } from "../widgets/dialog.js";
import { linked, turned, withFitting, without } from "./draft.js";

/** @import { Catalogue, Fitting, Mount, Weapon } from "./types.js" */
/**
 * @typedef {{weapons: () => Fitting[], refit: (weapons: Fitting[]) => void, spare: () => number}}
 *   Bench
 */

/** @param {Weapon} weapon */
export function figuresOf(weapon) {
  if (weapon.lays) return count(weapon.shots, "shot");
  const marks = [weapon.he && "HE", weapon["armour-piercing"] && "AP", weapon.guided && "guided"];
  return [
    [`damage ${signed(weapon.damage)}`, ...marks.filter(Boolean)].join(" "),
    `accuracy ${signed(weapon.accuracy)}`,
    `range ${weapon.range}`,
    weapon.laser ? "1 shot a turn" : count(weapon.shots, "shot"),
  ].join(", ");
}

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
  const toggle = (label, checked, result) =>
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        checked,
        "data-key": label,
        onchange: () => adjust(result(!checked)),
      }),
      label,
    );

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
        toggle("Face the rear", rear, (on) => turned(weapons, at, on ? "rear" : "front")),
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
    const spare = bench.spare() + (fitting ? catalogue.weapons[fitting.weapon].weight : 0);
    /** @param {Weapon} weapon */
    const fit = (weapon) => {
      if (weapon.id === fitting?.weapon) return dialog.close();
      const facing = mount.reverses.includes(weapon.id) ? fitting?.facing : undefined;
      return finish(withFitting(weapons, at, { mount: mount.name, weapon: weapon.id, facing }));
    };
    fill(
      content,
      fitting && settings(weapons, fitting),
      mount.takes
        .map((id) => catalogue.weapons[id])
        .map((weapon, place, all) => [
          weapon.class !== all[place - 1]?.class &&
            !weapon.lays &&
            h("h3", {}, capital(weapon.class)),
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
              capital(weapon.name),
              weapon.source === "house" && [" ", h("span", { class: "tag house" }, "house rule")],
            ),
            h("span", { class: "num" }, dollars(weapon.cost)),
            h("small", {}, figuresOf(weapon)),
            h(
              "small",
              { class: `num ${weapon.weight > spare ? "bad" : ""}` },
              `weight ${weapon.weight}`,
              weapon.weight > spare && ", too heavy",
            ),
          ),
        ]),
    );
  }
  draw();
}
