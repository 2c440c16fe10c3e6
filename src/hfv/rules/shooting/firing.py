"""Firing a weapon, once somebody has measured the shot."""

from typing import Final

from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Armament
from hfv.model.events import Aims, Fires, LostToCover, OutOfRange
from hfv.model.facts import Hit, Shot
from hfv.model.profile import Mount
from hfv.model.systems import to_hit_bonuses, waives
from hfv.model.tables import Bonus, Table, needing
from hfv.model.unit import Unit
from hfv.rules.characteristics import FAST
from hfv.rules.condition import is_fast
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.shooting.weapons import mount_of, responds, spend_shot
from hfv.rules.umpire import Umpire

HARDEST_RANGE: Final = 6
MOST_SMOKE: Final = 3


def to_hit_at(book: Rulebook, range: int) -> Table:
    return needing(book.tables["hit-roll"], min(range, HARDEST_RANGE))


def legs_only(firer: Unit, target: Unit, range: int, within: int) -> bool:
    """`within` is the rulebook's `legs-only-range`."""
    upright = target.profile.legs and target.posture == "upright"
    return firer.profile.wheels and upright and range <= within


def why_not_target(mount: Mount, target: Unit) -> str:
    down = target.profile.ridden and target.posture == "fallen"
    return "only a turret can shoot a fallen bike" if down and mount.arc != "turret" else ""


def why_not_aim(firer: Unit, target: Unit, shot: Shot, within: int) -> str:
    """Why the shot cannot go where it is meant to. `within` is as for `legs_only`."""
    if not shot.aim and not shot.legs_in_cover:
        return ""
    if legs_only(firer, target, shot.range, within):
        if shot.aim:
            spaces = "1 space" if within == 1 else f"{within} spaces"
            return f"within {spaces} a ground vehicle can hit only the legs, and cannot aim"
        if shot.legs_in_cover:
            return "from this close it can hit only the legs, and they are in cover"
    if shot.aim and not target.profile.legs:
        return "only an HFV has locations to aim at"
    if shot.aim and shot.aim not in target.profile.places:
        return f"it has no such location; aim at one of: {', '.join(target.profile.locations())}"
    if shot.aim and shot.legs_in_cover and target.profile.is_low(shot.aim):
        return "the legs are in cover" if target.profile.is_leg(shot.aim) else "that is in cover"
    return ""


def hit_modifiers(
    ump: Umpire, firer: Unit, armament: Armament, target: Unit, shot: Shot
) -> list[Bonus]:
    modifiers = [(armament.weapon.accuracy, "accuracy")]
    mount, systems = mount_of(firer, armament), firer.design.systems
    if mount.bonus:
        modifiers.append((mount.bonus, f"{armament.mount} mount"))
    if systems:
        modifiers += to_hit_bonuses(systems, mount.arc == "turret", shot.range)
    if armament.damaged:
        modifiers.append((-2, "damaged weapon"))
    if firer.speed >= FAST and not waives(systems, "firer-speed"):
        modifiers.append((-1, "firer's speed"))
    if ump.step(is_fast, target) and not waives(systems, "target-speed"):
        modifiers.append((-1, "target's speed"))
    if shot.smoke and not waives(systems, "smoke"):
        modifiers.append((-min(shot.smoke, MOST_SMOKE), "smoke"))
    profile = target.profile
    if profile.ridden:
        modifiers.append((-2, "edge of a bike") if shot.off_centre else (-1, "bike"))
    elif profile.on_foot:
        modifiers.append((ump.numbers.pedestrian_to_be_hit, "pedestrian"))
    if shot.aim and not waives(systems, "aimed-shot"):
        modifiers.append((ump.numbers.aimed_shot_modifier, "aimed shot"))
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
        close = legs_only(firer, target, shot.range, ump.numbers.legs_only_range)
        where = locate(ump, target, shot.aim or ("legs" if close else "anywhere"))
        if shot.legs_in_cover and target.profile.is_low(where):
            ump.report(target, "line-of-sight", LostToCover())
            return True
    hit = Hit(weapon.damage, where, weapon.he, weapon.armour_piercing, "shot", weapon.effects)
    take_hits(ump, target, hit)
    return True
