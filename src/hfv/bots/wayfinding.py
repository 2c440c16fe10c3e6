"""Getting round the terrain, one obstacle at a time."""

from math import sqrt
from typing import Final

from hfv.board.board import Board
from hfv.board.geometry import Point, corners, crossing, offset
from hfv.board.terrain import Piece
from hfv.model.box import CM, Box, resized
from hfv.model.unit import Unit

BLOCKED_COST: Final = 40 * CM


def _padded(piece: Piece, margin: int) -> Box:
    box = piece.box
    return resized(box, 2 * (box.half_length + margin), 2 * (box.half_width + margin))


def _length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


def _is_built_over(board: Board, unit: Unit, x: float, y: float, margin: int) -> bool:
    for piece in board.terrain.near(int(x), int(y)):
        along, across = offset(piece.box, x, y)
        clear = max(abs(along) - piece.box.half_length, abs(across) - piece.box.half_width)
        if clear < margin and board.is_obstacle(unit, piece):
            return True
    return False


def _first_in_way(board: Board, unit: Unit, box: Box, x: float, y: float) -> Piece | None:
    first, nearest = None, 2.0
    for piece in board.terrain.along(box.x, box.y, int(x), int(y)):
        span = crossing(piece.box, box.x, box.y, x - box.x, y - box.y, box.half_width)
        if span is None or span[0] >= nearest:
            continue
        # An obstacle that the goal itself stands against is not in the way.
        if (span[1] < 1 or span[1] - span[0] > 0.5) and board.is_obstacle(unit, piece):
            first, nearest = piece, span[0]
    return first


def waypoint(board: Board, unit: Unit, box: Box, goal: Point) -> Point:
    """Where to head now: the goal, or the best corner of what stands in the way."""
    for _ in range(2):
        piece = _first_in_way(board, unit, box, goal[0], goal[1])
        if piece is None:
            break
        goal = _best_corner(board, unit, box, piece, goal)
    return goal


def _best_corner(board: Board, unit: Unit, box: Box, piece: Piece, goal: Point) -> Point:
    solid = _padded(piece, box.half_width - 10)
    best, least = goal, 1e18
    for x, y in corners(_padded(piece, box.half_width + box.half_length)):
        out = _length(x - box.x, y - box.y)
        if out < 1.5 * box.half_length or crossing(solid, box.x, box.y, x - box.x, y - box.y):
            continue
        cost = out + _length(goal[0] - x, goal[1] - y)
        if crossing(solid, x, y, goal[0] - x, goal[1] - y):
            cost += min(solid.half_length, solid.half_width)
        if cost >= least:
            continue
        if board.terrain.edge_crossed(x, y) or _is_built_over(board, unit, x, y, box.half_width):
            cost += BLOCKED_COST
        if cost < least:
            best, least = (x, y), cost
    return best
