// The rule set that is being made. It is kept in the browser, so leaving the page loses nothing.
import { find } from "../dom.js";
import { UnsavedDrafts } from "../unsaved_drafts.js";

/** @import { Saved } from "../saving.js" */
/** @import { Data, Path } from "./types.js" */
/**
 * `saved` is the data as JSON when it was last saved, opened or begun.
 * @typedef {{data: Data, origin: Saved | null, saved: string}} State
 */

const MOST_UNDONE = 200;

/** @type {UnsavedDrafts<State>} */
export const unsavedDrafts = new UnsavedDrafts("rule-set", find("#unsaved"), open);
/** The data after each change, as JSON, with the field that was typed in. */
let history = [{ text: "", field: "" }];

/** The order of keys means nothing, so that a value which is put back is no change. */
export const asText = (/** @type {unknown} */ data) =>
  JSON.stringify(data, (_, value) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

export const work = {
  isOpen: false,
  /** @type {Data} */
  data: {},
  /** @type {Saved | null} */
  origin: null,
  saved: "",
  /** The part of the rule set that is on show. */
  part: "about",
  search: "",
  /** The entries whose forms are on show, as section.id. @type {Set<string>} */
  unfolded: new Set(),
  /** @type {(changed: boolean) => void} */
  onChange: () => {},
  get unsaved() {
    return asText(this.data) !== this.saved;
  },
  get canUndo() {
    return history.length > 1;
  },
  /** @returns {string} */
  get name() {
    return this.data.name?.trim() || "New rule set";
  },
};

/** @param {Data} data @param {Saved | null} [origin] @returns {State} */
export const stateOf = (data, origin = null) => ({ data, origin, saved: asText(data) });

function remember() {
  const { data, origin, saved, unsaved, name, part } = work;
  const query = new URLSearchParams({ ...(origin && { rule_set: origin.id }), part });
  unsavedDrafts.remember(
    unsaved ? { name, state: { data, origin, saved } } : null,
    `/workshop?${query}`,
  );
}

/** Call after changing the data. @param {string} [field] Typing in one is undone all at once. */
export function changed(field = "") {
  const text = JSON.stringify(work.data);
  if (text !== history.at(-1)?.text) {
    if (field && field === history.at(-1)?.field) history.pop();
    if (history.push({ text, field }) > MOST_UNDONE) history.shift();
  }
  remember();
  work.onChange(true);
}

/** @param {State} state */
export function open(state) {
  history = [];
  Object.assign(work, state, { isOpen: true, search: "", unfolded: new Set() });
  changed();
}

export function undo() {
  history.pop();
  work.data = JSON.parse(history[history.length - 1].text);
  history[history.length - 1].field = "";
  changed();
}

/** @param {string} part */
export function showPart(part) {
  Object.assign(work, { part, search: "" });
  remember();
  work.onChange(false);
}

/** @param {Saved} origin @param {Data} data As it was sent. */
export function markSaved({ id, name, stock, version, updated }, data) {
  Object.assign(work, { origin: { id, name, stock, version, updated }, saved: asText(data) });
  changed();
}

/**
 * Set a key, or with undefined take it out. Call `changed` next.
 * @param {string[]} path
 * @param {unknown} value
 * @param {number} [kept] How many of the tables on the way stay, even if they are left empty.
 */
export function write(path, value, kept = 0) {
  /** @param {Data} holder @param {number} depth */
  function within(holder, depth) {
    const key = path[depth];
    if (depth === path.length - 1) holder[key] = value;
    else {
      if (!Object.hasOwn(holder, key)) holder[key] = {};
      within(holder[key], depth + 1);
    }
    const emptied = depth >= kept && depth < path.length - 1 && !Object.keys(holder[key]).length;
    if (emptied || holder[key] === undefined) delete holder[key];
  }
  within(work.data, 0);
}

/**
 * A key of the draft. While it has its stock value, it is left out.
 * @param {string[]} path
 * @param {any} stock
 * @param {number} [kept] As for `write`.
 * @returns {import("./types.js").Slot}
 */
export const slotAt = (path, stock, kept = 0) => ({
  path,
  stock,
  value: path.reduce((holder, key) => holder?.[key], work.data) ?? stock,
  take: (value) => write(path, asText(value) === asText(stock) ? undefined : value, kept),
});

/** The entries of a section of the draft. @param {string} section @returns {Data} */
export const own = (section) => work.data[section] ?? {};

/** For `data-path`, by which a field is found. @param {Path} path */
export const pathText = (path) => path.join("/");
