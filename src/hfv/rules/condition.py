"""The changes that many rules make to a unit, each with what follows from it."""

from typing import Final

from hfv.model.events import (
    BikeFalls,
    Crashed,
    Demolished,
    EngineDisabled,
    Escaped,
    HitByTrain,
    Killed,
    LeavesPlay,
    LeftTable,
    LosesControl,
    NoDriver,
    RegainsControl,
    Wrecked,
)
from hfv.model.unit import Fate, Unit
from hfv.rules.characteristics import LEAST_BRAKING, is_askew, is_helpless
from hfv.rules.shooting.passives import stop_oil
from hfv.rules.umpire import Umpire

FATES: Final[dict[Fate, type[LeavesPlay]]] = {
    "escaped": Escaped,
    "left-table": LeftTable,
    "crashed": Crashed,
    "train": HitByTrain,
    "killed": Killed,
    "demolished": Demolished,
}


def set_speed(ump: Umpire, unit: Unit, rule: str, mph: int) -> None:
    if not unit.gone:
        ump.change(unit, rule, "speed", max(0, mph))
        settle_if_stopped(ump, unit)


def lose_speed(ump: Umpire, unit: Unit, rule: str, mph: int) -> None:
    set_speed(ump, unit, rule, unit.speed - mph)


def settle_if_stopped(ump: Umpire, unit: Unit) -> None:
    if unit.speed:
        return
    unit.slides = unit.spin = 0
    unit.swiped_to = None
    stop_oil(ump, unit)
    if not is_askew(unit):
        unit.spun = 0
    if unit.out_of_control and not is_helpless(unit):
        regain_control(ump, unit)
    if unit.kind == "bike" and (unit.points == 0 or unit.no_driver or unit.wheel_lost):
        lay_down_bike(ump, unit)
        wreck(ump, unit, "bike-fallen")
    if unit.axle_broken:
        wreck(ump, unit, "crit-wheels")


def lose_control(ump: Umpire, unit: Unit, rule: str) -> None:
    if unit.out_of_control or unit.gone or unit.posture == "fallen":
        return
    if unit.speed or is_helpless(unit):
        unit.out_of_control = True
        ump.report(unit, rule, LosesControl())


def regain_control(ump: Umpire, unit: Unit) -> None:
    if unit.out_of_control and not is_helpless(unit) and not unit.gone:
        unit.out_of_control = False
        unit.swiped_to = None
        if not unit.wrecked and unit.posture != "fallen":
            ump.report(unit, "control-loss-test", RegainsControl())


def lose_handling(ump: Umpire, unit: Unit, rule: str, amount: int) -> None:
    ump.change(unit, rule, "handling", max(0, unit.handling - amount))
    if unit.handling == 0:
        lose_control(ump, unit, "zero-handling")


def lose_skill(ump: Umpire, unit: Unit, amount: int) -> None:
    ump.change(unit, "crit-driver", "skill", max(0, unit.skill - amount))
    if unit.skill == 0:
        lose_driver(ump, unit)


def lose_driver(ump: Umpire, unit: Unit) -> None:
    if not unit.no_driver:
        unit.no_driver = True
        unit.skill = 0
        ump.report(unit, "no-driver", NoDriver())
        lose_control(ump, unit, "no-driver")
        settle_if_stopped(ump, unit)


def cut_braking(ump: Umpire, unit: Unit, rule: str, to: int) -> None:
    ump.change(unit, rule, "braking", min(unit.braking, max(LEAST_BRAKING, to)))


def wear_acceleration(ump: Umpire, unit: Unit, rule: str, to: int) -> None:
    """Increments and hip damage, which never take an HFV's acceleration below 1."""
    least = min(1, unit.acceleration) if unit.kind == "hfv" else 0
    ump.change(unit, rule, "acceleration", max(least, to))


def disable_engine(ump: Umpire, unit: Unit) -> None:
    if not unit.engine_dead_since:
        unit.engine_dead_since = ump.turn
        unit.acceleration = 0
        ump.report(unit, "engine-disabled", EngineDisabled())


def lay_down_bike(ump: Umpire, bike: Unit) -> None:
    if bike.posture != "fallen":
        bike.posture = "fallen"
        ump.report(bike, "bike-fallen", BikeFalls())


def wreck(ump: Umpire, unit: Unit, rule: str) -> None:
    if not unit.wrecked:
        unit.wrecked = True
        ump.report(unit, rule, Wrecked())


def remove(ump: Umpire, unit: Unit, rule: str, fate: Fate) -> None:
    """Take it off the table."""
    if not unit.gone:
        unit.gone = fate
        unit.speed = 0
        ump.report(unit, rule, FATES[fate]())
