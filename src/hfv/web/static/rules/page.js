// Searching the rules. The page holds them all, and this hides those that do not match.
import { fill, find } from "../dom.js";
import { count } from "../format.js";

const search = find("#search", HTMLInputElement);
const source = find("#source", HTMLSelectElement);

/** Of the same length, so that a place in it is a place in the text. @param {string | null} text */
const plain = (text) =>
  (text ?? "")
    .toLowerCase()
    .replace(/[-_\u2010-\u2015]/g, " ")
    .replaceAll("\u2019", "'");

const rules = [...document.querySelectorAll("article")].map((card) => ({
  card,
  name: plain(`${card.id} ${find("h3", HTMLElement, card).textContent}`),
  text: plain(`${card.textContent} ${card.dataset.names}`),
}));

function filter() {
  const wanted = plain(search.value).split(/\s+/).filter(Boolean);
  const searching = Boolean(wanted.length || source.value);
  for (const { card, name, text } of rules) {
    const sourced = !source.value || card.querySelector(`.tag.${source.value}`);
    card.hidden = !sourced || !wanted.every((word) => text.includes(word));
    card.classList.toggle(
      "named",
      wanted.every((word) => name.includes(word)),
    );
  }
  const shown = rules.map((rule) => rule.card).filter((card) => !card.hidden);
  find(".manual").classList.toggle("searching", searching);
  fill(
    find("#found"),
    searching && (shown.length ? count(shown.length, "rule") : "No rule has all of those words"),
  );
  const long = wanted.filter((word) => word.length > 2);
  CSS.highlights?.set("found", new Highlight(...shown.flatMap((card) => rangesOf(long, card))));
}

/** @param {string[]} words @param {HTMLElement} card */
function rangesOf(words, card) {
  const ranges = [];
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (words.length && walker.nextNode()) {
    const node = walker.currentNode;
    const text = plain(node.textContent);
    for (const word of words) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        ranges.push(
          new StaticRange({
            startContainer: node,
            startOffset: at,
            endContainer: node,
            endOffset: at + word.length,
          }),
        );
      }
    }
  }
  return ranges;
}

const form = find(".finder", HTMLFormElement);
form.addEventListener("submit", (event) => event.preventDefault());
form.oninput = () => {
  filter();
  scrollTo(0, 0);
};
// A link may lead to a rule that the search has hidden.
find(".manual").onclick = ({ target }) => {
  if (!(target instanceof Element) || !target.closest("a")) return;
  form.reset();
  filter();
};
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
});
addEventListener("pageshow", filter);
