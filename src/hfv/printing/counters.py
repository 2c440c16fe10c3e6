"""Counters and markers to cut out, at the size that they have on the board."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final

from hfv.board.board import counter_for
from hfv.catalogue.die_text import capital
from hfv.catalogue.rulebook import Rulebook
from hfv.model.box import LANE, SPACE
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.printing.forms import EDGE
from hfv.printing.paper import BLACK, GREY, MM, TINT, WHITE, WIDTH, Paper, towards

GAP: Final = 3
CUT: Final = 0.25
MARKERS_OF_A_KIND: Final = 3

# Its width and length, and how to draw it given its top left corner.
Cutout = tuple[float, float, Callable[[float, float], None]]


def draw_counters(paper: Paper, units: Sequence[Unit], book: Rulebook) -> None:
    cutouts = [_counter(paper, unit, book) for unit in units] + list(_passives(paper, units))
    paper.new_page("Counters")
    # Longest first, so that each row is as tall as its first piece.
    waiting = sorted(cutouts, key=lambda cutout: (-cutout[1], -cutout[0]))
    while waiting:
        x, row = EDGE, waiting[0][1]
        paper.make_room(row + EDGE)
        for cutout in list(waiting):
            width, length, draw = cutout
            if x + width <= WIDTH - EDGE:
                draw(x, paper.y + EDGE)
                paper.box(x, paper.y + EDGE, width, length, CUT)
                waiting.remove(cutout)
                x += width + GAP
        paper.y += row + GAP


def _counter(paper: Paper, unit: Unit, book: Rulebook) -> Cutout:
    box = counter_for(unit.profile, 0, 0, 0, book.numbers)
    width, length = 2 * box.half_width / MM, 2 * box.half_length / MM
    draw = _hfv if unit.profile.legs else _pedestrian if unit.profile.on_foot else _wheeled
    chassis = book.chassis[unit.design.chassis].name
    return width, length, partial(draw, paper, unit, chassis, width, length)


def _hfv(
    paper: Paper, unit: Unit, chassis: str, width: float, length: float, x: float, y: float
) -> None:
    middle, centre = x + width / 2, (x + width / 2, y + length / 2)
    for degrees in (45, 135):
        ends = towards(centre, degrees, width * 0.707), towards(centre, degrees, -width * 0.707)
        paper.line(*ends, ink=GREY)
    for side in (-1, 1):
        # Each foot, and the solid edge through which nothing may pass.
        paper.box(middle + side * (width / 2 - 1) - 1, y, 2, length, 0, BLACK)
        foot = middle + side * 28
        toe = [(foot - 7, y + 27), (foot - 4, y + 21), (foot + 4, y + 21), (foot + 7, y + 27)]
        paper.shape([*toe, (foot + 6, y + 59), (foot - 6, y + 59)], 0.4, TINT)
        paper.text(foot, y + 42, "L" if side < 0 else "R", 14, bold=True, align="centre")
        lane = middle + side * 18
        paper.line((lane, y + 4), (lane, y + length - 4), 0.3, dashed=True)
        paper.arrowhead((lane, y + 1.5), 0, 3.2)
        paper.arrowhead((lane, y + length - 1.5), 180, 3.2)
    paper.arrowhead((middle, y + 1), 0, 10)
    paper.text(middle, y + 13, "FRONT", 8, bold=True, align="centre")
    paper.box(middle - 16.5, y + 15.5, 33, 19, 0, WHITE)
    paper.fit(middle - 16.5, y + 15.5, 33, 19, unit.name, 14, bold=True, align="centre")
    paper.cross(centre)
    paper.box(middle - 16.5, y + 45, 33, 7, 0, WHITE)
    paper.fit(middle - 16.5, y + 45, 33, 7, chassis, 9, align="centre")
    way = "Between the legs: in by the front or rear, never the side"
    paper.fit(middle - 15, y + 60, 30, 12, way, 7, align="centre")
    paper.text(middle, y + length - 2.5, "REAR", 8, bold=True, align="centre")


def _wheeled(
    paper: Paper, unit: Unit, chassis: str, width: float, length: float, x: float, y: float
) -> None:
    middle = x + width / 2
    for axle in (y + 14, y + 66):
        for wheel in (middle,) if unit.profile.ridden else (x + 3.5, x + width - 3.5):
            paper.box(wheel - 2, axle - 2.5, 4, 9, 0.3, GREY)
    paper.arrowhead((middle, y + 1), 0, 8)
    paper.fit(x + 2, y + 21.5, width - 4, 15, unit.name, 13, bold=True, align="centre")
    paper.cross((middle, y + length / 2))
    paper.fit(x + 2, y + 45, width - 4, 9, chassis, 9, align="centre")
    paper.text(middle, y + length - 2.5, "REAR", 8, bold=True, align="centre")


def _pedestrian(
    paper: Paper, unit: Unit, chassis: str, width: float, length: float, x: float, y: float
) -> None:
    paper.fit(x + 1, y + 1, width - 2, length - 2, unit.name, 8, bold=True, align="centre")


def _passives(paper: Paper, units: Sequence[Unit]) -> Iterator[Cutout]:
    """Markers for whatever these units can lay, and dummies for those laid face down."""
    kinds: list[str] = sorted({a.weapon.lays for u in units for a in u.weapons if a.weapon.lays})
    kinds += ["dummy"] * any(kind != "smoke" for kind in kinds)
    width, length = 2 * LANE / MM, SPACE / MM

    def draw(kind: str, x: float, y: float) -> None:
        if kind == "smoke":  # on the others, shading would show through from the back
            paper.box(x + 4, y + 4, width - 8, length - 8, 0, TINT)
        paper.fit(x + 5, y + 25, width - 10, 20, capital(words(kind)), 14, True, "centre")
        way_up = "Lay face up" if kind == "smoke" else "Lay face down"
        paper.text(x + width / 2, y + 50, way_up, 8, align="centre")

    for kind in kinds:
        for _ in range(MARKERS_OF_A_KIND):
            yield width, length, partial(draw, kind)
