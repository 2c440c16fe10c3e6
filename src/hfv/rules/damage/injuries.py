"""Injuries to the crew that come from no critical hit. The vehicle is past any hazard roll."""

from hfv.model.causes import HitCause
from hfv.model.damage import other
from hfv.model.events import Wasted
from hfv.model.facts import Strike
from hfv.model.tables import Bonus
from hfv.model.unit import Unit
from hfv.rules.characteristics import crew_of, speed_factor
from hfv.rules.damage import effects, system_saves
from hfv.rules.umpire import Umpire


def injure_crew(ump: Umpire, unit: Unit, *modifiers: Bonus, cause: HitCause = "other") -> None:
    table = ump.tables["injury"]
    if unit.no_driver:
        ump.report(unit, table.rule, Wasted())
    elif not system_saves.is_cancelled(ump, unit, crew_of(unit), "", cause):
        effects.roll_on(ump, unit, table, Strike(other(table.rule), table.rule), *modifiers)


def road_damage(ump: Umpire, bike: Unit, mph: int) -> None:
    """The rider meets the road."""
    if not bike.no_driver:
        table = ump.tables["road-damage"]
        by_factor = table.figures["modifiers"]
        modifier = by_factor[min(max(speed_factor(mph), 1), len(by_factor)) - 1], f"for {mph} mph"
        effects.roll_on(ump, bike, table, Strike(other(table.rule), table.rule), modifier)
