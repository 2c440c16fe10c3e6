"""Measuring a pedestrian's walk across the board."""

from hfv.battle.field import Field
from hfv.board.geometry import MISS, face_towards, overlap, sweep
from hfv.board.routes import Leg, end_of, straight
from hfv.model.box import CM, Box
from hfv.model.orders import Order
from hfv.model.state import Passage
from hfv.model.unit import Unit
from hfv.rules.pedestrians import walking_allowance

LENGTHWAYS = ("front", "rear")


def path_of(field: Field, pedestrian: Unit, order: Order) -> Leg:
    return straight(field.state.boxes[pedestrian.id], order.degrees, order.cm * CM)


def _met(field: Field, leg: Leg) -> list[tuple[float, Unit]]:
    """The vehicles on the path, in the order met."""
    met = []
    for other in field.board.vehicles:
        theirs = field.state.boxes[other.id]
        if not other.gone and (share := sweep(leg.box, leg.dx, leg.dy, theirs)) != MISS:
            met.append((share, other))
    return sorted(met, key=lambda pair: pair[0])


def why_not_walk(field: Field, pedestrian: Unit, order: Order) -> str:
    firing = order.mount is not None
    most = walking_allowance(field.ump, firing)
    if not 0 <= order.cm <= most:
        return f"it can walk up to {most} cm{' and fire' if firing else ''}, not {order.cm}"
    if not -360 <= order.degrees <= 360:
        return "a heading is 0 to 359 degrees"
    if not order.cm:
        return ""
    board, leg = field.board, path_of(field, pedestrian, order)
    end = end_of(leg)
    for piece in board.terrain.along(leg.box.x, leg.box.y, end.x, end.y):
        if (
            board.is_obstacle(pedestrian, piece)
            and sweep(leg.box, leg.dx, leg.dy, piece.box) != MISS
        ):
            return f"{piece.name} is in the way"
    for other in board.overlapping(pedestrian, end, board.pedestrians):
        return f"{other.name} is standing there"
    for _, other in _met(field, leg):
        if not other.profile.legs or other.posture != "upright":
            return f"{other.name} is in the way"
        theirs = board.boxes[other.id]
        if _by_side(theirs, leg) or _by_side(theirs, Leg(end, -leg.dx, -leg.dy)):
            return f"the only way through {other.name} is lengthways, between its legs"
    return ""


def _by_side(hfv: Box, leg: Leg) -> bool:
    """Whether a path from outside the counter meets it at a side."""
    share = MISS if overlap(leg.box, hfv) else sweep(leg.box, leg.dx, leg.dy, hfv)
    return share != MISS and face_towards(hfv, end_of(leg, share)) not in LENGTHWAYS


def legs_on_the_way(field: Field, pedestrian: Unit, order: Order) -> list[Passage]:
    """For a legal walk, on which every vehicle met is an upright HFV."""
    leg, passages = path_of(field, pedestrian, order), []
    for share, hfv in _met(field, leg) if order.cm else ():
        theirs = field.state.boxes[hfv.id]
        if not overlap(leg.box, theirs):
            by_front = face_towards(theirs, end_of(leg, share)) == "front"
            passages.append(Passage(pedestrian.id, hfv.id, by_front, same_way=not by_front))
    return passages
