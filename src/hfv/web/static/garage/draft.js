// The design on the bench: where it came from, how to take an edit back, and the edits themselves.
// Whether the result is legal is for the server to say.

/** @import { Schemas } from "../types.js" */
/** @import { Catalogue, Design, Entry, Fitting, Material, Under, Zone } from "./types.js" */
/** @typedef {import("../saving.js").Saved & Pick<Entry, "design"> & Partial<Pick<Entry, "under" | "rule_set">>} Origin */

/** @type {Design} */
export const BLANK = { name: "", chassis: "standard-hfv", skill: 3, weapons: [] };
/** @type {Material[]} */
export const MATERIALS = ["steel", "plastic"];

/** @param {Schemas["Design"]} design @returns {Design} */
export const filledOut = (design) => ({ skill: 3, weapons: [], ...design });

export class Draft {
  /** @type {{design: Design, under: Under}[]} */
  earlier = [];

  /**
   * @param {Schemas["Design"]} design
   * @param {Origin | null} origin null for one that has never been saved
   * @param {Under} [under]
   */
  constructor(design, origin, under = origin?.under ?? {}) {
    this.design = filledOut(design);
    this.origin = origin;
    this.under = under;
  }

  /** The design as the server wants it, which is with a name. */
  get named() {
    return { ...this.design, name: this.design.name.trim() || "Unnamed" };
  }

  /** Whether there is work here that would be lost. */
  get unsaved() {
    return gist(this.design) !== gist(filledOut(this.origin?.design ?? BLANK));
  }

  /** Whether it is the user's own, and is under other rules than it was saved with. */
  get underOtherRules() {
    const { origin, under } = this;
    if (!origin || origin.stock) return false;
    const { rule_set: saved, under: then = {} } = origin;
    const alike = saved ? [saved.id, saved.copy].includes(under.rule_set ?? "") : !under.rule_set;
    return !alike || (under.performance_chart ?? "off") !== (then.performance_chart ?? "off");
  }

  /** @param {Partial<Design>} changes @param {Under} [under] */
  change(changes, under = this.under) {
    this.earlier.push({ design: this.design, under: this.under });
    this.design = { ...this.design, ...changes };
    this.under = under;
  }

  /** Typing has the field's own undo, so it stays when another edit is taken back. */
  undo() {
    const { name, description } = this.design;
    const { design, under } = this.earlier.pop() ?? this;
    this.design = { ...design, name, description };
    this.under = under;
  }
}

/** @param {Design} design @param {Material} material */
const plating = (design, material) =>
  Object.entries(design[`${material}-armour`] ?? {}).filter(([, points]) => points);

/** @param {Design} design */
export const gist = (design) =>
  JSON.stringify([
    design.name,
    design.description || "",
    design.chassis,
    design.skill,
    design.con,
    design["body-armour"],
    design.systems ?? [],
    MATERIALS.map((material) => plating(design, material).sort()),
    design.weapons.map((each) => [
      each.mount,
      each.weapon,
      each.facing === "rear",
      each.link || "",
      each.ammunition || "",
      Boolean(each["double-load"]),
    ]),
  ]);

/**
 * @param {Design} design @param {Material} material @param {Zone} zone @param {number} points
 * @returns {Partial<Design>}
 */
export const withArmour = (design, material, zone, points) => ({
  [`${material}-armour`]: { ...design[`${material}-armour`], [zone]: points || undefined },
});

/** @param {Design} design @param {string} id @param {number} number @returns {Partial<Design>} */
export const withSystem = ({ systems = [] }, id, number) => ({
  systems: [...systems.filter((each) => each !== id), ...Array(number).fill(id)],
});

/** Whether the catalogue has all that it names, legal or not. @param {Design} design @param {Catalogue} catalogue */
export function isKnownTo({ chassis, weapons, systems = [] }, catalogue) {
  const mounts = Object.values(catalogue.mounts).flat();
  const loadings = Object.values(catalogue.loadings).flat();
  return (
    chassis in catalogue.chassis &&
    systems.every((id) =>
      Object.values(catalogue.outfits).some((each) => each.systems.includes(id)),
    ) &&
    weapons.every(
      ({ mount, weapon, ammunition = "" }) =>
        weapon in catalogue.weapons &&
        mounts.some(({ name }) => name === mount) &&
        loadings.some((each) => each.ammunition === ammunition),
    )
  );
}

/**
 * As much of a design as has a place on its chassis, in this catalogue.
 * @param {Design} design
 * @param {Catalogue} catalogue
 * @returns {Design}
 */
export function cutDownTo(design, catalogue) {
  const { id, "hard-points": layout } = catalogue.chassis[design.chassis];
  const { systems, zones } = catalogue.outfits[id];
  const weapons = design.weapons
    .filter(({ mount }) => catalogue.mounts[layout].some(({ name }) => name === mount))
    .filter(({ weapon }) => weapon in catalogue.weapons)
    .map((fitting) =>
      loadingOf(fitting, catalogue)
        ? fitting
        : { ...fitting, ammunition: undefined, "double-load": undefined },
    );
  const armour = MATERIALS.map((material) => [
    `${material}-armour`,
    Object.fromEntries(plating(design, material).filter(([zone]) => zones.includes(zone))),
  ]);
  return {
    ...design,
    ...Object.fromEntries(armour),
    systems: design.systems?.filter((each) => systems.includes(each)),
    weapons: tidied(weapons),
  };
}

/** Its figures and price as it is loaded, if it can be. @param {Fitting} fitting @param {Catalogue} catalogue */
export const loadingOf = ({ weapon, ammunition = "", "double-load": double = false }, catalogue) =>
  catalogue.loadings[weapon].find(
    (each) => each.ammunition === ammunition && each.double_load === double,
  );

/** A link that has lost its partner is no link. @param {Fitting[]} weapons */
const tidied = (weapons) =>
  weapons.map((fitting) =>
    weapons.some((other) => other !== fitting && other.link === fitting.link)
      ? fitting
      : { ...fitting, link: undefined },
  );

/** @param {Fitting[]} weapons @param {number} index */
export const without = (weapons, index) => tidied(weapons.toSpliced(index, 1));

/**
 * Put a weapon in place of the one at `index`, or after the last.
 * @param {Fitting[]} weapons
 * @param {number} index
 * @param {Fitting} fitting
 */
export const withFitting = (weapons, index, fitting) =>
  tidied(weapons.toSpliced(index, 1, fitting));

/**
 * Turn or load a weapon, and whatever is linked to it.
 * @param {Fitting[]} weapons
 * @param {number} index
 * @param {Partial<Fitting>} settings
 */
export const adjusted = (weapons, index, settings) =>
  weapons.map((each, at) =>
    at === index || (each.link && each.link === weapons[index].link)
      ? { ...each, ...settings }
      : each,
  );

/** @param {Fitting[]} weapons @param {number} index @param {number} other @param {boolean} on */
export function linked(weapons, index, other, on) {
  let link = weapons[index].link;
  for (let number = 1; !link; number++) {
    if (!weapons.some((each) => each.link === `set-${number}`)) link = `set-${number}`;
  }
  return tidied(
    weapons.map((each, at) =>
      at === index || at === other
        ? { ...each, link: on || at === index ? link : undefined }
        : each,
    ),
  );
}
