"""The furniture that the pages share: headings and tick boxes."""

from typing import Final

from hfv.printing.paper import Paper

EDGE: Final = 0.3  # keeps the thickness of an outline inside the margin


def section(paper: Paper, title: str, advice: str, room: float = 12) -> None:
    """A heading, on a page that has this much room beneath it."""
    paper.make_room(9 + room)
    paper.text(0, paper.y + 7, title, 10, bold=True)
    paper.text(paper.measure(title, 10, bold=True) + 3, paper.y + 7, advice, 7.5)
    paper.y += 8.6


def tick(paper: Paper, x: float, y: float, label: str, size: float, side: float = 2.8) -> float:
    """A box and its label. Returns the width of both."""
    paper.box(x, y, side, side)
    paper.text(x + side + 1, y + side - 0.35, label, size)
    return side + 1 + paper.measure(label, size)
