"""Finding rules by their words, in any form: "aiming" finds "aimed"."""

import re
from functools import lru_cache

from msgspec import Struct
from snowballstemmer import stemmer  # type: ignore[import-untyped]

from hfv.catalogue.rule_index import Rule, in_words, rule_index
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput

LONGEST_SEARCH = 200


class Found(Struct, frozen=True):
    rules: list[Rule]  # the best first
    words: list[str]  # those of the rules' own words that matched, in lower case


class _Entry(Struct, frozen=True):
    rule: Rule
    title: frozenset[str]
    names: frozenset[str]
    words: frozenset[str]


def search_rules(text: str, book: Rulebook) -> Found:
    """The rules that have every word. Those with the words in their names come first."""
    if len(text) > LONGEST_SEARCH:
        raise BadInput(f"that search is too long; the limit is {LONGEST_SEARCH} characters")
    entries = _entries(book)
    vocabulary = {word for entry in entries for word in entry.words}
    wanted = [_forms(typed, vocabulary) for typed in _words(text)]
    matched = {word for forms in wanted for word in forms}

    def rank(entry: _Entry) -> tuple[int, ...]:
        missing = (sum(map(words.isdisjoint, wanted)) for words in (entry.names, entry.title))
        return not entry.title <= matched, *missing

    found = [entry for entry in entries if wanted and all(forms & entry.words for forms in wanted)]
    return Found([entry.rule for entry in sorted(found, key=rank)], sorted(matched))


def _forms(typed: str, vocabulary: set[str]) -> set[str]:
    """A word that is only half typed finds those that begin with it."""
    return {word for word in vocabulary if word.startswith(typed) or _stem(word) == _stem(typed)}


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    # A stemmer keeps state as it works, so threads cannot share one.
    return str(stemmer("english").stemWord(word))


def _words(*texts: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", " ".join(texts).lower()))


@lru_cache(maxsize=8)
def _entries(book: Rulebook) -> list[_Entry]:
    def entry(rule: Rule) -> _Entry:
        names = _words(rule.id, rule.title, *rule.aliases)
        cells = (cell for row in rule.table for cell in row)
        texts = rule.text, rule.cite, *cells, *(ruling.text for ruling in rule.rulings)
        listed = (book.name_of(id) for id in rule.entries)
        words = _words(*(in_words(text, book) for text in texts), *listed)
        return _Entry(rule, _words(rule.title), names, names | words)

    return [entry(rule) for rule in rule_index(book).values()]
