"""The checks that stop at a named outcome. Each sets up a unit and calls the rule."""

from hfv.model.equipment import Kind
from hfv.model.events import ActionLost, Change
from hfv.model.facts import Hazard
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.referee.flags import Given
from hfv.referee.systems import fit_systems
from hfv.rules.characteristics import is_helpless
from hfv.rules.damage.criticals import part_struck
from hfv.rules.damage.old_damage import start_damaged
from hfv.rules.moving import between_legs, falls
from hfv.rules.moving.control import control_test
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.umpire import Umpire

_NAMES = {"hfv": "HFV", "car": "Vehicle", "bike": "Bike", "pedestrian": "Pedestrian"}


def _unit(ump: Umpire, kind: Kind, given: Given, any_kind: bool = False) -> Unit:
    """Sound in every way that the check does not ask about."""
    skill = given.get("skill", 3)
    built = AsBuilt(points=2, braking=given.get("braking", 0), handling=given.get("handling", 4))
    unit = new_unit(ump.book.profiles[kind], built, skill, name=_NAMES[kind])
    unit.speed, unit.no_driver = given.get("speed", 0), not skill
    fit_systems(unit, given.get("system", ()), ump.book, any_kind)
    return unit


def fall(ump: Umpire, given: Given) -> tuple[str, Unit]:
    hfv = _unit(ump, "hfv", given)
    return "stays-up" if falls.stays_up(ump, hfv, hfv.speed, given["adverse"]) else "falls", hfv


def stand(ump: Umpire, given: Given) -> tuple[str, Unit]:
    hfv = _unit(ump, "hfv", given)
    parts = [part for part in ("hip", "leg-destroyed", "leg-frozen") if given[part]]
    if given["damaged"] or parts:
        start_damaged(hfv, ump.book, 1, parts, "stand")
    hfv.handling = given["handling"]  # as given, it is what the damage has left
    if is_helpless(hfv):
        ump.report(hfv, "stand-up", ActionLost(why=falls.why_it_can_never_stand(ump, hfv)))
        return "stays-down", hfv
    return "stands" if falls.stand_roll(ump, hfv) else "stays-down", hfv


def hazard(ump: Umpire, given: Given) -> tuple[str, Unit]:
    vehicle = _unit(ump, "car", given, any_kind=True)
    return hazard_roll(ump, vehicle, Hazard("hazard-roll", given["limit"])), vehicle


def control(ump: Umpire, given: Given) -> tuple[str, Unit]:
    vehicle = _unit(ump, "car" if given["car"] else "hfv", given)
    return control_test(ump, vehicle), vehicle


def bike_through(ump: Umpire, given: Given) -> tuple[str, Unit]:
    bike = _unit(ump, "bike", given)
    return "passes" if between_legs.bike_through(ump, bike, given["hfv-speed"]) else "rams", bike


def pedestrian_through(ump: Umpire, given: Given) -> tuple[str, Unit]:
    walker = _unit(ump, "pedestrian", given)
    survives = between_legs.pedestrian_through(ump, walker, given["hfv-speed"])
    # Nobody has said what its CON is, so that is left out of the telling.
    ump.events = [event for event in ump.events if not isinstance(event, Change)]
    return "survives" if survives else "dies", walker


def critical(ump: Umpire, given: Given) -> tuple[str, Unit]:
    hfv = _unit(ump, "hfv", given)
    places = hfv.profile.places.values()
    column = next(ump.tables[each.table] for each in places if each.column == given["location"])
    return part_struck(ump, hfv, column), hfv
