"""From a design and its wear to a record sheet, and back."""

from collections.abc import Sequence
from copy import copy
from itertools import product

from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, Where, within
from hfv.model.damage import HIGHEST_FIGURE, Adjust, Include, Mark, RollModifier, WeaponFault
from hfv.model.equipment import SIDES, Armament
from hfv.model.unit import FOLLOW_FROM_DAMAGE, TOP_SPEED, Unit, refigure
from hfv.model.wear import WeaponWear, Wear
from hfv.rules.hands import held_by


def worn_unit(design: Design, wear: Wear, book: Rulebook) -> Unit:
    """At rest, with the design's skill."""
    unit = build_unit(design, book)
    put_on(unit, wear)
    return unit


def put_on(unit: Unit, wear: Wear) -> None:
    """For a unit that is fresh from its design."""
    unit.damage = wear.damage
    refigure(unit)
    worn = [(each, wear.of_weapon(index)) for index, each in enumerate(unit.weapons)]
    unit.weapons = tuple(_worn(each, how) for each, how in worn if not how.lost)


def weapons_carried(unit: Unit) -> tuple[Armament, ...]:
    """A weapon that a broken hand should hold stays behind."""
    behind = [thing for side in unit.broken_hands for thing in held_by(unit, side)]
    return tuple(each for each in unit.weapons if not any(each is thing for thing in behind))


def check_wear(unit: Unit, wear: Wear, where: Where) -> None:
    """That it could have come of battles, for a unit that is fresh from its design."""
    if len(wear.weapons) > len(unit.weapons):
        cause = f"it lists {len(wear.weapons)} weapons, but the design has {len(unit.weapons)}"
        raise BadInput.at(within(where, "weapons"), cause)
    for number, (each, how) in enumerate(zip(unit.weapons, wear.weapons, strict=False), 1):
        if how.spent > each.weapon.shots:
            cause = f"the {each.weapon.name} holds only {each.weapon.shots} shots"
            raise BadInput.at(within(where, "weapons", number, "spent"), cause)
    trial = copy(unit)
    for number, line in enumerate(wear.damage, 1):
        if line.source.kind == "critical" and line.source.where not in unit.profile.places:
            cause = f"it has no such place as {line.source.where!r}"
            raise BadInput.at(within(where, "damage", number, "source"), cause)
        if line.mark and not _makes_sense(line.mark, trial):
            cause = f"no damage leaves this mark on {line.mark.field!r}"
            raise BadInput.at(within(where, "damage", number), cause)


def _makes_sense(mark: Mark, unit: Unit) -> bool:
    """It is applied to the unit too."""
    if isinstance(mark, WeaponFault):
        return mark.nth >= 0
    if mark.field not in FOLLOW_FROM_DAMAGE:
        return False
    old = getattr(unit, mark.field)
    if isinstance(mark, RollModifier):
        return abs(mark.by) <= HIGHEST_FIGURE
    if isinstance(mark, Include):
        sided = mark.field in ("locked_arms", "broken_hands", "destroyed_legs")
        return mark.member in SIDES if sided else mark.field in ("spent_criticals", "limbs_lost")
    if isinstance(old, tuple) or (isinstance(mark, Adjust) and mark.divide < 1):
        return False
    new = mark.applied(old)
    setattr(unit, mark.field, new)
    most = TOP_SPEED if mark.field == "max_speed" else HIGHEST_FIGURE
    most = unit.design.points if mark.field == "points" else most
    return type(new) is type(old) and 0 <= new <= most


def _worn(fresh: Armament, wear: WeaponWear) -> Armament:
    return fresh.changed(
        shots=max(0, fresh.shots - wear.spent),
        damaged=wear.damaged,
        jammed=wear.jammed,
        disabled=wear.disabled,
        destroyed=wear.destroyed,
    )


def wear_of(unit: Unit, design: Design) -> Wear:
    """Any of the design's weapons that the unit lacks is lost."""
    return wear_with(unit, own_weapons(design, unit.weapons))


def wear_with(unit: Unit, weapons: Sequence[Armament | None]) -> Wear:
    """`weapons` stand for the design's, in its order."""
    worn = [weapon_wear(each) if each else WeaponWear(lost=True) for each in weapons]
    while worn and worn[-1] == WeaponWear():
        worn.pop()
    return Wear(damage=unit.damage, weapons=tuple(worn))


def weapon_wear(weapon: Armament) -> WeaponWear:
    return WeaponWear(
        spent=max(0, weapon.weapon.shots - weapon.shots),
        damaged=weapon.damaged,
        jammed=weapon.jammed,
        disabled=weapon.disabled,
        destroyed=weapon.destroyed,
    )


def own_weapons(design: Design, among: Sequence[Armament]) -> list[Armament | None]:
    """Each of the design's weapons, if it is among these, though it may have changed hands."""
    found: list[Armament | None] = [None] * len(design.weapons)
    left = list(among)
    for in_place, (index, fitting) in product((True, False), enumerate(design.weapons)):
        wanted = fitting.weapon, fitting.ammunition, fitting.double_load
        for each in left if found[index] is None else ():
            alike = (each.weapon.id, each.ammunition, each.double_load) == wanted
            if alike and (each.mount == fitting.mount or not in_place):
                found[index] = each
                left.remove(each)
                break
    return found
