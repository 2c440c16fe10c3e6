"""Changed options and numbers, and the rules as they read with them."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import groupby
from typing import Final

from hfv.catalogue.die_text import Rows, capital
from hfv.catalogue.house_changes import Change
from hfv.catalogue.rule_index import Rule, rule_index
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.printing.dice_tables import fall_table, fastest_hfv, stand_table
from hfv.printing.paper import Block, Paper
from hfv.printing.rule_text import reading, without_links
from hfv.printing.supplement.layout import Item
from hfv.printing.supplement.parts import Column, Row, heading, over, table
from hfv.printing.supplement.typesetting import (
    ASIDE,
    BODY,
    CELL,
    CHANGED,
    LABEL,
    LEAD_IN,
    RUST,
    Style,
    fitted,
    lines,
)

# Whose the stock figure is.
SOURCES: Final = {"article": "the article", "book": "the books", "site": "a fan site"}
NOW: Final = Style("bold", 9.5, RUST)
ROLLS: Final = {"falls": "fall-check", "stands": "stand-roll"}
LONGEST_QUOTED: Final = 320  # letters; of a longer rule, only the sentences that differ


def option_items(paper: Paper, changes: Sequence[Change], book: Rulebook) -> list[Item]:
    def item(change: Change, width: float) -> list[Block]:
        (figure,) = change.figures
        rule = rule_index(book)[change.id]
        meaning = capital(without_links(reading(change.id, book), book))
        # The chart has figures to play by. The other options are only readings of a rule.
        if change.id == "performance-chart":
            bands = (each for each in _sentences(rule.text, book) if "%" in each)
            meaning = f"This rule is hfv's own. {' '.join(bands)}".removesuffix(".")
        return [
            heading(paper, width, f"{rule.title}: {figure.words}", size=9),
            *lines(paper, width, (f"{meaning}.", BODY), (f"Usually: {figure.stock_words}.", ASIDE)),
        ]

    return [partial(item, change) for change in changes]


def number_items(paper: Paper, changes: Sequence[Change]) -> list[Item]:
    def item(width: float) -> list[Block]:
        rows = []
        for group, some in groupby(changes, key=lambda change: change.group):
            for change in some:
                (figure,) = change.figures
                source = f"from {SOURCES.get(change.source, 'hfv')}"
                now = partial(
                    fitted, paper, height=4.1, text=figure.words, style=NOW, align="centre"
                )
                usual = over(paper, (figure.stock_words, CELL), (source, LABEL), "centre")
                rows.append(Row([(change.name, CELL), now, usual], group=group))
        columns = [Column("What changes"), Column("Now", 21, "centre"), Column("Was", 22, "centre")]
        return table(paper, width, columns, rows)

    return [item] if changes else []


def _sentences(text: str, book: Rulebook) -> list[str]:
    return re.split(r"(?<=\.) ", without_links(text, book))


def _rulings(rule: Rule, book: Rulebook) -> list[str]:
    ours = (each.text for each in rule.rulings if each not in rule.changes)
    return [sentence for text in ours for sentence in _sentences(text, book)]


def _quoted(rule: Rule, usual: Rule, book: Rulebook) -> str:
    """Enough of it to show each change in its place, or nothing if it reads as usual."""
    stock = stock_rulebook()
    before = {*_sentences(usual.text, stock), *_rulings(usual, stock)}
    text, ours = _sentences(rule.text, book), [s for s in _rulings(rule, book) if s not in before]
    if before.issuperset(text):
        text = []
    elif len(rule.text) > LONGEST_QUOTED:
        text = [key for key, _ in groupby("…" if each in before else each for each in text)]
    return " ".join([*text, *["As hfv plays it:"] * bool(ours), *ours])


def reworded_items(paper: Paper, book: Rulebook, criticals: set[str]) -> Iterator[Item]:
    """Rules that read otherwise, but for dice tables and `criticals`, which are set apart."""
    stock = stock_rulebook()
    index = rule_index(book)
    for id, usual in rule_index(stock).items():
        rule = index.get(id, usual)
        apart = criticals.intersection(rule.criticals) or rule.lists.startswith(("faces", "matrix"))
        if rule.changes and not apart and (text := _quoted(rule, usual, book)):
            before = [*_sentences(usual.text, stock), "As hfv plays it:", *_rulings(usual, stock)]
            yield partial(_reworded, paper, rule.title, text.split(), " ".join(before).split())


def _reworded(
    paper: Paper, title: str, now: list[str], before: list[str], width: float
) -> list[Block]:
    runs = [(f"{title}.", LEAD_IN)]
    for how, _, _, start, end in SequenceMatcher(None, before, now, autojunk=False).get_opcodes():
        runs += [
            (word, BODY if how == "equal" or word == "…" else CHANGED) for word in now[start:end]
        ]
    return lines(paper, width, *runs)


def ready_reckoners(paper: Paper, book: Rulebook) -> Iterator[Item]:
    """The fall and stand tables, if a face that was safe is no longer, or the other way about."""
    stock = stock_rulebook()
    fastest = fastest_hfv(book)
    pairs = {
        "falls": (fall_table(book, fastest), fall_table(stock, fastest)),
        "stands": (stand_table(book), stand_table(stock)),
    }
    for verb, (rows, stock_rows) in pairs.items():
        usual = {first: rest for first, *rest in stock_rows}
        if any(usual.get(first, rest) != rest for first, *rest in rows):
            yield partial(_reckoner, paper, verb, rows, usual, book.tables[ROLLS[verb]].dice_name())


def _reckoner(
    paper: Paper, verb: str, rows: Rows, usual: dict[str, list[str]], dice: str, width: float
) -> list[Block]:
    (_, *controls), *body = rows
    columns = [Column("Control"), *(Column(each, width * 0.113, "centre") for each in controls)]
    marked = []
    for first, *cells in body:
        pairs = zip(cells, usual.get(first, [""] * len(cells)), strict=True)
        faces = [("–" if now == "none" else now, now == was) for now, was in pairs]  # noqa: RUF001
        marked.append(
            Row([(first, CELL), *((now, CELL if same else CHANGED) for now, same in faces)])
        )
    note = "By optimum control. The rolls in bold have changed."
    return [
        heading(paper, width, f"An HFV {verb} on a {dice} roll of", size=9),
        *table(paper, width, columns, marked),
        *lines(paper, width, (note, ASIDE)),
    ]
