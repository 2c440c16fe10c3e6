"""A rule's tree: every way that dice, the fields it looks at and the rules it calls send it."""

from collections.abc import Callable, Hashable
from typing import Any

from hfv.odds.columns import Column
from hfv.odds.notes import Notes
from hfv.odds.states import Write

Trail = tuple[Any, ...]  # the branch taken at each die, look-up and call on the way to somewhere
Writes = tuple[tuple[int, Write], ...]  # by place
End = tuple[Hashable, Writes]  # one way that a rule can return
# Runs a rule on fresh stand-ins. Returns its result, and the notes on the units to write back.
Run = Callable[[], tuple[Hashable, list[Notes]]]


class Fan:
    """All that the dice can lead to from one point. Ways are counted from the last call."""

    def __init__(self) -> None:
        self.looks: list[Look] = []
        self.calls: list[Call] = []
        self.ends: dict[End, int] = {}
        self.out_of = 1  # for the ends
        self.fault = ""  # why the rule could not be followed from here, if it could not

    def add_end(self, end: End, ways: int, out_of: int) -> None:
        if out_of > self.out_of:
            finer = out_of // self.out_of
            self.ends = {each: count * finer for each, count in self.ends.items()}
            self.out_of = out_of
        self.ends[end] = self.ends.get(end, 0) + ways * (self.out_of // out_of)


class Fork:
    """A point at which states part ways, and the ways of the dice that lead to it.

    A rule's tree starts with one, whose only branch is 0. `place` is that of the one unit that an
    inner rule is given, and None in the outermost rule.
    """

    def __init__(
        self, run: Run, place: int | None, trail: Trail = (), ways: int = 1, out_of: int = 1
    ) -> None:
        self.run = run
        self.place = place
        self.trail = trail
        self.ways = ways
        self.out_of = out_of
        self.branches: dict[Any, Fan] = {}


class Look(Fork):
    """It branches by the code in one column of one unit, or by one attribute of a weapon."""

    column: Column
    unit: int
    view: str | None

    def branch(self, code: int) -> Any:
        return code if self.view is None else getattr(self.column.values[code], self.view)


class InnerRule(Fork):
    """The start of the tree of one rule, given one unit and the same other arguments."""

    rule: Callable[..., object]
    answers: bool  # its caller is given its result
    repeated: bool  # it is a hit
    unit: int


class Call(Fork):
    """It branches by the result of an inner rule, which is called after a write."""

    inner: InnerRule
    write: Write
