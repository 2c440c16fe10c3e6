"""Measuring who is between whose legs."""

from hfv.battle.field import Field
from hfv.board.geometry import extent, offset, overlap
from hfv.model.box import advanced, moved
from hfv.model.state import Passage
from hfv.model.unit import Unit


def is_beneath(field: Field, passage: Passage) -> bool:
    units, boxes = field.state.units, field.state.boxes
    present = not units[passage.unit].gone and not units[passage.hfv].gone
    return present and overlap(boxes[passage.unit], boxes[passage.hfv])


def is_entangled(field: Field, unit: Unit, with_pedestrians: bool = True) -> bool:
    """Whether it is beneath an HFV, or is an HFV with something beneath it."""
    return any(
        unit.id in (passage.unit, passage.hfv)
        and (with_pedestrians or field.state.units[passage.unit].profile.ridden)
        and is_beneath(field, passage)
        for passage in field.state.passages
    )


def put_back(field: Field, passage: Passage) -> None:
    """Just outside the edge that it came in by, or as near to that as there is room."""
    board = field.board
    bike = board.units[passage.unit]
    ours, theirs = board.boxes[passage.unit], board.boxes[passage.hfv]
    clear = (theirs.half_length + extent(theirs, ours)[0]) * (1 if passage.by_front else -1)
    edge = advanced(theirs, clear - offset(theirs, ours.x, ours.y)[0])
    outside = moved(ours, edge.x - theirs.x, edge.y - theirs.y)
    field.move(bike, "bike-through", "put-back", board.clear_spot(bike, [outside]))
