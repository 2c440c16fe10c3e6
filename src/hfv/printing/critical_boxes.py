"""Criticals to tick off: a panel for each location, laid out from the target matrix."""

from typing import Final

from hfv.catalogue.critical_entries import criticals_on
from hfv.catalogue.die_text import capital, faces_by_outcome, spans, spans_or_parity, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.tables import Table
from hfv.model.unit import Unit, criticals_of, new_unit
from hfv.printing.forms import EDGE, cross_off, in_rows, section, tick
from hfv.printing.marks import MARK, mark
from hfv.printing.paper import TINT, WIDTH, Paper

# As the pilot sits. Any that a rule set adds come between the two.
LEFT_PANELS: Final = ("left-leg", "left-arm", "body")
RIGHT_PANELS: Final = ("right-arm", "right-leg")
PANELS_IN_A_ROW: Final = 6
ROW: Final = 4.2
YOURS: Final = f" {MARK}"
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
            second = book.tables[first.again[part]]
            arrow = "→" if second.dice == 1 else f"→ {second.dice_name()}"
            for id, then in faces_by_outcome(second).items():
                rows.append((f"{spans(faces)} {arrow} {spans_or_parity(then)}", id))
        else:
            rows.append((spans(faces), part))
    return rows


def _title(unit: Unit, where: str, book: Rulebook) -> str:
    """Of the panel for a place."""
    if not unit.profile.legs:
        return capital(unit.profile.places[where].column)
    faces = spans(faces_by_outcome(book.tables["hit-location"]).get(where, ())) or "aimed"
    changed = mark(book, "numbers.hit-location", "tables.hit-location")
    return f"{capital(words(where))} ({faces}{changed})"


def _panels(unit: Unit, book: Rulebook) -> dict[str, Table]:
    """The column of the target matrix under each title."""
    places = unit.profile.places
    in_order = list(places)
    if unit.profile.legs:
        added = (where for where in places if where not in (*LEFT_PANELS, *RIGHT_PANELS))
        in_order = [*LEFT_PANELS, *added, *RIGHT_PANELS]
    return {_title(unit, where, book): book.tables[places[where].table] for where in in_order}


def _is_changed(column: Table, book: Rulebook) -> bool:
    return column.changed or any(book.tables[id].changed for id in column.again.values())


def _advice(unit: Unit, panels: dict[str, Table], book: Rulebook) -> str:
    two_dice = any(column.dice > 1 for column in panels.values())
    advice = f"On a natural 6 for damage, roll d6 here{' (or 2d6, if marked)' * two_dice}."
    advice += " After an arrow, roll again."
    if unit.profile.legs:
        advice += f" Locations, on {book.tables['hit-location'].dice_name()}, are a house rule."
    return advice


def draw_criticals(paper: Paper, unit: Unit, book: Rulebook) -> None:
    panels = _panels(unit, book)
    taken = [(_title(unit, each.where, book), each.part) for each in criticals_of(unit)]
    for number, titles in enumerate(in_rows(list(panels), PANELS_IN_A_ROW)):
        height = 6 + paper.spaced(ROW) * max(len(_rows(panels[each], book)) for each in titles)
        if number == 0:
            section(paper, "Criticals", _advice(unit, panels, book), height)
        paper.make_room(height)
        needs = [_width_for(paper, panels[title], book) for title in titles]
        x = EDGE
        for title, need in zip(titles, needs, strict=True):
            width = (WIDTH - 2 * EDGE) * need / sum(needs)
            _panel_frame(paper, title, panels[title], book, x, width, height)
            suffered = [part for where, part in taken if where == title]
            _panel_rows(paper, panels[title], suffered, book, x, width)
            x += width
        paper.y += height
    paper.y += 1.5
    _which_weapon(paper, unit, book)
    _lasting_effects(paper, unit, book)


def _width_for(paper: Paper, column: Table, book: Rulebook) -> float:
    """What its rows would like, within reason."""
    rows = _rows(column, book)
    rolls = max(paper.measure(roll, 6.5) for roll, _ in rows)
    names = max(paper.measure(book.criticals[part].name + YOURS, 7.5) for _, part in rows)
    return min(50, max(30, rolls + names + 9.5))


def _panel_frame(
    paper: Paper, title: str, column: Table, book: Rulebook, x: float, width: float, height: float
) -> None:
    paper.box(x, paper.y, width, 5, 0, TINT)
    paper.box(x, paper.y, width, height, 0.3)
    room = width - 2 - 5.5 * (column.dice > 1)
    paper.fit(x + 1, paper.y, room, 5, title + YOURS * _is_changed(column, book), 8, bold=True)
    if column.dice > 1:
        paper.text(x + width - 1, paper.y + 3.4, column.dice_name(), 7, align="right")


def _panel_rows(
    paper: Paper, column: Table, suffered: list[str], book: Rulebook, x: float, width: float
) -> None:
    rows, step = _rows(column, book), paper.spaced(ROW)
    indent = min(width * 0.42, 2.2 + max(paper.measure(roll, 6.5) for roll, _ in rows))
    for number, (roll, part) in enumerate(rows):
        y = paper.y + 5.5 + number * step
        paper.fit(x + 1, y, indent - 1.1, step, roll, 6.5)
        name = book.criticals[part].name + YOURS * bool(mark(book, f"criticals.{part}"))
        paper.fit(x + indent, y, width - indent - 7.3, step, name, 7.5)
        for box in range(2):
            square = x + width - 7 + box * 3.2, y + step / 2 - 1.4, 2.8, 2.8
            paper.box(*square)
            if part in suffered:
                suffered.remove(part)
                cross_off(paper, *square)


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
        dice = f", on {table.dice_name()}" * (table.dice > 1)
        lines.append(f"{capital(words(where))}{dice}{MARK * table.changed}: {listed}.")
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
