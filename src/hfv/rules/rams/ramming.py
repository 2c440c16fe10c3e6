"""Rams made by advancing: head-on, side-on and shunts."""

from typing import Final

from hfv.model.events import HitsObstacle, Nudges, Rams, RunsOver
from hfv.model.facts import Hazard, Hit
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_askew, is_immobile, speed_factor, top_speed
from hfv.rules.condition import check_handling, lose_control, lose_speed, set_speed
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.rams import bike_rams
from hfv.rules.rams.impacts import (
    Aftermath,
    Angle,
    Impact,
    check_footing,
    is_light,
    is_shaken_by,
    recover,
    struck_on,
    take_impact,
    take_impacts,
)
from hfv.rules.umpire import Umpire

HARDEST_FREE_RAM: Final = 4
SIDE_ON_LOSS: Final = 20
SHUNTING = Hazard("ram-shunt", 40, rough=True)
SHUNTED = Hazard("ram-shunt", 40, rough=True, shunted=True)
STRUCK_SIDE_ON = Hazard("ram-angle", 40, rough=True)


def is_hulk(unit: Unit) -> bool:
    """An HFV that is down or wrecked. Nothing pushes it along."""
    return unit.profile.legs and (unit.wrecked or unit.posture == "fallen")


def classify(rammer: Unit, target: Unit, angle: Angle) -> Angle:
    """Wrecks, spun cars and stopped bikes are met head-on whichever way they point."""
    if is_hulk(target):
        return angle if target.speed else "head-on"
    stopped_bike = is_light(target) and not target.speed and is_light(rammer)
    if target.wrecked or is_askew(target) or target.posture == "fallen" or stopped_bike:
        return "head-on"
    return angle


def combined_factor(mph: int, target: Unit | None, kind: Angle) -> int:
    """C, for a head-on or side-on ram. `target` is None for an obstacle."""
    closing = target.speed if target is not None and kind == "head-on" else 0
    return speed_factor(mph) + speed_factor(closing)


def may_be_chosen(mph: int, target: Unit | None, kind: Angle) -> bool:
    """Whether a driver who could steer clear may ram instead."""
    return kind == "shunt" or combined_factor(mph, target, kind) <= HARDEST_FREE_RAM


def only_nudges(rammer: Unit, target: Unit, angle: Angle) -> bool:
    return classify(rammer, target, angle) == "shunt" and target.speed >= rammer.speed


def ram(ump: Umpire, rammer: Unit, target: Unit, impact: Impact) -> Aftermath:
    glancing = bike_rams.is_glancing(rammer, target, impact)
    aftermath = collide(ump, rammer, target, impact)
    if aftermath == "stops" or glancing:
        return aftermath
    if is_light(rammer) != is_light(target):
        halted = (target if is_light(rammer) else rammer).posture == "fallen"
    else:
        halted = is_hulk(target) or rammer.posture == "fallen"
    return "stops" if halted else aftermath


def collide(ump: Umpire, rammer: Unit, target: Unit, impact: Impact) -> Aftermath:
    """All the dice of a ram. Returns what the rammer does next, unless a fall has halted it."""
    with ump.chain():
        return _collide(ump, rammer, target, impact)


def _collide(ump: Umpire, rammer: Unit, target: Unit, impact: Impact) -> Aftermath:
    kind = classify(rammer, target, impact.angle)
    sliding = is_hulk(target)
    if only_nudges(rammer, target, impact.angle):
        ump.report(rammer, "ram-angle", Nudges(target=target.id))
        aftermath: Aftermath = "stops"
    elif is_light(rammer) != is_light(target):
        aftermath = bike_rams.bike_and_car(ump, rammer, target, impact, kind)
    elif is_light(target) and target.wrecked:
        aftermath = bike_rams.hit_wrecked_bike(ump, rammer, target)
    elif kind == "shunt":
        aftermath = _shunt(ump, rammer, target, impact)
    else:
        aftermath = _head_on(ump, rammer, target, impact, kind)
    if sliding:
        ump.once(set_speed, target, "fall-skid", 0)
    return aftermath


