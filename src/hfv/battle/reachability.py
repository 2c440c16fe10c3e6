"""Whether terrain that cannot be broken shuts a unit off from a place.

It walks a grid with a counter a little smaller than the real one, so it may miss a gap that is
just too narrow, but never calls an open way shut.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import product

from hfv.board.board import Board
from hfv.board.geometry import distance_to
from hfv.model.box import CM, Box
from hfv.model.events import NOBODY
from hfv.model.unit import Unit

GRID = 2 * CM
SLACK = 0.71 * GRID  # no point is further than this from the grid
MOST_WORK = 200_000  # points and pieces looked at in one scenario; after that, every way is open

# How much further a counter with its centre at a point has to go. It has arrived at 0 or less.
Remaining = Callable[[int, int], float]


class Ways:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.work = 0

    def to_edge(self, unit: Unit, edge: str) -> bool:
        width, depth = self.board.terrain.width, self.board.terrain.depth
        return self._lead(
            unit, lambda x, y: {"west": x, "east": width - x, "north": y, "south": depth - y}[edge]
        )

    def to_item(self, unit: Unit, item: Box) -> bool:
        reach = self.board.boxes[unit.id].radius + self.board.numbers.reach_cm * CM
        return self._lead(unit, lambda x, y: distance_to(item, x, y) - reach)

    def _lead(self, unit: Unit, remaining: Remaining) -> bool:
        start = self.board.boxes[unit.id]
        seen = {(start.x, start.y)}
        nearest = [(remaining(start.x, start.y), start.x, start.y)]
        while nearest:
            left, x, y = heappop(nearest)
            if left <= GRID or self.work > MOST_WORK:
                return True
            for point in product((x - GRID, x, x + GRID), (y - GRID, y, y + GRID)):
                if point not in seen:
                    seen.add(point)
                    if self._has_room(unit, *point):
                        heappush(nearest, (remaining(*point), *point))
        return False

    def _has_room(self, unit: Unit, x: int, y: int) -> bool:
        board = self.board
        # The grid is kept a point beyond the edge, for a counter that just stays on the table.
        if not (-GRID < x < board.terrain.width + GRID and -GRID < y < board.terrain.depth + GRID):
            return False
        box = board.boxes[unit.id]
        room = min(box.half_width, box.half_length) - SLACK
        pieces = board.terrain.near(x, y)
        self.work += 1 + len(pieces)
        return not any(
            piece.unit == NOBODY
            and board.is_obstacle(unit, piece)
            and distance_to(piece.box, x, y) < room
            for piece in pieces
        )
