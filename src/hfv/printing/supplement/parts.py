"""What the supplement's items are made of: headings, tables and strips of figures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Final

from msgspec import Struct

from hfv.art.template import SideLook
from hfv.catalogue.house_changes import Change
from hfv.model.unit import Unit
from hfv.printing.forms import in_rows
from hfv.printing.paper import WHITE, Align, Block, Colour, Paper, stacked
from hfv.printing.pictures import draw_unit
from hfv.printing.supplement.typesetting import (
    CHANGED,
    HIGHLIGHT,
    INK,
    LABEL,
    PANEL,
    QUIET,
    RULED,
    RUST,
    Run,
    Style,
    fitted,
    followed_by,
    gap,
    lines,
    moved,
    put,
    under,
    width_of,
)

PAD: Final = 1.3
HEAD: Final = Style("bold", 7, WHITE)
FIGURE_WIDTH: Final = 12.5  # the least
PIPS: Final = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # on a 3 by 3 grid
DIE: Final = 3.4

# Text, or a drawing that is told how wide its column is.
Cell = Run | Callable[[float], Block]


class Column(Struct, frozen=True):
    head: str
    width: float = 0  # 0 for a share of what the others leave
    align: Align = "left"


class Row(Struct, frozen=True):
    cells: Sequence[Cell]
    changed: bool = False
    group: str = ""  # the first row of each has it as a heading


class Figure(Struct, frozen=True):
    label: str
    value: str
    usual: str = ""  # if it has changed


def heading(paper: Paper, width: float, name: str, tag: str = "", size: float = 10) -> Block:
    """The tag says whether the thing is new or changed."""
    style = Style("bold", 5.8, WHITE)
    room = width_of(paper, tag.upper(), style) + 2.6 if tag else 0
    height, title = stacked(lines(paper, width - room - 2, (name, Style("bold", size))))

    def draw(x: float, y: float) -> None:
        title(x, y)
        if tag:
            paper.box(x + width - room, y + 0.5, room, 3.3, 0, RUST if tag == "new" else QUIET)
            put(paper, x + width - room / 2, y + 2.9, tag.upper(), style, "centre")

    return height + 0.8, draw


def table(
    paper: Paper, width: float, columns: Sequence[Column], rows: Sequence[Row]
) -> list[Block]:
    spare = width - sum(column.width for column in columns)
    sharing = sum(not column.width for column in columns)
    widths = [column.width or spare / sharing for column in columns]

    def row_of(cells: Sequence[Cell], fill: Colour | None) -> Block:
        blocks = [
            cell(wide - 2 * PAD)
            if callable(cell)
            else stacked(lines(paper, wide - 2 * PAD, cell, align=column.align))
            for cell, column, wide in zip(cells, columns, widths, strict=True)
        ]
        height = max(tall for tall, _ in blocks) + 1.7

        def draw(x: float, y: float) -> None:
            if fill:
                paper.box(x, y + 0.05, width, height - 0.05, 0, fill)
            paper.line((x + 0.1, y + height), (x + width - 0.1, y + height), 0.15, RULED)
            for (tall, draw_cell), wide in zip(blocks, widths, strict=True):
                draw_cell(x + PAD, y + (height - tall) / 2)
                x += wide

        return height, draw

    heads = row_of([(column.head, HEAD) for column in columns], INK)
    blocks, group, repeated = [heads], "", heads
    for row in rows:
        block = row_of(row.cells, HIGHLIGHT if row.changed else None)
        if row.group == group:
            blocks.append(under(repeated, block))
        else:
            group, band = row.group, (4, partial(_group, paper, row.group, width))
            blocks.append(under(heads, stacked([band, block])))
            repeated = stacked([heads, band])
    blocks[-1] = followed_by(blocks[-1], gap(1))
    return [stacked(blocks[:2]), *blocks[2:]]


def _group(paper: Paper, name: str, width: float, x: float, y: float) -> None:
    paper.box(x, y + 0.05, width, 3.95, 0, PANEL)
    put(paper, x + PAD, y + 2.9, name.upper(), Style("bold", 6.2, QUIET))


def over(paper: Paper, upper: Run, lower: Run, align: Align) -> Cell:
    def cell(width: float) -> Block:
        return stacked(
            [line for run in (upper, lower) for line in lines(paper, width, run, align=align)]
        )

    return cell


def dice(paper: Paper, faces: Sequence[int]) -> Cell:
    def draw(x: float, y: float) -> None:
        for face in faces:
            paper.box(x, y, DIE, DIE, 0.2, WHITE)
            for down, along in (divmod(int(pip), 3) for pip in PIPS[face]):
                paper.disc((x + DIE * (along + 1) / 4, y + DIE * (down + 1) / 4), 0.33, INK)
            x += DIE + 0.7

    return lambda width: (DIE, draw)


def strips(paper: Paper, width: float, figures: Sequence[Figure]) -> Iterator[Block]:
    """Side by side, each under its label, on as few rows as will hold them."""

    def needs(figure: Figure) -> float:
        texts = (figure.label, LABEL), (figure.value, Style("bold", 9)), (_was(figure), LABEL)
        return min(width / 2, max(FIGURE_WIDTH, *(width_of(paper, *each) + 2 for each in texts)))

    choices = (in_rows(figures, most) for most in range(len(figures), 0, -1))
    for part in next(
        rows for rows in choices if all(sum(map(needs, row)) <= width for row in rows)
    ):
        spare = (width - sum(map(needs, part))) / len(part)
        height = 9 + 2.4 * any(figure.usual for figure in part)
        widths = [needs(figure) + spare for figure in part]
        yield height + 0.5, partial(_strip, paper, part, widths, height)


def _was(figure: Figure) -> str:
    return f"was {figure.usual}" if figure.usual else ""


def _strip(
    paper: Paper, figures: Sequence[Figure], widths: list[float], height: float, x: float, y: float
) -> None:
    for number, (figure, width) in enumerate(zip(figures, widths, strict=True), 1):
        inner = width - 0.5 * (number < len(figures))
        paper.box(x, y, inner, height, 0, HIGHLIGHT if figure.usual else PANEL)
        value = Style("bold", 9, CHANGED.ink if figure.usual else INK)
        for text, style, top, room in (
            (figure.label, LABEL, 0.9, 3),
            (figure.value, value, 4.1, 4),
            (_was(figure), LABEL, 8, 3),
        ):
            fitted(paper, inner - 1, room, text, style, "centre")[1](x + 0.5, y + top)
        x += width


def beside_picture(
    paper: Paper, unit: Unit, look: SideLook, side: float, blocks: Sequence[Block]
) -> list[Block]:
    """The blocks, to the right of a square picture of the unit."""
    indented = [moved(block, side * 1.09) for block in blocks]
    bottoms = accumulate(height for height, _ in blocks)
    level = 1 + sum(bottom < side for bottom in bottoms)
    height, draw_text = stacked(indented[:level])

    def draw(x: float, y: float) -> None:
        paper.box(x, y, side, side, 0, PANEL)
        for line in range(1, 8):
            along = side * line / 8
            paper.line((x + along, y), (x + along, y + side), 0.15, WHITE)
            paper.line((x, y + along), (x + side, y + along), 0.15, WHITE)
        scale = side / (4.2 if unit.profile.on_foot else 9.6)
        draw_unit(paper, unit, look, (x + side / 2, y + side / 2), scale)
        draw_text(x, y)

    return [(max(side + 1, height), draw), *indented[level:]]


def tag_of(change: Change) -> str:
    return "new" if change.new else "changed"
