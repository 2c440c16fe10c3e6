"""Hazard rolls and panic braking."""

from collections.abc import Iterable
from typing import Final

from hfv.model.events import MeetsHazard, PanicBrake, Roll
from hfv.model.facts import Hazard
from hfv.model.unit import Unit
from hfv.rules.characteristics import braking, less_optimum_control, tens
from hfv.rules.condition import lose_control, lose_speed
from hfv.rules.umpire import Umpire

MPH_PER_POINT: Final = 5
OIL_WHILE_BRAKING = Hazard("oil", 30, rough=True, last=True)


def hazard_roll(ump: Umpire, unit: Unit, hazard: Hazard) -> str:
    """Returns ok, panic-brake or control-lost. No die is rolled within the limit."""
    if unit.out_of_control or unit.posture == "fallen" or unit.speed <= hazard.limit:
        return "ok"
    with ump.causing(unit, hazard.rule, MeetsHazard(hazard.limit, unit.speed)):
        roll = ump.throw(
            ump.tables["shunted-roll" if hazard.shunted else "hazard-roll"],
            unit,
            (tens(unit.speed - hazard.limit), "excess speed"),
            less_optimum_control(unit, hazard.rough),
        )
        return hazard_result(ump, unit, roll)


def hazard_result(ump: Umpire, unit: Unit, roll: Roll) -> str:
    if roll.outcome == "panic-brake":
        return _panic_brake(ump, unit, roll)
    if roll.outcome == "control-lost":
        lose_control(ump, unit, "hazard-roll")
    return roll.outcome


def _panic_brake(ump: Umpire, unit: Unit, roll: Roll) -> str:
    needed = MPH_PER_POINT * roll.total
    allowance = max(0, braking(unit) - unit.braked)
    ump.report(unit, "panic-brake", PanicBrake(needed=needed, allowance=allowance))
    unit.panicked = True
    unit.braked += min(needed, allowance)
    lose_speed(ump, unit, "panic-brake", min(needed, allowance))
    if needed <= allowance:
        return "panic-brake"
    lose_control(ump, unit, "panic-brake")
    return "control-lost"


def hazard_rolls(ump: Umpire, unit: Unit, hazards: Iterable[Hazard]) -> None:
    """Highest limit first. Each uses the speed that the one before left."""
    for hazard in sorted(hazards, key=lambda hazard: (hazard.last, -hazard.limit)):
        # Oil waits because panic braking for any other hazard means crossing it unsteadily.
        hazard_roll(ump, unit, OIL_WHILE_BRAKING if hazard.last and unit.panicked else hazard)
