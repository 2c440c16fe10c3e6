"""Estimates with 95% intervals. SciPy is imported late, so that the server starts quickly."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf, sqrt
from statistics import NormalDist

from msgspec import Struct

TAIL = 0.025


class Estimate(Struct, frozen=True):
    """An end is None where the battles do not fix it."""

    value: float
    low: float | None
    high: float | None


def _estimate(value: float, low: float | None, high: float | None) -> Estimate:
    ends = (None if end is None else round(float(end), 5) for end in (low, high))
    return Estimate(round(value, 5), *ends)


def share(count: int, total: int) -> Estimate:
    """Clopper and Pearson's exact interval, which holds at 0% and 100% too."""
    from scipy.special import betaincinv  # type: ignore[import-untyped]

    low = betaincinv(count, total - count + 1, TAIL) if count else 0
    high = betaincinv(count + 1, total - count, 1 - TAIL) if count < total else 1
    return _estimate(count / total if total else 0, low, high)


def mean(spread: Counter[int], least: float = -inf) -> Estimate:
    """Student's interval, from how often each value came up."""
    from scipy.special import stdtrit

    total = spread.total()
    average = sum(value * times for value, times in spread.items()) / max(total, 1)
    if len(spread) < 2:  # battles that are all alike say nothing about the spread
        return _estimate(average, None, None)
    squares = sum((value - average) ** 2 * times for value, times in sorted(spread.items()))
    margin = stdtrit(total - 1, 1 - TAIL) * sqrt(squares / (total - 1) / total)
    return _estimate(average, max(least, average - margin), average + margin)


def paired_difference(gained: int, lost: int, pairs: int) -> Estimate:
    """Of two shares on the same seeds, from the pairs that differ: Bonett and Price's interval."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    margin = NormalDist().inv_cdf(1 - TAIL) * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    value = (gained - lost) / max(pairs, 1)
    return _estimate(value, max(-1, up - down - margin), min(1, up - down + margin))


def crossing(steps: Sequence[float], shares: Sequence[Estimate]) -> Estimate | None:
    """Where a share passes one half, on straight lines between rising steps.

    If it does so more than once, the estimate is midway from the first time to the last. The
    interval spans every place at which the share's own interval takes in one half.
    """
    middle = _halfway(steps, [each.value for each in shares])
    if not middle:
        return None
    lows, highs = [each.low or 0 for each in shares], [each.high or 0 for each in shares]
    ends = _halfway(steps, lows) + _halfway(steps, highs)
    open_below, open_above = (lows[end] <= 0.5 <= highs[end] for end in (0, -1))
    return _estimate(
        (middle[0] + middle[-1]) / 2,
        None if open_below else min(ends),
        None if open_above else max(ends),
    )


def _halfway(steps: Sequence[float], values: Sequence[float]) -> list[float]:
    return [
        start + (end - start) * (0.5 - first) / (second - first)
        for (start, first), (end, second) in pairwise(zip(steps, values, strict=True))
        if first != second and min(first, second) <= 0.5 <= max(first, second)
    ]
