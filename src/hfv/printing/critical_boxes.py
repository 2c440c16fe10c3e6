"""Criticals to tick off: a panel for each location, laid out from the target matrix."""

from typing import Final

from hfv.catalogue.rulebook import Rulebook
from hfv.model.tables import Table
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.printing.armament import capital
from hfv.printing.dice_tables import faces_by_outcome, spans
from hfv.printing.forms import EDGE, section, tick
from hfv.printing.paper import TINT, WIDTH, Paper

# As the pilot sits.
HFV_PANELS: Final = ("left-leg", "left-arm", "body", "right-arm", "right-leg")
ROW: Final = 4.2
LASTING: Final = {
    "hfv": ("Display out", "Left arm jammed to turn ___", "Right arm jammed to turn ___"),
    "car": ("Display out", "Split tyre", "Tyre destroyed", "Axle broken"),
    "bike": ("Split tyre", "Tyre destroyed", "Wheel lost", "Never above speed factor ___"),
}


def _rows(first: Table, book: Rulebook) -> list[tuple[str, str]]:
    """The faces for each part. A second roll follows an arrow."""
    again = {part: book.tables[id] for part, id in first.again.items()}
    rows = []
    for part, faces in faces_by_outcome(first).items():
        if part in again:
            inner = faces_by_outcome(again[part]).items()
            rows += [(f"{spans(faces)} → {_short(then)}", name) for name, then in inner]
        else:
            rows.append((spans(faces), part))
    return rows


def _short(faces: list[int]) -> str:
    listed = spans(faces)
    return {"1, 3, 5": "odd", "2, 4, 6": "even"}.get(listed, listed)


def draw_criticals(paper: Paper, unit: Unit, book: Rulebook) -> None:
    places = unit.profile.places
    if unit.profile.legs:
        struck = faces_by_outcome(book.tables["hit-location"])
        panels = {}
        for where in HFV_PANELS:
            faces = spans(struck.get(where, ())) or "aimed"
            panels[f"{capital(words(where))} ({faces})"] = places[where].table
    else:
        panels = {capital(each.column): each.table for each in places.values()}
    rows = {title: _rows(book.tables[column], book) for title, column in panels.items()}
    height = 6 + ROW * max(map(len, rows.values()))
    advice = "On a natural 6 for damage, roll d6 here. After an arrow, roll again."
    if unit.profile.legs:
        advice += " Locations in brackets are our house rule."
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
            paper.fit(x + indent, y, width - indent - 7.6, ROW, capital(words(part)), 7.5)
            for box in (1, 2):
                paper.box(x + width - 0.6 - box * 3.2, y + 0.7, 2.8, 2.8)
    paper.y += height + 1.5
    _which_weapon(paper, unit, book)
    _lasting_effects(paper, unit)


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


def _lasting_effects(paper: Paper, unit: Unit) -> None:
    """What has to be remembered, beyond the figures at the top of the sheet."""
    paper.make_room(4)
    x = EDGE
    for label in ("Fuel leak", "Engine disabled", "Generator out", *LASTING[unit.kind]):
        x += tick(paper, x, paper.y + 0.5, label, 7) + 3
    paper.y += 4
