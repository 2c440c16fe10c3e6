"""A table, and how figures are written in its cells."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from hfv.playtest.intervals import Estimate


class Figure(Struct, frozen=True):
    value: str
    interval: str  # empty if it has none

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


Cell = str | Figure


class Table(Struct):
    """The first column names the row, and the rest are figures."""

    id: str
    title: str
    header: list[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    rules: list[str] = []  # the id of each row's rule, if its rows are rules


def _figure(estimate: Estimate, write: Callable[[float], str], unit: str = "") -> Figure:
    low, high = ("?" if end is None else write(end) for end in (estimate.low, estimate.high))
    known = estimate.low is not None or estimate.high is not None
    return Figure(write(estimate.value) + unit, f"{low} to {high}" if known else "")


def as_figure(cell: Cell) -> Figure:
    return cell if isinstance(cell, Figure) else Figure(cell, "")


def percent(estimate: Estimate) -> Figure:
    return _figure(estimate, lambda value: f"{100 * value:.1f}", "%")


def points(estimate: Estimate) -> Figure:
    """A change in a rate, in percentage points."""
    return _figure(estimate, lambda value: f"{100 * value:+z.1f}")


def number(estimate: Estimate, style: str = ".2f") -> Figure:
    return _figure(estimate, lambda value: format(value, style))
