"""Counters and markers to cut out, at the size that they have on the board."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final

from hfv.art.template import SideLook
from hfv.board.board import ITEM_SIZE, counter_for
from hfv.catalogue.die_text import capital
from hfv.catalogue.rulebook import Rulebook
from hfv.model.box import LANE, SPACE
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.printing.forms import EDGE
from hfv.printing.paper import BLACK, MM, TINT, WIDTH, Paper, paler, towards
from hfv.printing.pictures import draw_emblem, draw_unit

GAP: Final = 3
CUT: Final = 0.25
BAND: Final = 10  # across the rear of a counter, for the name
ROOM_FOR_ADVICE: Final = 70
MARKERS_OF_A_KIND: Final = 3

# Its width and length, and how to draw it given its top left corner.
Cutout = tuple[float, float, Callable[[float, float], None]]


def draw_counters(paper: Paper, cutouts: Iterable[Cutout]) -> None:
    paper.new_page("Counters")
    lay_out(paper, cutouts)


def lay_out(paper: Paper, cutouts: Iterable[Cutout]) -> None:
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


def unit_counters(
    paper: Paper, units: Sequence[Unit], look: SideLook, book: Rulebook
) -> Iterator[Cutout]:
    for unit in units:
        box = counter_for(unit.profile, 0, 0, 0, book.numbers)
        width, length = 2 * box.half_width / MM, 2 * box.half_length / MM
        draw = _pedestrian if unit.profile.on_foot else _vehicle
        chassis = book.chassis[unit.design.chassis].name
        yield width, length, partial(draw, paper, unit, look, chassis, width, length)


def _vehicle(
    paper: Paper,
    unit: Unit,
    look: SideLook,
    chassis: str,
    width: float,
    length: float,
    x: float,
    y: float,
) -> None:
    middle, band = x + width / 2, y + length - BAND
    paper.box(x, band, width, BAND, 0, paler(look.paint, 0.55))
    scale = min(0.76 * width / (8 if unit.profile.legs else 4), (length - BAND - 7) / 8.3)
    draw_unit(paper, unit, look, (middle, (y + 7 + band) / 2), scale)
    paper.arrowhead((middle, y + 1), 0, 6)
    # Lines from these marks cross at the centre, from which all is measured.
    for degrees, reach in ((90, width / 2), (270, width / 2), (180, length / 2 - BAND)):
        ends = (towards((middle, y + length / 2), degrees, reach - each) for each in (0, 3.5))
        paper.line(next(ends), next(ends), 0.3)
    if unit.profile.legs:
        _walker_marks(paper, unit, width, length, x, y)
    inset = 3 if unit.profile.legs else 1.2
    draw_emblem(paper, look, (x + inset + 2.8, band + BAND / 2), 5.2)
    room = width - 2 * inset - 7
    paper.fit(x + inset + 7, band + 0.4, room, 5.8, unit.name, 13, bold=True)
    paper.fit(
        x + inset + 7, band + 6.2, room, 3.4, " · ".join(filter(None, (unit.side, chassis))), 7
    )


def _walker_marks(
    paper: Paper, unit: Unit, width: float, length: float, x: float, y: float
) -> None:
    paper.text(x + width / 2 + 5, y + 5.2, "FRONT", 8, bold=True)
    if unit.posture == "fallen":
        paper.fit(x + 2, y + 1.5, width / 2 - 6.5, 5.6, "FALLEN", 13, bold=True)
        return
    for edge in (x, x + width - 1.6):  # through which nothing may pass
        paper.box(edge, y, 1.6, length, 0, BLACK)
    way = "Between the legs: in by the front or rear, never the side"
    if min(width, length) >= ROOM_FOR_ADVICE:
        paper.fit(x + 3.5, y + length - BAND - 11, width * 0.36, 10, way, 7)


def _pedestrian(
    paper: Paper,
    unit: Unit,
    look: SideLook,
    chassis: str,
    width: float,
    length: float,
    x: float,
    y: float,
) -> None:
    band = y + length * 0.68
    paper.box(x, band, width, length * 0.32, 0, paler(look.paint, 0.55))
    draw_unit(paper, unit, look, (x + width / 2, y + length * 0.36), length * 0.21)
    draw_emblem(paper, look, (x + width * 0.12, y + length * 0.12), width * 0.16)
    paper.fit(x + 0.5, band, width - 1, length * 0.32, unit.name, 8, bold=True, align="centre")


def marker(paper: Paper, kind: str, face_up: bool, place: str = "") -> Cutout:
    """`place` says where on the set-up map it goes."""
    width, length = 2 * LANE / MM, SPACE / MM

    def draw(x: float, y: float) -> None:
        if face_up:  # on the others, shading would show through from the back
            paper.box(x + 4, y + 4, width - 8, length - 8, 0, TINT)
        paper.fit(x + 5, y + 25, width - 10, 20, capital(words(kind)), 14, True, "centre")
        way_up = "Lay face up" if face_up else "Lay face down"
        paper.text(x + width / 2, y + 50, way_up, 8, align="centre")
        if place:
            paper.text(x + width / 2, y + 56, f"at {place}", 11, bold=True, align="centre")

    return width, length, draw


def spare_markers(paper: Paper, units: Sequence[Unit]) -> list[Cutout]:
    """For whatever these units can lay, and dummies for those laid face down."""
    kinds: list[str] = sorted({a.weapon.lays for u in units for a in u.weapons if a.weapon.lays})
    kinds += ["dummy"] * any(kind != "smoke" for kind in kinds)
    return [
        marker(paper, kind, kind == "smoke") for kind in kinds for _ in range(MARKERS_OF_A_KIND)
    ]


def item_counter(paper: Paper, name: str, place: str) -> Cutout:
    side = ITEM_SIZE / MM

    def draw(x: float, y: float) -> None:
        paper.box(x, y, side, side, 0, "#fbe0a1")
        paper.fit(x + 1, y + 1, side - 2, side - 6, capital(name), 8, bold=True, align="centre")
        paper.text(x + side / 2, y + side - 1.5, place, 8, align="centre")

    return side, side, draw
