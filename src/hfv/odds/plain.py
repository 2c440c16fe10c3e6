"""Plain enumeration: one run of the rule for every sequence of dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.branching import BranchingDice
from hfv.rules.umpire import Umpire

T = TypeVar("T", bound=Hashable)


def exact_odds(book: Rulebook, run: Callable[[Umpire], T]) -> dict[T, Fraction]:
    """The chance of each result of `run`, which must set up its own units afresh each time."""
    dice = BranchingDice()
    ways_to: dict[tuple[T, int], int] = defaultdict(int)
    for result, ways, out_of in dice.explore(lambda: run(Umpire(dice, book))):
        ways_to[result, out_of] += ways
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (result, out_of), ways in ways_to.items():
        chances[result] += Fraction(ways, out_of)
    return dict(chances)
