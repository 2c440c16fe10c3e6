"""A rule's tree: every way that dice, the fields it looks at and the rules it calls send it."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from hfv.odds.packing import Column, Write

Trail = tuple[Any, ...]  # the branch taken at each die, look-up and call on the way to somewhere
Writes = tuple[tuple[int, Write], ...]  # by place
End = tuple[Hashable, Writes]  # one way that a rule can return
# Runs a rule on fresh stand-ins. Returns its result, and the units to write back.
Run = Callable[[], tuple[Hashable, Sequence[Any]]]


class Fan:
    """All that the dice can lead to from one point. Ways are counted from the last call."""

    __slots__ = ("calls", "ends", "looks", "only_returns", "out_of")

    def __init__(self) -> None:
        self.looks: list[Look] = []
        self.calls: list[Call] = []
        self.ends: dict[End, int] = {}
        self.out_of = 1  # for the ends
        self.only_returns: End | None = None  # if that is certain, and nothing is written

    def add_end(self, end: End, ways: int, out_of: int) -> None:
        if out_of > self.out_of:
            finer = out_of // self.out_of
            self.ends = {each: count * finer for each, count in self.ends.items()}
            self.out_of = out_of
        self.ends[end] = self.ends.get(end, 0) + ways * (self.out_of // out_of)


class Fork:
    """A point at which states part ways. A rule's tree starts with one, whose only branch is 0."""

    __slots__ = ("branches", "run", "trail")

    def __init__(self, run: Run, trail: Trail = ()) -> None:
        self.run = run
        self.trail = trail
        self.branches: dict[Any, Fan] = {}


class Look(Fork):
    """It branches by the value of one field of one unit."""

    __slots__ = ("column", "place")

    def __init__(self, run: Run, trail: Trail, place: int, column: Column) -> None:
        Fork.__init__(self, run, trail)
        self.place = place
        self.column = column


class InnerRule(Fork):
    """The start of the tree of one rule, given one unit and the same other arguments."""

    __slots__ = ("place", "rule")

    def __init__(self, run: Run, rule: Callable[..., Any], place: int) -> None:
        Fork.__init__(self, run)
        self.rule = rule
        self.place = place


class Call(Fork):
    """It branches by the result of an inner rule, which is called after a write."""

    __slots__ = ("inner", "out_of", "ways", "write")

    def __init__(
        self, run: Run, trail: Trail, inner: InnerRule, write: Write, ways: int, out_of: int
    ) -> None:
        Fork.__init__(self, run, trail)
        self.inner = inner
        self.write = write
        self.ways = ways
        self.out_of = out_of
