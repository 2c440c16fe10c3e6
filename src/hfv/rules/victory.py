"""When a unit no longer counts for its side."""

from hfv.model.events import OutOfFight
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_helpless, is_immobile
from hfv.rules.moving.falls import why_it_can_never_stand
from hfv.rules.pedestrians import is_conscious
from hfv.rules.shooting.weapons import has_usable_weapon
from hfv.rules.umpire import Umpire


def why_out_of_fight(ump: Umpire, unit: Unit) -> str:
    """One of a few fixed words for how it was lost, or "" if it fights on."""
    if unit.gone:
        return unit.gone
    profile = unit.profile
    if profile.on_foot:
        return "" if is_conscious(unit) else "unconscious"
    if unit.wrecked:
        return "wrecked"
    if unit.no_driver:
        return "no-driver"
    if unit.speed or profile.scenery:
        return ""
    if profile.legs and unit.posture == "fallen":
        return "cannot-stand" if why_it_can_never_stand(ump, unit) else ""
    if not is_immobile(unit):
        return ""
    if profile.ridden and unit.engine_dead_since and not is_helpless(unit):
        # It can still be pushed, and that rights it.
        return "" if has_usable_weapon(unit, ump.turn) else "immobile"
    can_fire = unit.posture != "fallen"
    return "" if can_fire and has_usable_weapon(unit, ump.turn) else "immobile"


def update_standing(ump: Umpire, unit: Unit) -> bool:
    """Mark it out of the fight if it now is. Returns whether that is news."""
    if unit.out_of_fight or not (why := why_out_of_fight(ump, unit)):
        return False
    unit.out_of_fight = True
    if not unit.profile.scenery and why not in ("escaped", "withdrew"):
        rule = "hfv-out-of-fight" if unit.profile.legs else "victory-elimination"
        detail = why_it_can_never_stand(ump, unit) if why == "cannot-stand" else ""
        ump.report(unit, rule, OutOfFight(why=why, detail=detail))
    return True
