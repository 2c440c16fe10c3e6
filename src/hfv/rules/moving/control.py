"""Out of control: the test, and the skid, spin, roll or crash that follows."""

from hfv.model.damage import other
from hfv.model.events import Crashes, RollsOver
from hfv.model.facts import Hit
from hfv.model.unit import Unit
from hfv.rules.characteristics import FAST, is_helpless, less_adverse_control, speed_factor
from hfv.rules.condition import (
    lay_down_bike,
    lose_speed,
    regain_control,
    remove,
    set_speed,
    wreck,
)
from hfv.rules.damage import injuries, taking_hits
from hfv.rules.damage.locations import left_or_right
from hfv.rules.ejecting import eject, why_not_eject
from hfv.rules.moving import driving, falls
from hfv.rules.moving.ground import Arrival, Ground
from hfv.rules.umpire import Umpire


def control_test(ump: Umpire, unit: Unit) -> str:
    """The dice of the test, with nothing done about them."""
    if unit.profile.legs and not falls.stays_up(ump, unit, unit.speed):
        return "falls"
    modifiers = [(speed_factor(unit.speed), "speed factor"), less_adverse_control(unit)]
    if is_helpless(unit):
        modifiers.append((2, "no driver" if unit.no_driver else "zero handling"))
    return ump.roll(ump.tables[unit.profile.control_table], unit, *modifiers)


def moves_by_itself(unit: Unit) -> bool:
    """Its next move is made for it, with no action."""
    return unit.out_of_control or unit.wheel_lost or unit.posture == "fallen"


def move_by_itself(ump: Umpire, unit: Unit, ground: Ground) -> None:
    with ump.chain():
        _move_by_itself(ump, unit, ground)


def _move_by_itself(ump: Umpire, unit: Unit, ground: Ground) -> None:
    if unit.posture == "fallen":
        result = "slides"
    elif unit.spin:
        result = "spinning"
    elif unit.profile.ridden and (unit.wheel_lost or unit.no_driver):
        result = "rolls"
    else:
        result = control_test(ump, unit)

    if result == "falls":
        ump.once(falls.fall, unit, "hfv-control-test")
    elif result == "rolls" and unit.profile.ridden and unit.speed >= FAST:
        crash(ump, unit)
    else:
        if result == "regains":
            regain_control(ump, unit)
        unit.control_result = result
        arrival = ground.advance()
        if arrival == "shunted":
            driving.end_part_move(ump, unit, ground)
        else:
            finish_by_itself(ump, unit, ground, arrival)


def finish_by_itself(ump: Umpire, unit: Unit, ground: Ground, arrival: Arrival) -> None:
    """All that comes after the advance. The first collision ends the move."""
    result, unit.control_result = unit.control_result, ""
    if result == "slides":
        driving.end_move(ump, unit, ground)
        falls.count_slide(ump, unit, arrival != "clear")
        return
    clear = arrival == "clear" and not unit.gone and unit.posture != "fallen"
    if clear and result not in ("regains", "spinning"):
        clear = skid(ump, unit, ground)
    spins = result in ("spins", "spinning", "rolls") and not unit.profile.ridden
    if clear and unit.speed and spins:
        spin(ump, unit, ground, slows=result != "rolls")
    if result == "rolls" and not unit.gone:
        roll_over(ump, unit)
    driving.end_move(ump, unit, ground, straight=result == "regains")
    if clear and result == "skids-regains":
        regain_control(ump, unit)


def skid(ump: Umpire, unit: Unit, ground: Ground) -> bool:
    """What a skid adds to the advance. False if it ran into something."""
    side, unit.swiped_to = unit.swiped_to, None
    if side is None and ump.roll(ump.tables["skid"], unit) == "straight":
        lose_speed(ump, unit, "skid", 5)
        return True
    if not ground.shift(side or left_or_right(ump, unit, "skid")):
        return False
    lose_speed(ump, unit, "skid", 10)
    return True


def spin(ump: Umpire, car: Unit, ground: Ground, slows: bool = True) -> None:
    if not car.spin:
        car.spin = 1 if ump.roll(ump.tables["spin-direction"], car) == "clockwise" else -1
    table = ump.tables["spin"]
    degrees, loss = table.figures[ump.roll(table, car, (speed_factor(car.speed), "speed factor"))]
    degrees *= car.spin
    if ground.rotate(degrees):
        car.spun = (car.spun + degrees) % 360
    if slows:
        lose_speed(ump, car, "spin", loss)


def roll_over(ump: Umpire, unit: Unit) -> None:
    mph, factor = unit.speed, speed_factor(unit.speed)
    if not unit.profile.ridden:
        with ump.causing(unit, "roll", RollsOver(factor)):
            if not why_not_eject(unit):
                eject(ump, unit, rolling=True)
            taking_hits.take_hits(ump, unit, Hit(factor, "roof", cause="roll"), factor)
            wreck(ump, unit, "roll", other("roll"))
            set_speed(ump, unit, "roll", 0)
        return
    hits = max(0, factor - 2)
    with ump.causing(unit, "bike-roll", RollsOver(hits)):
        lay_down_bike(ump, unit)
        if hits:
            facing = ump.roll(ump.tables["bike-roll-facing"], unit)
            taking_hits.take_hits(ump, unit, Hit(hits, facing, cause="roll"), hits)
        injuries.road_damage(ump, unit, mph)
        set_speed(ump, unit, "bike-roll", 0)


def crash(ump: Umpire, bike: Unit) -> None:
    """On open ground only a bike can crash."""
    mph, factor = bike.speed, speed_factor(bike.speed)
    with ump.causing(bike, "crash", Crashes(factor)):
        bike.posture = "fallen"
        taking_hits.take_hits(ump, bike, Hit(factor, "tumbling", cause="crash"), factor)
        injuries.road_damage(ump, bike, mph)
        remove(ump, bike, "crash", "crashed")
