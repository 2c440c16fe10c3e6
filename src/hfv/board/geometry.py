"""Rectangles, lines and bearings."""

from collections.abc import Sequence
from math import atan2, pi, sqrt
from typing import Final

from hfv.model.box import Box

# Edges that only touch do not collide. Positions are rounded, so touching needs this margin.
TOUCH: Final = 2.0
MISS: Final = -1.0
DEGREES: Final = 180 / pi


def overlap(a: Box, b: Box, margin: float = TOUCH) -> bool:
    dx, dy = b.x - a.x, b.y - a.y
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


def sweep(a: Box, vx: float, vy: float, b: Box) -> float:
    """The share of a move by (vx, vy) that `a` makes before it meets `b`, or MISS."""
    dx, dy = b.x - a.x, b.y - a.y
    ax, ay, bx, by = a.ahead_x, a.ahead_y, b.ahead_x, b.ahead_y
    cos, sin = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
    al, aw, bl, bw = a.half_length, a.half_width, b.half_length, b.half_width
    enter, leave, touch = 0.0, 1.0, 0.0
    for apart, closing, reach in (
        (dy * ax - dx * ay, vy * ax - vx * ay, aw + bl * sin + bw * cos),
        (dx * ax + dy * ay, vx * ax + vy * ay, al + bl * cos + bw * sin),
        (dy * bx - dx * by, vy * bx - vx * by, bw + al * sin + aw * cos),
        (dx * bx + dy * by, vx * bx + vy * by, bl + al * cos + aw * sin),
    ):
        if closing < 0:
            apart, closing = -apart, -closing
        if closing < 1e-6:
            if abs(apart) >= reach - TOUCH:
                return MISS
            continue
        enter = max(enter, (apart - reach + TOUCH) / closing)
        leave = min(leave, (apart + reach - TOUCH) / closing)
        if enter >= leave:
            return MISS
        touch = max(touch, (apart - reach) / closing)
    # Rounding can leave a counter a hair inside another. It must still be able to pull away.
    return MISS if enter == 0 and leave < 0.005 else touch


def crossing(box: Box, x: float, y: float, vx: float, vy: float) -> tuple[float, float] | None:
    """The shares of the line from (x, y) along (vx, vy) at which it enters and leaves a box."""
    dx, dy, ax, ay = box.x - x, box.y - y, box.ahead_x, box.ahead_y
    enter, leave = 0.0, 1.0
    for apart, closing, reach in (
        (dy * ax - dx * ay, vy * ax - vx * ay, box.half_width),
        (dx * ax + dy * ay, vx * ax + vy * ay, box.half_length),
    ):
        if closing < 0:
            apart, closing = -apart, -closing
        if closing < 1e-6:
            if abs(apart) >= reach:
                return None
            continue
        enter = max(enter, (apart - reach) / closing)
        leave = min(leave, (apart + reach) / closing)
        if enter >= leave:
            return None
    return enter, leave


def corners(box: Box) -> tuple[tuple[float, float], ...]:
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


def _nearest_corner_squared(box: Box, other: Box) -> float:
    nearest = 1e30
    for x, y in corners(other):
        dx, dy = x - box.x, y - box.y
        along = abs(dx * box.ahead_x + dy * box.ahead_y) - box.half_length
        across = abs(dy * box.ahead_x - dx * box.ahead_y) - box.half_width
        squared = (along * along if along > 0 else 0.0) + (across * across if across > 0 else 0.0)
        if squared < nearest:
            nearest = squared
    return nearest


def gap(a: Box, b: Box) -> float:
    """The shortest distance between two counters."""
    if overlap(a, b, 0.0):
        return 0.0
    return sqrt(min(_nearest_corner_squared(a, b), _nearest_corner_squared(b, a)))


def within(a: Box, b: Box, reach: float) -> bool:
    return distance(a, b) <= a.radius + b.radius + reach and gap(a, b) <= reach + TOUCH


def distance(a: Box, b: Box) -> float:
    """Between centres."""
    dx, dy = b.x - a.x, b.y - a.y
    return sqrt(dx * dx + dy * dy)


def bearing(box: Box, x: float, y: float) -> float:
    """Degrees clockwise from dead ahead to a point, -180 to 180."""
    dx, dy, ax, ay = x - box.x, y - box.y, box.ahead_x, box.ahead_y
    # Rounded, so that the last bit of a platform's atan2 cannot change a battle.
    return round(atan2(dy * ax - dx * ay, dx * ax + dy * ay) * DEGREES * 1024) / 1024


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
    spread = [signed(bearing(box, x, y) - middle) for x, y in corners(other)]
    return middle + min(spread), middle + max(spread)


def face_towards(box: Box, other: Box) -> str:
    """The face of `box` that another counter is touching, or is nearest to."""
    along, across = offset(box, other.x, other.y)
    long, wide = extent(box, other)
    if abs(along) - long - box.half_length + TOUCH >= abs(across) - wide - box.half_width:
        return "front" if along > 0 else "rear"
    return "right" if across > 0 else "left"


def in_polygon(x: float, y: float, points: Sequence[tuple[int, int]]) -> bool:
    inside = False
    x0, y0 = points[-1]
    for x1, y1 in points:
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
            inside = not inside
        x0, y0 = x1, y1
    return inside
