"""What stays put for a whole battle: the table, its ground, and what stands on it."""

from collections.abc import Sequence
from typing import Final

from hfv.board.geometry import in_polygon, offset
from hfv.catalogue.numbers import Numbers
from hfv.model.box import CM, Box

ROAD_HAZARDS: Final = ("sand", "debris", "railroad")
CELL: Final = 16 * CM
NEAR: Final = 20 * CM  # further than any part of a move reaches from where it starts
MOST_LINES_KEPT: Final = 50_000


class Piece:
    def __init__(
        self,
        kind: str,
        name: str,
        box: Box,
        height: float,
        across: float,
        unit: int,
        numbers: Numbers,
    ) -> None:
        self.kind = kind
        self.name = name
        self.box = box
        self.height = height  # in feet, as is `across`
        self.stops_wheels = kind not in ROAD_HAZARDS
        self.stops_legs = height > numbers.step_over_height or across > numbers.step_across_width
        self.unit = unit  # the record sheet of a breakable piece, or NOBODY


class Area:
    def __init__(self, ground: str, points: tuple[tuple[int, int], ...]) -> None:
        self.ground = ground
        self.points = points


class Square:
    """What is on or near one square of the table."""

    def __init__(self, areas: tuple[Area, ...], pieces: tuple[Piece, ...]) -> None:
        self.areas = areas  # the topmost first
        self.pieces = pieces
        self.lines: dict[Square, tuple[Piece, ...]] = {}  # what may lie on the way to another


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
        self.grounds = {ground, *[area.ground for area in areas]}
        self._columns, self._rows = width // CELL + 1, depth // CELL + 1
        self._squares: list[Square | None] = [None] * (self._columns * self._rows)
        self._off_table: dict[tuple[int, int], Square] = {}
        self._lines_kept: list[Square] = []  # where each starts

    def edge_crossed(self, x: float, y: float) -> str:
        """The edge that a point lies beyond, or "" if it is on the table."""
        if 0 <= x <= self.width and 0 <= y <= self.depth:
            return ""
        if max(-x, x - self.width) >= max(-y, y - self.depth):
            return "west" if x < 0 else "east"
        return "north" if y < 0 else "south"

    def _square(self, x: int, y: int) -> Square:
        column, row = x // CELL, y // CELL
        if 0 <= column < self._columns and 0 <= row < self._rows:
            place = column * self._rows + row
            square = self._squares[place]
            if square is None:
                square = self._squares[place] = self._survey(column, row)
            return square
        if (column, row) not in self._off_table:
            self._off_table[column, row] = self._survey(column, row)
        return self._off_table[column, row]

    def _survey(self, column: int, row: int) -> Square:
        return Square(
            tuple([area for area in self.areas[::-1] if _spans(area, column, row)]),
            tuple([piece for piece in self.pieces if _reaches(piece.box, column, row)]),
        )

    def ground_at(self, x: int, y: int) -> str:
        """Where areas overlap, the last one listed is on top."""
        for area in self._square(x, y).areas:
            if in_polygon(x, y, area.points):
                return area.ground
        return self.ground

    def near(self, x: int, y: int) -> tuple[Piece, ...]:
        """Every piece within NEAR of a point, and perhaps some more."""
        return self._square(x, y).pieces

    def along(self, x0: int, y0: int, x1: int, y1: int) -> tuple[Piece, ...]:
        """Every obstacle that a line may cross, and perhaps some more."""
        start, end = self._square(x0, y0), self._square(x1, y1)
        pieces = start.lines.get(end)
        if pieces is None:
            if len(self._lines_kept) >= MOST_LINES_KEPT:
                for square in self._lines_kept:
                    square.lines.clear()
                self._lines_kept.clear()
            pieces = self._between_cells(x0 // CELL, y0 // CELL, x1 // CELL, y1 // CELL)
            start.lines[end] = pieces
            self._lines_kept.append(start)
        return pieces

    def _between_cells(self, x0: int, y0: int, x1: int, y1: int) -> tuple[Piece, ...]:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        found: dict[Piece, None] = {}
        for step in range(steps + 1):
            x = round((x0 + (x1 - x0) * step / steps + 0.5) * CELL)
            y = round((y0 + (y1 - y0) * step / steps + 0.5) * CELL)
            for piece in self.near(x, y):
                if piece.stops_wheels:
                    found[piece] = None
        return tuple(found)


def _reaches(box: Box, column: int, row: int) -> bool:
    along, across = offset(box, (column + 0.5) * CELL, (row + 0.5) * CELL)
    margin = NEAR + CELL * 0.71
    return abs(along) < box.half_length + margin and abs(across) < box.half_width + margin


def _spans(area: Area, column: int, row: int) -> bool:
    columns = [x // CELL for x, _ in area.points]
    rows = [y // CELL for _, y in area.points]
    return min(columns) <= column <= max(columns) and min(rows) <= row <= max(rows)
