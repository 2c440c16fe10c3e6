"""What some battles on a few rungs say about the chance on every rung.

The log-odds of a win are taken to fall from rung to rung in uneven steps: a random walk with a
drift. A Kalman filter up the ladder and one down it then lend each rung its neighbours' battles.
"""

from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

STEP = -0.25  # in log-odds, from one rung to the next
STEP_VARIANCE = 0.1
CLIFF = 3  # standard errors
UNKNOWN = 1e6  # a variance
SLIGHT = 0.001  # as near to certainty as a chance is taken

Record = tuple[int, int]  # wins and battles


def log_odds(chance: float) -> float:
    chance = min(max(chance, SLIGHT), 1 - SLIGHT)
    return log(chance / (1 - chance))


class Estimate(NamedTuple):
    """Of a rung's log-odds."""

    mean: float
    variance: float

    @property
    def chance(self) -> float:
        return 1 / (1 + exp(-self.mean))

    def chance_within(self, least: float, most: float) -> float:
        """That the rung's own chance lies between those."""
        spread = NormalDist(self.mean, sqrt(self.variance))
        return spread.cdf(log_odds(most)) - spread.cdf(log_odds(least))

    def helped_by(self, *others: "Estimate") -> "Estimate":
        """One that disagrees too much lies beyond a cliff in the ladder, and tells nothing."""
        heeded = [self] + [
            other
            for other in others
            if abs(other.mean - self.mean) <= CLIFF * sqrt(self.variance + other.variance)
        ]
        variance = 1 / sum(1 / each.variance for each in heeded)
        return Estimate(variance * sum(each.mean / each.variance for each in heeded), variance)


def _seen(wins: int, battles: int, wanted: float) -> Estimate:
    """Half a win and half a loss are added, so that a clean sweep has finite odds.

    The variance is taken half-way to the chance wanted. At the sweep itself it would be so large
    that a rung which is never won could pass for its neighbour.
    """
    if not battles:
        return Estimate(0, UNKNOWN)
    share = (wins + 0.5) / (battles + 1)
    between = (share + wanted) / 2
    return Estimate(log_odds(share), 1 / (battles * between * (1 - between)))


def _from_those_before(seen: Sequence[Estimate], step: float) -> list[Estimate]:
    found = [Estimate(0, UNKNOWN)]
    for own in seen[:-1]:
        mean, variance = own.helped_by(found[-1])
        found.append(Estimate(mean + step, variance + STEP_VARIANCE))
    return found


def estimates(records: Sequence[Record], wanted: float) -> list[Estimate]:
    seen = [_seen(*record, wanted) for record in records]
    upwards, downwards = _from_those_before(seen, STEP), _from_those_before(seen[::-1], -STEP)
    return [
        own.helped_by(below, above)
        for own, below, above in zip(seen, upwards, reversed(downwards), strict=True)
    ]
