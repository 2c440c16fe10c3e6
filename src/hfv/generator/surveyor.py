"""Laying terrain on a table so that there is always a way round it. Lengths are centimetres."""

from collections.abc import Callable, Sequence
from math import cos, radians, sin
from random import Random

from msgspec.structs import replace

from hfv.battle.deployment import USUAL_SIZES
from hfv.battle.plan import AreaPlan, GroundKind, PiecePlan, Point
from hfv.board.geometry import overlap
from hfv.board.terrain import ROAD_HAZARDS
from hfv.model.box import CM, Box, box_at

GAP = 13  # between obstacles: an HFV's counter fits through at any angle
START_DEPTH = 30  # of the clear strips along the west and east edges
TRIES = 30  # places tried for one feature

Feature = list[PiecePlan]  # pieces that belong together, about the origin and running north


def box_of(piece: PiecePlan, margin: float = 0) -> Box:
    length, width, _ = USUAL_SIZES[piece.kind]
    sizes = ((piece.length or length) + 2 * margin, (piece.width or width) + 2 * margin)
    x, y = piece.at
    return box_at(round(x * CM), round(y * CM), piece.heading, *(round(s * CM) for s in sizes))


def _moved(piece: PiecePlan, x: float, y: float, heading: int) -> PiecePlan:
    across, down = piece.at
    c, s = cos(radians(heading)), sin(radians(heading))
    at = round(x + across * c - down * s), round(y + across * s + down * c)
    return replace(piece, at=at, heading=(piece.heading + heading) % 360)


class Surveyor:
    """Each feature keeps GAP from every other, so that none can shut a unit in."""

    def __init__(
        self, dice: Random, width: int, depth: int, density: float, sites: Sequence[Point]
    ) -> None:
        self.dice, self.width, self.depth, self.density = dice, width, depth, density
        self.areas: list[AreaPlan] = []
        self.terrain: list[PiecePlan] = []
        self._hazards: list[Box] = []
        self._taken = [
            box_of(PiecePlan(kind="building", at=site, length=10, width=10), GAP) for site in sites
        ]

    def between(self, least: int, most: int) -> int:
        return self.dice.randint(least, most)

    def count(self, when_open: int, when_dense: int) -> int:
        return int(when_open + (when_dense - when_open) * self.density + self.dice.random())

    def anywhere(self) -> tuple[int, int]:
        inset = START_DEPTH + 4
        return self.between(inset, self.width - inset), self.between(4, self.depth - 4)

    def scatter(
        self,
        count: int,
        make: Callable[[], Feature],
        headings: Sequence[int] = (0, 90),
        where: Callable[[], tuple[int, int]] | None = None,
    ) -> None:
        """As many of `count` as there is room for."""
        for _ in range(count):
            feature = make()
            for _ in range(TRIES):
                place = (*(where or self.anywhere)(), self.dice.choice(headings))
                if self._add([_moved(piece, *place) for piece in feature]):
                    break

    def _add(self, pieces: Feature) -> bool:
        hazard = pieces[0].kind in ROAD_HAZARDS
        # A hazard stops nobody, so it need only lie clear of the rest.
        taken = [*self._hazards, *(map(box_of, self.terrain) if hazard else self._taken)]
        for box in map(box_of, pieces):
            if not self._is_in_bounds(box) or any(overlap(box, other) for other in taken):
                return False
        self.terrain += pieces
        if hazard:
            self._hazards += map(box_of, pieces)
        else:
            self._taken += [box_of(piece, GAP) for piece in pieces]
        return True

    def _is_in_bounds(self, box: Box) -> bool:
        dx = abs(box.ahead_x) * box.half_length + abs(box.ahead_y) * box.half_width
        dy = abs(box.ahead_y) * box.half_length + abs(box.ahead_x) * box.half_width
        west, east = START_DEPTH * CM, (self.width - START_DEPTH) * CM
        return west <= box.x - dx and box.x + dx <= east and dy <= box.y <= self.depth * CM - dy

    def track(self, x: int) -> None:
        """A railroad from the north edge to the south."""
        piece = PiecePlan(kind="railroad", at=(x, self.depth / 2), length=self.depth)
        self.terrain.append(piece)
        self._hazards.append(box_of(piece))

    def rectangle(self, ground: GroundKind, x0: int, y0: int, x1: int, y1: int) -> None:
        self.areas.append(AreaPlan(ground=ground, points=((x0, y0), (x1, y0), (x1, y1), (x0, y1))))

    def patches(self, count: int, ground: GroundKind, least: int, most: int) -> None:
        """Uneven rounds of ground, with a radius of about `least` to `most`."""
        for _ in range(count):
            (x, y), radius = self.anywhere(), self.between(least, most)
            points = []
            for degrees in range(self.between(0, 44), 360, 45):
                reach = radius * self.dice.uniform(0.7, 1.15)
                px, py = x + reach * cos(radians(degrees)), y + reach * sin(radians(degrees))
                points.append(
                    (min(max(round(px), 0), self.width), min(max(round(py), 0), self.depth))
                )
            self.areas.append(AreaPlan(ground=ground, points=tuple(points)))
