"""Estimates from real rolls, for what is too large to work out."""

from collections import Counter, defaultdict
from copy import copy
from fractions import Fraction
from time import thread_time
from typing import Final

from hfv.dice.sources import SeededDice, derive_seed
from hfv.odds.merged import merged_odds
from hfv.odds.packing import TooMuchWork
from hfv.odds.question import Answer, Limit, M, Question, R
from hfv.rules.umpire import Umpire

# The same question gets the same estimate, from dice that belong to no battle.
_SEED: Final = derive_seed(0, "estimates")


def sampled_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    dice = SeededDice(_SEED)
    deadline = thread_time() + limit.seconds[1] if limit.seconds else None
    tallies: dict[int, Counter[tuple[R, M]]] = defaultdict(Counter)
    samples = 0
    while not samples or (samples < limit.samples and not (deadline and thread_time() > deadline)):
        samples += 1
        units = [copy(unit) for unit in question.units]
        result = question.run(Umpire(dice, question.book, question.turn, question.phase), units)
        for subject, place in enumerate(question.places(result)):
            tallies[subject][result, question.measure(question.units[place], units[place])] += 1
    chances = [
        {outcome: Fraction(count, samples) for outcome, count in tally.items()}
        for tally in tallies.values()
    ]
    return Answer(chances, samples)


def best_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    """Exact within the limit, and otherwise sampled."""
    try:
        return merged_odds(question, limit)
    except TooMuchWork:
        pass  # leave the block first, so that the half-made tables are freed
    return sampled_odds(question, limit)
