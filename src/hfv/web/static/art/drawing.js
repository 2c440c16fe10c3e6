// Filling in the template of the units' art, hfv/art/units.svg, which every page carries as JSON.
// hfv/art/drawing.py does the same for print.
import { find, s } from "../dom.js";

/** @import { Mounted } from "../widgets/types.js" */
/** @typedef {{name: string, paint: string, shade: string, emblem: string, d: string}} SideLook */
/** @typedef {{x: string, y: string, size: string}} Spot */
/** @typedef {Record<string, unknown> & {weapons?: Mounted[]}} Values */

/**
 * @typedef {object} Part
 * @property {keyof SVGElementTagNameMap} tag
 * @property {Record<string, string>} [attributes]
 * @property {Part[]} [children]
 * @property {Record<string, string>} [values]
 * @property {string[]} [when]
 * @property {string[]} [unless]
 * @property {string[]} [mounts]
 * @property {string} [use]
 */

/** @type {{parts: Record<string, Part>, sides: SideLook[], mounts: Record<string, Spot>}} */
export const TEMPLATE = JSON.parse(find("#unit-art").textContent ?? "");

/**
 * One part of the template.
 * @param {string} id
 * @param {SideLook} [look]
 * @param {Values} [unit] As many fields of a unit's view as the part needs.
 */
export function draw(id, look, unit = {}) {
  const mounts = unit.weapons?.map((weapon) => weapon.mount);
  return elements(TEMPLATE.parts[id], { ...unit, ...look, mounts })[0];
}

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** @param {Record<string, string> | undefined} texts @param {Values} values */
const allFilled = (texts, values) =>
  Object.fromEntries(Object.entries(texts ?? {}).map(([key, text]) => [key, filled(text, values)]));

/** @param {string} condition @param {Values} values */
function holds(condition, values) {
  const [name, wanted] = filled(condition, values).split("=");
  const members = [values[name]].flat();
  return wanted ? members.includes(wanted) : members.some(Boolean);
}

/** @param {Part} part @param {Values} given @returns {SVGElement[]} */
function elements(part, given) {
  if (part.when && !part.when.some((each) => holds(each, given))) return [];
  if (part.unless?.some((each) => holds(each, given))) return [];
  const values = part.values ? { ...given, ...allFilled(part.values, given) } : given;
  if (!part.mounts) return [element(part, values)];
  const mounts = part.mounts.map((mount) => filled(mount, values));
  return (given.weapons ?? [])
    .filter((weapon) => mounts.includes(spotFor(weapon.mount)))
    .map((each) => element(part, { ...values, ...each, ...TEMPLATE.mounts[spotFor(each.mount)] }));
}

/**
 * A mount that a rule set adds is drawn at the front, on its own side if it has one.
 * @param {string} mount
 */
export function spotFor(mount) {
  if (Object.hasOwn(TEMPLATE.mounts, mount)) return mount;
  const [side] = mount.split("-");
  return side === "left" || side === "right" ? `${side}-added` : "added";
}

/** @param {Part} part @param {Values} values @returns {SVGElement} */
function element({ tag, attributes, use, children = [] }, values) {
  const inside = (use ? [TEMPLATE.parts[use]] : children).map((child) => elements(child, values));
  // Most groups of the template only choose what to draw, and a page of 200 units can do without.
  const [only, ...more] = inside.flat();
  if (only && !more.length && !attributes) return only;
  return s(tag, allFilled(attributes, values), inside);
}
