"""Critical hits on weapons: which one is struck, and marking what becomes of it."""

from typing import Final

from hfv.model.damage import weapon_fault
from hfv.model.effects import WeaponState
from hfv.model.events import (
    Wasted,
    WeaponDamaged,
    WeaponDestroyed,
    WeaponDisabled,
    WeaponHurt,
    WeaponJammed,
)
from hfv.model.facts import Strike
from hfv.model.unit import Unit
from hfv.rules.damage.locations import left_or_right
from hfv.rules.umpire import Umpire

EVENTS: Final[dict[WeaponState, type[WeaponHurt]]] = {
    "damaged": WeaponDamaged,
    "jammed": WeaponJammed,
    "disabled": WeaponDisabled,
    "destroyed": WeaponDestroyed,
}
ORDINALS: Final = ("first", "second", "third", "fourth")


def mounts_struck(ump: Umpire, unit: Unit, where: str) -> tuple[str, ...]:
    """An injury from the road or a train has no place, and an added location may have no mount."""
    profile = unit.profile
    if not (place := profile.places.get(where)):
        return ()
    if not place.bracket and not place.mount_table:
        return ()
    bracket = place.bracket or ump.roll(ump.tables[place.mount_table], unit)
    pair = profile.pairs.get(bracket)
    if pair is None or bracket in ump.book.hard_points[unit.design.hard_points]:
        return profile.brackets.get(bracket, (bracket,))
    side = place.side if pair.nearer else None
    side = side or left_or_right(ump, unit, ump.tables[place.table].rule)
    return (pair.left if side == "left" else pair.right,)


def weapon_struck(ump: Umpire, unit: Unit, mounts: tuple[str, ...], rule: str) -> int | None:
    """None if the critical is wasted."""
    there = [
        index
        for index, armament in enumerate(unit.weapons)
        if armament.mount in mounts and not armament.out_of_action
    ]
    # Terminal damage has already killed every weapon.
    if not there or (unit.points == 0 and unit.wrecked):
        ump.report(unit, rule, Wasted())
        return None
    if len(there) == 1:
        return there[0]
    # Only mounts that a rule set adds can make more than two.
    id = "which-weapon" if len(there) == 2 else f"which-of-{min(len(there), len(ORDINALS))}"
    return there[ORDINALS.index(ump.roll(ump.tables[id], unit))]


def hurt_weapon(ump: Umpire, unit: Unit, state: WeaponState, strike: Strike) -> None:
    index = strike.weapon
    if index is None:
        mounts = mounts_struck(ump, unit, strike.source.where)
        index = ump.step(weapon_struck, unit, mounts, strike.rule)
    # An earlier effect may have knocked the weapon out of its hand.
    if index is not None and index < len(unit.weapons):
        armament = unit.weapons[index]
        ump.mark(unit, "", weapon_fault(unit.weapons, index, state), strike.source)
        ump.report(unit, strike.rule, EVENTS[state](armament.weapon.name, armament.mount))
