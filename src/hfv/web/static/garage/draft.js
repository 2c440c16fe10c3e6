// The design on the bench: where it came from, how to take an edit back, and the edits themselves.
// Whether the result is legal is for the server to say.

/** @import { Schemas } from "../types.js" */
/** @import { Design, Entry, Fitting, Mount } from "./types.js" */
/** @typedef {import("../saving.js").Saved & Pick<Entry, "design">} Origin */

/** @type {Design} */
export const BLANK = { name: "", chassis: "standard-hfv", skill: 3, weapons: [] };

/** @param {Schemas["Design"]} design @returns {Design} */
export const filledOut = (design) => ({ skill: 3, weapons: [], ...design });

export class Draft {
  /** @type {Design[]} */
  earlier = [];

  /**
   * @param {Schemas["Design"]} design
   * @param {Origin | null} origin null for one that has never been saved
   */
  constructor(design, origin) {
    this.design = filledOut(design);
    this.origin = origin;
  }

  /** The design as the server wants it, which is with a name. */
  get named() {
    return { ...this.design, name: this.design.name.trim() || "Unnamed" };
  }

  /** Whether there is work here that would be lost. */
  get unsaved() {
    return gist(this.design) !== gist(filledOut(this.origin?.design ?? BLANK));
  }

  /** @param {Partial<Design>} changes */
  change(changes) {
    this.earlier.push(this.design);
    this.design = { ...this.design, ...changes };
  }

  /** Typing has the field's own undo, so it stays when another edit is taken back. */
  undo() {
    const { name, description } = this.design;
    this.design = { ...(this.earlier.pop() ?? this.design), name, description };
  }
}

/** @param {Design} design */
const gist = (design) =>
  JSON.stringify([
    design.name,
    design.description || "",
    design.chassis,
    design.skill,
    design.con,
    design["body-armour"],
    design.weapons.map((each) => [
      each.mount,
      each.weapon,
      each.facing === "rear",
      each.link || "",
    ]),
  ]);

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
 * Those that have a place on another chassis.
 * @param {Fitting[]} weapons
 * @param {Mount[]} mounts
 */
export const movedTo = (weapons, mounts) =>
  tidied(weapons.filter((fitting) => mounts.some((mount) => mount.name === fitting.mount)));

/**
 * Turn a weapon, and whatever is linked to it.
 * @param {Fitting[]} weapons
 * @param {number} index
 * @param {Fitting["facing"]} facing
 */
export const turned = (weapons, index, facing) =>
  weapons.map((each, at) =>
    at === index || (each.link && each.link === weapons[index].link) ? { ...each, facing } : each,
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