def _exchange(
    ump: Umpire, rammer: Unit, target: Unit, impact: Impact, hits: int, damage: int
) -> None:
    target_mph, shaken = target.speed, is_shaken_by(target, rammer)
    take_impacts(ump, rammer, target, impact, hits, damage)
    if shaken:
        check_footing(ump, target, target_mph)


def _head_on(ump: Umpire, rammer: Unit, target: Unit, impact: Impact, kind: Angle) -> Aftermath:
    bikes = is_light(rammer)
    rule = "bike-bike-head-on" if bikes else "ram-head-on" if kind == "head-on" else "ram-angle"
    factor = combined_factor(rammer.speed, target, kind)
    speeds = rammer.speed, target.speed
    ump.report(rammer, rule, Rams(target=target.id, kind=kind, hits=factor, damage=factor))
    _exchange(ump, rammer, target, impact, factor, factor)
    if bikes:
        ump.once(bike_rams.unseat, rammer, speeds[0])
        ump.once(bike_rams.unseat, target, speeds[1])
        return "stops"
    ump.once(set_speed, rammer, rule, 0)
    if kind == "side-on":
        ump.once(lose_speed, target, rule, SIDE_ON_LOSS)
    else:
        ump.once(set_speed, target, rule, 0)
    ump.once(recover, rammer, None)
    ump.once(recover, target, STRUCK_SIDE_ON)
    return "stops"


def _shunt(ump: Umpire, rammer: Unit, target: Unit, impact: Impact) -> Aftermath:
    bikes = is_light(rammer)
    rule = "bike-bike-shunt" if bikes else "ram-shunt"
    relative = speed_factor(rammer.speed) - speed_factor(target.speed)
    hits = min(relative, 1) if ump.options.shunt_hits == "one" else relative
    half_gap = (rammer.speed - target.speed + 1) // 2
    sliding = is_hulk(target)
    ump.report(rammer, rule, Rams(target=target.id, kind="shunt", hits=hits, damage=relative))
    _exchange(ump, rammer, target, impact, hits, relative)

    if sliding:
        ump.once(set_speed, target, rule, 0)
    else:
        ump.once(_push, target, rule, half_gap)
    ump.once(_slow, rammer, rule, half_gap, target.speed if target.profile.legs else None)
    if bikes:
        ump.once(lose_control, rammer, rule)
        ump.once(lose_control, target, rule)
    ump.once(recover, rammer, SHUNTING)
    ump.once(recover, target, SHUNTED)
    return "follows"


def _push(ump: Umpire, target: Unit, rule: str, gain: int) -> None:
    fastest = ump.step(_fastest_push, target)
    set_speed(ump, target, rule, max(target.speed, min(target.speed + gain, fastest)))
    ump.step(check_handling, target)  # at rest, it needed none


def _slow(ump: Umpire, rammer: Unit, rule: str, loss: int, at_most: int | None) -> None:
    slowed = rammer.speed - loss
    set_speed(ump, rammer, rule, slowed if at_most is None else min(slowed, at_most))


def _fastest_push(ump: Umpire, target: Unit) -> int:
    if not target.profile.legs:
        return target.top_gear * 20
    return 0 if target.posture != "upright" or is_immobile(target) else top_speed(target)


def hit_obstacle(ump: Umpire, unit: Unit, name: str, facing: str = "front") -> None:
    """As a head-on ram with a wreck."""
    mph, factor = unit.speed, speed_factor(unit.speed)
    hits = 1 if is_light(unit) else factor
    with ump.causing(unit, "obstacle", HitsObstacle(obstacle=name, hits=hits, damage=factor)):
        ump.once(take_impact, unit, struck_on(unit, None, facing), hits, factor)
        if is_light(unit):
            ump.once(bike_rams.write_off, unit, mph, "obstacle")
        else:
            ump.once(set_speed, unit, "obstacle", 0)
            ump.once(recover, unit, None)


def run_over(ump: Umpire, vehicle: Unit, pedestrian: Unit) -> None:
    with ump.causing(vehicle, "run-over", RunsOver(target=pedestrian.id)):
        take_hits(ump, pedestrian, Hit(speed_factor(vehicle.speed), "front", cause="ram"))
