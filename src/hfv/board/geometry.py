"""Rectangles, lines and bearings."""

from math import atan2, floor, pi, sqrt
from typing import Final

from hfv.model.box import Box

# Edges that only touch do not collide. Positions are rounded, so touching needs this margin.
TOUCH: Final = 2.0
MISS: Final = -1.0
DEGREES: Final = 180 / pi
_atan2: Final = atan2  # compiled code would look the name up for every call

Point = tuple[float, float]


def overlap(a: Box, b: Box, margin: float = TOUCH) -> bool:
    dx, dy = float(b.x - a.x), float(b.y - a.y)
    reach = a.radius + b.radius
    if dx * dx + dy * dy >= reach * reach:
        return False
    ax, ay, bx, by = a.ahead_x, a.ahead_y, b.ahead_x, b.ahead_y
    cos, sin = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
    al, aw, bl, bw = a.half_length, a.half_width, b.half_length, b.half_width
    return (
        abs(dx * ax + dy * ay) + margin < al + bl * cos + bw * sin
        and abs(dy * ax - dx * ay) + margin < aw + bl * sin + bw * cos
        and abs(dx * bx + dy * by) + margin < bl + al * cos + aw * sin
        and abs(dy * bx - dx * by) + margin < bw + al * sin + aw * cos
    )


def _passing(apart: float, closing: float, reach: float) -> tuple[float, float]:
    """Along one axis, the shares of a move between which two things are nearer than `reach`."""
    if closing > 1e-6:
        return (apart - reach) / closing, (apart + reach) / closing
    if closing < -1e-6:
        return (apart + reach) / closing, (apart - reach) / closing
    return (0.0, 1.0) if -reach < apart < reach else (1.0, 0.0)


def sweep(a: Box, vx: float, vy: float, b: Box) -> float:
    """The share of a move by (vx, vy) that `a` makes before it meets `b`, or MISS."""
    dx, dy = float(b.x - a.x), float(b.y - a.y)
    room = 2 * (a.radius + b.radius)
    if abs(2 * dx - vx) > abs(vx) + room or abs(2 * dy - vy) > abs(vy) + room:
        return MISS
    ax, ay, bx, by = a.ahead_x, a.ahead_y, b.ahead_x, b.ahead_y
    cos, sin = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
    al, aw, bl, bw = a.half_length, a.half_width, b.half_length, b.half_width
    enter, leave, touch = 0.0, 1.0, 0.0
    for axis in range(4):
        if axis == 0:
            x, y, reach = -by, bx, bw + al * sin + aw * cos
        elif axis == 1:
            x, y, reach = -ay, ax, aw + bl * sin + bw * cos
        elif axis == 2:
            x, y, reach = ax, ay, al + bl * cos + bw * sin
        else:
            x, y, reach = bx, by, bl + al * cos + aw * sin
        closing = vx * x + vy * y
        first, last = _passing(dx * x + dy * y, closing, reach - TOUCH)
        enter = first if first > enter else enter
        leave = last if last < leave else leave
        if enter >= leave:
            return MISS
        if first > 0:
            touch = max(touch, first - TOUCH / abs(closing))
    # Rounding can leave a counter a hair inside another. It must still be able to pull away.
    return MISS if enter == 0 and leave < 0.005 else touch


def crossing(
    box: Box, x: float, y: float, vx: float, vy: float, padding: int = 0
) -> tuple[float, float] | None:
    """The shares of the line from (x, y) along (vx, vy) at which it enters and leaves a box."""
    dx, dy, ax, ay = box.x - x, box.y - y, box.ahead_x, box.ahead_y
    enter, leave = _passing(dy * ax - dx * ay, vy * ax - vx * ay, box.half_width + padding)
    if enter >= 1 or leave <= 0:
        return None
    first, last = _passing(dx * ax + dy * ay, vx * ax + vy * ay, box.half_length + padding)
    enter, leave = max(max(enter, first), 0.0), min(min(leave, last), 1.0)
    return (enter, leave) if enter < leave else None


def corners(box: Box) -> tuple[Point, Point, Point, Point]:
    lx, ly = box.ahead_x * box.half_length, box.ahead_y * box.half_length
    wx, wy = -box.ahead_y * box.half_width, box.ahead_x * box.half_width
    x, y = box.x, box.y
    return (
        (x + lx + wx, y + ly + wy),
        (x - lx + wx, y - ly + wy),
        (x - lx - wx, y - ly - wy),
        (x + lx - wx, y + ly - wy),
    )


