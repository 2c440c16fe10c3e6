"""The target matrix: which part a critical hit strikes."""

from hfv.model.causes import HitCause
from hfv.model.damage import DamageSource
from hfv.model.facts import Hazard, Strike
from hfv.model.tables import Table
from hfv.model.unit import Unit
from hfv.rules.damage import effects, system_saves
from hfv.rules.damage.locations import facing_struck
from hfv.rules.umpire import Umpire


def column_at(ump: Umpire, unit: Unit, where: str) -> Table:
    return ump.tables[unit.profile.places[where].table]


def part_struck(ump: Umpire, unit: Unit, column: Table) -> str:
    part = ump.roll(column, unit)
    return ump.roll(ump.tables[column.again[part]], unit) if part in column.again else part


def critical(
    ump: Umpire, unit: Unit, where: str, damage: int, cause: HitCause = "other"
) -> tuple[Hazard, ...]:
    """One critical, from a hit of this damage. Returns the hazards that it brings."""
    facing = facing_struck(ump, unit, where)
    if facing == where:
        return _critical_on(ump, unit, facing, damage, cause)
    # Many hits settle into the same facing, so odds follow each facing once.
    return ump.step(_critical_on, unit, facing, damage, cause)


def _critical_on(
    ump: Umpire, unit: Unit, where: str, damage: int, cause: HitCause
) -> tuple[Hazard, ...]:
    with ump.chain():
        part = part_struck(ump, unit, column_at(ump, unit, where))
        return strike_part(ump, unit, where, part, damage, cause)


def strike_part(
    ump: Umpire, unit: Unit, where: str, part: str, damage: int, cause: HitCause = "ground"
) -> tuple[Hazard, ...]:
    """Only spikes strike a part with no hit, and so give no cause."""
    if unit.design.systems:
        zone = unit.profile.places[where].zone
        if system_saves.is_cancelled(ump, unit, part, zone, cause, damage):
            return ()
    source = DamageSource("critical", where, part)
    ump.mark_critical(unit, source)
    return effects.suffer(ump, unit, part, Strike(source, column_at(ump, unit, where).rule, damage))
