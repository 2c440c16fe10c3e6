"""The target matrix: which part a critical hit strikes."""

from hfv.model.damage import DamageSource
from hfv.model.facts import Hazard, Strike
from hfv.model.tables import Table
from hfv.model.unit import Unit
from hfv.rules.damage import effects
from hfv.rules.damage.locations import facing_struck
from hfv.rules.umpire import Umpire


def column_at(ump: Umpire, unit: Unit, where: str) -> Table:
    return ump.tables[unit.profile.places[where].table]


def part_struck(ump: Umpire, unit: Unit, column: Table) -> str:
    part = ump.roll(column, unit)
    return ump.roll(ump.tables[column.again[part]], unit) if part in column.again else part


def critical(ump: Umpire, unit: Unit, where: str, damage: int) -> tuple[Hazard, ...]:
    """One critical, from a hit of this damage. Returns the hazards that it brings."""
    facing = facing_struck(ump, unit, where)
    if facing == where:
        return _critical_on(ump, unit, facing, damage)
    # Many hits settle into the same facing, so odds follow each facing once.
    return ump.step(_critical_on, unit, facing, damage)


def _critical_on(ump: Umpire, unit: Unit, where: str, damage: int) -> tuple[Hazard, ...]:
    with ump.chain():
        part = part_struck(ump, unit, column_at(ump, unit, where))
        return strike_part(ump, unit, where, part, damage)


def strike_part(ump: Umpire, unit: Unit, where: str, part: str, damage: int) -> tuple[Hazard, ...]:
    source = DamageSource("critical", where, part)
    ump.mark_critical(unit, source)
    return effects.suffer(ump, unit, part, Strike(source, column_at(ump, unit, where).rule, damage))
