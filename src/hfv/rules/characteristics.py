"""A unit's figures as they stand now, and the questions that many rules ask of it."""

from typing import Final

from hfv.model.systems import added_to
from hfv.model.tables import Bonus
from hfv.model.unit import Unit

MPH_PER_FACTOR: Final = 20
FAST: Final = 81  # mph from which shots are harder and a bike's roll is a crash


def speed_factor(mph: int) -> int:
    return (mph + MPH_PER_FACTOR - 1) // MPH_PER_FACTOR


def tens(mph: int) -> int:
    """One for each 10 mph or part of it."""
    return (mph + 9) // 10


def steps_of(mph: int, step: int) -> int:
    """One for each step of speed or part of it."""
    return (mph + step - 1) // step


def moves_in(unit: Unit, phase: int) -> bool:
    return speed_factor(unit.speed) >= phase


def top_speed(unit: Unit) -> int:
    if len(unit.destroyed_legs) == 2:
        return 0
    return min(min(unit.max_speed, unit.max_speed_cap), unit.top_gear * MPH_PER_FACTOR)


def _acceleration_below_top_speed(unit: Unit) -> int:
    rate = min(unit.acceleration, unit.acceleration_cap)
    if rate > 1 and unit.soft_ground:
        return max(1, rate // unit.profile.soft_acceleration_divisor)
    return rate


def acceleration(unit: Unit) -> int:
    return 0 if unit.speed > top_speed(unit) else _acceleration_below_top_speed(unit)


def speed_in_hand(unit: Unit) -> int:
    """The most that it can gain in one action."""
    room = top_speed(unit) - unit.speed
    return min(_acceleration_below_top_speed(unit), room) if room > 0 else 0


def braking(unit: Unit) -> int:
    return min(unit.braking, unit.braking_cap)


def panic_braking(unit: Unit) -> int:
    """The most that it can shed in a panic, in one phase."""
    systems = unit.design.systems
    return max(0, braking(unit) + added_to(systems, "panic-braking")) if systems else braking(unit)


def handling(unit: Unit) -> int:
    if unit.soft_ground and unit.handling > 1:
        return max(1, unit.handling - unit.profile.soft_handling_loss)
    return unit.handling


def _handling_for(unit: Unit, rough: bool) -> int:
    return max(0, handling(unit) - 3) if rough and unit.profile.ridden else handling(unit)


def optimum_control(unit: Unit, rough: bool = False) -> int:
    """`rough` marks the hazards for which a bike uses its reduced handling."""
    return max(_handling_for(unit, rough), unit.skill)


def adverse_control(unit: Unit, rough: bool = False) -> int:
    return min(_handling_for(unit, rough), unit.skill)


def less_optimum_control(unit: Unit, rough: bool = False) -> Bonus:
    reduced = rough and unit.profile.ridden
    name = "optimum control (reduced handling)" if reduced else "optimum control"
    return -optimum_control(unit, rough), name


def less_adverse_control(unit: Unit) -> Bonus:
    return -adverse_control(unit), "adverse control"


def is_helpless(unit: Unit) -> bool:
    """It is out of control whenever it moves."""
    return unit.handling == 0 or unit.no_driver


def is_immobile(unit: Unit) -> bool:
    """Once stopped, it can never move off under power."""
    powerless = unit.acceleration == 0 or unit.acceleration_cap == 0
    return powerless or top_speed(unit) == 0 or is_helpless(unit) or unit.wrecked


def is_askew(unit: Unit) -> bool:
    """A spin has left it at an angle to its line of travel."""
    return unit.spun % 180 != 0


def is_wreck_at_rest(unit: Unit) -> bool:
    """Its damage makes a wreck of it as soon as it stops."""
    if unit.profile.ridden and (unit.points == 0 or unit.no_driver or unit.wheel_lost):
        return True
    return unit.axle_broken


def has_lost_a_pair_of_limbs(unit: Unit) -> bool:
    lost = set(unit.limbs_lost)
    return {"left-arm", "right-arm"} <= lost or {"left-leg", "right-leg"} <= lost


def crew_of(unit: Unit) -> str:
    profile = unit.profile
    return "pilot" if profile.legs else "rider" if profile.ridden else "driver"


def is_vehicle(unit: Unit) -> bool:
    return unit.profile.vehicle
