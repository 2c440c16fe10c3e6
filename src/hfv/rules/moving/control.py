"""Out of control: the test, and the skid, spin, roll or crash that follows."""

from typing import Final

from hfv.model.events import Crashes, RollsOver
from hfv.model.facts import Hit
from hfv.model.tables import odd_even, table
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
from hfv.rules.damage import taking_hits
from hfv.rules.damage.driver_criticals import road_damage
from hfv.rules.damage.locations import left_or_right
from hfv.rules.moving import driving, falls
from hfv.rules.moving.ground import Arrival, Ground
from hfv.rules.umpire import Umpire

_LESSER = {1: "regains", 3: "skids-regains", 5: "skids"}
CONTROL_TESTS = {
    "car": table("control-loss-test", "Control test", {**_LESSER, 7: "spins", 8: "rolls"}),
    "bike": table("bike-control-loss", "Control test", {**_LESSER, 6: "rolls"}),
    "hfv": table("hfv-control-test", "Control test", {**_LESSER, 6: "falls"}),
}
SKID = odd_even("skid", "Skid", "slews", "straight")
SPIN_DIRECTION = odd_even("spin", "Spin direction", "anticlockwise", "clockwise")
# Highest total: degrees turned, mph lost.
SPINS: Final = {
    3: (45, 20),
    5: (90, 20),
    7: (135, 20),
    8: (180, 30),
    9: (225, 40),
    10: (270, 40),
    11: (315, 40),
    12: (360, 40),
}
SPIN = table("spin", "Spin", {total: f"{degrees}°" for total, (degrees, _) in SPINS.items()})
_SPIN_RESULTS = {outcome: SPINS[total] for total, outcome in SPIN.rows}
BIKE_ROLL_FACING = table(
    "bike-roll", "Facing", {1: "left", 2: "right", 3: "roof", 4: "floor", 5: "front", 6: "rear"}
)


def control_test(ump: Umpire, unit: Unit) -> str:
    """The dice of the test, with nothing done about them."""
    if unit.kind == "hfv" and not falls.stays_up(ump, unit, unit.speed):
        return "falls"
    modifiers = [(speed_factor(unit.speed), "speed factor"), less_adverse_control(unit)]
    if is_helpless(unit):
        modifiers.append((2, "no driver" if unit.no_driver else "zero handling"))
    return ump.roll(CONTROL_TESTS[unit.kind], unit, *modifiers)


def moves_by_itself(unit: Unit) -> bool:
    """Its next move is made for it, with no action."""
    return unit.out_of_control or unit.wheel_lost or unit.posture == "fallen"


def move_by_itself(ump: Umpire, unit: Unit, ground: Ground) -> None:
    if unit.posture == "fallen":
        result = "slides"
    elif unit.spin:
        result = "spinning"
    elif unit.kind == "bike" and (unit.wheel_lost or unit.no_driver):
        result = "rolls"
    else:
        result = control_test(ump, unit)

    if result == "falls":
        ump.once(falls.fall, unit, "hfv-control-test")
    elif result == "rolls" and unit.kind == "bike" and unit.speed >= FAST:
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
    if clear and unit.speed and unit.kind == "car" and result in ("spins", "spinning", "rolls"):
        spin(ump, unit, ground, slows=result != "rolls")
    if result == "rolls" and not unit.gone:
        roll_over(ump, unit)
    driving.end_move(ump, unit, ground, straight=result == "regains")
    if clear and result == "skids-regains":
        regain_control(ump, unit)


def skid(ump: Umpire, unit: Unit, ground: Ground) -> bool:
    """What a skid adds to the advance. False if it ran into something."""
    side, unit.swiped_to = unit.swiped_to, None
    if side is None and ump.roll(SKID, unit) == "straight":
        lose_speed(ump, unit, "skid", 5)
        return True
    if not ground.shift(side or left_or_right(ump, unit, "skid")):
        return False
    lose_speed(ump, unit, "skid", 10)
    return True


def spin(ump: Umpire, car: Unit, ground: Ground, slows: bool = True) -> None:
    if not car.spin:
        car.spin = 1 if ump.roll(SPIN_DIRECTION, car) == "clockwise" else -1
    degrees, loss = _SPIN_RESULTS[ump.roll(SPIN, car, (speed_factor(car.speed), "speed factor"))]
    degrees *= car.spin
    if ground.rotate(degrees):
        car.spun = (car.spun + degrees) % 360
    if slows:
        lose_speed(ump, car, "spin", loss)


def roll_over(ump: Umpire, unit: Unit) -> None:
    factor = speed_factor(unit.speed)
    if unit.kind == "car":
        ump.report(unit, "roll", RollsOver(hits=factor))
        taking_hits.take_hits(ump, unit, Hit(factor, "roof"), factor)
        wreck(ump, unit, "roll")
        set_speed(ump, unit, "roll", 0)
        return
    mph, hits = unit.speed, max(0, factor - 2)
    ump.report(unit, "bike-roll", RollsOver(hits))
    lay_down_bike(ump, unit)
    if hits:
        taking_hits.take_hits(ump, unit, Hit(hits, ump.roll(BIKE_ROLL_FACING, unit)), hits)
    road_damage(ump, unit, mph)
    set_speed(ump, unit, "bike-roll", 0)


def crash(ump: Umpire, bike: Unit) -> None:
    """On open ground only a bike can crash."""
    mph, factor = bike.speed, speed_factor(bike.speed)
    ump.report(bike, "crash", Crashes(hits=factor))
    bike.posture = "fallen"
    taking_hits.take_hits(ump, bike, Hit(factor, "tumbling"), factor)
    road_damage(ump, bike, mph)
    remove(ump, bike, "crash", "crashed")
