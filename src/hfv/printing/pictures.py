"""The screen's art, on paper."""

from typing import Any

from msgspec.structs import asdict

from hfv.art.drawing import draw
from hfv.art.template import SideLook
from hfv.battle.view import describe
from hfv.model.unit import Unit
from hfv.printing.paper import Paper, Point


def likeness(unit: Unit) -> dict[str, Any]:
    """The fields that a page would draw it from."""
    seen = describe(unit, 1, own=False)
    weapons = [
        asdict(armament.weapon) | asdict(view)
        for armament, view in zip(unit.weapons, seen.weapons, strict=True)
    ]
    return asdict(seen) | {"weapons": weapons}


def draw_unit(
    paper: Paper, unit: Unit, look: SideLook, centre: Point, scale: float, heading: int = 0
) -> None:
    """`scale` is in millimetres to its centimetre."""
    paper.picture(draw("unit", look, likeness(unit) | {"on_paper": True}), centre, scale, heading)


def draw_emblem(paper: Paper, look: SideLook, centre: Point, width: float) -> None:
    paper.picture(draw("emblem", look, {"ink": "#000"}), centre, width / 2)


def draw_badge(paper: Paper, look: SideLook, x: float, y: float, width: float) -> None:
    """A side's emblem on a square of its colour."""
    paper.box(x, y, width, width, 0.2, look.paint)
    draw_emblem(paper, look, (x + width / 2, y + width / 2), width * 0.65)
