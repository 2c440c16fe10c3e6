"""Tables of what each face does, found by putting every face through the rule itself."""

from collections.abc import Callable
from copy import copy
from itertools import combinations
from typing import Final

from msgspec.structs import replace

from hfv.catalogue.die_text import FACES, Rows, capital, spans
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.scripted import ScriptedDice
from hfv.model.damage import RollModifier
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.rules.characteristics import MPH_PER_FACTOR, speed_factor
from hfv.rules.damage.taking_hits import lose_points
from hfv.rules.moving import falls
from hfv.rules.umpire import Umpire

MOST_COMBINED: Final = 3  # injuries, which make 8 rows; four would make 16
SHORT_LABELS: Final = {"damaged hip": "hip"}


def _faces_that(book: Rulebook, id: str, happens: Callable[[Umpire], bool]) -> str:
    """On two dice, the totals."""
    table = book.tables[id]
    rolls = {
        total: [total] if table.dice == 1 else [total // 2, total - total // 2]
        for total in table.naturals()
    }
    found = [total for total, faces in rolls.items() if happens(Umpire(ScriptedDice(faces), book))]
    return "any" if len(found) == len(rolls) else spans(found) or "none"


def falls_on(hfv: Unit, mph: int, book: Rulebook) -> str:
    return _faces_that(book, "fall-check", lambda ump: not falls.stays_up(ump, hfv, mph))


def _stands_on(hfv: Unit, book: Rulebook) -> str:
    return _faces_that(book, "stand-roll", lambda ump: falls.stand_roll(ump, hfv))


def speed_bands(fastest: int) -> list[range]:
    """The speeds of each speed factor, from 0 up."""
    starts = range(1, speed_factor(fastest) * MPH_PER_FACTOR, MPH_PER_FACTOR)
    return [range(1), *(range(mph, min(mph + MPH_PER_FACTOR, fastest + 1)) for mph in starts)]


def wear_stages(unit: Unit, book: Rulebook) -> list[Unit]:
    """The unit as it is, and then just below each of its damage increments that is to come."""
    stages = [unit]
    for level in unit.design.increments:
        if level <= unit.points:
            stages.append(worn := copy(stages[-1]))
            lose_points(Umpire(ScriptedDice([]), book), worn, worn.points - level + 1)
    return stages


def _with_each_control(book: Rulebook, *modifiers: RollModifier) -> list[Unit]:
    """HFVs that have lost a point."""
    hfvs = [new_unit(book.profiles["hfv"], AsBuilt(points=2, handling=n), n) for n in FACES]
    return [replace(hfv, points=1, modifiers=modifiers) for hfv in hfvs]


def fastest_hfv(book: Rulebook) -> int:
    walkers = (each for each in book.chassis.values() if book.profile_of(each.id).legs)
    return max((each.max_speed for each in walkers), default=0)


def fall_table(book: Rulebook, fastest: int) -> Rows:
    hfvs = _with_each_control(book)
    rows = (
        (f"{spans(band)} mph", *(falls_on(hfv, band[0], book) for hfv in hfvs))
        for band in speed_bands(fastest)
    )
    return (("Falls on, with control", *map(str, FACES)), *rows)


def _together(labels: tuple[str, ...]) -> str:
    return " + ".join(SHORT_LABELS.get(label, label) for label in labels)


def stand_table(book: Rulebook) -> Rows:
    """A row for each set of injuries. With too many of those, one for each total of them."""
    effects = (effect for critical in book.criticals.values() for effect in critical.effects)
    hurts = {str(each.label): each.by for each in effects if each.modify == "stand-roll"}
    if len(hurts) <= MOST_COMBINED:
        sets = (some for count in range(1, len(hurts) + 1) for some in combinations(hurts, count))
        totals = [(_together(some), sum(hurts[each] for each in some)) for some in sets]
    else:
        lowest = max(-6, sum(by for by in hurts.values() if by < 0))
        highest = min(8, sum(by for by in hurts.values() if by > 0))
        totals = [(f"damage adds {by:+}", by) for by in range(lowest, highest + 1) if by]
    rows = [("Stands on, with control", *map(str, FACES))]
    for name, by in [("Other damage only", 0), *totals]:
        hfvs = _with_each_control(book, RollModifier("stand-roll", by, name))
        rows.append((capital(name), *(_stands_on(hfv, book) for hfv in hfvs)))
    return tuple(rows)
