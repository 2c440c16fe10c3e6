"""Writing on a crowded map, so that no label hides another, or a unit."""

from collections.abc import Iterable
from itertools import product
from math import ceil, floor
from typing import Final

from hfv.printing.paper import WHITE, Paper, Point, towards

SIZE: Final = 7
HEIGHT: Final = 3.2
BEARINGS: Final = (180, 0, 90, 270, 135, 225, 45, 315)
GAPS: Final = (0.4, 1.4, 3, 5, 8, 12)

Frame = tuple[float, float, float, float]  # left, top, width and height


def _cells(x: float, y: float, width: float, height: float) -> Iterable[tuple[int, int]]:
    """The square millimetres that a rectangle touches."""
    return product(range(floor(x), ceil(x + width)), range(floor(y), ceil(y + height)))


class Labels:
    def __init__(self, paper: Paper, frame: Frame) -> None:
        self._paper = paper
        self._frame = frame
        self._taken: set[tuple[int, int]] = set()
        self._placed: list[tuple[str, Point, Point, float]] = []
        self.left_out = 0

    def keep_clear(self, centre: Point, reach: float) -> None:
        self._taken.update(_cells(centre[0] - reach, centre[1] - reach, 2 * reach, 2 * reach))

    def add(self, text: str, at: Point, reach: float = 0) -> None:
        """On the point, or else just beyond `reach` of it, or else at the end of a line."""
        if not reach and self.add_on(text, at):
            return
        width = self._width(text)
        for gap, degrees in product(GAPS, BEARINGS):
            x, y = towards(at, degrees, reach + gap)
            east, south = map(round, towards((0, 0), degrees, 1))
            middle = x + east * width / 2, y + south * HEIGHT / 2
            if self.add_on(text, middle, towards(at, degrees, reach * 0.7)):
                return
        self.left_out += 1

    def add_on(self, text: str, middle: Point, pointing_at: Point | None = None) -> bool:
        """Only if there is room just there."""
        left, top, across, down = self._frame
        width = self._width(text)
        x, y = middle[0] - width / 2, middle[1] - HEIGHT / 2
        inside = left <= x <= left + across - width and top <= y <= top + down - HEIGHT
        if not inside or not self._taken.isdisjoint(_cells(x, y, width, HEIGHT)):
            return False
        self._taken.update(_cells(x, y, width, HEIGHT))
        self._placed.append((text, pointing_at or middle, (x, y), width))
        return True

    def _width(self, text: str) -> float:
        return self._paper.measure(text, SIZE, bold=True) + 1.2

    def draw(self) -> None:
        for _, at, (x, y), width in self._placed:
            nearest = min(max(at[0], x), x + width), min(max(at[1], y), y + HEIGHT)
            self._paper.line(at, nearest, 0.2)
        for text, _, (x, y), width in self._placed:
            self._paper.box(x, y, width, HEIGHT, 0.1, WHITE)
            self._paper.text(x + 0.6, y + 2.5, text, SIZE, bold=True)
