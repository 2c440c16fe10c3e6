"""Cover: what hides a unit from a firer, and the ground on which it would be hidden."""

from collections.abc import Callable
from math import cos, radians, sin
from typing import Final

from msgspec import Struct

from hfv.battle.choices import Choices
from hfv.board.board import Board
from hfv.board.geometry import bearing_span, crossing
from hfv.board.sight import Screen, blocked_by, screens_between
from hfv.board.terrain import Piece
from hfv.model.box import CM, Box
from hfv.model.unit import Unit

Point = tuple[float, float]
RAY_DEGREES: Final = 3  # at most, between the lines of sight that outline a shadow


class Cover(Struct, frozen=True):
    enemy: int
    name: str  # of what is in the way
    legs_only: bool
    origin: Box  # where the enemy would fire from
    at: Box  # where the unit is
    share: float  # of the way from one to the other, at which the line is cut


def cover_from(choices: Choices, target: Unit) -> Cover | None:
    """From the unit that is to act, if it has a weapon with the range, wherever that points."""
    board, firer, gunnery = choices.board, choices.unit, choices.gunnery()
    fittings = [board.fittings_of(firer)[index] for index in gunnery.ready]
    fittings = [each for each in fittings if each.range >= gunnery.range_to(target)]
    if not fittings or firer.out_of_fight:
        return None
    ours, theirs = board.outline_of(firer), board.outline_of(target)
    height = ours.hips if all(each.from_hips for each in fittings) else ours.height
    screens = screens_between(board, ours, choices.after, theirs)
    for to_height, legs_only in heights_of(board, target):
        for screen in sorted(screens, key=lambda each: each.start):
            if blocked_by([screen], height, to_height):
                at = board.boxes[target.id]
                return Cover(firer.id, screen.name, legs_only, choices.after, at, screen.start)
    return None


def heights_of(board: Board, target: Unit) -> list[tuple[float, bool]]:
    """Where a line of sight is drawn to, and whether that is its hips."""
    outline = board.outline_of(target)
    on_legs = target.profile.legs and target.posture != "fallen"
    return [(outline.height, False), *([(outline.hips, True)] if on_legs else [])]


def shadows(
    board: Board, origin: Box, from_height: float, to_height: float, reach: float
) -> list[list[Point]]:
    """The ground that terrain hides from a spot, for a target's centre at that height."""
    outlines = (
        _shadow(piece, origin, from_height, to_height, reach)
        for piece in board.terrain.pieces
        if piece.height >= min(from_height, to_height) and board.is_standing(piece)
    )
    return [outline for outline in outlines if len(outline) > 2]


def _shadow(
    piece: Piece, origin: Box, from_height: float, to_height: float, reach: float
) -> list[Point]:
    left, right = bearing_span(origin, piece.box)
    left, right = left + 0.01, right - 0.01  # so that the outermost rays still cross it
    rays = max(4, int((right - left) / RAY_DEGREES))
    near: list[Point] = []
    far: list[Point] = []
    for ray in range(rays + 1):
        angle = radians(origin.heading + left + (right - left) * ray / rays)
        dx, dy = sin(angle), -cos(angle)
        span = crossing(piece.box, origin.x, origin.y, dx * reach, dy * reach)
        if span is None:
            continue
        enters, leaves = span[0] * reach, span[1] * reach

        def is_hidden(away: float, enters: float = enters, leaves: float = leaves) -> bool:
            screen = Screen(piece.name, piece.height, enters / away, leaves / away)
            return bool(blocked_by([screen], from_height, to_height))

        if stretch := _stretch(is_hidden, leaves, reach):
            for side, away in zip((near, far), stretch, strict=True):
                side.append((origin.x + dx * away, origin.y + dy * away))
    return near + far[::-1]


def _stretch(holds: Callable[[float], bool], start: float, end: float) -> Point | None:
    """Where something holds, given that it changes at most once between the two."""
    at_start, at_end = holds(start), holds(end)
    if at_start == at_end:
        return (start, end) if at_start else None
    low, high = start, end
    while high - low > CM / 4:
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) == at_start else (low, middle)
    return (start, low) if at_start else (high, end)
