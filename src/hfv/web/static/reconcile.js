// Bringing the page into line with newly built elements, by changing the ones that it has.
// An element that stays keeps its focus, caret, open list and scroll position.

/** @typedef {string | number | boolean | null | undefined} Value */
/** @typedef {Record<string, Value>} Style */
/** @typedef {Record<string, Value | Style | ((event: any) => unknown)>} Attributes */

/**
 * What each element was last told to be. Only a difference from this is written, so what the user
 * has done to an element, such as opening a <details>, stands.
 * @type {WeakMap<Node, Attributes>}
 */
const described = new WeakMap();

/**
 * Where each node stood among its parent's arguments. A child that is left out still has a place,
 * so its coming and going does not change what its neighbours are matched with.
 * @type {WeakMap<Node, string>}
 */
export const places = new WeakMap();

/**
 * The one listener, which calls the handler that was given last.
 * @param {Event} event
 */
function dispatch(event) {
  const handler = described.get(/** @type {Node} */ (event.currentTarget))?.[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}

/** @param {Node} element */
export const attributesOf = (element) => described.get(element) ?? {};

/**
 * Give an element these attributes, in place of those that it was given before.
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function describe(element, attributes) {
  const before = attributesOf(element);
  described.set(element, attributes);
  for (const name in before) {
    if (!(name in attributes)) write(element, name, undefined, before[name]);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (!(name in before) || value !== before[name]) write(element, name, value, before[name]);
  }
  showEntry(element, attributes, before);
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {Attributes[string]} value
 * @param {Attributes[string]} before
 */
function write(element, name, value, before) {
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    // The Content-Security-Policy forbids the style attribute, but allows this.
    const [old, style] = /** @type {Style[]} */ ([before || {}, value || {}]);
    for (const key in { ...old, ...style }) element.style.setProperty(key, `${style[key] ?? ""}`);
  } else if (name.startsWith("aria-") && typeof value === "boolean") {
    element.setAttribute(name, String(value));
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * Once a user has touched a control, it shows its properties and ignores its attributes.
 * The control that has the focus is left as the user has it, unless it is given something new.
 * @param {Element} element
 * @param {Attributes} attributes
 * @param {Attributes} before
 */
function showEntry(element, attributes, before) {
  /** @param {string} name @param {Element | null} control */
  const due = (name, control) =>
    name in attributes && (control !== document.activeElement || attributes[name] !== before[name]);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    const text = `${attributes.value ?? ""}`;
    // Writing even the same text would move the caret.
    if (due("value", element) && element.value !== text) element.value = text;
    if (element instanceof HTMLInputElement && due("checked", element))
      element.checked = Boolean(attributes.checked);
  } else if (element instanceof HTMLOptionElement && attributes.selected && !element.selected) {
    if (due("selected", element.closest("select"))) element.selected = true;
  }
}

/**
 * Two nodes are the same thing if they have one tag and one key, or failing a key, one place.
 * @param {Node} node
 */
function identityOf(node) {
  if (!(node instanceof Element)) return `${node.nodeName} at ${places.get(node)}`;
  const key =
    node.getAttribute("data-key") ??
    node.getAttribute(node.localName === "option" ? "value" : "id");
  return `${node.nodeName} ${key === null ? `at ${places.get(node)}` : `keyed ${key}`}`;
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function update(node, model) {
  if (node instanceof HTMLElement || node instanceof SVGElement) {
    const attributes = attributesOf(model);
    describe(node, attributes);
    if (!attributes["data-own-children"]) reconcile(node, [...model.childNodes]);
  } else if (node.nodeValue !== model.nodeValue) {
    node.nodeValue = model.nodeValue;
  }
}

/**
 * Make an element's children like these models. A model that matches no child is itself put in.
 * @param {Element} parent
 * @param {Node[]} models
 */
export function reconcile(parent, models) {
  /** @type {Map<string, ChildNode[]>} */
  const unmatched = new Map();
  for (const child of parent.childNodes) {
    const identity = identityOf(child);
    unmatched.set(identity, [...(unmatched.get(identity) ?? []), child]);
  }
  const nodes = models.map((model) => unmatched.get(identityOf(model))?.shift() ?? model);
  for (const child of [...unmatched.values()].flat()) child.remove();

  let next = parent.firstChild;
  for (const node of nodes) {
    // Moving a node takes its focus, so the others move round that one.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  for (const [index, node] of nodes.entries()) {
    if (node !== models[index]) update(node, models[index]);
  }
}
