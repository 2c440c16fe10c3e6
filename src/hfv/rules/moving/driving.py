"""The end of every move: the change of speed, what was driven over, then hazard rolls."""

from collections.abc import Sequence
from typing import Final

from hfv.model.facts import Hazard
from hfv.model.unit import Unit
from hfv.rules.characteristics import acceleration, braking, speed_in_hand
from hfv.rules.condition import lose_speed, set_speed
from hfv.rules.damage import leaks_and_tyres
from hfv.rules.moving import underfoot
from hfv.rules.moving.ground import Ground
from hfv.rules.moving.hazards import hazard_rolls
from hfv.rules.umpire import Umpire

COASTING_LOSS: Final = 5
REVERSE_SPEED: Final = 10
PUSH_SPEED: Final = 5
SHARPEST_TURN: Final = 90
FASTEST_U_TURN: Final = 30
GENTLE_START: Final = 20  # the cap on moving off after a spin, or turning a bike about

DRIFT = Hazard("drift", 80)
U_TURN = Hazard("u-turn", 10)
DODGE = Hazard("bike-dodge", 40)


def turns_as_on_pavement(unit: Unit, ground: str) -> bool:
    return unit.profile.legs or ground == "pavement"


def turn_hazard(degrees: int, on_pavement: bool) -> Hazard:
    return Hazard("turn", 100 - abs(degrees) + (10 if on_pavement else 0))


def sharpest_safe_turn(mph: int, on_pavement: bool) -> int:
    return max(0, min(SHARPEST_TURN, turn_hazard(0, on_pavement).limit - mph))


def braking_in_hand(unit: Unit) -> int:
    return max(0, min(unit.speed, braking(unit) - unit.braked))


def is_coasting(unit: Unit) -> bool:
    return (acceleration(unit) == 0 or unit.no_driver) and unit.posture != "fallen"


def change_speed(ump: Umpire, unit: Unit, change: int) -> None:
    """Accelerate or brake by the chosen mph. A coasting vehicle loses at least 5."""
    if change < 0:
        unit.braked -= change
    if change > -COASTING_LOSS and is_coasting(unit):
        lose_speed(ump, unit, "coasting", COASTING_LOSS)
    elif change < 0:
        lose_speed(ump, unit, "brake", -change)
    elif change > 0:
        set_speed(ump, unit, "accelerate", unit.speed + min(change, speed_in_hand(unit)))


def end_move(
    ump: Umpire,
    unit: Unit,
    ground: Ground,
    change: int | None = 0,
    hazards: Sequence[Hazard] = (),
    straight: bool = True,
) -> None:
    """`change` is None for a move whose speed was set beforehand, such as moving off."""
    if unit.gone:
        return
    met = hazards_on_ending(ump, unit, ground, change, straight)
    if hazards or met:
        hazard_rolls(ump, unit, [*hazards, *met])


def hazards_on_ending(
    ump: Umpire, unit: Unit, ground: Ground, change: int | None, straight: bool
) -> list[Hazard]:
    """All of `end_move` but the hazard rolls."""
    if change is not None:
        change_speed(ump, unit, change)
    steady = straight and change == 0 and not unit.braked
    met = underfoot.cross(ump, unit, ground, steady)
    if unit.axle_broken or unit.tyre_destroyed or unit.split_tyres:
        met += leaks_and_tyres.wheel_hazards(ump, unit)
    return met


def end_reverse(ump: Umpire, unit: Unit, ground: Ground) -> None:
    """What lies behind still does its damage, but there are no hazard rolls."""
    if not unit.gone:
        underfoot.cross(ump, unit, ground, steady=False)
        set_speed(ump, unit, "reverse", 0)


def end_part_move(ump: Umpire, unit: Unit, ground: Ground) -> None:
    """A shunt splits a move in two. This ends the part that `end_move` does not."""
    if not unit.gone:
        hazard_rolls(ump, unit, underfoot.cross(ump, unit, ground, steady=False))
