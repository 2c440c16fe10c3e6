"""Heights, and what stands between a firer and its target."""

from hfv.board.board import Board
from hfv.board.geometry import bearing, crossing, overlap, within
from hfv.model.box import CM, Box
from hfv.model.unit import Unit

EIGHTHS = ("front", "front-right", "right", "rear-right", "rear", "rear-left", "left", "front-left")


class Screen:
    """Something under the line of sight, between two shares of the way along it."""

    def __init__(self, name: str, height: float, start: float, end: float) -> None:
        self.name = name
        self.height = height
        self.start = start
        self.end = end


def height_of(board: Board, unit: Unit) -> float:
    numbers = board.numbers
    if unit.profile.legs and unit.posture != "fallen":
        return numbers.upright_height if unit.posture == "upright" else numbers.crouched_height
    if unit.profile.scenery:
        return board.pieces_of[unit.id].height
    return numbers.pedestrian_height if unit.profile.on_foot else numbers.vehicle_height


def hips_of(board: Board, hfv: Unit) -> float:
    return board.numbers.upright_hips if hfv.posture == "upright" else board.numbers.crouched_hips


def terrain_between(
    board: Board, firer: Unit, origin: Box, target: Unit, goal: Box
) -> list[Screen]:
    x, y = origin.x, origin.y
    vx, vy = float(goal.x - x), float(goal.y - y)
    screens = []
    for piece in board.terrain.along(x, y, goal.x, goal.y):
        span = crossing(piece.box, x, y, vx, vy) if piece.height else None
        if span and piece.unit != target.id and board.is_standing(piece):
            hides = piece.height >= board.numbers.cover_height and (
                _crouches_behind(board, firer, origin, piece.box)
                or _crouches_behind(board, target, goal, piece.box)
            )
            screens.append(Screen(piece.name, 1e9 if hides else piece.height, span[0], span[1]))
    return screens


def screens_between(board: Board, firer: Unit, origin: Box, target: Unit) -> list[Screen]:
    goal = board.boxes[target.id]
    screens = terrain_between(board, firer, origin, target, goal)
    x, y = origin.x, origin.y
    vx, vy = float(goal.x - x), float(goal.y - y)
    length_squared = vx * vx + vy * vy
    for other in board.fighters:
        box = board.boxes[other.id]
        aside = (box.x - x) * vy - (box.y - y) * vx
        if aside * aside > box.radius * box.radius * length_squared:
            continue
        if other is not target and other.id != firer.id and not other.gone:
            span = crossing(box, x, y, vx, vy)
            if span:
                screens.append(Screen(other.name, height_of(board, other), span[0], span[1]))
    return screens


def _crouches_behind(board: Board, unit: Unit, box: Box, cover: Box) -> bool:
    return unit.posture == "crouched" and within(box, cover, board.numbers.cover_cm * CM)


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
