"""The ground that each kind of move covers."""

from typing import Final

from mypy_extensions import mypyc_attr

from hfv.model.box import LANE, SPACE, Box, advanced, box_at, moved, resized, shifted, step, turned
from hfv.model.equipment import Side

U_TURN_SHIFT: Final = 4 * LANE


@mypyc_attr(free_list_len=1)
class Leg:
    """A box sliding in a straight line. With no slide, it is simply a zone."""

    def __init__(self, box: Box, dx: int = 0, dy: int = 0, sideways: bool = False) -> None:
        self.box = box
        self.dx = dx
        self.dy = dy
        self.sideways = sideways


@mypyc_attr(free_list_len=1)
class Route:
    def __init__(self, legs: tuple[Leg, ...], end: Box) -> None:
        self.legs = legs
        self.end = end


def straight(box: Box, heading: int, distance: float = SPACE) -> Leg:
    dx, dy = step(heading, distance)
    return Leg(box, dx, dy)


def sidestep(box: Box, heading: int, side: Side) -> Leg:
    dx, dy = step(heading + (90 if side == "right" else -90), LANE)
    return Leg(box, dx, dy, True)


def end_of(leg: Leg, share: float = 1.0) -> Box:
    if share == 1.0:
        return moved(leg.box, leg.dx, leg.dy)
    return moved(leg.box, round(leg.dx * share), round(leg.dy * share))


def turn_route(box: Box, degrees: int, direction: int = 1) -> Route:
    """`direction` is -1 for reversing.

    The pivot sweeps nothing, so the zone starts at the centre: a tail may swing over a wall,
    but no nose can be swung through one.
    """
    heading = box.heading + degrees
    dx, dy = step(heading, direction * SPACE)
    nose_x, nose_y = step(heading, direction * box.half_length / 2)
    nose = box_at(box.x + nose_x, box.y + nose_y, heading, box.half_length, 2 * box.half_width)
    return Route((Leg(nose, dx, dy),), after_turn(box, degrees, direction))


def after_turn(box: Box, degrees: int, direction: int = 1) -> Box:
    heading = (box.heading + degrees) % 360
    dx, dy = step(heading, direction * SPACE)
    return Box(box.x + dx, box.y + dy, heading, box.half_length, box.half_width, box.radius)


def drift_route(box: Box, side: Side, direction: int = 1) -> Route:
    ahead = straight(box, box.heading, direction * SPACE)
    aside = sidestep(end_of(ahead), box.heading, side)
    return Route((ahead, aside), end_of(aside))


def u_turn_route(box: Box, side: Side, direction: int = 1) -> Route:
    rightwards = U_TURN_SHIFT if side == "right" else -U_TURN_SHIFT
    loop = shifted(advanced(box, direction * SPACE), rightwards / 2)
    loop = resized(loop, SPACE, 2 * box.half_width + U_TURN_SHIFT)
    end = turned(shifted(box, rightwards), 180)
    return Route((Leg(loop), Leg(end, sideways=True)), end)


def one_lane(box: Box, side: Side) -> Box:
    """The half of its counter that a dodging bike rides in."""
    return shifted(
        resized(box, 2 * box.half_length, LANE), LANE / 2 * (1 if side == "right" else -1)
    )


def behind(box: Box) -> Box:
    """Where a passive's marker goes."""
    return resized(advanced(box, -SPACE), SPACE, 2 * LANE)
