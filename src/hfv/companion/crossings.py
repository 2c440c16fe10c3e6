"""Keeping track of who is between whose legs, from what the players say."""

from msgspec.structs import replace

from hfv.companion.prompts import Choice
from hfv.companion.state import Crossing
from hfv.companion.tabletop import Tabletop
from hfv.model.events import BetweenLegs, Caught, RollStands, StillBeneath
from hfv.model.unit import Unit
from hfv.rules.condition import set_speed
from hfv.rules.moving.between_legs import (
    MOST_OFF_PARALLEL,
    can_stay_beneath,
    go_through,
    needs_roll,
)
from hfv.rules.pedestrians import kill
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram

HEADINGS = (Choice("oncoming", "Face to face"), Choice("same-way", "Pointing the same way"))
EDGES = (Choice("oncoming", "From the front"), Choice("same-way", "From the rear"))


def crossings_of(top: Tabletop, unit: Unit) -> list[Crossing]:
    """Those in which it is beneath an HFV, or is the HFV."""
    units = top.state.units
    return [
        each
        for each in top.state.crossings
        if each.beneath
        and unit.id in (each.unit, each.hfv)
        and not (units[each.unit].gone or units[each.hfv].gone)
    ]


def _swap(top: Tabletop, old: Crossing | None, new: Crossing | None) -> None:
    kept = tuple(each for each in top.state.crossings if each != old)
    top.state.crossings = (*kept, new) if new else kept


def ask_crossing(top: Tabletop, mover: Unit, other: Unit) -> Crossing:
    unit, hfv = (other, mover) if mover.kind == "hfv" else (mover, other)
    if unit.kind == "pedestrian" and mover is hfv:
        return Crossing(unit.id, hfv.id, parallel=False, overtaken=False, same_way=False)
    detail = f"Through the front or rear edge, within {MOST_OFF_PARALLEL}° of parallel."
    if unit.kind == "bike":
        way = top.ask(mover, f"How do {unit.name} and {hfv.name} meet?", HEADINGS, detail)
    else:
        way = top.ask(mover, f"Which way does {unit.name} go in?", EDGES)
    parallel = way == "same-way"
    going = unit.kind == "pedestrian" or unit.speed > 0
    return Crossing(unit.id, hfv.id, parallel, parallel and mover is hfv, parallel and going)


def impact_of(crossing: Crossing) -> Impact:
    """Only the bike's facing matters, and it is the same whichever of them rams."""
    facing = "rear" if crossing.overtaken else "front"
    return Impact("shunt" if crossing.parallel else "head-on", facing, facing)


def enter(top: Tabletop, crossing: Crossing) -> bool:
    """Returns whether the bike or pedestrian gets through."""
    unit, hfv = top.state.units[crossing.unit], top.state.units[crossing.hfv]
    for earlier in top.state.crossings:
        if (earlier.unit, earlier.hfv) == (unit.id, hfv.id):
            _swap(top, earlier, None)
            if earlier.same_way:
                crossing = replace(crossing, same_way=True, rolled_turn=earlier.rolled_turn)
    top.report(unit, "between-legs", BetweenLegs(target=hfv.id))
    if hfv.speed and not _needs_roll(top, crossing):
        top.report(unit, "through-rolls", RollStands())
        _swap(top, None, crossing)
        return True
    return _roll(top, crossing)


def _needs_roll(top: Tabletop, crossing: Crossing) -> bool:
    mph = top.state.units[crossing.hfv].speed
    return needs_roll(mph, crossing.same_way, crossing.rolled_turn, top.turn)


def _roll(top: Tabletop, crossing: Crossing) -> bool:
    mph = top.state.units[crossing.hfv].speed
    passes = go_through(top, top.state.units[crossing.unit], mph)
    rolled = replace(crossing, rolled_turn=top.turn) if mph else crossing
    _swap(top, crossing, rolled if passes else None)
    return passes


def make_due_rolls(top: Tabletop) -> None:
    for crossing in top.state.crossings:
        unit = top.state.units[crossing.unit]
        if crossing in crossings_of(top, unit) and _needs_roll(top, crossing):
            top.report(unit, "through-rolls", StillBeneath(target=crossing.hfv))
            if not _roll(top, crossing) and unit.kind == "bike":
                _throw_out(top, crossing)


def ask_who_is_through(top: Tabletop, mover: Unit) -> None:
    for crossing in crossings_of(top, mover):
        unit, hfv = top.state.units[crossing.unit], top.state.units[crossing.hfv]
        text = f"After that move, is {unit.name} still under {hfv.name}?"
        if not top.ask_whether(mover, text, "Still underneath", "Out the other side"):
            _swap(top, crossing, replace(crossing, beneath=False))


def review(top: Tabletop) -> None:
    """Forget those who are through, and fail those caught by a fall or a loss of control."""
    for crossing in top.state.crossings:
        unit, hfv = top.state.units[crossing.unit], top.state.units[crossing.hfv]
        if crossing not in crossings_of(top, unit):
            if not crossing.same_way or crossing.rolled_turn != top.turn:
                _swap(top, crossing, None)
        elif not can_stay_beneath(unit, hfv):
            _swap(top, crossing, None)
            top.report(unit, "bike-through", Caught(target=hfv.id))
            if unit.kind == "bike":
                _throw_out(top, crossing)
            else:
                kill(top, unit, "pedestrian-through")


def _throw_out(top: Tabletop, crossing: Crossing) -> None:
    bike, hfv = top.state.units[crossing.unit], top.state.units[crossing.hfv]
    top.instruct(bike, "bike-through", f"Put it just outside the edge of {hfv.name} it came in by")
    if bike.speed or hfv.speed:
        sliding = hfv.posture == "fallen"
        bike_rams = bike.speed > (hfv.speed if crossing.parallel else 0)
        ram(top, *((bike, hfv) if bike_rams else (hfv, bike)), impact_of(crossing))
        if sliding:
            set_speed(top, hfv, "fall-skid", 0)
