"""A lab result: what was found, and a bar with its interval for each figure."""

from functools import partial
from typing import Final

from hfv.printing.lab_result import LabBar, LabChart, LabResult
from hfv.printing.paper import WHITE, Block, Paper
from hfv.printing.supplement.layout import Item
from hfv.printing.supplement.parts import Cell, Column, Row, heading, table
from hfv.printing.supplement.typesetting import (
    ASIDE,
    BODY,
    CELL,
    INK,
    PANEL,
    RUST,
    STRONG,
    USUAL,
    YELLOW,
    followed_by,
    gap,
    lines,
)

BAR: Final = 3.4


def lab_items(paper: Paper, result: LabResult) -> list[Item]:
    def opening(width: float) -> list[Block]:
        rules = f"the rule set {result.rule_set}" if result.rule_set else "the stock rules"
        battles = f"{result.battles:,} battle{'s' * (result.battles != 1)}"
        seed = f", from seed {result.seed}" * bool(result.seed)
        note = f"Bots fought these battles, and people will play differently. {battles}{seed}"
        blocks = [heading(paper, width, result.title, size=11)]
        blocks += lines(paper, width, (f"{note}. On trial: {rules}.", ASIDE))
        for finding in result.findings:
            blocks += [gap(1.2), *lines(paper, width, (finding, BODY))]
        return blocks

    charts = [partial(_chart, paper, chart) for chart in result.charts]
    if not charts:
        return [opening]
    return [lambda width: [*opening(width), gap(2.5), *charts[0](width)], *charts[1:]]


def _said(chart: LabChart, figure: float | None) -> str:
    if figure is None:
        return "?"
    if chart.unit == "share":
        return f"{figure:.0%}"
    if chart.unit == "dollars":
        return f"{'-' * (figure < 0)}${abs(figure):,.0f}"
    return f"{figure:,.2f}".rstrip("0").rstrip(".")


def _chart(paper: Paper, chart: LabChart, width: float) -> list[Block]:
    figures = [n for bar in chart.bars for n in (bar.value, bar.low, bar.high, bar.against) if n]
    ends = min([0, *figures]), max([1 if chart.unit == "share" else 1e-9, *figures])
    compared = any(bar.against is not None for bar in chart.bars)
    columns = [Column(chart.title, 56), Column(""), Column("Result", 21, "right")]
    columns.append(Column("95% interval", 36 if chart.unit == "dollars" else 25, "right"))
    columns += [Column(chart.against or "Against", 23, "right")] * compared
    rows = []
    for bar in chart.bars:
        has_interval = bar.low is not None or bar.high is not None
        interval = f"{_said(chart, bar.low)} to {_said(chart, bar.high)}" * has_interval
        cells: list[Cell] = [(bar.label, CELL), partial(_bar, paper, bar, *ends)]
        cells += [(_said(chart, bar.value), STRONG), (interval, USUAL)]
        cells += [("" if bar.against is None else _said(chart, bar.against), CELL)] * compared
        rows.append(Row(cells))
    key = "The line across a bar is its interval."
    key += " The diamond is the figure in the last column." * compared
    *body, last = table(paper, width, columns, rows)
    return [*body, followed_by(last, *lines(paper, width, (key, ASIDE)))]


def _bar(paper: Paper, bar: LabBar, least: float, most: float, width: float) -> Block:
    def draw(x: float, y: float) -> None:
        def at(figure: float) -> float:
            return x + width * (figure - least) / (most - least)

        middle = y + BAR / 2
        paper.box(x, y, width, BAR, 0, PANEL)
        paper.box(min(at(0), at(bar.value)), y, abs(at(bar.value) - at(0)), BAR, 0, YELLOW)
        if ends := [at(end) for end in (bar.low, bar.high) if end is not None]:
            low = at(least if bar.low is None else bar.low)
            paper.line(
                (low, middle), (at(most if bar.high is None else bar.high), middle), 0.3, INK
            )
        for end in ends:
            paper.line((end, y + 0.8), (end, y + BAR - 0.8), 0.3, INK)
        if bar.against is not None:
            mark = at(bar.against)
            corners = [(mark, y - 0.1), (mark + 1.4, middle), (mark, y + BAR + 0.1)]
            paper.shape([*corners, (mark - 1.4, middle)], 0.2, RUST, WHITE)

    return BAR, draw
