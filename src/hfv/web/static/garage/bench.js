// The two cards where a design is put together: its picture with three tabs, and its bill.
import { fill, find, set } from "../dom.js";
import { armourPanel } from "./armour.js";
import { bill } from "./bill.js";
import { adjusted, loadingOf, withArmour, without, withSystem } from "./draft.js";
import { hardPoints } from "./hard_points.js";
import { systemsPanel } from "./systems.js";
import { pickWeapon } from "./weapon_picker.js";

/** @import { BillLine, Catalogue, Design, Material, Subject, Zone } from "./types.js" */

const TABS = ["weapons", "armour", "systems"];

export class Bench {
  #tab = TABS[0];
  /** @type {Zone | null} */
  #zone = null;
  /** @type {{subject: Subject, catalogue: Catalogue} | null} */
  #shown = null;

  /**
   * @param {() => Design} design As it now stands, which may be ahead of what is on show.
   * @param {(changes: Partial<Design>) => void} edit
   * @param {() => import("./weapon_picker.js").Means} [means] Those of a campaign.
   */
  constructor(design, edit, means) {
    this.means = means;
    this.design = design;
    this.edit = edit;
    for (const [index, name] of TABS.entries()) {
      const tab = find(`#${name}-tab`);
      tab.addEventListener("click", () => this.#open(name));
      tab.addEventListener("keydown", ({ key }) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (by) this.#open(TABS.at((index + by) % TABS.length) ?? name).focus();
      });
    }
  }

  /** @param {Subject} subject @param {Catalogue} catalogue */
  show(subject, catalogue) {
    this.#shown = { subject, catalogue };
    this.#draw();
  }

  /** @param {string} name */
  #open(name) {
    this.#tab = name;
    for (const each of TABS) set(find(`#${each}-tab`), { "aria-selected": each === name });
    set(find("#diagram"), { "aria-labelledby": `${name}-tab` });
    this.#draw();
    return find(`#${name}-tab`);
  }

  #draw() {
    if (!this.#shown) return;
    const { subject, catalogue } = this.#shown;
    const { design, appraisal } = subject;
    fill(
      find("#diagram"),
      this.#tab === "weapons" &&
        hardPoints(design, catalogue, appraisal.verdict.problems, (mount) => this.#arm(mount)),
      this.#tab === "armour" &&
        armourPanel(subject, this.#zone, {
          choose: (zone) => {
            this.#zone = zone;
            this.#draw();
          },
          add: (material, zone, by) => this.#plate(material, zone, by),
        }),
      this.#tab === "systems" &&
        systemsPanel(subject, (id, number) => this.edit(withSystem(this.design(), id, number))),
    );
    fill(
      find("#fitted"),
      bill(subject, catalogue, {
        change: (line) => this.#change(line),
        remove: (line) => this.#remove(line),
      }),
    );
  }

  /** @param {Material} material @param {Zone} zone @param {number} by */
  #plate(material, zone, by) {
    const design = this.design();
    const points = (design[`${material}-armour`]?.[zone] ?? 0) + by;
    if (points >= 0) this.edit(withArmour(design, material, zone, points));
  }

  /** @param {string} name @param {number} [index] */
  #arm(name, index) {
    if (!this.#shown) return;
    const { catalogue, subject } = this.#shown;
    // An imported design may use a mount that its chassis lacks.
    const mount = catalogue.mounts[subject.chassis["hard-points"]].find(
      (each) => each.name === name,
    ) ?? { name, takes: [], reverses: [], opposite: null };
    /** @param {Design} design */
    const weightOfWeapons = ({ weapons }) =>
      weapons.reduce((sum, each) => sum + (loadingOf(each, catalogue)?.weight ?? 0), 0);
    const { limit, weight } = subject.appraisal.verdict;
    const forWeapons = limit - weight + weightOfWeapons(subject.design);
    pickWeapon(
      mount,
      catalogue,
      {
        weapons: () => this.design().weapons,
        means: this.means?.(),
        refit: (weapons) => this.edit({ weapons }),
        spare: (at) => {
          const design = this.design();
          return forWeapons - weightOfWeapons({ ...design, weapons: without(design.weapons, at) });
        },
      },
      index,
    );
  }

  /** @param {BillLine} line */
  #change({ kind, mount, fitting, zone }) {
    if (fitting !== null) return this.#arm(mount, fitting);
    this.#zone = zone ?? this.#zone;
    this.#open(kind === "armour" ? "armour" : "systems").focus();
  }

  /** @param {BillLine} line */
  #remove({ kind, id, fitting, zone }) {
    const design = this.design();
    const { weapons, systems = [] } = design;
    // A second press, before the bill is redrawn, must not take off the next weapon.
    if (design.weapons !== this.#shown?.subject.design.weapons) return;
    if (zone) this.edit(withArmour(design, id === "steel" ? "steel" : "plastic", zone, 0));
    else if (fitting === null)
      this.edit({ systems: systems.filter((_, at) => at !== systems.lastIndexOf(id)) });
    else if (kind === "weapon") this.edit({ weapons: without(weapons, fitting) });
    else {
      const key = kind === "round" ? "ammunition" : "double-load";
      this.edit({ weapons: adjusted(weapons, fitting, { [key]: undefined }) });
    }
  }
}
