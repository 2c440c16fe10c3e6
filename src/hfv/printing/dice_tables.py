"""Tables of what each face does, found by putting every face through the rule itself."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import combinations, groupby

from msgspec.structs import replace

from hfv.catalogue.rule_index import Rows
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import ScriptedDice
from hfv.model.damage import RollModifier
from hfv.model.tables import Table
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.rules.characteristics import MPH_PER_FACTOR, speed_factor
from hfv.rules.damage.taking_hits import lose_points
from hfv.rules.moving import falls
from hfv.rules.umpire import Umpire

FACES = range(1, 7)


def spans(faces: Iterable[int]) -> str:
    """1, 2, 3 and 6 are "1-3, 6"."""
    runs = groupby(enumerate(faces), key=lambda pair: pair[1] - pair[0])
    listed = ([face for _, face in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in listed)


def faces_by_outcome(table: Table) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for face in FACES:
        found.setdefault(table.outcome(face, face), []).append(face)
    return found


def _faces_that(book: Rulebook, happens: Callable[[Umpire], bool]) -> str:
    faces = [face for face in FACES if happens(Umpire(ScriptedDice([face]), book))]
    return "any" if len(faces) == len(FACES) else spans(faces) or "none"


def falls_on(hfv: Unit, mph: int, book: Rulebook) -> str:
    return _faces_that(book, lambda ump: not falls.stays_up(ump, hfv, mph))


def _stands_on(hfv: Unit, book: Rulebook) -> str:
    return _faces_that(book, lambda ump: falls.stand_roll(ump, hfv))


def speed_bands(fastest: int) -> list[range]:
    """The speeds of each speed factor, from 0 up."""
    starts = range(1, speed_factor(fastest) * MPH_PER_FACTOR, MPH_PER_FACTOR)
    return [range(1), *(range(mph, min(mph + MPH_PER_FACTOR, fastest + 1)) for mph in starts)]


def wear_stages(unit: Unit, book: Rulebook) -> list[Unit]:
    """The unit as it is, and then just below each of its damage increments."""
    stages = [unit]
    for level in unit.design.increments:
        stages.append(worn := copy(stages[-1]))
        lose_points(Umpire(ScriptedDice([]), book), worn, worn.points - level + 1)
    return stages


def _with_each_control(book: Rulebook, *modifiers: RollModifier) -> list[Unit]:
    """HFVs that have lost a point."""
    hfvs = [new_unit(book.profiles["hfv"], AsBuilt(points=2, handling=n), n) for n in FACES]
    return [replace(hfv, points=1, modifiers=modifiers) for hfv in hfvs]


def fall_table(book: Rulebook) -> Rows:
    fastest = max([0, *(each.max_speed for each in book.chassis.values() if each.kind == "hfv")])
    hfvs = _with_each_control(book)
    rows = (
        (f"{spans(band)} mph", *(falls_on(hfv, band[0], book) for hfv in hfvs))
        for band in speed_bands(fastest)
    )
    return (("Falls on, with control", *map(str, FACES)), *rows)


def stand_table(book: Rulebook) -> Rows:
    rows = [("Stands on, with control", *map(str, FACES))]
    hurts = [
        RollModifier(effect.modify, effect.by, str(effect.label))
        for critical in book.criticals.values()
        for effect in critical.effects
        if effect.modify == "stand-roll"
    ]
    for count in range(len(hurts) + 1):
        for some in combinations(hurts, count):
            faces = (_stands_on(hfv, book) for hfv in _with_each_control(book, *some))
            name = " + ".join(each.label for each in some).capitalize()
            rows.append((name or "Other damage only", *faces))
    return tuple(rows)
