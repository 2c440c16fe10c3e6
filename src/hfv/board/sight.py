"""What stands between a firer and its target."""

from typing import Final

from mypy_extensions import mypyc_attr

from hfv.board.board import Board, Outline
from hfv.board.geometry import bearing, crossing, is_clear_of_line, overlap, within
from hfv.board.terrain import Piece
from hfv.model.box import CM, Box

EIGHTHS: Final = [
    "front",
    "front-right",
    "right",
    "rear-right",
    "rear",
    "rear-left",
    "left",
    "front-left",
]


@mypyc_attr(free_list_len=1)
class Screen:
    """Something under the line of sight, between two shares of the way along it."""

    def __init__(self, name: str, height: float, start: float, end: float) -> None:
        self.name = name
        self.height = height
        self.start = start
        self.end = end


def terrain_between(
    board: Board, firer: Outline, origin: Box, target: Outline, goal: Box
) -> list[Screen]:
    x, y = float(origin.x), float(origin.y)
    vx, vy = goal.x - x, goal.y - y
    screens = []
    for piece in board.terrain.along(origin.x, origin.y, goal.x, goal.y):
        if not piece.height or is_clear_of_line(piece.box, x, y, vx, vy):
            continue
        span = crossing(piece.box, x, y, vx, vy)
        if span is not None and piece.unit != target.id and board.is_standing(piece):
            hides = (firer.crouched and _is_behind(board, origin, piece)) or (
                target.crouched and _is_behind(board, goal, piece)
            )
            screens.append(Screen(piece.name, 1e9 if hides else piece.height, span[0], span[1]))
    return screens


def screens_between(board: Board, firer: Outline, origin: Box, target: Outline) -> list[Screen]:
    goal = board.boxes[target.id]
    screens = terrain_between(board, firer, origin, target, goal)
    x, y = float(origin.x), float(origin.y)
    vx, vy = goal.x - x, goal.y - y
    for id in board.fighter_ids:
        box = board.boxes[id]
        if id == target.id or id == firer.id or is_clear_of_line(box, x, y, vx, vy):
            continue
        span, other = crossing(box, x, y, vx, vy), board.units[id]
        if span is not None and not other.gone:
            screens.append(Screen(other.name, board.outline_of(other).height, span[0], span[1]))
    return screens


def _is_behind(board: Board, box: Box, cover: Piece) -> bool:
    """Whether one that crouches there is hidden."""
    numbers = board.numbers
    return cover.height >= numbers.cover_height and within(box, cover.box, numbers.cover_cm * CM)


def blocked_by(screens: list[Screen], from_height: float, to_height: float) -> str:
    """The name of something at least as tall as the line is there, or ""."""
    rise = to_height - from_height
    for screen in screens:
        if screen.height >= from_height + min(rise * screen.start, rise * screen.end):
            return screen.name
    return ""


def smoke_between(board: Board, origin: Box, goal: Box, corridor: Box | None) -> int:
    """Markers in the corridor, or on the line of sight. All those under the firer count as one."""
    beyond = under = 0
    for marker in board.state.markers:
        if marker.kind != "smoke":
            continue
        if corridor is not None:
            counts = overlap(corridor, marker.box)
        else:
            vx, vy = goal.x - origin.x, goal.y - origin.y
            counts = crossing(marker.box, origin.x, origin.y, vx, vy) is not None
        if counts and overlap(origin, marker.box):
            under = 1
        elif counts:
            beyond += 1
    return beyond + under


def facing_seen(target: Box, origin: Box) -> str:
    """The facing that a shot strikes: the firer's bearing, to the nearest 45 degrees."""
    return EIGHTHS[int((bearing(target, origin.x, origin.y) + 382.5) // 45) % 8]
