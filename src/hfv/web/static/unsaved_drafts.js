// Work that is not saved yet stays in the browser until the user saves or discards it.
//
// Each draft has a key in localStorage, and each entry of a tab's history names the one that it
// shows. So Back, Forward and opening something else leave a draft where it is, and the page lists
// it. sessionStorage has this tab's own copy, in case another tab goes on with the same draft.
import { fill, h } from "./dom.js";
import { dateAndTime } from "./format.js";
import { confirmed, toast } from "./notices.js";

/** @param {string} name */
export const mayDiscard = (name) => confirmed(`Discard your unsaved work on “${name}”?`, "Discard");

/** @template State */
export class UnsavedDrafts {
  #prefix;
  #list;
  #open;
  #key;
  #address = location.pathname;
  /** This page's draft as it was last stored, or null if it has nothing unsaved. @type {string | null} */
  #text = null;

  /**
   * @param {string} kind Of draft, which keeps one page's apart from another's.
   * @param {HTMLElement} list Where to offer the drafts that this page is not showing.
   * @param {(state: State) => unknown} open Shows one of those.
   */
  constructor(kind, list, open) {
    this.#prefix = `hfv-unsaved-${kind}-`;
    this.#list = list;
    this.#open = open;
    this.#key = this.#newKey();
    addEventListener("storage", () => this.#draw());
    addEventListener("popstate", () => this.#markHistory());
    addEventListener("pageshow", ({ persisted }) => {
      // The browser kept this page as it was, but a later one in this tab may have moved on.
      if (persisted && sessionStorage.getItem(this.#key) !== this.#text) location.reload();
      else this.#draw();
    });
  }

  /**
   * The draft that this entry of the history last showed. A new entry may take the latest.
   * @param {boolean} orLatest
   * @returns {State | null}
   */
  resume(orLatest) {
    const marked = history.state?.draft;
    const key = marked ?? (orLatest ? this.#stored()[0]?.key : undefined);
    const text = (marked && sessionStorage.getItem(key)) ?? (key && localStorage.getItem(key));
    return text ? this.#take(key, text) : null;
  }

  /**
   * Call after every change.
   * @param {{name: string, state: State} | null} unsaved
   * @param {string} address What the page opens if the draft has gone.
   */
  remember(unsaved, address) {
    const before = this.#text && JSON.parse(this.#text);
    const same = JSON.stringify(before?.state) === JSON.stringify(unsaved?.state);
    this.#address = address;
    this.#store(same ? this.#text : unsaved && JSON.stringify({ ...unsaved, time: new Date() }));
  }

  /** Take in a draft that an earlier hfv left. @param {string} name @param {State} state */
  adopt(name, state) {
    localStorage.setItem(this.#newKey(), JSON.stringify({ name, state, time: new Date() }));
  }

  #newKey() {
    return this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  /** @param {string} key @param {string} text @returns {State} */
  #take(key, text) {
    this.#key = key;
    this.#text = text;
    return JSON.parse(text).state;
  }

  /** @param {string | null} text */
  #store(text) {
    const there = localStorage.getItem(this.#key);
    if (there !== null && there !== this.#text) {
      // Another tab has changed it, so from here there are two drafts.
      sessionStorage.removeItem(this.#key);
      this.#key = this.#newKey();
    }
    try {
      for (const storage of [localStorage, sessionStorage]) {
        if (text) storage.setItem(this.#key, text);
        else storage.removeItem(this.#key);
      }
      this.#text = text;
    } catch {
      toast("The browser has no room for your unsaved work. Save it before you leave.", "warning");
    }
    this.#markHistory();
    this.#draw();
  }

  #markHistory() {
    const here = location.pathname + location.search;
    if (history.state?.draft !== this.#key || here !== this.#address)
      history.replaceState({ draft: this.#key }, "", this.#address);
  }

  /** The latest first. @returns {{key: string, text: string, name: string, time: string}[]} */
  #stored() {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(this.#prefix))
      .map(([key, text]) => ({ ...JSON.parse(text), key, text }))
      .sort((a, b) => b.time.localeCompare(a.time));
  }

  #draw() {
    const rows = this.#stored()
      .filter(({ text }) => text !== this.#text)
      .map(({ key, text, name, time }) => {
        const open = () => {
          this.#store(this.#text);
          return this.#open(this.#take(key, text));
        };
        const discard = async () => {
          if (!(await mayDiscard(name))) return;
          for (const storage of [localStorage, sessionStorage]) storage.removeItem(key);
          this.#store(this.#text);
        };
        return h(
          "div",
          { class: "row spread", "data-key": key },
          h("span", {}, `You have unsaved work on “${name}”, from ${dateAndTime(time)}.`),
          h(
            "span",
            { class: "row" },
            h("button", { class: "small", onclick: open }, "Go back to it"),
            h("button", { class: "small quiet", onclick: discard }, "Discard"),
          ),
        );
      });
    fill(this.#list, rows);
  }
}
