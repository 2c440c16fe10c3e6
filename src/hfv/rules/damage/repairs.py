"""Taking damage off a unit's record. Its figures follow."""

from collections.abc import Callable, Collection

from msgspec import Struct
from msgspec.structs import replace

from hfv.model.damage import (
    NO_DRIVER,
    POINTS,
    STOPPED,
    TERMINAL,
    Adjust,
    Damage,
    DamageSource,
    Mark,
    SetTo,
    WeaponFault,
)
from hfv.model.unit import Unit, refigure
from hfv.rules.characteristics import has_lost_a_pair_of_limbs, is_helpless, is_wreck_at_rest


class Fault(Struct):
    """Something that is repaired as a whole: a critical, or other damage from one source."""

    source: DamageSource
    lines: list[int]  # of the record


def faults(unit: Unit) -> list[Fault]:
    """In the order taken. Points are repaired apart, and take their increments with them."""
    found: list[Fault] = []
    latest: dict[DamageSource, Fault] = {}
    for place, line in enumerate(unit.damage):
        source = line.source
        if source.kind not in ("critical", "other", "referee", "unknown"):
            continue
        key = replace(source, result="")
        if line.mark is None or key not in latest:
            found.append(Fault(source, []))
            latest[key] = found[-1]
        latest[key].source = source
        latest[key].lines.append(place)
    return found


def repair(unit: Unit, fault: Fault) -> None:
    rub_out(unit, fault.lines)


def repair_mark(unit: Unit, mark: Mark) -> None:
    """Every fault that left this mark."""
    leaving = [f for f in faults(unit) if any(unit.damage[at].mark == mark for at in f.lines)]
    rub_out(unit, [place for fault in leaving for place in fault.lines])


def bring_back_rider(bike: Unit) -> None:
    """One who left only because it was a wreck."""
    left = Damage(STOPPED, SetTo("no_driver"))
    rub_out(bike, [place for place, line in enumerate(bike.damage) if line == left])


def repair_points(unit: Unit, points: int) -> None:
    """The latest lost come back first, and each increment whose level is regained."""
    lines, regained = list(unit.damage), set()
    total = min(unit.points + points, unit.design.points)
    for place, line in reversed([*enumerate(lines)]):
        if line.source == POINTS and isinstance(line.mark, Adjust) and points > 0:
            still_lost = -line.mark.by - points
            points = -still_lost
            lines[place] = Damage(POINTS, replace(line.mark, by=-still_lost))
            if still_lost <= 0:
                regained.add(place)
        elif line.source.kind == "increment" and line.source.level <= total:
            regained.add(place)
    unit.damage = tuple(lines)
    rub_out(unit, regained)


def rub_out(unit: Unit, places: Collection[int]) -> None:
    """Remove these lines of the record, and whatever followed from them alone."""
    was_helpless = is_helpless(unit)
    removed = [unit.damage[place] for place in sorted(places)]
    kept = [line for place, line in enumerate(unit.damage) if place not in places]
    _mend_weapons(unit, removed, kept)

    # Each of these is judged without itself, and in the light of those before it.
    reasons: dict[DamageSource, Callable[[], bool]] = {
        TERMINAL: lambda: unit.points == 0,
        NO_DRIVER: lambda: unit.skill == 0 or has_lost_a_pair_of_limbs(unit),
        STOPPED: lambda: is_wreck_at_rest(unit),
    }
    lapsed = set(reasons)
    for source, holds in reasons.items():
        _keep(unit, kept, lapsed)
        if holds():
            lapsed.remove(source)
    _keep(unit, kept, lapsed)
    if was_helpless and not is_helpless(unit):
        unit.out_of_control, unit.spin = False, 0


def _keep(unit: Unit, lines: list[Damage], lapsed: set[DamageSource]) -> None:
    unit.damage = tuple(line for line in lines if line.source not in lapsed)
    refigure(unit)


def _mend_weapons(unit: Unit, removed: list[Damage], kept: list[Damage]) -> None:
    for fault in (line.mark for line in removed if isinstance(line.mark, WeaponFault)):
        mended = replace(fault, present=False)
        others = [line.mark for line in kept if line.mark in (mended, replace(fault, present=True))]
        latest = others[-1] if others else mended
        assert isinstance(latest, WeaponFault)
        unit.weapons = latest.applied(unit.weapons)
