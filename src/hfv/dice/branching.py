"""Dice that show every face in turn, for exact odds."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from hfv.dice.sources import Dice

T = TypeVar("T")
FAIR = (1, 1, 1, 1, 1, 1)


class BranchingDice(Dice):
    """Follows one path through a rule on each run, and the next path on the next."""

    def __init__(self) -> None:
        self.path: list[int] = []
        self.widths: list[int] = []
        self.depth = 0
        self.ways = 1
        self.out_of = 1

    def choose(self, weights: Sequence[int], total: int) -> int:
        """Take one of several weighted branches, and return its index."""
        if self.depth == len(self.path):
            self.path.append(0)
            self.widths.append(len(weights))
        branch = self.path[self.depth]
        self.depth += 1
        self.ways *= weights[branch]
        self.out_of *= total
        return branch

    def d6(self, reason: str) -> int:
        return self.choose(FAIR, 6) + 1

    def explore(self, run: Callable[[], T]) -> Iterator[tuple[T, int, int]]:
        """Yield (result, ways, out of) for every path. `run` must start afresh each time."""
        while True:
            self.depth, self.ways, self.out_of = 0, 1, 1
            result = run()
            yield result, self.ways, self.out_of
            while self.path and self.path[-1] + 1 == self.widths[-1]:
                self.path.pop()
                self.widths.pop()
            if not self.path:
                return
            self.path[-1] += 1
