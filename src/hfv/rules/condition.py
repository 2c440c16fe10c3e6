"""The changes that many rules make to a unit, each with what follows from it."""

from typing import Final

from hfv.model.damage import NO_DRIVER, STOPPED, Adjust, DamageSource, SetTo, other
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
    RiderLeaves,
    StopsForGood,
    Withdrew,
    Wrecked,
)
from hfv.model.unit import Fate, Unit
from hfv.rules.characteristics import FAST, is_askew, is_helpless, is_wreck_at_rest, speed_factor
from hfv.rules.shooting.passives import stop_oil
from hfv.rules.umpire import Umpire

FATES: Final[dict[Fate, type[LeavesPlay]]] = {
    "escaped": Escaped,
    "left-table": LeftTable,
    "crashed": Crashed,
    "train": HitByTrain,
    "killed": Killed,
    "demolished": Demolished,
    "withdrew": Withdrew,
}


def factor_of(ump: Umpire, unit: Unit) -> int:
    """These two are for `Umpire.step`, so that odds need not follow the caller for each speed."""
    return speed_factor(unit.speed)


def is_fast(ump: Umpire, unit: Unit) -> bool:
    return unit.speed >= FAST


def set_speed(ump: Umpire, unit: Unit, rule: str, mph: int) -> None:
    if not unit.gone:
        ump.set_speed(unit, rule, max(0, mph))
        if mph <= 0:
            settle_if_stopped(ump, unit)


def lose_speed(ump: Umpire, unit: Unit, rule: str, mph: int) -> None:
    set_speed(ump, unit, rule, unit.speed - mph)


def settle_if_stopped(ump: Umpire, unit: Unit) -> None:
    ump.step(_settle_if_stopped, unit)


def _settle_if_stopped(ump: Umpire, unit: Unit) -> None:
    if unit.speed:
        return
    unit.slides = unit.spin = 0
    unit.swiped_to = None
    stop_oil(ump, unit)
    if not is_askew(unit):
        unit.spun = 0
    if unit.out_of_control and not unit.no_driver:
        _come_to_rest(ump, unit)
    if is_wreck_at_rest(unit):
        ridden = unit.profile.ridden
        if ridden:
            lay_down_bike(ump, unit)
        wreck(ump, unit, "bike-fallen" if ridden else "crit-wheels", STOPPED)


def _come_to_rest(ump: Umpire, unit: Unit) -> None:
    if not is_helpless(unit):
        regain_control(ump, unit)
    else:
        unit.out_of_control = False
        if not unit.wrecked and not unit.gone:
            ump.report(unit, "zero-handling", StopsForGood())


def lose_control(ump: Umpire, unit: Unit, rule: str) -> None:
    ump.step(_lose_control, unit, rule)


def _lose_control(ump: Umpire, unit: Unit, rule: str) -> None:
    if unit.out_of_control or unit.gone or unit.posture == "fallen":
        return
    if unit.speed or unit.no_driver:
        unit.out_of_control = True
        ump.report(unit, rule, LosesControl())


def regain_control(ump: Umpire, unit: Unit) -> None:
    if unit.out_of_control and not is_helpless(unit) and not unit.gone:
        unit.out_of_control = False
        unit.swiped_to = None
        if not unit.wrecked and unit.posture != "fallen":
            ump.report(unit, "control-loss-test", RegainsControl())


def adjust(ump: Umpire, unit: Unit, rule: str, mark: Adjust, source: DamageSource) -> None:
    """Change a vehicle's figure for good."""
    ump.mark(unit, rule, mark, source)
    if mark.field == "handling":
        ump.step(check_handling, unit)
    elif mark.field == "skill":
        ump.step(_check_skill, unit)


def check_handling(ump: Umpire, unit: Unit) -> None:
    if unit.handling == 0:
        lose_control(ump, unit, "zero-handling")


def _check_skill(ump: Umpire, unit: Unit) -> None:
    if unit.skill == 0:
        lose_driver(ump, unit, NO_DRIVER)


def lose_handling(ump: Umpire, unit: Unit, rule: str, amount: int) -> None:
    """To something other than a hit, such as oil."""
    adjust(ump, unit, rule, Adjust("handling", -amount), other(rule))


def lose_driver(ump: Umpire, unit: Unit, source: DamageSource) -> None:
    if not unit.no_driver:
        ump.mark(unit, "", SetTo("no_driver"), source)
        ump.mark(unit, "", Adjust("skill", at_most=0), source)
        with ump.causing(unit, "no-driver", NoDriver()):
            lose_control(ump, unit, "no-driver")
            settle_if_stopped(ump, unit)


def disable_engine(ump: Umpire, unit: Unit, source: DamageSource) -> None:
    if not unit.engine_dead_since:
        ump.report(unit, "engine-disabled", EngineDisabled())
    ump.mark(unit, "", SetTo("engine_dead_since", ump.turn, unless_set=True), source)
    ump.mark(unit, "", Adjust("acceleration", at_most=0), source)


def lay_down_bike(ump: Umpire, bike: Unit) -> None:
    if bike.posture != "fallen":
        bike.posture = "fallen"
        ump.report(bike, "bike-fallen", BikeFalls())


def leave_bike(ump: Umpire, bike: Unit) -> None:
    """The rider of a wreck leaves play, and so is past any further injury."""
    if not bike.no_driver and not bike.gone:
        ump.mark(bike, "", SetTo("no_driver"), STOPPED)
        ump.report(bike, "bike-fallen", RiderLeaves())


def wreck(ump: Umpire, unit: Unit, rule: str, source: DamageSource) -> None:
    if not unit.wrecked:
        ump.report(unit, rule, Wrecked())
    ump.mark(unit, "", SetTo("wrecked"), source)


def remove(ump: Umpire, unit: Unit, rule: str, fate: Fate) -> None:
    """Take it off the table."""
    if not unit.gone:
        unit.gone = fate
        unit.speed = 0
        ump.report(unit, rule, FATES[fate]())


def leave_table(ump: Umpire, unit: Unit, fate: Fate) -> None:
    remove(ump, unit, "withdrawal" if fate == "withdrew" else "table-edge", fate)
