"""Estimates from real rolls, for what is too large to work out."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from itertools import cycle, product
from math import inf
from random import Random
from time import thread_time
from typing import Final

from hfv.dice.sources import SeededDice, derive_seed
from hfv.odds.merged import merged_odds
from hfv.odds.question import Answer, Limit, M, Question, R, TooMuchWork, Untraceable
from hfv.rules.umpire import Umpire

# The same question gets the same estimate, from dice that belong to no battle.
_SEED: Final = derive_seed(0, "estimates")
# Rolls come in rounds in which the first two dice show every pair once. That never widens the
# margin, and a chance that turns on those dice alone, such as to hit, comes out exactly.
_OPENINGS: Final = tuple(product(range(1, 7), repeat=2))


class _Dealt(SeededDice):
    opening: Iterator[int] = iter(())

    def d6(self, reason: str) -> int:
        return next(self.opening, 0) or super().d6(reason)


def sampled_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    dice = _Dealt(_SEED)
    deadline = thread_time() + limit.seconds[1] if limit.seconds else inf
    rolls: list[list[tuple[R, M]]] = []
    # Shuffled, so that less than one round is still a fair sample.
    for opening in cycle(Random(_SEED).sample(_OPENINGS, len(_OPENINGS))):
        dice.opening = iter(opening)
        before, after = question.units, [copy(unit) for unit in question.units]
        result = question.run(Umpire(dice, question.book, question.turn, question.phase), after)
        places = question.places(result)
        rolls.append([(result, question.measure(before[at], after[at])) for at in places])
        if len(rolls) >= limit.samples or thread_time() > deadline:
            break
    samples = len(rolls) - len(rolls) % len(_OPENINGS) or len(rolls)
    chances = [
        {outcome: Fraction(count, samples) for outcome, count in Counter(subject).items()}
        for subject in zip(*rolls[:samples], strict=True)
    ]
    return Answer(chances, samples)


def best_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    """Exact within the limit, and otherwise sampled."""
    try:
        return merged_odds(question, limit)
    except (TooMuchWork, Untraceable):
        return sampled_odds(question, limit)
