"""A rectangle on the table.

Lengths are whole tenths of a millimetre, x from the west edge and y from the north edge.
Headings are whole degrees clockwise from north.
"""

from math import radians, sin, sqrt
from typing import Final

from msgspec import Struct

CM: Final = 100
LANE: Final = 2 * CM
SPACE: Final = 8 * CM

# Rounded, so that a seed gives the same battle whatever the platform's sin() does.
_SINES: Final = [round(sin(radians(degrees)), 9) for degrees in range(360)]
AHEAD: Final = [(_SINES[heading], -_SINES[(heading + 90) % 360]) for heading in range(360)]


class Box(Struct, frozen=True, gc=False):
    x: int
    y: int
    heading: int
    half_length: int
    half_width: int
    ahead_x: float
    ahead_y: float
    radius: float


def box_at(x: int, y: int, heading: int, length: int, width: int) -> Box:
    heading %= 360
    ahead_x, ahead_y = AHEAD[heading]
    radius = sqrt(length * length + width * width) / 2
    return Box(x, y, heading, length // 2, width // 2, ahead_x, ahead_y, radius)


def step(heading: int, distance: float) -> tuple[int, int]:
    """The change of x and y in going some distance on a heading."""
    ahead_x, ahead_y = AHEAD[heading % 360]
    return round(ahead_x * distance), round(ahead_y * distance)


def moved(box: Box, dx: int, dy: int) -> Box:
    return Box(
        box.x + dx,
        box.y + dy,
        box.heading,
        box.half_length,
        box.half_width,
        box.ahead_x,
        box.ahead_y,
        box.radius,
    )


def advanced(box: Box, distance: float = SPACE) -> Box:
    return moved(box, round(box.ahead_x * distance), round(box.ahead_y * distance))


def shifted(box: Box, rightwards: float) -> Box:
    return moved(box, round(-box.ahead_y * rightwards), round(box.ahead_x * rightwards))


def turned(box: Box, degrees: int) -> Box:
    heading = (box.heading + degrees) % 360
    ahead_x, ahead_y = AHEAD[heading]
    return Box(box.x, box.y, heading, box.half_length, box.half_width, ahead_x, ahead_y, box.radius)


def resized(box: Box, length: int, width: int) -> Box:
    return box_at(box.x, box.y, box.heading, length, width)
