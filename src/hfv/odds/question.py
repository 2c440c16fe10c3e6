"""A question about a cascade, the work allowed for it, and its answer."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, sqrt
from typing import Final, Generic, TypeVar

from hfv.catalogue.rulebook import Rulebook
from hfv.model.unit import Unit
from hfv.rules.umpire import Umpire

R = TypeVar("R", bound=Hashable)
M = TypeVar("M", bound=Hashable)


@dataclass(frozen=True)
class Question(Generic[R, M]):
    """What are the chances of each result of `run`, with each `measure` of a unit afterwards?

    `run` is given fresh copies of `units`, and may touch no other unit. `measure` is given a unit
    before and after. `subjects` picks the units to measure from the result, by their places in
    the list; left out, it is the last. `run` reads events only through `tracing.reported`.
    """

    book: Rulebook
    units: Sequence[Unit]
    run: Callable[[Umpire, list[Unit]], R]
    measure: Callable[[Unit, Unit], M]
    subjects: Callable[[R], Sequence[int]] | None = None
    turn: int = 1
    phase: int = 1

    def places(self, result: R) -> list[int]:
        return [len(self.units) - 1] if self.subjects is None else list(self.subjects(result))


@dataclass(frozen=True)
class Limit:
    """The steps allowed for exact odds, and the rolls to sample if those run out.

    A step is about the work of adding one state's chance to another's. `seconds` of processor
    time, if given, cut each of the two attempts short.
    """

    steps: int = 15_000_000
    samples: int = 10_800
    seconds: tuple[float, float] | None = None


FULL: Final = Limit()


class TooMuchWork(Exception):
    """Exact odds would go past the work limit."""


class Untraceable(BaseException):
    """A rule does something that exact odds cannot follow. No rule's own `except` may catch it."""


class Retrace(BaseException):
    """A guess has failed and been dropped, and with it the trees that rested on it."""


class Paused(BaseException):
    """A traced run can go no further until an inner rule has been worked out."""


@dataclass(frozen=True)
class Answer(Generic[R, M]):
    """A table of chances for each subject in turn. Each totals 1."""

    chances: list[dict[tuple[R, M], Fraction]]
    samples: int = 0  # 0 if exact

    @property
    def margin(self) -> float:
        """The widest that a 95% interval on any one chance can be, rounded up."""
        return ceil(9800 / sqrt(self.samples)) / 10_000 if self.samples else 0
