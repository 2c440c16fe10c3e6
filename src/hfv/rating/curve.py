"""From wins and losses at many stakes, to the stake at which a design wins half.

A stake is the log of the enemies' worth for each copy of the design. The log-odds of a win are
taken to fall in a straight line as it rises. So a worth is a number of enemies matched, and not a
measure of firepower, and that is why forces.py can add up those of several units.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import exp, inf, log, log1p
from typing import NamedTuple

from hfv.playtest.intervals import TAIL

USUAL_SLOPE = 3.0
SLOPES = (0.5, 0.7, 1.0, 1.4, 1.9, 2.4, 3.0, 3.7, 4.6)  # all as likely, before the battles
WINDOW = 0.6  # stakes further than this from the answer say little, and the line bends there
REACH = 1.5  # how far from a first guess the answer is looked for
STEP = 0.005
BIN = 0.04

Result = tuple[float, float]  # a stake, and the score at it


class Curve(NamedTuple):
    """The even stake, with its 95% interval."""

    even: float
    low: float
    high: float
    slope: float

    def chance_at(self, stake: float) -> float:
        return 1 / (1 + exp(self.slope * (stake - self.even)))


def near(results: Sequence[Result], stake: float) -> list[Result]:
    """If none is within the window of it, those within the window of the nearest."""
    nearest = min(abs(each - stake) for each, _ in results)
    return [result for result in results if abs(result[0] - stake) <= nearest + WINDOW]


def guess(results: Sequence[Result]) -> float:
    """Quick, and good enough to aim the next battles by."""
    share = (sum(score for _, score in results) + 0.5) / (len(results) + 1)
    stake = sum(stake for stake, _ in results) / len(results)
    return stake + log(share / (1 - share)) / USUAL_SLOPE


def fit(results: Sequence[Result], about: float, doubt: float = inf) -> Curve:
    """The posterior, on a grid. Where numbers hardly tell, the interval is wide.

    `doubt` is how far from `about` the answer usually lies. The prior is Cauchy's, whose long tails
    leave room for a specialist.
    """
    bins: defaultdict[int, list[Result]] = defaultdict(list)
    for result in results:
        bins[round(result[0] / BIN)].append(result)
    tallies = [
        (sum(stake for stake, _ in each) / len(each), sum(score for _, score in each), len(each))
        for each in bins.values()
    ]

    def log_likelihood(even: float, slope: float) -> float:
        odds = ((slope * (even - stake), won, count) for stake, won, count in tallies)
        return sum(won * each - count * log1p(exp(each)) for each, won, count in odds)

    steps = round(REACH / STEP)
    stakes = [about + STEP * step for step in range(-steps, steps + 1)]
    grid = [
        [log_likelihood(even, slope) - log1p(((even - about) / doubt) ** 2) for slope in SLOPES]
        for even in stakes
    ]
    peak = max(map(max, grid))
    weights = [[exp(each - peak) for each in row] for row in grid]
    below = list(accumulate(map(sum, weights)))

    def quantile(share: float) -> float:
        return next(at for at, sum in zip(stakes, below, strict=True) if sum >= share * below[-1])

    slope = sum(w * slope for row in weights for w, slope in zip(row, SLOPES, strict=True))
    return Curve(quantile(0.5), quantile(TAIL), quantile(1 - TAIL), slope / below[-1])
