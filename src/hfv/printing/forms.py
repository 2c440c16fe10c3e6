"""The furniture that the pages share: headings, paragraphs, tables and boxes to mark."""

from collections.abc import Sequence
from math import ceil
from typing import Final, TypeVar

from hfv.printing.paper import GREY, TINT, WIDTH, Paper, line_height

Thing = TypeVar("Thing")

LONGEST_TRACK: Final = 100
EDGE: Final = 0.3  # keeps the thickness of an outline inside the margin


def section(paper: Paper, title: str, advice: str, room: float = 12) -> None:
    """A heading, on a page that has this much room beneath it."""
    paper.make_room(9 + room)
    paper.y += paper.spaced(8.6)
    paper.text(0, paper.y - 1.6, title, 10, bold=True)
    x = paper.measure(title, 10, bold=True) + 3
    size = min(7.5, (WIDTH - x) / paper.measure(advice or " ", 1))
    paper.text(x, paper.y - 1.6, advice, size)


def paragraph(paper: Paper, text: str, size: float, x: float = 0, bold: bool = False) -> None:
    """From `x` to the right margin, over as many pages as it takes."""
    for line in paper.wrap(text, WIDTH - x, size, bold):
        paper.make_room(line_height(size))
        paper.text(x, paper.y + 0.8 * line_height(size), line, size, bold)
        paper.y += line_height(size)


def run_in(paper: Paper, lead: str, text: str, size: float) -> None:
    """A paragraph that hangs from a few bold words, or follows them if they are long."""
    indent = paper.measure(f"{lead} ", size, bold=True)
    if indent > WIDTH / 2:
        paragraph(paper, lead, size, bold=True)
        indent = 4
    else:
        paper.make_room(line_height(size))
        paper.text(0, paper.y + 0.8 * line_height(size), lead, size, bold=True)
    paragraph(paper, text, size, indent)


def in_rows(things: Sequence[Thing], most: int) -> list[Sequence[Thing]]:
    """As few rows as will hold them, and about as many in each."""
    if not things:
        return []
    each = ceil(len(things) / ceil(len(things) / most))
    return [things[first : first + each] for first in range(0, len(things), each)]


def table(paper: Paper, columns: dict[str, float], rows: Sequence[Sequence[str]]) -> None:
    """`columns` gives each heading's width. The headings come again on each new page."""
    size, step = 8, line_height(8)

    def draw(cells: list[list[str]], heading: bool = False) -> None:
        x, height = 0.0, max(map(len, cells)) * step + 1.2
        if heading:
            paper.box(EDGE, paper.y, WIDTH - 2 * EDGE, height, 0, TINT)
        for lines, width in zip(cells, columns.values(), strict=True):
            for number, line in enumerate(lines):
                paper.text(x + 1, paper.y + 0.6 + (number + 0.8) * step, line, size, bold=not x)
            x += width
        paper.y += height
        paper.line((EDGE, paper.y), (WIDTH - EDGE, paper.y), 0.1, GREY)

    headed = 0
    for row in rows:
        widths = enumerate(columns.values())
        cells = [paper.wrap(row[at], width - 2, size, bold=not at) for at, width in widths]
        paper.make_room((max(map(len, cells)) + 2) * step)
        if headed != paper.pdf.page:
            headed = paper.pdf.page
            draw([[heading] for heading in columns], heading=True)
        draw(cells)


def numbered(paper: Paper, x: float, y: float, width: float, height: float, number: int) -> None:
    paper.box(x, y, width, height)
    paper.fit(x + 0.2, y, width - 0.4, height, str(number), 7.5, align="centre")


def track(paper: Paper, numbers: Sequence[int], shaded: Sequence[int] = ()) -> None:
    """Rows of boxes to cross off."""
    across, height = 25, 6
    width = (WIDTH - 2 * EDGE) / across
    for first in range(0, len(numbers), across):
        paper.make_room(height)
        for column, number in enumerate(numbers[first : first + across]):
            if number in shaded:
                paper.box(EDGE + column * width, paper.y, width, height, 0.6, TINT)
            numbered(paper, EDGE + column * width, paper.y, width, height, number)
        paper.y += height


def cross_off(paper: Paper, x: float, y: float, width: float, height: float) -> None:
    paper.line((x, y), (x + width, y + height), 0.35)
    paper.line((x + width, y), (x, y + height), 0.35)


def tick(
    paper: Paper,
    x: float,
    y: float,
    label: str,
    size: float,
    side: float = 2.8,
    ticked: bool = False,
) -> float:
    """A box and its label. Returns the width of both."""
    paper.box(x, y, side, side)
    if ticked:
        cross_off(paper, x, y, side, side)
    paper.text(x + side + 1, y + side - 0.35, label, size)
    return side + 1 + paper.measure(label, size)
