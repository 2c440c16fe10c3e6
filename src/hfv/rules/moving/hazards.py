"""Hazard rolls and panic braking."""

from collections.abc import Sequence
from typing import Final

from hfv.model.events import MeetsHazard, PanicBrake, Roll
from hfv.model.facts import Hazard
from hfv.model.tables import Bonus
from hfv.model.unit import Unit
from hfv.rules.characteristics import less_optimum_control, panic_braking, tens
from hfv.rules.condition import lose_control, lose_speed
from hfv.rules.umpire import Umpire

MPH_PER_POINT: Final = 5
OIL_WHILE_BRAKING = Hazard("oil", 30, rough=True, last=True)


def hazard_roll(ump: Umpire, unit: Unit, hazard: Hazard) -> str:
    """Returns ok, panic-brake or control-lost. No die is rolled within the limit."""
    if unit.out_of_control or unit.posture == "fallen":
        return "ok"
    with ump.chain():
        excess = ump.step(_meet, unit, hazard)
        if not excess:
            return "ok"
        table = "shunted-roll" if hazard.shunted else "hazard-roll"
        return ump.step(_roll, unit, table, excess, hazard.rough)


def _meet(ump: Umpire, unit: Unit, hazard: Hazard) -> int:
    """What its speed adds to the roll."""
    if unit.speed <= hazard.limit:
        return 0
    ump.report(unit, hazard.rule, MeetsHazard(hazard.limit, unit.speed))
    return tens(unit.speed - hazard.limit)


def _control(ump: Umpire, unit: Unit, rough: bool) -> Bonus:
    return less_optimum_control(unit, rough)


def _roll(ump: Umpire, unit: Unit, table: str, excess: int, rough: bool) -> str:
    control = ump.step(_control, unit, rough)
    roll = ump.throw(ump.tables[table], unit, (excess, "excess speed"), control)
    return hazard_result(ump, unit, roll)


def hazard_result(ump: Umpire, unit: Unit, roll: Roll) -> str:
    if roll.outcome == "panic-brake":
        return ump.step(_panic_brake, unit, MPH_PER_POINT * roll.total)
    if roll.outcome == "control-lost":
        lose_control(ump, unit, "hazard-roll")
    return roll.outcome


def _panic_brake(ump: Umpire, unit: Unit, needed: int) -> str:
    allowance = max(0, panic_braking(unit) - unit.braked)
    ump.report(unit, "panic-brake", PanicBrake(needed=needed, allowance=allowance))
    unit.panicked = True
    unit.braked += min(needed, allowance)
    ump.step(lose_speed, unit, "panic-brake", min(needed, allowance))
    if needed <= allowance:
        return "panic-brake"
    lose_control(ump, unit, "panic-brake")
    return "control-lost"


def _turn_of(hazard: Hazard) -> tuple[bool, int]:
    return hazard.last, -hazard.limit


def hazard_rolls(ump: Umpire, unit: Unit, hazards: Sequence[Hazard]) -> None:
    """Highest limit first. Each uses the speed that the one before left."""
    for hazard in sorted(hazards, key=_turn_of) if len(hazards) > 1 else hazards:
        # Oil waits because panic braking for any other hazard means crossing it unsteadily.
        met = OIL_WHILE_BRAKING if hazard.last and unit.panicked else hazard
        ump.step(hazard_roll, unit, met)
