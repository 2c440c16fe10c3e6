"""The checks that stop at a named outcome. Each sets up a unit and calls the rule."""

from hfv.model.equipment import Kind
from hfv.model.events import ActionLost, Change
from hfv.model.facts import Hazard
from hfv.model.unit import Unit
from hfv.referee.flags import Given
from hfv.rules.characteristics import is_helpless
from hfv.rules.damage.criticals import part_struck
from hfv.rules.moving import between_legs, falls
from hfv.rules.moving.control import control_test
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.umpire import Umpire

_NAMES = {"hfv": "HFV", "car": "Vehicle", "bike": "Bike", "pedestrian": "Pedestrian"}


def _unit(kind: Kind, given: Given) -> Unit:
    """Sound in every way that the check does not ask about."""
    skill = given.get("skill", 3)
    return Unit(
        id=0,
        name=_NAMES[kind],
        side="",
        kind=kind,
        full_points=2,
        points=2,
        speed=given.get("speed", 0),
        braking=given.get("braking", 0),
        handling=given.get("handling", 4),
        skill=skill,
        no_driver=not skill,
    )


def fall(ump: Umpire, given: Given) -> tuple[str, Unit]:
    hfv = _unit("hfv", given)
    return "stays-up" if falls.stays_up(ump, hfv, hfv.speed, given["adverse"]) else "falls", hfv


def stand(ump: Umpire, given: Given) -> tuple[str, Unit]:
    hfv = _unit("hfv", given)
    hfv.hip_damaged, hfv.leg_frozen = given["hip"], given["leg-frozen"]
    hfv.destroyed_legs = ("left",) if given["leg-destroyed"] else ()
    if given["damaged"] or hfv.hip_damaged or hfv.leg_frozen or hfv.destroyed_legs:
        hfv.points -= 1
    if is_helpless(hfv):
        ump.report(hfv, "stand-up", ActionLost(why=falls.why_it_can_never_stand(ump, hfv)))
        return "stays-down", hfv
    return "stands" if falls.stand_roll(ump, hfv) else "stays-down", hfv


def hazard(ump: Umpire, given: Given) -> tuple[str, Unit]:
    vehicle = _unit("car", given)
    return hazard_roll(ump, vehicle, Hazard("hazard-roll", given["limit"])), vehicle


def control(ump: Umpire, given: Given) -> tuple[str, Unit]:
    vehicle = _unit("car" if given["car"] else "hfv", given)
    return control_test(ump, vehicle), vehicle


def bike_through(ump: Umpire, given: Given) -> tuple[str, Unit]:
    bike = _unit("bike", given)
    return "passes" if between_legs.bike_through(ump, bike, given["hfv-speed"]) else "rams", bike


def pedestrian_through(ump: Umpire, given: Given) -> tuple[str, Unit]:
    walker = _unit("pedestrian", given)
    survives = between_legs.pedestrian_through(ump, walker, given["hfv-speed"])
    # Nobody has said what its CON is, so that is left out of the telling.
    ump.events = [event for event in ump.events if not isinstance(event, Change)]
    return "survives" if survives else "dies", walker


def critical(ump: Umpire, given: Given) -> tuple[str, Unit]:
    hfv = _unit("hfv", given)
    return part_struck(ump, hfv, given["location"]), hfv
