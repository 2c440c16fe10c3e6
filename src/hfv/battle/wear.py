"""From a design and its wear to a record sheet, and back."""

from collections.abc import Sequence
from itertools import product

from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Armament
from hfv.model.unit import Unit, refigure
from hfv.model.wear import WeaponWear, Wear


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
