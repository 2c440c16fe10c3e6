"""Criticals to tick off: a panel for each location, laid out from the target matrix."""

from typing import Final

from hfv.catalogue.critical_entries import criticals_on
from hfv.catalogue.die_text import capital, faces_by_outcome, spans, spans_or_parity, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.tables import Table
from hfv.model.unit import Unit, criticals_of, new_unit
from hfv.printing.forms import EDGE, cross_off, section, tick
from hfv.printing.paper import TINT, WIDTH, Paper

# As the pilot sits.
HFV_PANELS: Final = ("left-leg", "left-arm", "body", "right-arm", "right-leg")
ROW: Final = 4.2
YOURS: Final = " *"
# The boxes for each part that can be disabled, and each named effect, that must be remembered,
# by the field of the record sheet that each stands for.
LASTING: Final = {
    "leak-fuel": {"fuel_leak": "Fuel leak"},
    "engine": {"engine_dead_since": "Engine disabled"},
    "generator": {"generator_dead": "Generator out"},
    "vdu": {"vdu_dead": "Display out"},
    "jam-arm": {
        "left_arm_jam": "Left arm jammed to turn {}",
        "right_arm_jam": "Right arm jammed to turn {}",
    },
    "split-tyre": {"split_tyres": "Split tyre"},
    "tyre": {"tyre_destroyed": "Tyre destroyed"},
    "axle": {"axle_broken": "Axle broken"},
    "lose-wheel": {"wheel_lost": "Wheel lost"},
    "limit-gears": {"top_gear": "Never above speed factor {}"},
}


def _rows(first: Table, book: Rulebook) -> list[tuple[str, str]]:
    """The faces for each part, and its id. A second roll follows an arrow."""
    rows = []
    for part, faces in faces_by_outcome(first).items():
        if part in first.again:
            inner = faces_by_outcome(book.tables[first.again[part]]).items()
            rows += [(f"{spans(faces)} → {spans_or_parity(then)}", id) for id, then in inner]
        else:
            rows.append((spans(faces), part))
    return rows


def _title(unit: Unit, where: str, book: Rulebook) -> str:
    """Of the panel for a place."""
    if not unit.profile.legs:
        return capital(unit.profile.places[where].column)
    faces = spans(faces_by_outcome(book.tables["hit-location"]).get(where, ())) or "aimed"
    return f"{capital(words(where))} ({faces})"


def _panels(unit: Unit, book: Rulebook) -> dict[str, Table]:
    """The column of the target matrix under each title."""
    places = unit.profile.places
    in_order = HFV_PANELS if unit.profile.legs else places
    return {_title(unit, where, book): book.tables[places[where].table] for where in in_order}


def _is_changed(column: Table, book: Rulebook) -> bool:
    return column.changed or any(book.tables[id].changed for id in column.again.values())


def draw_criticals(paper: Paper, unit: Unit, book: Rulebook) -> None:
    panels = _panels(unit, book)
    rows = {title: _rows(column, book) for title, column in panels.items()}
    taken = [(_title(unit, each.where, book), each.part) for each in criticals_of(unit)]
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
        paper.fit(
            x + 1,
            paper.y,
            width - 2,
            5,
            title + YOURS * _is_changed(panels[title], book),
            8,
            bold=True,
        )
        indent = 2.6 + max(paper.measure(roll, 6.5) for roll, _ in parts)
        for row, (roll, part) in enumerate(parts):
            y = paper.y + 5.5 + row * ROW
            paper.fit(x + 1, y, indent, ROW, roll, 6.5)
            name = book.criticals[part].name + YOURS * (book.criticals[part].source == "house")
            paper.fit(x + indent, y, width - indent - 7.6, ROW, name, 7.5)
            for box in range(2):
                square = x + width - 7 + box * 3.2, y + 0.7, 2.8, 2.8
                paper.box(*square)
                if (title, part) in taken:
                    taken.remove((title, part))
                    cross_off(paper, *square)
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
    boxes = [box for effect, some in LASTING.items() if effect in possible for box in some.items()]
    unhurt = new_unit(unit.profile, unit.design)
    paper.make_room(4)
    x = EDGE
    for field, wording in boxes:
        ticked = getattr(unit, field) != getattr(unhurt, field)
        label = wording.format(getattr(unit, field) if ticked else "___")
        if x + 4 + paper.measure(label, 7) > WIDTH:
            x, paper.y = EDGE, paper.y + 4
            paper.make_room(4)
        x += tick(paper, x, paper.y + 0.5, label, 7, ticked=ticked) + 3
    paper.y += 4
