// Building elements. Strings always become text, so nothing that a user typed can become markup.
import { attributesOf, describe, places, reconcile } from "./reconcile.js";

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {{ [index: number]: Child, length: number }} Children */
/** @typedef {import("./reconcile.js").Attributes} Attributes */

/**
 * An HTML element. `onclick` and its like take functions, and `style` takes an object.
 * An attribute that is null, undefined or false is left out, except that aria-* keeps "false".
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * An SVG element, made as `h` makes an HTML one.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function s(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child} children
 */
function build(element, attributes, children) {
  describe(element, attributes);
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

/**
 * Change some of an element's attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  describe(element, { ...attributesOf(element), ...attributes });
  return element;
}

/**
 * Redraw an element's children in place. Lists are flattened; null, undefined and false are
 * skipped. The children are models, which may never reach the page: keep no hold of them, give
 * their handlers as attributes, and let a handler find its element as `event.currentTarget`.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = focused?.getAttribute("data-key");
  const inside = element.contains(focused);
  reconcile(element, nodesOf(children));
  // A control that has gone to another parent is built anew, and the focus follows its key.
  if (inside && key && !focused?.isConnected) {
    const heir = element.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
  return element;
}

/**
 * @param {Child} child
 * @param {string} [place]
 * @returns {Node[]}
 */
function nodesOf(child, place = "") {
  if (child === null || child === undefined || child === false || child === "") return [];
  if (typeof child === "object" && !(child instanceof Node)) {
    return Array.from(child).flatMap((each, index) => nodesOf(each, `${place}.${index}`));
  }
  const node = child instanceof Node ? child : new Text(String(child));
  places.set(node, place);
  return [node];
}

/**
 * The element that a selector must match, as in `find("#name", HTMLInputElement)`.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [type]
 * @param {ParentNode} [within]
 * @returns {E}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {E} */ (element);
}

/**
 * The attributes of a button that is greyed out at times. One that is really disabled drops the
 * focus.
 * @param {boolean} allowed
 * @param {() => unknown} work
 */
export const pressable = (allowed, work) => ({
  "aria-disabled": !allowed,
  onclick: allowed && work,
});
