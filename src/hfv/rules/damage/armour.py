"""The armour that a hit meets, by where it lands."""

from hfv.model.armour import extra_on
from hfv.model.causes import HitCause
from hfv.model.facts import Protection
from hfv.model.systems import damage_bonuses
from hfv.model.tables import Bonus
from hfv.model.unit import Unit


def protection_at(unit: Unit, where: str, cause: HitCause = "shot") -> Protection | None:
    """None where there is only the chassis's own armour."""
    place, design = unit.profile.places.get(where), unit.design
    if place is None or not (design.plating or design.systems or place.armour_by):
        return None
    steel, plastic = extra_on(design.plating, place.zone)
    steel += place.armour_by
    bonuses = damage_bonuses(design.systems, place.zone, cause)
    if not (steel or plastic or bonuses):
        return None
    return Protection(place.column, steel, plastic, bonuses)


def armour_at(unit: Unit, where: str) -> tuple[int, int]:
    """Its points of steel and of plastic on one facing or location, as they now stand."""
    return _layers(unit, protection_at(unit, where))


def _layers(unit: Unit, extra: Protection | None) -> tuple[int, int]:
    if extra is None:
        return unit.armour, 0
    # A thin place is short of steel first, and then of plastic.
    steel = unit.armour + extra.steel
    return max(0, steel), max(0, extra.plastic + min(0, steel))


def damage_modifiers(
    unit: Unit, damage: int, piercing: bool, extra: Protection | None
) -> tuple[Bonus, ...]:
    """All that is added to the die of a damage roll."""
    steel, plastic = _layers(unit, extra)
    counted = steel
    if piercing:
        counted = 0 if steel + plastic <= damage else (steel + 1) // 2
    name = "armour" if extra is None else f"{extra.place.replace('-', ' ')} armour"
    if counted != steel:
        name = f"{name} ({steel}, pierced)"
    if extra is None:
        return (damage, "damage"), (-counted, name)
    plates: tuple[Bonus, ...] = ((-plastic, "plastic armour"),) if plastic else ()
    return (damage, "damage"), *extra.bonuses, (-counted, name), *plates
