"""Keeping track of who is between whose legs."""

from msgspec.structs import replace

from hfv.model.events import NOBODY, BetweenLegs, Caught, RollStands, StillBeneath
from hfv.model.orders import Order
from hfv.model.state import Passage
from hfv.model.unit import Unit
from hfv.rules.condition import set_speed
from hfv.rules.moving.between_legs import can_stay_beneath, go_through, has_lapsed, needs_roll
from hfv.rules.pedestrians import kill
from hfv.rules.rams.ramming import ram
from hfv.sequence.surface import Surface


def enter(surface: Surface, passage: Passage) -> bool:
    """A bike or pedestrian touches the counter lengthways. Returns whether it gets through."""
    ump, state = surface.ump, surface.state
    unit, hfv = state.units[passage.unit], state.units[passage.hfv]
    for earlier in state.passages:
        if (earlier.unit, earlier.hfv) == (unit.id, hfv.id):
            _forget(surface, earlier)
            if earlier.same_way:
                passage = replace(passage, same_way=True, rolled_turn=earlier.rolled_turn)
    with ump.causing(unit, "between-legs", BetweenLegs(hfv.id)):
        if not hfv.speed:
            go_through(ump, unit, 0)
        elif not _needs_roll(surface, passage):
            ump.report(unit, "through-rolls", RollStands())
        elif go_through(ump, unit, hfv.speed):
            passage = replace(passage, rolled_turn=ump.turn)
        else:
            return False
    state.passages += (passage,)
    return True


def _is_beneath(surface: Surface, passage: Passage) -> bool:
    units = surface.state.units
    present = not units[passage.unit].gone and not units[passage.hfv].gone
    return present and surface.is_beneath(passage)


def _needs_roll(surface: Surface, passage: Passage) -> bool:
    mph = surface.state.units[passage.hfv].speed
    return needs_roll(surface.ump, mph, passage.same_way, passage.rolled_turn)


def _forget(surface: Surface, passage: Passage) -> None:
    surface.state.passages = tuple(each for each in surface.state.passages if each != passage)


def _set_way(surface: Surface, passage: Passage, same_way: bool) -> None:
    surface.state.passages = tuple(
        replace(each, same_way=same_way) if each == passage else each
        for each in surface.state.passages
    )


def halt_pedestrians(surface: Surface) -> None:
    """As a turn starts, each is standing still until it walks."""
    for passage in surface.state.passages:
        if surface.state.units[passage.unit].profile.on_foot:
            _set_way(surface, passage, False)


def note_walk(surface: Surface, pedestrian: Unit, order: Order) -> None:
    """One that keeps pace beneath an HFV is going its way, however it got there."""
    for passage in surface.state.passages:
        oncoming = passage.unit == pedestrian.id and not passage.same_way
        if oncoming and _is_beneath(surface, passage) and surface.walks_along(passage, order):
            _set_way(surface, passage, True)


def _note_bikes(surface: Surface, reversing: int) -> None:
    """A bike may have moved off or stopped since it came in."""
    for passage in surface.state.passages:
        bike = surface.state.units[passage.unit]
        if bike.profile.ridden and _is_beneath(surface, passage):
            along = surface.point_the_same_way(passage) != (passage.hfv == reversing)
            _set_way(surface, passage, bike.speed > 0 and along)


def make_due_rolls(surface: Surface, reversing: int = NOBODY) -> None:
    """As a turn's rolls fall due, and before each move, since either may just have got going."""
    ump, state = surface.ump, surface.state
    _note_bikes(surface, reversing)
    for passage in state.passages:
        if _is_beneath(surface, passage) and _needs_roll(surface, passage):
            unit, hfv = state.units[passage.unit], state.units[passage.hfv]
            _forget(surface, passage)
            with ump.causing(unit, "through-rolls", StillBeneath(hfv.id)):
                if go_through(ump, unit, hfv.speed):
                    state.passages += (replace(passage, rolled_turn=ump.turn),)
                elif unit.profile.ridden:
                    _throw_out(surface, passage)


def review(surface: Surface) -> None:
    """Forget those who are through, and fail those caught by a fall or a loss of control."""
    ump, units = surface.ump, surface.state.units
    for passage in surface.state.passages:
        unit, hfv = units[passage.unit], units[passage.hfv]
        if not _is_beneath(surface, passage):
            if not passage.same_way or has_lapsed(ump, passage.rolled_turn):
                _forget(surface, passage)
        elif not can_stay_beneath(unit, hfv):
            _forget(surface, passage)
            with ump.causing(unit, "bike-through", Caught(hfv.id)):
                if unit.profile.ridden:
                    _throw_out(surface, passage)
                else:
                    kill(ump, unit, "pedestrian-through")


def _throw_out(surface: Surface, passage: Passage) -> None:
    """Back outside the edge that it came in by, and then the ram."""
    bike, hfv = surface.state.units[passage.unit], surface.state.units[passage.hfv]
    surface.put_back(passage)
    if bike.gone or not (bike.speed or hfv.speed):
        return
    sliding = hfv.posture == "fallen"
    bike_rams = bike.speed > (hfv.speed if surface.point_the_same_way(passage) else 0)
    rammer, target = (bike, hfv) if bike_rams else (hfv, bike)
    ram(surface.ump, rammer, target, surface.impact_when_put_back(passage, rammer, target))
    if sliding:
        set_speed(surface.ump, hfv, "fall-skid", 0)
