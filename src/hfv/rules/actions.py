"""Which actions a unit may take, as far as that can be told without looking at the table.

Each function returns the reason why not, or "" if the action is allowed.
"""

from typing import Final

from hfv.model.damage import other
from hfv.model.events import Abandoned, Crouches, Rises
from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.rules.characteristics import (
    is_askew,
    is_helpless,
    is_immobile,
    moves_in,
    speed_in_hand,
)
from hfv.rules.condition import leave_bike, wreck
from hfv.rules.ejecting import why_not_eject
from hfv.rules.hands import arms_needed, held, why_arm_is_useless
from hfv.rules.moving.control import moves_by_itself
from hfv.rules.moving.driving import GENTLE_START, SHARPEST_TURN, braking_in_hand
from hfv.rules.moving.falls import fastest_stand, why_it_can_never_stand
from hfv.rules.pedestrians import is_conscious
from hfv.rules.umpire import Umpire

WHILE_MOVING: Final = frozenset(
    ("accelerate", "brake", "turn", "drift", "u-turn", "dodge", "ram", "sideswipe")
)
MOVING_OFF: Final = frozenset(("move-off", "reverse", "push", "stand-up"))
LAYING: Final = frozenset(("lay", "dummy", "lock-on", "switch-off"))
CLOSE_COMBAT: Final = frozenset(("punch", "kick", "step-on"))
HFV_ONLY: Final = CLOSE_COMBAT | {"crouch", "rise", "pick-up", "put-down", "stand-up"}
BIKE_ONLY: Final = frozenset(("dodge", "push", "abandon"))


def is_due_to_move(unit: Unit, phase: int) -> bool:
    return phase > 0 and moves_in(unit, phase) and not unit.moved


def may_only_eject(unit: Unit, phase: int) -> bool:
    """Its move is about to be made for it, and the crew has the chance to get out first."""
    if not unit.design.systems or unit.out_of_fight:
        return False
    return is_due_to_move(unit, phase) and moves_by_itself(unit) and not why_not_eject(unit)


def plight_of(unit: Unit) -> str:
    """Of one that may only eject."""
    return "sliding" if unit.posture == "fallen" else "out of control"


def why_no_action(ump: Umpire, unit: Unit) -> str:
    """Why it can take no action at all in this phase."""
    if unit.profile.on_foot:
        return "" if is_conscious(unit) else "it is unconscious"
    if unit.out_of_fight or unit.gone or unit.wrecked or unit.no_driver:
        return "it is out of the fight"
    if unit.out_of_control:
        return "it is out of control"
    if unit.panicked:
        return "it has panic braked in this phase"
    if unit.acted:
        return "it has had its action in this phase"
    if unit.busy_turn == ump.turn:
        return "it has given up this turn to standing or pushing"
    if unit.posture == "fallen" and not unit.started_at_rest:
        return "it can get up only in phase 1, from rest"
    return ""


def why_not(ump: Umpire, unit: Unit, order: Order) -> str:
    """For a unit that can act."""
    action = order.action
    if action == "pass":
        return ""
    if action == "deploy":
        return "units deploy only before turn 1"
    if action == "eject":
        return why_not_eject(unit)
    profile = unit.profile
    if action != "shoot" and profile.on_foot != (action == "walk"):
        return "only pedestrians walk" if action == "walk" else "a pedestrian can walk and shoot"
    if action in HFV_ONLY and not profile.legs:
        return "only an HFV can do that"
    if action in BIKE_ONLY and not profile.ridden:
        return "only a bike can do that"
    if action in MOVING_OFF or action == "abandon":
        return _why_not_start(ump, unit, order)
    if unit.posture == "fallen":
        return "it must get up first"
    if action in WHILE_MOVING:
        return _why_not_while_moving(ump, unit, order)
    if action in ("crouch", "rise") and len(unit.destroyed_legs) == 2:
        return "both its legs are destroyed"
    if action == "crouch":
        if unit.speed:
            return "it can crouch only at 0 mph"
        return "it is crouching already" if unit.posture == "crouched" else ""
    if action in ("rise", "pick-up") and unit.posture != "crouched":
        return "it is not crouching"
    if action == "put-down":
        return _why_not_put_down(ump, unit, order.mount)
    return ""


