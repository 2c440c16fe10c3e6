"""What stays put for a whole battle: the table, its ground, and what stands on it."""

from collections.abc import Sequence
from typing import Final

from hfv.board.geometry import in_polygon, offset
from hfv.model.box import CM, Box
from hfv.rules.close_combat import STEP_HEIGHT

ROAD_HAZARDS: Final = ("sand", "debris", "railroad")
CELL: Final = 16 * CM
NEAR: Final = 20 * CM  # further than any part of a move reaches from where it starts
MOST_LINES_KEPT: Final = 50_000


class Piece:
    def __init__(
        self, kind: str, name: str, box: Box, height: float, across: float, unit: int
    ) -> None:
        self.kind = kind
        self.name = name
        self.box = box
        self.height = height  # in feet, as is `across`
        self.stops_wheels = kind not in ROAD_HAZARDS
        self.stops_legs = height > STEP_HEIGHT or across > STEP_HEIGHT
        self.unit = unit  # the record sheet of a breakable piece, or NOBODY


class Area:
    def __init__(self, ground: str, points: tuple[tuple[int, int], ...]) -> None:
        self.ground = ground
        self.points = points


class Terrain:
    """Pieces are filed by square of the table, as each square is first asked about."""

    def __init__(
        self, width: int, depth: int, ground: str, areas: Sequence[Area], pieces: Sequence[Piece]
    ) -> None:
        self.width = width
        self.depth = depth
        self.ground = ground
        self.areas = tuple(areas)
        self.pieces = tuple(pieces)
        self.grounds = {ground, *(area.ground for area in areas)}
        self._near: dict[tuple[int, int], tuple[Piece, ...]] = {}
        self._areas: dict[tuple[int, int], tuple[Area, ...]] = {}
        self._along: dict[tuple[int, int, int, int], tuple[Piece, ...]] = {}

    def edge_crossed(self, x: float, y: float) -> str:
        """The edge that a point lies beyond, or "" if it is on the table."""
        if 0 <= x <= self.width and 0 <= y <= self.depth:
            return ""
        beyond = {"west": -x, "east": x - self.width, "north": -y, "south": y - self.depth}
        return max(beyond, key=beyond.__getitem__)

    def ground_at(self, x: int, y: int) -> str:
        """Where areas overlap, the last one listed is on top."""
        cell = x // CELL, y // CELL
        areas = self._areas.get(cell)
        if areas is None:
            areas = self._areas[cell] = tuple(a for a in reversed(self.areas) if _spans(a, cell))
        for area in areas:
            if in_polygon(x, y, area.points):
                return area.ground
        return self.ground

    def near(self, x: int, y: int) -> tuple[Piece, ...]:
        """Every piece within NEAR of a point, and perhaps some more."""
        cell = x // CELL, y // CELL
        pieces = self._near.get(cell)
        if pieces is None:
            pieces = self._near[cell] = tuple(p for p in self.pieces if _reaches(p.box, cell))
        return pieces

    def along(self, x0: int, y0: int, x1: int, y1: int) -> tuple[Piece, ...]:
        """Every obstacle that a line may cross, and perhaps some more."""
        key = x0 // CELL, y0 // CELL, x1 // CELL, y1 // CELL
        pieces = self._along.get(key)
        if pieces is None:
            if len(self._along) >= MOST_LINES_KEPT:
                self._along.clear()
            pieces = self._along[key] = self._between_cells(*key)
        return pieces

    def _between_cells(self, x0: int, y0: int, x1: int, y1: int) -> tuple[Piece, ...]:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        found: dict[Piece, None] = {}
        for step in range(steps + 1):
            x = round((x0 + (x1 - x0) * step / steps + 0.5) * CELL)
            y = round((y0 + (y1 - y0) * step / steps + 0.5) * CELL)
            found.update((piece, None) for piece in self.near(x, y) if piece.stops_wheels)
        return tuple(found)


def _reaches(box: Box, cell: tuple[int, int]) -> bool:
    along, across = offset(box, (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL)
    margin = NEAR + CELL * 0.71
    return abs(along) < box.half_length + margin and abs(across) < box.half_width + margin


def _spans(area: Area, cell: tuple[int, int]) -> bool:
    return all(
        min(point[axis] for point in area.points) // CELL
        <= cell[axis]
        <= max(point[axis] for point in area.points) // CELL
        for axis in (0, 1)
    )
