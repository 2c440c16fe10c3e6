"""Splitting a unit's states by the value of one field."""

from collections import defaultdict
from functools import reduce
from operator import and_, or_

from hfv.odds.question import Effort
from hfv.odds.states import Spread


class Part:
    """Some states of one unit. It keeps each split, since many branches look at the same field."""

    __slots__ = ("_mixed", "_splits", "states")

    def __init__(self, states: Spread, mixed: int | None = None) -> None:
        self.states = states
        self._mixed = mixed  # they agree on every other bit
        self._splits: dict[int, list[tuple[int, Part]]] = {}

    def split(self, bits: int, effort: Effort) -> list[tuple[int, "Part"]]:
        states = self.states
        if self._mixed is None:
            self._mixed = 0 if len(states) == 1 else reduce(or_, states) ^ reduce(and_, states)
        if not bits & self._mixed or len(states) == 1:
            return [(next(iter(states)) & bits, self)]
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
