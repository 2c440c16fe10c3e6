"""Bikes and pedestrians passing through an HFV's counter."""

from typing import Final

from hfv.model.events import ThroughUnrolled
from hfv.model.tables import needing
from hfv.model.unit import Unit
from hfv.rules.characteristics import less_optimum_control, tens
from hfv.rules.pedestrians import is_conscious, kill
from hfv.rules.umpire import Umpire

MOST_OFF_PARALLEL: Final = 30


def is_parallel(degrees_apart: int) -> bool:
    return min(degrees_apart, 180 - degrees_apart) <= MOST_OFF_PARALLEL


def are_bike_and_hfv(one: Unit, other: Unit) -> bool:
    """Either way round."""
    ours, theirs = one.profile, other.profile
    return (ours.ridden and theirs.legs) or (ours.legs and theirs.ridden)


def can_stay_beneath(bike: Unit, hfv: Unit) -> bool:
    riding = not bike.out_of_control and not bike.wheel_lost and bike.posture == "upright"
    return riding and hfv.posture == "upright"


def may_try(bike: Unit, hfv: Unit) -> bool:
    return can_stay_beneath(bike, hfv) and not bike.acted


def needs_roll(hfv_mph: int, same_way: bool, rolled_turn: int, turn: int) -> bool:
    """One roll covers an oncoming pass. Going the same way, a roll is good for its turn."""
    return hfv_mph > 0 and (rolled_turn != turn if same_way else rolled_turn == 0)


def bike_through(ump: Umpire, bike: Unit, hfv_mph: int) -> bool:
    if not hfv_mph:
        ump.report(bike, "between-legs", ThroughUnrolled())
        return True
    speed = tens(hfv_mph), f"for the HFV's {hfv_mph} mph"
    return ump.roll(ump.tables["bike-through"], bike, speed, less_optimum_control(bike)) == "passes"


def pedestrian_through(ump: Umpire, pedestrian: Unit, hfv_mph: int) -> bool:
    if not hfv_mph:
        ump.report(pedestrian, "between-legs", ThroughUnrolled())
        return True
    save = needing(ump.tables["pedestrian-through"], tens(hfv_mph))
    if is_conscious(pedestrian) and ump.roll(save, pedestrian) == "survives":
        pedestrian.dodged_turn = ump.turn
        return True
    kill(ump, pedestrian, "pedestrian-through")
    return False


def go_through(ump: Umpire, unit: Unit, hfv_mph: int) -> bool:
    return (bike_through if unit.profile.ridden else pedestrian_through)(ump, unit, hfv_mph)
