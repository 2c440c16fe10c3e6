// Which entries of the draft name another, so that nothing is removed from under them.
import { own } from "./draft.js";
import { verdict } from "./verdict.js";

/** @import { Data, Table } from "./types.js" */
/** @typedef {(entry: any, key: string) => unknown[]} Names The ids that an entry names. */

/** @param {(table: Table) => boolean} wanted @returns {Names} */
const rowsOf = (wanted) => (rows, key) =>
  verdict.made.tables.some((table) => table.id === key && wanted(table)) ? rows : [];

/** @param {...string} keys @returns {Names} */
const inEffects =
  (...keys) =>
  ({ effects = [] }) =>
    effects.flatMap((/** @type {Data} */ effect) => keys.flatMap((key) => effect[key]));

const rolledOn = inEffects("roll", "save", "modify");
/** @type {Names} */
const fitted = ({ fits = {} }) => Object.keys(fits);

/** For each section, those that may name its entries. @type {Record<string, Record<string, Names>>} */
const NAMED_BY = {
  locations: {
    tables: rowsOf((table) => table.kind === "location"),
    mounts: (mount) => [mount.location],
  },
  tables: { criticals: rolledOn, weapons: rolledOn, rounds: rolledOn, systems: rolledOn },
  criticals: {
    tables: rowsOf((table) => table.takes_criticals),
    criticals: (critical) => [critical["as-old-damage"]],
    systems: inEffects("against"),
  },
  mounts: {
    "hard-points": (layout) => Object.keys(layout),
    mounts: (mount) => [mount.twin],
    tables: rowsOf((table) => table.kind === "second-roll" && !table.takes_criticals),
  },
  "hard-points": { chassis: (chassis) => [chassis["hard-points"]] },
  chassis: { systems: fitted },
  weapons: { rounds: ({ weapons = {} }) => Object.keys(weapons) },
};

/** The section and the id of each. @param {string} section @param {string} id */
export const referencesTo = (section, id) =>
  Object.entries(NAMED_BY[section] ?? {}).flatMap(([other, names]) =>
    Object.entries(own(other))
      .filter(([key, entry]) => (other !== section || key !== id) && names(entry, key).includes(id))
      .map(([key]) => [other, key]),
  );
