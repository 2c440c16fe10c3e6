// Searching the rules. The page holds them all, and hides those that the server does not find.
// The search is in the address, and what it found is in the history, so that Back is immediate.
import { get, messageOf } from "../api.js";
import { debounced } from "../debounce.js";
import { fill, find } from "../dom.js";
import { count, sentence } from "../format.js";
import { highlight } from "./highlight.js";

/** @typedef {{search: string, ids: string[], words: string[]}} Found */

const search = find("#search", HTMLInputElement);
const source = find("#source", HTMLSelectElement);
const form = find(".finder", HTMLFormElement);
const cards = [...document.querySelectorAll("article")];
const chapters = cards.map((card) => card.parentElement);
const query = new URLSearchParams(location.search);
const [battle, companion] = [query.get("battle"), query.get("companion")];

/** In the rules that the page shows. @param {{search: string}} asked */
function lookFor(asked) {
  if (battle) return get("/battles/{id}/rules", { id: battle, ...asked });
  if (companion) return get("/companion/{id}/rules", { id: companion, ...asked });
  return get("/rules", { ...asked, rule_set: query.get("rule_set") ?? "" });
}

/** The cards themselves move, so that Tab goes in the order seen. @param {string[]} ids */
function rank(ids) {
  if (cards.some((card, at) => card.parentElement !== chapters[at])) {
    for (const [at, card] of cards.entries()) chapters[at]?.append(card);
  }
  find("#chapters").append(...ids.flatMap((id) => cards.filter((card) => card.id === id)));
}

/** @param {Found | null} found Null if no words are sought. */
function draw(found) {
  for (const card of cards) {
    const missed = found && !found.ids.includes(card.id);
    card.hidden = missed || Boolean(source.value && !card.querySelector(`.tag.${source.value}`));
  }
  rank(found?.ids ?? []);
  const shown = cards.filter((card) => !card.hidden);
  const searching = Boolean(found || source.value);
  find(".manual").classList.toggle("searching", searching);
  fill(
    find("#found"),
    searching && (shown.length ? count(shown.length, "rule") : "No rule has all of those words"),
  );
  highlight(found?.words ?? [], shown);
}

/** Show what the form asks for. */
async function filter() {
  const asked = { search: search.value };
  if (!asked.search.trim()) return draw(null);
  if (history.state?.search === asked.search) return draw(history.state);
  try {
    const { rules, words } = await lookFor(asked);
    if (search.value !== asked.search) return;
    history.replaceState({ ...asked, ids: rules.map((rule) => rule.id), words }, "");
    draw(history.state);
  } catch (error) {
    if (search.value === asked.search) fill(find("#found"), sentence(messageOf(error)));
  }
}

function addressOfForm() {
  const address = new URL(location.href);
  address.hash = "";
  for (const { id, value } of [search, source]) {
    if (value) address.searchParams.set(id, value);
    else address.searchParams.delete(id);
  }
  return address;
}

function followAddress() {
  const asked = new URLSearchParams(location.search);
  for (const control of [search, source]) control.value = asked.get(control.id) ?? "";
  if (source.selectedIndex < 0) source.value = "";
  filter();
}

const filterSoon = debounced(filter, 100);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  history.replaceState(history.state, "", addressOfForm());
  scrollTo(0, 0);
  filterSoon();
});
// A link may lead to a rule that the search has hidden. Back then returns to the search.
find(".manual").addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!search.value && !source.value) return;
  event.preventDefault();
  form.reset();
  history.pushState(null, "", addressOfForm());
  draw(null);
  location.replace(link.hash);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
});
addEventListener("popstate", followAddress);
// Someone may have begun to type before this script arrived.
if (search.value || source.value) form.dispatchEvent(new Event("input"));
else followAddress();
