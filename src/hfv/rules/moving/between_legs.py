"""Bikes and pedestrians passing through an HFV's counter."""

from functools import lru_cache

from msgspec.structs import replace

from hfv.catalogue.numbers import Numbers
from hfv.model.events import ThroughUnrolled
from hfv.model.tables import Table, needing
from hfv.model.unit import Unit
from hfv.rules.characteristics import less_optimum_control, steps_of
from hfv.rules.pedestrians import is_conscious, kill
from hfv.rules.umpire import Umpire


def is_parallel(degrees_apart: int, numbers: Numbers) -> bool:
    return min(degrees_apart, 180 - degrees_apart) <= numbers.most_off_parallel


def are_bike_and_hfv(one: Unit, other: Unit) -> bool:
    """Either way round."""
    ours, theirs = one.profile, other.profile
    return (ours.ridden and theirs.legs) or (ours.legs and theirs.ridden)


def can_stay_beneath(bike: Unit, hfv: Unit) -> bool:
    riding = not bike.out_of_control and not bike.wheel_lost and bike.posture == "upright"
    return riding and hfv.posture == "upright"


def may_try(bike: Unit, hfv: Unit) -> bool:
    return can_stay_beneath(bike, hfv) and not bike.acted


def has_lapsed(ump: Umpire, rolled_turn: int) -> bool:
    """Going the same way, a roll is good until the next is due: as a rule, phase 1 of next turn."""
    due, phase = rolled_turn + ump.numbers.overtaking_roll_turns, ump.numbers.overtaking_roll_phase
    if not 0 < rolled_turn <= ump.turn:
        return True
    return ump.turn > due or (ump.turn == due and max(ump.phase, 1) >= phase)


def needs_roll(ump: Umpire, hfv_mph: int, same_way: bool, rolled_turn: int) -> bool:
    """One roll covers an oncoming pass."""
    return hfv_mph > 0 and (has_lapsed(ump, rolled_turn) if same_way else rolled_turn == 0)


def bike_through(ump: Umpire, bike: Unit, hfv_mph: int) -> bool:
    if not hfv_mph:
        ump.report(bike, "between-legs", ThroughUnrolled())
        return True
    steps = steps_of(hfv_mph, ump.numbers.bike_through_step)
    speed = steps * ump.numbers.bike_through_modifier, f"for the HFV's {hfv_mph} mph"
    return ump.roll(ump.tables["bike-through"], bike, speed, less_optimum_control(bike)) == "passes"


def _saving_roll(ump: Umpire, hfv_mph: int) -> Table:
    table, numbers = ump.tables["pedestrian-through"], ump.numbers
    needed = steps_of(hfv_mph, numbers.pedestrian_through_step)
    fails, saves = numbers.pedestrian_always_fails, numbers.pedestrian_always_saves
    if (table.dice, fails, saves) == (1, 1, 6):
        return needing(table, needed)
    # A table can name only a natural 1 and 6. Nothing is added to this roll, so bounds do as well.
    return needing(_with_no_naturals(table), min(max(needed, fails + 1), saves))


@lru_cache(maxsize=16)
def _with_no_naturals(table: Table) -> Table:
    return replace(table, natural_one="", natural_six="")


def pedestrian_through(ump: Umpire, pedestrian: Unit, hfv_mph: int) -> bool:
    if not hfv_mph:
        ump.report(pedestrian, "between-legs", ThroughUnrolled())
        return True
    save = _saving_roll(ump, hfv_mph)
    if is_conscious(pedestrian) and ump.roll(save, pedestrian) == "survives":
        pedestrian.dodged_turn = ump.turn
        return True
    kill(ump, pedestrian, "pedestrian-through")
    return False


def go_through(ump: Umpire, unit: Unit, hfv_mph: int) -> bool:
    return (bike_through if unit.profile.ridden else pedestrian_through)(ump, unit, hfv_mph)
