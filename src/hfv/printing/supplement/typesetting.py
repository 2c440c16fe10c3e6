"""The supplement's colours and styles of type, and text set in them as blocks."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hfv.printing.paper import Align, Block, Colour, Face, Paper, line_height, stacked

INK: Final = "#17140f"
QUIET: Final = "#625c52"
RULED: Final = "#c9c2b4"
PANEL: Final = "#f3efe6"
RUST: Final = "#b23415"
YELLOW: Final = "#f5b81c"
HIGHLIGHT: Final = "#fdeab4"  # behind whatever has changed


class Style(Struct, frozen=True):
    face: Face
    size: float
    ink: Colour = INK


BODY: Final = Style("serif", 10)
ASIDE: Final = Style("italic", 9, QUIET)
LEAD_IN: Final = Style("bold", 7.8)
CELL: Final = Style("sans", 8)
STRONG: Final = Style("bold", 8)
CHANGED: Final = Style("bold", 8, RUST)
USUAL: Final = Style("sans", 7.5, QUIET)
LABEL: Final = Style("sans", 6.5, QUIET)

Run = tuple[str, Style]


def width_of(paper: Paper, text: str, style: Style) -> float:
    return paper.width_in(style.face, text, style.size)


def put(paper: Paper, x: float, y: float, text: str, style: Style, align: Align = "left") -> None:
    """One line, standing on `y`."""
    x -= width_of(paper, text, style) * {"left": 0, "centre": 0.5, "right": 1}[align]
    paper.write(x, y, text, style.face, style.size, style.ink)


def gap(height: float) -> Block:
    return height, lambda x, y: None


class UnderHeading(Struct, frozen=True):
    """Draws a table's row, and keeps the heading to repeat if a column begins with that row."""

    draw: Callable[[float, float], None]
    heading: Block

    def __call__(self, x: float, y: float) -> None:
        self.draw(x, y)


def under(heading: Block | None, block: Block) -> Block:
    height, draw = block
    return height, UnderHeading(draw, heading) if heading else draw


def heading_over(block: Block) -> Block | None:
    _, draw = block
    return draw.heading if isinstance(draw, UnderHeading) else None


def followed_by(block: Block, *more: Block) -> Block:
    return under(heading_over(block), stacked([block, *more]))


def moved(block: Block, right: float) -> Block:
    (height, draw), heading = block, heading_over(block)
    return under(heading and moved(heading, right), (height, lambda x, y: draw(x + right, y)))


def _words(paper: Paper, runs: Sequence[Run], width: float) -> Iterator[Run]:
    """One that is too long for a line comes in pieces."""
    for text, style in runs:
        for word in re.findall(r"(?:\S|\N{NO-BREAK SPACE})+", text):
            # A word with a letter that its face lacks is set in another, and so must stand apart.
            own = replace(style, face=paper.face_for(word, style.face))
            if width_of(paper, word, own) <= width:
                yield word, own
                continue
            piece = ""
            for letter in word:
                if piece and width_of(paper, piece + letter, own) > width:
                    yield piece, own
                    piece = ""
                piece += letter
            yield piece, own


def _broken(paper: Paper, runs: Sequence[Run], width: float) -> list[list[Run]]:
    found: list[list[Run]] = []
    used = width
    for word, style in _words(paper, runs, width):
        wide = width_of(paper, word, style)
        if not found or used + wide > width:
            found.append([])
            used = 0
        found[-1].append((word, style))
        used += wide + width_of(paper, " ", style)
    return found


def lines(paper: Paper, width: float, *runs: Run, align: Align = "left") -> list[Block]:
    """A paragraph, as a block for each line."""
    step = line_height(max(style.size for _, style in runs))

    def draw(words: list[Run], x: float, y: float) -> None:
        alike = groupby(words, key=lambda word: word[1])
        parts = [(" ".join(word for word, _ in run) + " ", style) for style, run in alike]
        parts[-1] = parts[-1][0][:-1], parts[-1][1]
        spare = width - sum(width_of(paper, *part) for part in parts)
        x += spare * {"left": 0, "centre": 0.5, "right": 1}[align]
        for text, style in parts:
            put(paper, x, y + 0.78 * step, text, style)
            x += width_of(paper, text, style)

    return [(step, partial(draw, words)) for words in _broken(paper, runs, width)]


def fitted(
    paper: Paper, width: float, height: float, text: str, style: Style, align: Align = "left"
) -> Block:
    """All of the text, as large as it can be up to the style's size."""
    least = max(6, style.size / 3)  # below which it is better to break a word
    while True:
        block = stacked(lines(paper, width, (text, style), align=align))
        unbroken = all(width_of(paper, word, style) <= width for word in text.split())
        if block[0] <= height and (unbroken or style.size < least):
            return block
        style = replace(style, size=style.size * 0.94)
