"""Firing a weapon, once somebody has measured the shot."""

from functools import cache
from typing import Final

from hfv.model.equipment import Armament
from hfv.model.events import Aims, Fires, LostToCover, OutOfRange
from hfv.model.facts import Hit, Shot
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.rules.characteristics import FAST
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.shooting.weapons import responds, spend_shot
from hfv.rules.umpire import Umpire

LEGS_ONLY_RANGE: Final = 2
HARDEST_RANGE: Final = 6
MOST_SMOKE: Final = 3


@cache
def hit_table(rule: str, name: str, needed: int) -> Table:
    return Table(rule, name, ((needed - 1, "misses"), (needed, "hits")), natural_one="misses")


def to_hit_at(range: int) -> Table:
    return hit_table("hit-roll", "To hit", min(range, HARDEST_RANGE))


def legs_only(firer: Unit, target: Unit, range: int) -> bool:
    wheeled = firer.kind in ("car", "bike")
    upright = target.kind == "hfv" and target.posture == "upright"
    return wheeled and upright and range <= LEGS_ONLY_RANGE


def why_not_target(mount: str, target: Unit) -> str:
    down = target.kind == "bike" and target.posture == "fallen"
    return "only a turret can shoot a fallen bike" if down and mount != "turret" else ""


def why_not_aim(firer: Unit, target: Unit, shot: Shot) -> str:
    """Why the shot cannot go where it is meant to."""
    if legs_only(firer, target, shot.range):
        if shot.aim:
            return "within 2 spaces a ground vehicle can hit only the legs, and cannot aim"
        if shot.legs_in_cover:
            return "from this close it can hit only the legs, and they are in cover"
    if shot.aim and target.kind != "hfv":
        return "only an HFV has locations to aim at"
    if shot.aim and shot.legs_in_cover and shot.aim.endswith("leg"):
        return "the legs are in cover"
    return ""


def hit_modifiers(
    ump: Umpire, firer: Unit, armament: Armament, target: Unit, shot: Shot
) -> list[Bonus]:
    modifiers = [(armament.weapon.accuracy, "accuracy")]
    if armament.mount in ("hood", "turret"):
        modifiers.append((1, f"{armament.mount} mount"))
    if armament.damaged:
        modifiers.append((-2, "damaged weapon"))
    if firer.speed >= FAST:
        modifiers.append((-1, "firer's speed"))
    if target.speed >= FAST:
        modifiers.append((-1, "target's speed"))
    if shot.smoke:
        modifiers.append((-min(shot.smoke, MOST_SMOKE), "smoke"))
    if target.kind == "bike":
        modifiers.append((-2, "edge of a bike") if shot.off_centre else (-1, "bike"))
    elif target.kind == "pedestrian":
        modifiers.append((ump.numbers.pedestrian_to_be_hit, "pedestrian"))
    if shot.aim:
        modifiers.append((-1, "aimed shot"))
    if shot.modifier:
        modifiers.append((shot.modifier, "modifier"))
    return modifiers


def hit_roll(ump: Umpire, firer: Unit, armament: Armament, target: Unit, shot: Shot) -> bool:
    modifiers = hit_modifiers(ump, firer, armament, target, shot)
    return ump.roll(to_hit_at(shot.range), firer, *modifiers) == "hits"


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
    if target.kind == "hfv" and not target.exploded:
        allowed = "legs" if legs_only(firer, target, shot.range) else "anywhere"
        where = locate(ump, target, shot.aim or allowed)
        if shot.legs_in_cover and where.endswith("leg"):
            ump.report(target, "line-of-sight", LostToCover())
            return True
    take_hits(ump, target, Hit(weapon.damage, where, weapon.he, weapon.armour_piercing))
    return True
