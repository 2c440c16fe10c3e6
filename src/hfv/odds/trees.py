"""A rule's tree: every way that dice, the fields it looks at and the rules it calls send it."""

from collections.abc import Callable, Hashable
from typing import Any, cast

from hfv.odds.columns import Column, WeaponColumn
from hfv.odds.states import Write

Rule = Callable[..., object]


class End:
    """One way that a rule can return."""

    def __init__(self, result: Hashable, write: Write, ways: int, out_of: int) -> None:
        self.result = result
        self.write = write
        self.ways = ways
        self.out_of = out_of


class Fan:
    """All that the dice can lead to from one point. Ways are counted from the last call."""

    def __init__(self) -> None:
        # Most fans hold just one thing, and an empty tuple costs nothing to make.
        self.looks: tuple[Look, ...] = ()
        self.calls: tuple[Call, ...] = ()
        self.ends: tuple[End, ...] = ()
        self.fault = ""  # why the rule could not be followed from here, if it could not


class Fork:
    """A point at which states part ways, and the ways of the dice that lead to it.

    A rule's tree starts with one, whose only branch is 0.
    """

    def __init__(
        self, within: "InnerRule | None", trail: list[Any], ways: int = 1, out_of: int = 1
    ) -> None:
        self.within = within  # None at a tree's start, and in the outermost rule
        self.ways = ways
        self.out_of = out_of
        self.branches: dict[Any, Fan] = {}
        # The branch taken at each die, look-up and call on the way. The run goes on adding to it.
        self._trail = trail
        self._depth = len(trail)

    def trail_to(self, branch: Any) -> list[Any]:
        trail = self._trail[: self._depth]
        trail.append(branch)
        return trail


class Look(Fork):
    """It branches by the code in one column of one unit, or by one attribute of a weapon."""

    column: Column
    unit: int
    view: str | None

    def branch(self, code: int) -> Any:
        return code if self.view is None else getattr(self.column.values[code], self.view)

    def known_branches(self) -> list[Any]:
        """Those of all the values known so far. New ones join at the end."""
        column, view = self.column, self.view
        return column.known if view is None else cast(WeaponColumn, column).shown(view)


class InnerRule(Fork):
    """The start of the tree of one rule, given one unit and the same other arguments."""

    rule: Rule
    unit: int
    facts: tuple[Any, ...]
    turn: int
    phase: int
    answers: bool  # its caller is given its result
    repeated: bool  # it is a hit


class Call(Fork):
    """It branches by the result of an inner rule, which is called after a write."""

    inner: InnerRule
    write: Write


def merged_ends(ends: list[End]) -> list[End]:
    """With those that have the same result and write added together."""
    if len(ends) == 1:
        return ends
    common = max([end.out_of for end in ends], default=1)
    merged: dict[object, End] = {}
    for end in ends:
        total = merged.setdefault((end.result, end.write), End(end.result, end.write, 0, common))
        total.ways += end.ways * (common // end.out_of)
    return list(merged.values())
