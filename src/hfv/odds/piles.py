"""Splitting a unit's states by the value of a field, and adding them up again."""

from collections import defaultdict
from functools import reduce
from operator import and_, or_

from hfv.odds.effort import Effort
from hfv.odds.states import NO_WRITE, Packing, Spread, Write


class Part:
    """Some states of one unit. It keeps each split, since many branches look at the same field."""

    def __init__(self, states: Spread, mixed: int | None = None) -> None:
        self.states = states
        self.lapsed = False  # they hold nothing that has ceased to matter
        self.first = next(iter(states))
        self._mixed = 0 if len(states) == 1 else mixed  # they agree on every other bit
        self._splits: dict[int, list[tuple[int, Part]]] = {}

    def split(self, bits: int, effort: Effort) -> list[tuple[int, "Part"]]:
        states = self.states
        if self._mixed is None:
            self._mixed = reduce(or_, states) ^ reduce(and_, states)
        if not bits & self._mixed:
            return [(self.first & bits, self)]
        if bits not in self._splits:
            effort.spend(len(states))
            pieces: dict[int, Spread] = defaultdict(dict)
            for state, ways in states.items():
                pieces[state & bits][state] = ways
            mixed = self._mixed & ~bits
            if len(pieces) == 1:
                self._mixed = mixed
                return [(code, self) for code in pieces]
            self._splits[bits] = [(code, Part(some, mixed)) for code, some in pieces.items()]
        return self._splits[bits]


# States that are not yet added up: parts, each with a write still to make, some ways, and what
# those are out of. Adding up is most of the work, so it waits until a rule must look at them.
Pile = list[tuple[Part, Write, int, int]]


def scaled(pile: Pile, ways: int, out_of: int) -> Pile:
    return [(part, write, count * ways, of * out_of) for part, write, count, of in pile]


def added_up(pile: Pile, packing: Packing, effort: Effort) -> tuple[Part, int, int]:
    """The sum, its ways, and what those are out of."""
    part, write, ways, common = pile[0]
    if len(pile) == 1:
        if write == NO_WRITE:
            return part, ways, common
        effort.spend(len(part.states))
        return Part(packing.pour(part.states, write, 1, {})), ways, common
    common = max([out_of for _, _, _, out_of in pile])
    owed: dict[tuple[Part, Write], int] = {}
    for part, write, ways, out_of in pile:
        owed[part, write] = owed.get((part, write), 0) + ways * (common // out_of)
    states: Spread = {}
    steps = 0
    for (part, write), ways in owed.items():
        steps += len(part.states)
        packing.pour(part.states, write, ways, states)
    effort.spend(steps)
    return Part(states), 1, common
