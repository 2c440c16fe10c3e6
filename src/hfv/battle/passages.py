"""Keeping track of who is between whose legs."""

from msgspec.structs import replace

from hfv.battle.field import Field
from hfv.board.geometry import degrees_apart, extent, face_towards, offset, overlap
from hfv.model.box import advanced, moved
from hfv.model.events import BetweenLegs, Caught, RollStands, StillBeneath
from hfv.model.state import Passage
from hfv.model.unit import Unit
from hfv.rules.condition import set_speed
from hfv.rules.moving.between_legs import can_stay_beneath, go_through, needs_roll
from hfv.rules.pedestrians import kill
from hfv.rules.rams.ramming import ram


def is_beneath(field: Field, passage: Passage) -> bool:
    units, boxes = field.state.units, field.state.boxes
    present = not units[passage.unit].gone and not units[passage.hfv].gone
    return present and overlap(boxes[passage.unit], boxes[passage.hfv])


def is_entangled(field: Field, unit: Unit, with_pedestrians: bool = True) -> bool:
    """Whether it is beneath an HFV, or is an HFV with something beneath it."""
    return any(
        unit.id in (passage.unit, passage.hfv)
        and (with_pedestrians or field.state.units[passage.unit].kind == "bike")
        and is_beneath(field, passage)
        for passage in field.state.passages
    )


def enter(field: Field, unit: Unit, hfv: Unit, by_front: bool, same_way: bool) -> bool:
    """A bike or pedestrian touches the counter lengthways. Returns whether it gets through."""
    passage = Passage(unit.id, hfv.id, by_front, same_way)
    for earlier in field.state.passages:
        if (earlier.unit, earlier.hfv) == (unit.id, hfv.id):
            _forget(field, earlier)
            if earlier.same_way:
                passage = replace(passage, same_way=True, rolled_turn=earlier.rolled_turn)
    field.ump.report(unit, "between-legs", BetweenLegs(target=hfv.id))
    if not hfv.speed:
        go_through(field.ump, unit, 0)
    elif not _needs_roll(field, passage):
        field.ump.report(unit, "through-rolls", RollStands())
    elif go_through(field.ump, unit, hfv.speed):
        passage = replace(passage, rolled_turn=field.state.turn)
    else:
        return False
    field.state.passages += (passage,)
    return True


def bike_enters(field: Field, mover: Unit, other: Unit, heading: int) -> bool:
    bike, hfv = (mover, other) if mover.kind == "bike" else (other, mover)
    boxes = field.state.boxes
    same_way = bike.speed > 0 and degrees_apart(heading, boxes[other.id].heading) < 90
    return enter(field, bike, hfv, face_towards(boxes[hfv.id], boxes[bike.id]) == "front", same_way)


def _needs_roll(field: Field, passage: Passage) -> bool:
    mph = field.state.units[passage.hfv].speed
    return needs_roll(mph, passage.same_way, passage.rolled_turn, field.state.turn)


def _forget(field: Field, passage: Passage) -> None:
    field.state.passages = tuple(each for each in field.state.passages if each != passage)


def make_due_rolls(field: Field) -> None:
    """In phase 1, and when an HFV starts to move over something that came in while it stood."""
    units = field.state.units
    for passage in field.state.passages:
        if is_beneath(field, passage) and _needs_roll(field, passage):
            unit, hfv = units[passage.unit], units[passage.hfv]
            field.ump.report(unit, "through-rolls", StillBeneath(target=hfv.id))
            _forget(field, passage)
            if go_through(field.ump, unit, hfv.speed):
                field.state.passages += (replace(passage, rolled_turn=field.state.turn),)
            elif unit.kind == "bike":
                _throw_out(field, passage)


def review(field: Field) -> None:
    """Forget those who are through, and fail those caught by a fall or a loss of control."""
    units = field.state.units
    for passage in field.state.passages:
        unit, hfv = units[passage.unit], units[passage.hfv]
        if not is_beneath(field, passage):
            if not passage.same_way or passage.rolled_turn != field.state.turn:
                _forget(field, passage)
        elif not can_stay_beneath(unit, hfv):
            _forget(field, passage)
            field.ump.report(unit, "bike-through", Caught(target=hfv.id))
            if unit.kind == "bike":
                _throw_out(field, passage)
            else:
                kill(field.ump, unit, "pedestrian-through")


def _throw_out(field: Field, passage: Passage) -> None:
    """Back outside the edge that it came in by, and then the ram."""
    board = field.board
    bike, hfv = board.units[passage.unit], board.units[passage.hfv]
    ours, theirs = board.boxes[bike.id], board.boxes[hfv.id]
    clear = (theirs.half_length + extent(theirs, ours)[0]) * (1 if passage.by_front else -1)
    edge = advanced(theirs, clear - offset(theirs, ours.x, ours.y)[0])
    outside = moved(ours, edge.x - theirs.x, edge.y - theirs.y)
    field.move(bike, "bike-through", "put-back", board.clear_spot(bike, [outside]))
    if bike.gone or not (bike.speed or hfv.speed):
        return
    sliding = hfv.posture == "fallen"
    same_way = degrees_apart(ours.heading, theirs.heading) < 45
    rammer, target = (bike, hfv) if bike.speed > (hfv.speed if same_way else 0) else (hfv, bike)
    box = board.boxes[rammer.id]
    ram(field.ump, rammer, target, replace(board.impact(box, box.heading, target), glancing=False))
    if sliding:
        set_speed(field.ump, hfv, "fall-skid", 0)
