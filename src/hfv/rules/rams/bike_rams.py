"""Rams in which a bike meets something bigger, or a wrecked bike."""

from typing import Final

from hfv.model.events import HitsWreck, Rams
from hfv.model.unit import Unit
from hfv.rules.characteristics import MPH_PER_FACTOR, speed_factor
from hfv.rules.condition import lay_down_bike, lose_control, lose_speed, remove, set_speed
from hfv.rules.damage.injuries import road_damage
from hfv.rules.moving.control import crash
from hfv.rules.rams import ramming, sideswipes
from hfv.rules.rams.impacts import (
    Aftermath,
    Angle,
    Impact,
    is_light,
    recover,
    take_impacts,
)
from hfv.rules.umpire import Umpire

HEAD_ON_LOSS: Final = 30
SHUNT_LOSS: Final = 10


def is_glancing(rammer: Unit, target: Unit, impact: Impact) -> bool:
    """A bike and a car that share only one lane sideswipe instead."""
    if not impact.glancing or impact.angle == "side-on":
        return False
    mixed = is_light(rammer) != is_light(target)
    return mixed and not target.wrecked and target.posture != "fallen"


def bike_and_car(ump: Umpire, rammer: Unit, target: Unit, impact: Impact, kind: Angle) -> Aftermath:
    """An HFV takes the car's place."""
    if is_glancing(rammer, target, impact):
        brush = sideswipes.Brush(kind == "shunt", impact.rammer_side, impact.target_side)
        sideswipes.sideswipe(ump, rammer, target, brush)
        return "carries-on"
    bike, car = (rammer, target) if is_light(rammer) else (target, rammer)
    bike_mph, car_mph, sliding = bike.speed, car.speed, ramming.is_hulk(car)
    if kind == "shunt":
        rule, damage = "bike-car-shunt", speed_factor(rammer.speed) - speed_factor(target.speed)
    else:
        rule = "car-hits-fallen-bike" if bike.posture == "fallen" else "bike-car-head-on"
        damage = ramming.combined_factor(rammer.speed, target, kind)
    ump.report(rammer, rule, Rams(target=target.id, kind=kind, hits=1, damage=damage))
    take_impacts(ump, rammer, target, impact, 1, damage)

    if kind == "shunt":
        if car is rammer:
            ump.once(_speed_up, bike, rule, car_mph)
            ump.once(lose_speed, car, rule, SHUNT_LOSS)
        else:
            # A critical may have slowed either of them, and a sliding HFV is about to stop.
            ump.once(_slow_to, bike, rule, 0 if sliding else car.speed)
        ump.once(lose_control, bike, rule)
    else:
        ump.once(write_off, bike, bike_mph, rule)
        ump.once(_run_down_bike, car, rule)
    ump.once(recover, car, None)
    return "follows" if kind == "shunt" else "carries-on"


def _speed_up(ump: Umpire, bike: Unit, rule: str, mph: int) -> None:
    if bike.posture != "fallen":
        set_speed(ump, bike, rule, min(mph, bike.top_gear * MPH_PER_FACTOR))


def _slow_to(ump: Umpire, bike: Unit, rule: str, mph: int) -> None:
    set_speed(ump, bike, rule, min(bike.speed, mph))


def _run_down_bike(ump: Umpire, car: Unit, rule: str) -> None:
    if car.posture != "fallen":
        lose_speed(ump, car, rule, HEAD_ON_LOSS)
    lose_control(ump, car, rule)


def write_off(ump: Umpire, bike: Unit, mph: int, rule: str) -> None:
    """The rider is thrown and the bike leaves play."""
    if not bike.gone:
        bike.posture = "fallen"
        road_damage(ump, bike, mph)
        remove(ump, bike, rule, "crashed")


def unseat(ump: Umpire, bike: Unit, mph: int) -> None:
    if not bike.gone:
        lay_down_bike(ump, bike)
        set_speed(ump, bike, "bike-bike-head-on", 0)
        road_damage(ump, bike, mph)


def hit_wrecked_bike(ump: Umpire, bike: Unit, wreck: Unit) -> Aftermath:
    ump.report(bike, "bike-hits-wrecked-bike", HitsWreck(target=wreck.id))
    ump.once(crash, bike)
    return "stops"