def _why_not_while_moving(ump: Umpire, unit: Unit, order: Order) -> str:
    if not unit.speed:
        return "it is stationary; it can move off in phase 1"
    if not is_due_to_move(unit, ump.phase):
        return f"at {unit.speed} mph it does not move in phase {ump.phase}"
    if order.action == "accelerate":
        return _why_not_mph("gain", order.mph, speed_in_hand(unit))
    if order.action == "brake":
        return _why_not_mph("shed", order.mph, braking_in_hand(unit))
    return _why_not_steer(order.action, order)


def _why_not_mph(verb: str, mph: int, most: int) -> str:
    if most < 1:
        return f"it cannot {verb} any speed"
    return "" if 1 <= mph <= most else f"it can {verb} 1 to {most} mph, not {mph}"


def _why_not_steer(manoeuvre: str | None, order: Order) -> str:
    if manoeuvre == "turn" and not 1 <= abs(order.degrees) <= SHARPEST_TURN:
        return f"a turn is 1 to {SHARPEST_TURN} degrees, to the right (+) or left (-)"
    if manoeuvre in ("drift", "u-turn", "dodge") and not order.side:
        return f"a {manoeuvre} needs a side, left or right"
    return ""


def fastest_start(unit: Unit) -> int:
    most = speed_in_hand(unit)
    return min(most, GENTLE_START) if is_askew(unit) else most


def _why_not_start(ump: Umpire, unit: Unit, order: Order) -> str:
    action = order.action
    if not unit.started_at_rest or unit.speed:
        return "it must be at 0 mph as phase 1 starts"
    if action == "stand-up":
        if unit.posture != "fallen":
            return "it has not fallen"
        if why := why_it_can_never_stand(ump, unit):
            return why
        most = fastest_stand(unit, ump.numbers)
        return "" if 0 <= order.mph <= most else f"it can stand at 0 to {most} mph"
    if order.manoeuvre == "turn-about" and (not unit.profile.ridden or order.mph > GENTLE_START):
        return f"only a bike can turn about, moving off at {GENTLE_START} mph or less"
    if action in ("push", "abandon"):
        if not unit.engine_dead_since:
            return "its engine still runs"
        if action == "push" and is_helpless(unit):
            return "it has no handling left"
        return _why_not_steer(order.manoeuvre, order)
    if unit.profile.legs and unit.posture != "upright":
        return "it must rise first" if unit.posture == "crouched" else "it must stand up first"
    if action == "reverse" and unit.profile.ridden:
        return "a bike cannot reverse"
    if is_immobile(unit):
        return "it is immobile"
    if action == "move-off" and (
        why := _why_not_mph("move off at", order.mph, fastest_start(unit))
    ):
        return why
    return _why_not_steer(order.manoeuvre, order)


def _why_not_put_down(ump: Umpire, hfv: Unit, mount: str | None) -> str:
    if not any(thing.mount == mount for thing in held(hfv)):
        return "it holds nothing in that hand" if held(hfv) else "it holds nothing"
    for side in arms_needed(hfv, mount or ""):
        if why := why_arm_is_useless(hfv, side, ump.turn):
            return why
    return ""


def crouch(ump: Umpire, hfv: Unit) -> None:
    hfv.posture = "crouched"
    ump.report(hfv, "crouch", Crouches())


def rise(ump: Umpire, hfv: Unit) -> None:
    hfv.posture = "upright"
    ump.report(hfv, "rise", Rises())


def abandon(ump: Umpire, bike: Unit) -> None:
    ump.report(bike, "bike-push", Abandoned())
    wreck(ump, bike, "bike-push", other("bike-push"))
    leave_bike(ump, bike)


def move_off(ump: Umpire, unit: Unit, rule: str, mph: int) -> None:
    """Take up a speed from rest. A fallen bike is righted, and a spun car keeps its facing."""
    unit.posture = "upright"
    unit.spun = 0
    ump.set_speed(unit, rule, mph)
