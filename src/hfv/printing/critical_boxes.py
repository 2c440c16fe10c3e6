"""Criticals to tick off: a panel for each location, laid out from the target matrix."""

from typing import Final

from hfv.catalogue.critical_entries import criticals_on
from hfv.catalogue.die_text import capital, faces_by_outcome, spans, spans_or_parity, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.tables import Table
from hfv.model.unit import Unit
from hfv.printing.forms import EDGE, section, tick
from hfv.printing.paper import TINT, WIDTH, Paper

# As the pilot sits.
HFV_PANELS: Final = ("left-leg", "left-arm", "body", "right-arm", "right-leg")
ROW: Final = 4.2
YOURS: Final = " *"
# The boxes for each part that can be disabled, and each named effect, that must be remembered.
LASTING: Final = {
    "leak-fuel": ("Fuel leak",),
    "engine": ("Engine disabled",),
    "generator": ("Generator out",),
    "vdu": ("Display out",),
    "jam-arm": ("Left arm jammed to turn ___", "Right arm jammed to turn ___"),
    "split-tyre": ("Split tyre",),
    "tyre": ("Tyre destroyed",),
    "axle": ("Axle broken",),
    "lose-wheel": ("Wheel lost",),
    "limit-gears": ("Never above speed factor ___",),
}


def _rows(first: Table, book: Rulebook) -> list[tuple[str, str]]:
    """The faces for each part. A second roll follows an arrow."""

    def name(id: str) -> str:
        return book.criticals[id].name + YOURS * (book.criticals[id].source == "house")

    rows = []
    for part, faces in faces_by_outcome(first).items():
        if part in first.again:
            inner = faces_by_outcome(book.tables[first.again[part]]).items()
            rows += [(f"{spans(faces)} → {spans_or_parity(then)}", name(id)) for id, then in inner]
        else:
            rows.append((spans(faces), name(part)))
    return rows


def _panels(unit: Unit, book: Rulebook) -> dict[str, Table]:
    """The column of the target matrix under each title."""
    places = unit.profile.places
    if not unit.profile.legs:
        return {capital(each.column): book.tables[each.table] for each in places.values()}
    struck, panels = faces_by_outcome(book.tables["hit-location"]), {}
    for where in HFV_PANELS:
        faces = spans(struck.get(where, ())) or "aimed"
        panels[f"{capital(words(where))} ({faces})"] = book.tables[places[where].table]
    return panels


def _is_changed(column: Table, book: Rulebook) -> bool:
    return column.changed or any(book.tables[id].changed for id in column.again.values())


def draw_criticals(paper: Paper, unit: Unit, book: Rulebook) -> None:
    panels = _panels(unit, book)
    rows = {
        title + YOURS * _is_changed(column, book): _rows(column, book)
        for title, column in panels.items()
    }
    height = 6 + ROW * max(map(len, rows.values()))
    advice = "On a natural 6 for damage, roll d6 here. After an arrow, roll again."
    if unit.profile.legs:
        advice += " Locations in brackets are our house rule."
    parts_struck = (part for column in panels.values() for part in book.parts_in(column.id))
    if any(_is_changed(column, book) for column in panels.values()) or any(
        book.criticals[part].source == "house" for part in parts_struck
    ):
        advice += f"{YOURS} Your house rules."
    section(paper, "Criticals", advice, height)
    width = (WIDTH - 2 * EDGE) / len(panels)
    for number, (title, parts) in enumerate(rows.items()):
        x = EDGE + number * width
        paper.box(x, paper.y, width, 5, 0, TINT)
        paper.box(x, paper.y, width, height, 0.3)
        paper.fit(x + 1, paper.y, width - 2, 5, title, 8, bold=True)
        indent = 2.6 + max(paper.measure(roll, 6.5) for roll, _ in parts)
        for row, (roll, part) in enumerate(parts):
            y = paper.y + 5.5 + row * ROW
            paper.fit(x + 1, y, indent, ROW, roll, 6.5)
            paper.fit(x + indent, y, width - indent - 7.6, ROW, part, 7.5)
            for box in (1, 2):
                paper.box(x + width - 0.6 - box * 3.2, y + 0.7, 2.8, 2.8)
    paper.y += height + 1.5
    _which_weapon(paper, unit, book)
    _lasting_effects(paper, unit, book)


def _which_weapon(paper: Paper, unit: Unit, book: Rulebook) -> None:
    tables = {
        each.column: book.tables[each.mount_table]
        for each in unit.profile.places.values()
        if each.mount_table
    }
    lines = []
    for where, table in tables.items():
        mounts = faces_by_outcome(table).items()
        listed = ", ".join(f"{spans(faces)} {words(mount)}" for mount, faces in mounts)
        lines.append(f"{capital(where)}: {listed}.")
    for line in paper.wrap(" ".join(["Which weapon?", *lines]), WIDTH, 7) if lines else ():
        paper.make_room(3.2)
        paper.text(0, paper.y + 2.2, line, 7)
        paper.y += 3.2


def _lasting_effects(paper: Paper, unit: Unit, book: Rulebook) -> None:
    """What has to be remembered, beyond the figures at the top of the sheet."""
    criticals = criticals_on(book, unit.profile)
    possible = {each.disable or each.call for critical in criticals for each in critical.effects}
    labels = [label for effect, some in LASTING.items() if effect in possible for label in some]
    paper.make_room(4)
    x = EDGE
    for label in labels:
        if x + 4 + paper.measure(label, 7) > WIDTH:
            x, paper.y = EDGE, paper.y + 4
            paper.make_room(4)
        x += tick(paper, x, paper.y + 0.5, label, 7) + 3
    paper.y += 4
