"""Firing a weapon, once somebody has measured the shot."""

from typing import Final

from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Armament
from hfv.model.events import Aims, Fires, LostToCover, OutOfRange
from hfv.model.facts import Hit, Shot
from hfv.model.profile import Mount
from hfv.model.tables import Bonus, Table, needing
from hfv.model.unit import Unit
from hfv.rules.characteristics import FAST
from hfv.rules.condition import is_fast
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.shooting.weapons import mount_of, responds, spend_shot
from hfv.rules.umpire import Umpire

LEGS_ONLY_RANGE: Final = 2
HARDEST_RANGE: Final = 6
MOST_SMOKE: Final = 3


def to_hit_at(book: Rulebook, range: int) -> Table:
    return needing(book.tables["hit-roll"], min(range, HARDEST_RANGE))


def legs_only(firer: Unit, target: Unit, range: int) -> bool:
    upright = target.profile.legs and target.posture == "upright"
    return firer.profile.wheels and upright and range <= LEGS_ONLY_RANGE


def why_not_target(mount: Mount, target: Unit) -> str:
    down = target.profile.ridden and target.posture == "fallen"
    return "only a turret can shoot a fallen bike" if down and mount.arc != "turret" else ""


def why_not_aim(firer: Unit, target: Unit, shot: Shot) -> str:
    """Why the shot cannot go where it is meant to."""
    if not shot.aim and not shot.legs_in_cover:
        return ""
    if legs_only(firer, target, shot.range):
        if shot.aim:
            return "within 2 spaces a ground vehicle can hit only the legs, and cannot aim"
        if shot.legs_in_cover:
            return "from this close it can hit only the legs, and they are in cover"
    if shot.aim and not target.profile.legs:
        return "only an HFV has locations to aim at"
    if shot.aim and shot.legs_in_cover and target.profile.is_leg(shot.aim):
        return "the legs are in cover"
    return ""


def hit_modifiers(
    ump: Umpire, firer: Unit, armament: Armament, target: Unit, shot: Shot
) -> list[Bonus]:
    modifiers = [(armament.weapon.accuracy, "accuracy")]
    if bonus := mount_of(firer, armament).bonus:
        modifiers.append((bonus, f"{armament.mount} mount"))
    if armament.damaged:
        modifiers.append((-2, "damaged weapon"))
    if firer.speed >= FAST:
        modifiers.append((-1, "firer's speed"))
    if ump.step(is_fast, target):
        modifiers.append((-1, "target's speed"))
    if shot.smoke:
        modifiers.append((-min(shot.smoke, MOST_SMOKE), "smoke"))
    profile = target.profile
    if profile.ridden:
        modifiers.append((-2, "edge of a bike") if shot.off_centre else (-1, "bike"))
    elif profile.on_foot:
        modifiers.append((ump.numbers.pedestrian_to_be_hit, "pedestrian"))
    if shot.aim:
        modifiers.append((-1, "aimed shot"))
    if shot.modifier:
        modifiers.append((shot.modifier, "modifier"))
    return modifiers


def hit_roll(ump: Umpire, firer: Unit, armament: Armament, target: Unit, shot: Shot) -> bool:
    modifiers = hit_modifiers(ump, firer, armament, target, shot)
    return ump.roll(to_hit_at(ump.book, shot.range), firer, *modifiers) == "hits"


def fire(ump: Umpire, firer: Unit, index: int, target: Unit, shot: Shot) -> bool:
    """Fire one weapon and resolve all that follows. Returns whether the hit roll was made."""
    armament = firer.weapons[index]
    rule, shoots = ("aimed-shot", Aims) if shot.aim else ("shoot-action", Fires)
    event = shoots(target.id, armament.weapon.name, armament.mount, shot.range, shot.aim)
    with ump.causing(firer, rule, event):
        return _resolve(ump, firer, index, target, shot)


def _resolve(ump: Umpire, firer: Unit, index: int, target: Unit, shot: Shot) -> bool:
    armament = firer.weapons[index]
    weapon = armament.weapon
    if not responds(ump, firer, index):
        return False
    spend_shot(ump, firer, index)
    if shot.range > weapon.range:
        ump.report(firer, "range", OutOfRange(reach=weapon.range))
        return False
    if target.gone or not hit_roll(ump, firer, armament, target, shot):
        return False

    where = shot.facing
    if target.profile.legs and not target.exploded:
        allowed = "legs" if legs_only(firer, target, shot.range) else "anywhere"
        where = locate(ump, target, shot.aim or allowed)
        if shot.legs_in_cover and target.profile.is_leg(where):
            ump.report(target, "line-of-sight", LostToCover())
            return True
    take_hits(ump, target, Hit(weapon.damage, where, weapon.he, weapon.armour_piercing))
    return True
