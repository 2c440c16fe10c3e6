"""A rectangle on the table.

Lengths are whole tenths of a millimetre, x from the west edge and y from the north edge.
Headings are whole degrees clockwise from north.
"""

from math import floor, radians, sin, sqrt
from typing import Final

from mypy_extensions import mypyc_attr

CM: Final = 100
LANE: Final = 2 * CM
SPACE: Final = 8 * CM

# Rounded, so that a seed gives the same battle whatever the platform's sin() does.
_SINES: Final = [round(sin(radians(degrees)), 9) for degrees in range(360)]
AHEAD: Final = [(_SINES[heading], -_SINES[(heading + 90) % 360]) for heading in range(360)]


class _Ahead:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


_AHEAD: Final = [_Ahead(x, y) for x, y in AHEAD]  # compiled code is slow to unpack a tuple


@mypyc_attr(free_list_len=1)
class Box:
    """Never changed once made. Not a Struct: compiled code reads a plain class far faster."""

    __slots__ = ("ahead_x", "ahead_y", "half_length", "half_width", "heading", "radius", "x", "y")

    def __init__(
        self, x: int, y: int, heading: int, half_length: int, half_width: int, radius: float
    ) -> None:
        self.x = x
        self.y = y
        self.heading = heading
        self.half_length = half_length
        self.half_width = half_width
        self.radius = radius
        ahead = _AHEAD[heading]
        self.ahead_x = ahead.x
        self.ahead_y = ahead.y

    def figures(self) -> tuple[int, int, int, int, int]:
        """The arguments of `box_at`."""
        return self.x, self.y, self.heading, 2 * self.half_length, 2 * self.half_width

    def is_same(self, other: "Box") -> bool:
        if self.x != other.x or self.y != other.y or self.heading != other.heading:
            return False
        return self.half_length == other.half_length and self.half_width == other.half_width

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and self.is_same(other)

    def __hash__(self) -> int:
        return hash(self.figures())

    def __reduce__(self) -> tuple[object, tuple[int, ...]]:
        return box_at, self.figures()

    def __repr__(self) -> str:
        return f"box_at{self.figures()}"


def box_at(x: int, y: int, heading: int, length: int, width: int) -> Box:
    long, wide = length // 2, width // 2
    return Box(x, y, heading % 360, long, wide, sqrt(float(long * long + wide * wide)))


def step(heading: int, distance: float) -> tuple[int, int]:
    """The change of x and y in going some distance on a heading."""
    ahead = _AHEAD[heading % 360]
    return floor(ahead.x * distance + 0.5), floor(ahead.y * distance + 0.5)


def moved(box: Box, dx: int, dy: int) -> Box:
    return Box(box.x + dx, box.y + dy, box.heading, box.half_length, box.half_width, box.radius)


def advanced(box: Box, distance: float = SPACE) -> Box:
    dx, dy = step(box.heading, distance)
    return moved(box, dx, dy)


def shifted(box: Box, rightwards: float) -> Box:
    dx, dy = step(box.heading + 90, rightwards)
    return moved(box, dx, dy)


def turned(box: Box, degrees: int) -> Box:
    heading = (box.heading + degrees) % 360
    return Box(box.x, box.y, heading, box.half_length, box.half_width, box.radius)


def resized(box: Box, length: int, width: int) -> Box:
    return box_at(box.x, box.y, box.heading, length, width)
