// Building elements. Strings always become text, so nothing that a user typed can become markup.

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {{ [index: number]: Child, length: number }} Children */
/** @typedef {string | number | boolean | null | undefined} Value */
/** @typedef {Record<string, Value | ((event: any) => unknown) | Record<string, Value>>} Attributes */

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
  return fill(set(document.createElement(tag), attributes), ...children);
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
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value && typeof value === "object") {
      // The Content-Security-Policy forbids the style attribute, but allows this.
      for (const [key, each] of Object.entries(value))
        element.style.setProperty(key, `${each ?? ""}`);
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value === null || value === undefined || value === false) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * Replace an element's children. Lists are flattened; null, undefined and false are skipped.
 * If the focus was on a child with a `data-key`, it goes to the new child with the same key.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  element.replaceChildren(...flat(children));
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement)
    heir.focus({ preventScroll: true });
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function flat(child) {
  if (child === null || child === undefined || child === false) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? Array.from(child).flatMap(flat) : [String(child)];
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
 * A message that floats over the page until it is clicked or has had time to be read.
 * @param {string} text
 * @param {"info" | "success" | "warning" | "error"} [kind]
 */
export function toast(text, kind = "info") {
  const toasts = find("#toasts");
  /** @type {HTMLElement} */
  const note = h("p", { class: `message ${kind}`, onclick: () => note.remove() }, text);
  fill(toasts, [...toasts.children].filter((each) => each.textContent !== text).slice(-2), note);
  setTimeout(() => note.remove(), 3000 + 60 * text.length);
}

/**
 * Ask before doing something that cannot be taken back.
 * @param {string} question
 * @param {string} verb The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, verb) {
  const buttons = h(
    "form",
    { method: "dialog", class: "row" },
    h("button", { value: "yes", class: "danger" }, verb),
    h("button", { value: "no", autofocus: true }, "Cancel"),
  );
  const dialog = h("dialog", { "aria-label": question }, h("p", {}, question), buttons);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/**
 * Run `work` once the calls have stopped for a moment.
 * @param {() => unknown} work
 * @param {number} [milliseconds]
 */
export function debounced(work, milliseconds = 150) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

/** An id such as left-leg, as it is said. @param {string} id */
export const words = (id) => id.replaceAll("-", " ");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "1 turn", "2 turns". @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} amount */
export const dollars = (amount) => `$${amount.toLocaleString("en-GB")}`;

/** "+2", "0" or "−1". @param {number} amount */
export const signed = (amount) => (amount > 0 ? `+${amount}` : String(amount).replace("-", "−"));
