"""Critical hits on a driver, rider or pilot."""

from hfv.model.events import Wasted
from hfv.model.facts import Hazard
from hfv.model.tables import Bonus, odd_even, table
from hfv.model.unit import Unit
from hfv.rules.characteristics import speed_factor
from hfv.rules.condition import lose_control, lose_driver, lose_skill
from hfv.rules.damage.locations import left_or_right
from hfv.rules.umpire import Umpire

_WOUNDS = {2: "hurt", 4: "injured", 5: "limb", 6: "knocked-out"}
DRIVER = table("crit-driver", "Injury", _WOUNDS)
ROAD_DAMAGE = table("road-damage", "Road damage", {0: "unharmed", **_WOUNDS})
LIMB = odd_even("crit-driver", "Which limb", "leg", "arm")
INJURED = Hazard("crit-driver", 20, rough=True)
# By speed factor, from 1 to 8.
ROAD_DAMAGE_MODIFIERS = (-4, -2, 0, 2, 3, 4, 5, 6)


def driver_critical(ump: Umpire, unit: Unit, *modifiers: Bonus) -> Hazard | None:
    if unit.no_driver:
        ump.report(unit, "crit-driver", Wasted())
        return None
    return _injure(ump, unit, ump.roll(DRIVER, unit, *modifiers))


def road_damage(ump: Umpire, bike: Unit, mph: int) -> None:
    """The rider meets the road. The bike is down, so no hazard roll follows."""
    if not bike.no_driver:
        factor = min(max(speed_factor(mph), 1), len(ROAD_DAMAGE_MODIFIERS))
        modifier = ROAD_DAMAGE_MODIFIERS[factor - 1], f"for {mph} mph"
        _injure(ump, bike, ump.roll(ROAD_DAMAGE, bike, modifier))


def _injure(ump: Umpire, unit: Unit, injury: str) -> Hazard | None:
    if injury == "hurt":
        return Hazard("crit-driver", 40, rough=True)
    if injury == "injured":
        lose_skill(ump, unit, 1)
        return INJURED
    if injury == "limb":
        _lose_limb(ump, unit)
    elif injury == "knocked-out":
        lose_driver(ump, unit)
    return None


def _lose_limb(ump: Umpire, unit: Unit) -> None:
    kind = ump.roll(LIMB, unit)
    limb = f"{left_or_right(ump, unit, 'crit-driver')}-{kind}"
    if limb not in unit.limbs_lost:
        unit.limbs_lost = tuple(sorted((*unit.limbs_lost, limb)))
        lose_skill(ump, unit, 2 if kind == "arm" else 1)
    if f"left-{kind}" in unit.limbs_lost and f"right-{kind}" in unit.limbs_lost:
        lose_driver(ump, unit)
    lose_control(ump, unit, "crit-driver")
