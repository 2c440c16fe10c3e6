"""The charts of a report, as SVG. They are narrow enough to be read on a phone."""

import warnings
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from textwrap import fill, shorten
from typing import Any

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from msgspec import Struct

from hfv.catalogue.die_text import capital
from hfv.playtest.intervals import Estimate
from hfv.playtest.summary import Results, Summary, groups_of, sweep_of
from hfv.playtest.tables import FALL_CAUSES, Picture, comparison, short_labels

WIDTH = 4.4  # inches
MOST_BARS = 12
MOST_SWEEPS = 8
# Okabe and Ito's colours, which stay apart with any kind of colour blindness. As on the table, the
# first side is red and the second blue.
RED, BLUE = "#d55e00", "#0072b2"
COLOURS = (RED, BLUE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999933", "#f0e442")
GREY = "#8a8a8a"
PLAIN = "#b08d3c"  # for what belongs to no side
STYLE: dict[Any, Any] = {
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "savefig.transparent": True,
    "svg.fonttype": "none",  # the browser draws the letters, in any script
    "svg.hashsalt": "hfv",  # the same results give the same file
    "text.parse_math": False,  # a $ in a name is a dollar
}
ON_DARK: dict[Any, Any] = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), "#f1eadb"),
    "axes.edgecolor": "#7a715e",
    "grid.color": "#443e32",
}


class Chart(Struct):
    table: str
    title: str
    height: float
    plot: Callable[[Axes], None]

    def picture(self, dark: bool) -> Picture:
        with rc_context(STYLE | (ON_DARK if dark else {})), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = Figure((WIDTH, self.height), layout="constrained")
            self.plot(figure.add_subplot())
            drawn = BytesIO()
            figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
        return Picture(
            self.title, f"data:image/svg+xml;base64,{b64encode(drawn.getvalue()).decode()}"
        )


def pictures(summary: Summary, variant: int | None, dark: bool = False) -> dict[str, Picture]:
    """Of one variant, or with None of the comparison, by the table that each stands above."""
    if variant is None:
        charts = _comparison_charts(summary) if comparison(summary) else []
    else:
        results = (summary.variants or [summary])[variant]
        charts = _detail_charts(results) if results.battles else []
    return {chart.table: chart.picture(dark) for chart in charts}


def _comparison_charts(summary: Summary) -> list[Chart]:
    what, labels = short_labels(summary)
    varied, groups = summary.wording[-1].what, groups_of(summary.variants)
    if len(groups[0]) > 2 and len(groups) <= MOST_SWEEPS and all(map(sweep_of, groups)):
        height = 3 + 0.2 * max(len(groups), len(summary.teams))
        return [
            Chart("variants", f"Wins by the {varied}", height, partial(_sweeps, groups, varied))
        ]
    height = 0.9 + len(labels) * (0.12 + 0.2 * len(summary.teams))
    plot = partial(_variant_bars, labels, summary.variants)
    return [Chart("variants", f"{what}: wins for each", height, plot)]


def _detail_charts(results: Results) -> list[Chart]:
    falls = {FALL_CAUSES.get(cause, cause): times for cause, times in results.falls.items()}
    damage = {capital(name): each.damage for name, each in results.damage.items() if each.damage}
    charts = [
        Chart("outcomes", "Share of wins", 1 + 0.35 * len(results.teams), partial(_wins, results)),
        Chart("averages", "Battles by their length", 2.2, partial(_lengths, results.lengths)),
    ]
    for table, title, counts in ("falls", "Falls", falls), ("damage", "Points lost", damage):
        if top := {name: counts[name] / results.battles for name in list(counts)[:MOST_BARS]}:
            plot = partial(_bars, top, f"{title} a battle")
            charts.append(Chart(table, f"{title} by cause", 0.7 + 0.27 * len(top), plot))
    return charts


def _errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [each.value - (each.low or 0) for each in estimates],
        [(each.high or 1) - each.value for each in estimates],
    ]


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    wrapped = [fill(name, 24, max_lines=2, placeholder="…") for name in names]
    axes.set_yticks(range(len(names)), wrapped)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _rate_bars(axes: Axes, at: Sequence[float], rates: Sequence[Estimate], **style: Any) -> None:
    values, ink = [each.value for each in rates], rcParams["text.color"]
    axes.barh(at, values, xerr=_errors(rates), ecolor=ink, capsize=2, **style)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _legend(axes: Axes, columns: int) -> None:
    axes.figure.legend(loc="outside upper center", ncols=columns, frameon=False)


def _colours(results: Results) -> list[str]:
    """A team has the colour of its first side."""
    return [COLOURS[list(results.wins).index(team.sides[0])] for team in results.teams]


def _wins(results: Results, axes: Axes) -> None:
    rates = [*(team.win_rate for team in results.teams), results.draw_rate]
    colours = [*_colours(results), GREY]
    _rate_bars(axes, range(len(rates)), rates, color=colours, height=0.65)
    _name_rows(axes, [*(team.name for team in results.teams), "Draws"])


def _variant_bars(labels: list[str], variants: list[Results], axes: Axes) -> None:
    teams, colours = variants[0].teams, _colours(variants[0])
    height = 0.8 / len(teams)
    for number, team in enumerate(teams):
        at = [row - 0.4 + height * (number + 0.5) for row in range(len(variants))]
        rates = [one.teams[number].win_rate for one in variants]
        label = f"{shorten(team.name, 18, placeholder='…')} won"
        _rate_bars(axes, at, rates, color=colours[number], height=height, label=label)
    _name_rows(axes, labels)
    _legend(axes, 2)


def _sweeps(groups: list[list[Results]], varied: str, axes: Axes) -> None:
    """One sweep shows every team. Several show the first, a line for each."""
    teams, colours = groups[0][0].teams, _colours(groups[0][0])
    lines = [(f"{team.name} won", team.sides[0], groups[0]) for team in teams]
    if len(groups) > 1:
        given = [[each.value for each in group[0].wording[:-1]] for group in groups]
        differs = [len(set(values)) > 1 for values in zip(*given, strict=True)]
        names = [", ".join(v for v, d in zip(each, differs, strict=True) if d) for each in given]
        first, colours = teams[0], list(COLOURS)
        lines = [(name, first.sides[0], group) for name, group in zip(names, groups, strict=True)]
        axes.set_ylabel(f"{first.name} won")
    for colour, (label, side, group) in zip(colours, lines, strict=False):
        sweep = sweep_of(group)
        steps, rates = [step for step, _ in sweep], [one.win_rates[side] for _, one in sweep]
        values = [each.value for each in rates]
        axes.errorbar(steps, values, _errors(rates), fmt="o-", color=colour, ms=4, label=label)
    axes.axhline(0.5, color=GREY, linestyle=":")
    axes.set(ylim=(-0.02, 1.02), xlabel=capital(varied))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    _legend(axes, 1 if max(len(line[0]) for line in lines) > 18 else 2)


def _lengths(lengths: dict[int, int], axes: Axes) -> None:
    axes.bar(list(lengths), list(lengths.values()), color=PLAIN)
    axes.set(xlabel="Turns", ylabel="Battles", xlim=(0, max(lengths) + 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.grid(axis="y")


def _bars(amounts: dict[str, float], unit: str, axes: Axes) -> None:
    axes.barh(range(len(amounts)), list(amounts.values()), color=PLAIN, height=0.65)
    _name_rows(axes, list(amounts))
    axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.set_xlabel(unit)
