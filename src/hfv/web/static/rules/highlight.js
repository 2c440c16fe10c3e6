// Marking the words that a search found, without changing the text.

const SHORTEST = 3;

/** @param {string[]} words In lower case. @param {HTMLElement[]} cards */
export function highlight(words, cards) {
  const wanted = new Set(words.filter((word) => word.length >= SHORTEST));
  const ranges = wanted.size ? cards.flatMap((card) => rangesOf(wanted, card)) : [];
  CSS.highlights?.set("found", new Highlight(...ranges));
}

/** @param {Set<string>} words @param {HTMLElement} card */
function rangesOf(words, card) {
  const ranges = [];
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const { 0: word, index } of (node.textContent ?? "").matchAll(/[\p{L}\p{N}]+/gu)) {
      if (!words.has(word.toLowerCase())) continue;
      ranges.push(
        new StaticRange({
          startContainer: node,
          startOffset: index,
          endContainer: node,
          endOffset: index + word.length,
        }),
      );
    }
  }
  return ranges;
}
