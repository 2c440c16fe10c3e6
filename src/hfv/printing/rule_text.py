"""A rule from the index, set in type under the chosen options."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import Final

from hfv.catalogue.die_text import Rows, capital
from hfv.catalogue.rule_index import Rule, in_words, rule_index
from hfv.catalogue.rulebook import Rulebook
from hfv.narration.manual import SOURCE_LABELS
from hfv.printing.dice_tables import fall_table, fastest_hfv, stand_table
from hfv.printing.marks import MARK
from hfv.printing.paper import GREY, TINT, Block, Paper, line_height, stacked

DAGGER: Final = "† has rulings or house rules of ours: see the Rules page"
# The option that settles each of these rules.
OPTIONS: Final = {"fall": "fall-speed", "crit-arm-jam": "arm-jam", "ram-shunt": "shunt-hits"}
STAND_ROLL: Final = {
    "subtract": "subtract optimum control, though the article adds it",
    "add": "add optimum control, as the article does",
}
OURS: Final = {"ruling": "Our ruling", "house": "Our house rule"}
MOST_SIDEWAYS: Final = 8  # rows of a table that is turned on its side
PAD: Final = 0.7


class RuleText:
    """What is ours is said to be. Most rulings are left to the † unless it is set `in_full`."""

    def __init__(self, id: str, book: Rulebook, in_full: bool = False) -> None:
        self.rule = rule = rule_index(book)[id]
        text, tables = rule.text, [rule.table]
        # An option or a misprint may have no bearing on what house rules have made of it.
        if (option := OPTIONS.get(id)) and rule.rulings != rule.changes:
            text += f" Our reading: {reading(option, book)}."
        if in_full:
            ours = (each for each in rule.rulings if each not in rule.changes)
            text += "".join(f" {OURS[each.source]}: {each.text}" for each in ours)
        if id == "fall-check":
            tables = [fall_table(book, fastest_hfv(book))]
        elif id == "stand-roll":
            whose = "our ruling: " * (book.options.stand_roll == "subtract")
            text += f" {capital(whose + reading(id, book))}."
            tables.append(stand_table(book))
        elif id == "target-matrix-hfv" and not _misprints_are_moot(book):
            text += " Our reading of two misprints: controls on 3, and the engine on 1-4."
        elif id == "performance-chart":
            tables = []  # of the option's values
        elif id in ("speed-factor", "hit-location") and len(rule.table) <= MOST_SIDEWAYS:
            tables = [tuple(zip(*(row[:2] for row in rule.table), strict=True))]  # on its side
        if rule.source != "house":
            text += "".join(f" {each.text}" for each in rule.changes)
        self.text = without_links(text, book)
        self.tables = [
            tuple(tuple(without_links(cell, book) for cell in row) for row in rows)
            for rows in tables
            if rows
        ]

    def set_in(self, paper: Paper, width: float, size: float) -> Block:
        return stacked(self.pieces(paper, width, size))

    def pieces(self, paper: Paper, width: float, size: float) -> list[Block]:
        """Its heading, each line of its text, and each row of its tables."""
        return list(_blocks(paper, self.rule, self.text, self.tables, width, size))


def reading(option: str, book: Rulebook) -> str:
    """The meaning of its value, with no stop, and with any number that the meaning leaves out."""
    chosen = getattr(book.options, option.replace("-", "_"))
    if option == "stand-roll":
        return STAND_ROLL[chosen]
    if (option, chosen) == ("fall-speed", "shunt"):
        divisor = book.numbers.fall_speed_divisor
        share = {1: "all", 2: "half"}.get(divisor, f"1/{divisor} of")
        return f"the HFV keeps {share} its speed, and slides"
    if (option, chosen) == ("arm-jam", "next-turn") and (turns := book.numbers.arm_jam_turns) != 1:
        return f"the jam lasts {turns} more turns after that{MARK}"
    meaning = rule_index(book)[option].meanings[chosen]
    return meaning[0].lower() + meaning[1:]


def without_links(text: str, book: Rulebook) -> str:
    """Paper has none: a pointer in passing goes, and any other becomes words."""
    return in_words(re.sub(r" \(`[^`]+`\)| See also [^.]+\.", "", text), book)


def _misprints_are_moot(book: Rulebook) -> bool:
    return book.tables["hfv-body"].changed or book.tables["hfv-innards"].changed


def _blocks(
    paper: Paper, rule: Rule, text: str, tables: list[Rows], width: float, size: float
) -> Iterator[Block]:
    step = line_height(size)

    def heading(x: float, y: float) -> None:
        paper.line((x + 0.2, y + 0.8), (x + width - 0.2, y + 0.8), 0.3)
        source = SOURCE_LABELS[rule.source]
        if rule.changes:
            source = "Your house rule" if rule.source == "house" else f"{source}, changed by you"
        source += " †" * (rule.rulings != rule.changes)
        room = width - paper.measure(source, size) - 2
        title = rule.title + MARK * bool(rule.changes)
        if paper.measure(title, size, bold=True) <= room:
            paper.text(x, y + 1 + 0.8 * step, title, size, bold=True)
        else:
            paper.fit(x, y + 1, room, step, title, size, bold=True)
        paper.text(x + width, y + 1 + 0.8 * step, source, size - 0.5, align="right")

    yield step + 1, heading
    for line in paper.wrap(text, width, size):
        yield step, partial(_lines, paper, [line], size)
    for rows in tables:
        widths = _widths(paper, rows, width, size)
        for number, (first, *rest) in enumerate(rows):
            ditto = number > 1 and first == rows[number - 1][0] and not first.startswith(("+", "-"))
            yield _row(paper, ("" if ditto else first, *rest), widths, size, head=number == 0)


def _lines(paper: Paper, lines: list[str], size: float, x: float, y: float) -> None:
    for number, line in enumerate(lines):
        paper.text(x, y + (number + 0.8) * line_height(size), line, size)


def _widths(paper: Paper, rows: Rows, left: float, size: float) -> list[float]:
    """Narrow columns get all that they need, and the wide ones share the rest."""
    widths = [
        max(paper.measure(cell, size) for cell in cells) + 3 * PAD
        for cells in zip(*rows, strict=True)
    ]
    for done, place in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[place] = min(widths[place], left / (len(widths) - done))
        left -= widths[place]
    return [width + left / len(widths) for width in widths]


def _row(paper: Paper, row: tuple[str, ...], widths: list[float], size: float, head: bool) -> Block:
    cells = [
        paper.wrap(cell, width - 2 * PAD, size) for cell, width in zip(row, widths, strict=True)
    ]
    height = max(map(len, cells)) * line_height(size) + 0.2

    def draw(x: float, y: float) -> None:
        if head:
            paper.box(x, y + 0.1, sum(widths), height - 0.1, 0, TINT)
        else:
            paper.line((x + 0.1, y), (x + sum(widths) - 0.1, y), 0.1, GREY)
        for lines, offset in zip(cells, accumulate(widths, initial=PAD), strict=False):
            _lines(paper, lines, size, x + offset, y + 0.1)

    return height, draw