def offset(box: Box, x: float, y: float) -> tuple[float, float]:
    """How far a point is ahead of a box's centre, and how far to its right."""
    dx, dy = x - box.x, y - box.y
    return dx * box.ahead_x + dy * box.ahead_y, dy * box.ahead_x - dx * box.ahead_y


def extent(frame: Box, box: Box) -> tuple[float, float]:
    """Half the room that `box` takes up along the length and the width of `frame`."""
    cos = abs(frame.ahead_x * box.ahead_x + frame.ahead_y * box.ahead_y)
    sin = abs(frame.ahead_x * box.ahead_y - frame.ahead_y * box.ahead_x)
    return (
        box.half_length * cos + box.half_width * sin,
        box.half_length * sin + box.half_width * cos,
    )


def _squared_from(box: Box, point: Point) -> float:
    along, across = offset(box, point[0], point[1])
    along, across = abs(along) - box.half_length, abs(across) - box.half_width
    return (along * along if along > 0 else 0.0) + (across * across if across > 0 else 0.0)


def distance_to(box: Box, x: float, y: float) -> float:
    """From the nearest part of a counter to a point."""
    return sqrt(_squared_from(box, (x, y)))


def _nearest_corner_squared(box: Box, other: Box) -> float:
    a, b, c, d = corners(other)
    return min(
        min(_squared_from(box, a), _squared_from(box, b)),
        min(_squared_from(box, c), _squared_from(box, d)),
    )


def gap(a: Box, b: Box) -> float:
    """The shortest distance between two counters."""
    if overlap(a, b, 0.0):
        return 0.0
    return sqrt(min(_nearest_corner_squared(a, b), _nearest_corner_squared(b, a)))


def within(a: Box, b: Box, reach: float) -> bool:
    return distance(a, b) <= a.radius + b.radius + reach and gap(a, b) <= reach + TOUCH


def is_within(box: Box, x: int, y: int, radius: int) -> bool:
    """Whether its centre is in a circle."""
    dx, dy = abs(box.x - x), abs(box.y - y)
    return dx * dx + dy * dy <= radius * radius


def distance(a: Box, b: Box) -> float:
    """Between centres."""
    dx, dy = float(b.x - a.x), float(b.y - a.y)
    return sqrt(dx * dx + dy * dy)


def bearing(box: Box, x: float, y: float) -> float:
    """Degrees clockwise from dead ahead to a point, -180 to 180."""
    dx, dy, ax, ay = x - box.x, y - box.y, box.ahead_x, box.ahead_y
    # Rounded, so that the last bit of a platform's atan2 cannot change a battle.
    return floor(_atan2(dy * ax - dx * ay, dx * ax + dy * ay) * DEGREES * 1024 + 0.5) / 1024


def signed(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def degrees_apart(first: int, second: int) -> int:
    return abs((first - second + 180) % 360 - 180)


def bearing_span(box: Box, other: Box) -> tuple[float, float]:
    """The bearings of the leftmost and rightmost parts of another counter."""
    along, across = offset(other, box.x, box.y)
    if abs(along) <= other.half_length and abs(across) <= other.half_width:
        return -180.0, 180.0
    middle = bearing(box, other.x, other.y)
    left = right = 0.0
    for x, y in corners(other):
        aside = signed(bearing(box, x, y) - middle)
        left, right = min(left, aside), max(right, aside)
    return middle + left, middle + right


def most_aside(box: Box, other: Box) -> float:
    """No part of another counter bears further than this from its centre. It errs high."""
    apart = distance(box, other)
    return 90 * other.radius / apart + 0.01 if apart > other.radius else 180.0


def is_clear_of_line(box: Box, x: float, y: float, vx: float, vy: float) -> bool:
    """A glance: if so, there is no `crossing`."""
    aside, room = (box.x - x) * vy - (box.y - y) * vx, box.radius + TOUCH
    return aside * aside > room * room * (vx * vx + vy * vy)


def face_towards(box: Box, other: Box) -> str:
    """The face of `box` that another counter is touching, or is nearest to."""
    along, across = offset(box, other.x, other.y)
    long, wide = extent(box, other)
    if abs(along) - long - box.half_length + TOUCH >= abs(across) - wide - box.half_width:
        return "front" if along > 0 else "rear"
    return "right" if across > 0 else "left"


def in_polygon(x: float, y: float, points: tuple[tuple[int, int], ...]) -> bool:
    inside = False
    x0, y0 = points[-1]
    for x1, y1 in points:
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
            inside = not inside
        x0, y0 = x1, y1
    return inside
