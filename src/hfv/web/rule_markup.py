"""A rule's words as HTML: with its links, and with a mark on what a rule set has changed."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from markupsafe import Markup

from hfv.catalogue.rule_index import Rule, phrases, rule_index
from hfv.catalogue.rulebook import Rulebook, stock_rulebook

LINK = Markup('<a href="#{}" title="{}">{}</a>')
CHANGED = Markup('<span class="changed" title="{}">{}</span>')

Piece = tuple[str, str]  # some words, and the id of the rule that they mention


class RuleMarkup:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.stock = rule_index(stock_rulebook())
        rules = rule_index(book).values()
        self.titles = {name: rule.title for rule in rules for name in (rule.id, *rule.aliases)}

    def linked(self, text: str) -> Markup:
        return self._joined([*phrases(text, self.book)])

    def is_changed(self, rule: Rule) -> bool:
        return bool(rule.changes) or rule.id not in self.stock

    def text(self, rule: Rule) -> Markup:
        usual = self._usual(rule)
        return self._marked(rule.text, usual.text) if usual else self.linked(rule.text)

    def ruling(self, rule: Rule, index: int) -> Markup:
        usual, text = self._usual(rule), rule.rulings[index].text
        if usual and index < len(usual.rulings):
            return self._marked(text, usual.rulings[index].text)
        return self.linked(text)

    def cell(self, rule: Rule, row: tuple[str, ...], column: int) -> Markup:
        """Compared with the stock cell under the same heading, in the row that starts the same."""
        usual, text = self._usual(rule), row[column]
        if not (usual and usual.table and column and text):
            return self.linked(text)
        (headings, *rows), heading = usual.table, rule.table[0][column]
        same = (dict(zip(headings, each, strict=False)) for each in rows if each[0] == row[0])
        cells = [each.get(heading, "") for each in same] or [""]
        return self.linked(text) if text in cells else self._marked(text, cells[0])

    def _usual(self, rule: Rule) -> Rule | None:
        return self.stock.get(rule.id) if rule.changes else None

    def _marked(self, text: str, usual: str) -> Markup:
        before, now = [*_pieces(usual, stock_rulebook())], [*_pieces(text, self.book)]
        parts = []
        for how, i, j, start, end in SequenceMatcher(None, before, now, False).get_opcodes():
            part = self._joined(now[start:end])
            if how != "equal" and part.strip():
                was = "".join(words for words, _ in before[i:j]).strip()
                part = CHANGED.format(f"Usually {was}" if was else "Not in the stock rules", part)
            parts.append(part)
        return Markup().join(parts)

    def _joined(self, pieces: list[Piece]) -> Markup:
        return Markup().join(
            LINK.format(id, self.titles[id], words) if id else words for words, id in pieces
        )


def _pieces(text: str, book: Rulebook) -> Iterator[Piece]:
    """A figure such as -1, 2d6 or $12,000 is one piece, and so is a mention."""
    for words, id in phrases(text, book):
        found = [words] if id else re.findall(r"[-+$]?\w+(?:[,.]\d+)*|.", words, re.DOTALL)
        yield from ((each, id) for each in found)
