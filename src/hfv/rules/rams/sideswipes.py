"""Collisions between vehicles that are side by side."""

from msgspec import Struct

from hfv.model.events import LosesUnrolled, Scrapes, SideswipeDrawn, SideswipeLost, Sideswipes
from hfv.model.facts import Hazard
from hfv.model.unit import Unit
from hfv.rules.characteristics import adverse_control, is_vehicle, optimum_control, speed_factor
from hfv.rules.condition import lose_speed, set_speed
from hfv.rules.rams.impacts import check_footing, is_light, recover, struck_on, take_impact
from hfv.rules.umpire import Umpire

NECK_LOSER = Hazard("ram-sideswipe-neck", 40, rough=True)
OPPOSED_WINNER = Hazard("ram-sideswipe-opposed", 40, rough=True)
OPPOSED_LOSER = Hazard("ram-sideswipe-opposed", 20, rough=True)


class Brush(Struct, frozen=True):
    same_direction: bool
    rammer_facing: str  # the faces in contact
    target_facing: str


def _score(ump: Umpire, unit: Unit, rammer: bool) -> int:
    if unit.out_of_control:
        modifiers = [(adverse_control(unit, rough=True), "adverse control")]
    else:
        modifiers = [(optimum_control(unit), "optimum control")]
    if rammer:
        modifiers.append((1, "rammer"))
    return ump.throw(ump.tables["sideswipe-test"], unit, *modifiers).total


def _loser(ump: Umpire, rammer: Unit, target: Unit) -> Unit | None:
    if is_light(rammer) != is_light(target):
        bike = rammer if is_light(rammer) else target
        ump.report(bike, "bike-car-sideswipe", LosesUnrolled())
        return bike
    margin = _score(ump, rammer, rammer=True) - _score(ump, target, rammer=False)
    if not margin:
        ump.report(rammer, "sideswipe-test", SideswipeDrawn())
        return None
    loser = target if margin > 0 else rammer
    ump.report(loser, "sideswipe-test", SideswipeLost())
    return loser


def why_not_sideswipe(unit: Unit, target: Unit) -> str:
    """Whatever their positions."""
    if not is_vehicle(target) or (target.posture == "fallen" and not target.speed):
        return f"{target.name} cannot be sideswiped"
    moving_bike = target.profile.ridden and target.speed
    return (
        "a rider can sideswipe only a moving bike"
        if unit.profile.ridden and not moving_bike
        else ""
    )


def sideswipe(ump: Umpire, rammer: Unit, target: Unit, brush: Brush) -> None:
    with ump.chain():
        _sideswipe(ump, rammer, target, brush)


def _sideswipe(ump: Umpire, rammer: Unit, target: Unit, brush: Brush) -> None:
    neck = brush.same_direction and rammer.speed > 0 and target.speed > 0
    rule = "ram-sideswipe-neck" if neck else "ram-sideswipe-opposed"
    ours, theirs, target_mph = speed_factor(rammer.speed), speed_factor(target.speed), target.speed
    damage = abs(ours - theirs) if neck else ours + theirs
    sliding = target.profile.legs and (target.posture == "fallen" or target.wrecked)
    ump.report(rammer, rule, Sideswipes(target=target.id, damage=damage))
    loser = _loser(ump, rammer, target)

    sides = (rammer, target, brush.rammer_facing), (target, rammer, brush.target_facing)
    for unit, other, facing in sides:
        hits = int(loser is None or loser is unit)
        ump.once(take_impact, unit, struck_on(unit, other, facing), hits, damage)
    check_footing(ump, target, rammer, target_mph)
    for unit, _, _ in sides:
        lose_speed(ump, unit, rule, 10 if neck else 20)
    if sliding:
        set_speed(ump, target, "fall-skid", 0)
    for unit, _, facing in sides:
        if neck:
            _recover(ump, unit, NECK_LOSER if loser is unit else None, facing)
        else:
            _recover(ump, unit, OPPOSED_LOSER if loser is unit else OPPOSED_WINNER, facing)


def scrape(ump: Umpire, unit: Unit, obstacle: str, facing: str) -> None:
    """A skid into the side of an obstacle or a wreck: a sideswipe that the vehicle loses."""
    damage = speed_factor(unit.speed)
    with ump.causing(unit, "obstacle", Scrapes(obstacle=obstacle, damage=damage)):
        ump.once(take_impact, unit, struck_on(unit, None, facing), 1, damage)
        lose_speed(ump, unit, "ram-sideswipe-opposed", 20)
        _recover(ump, unit, OPPOSED_LOSER, facing)


def _recover(ump: Umpire, unit: Unit, hazard: Hazard | None, facing: str) -> None:
    had_control = not unit.out_of_control
    ump.once(recover, unit, hazard)
    if had_control and unit.out_of_control and facing in ("left", "right"):
        unit.swiped_to = "right" if facing == "left" else "left"
