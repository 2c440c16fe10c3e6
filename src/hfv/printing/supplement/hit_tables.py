"""Changed hit locations and columns of the target matrix, and what their criticals do."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from hfv.catalogue.die_text import capital, listed_faces, spans, words
from hfv.catalogue.effect_text import Describer
from hfv.catalogue.house_changes import Change, table_name
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.tables import Table
from hfv.printing.paper import Block, Paper
from hfv.printing.rule_text import without_links
from hfv.printing.supplement.layout import Item
from hfv.printing.supplement.parts import Cell, Column, Row, dice, heading, table, tag_of
from hfv.printing.supplement.rule_changes import SOURCES
from hfv.printing.supplement.typesetting import (
    ASIDE,
    BODY,
    CELL,
    CHANGED,
    STRONG,
    USUAL,
    gap,
    lines,
)


def _outcome(table: Table, id: str, book: Rulebook) -> str:
    if id in table.again:
        second = book.tables[table.again[id]]
        if second.changed:  # so it is printed too
            return f'roll again, on "{table_name(second, book)}"'
        results = listed_faces(second, lambda each: _outcome(second, each, book))
        return f"roll {second.dice_name()} again: {results}"
    is_critical = table.purpose in ("critical", "part", "result")
    return book.criticals[table.critical_for(id)].name if is_critical else words(id)


def _chance(table: Table, rolls: Sequence[int]) -> str:
    ways = len(rolls) if table.dice == 1 else sum(6 - abs(7 - roll) for roll in rolls)
    return f"{ways / 6**table.dice:.0%}"


def table_item(paper: Paper, id: str, book: Rulebook, width: float) -> list[Block]:
    """On the same dice as the stock table, each row says what it was. Otherwise a note does."""
    stock = stock_rulebook()
    now, usual = book.tables[id], stock.tables.get(id)
    beside = usual if usual and usual.dice == now.dice else None
    rolls = zip(now.naturals(), now.entries(), (beside or now).entries(), strict=True)
    rows = []
    for (outcome, was), run in groupby(rolls, key=lambda roll: roll[1:]):
        faces = [roll for roll, *_ in run]
        changed = outcome != was or bool(usual and outcome not in usual.entries())
        cells: list[Cell] = [
            dice(paper, faces) if now.dice == 1 else (spans(faces), STRONG),
            (capital(_outcome(now, outcome, book)), CHANGED if changed else CELL),
        ]
        if beside:
            cells.append((capital(_outcome(beside, was, stock)) * changed, USUAL))
        rows.append((len(faces), Row([*cells, (_chance(now, faces), USUAL)], changed)))
    first = max(13, 2 + 4.1 * max(faces for faces, _ in rows)) if now.dice == 1 else 13
    columns = [Column(now.dice_name(), first), Column("Result"), *[Column("Was")] * bool(beside)]
    blocks = [
        heading(paper, width, capital(table_name(now, book)), "changed" if usual else "new"),
        *table(paper, width, [*columns, Column("Chance", 14, "right")], [row for _, row in rows]),
    ]
    if usual and not beside:
        listed = listed_faces(usual, lambda each: _outcome(usual, each, stock).lower())
        blocks += lines(paper, width, (f"It was on {usual.dice_name()}: {listed}.", ASIDE))
    return blocks


def critical_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    def effects(book: Rulebook) -> str:
        return without_links(Describer(book).critical(change.id, in_full=True), book) + "."

    blocks = [heading(paper, width, capital(change.name), tag_of(change), 9)]
    blocks += lines(paper, width, (capital(effects(book)), BODY))
    if not change.new:
        stock = stock_rulebook()
        name, source = stock.criticals[change.id].name, SOURCES.get(change.source, "hfv")
        was = f"The original, {name}, is from {source}: {effects(stock)}"
        blocks += [gap(0.6), *lines(paper, width, (was, ASIDE))]
    return blocks


def location_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    place = book.profiles["hfv"].places[change.id]
    text = f"A new place to hit an HFV. It has the armour of the {place.zone}"
    text += (
        f", {'less' if place.armour_by < 0 else 'plus'}\N{NO-BREAK SPACE}{abs(place.armour_by)}."
        if place.armour_by
        else "."
    )
    text += f" It is on the {place.side} side." * bool(place.side)
    text += " It is as low as the legs, for cover and for close shots." * place.low
    if change.id not in book.tables["hit-location"].outcomes():
        text += " No roll for location gives it, so it has to be aimed at."
    return [heading(paper, width, change.name, "new"), *lines(paper, width, (text, BODY))]


def hit_items(paper: Paper, changes: Sequence[Change], book: Rulebook) -> list[Item]:
    """Where a hit lands comes first, and then what it does there."""
    tables: list[Item] = []
    places: list[Item] = []
    for change in changes:
        if change.id in ("hit-location", "which-leg") and change.section == "tables":
            places.insert(0, partial(table_item, paper, change.id, book))
        elif change.section == "locations":
            places.append(partial(location_item, paper, change, book))
        elif change.section == "tables":
            tables.append(partial(table_item, paper, change.id, book))
    return places + tables
