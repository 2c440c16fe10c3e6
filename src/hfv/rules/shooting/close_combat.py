"""Punches, kicks and stepping on things. The caller has checked the reach."""

from hfv.catalogue.numbers import Numbers
from hfv.model.equipment import Side
from hfv.model.events import Kicks, Punches, StepsOn
from hfv.model.facts import Hit
from hfv.model.systems import added_to
from hfv.model.tables import needing
from hfv.model.unit import Unit
from hfv.rules.characteristics import speed_factor
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.hands import has_working_hand, held_by, why_arm_is_useless
from hfv.rules.moving.falls import fall_check
from hfv.rules.pedestrians import kill
from hfv.rules.umpire import Umpire


def why_not_punch(hfv: Unit, side: Side, target: Unit, turn: int) -> str:
    if target.profile.scenery:
        return "an object can be shot, kicked or stepped on, but not punched"
    if held_by(hfv, side):
        return f"its {side} hand is holding something"
    return why_arm_is_useless(hfv, side, turn)


def why_not_kick(hfv: Unit) -> str:
    if hfv.posture != "upright":
        return "it must be upright"
    return "it has a destroyed leg" if hfv.destroyed_legs else ""


def why_not_step_on(hfv: Unit, target: Unit, height: float, turn: int, highest: int) -> str:
    """`highest` is the rulebook's `step-on-height`."""
    if target.profile.on_foot:
        if target.dodged_turn == turn:
            return f"{target.name} has dodged between its legs, and is safe for this turn"
    elif not target.profile.scenery:
        return "vehicles are never stepped on"
    elif height > highest:
        return f"{target.name} is over {highest} ft high"
    return why_not_kick(hfv)


def punch_damage(hfv: Unit, side: Side, numbers: Numbers) -> int:
    """A critical on the hand breaks a system that stands in its place, too."""
    systems = hfv.design.systems
    if has_working_hand(hfv, side):
        return numbers.punch_damage + added_to(systems, "punch-damage", side)
    others = tuple([each for each in systems if each.arm is None])
    return numbers.handless_punch_damage + added_to(others, "punch-damage")


def kick_damage(hfv: Unit, numbers: Numbers) -> int:
    return numbers.kick_damage + added_to(hfv.design.systems, "kick-damage")


def _lands(ump: Umpire, hfv: Unit, target: Unit, rule: str) -> bool:
    to_hit = needing(ump.tables[rule], ump.numbers.close_combat_target)
    modifiers = (hfv.skill, "skill"), (-speed_factor(target.speed), "target's speed factor")
    return ump.roll(to_hit, hfv, *modifiers) == "hits"


def punch(ump: Umpire, hfv: Unit, side: Side, target: Unit) -> bool:
    with ump.causing(hfv, "punch", Punches(target.id, side)):
        if not _lands(ump, hfv, target, "punch"):
            return False
        damage = punch_damage(hfv, side, ump.numbers)
        take_hits(ump, target, Hit(damage, target.profile.from_above, cause="punch"))
    return True


def kick(ump: Umpire, hfv: Unit, target: Unit, facing: str) -> bool:
    with ump.causing(hfv, "kick", Kicks(target.id)):
        if not _lands(ump, hfv, target, "kick"):
            ump.once(fall_check, hfv, "kick")
            return False
        where = "legs" if target.profile.legs else facing
        take_hits(ump, target, Hit(kick_damage(hfv, ump.numbers), where, cause="kick"))
    return True


def step_on(ump: Umpire, hfv: Unit, target: Unit) -> None:
    with ump.causing(hfv, "step-on", StepsOn(target.id)):
        if target.profile.on_foot:
            kill(ump, target, "step-on")
        else:
            take_hits(ump, target, Hit(kick_damage(hfv, ump.numbers), "roof", cause="kick"))
