"""Holding exact odds to their work limit."""

from math import inf
from time import thread_time
from typing import Final

from hfv.odds.question import Limit, TooMuchWork

_BETWEEN_LOOKS_AT_THE_CLOCK: Final = 1000  # steps
# Compiled code has no recursion limit of its own, so whatever recurses counts its depth.
DEEPEST: Final = 200
ENDLESS: Final = "the rules may set each other off without end"


class Effort:
    """Counts the steps spent on exact odds, and raises TooMuchWork past the limit."""

    def __init__(self, limit: Limit) -> None:
        self.steps = self._next_check = 0
        self._most_steps = limit.steps
        self._deadline = thread_time() + limit.seconds[0] if limit.seconds else inf

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._next_check:
            self.check()

    def check(self) -> None:
        self._next_check = self.steps + _BETWEEN_LOOKS_AT_THE_CLOCK
        late = self._deadline < inf and thread_time() > self._deadline
        if late or self.steps > self._most_steps:
            raise TooMuchWork
