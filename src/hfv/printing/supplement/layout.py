"""The supplement's pages: the masthead, the footer, and flowing blocks down columns."""

from collections.abc import Callable, Sequence
from typing import Final

from hfv.art.template import SideLook
from hfv.model.unit import Unit
from hfv.printing.paper import WHITE, WIDTH, Block, Paper, stacked
from hfv.printing.pictures import draw_unit
from hfv.printing.supplement.typesetting import (
    INK,
    LABEL,
    RULED,
    RUST,
    YELLOW,
    Style,
    fitted,
    followed_by,
    gap,
    heading_over,
    put,
    width_of,
)

GUTTER: Final = 8
COLUMN: Final = (WIDTH - GUTTER) / 2
MASTHEAD: Final = 50
BETWEEN: Final = 3.5  # items
LONGEST_UNBROKEN: Final = 85
SHORTEST_IN_COLUMNS: Final = 140
KEPT_TOGETHER: Final = 4  # the first blocks of a longer item, so that no heading stands alone

# Something to print, such as a table or a weapon. Given a width, it gives its blocks.
Item = Callable[[float], list[Block]]


class Pages(Paper):
    """Nothing here is cut out or measured, so it has no line to check the scale by."""

    _set_aside = 0.0

    def new_page(self, heading: str) -> None:
        self.height += self._set_aside
        self._set_aside = 0
        super().new_page(heading)

    def at_the_foot(self, block: Block) -> None:
        """Of this page, which is then that much shorter."""
        self._set_aside, draw = block
        self.height -= self._set_aside
        draw(0, self.height)

    def footer(self) -> None:
        y = self.height + 5
        self.line((0.1, y), (WIDTH - 0.1, y), 0.2, RULED)
        _, name = fitted(self, 112, 5.5, self.heading, Style("bold", 6.5))
        name(0, y + 0.9)
        put(self, WIDTH - 10, y + 3.1, "An unofficial fan work for Dark Future", LABEL, "right")
        self.box(WIDTH - 8, y, 8, 5, 0, INK)
        put(self, WIDTH - 4, y + 3.5, str(self.pdf.page), Style("bold", 8, WHITE), "centre")


def _stripes(paper: Paper, x: float, y: float, width: float, height: float) -> None:
    paper.box(x, y, width, height, 0, YELLOW)
    for step in range(int((width - 2.2 * height) / (2.4 * height)) + 1):
        left, right = (x + (2.4 * step + along) * height for along in (0, 1.2))
        foot = y + height
        paper.shape([(left, foot), (left + height, y), (right + height, y), (right, foot)], 0, INK)


def masthead(paper: Paper, title: str, byline: str, cover: Unit, look: SideLook) -> None:
    paper.box(0, 0, WIDTH, MASTHEAD, 0, INK)
    paper.shape([(142, 0), (WIDTH, 0), (WIDTH, MASTHEAD), (128, MASTHEAD)], 0, YELLOW)
    scale = 14 if cover.profile.on_foot else 5.1
    draw_unit(paper, cover, look, (163, MASTHEAD / 2), scale, -28)
    put(paper, 7, 9, "HUMANOID FIGHTING VEHICLES", Style("bold", 9, YELLOW))
    height, draw = fitted(paper, 122, 28, title, Style("slanted", 38, WHITE))
    draw(7, 11.5 + (28 - height) / 2)
    _, draw = fitted(paper, 118, 7.5, byline, Style("italic", 11, WHITE))
    draw(7, 41.2)
    _stripes(paper, 0, MASTHEAD + 0.8, WIDTH, 2.6)
    paper.y = MASTHEAD + 8


def headed(paper: Paper, title: str, items: Sequence[Item]) -> list[Item]:
    """A section, or nothing if it has no items. Its heading is part of the first."""

    def first(width: float) -> list[Block]:
        def draw(x: float, y: float) -> None:
            style = Style("slanted", 13, RUST)
            put(paper, x, y + 6, title.upper(), style)
            used = width_of(paper, title.upper(), style) + 2.5
            _stripes(paper, x + used, y + 3.5, width - used, 1.6)

        opening, *rest = items[0](width)
        return [stacked([(8.5, draw), opening]), *rest]

    return [first, *items[1:]] if items else []


def _unbroken(items: Sequence[Item], width: float) -> list[Block]:
    """The blocks between which a column may end."""
    found = []
    for item in items:
        *blocks, last = item(width)
        blocks.append(followed_by(last, gap(BETWEEN)))
        kept = len(blocks) if stacked(blocks)[0] <= LONGEST_UNBROKEN else KEPT_TOGETHER
        found += [stacked(blocks[:kept]), *blocks[kept:]]
    return found


def _taken(blocks: Sequence[Block], room: float) -> int:
    """How many fit. The gap after the last need not."""
    for number, (height, _) in enumerate(blocks):
        if (room := room - height) < -BETWEEN / 2:
            return number
    return len(blocks)


def _continued(blocks: Sequence[Block]) -> list[Block]:
    """As they are at the top of a column, where a table that goes on repeats its heading."""
    if blocks and (heading := heading_over(blocks[0])):
        return [stacked([heading, blocks[0]]), *blocks[1:]]
    return [*blocks]


def across(paper: Paper, items: Sequence[Item]) -> None:
    for block in _unbroken(items, WIDTH):
        paper.make_room(block[0] - BETWEEN / 2)
        height, draw = block if paper.y else _continued([block])[0]
        draw(0, paper.y)
        paper.y += height


def in_columns(paper: Paper, items: Sequence[Item]) -> None:
    """Two to a page, and the last two as level as they can be. Very little goes across."""
    blocks = _unbroken(items, COLUMN)
    if stacked(blocks)[0] < SHORTEST_IN_COLUMNS:
        across(paper, items)
        return
    while blocks:
        if len(blocks) == 1 == len(_unbroken(items[-1:], COLUMN)):
            across(paper, items[-1:])  # rather than leave a column empty
            return
        room = paper.height - paper.y
        left = _taken(blocks, room) or int(paper.y == 0)  # one too tall for any page goes alone
        both = left + _taken(_continued(blocks[left:]), room)
        if both == len(blocks):
            left = min(range(left, 0, -1), key=lambda at: _taller(blocks[:at], blocks[at:]))
        stacked(blocks[:left])[1](0, paper.y)
        stacked(_continued(blocks[left:both]))[1](COLUMN + GUTTER, paper.y)
        paper.y += _taller(blocks[:left], blocks[left:both])
        if blocks := _continued(blocks[both:]):
            paper.new_page(paper.heading)


def _taller(left: Sequence[Block], right: Sequence[Block]) -> float:
    return max(stacked(left)[0], stacked(_continued(right))[0])
