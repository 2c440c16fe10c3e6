"""Asking who goes between whose legs, and who is still there."""

from msgspec.structs import replace

from hfv.companion import contacts
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.state import Passage
from hfv.model.unit import Unit
from hfv.rules.moving.between_legs import are_bike_and_hfv, may_try
from hfv.rules.rams.impacts import Impact

HEADINGS = (Choice("oncoming", "Face to face"), Choice("same-way", "Pointing the same way"))
EDGES = (Choice("oncoming", "From the front"), Choice("same-way", "From the rear"))
KEEPING_PACE = Choice("along", "Still underneath, keeping pace", "it walked the HFV's way")


def passages_of(ump: Tabletop, unit: Unit) -> list[Passage]:
    """Those in which it is beneath an HFV, or is the HFV."""
    units = ump.state.units
    return [
        each
        for each in ump.state.passages
        if each.beneath
        and unit.id in (each.unit, each.hfv)
        and not (units[each.unit].gone or units[each.hfv].gone)
    ]


def legs_partners(ump: Tabletop, unit: Unit) -> list[Unit]:
    """The HFVs that a bike could go under, or the bikes that an HFV could stride over."""
    inside = {id for each in passages_of(ump, unit) for id in (each.unit, each.hfv)}
    return [
        other
        for other in ump.vehicles(but=unit)
        if are_bike_and_hfv(unit, other)
        and other.id not in inside
        and (may_try(unit, other) if unit.profile.ridden else may_try(other, unit))
    ]


def ask_walk_through(ump: Tabletop, pedestrian: Unit, hfv: Unit) -> Passage:
    by_front = ump.ask(pedestrian, f"Which way does {pedestrian.name} go in?", EDGES) == "oncoming"
    return Passage(pedestrian.id, hfv.id, by_front, same_way=not by_front)


def ask_ride_through(
    ump: Tabletop, mover: Unit, other: Unit, backwards: bool
) -> tuple[Passage, bool]:
    """A bike and an HFV meet lengthways. Also returns whether they meet askew."""
    bike, hfv = (mover, other) if mover.profile.ridden else (other, mover)
    detail = f"Through the front or rear edge, within {ump.numbers.most_off_parallel}° of parallel."
    text = f"How do {bike.name} and {hfv.name} meet?"
    way, askew = contacts.ask_contact(ump, mover, text, HEADINGS, detail)
    parallel = way == "same-way"
    by_front = not parallel if mover is bike else not backwards
    same_way = bike.speed > 0 and parallel != backwards
    return Passage(bike.id, hfv.id, by_front, same_way, parallel=parallel), askew


def impact_of(passage: Passage, backwards: bool = False) -> Impact:
    """Only the bike's facing matters, and it is the same whichever of them rams."""
    facing = "rear" if passage.by_front == passage.parallel else "front"
    return Impact("shunt" if passage.parallel != backwards else "head-on", facing, facing)


def ask_who_is_through(ump: Tabletop, mover: Unit) -> list[Passage]:
    """Returns those in which a pedestrian has just kept pace with the HFV."""
    state, keeping_pace = ump.state, []
    for passage in passages_of(ump, mover):
        unit, hfv = state.units[passage.unit], state.units[passage.hfv]
        text = f"After that move, is {unit.name} still under {hfv.name}?"
        choices = [Choice("no", "Out the other side"), Choice("yes", "Still underneath")]
        if mover.profile.on_foot and not passage.same_way:
            choices.append(KEEPING_PACE)
        answer = ump.ask(mover, text, choices)
        if answer == KEEPING_PACE.id:
            keeping_pace.append(passage)
        elif answer == "no":
            state.passages = tuple(
                replace(each, beneath=False) if each is passage else each for each in state.passages
            )
    return keeping_pace
