"""What a rating found, as `--json` prints it."""

from collections.abc import Sequence
from math import exp, floor, log10, sqrt
from statistics import NormalDist, fmean
from typing import Literal

from msgspec import Struct

from hfv.catalogue.construction import check_design
from hfv.catalogue.house_changes import rule_set_name
from hfv.model.equipment import Kind
from hfv.playtest.intervals import TAIL, Estimate
from hfv.rating.arena import GOAL_NAMES
from hfv.rating.bouts import LEAST, MOST, Bout
from hfv.rating.curve import Curve, fit, near
from hfv.rating.forces import KIND_NAMES
from hfv.rating.match_ups import LEAST_BOUTS, match_ups
from hfv.rating.pool import GROUPS, pool_worths
from hfv.rating.run import RatingRun

MARKED = 0.06  # from even, for a strength or a weakness to be worth naming


class Showing(Struct):
    """How it does against one kind of enemy or at one goal, where the sides are of equal worth."""

    id: str
    name: str
    battles: int
    wins: Estimate  # a draw counts half
    verdict: Literal["good", "bad", "even"]


class WorthAgainst(Struct):
    """What to count it at, against a force that is mainly of one kind."""

    id: Kind
    name: str
    battles: int
    worth: int
    low: int
    high: int


class Rating(Struct, kw_only=True):
    design: str
    skill: int
    rule_set: str  # its name; empty under the stock rules
    cost: int
    worth: int
    low: int
    high: int
    off_scale: Literal["below", "above"] | None  # then the pool has no match for it
    seed: int
    battles: int
    worth_against: list[WorthAgainst]
    against: list[Showing]
    goals: list[Showing]


def _dollars(amount: float) -> int:
    """To three figures, which is more than the battles can tell."""
    return int(round(amount, 2 - floor(log10(amount))))


def _worths_against(run: RatingRun, bouts: Sequence[Bout], even: float) -> list[WorthAgainst]:
    found = match_ups(bouts, run.book.chassis[run.design.chassis].kind, even, pool_worths())
    return [
        WorthAgainst(
            kind,
            KIND_NAMES[kind],
            count,
            *(_dollars(exp(each)) for each in (curve.even, curve.low, curve.high)),
        )
        for kind, (curve, count) in found.items()
    ]


def _showing(id: str, name: str, bouts: Sequence[Bout], curve: Curve) -> Showing:
    """No bout was quite even, so each counts by how far it beat what was expected of it."""
    expected = [curve.chance_at(bout.match.stake()) for bout in bouts]
    wins = min(1, max(0, 0.5 + fmean(bout.score for bout in bouts) - fmean(expected)))
    # Agresti and Coull's interval, which keeps its width after a clean sweep.
    middle = (wins * len(bouts) + 2) / (len(bouts) + 4)
    margin = NormalDist().inv_cdf(1 - TAIL) * sqrt(middle * (1 - middle) / (len(bouts) + 4))
    low, high = max(0, middle - margin), min(1, middle + margin)
    good, bad = low > 0.5 and wins >= 0.5 + MARKED, high < 0.5 and wins <= 0.5 - MARKED
    estimate = Estimate(*(round(each, 3) for each in (wins, low, high)))
    return Showing(id, name, len(bouts), estimate, "good" if good else "bad" if bad else "even")


def rating_of(run: RatingRun) -> Rating:
    """Of a run that has fought at least one bout."""
    results = near([(bout.match.stake(), bout.score) for bout in run.bouts], run.aim)
    curve, stakes = fit(results, run.aim), {stake for stake, _ in results}
    worth, low, high = (
        0 if amount < LEAST else _dollars(min(amount, MOST))
        for amount in map(exp, (curve.even, curve.low, curve.high))
    )
    above = exp(curve.even) > MOST
    # Off the scale, no bout was anything like even.
    bouts = [] if above or not worth else [b for b in run.bouts if b.match.stake() in stakes]

    def showings(parts: list[tuple[str, str, list[Bout]]]) -> list[Showing]:
        return [_showing(*part, curve) for part in parts if len(part[2]) >= LEAST_BOUTS]

    return Rating(
        design=run.design.name,
        skill=run.design.skill,
        rule_set=rule_set_name(run.book),
        cost=check_design(run.design, run.book).cost,
        worth=worth,
        low=low,
        high=max(high, _dollars(LEAST)),
        off_scale="above" if above else None if worth else "below",
        seed=run.seed,
        battles=len(run.bouts),
        worth_against=_worths_against(run, bouts, curve.even),
        against=showings(
            [
                (id, group.name, [bout for bout in bouts if bout.match.group == id])
                for id, group in GROUPS.items()
            ]
        ),
        goals=showings(
            [
                (id, name, [bout for bout in bouts if bout.goal == id])
                for id, name in GOAL_NAMES.items()
            ]
        ),
    )
