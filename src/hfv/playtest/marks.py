"""The marks of a good scenario: moving matters in it, and every side has a chance."""

from typing import Literal

from msgspec import Struct

from hfv.playtest.intervals import Estimate

LEAST_GAIN = 0.2
MOST_SHOTS = 0.7
MOST_DRAWS = 0.1
STEERING_HINT = (
    "To measure what steering gains, add --steering, or tick “Test whether steering pays” in "
    "the lab."
)

MarkId = Literal["steering", "shots", "draws", "wins"]
WANTED: dict[MarkId, str] = {
    "steering": "Steering gains {of} at least {limit} points",
    "shots": "At most {limit}% of HFVs' orders are shots",
    "draws": "At most {limit}% draws",
    "wins": "At least {limit}% wins for {of}",
}
MISSED: dict[MarkId, str] = {
    "steering": "Steering gained {of} fewer than {limit} points.",
    "shots": "Over {limit}% of HFVs' orders were shots.",
    "draws": "Over {limit}% of battles were drawn.",
    "wins": "{of} won under {limit}% of battles.",
}


class Mark(Struct, frozen=True):
    """`measured` and `met` are None for one that was not measured."""

    id: MarkId
    of: str | None  # the side or team, if it is not about the whole scenario
    bound: Literal["least", "most"]
    limit: float
    measured: Estimate | None
    met: bool | None
    could_be_luck: bool  # its interval takes in the limit


def least_wins(teams: int) -> float:
    """25% for two and 15% for three. More than three share out the same 45%."""
    return 0.25 if teams == 2 else 45 // teams / 100


def marks_of(
    gains: dict[str, Estimate | None],
    shots: float | None,
    draws: Estimate,
    wins: dict[str, Estimate],
) -> list[Mark]:
    """`gains` are for each side that has an HFV, and `wins` for each team."""
    marks = [_mark("steering", side, "least", LEAST_GAIN, gain) for side, gain in gains.items()]
    if shots is not None:
        marks.append(_mark("shots", None, "most", MOST_SHOTS, Estimate(shots, None, None)))
    marks.append(_mark("draws", None, "most", MOST_DRAWS, draws))
    least = least_wins(len(wins))
    return marks + [_mark("wins", team, "least", least, rate) for team, rate in wins.items()]


def _mark(
    id: MarkId,
    of: str | None,
    bound: Literal["least", "most"],
    limit: float,
    measured: Estimate | None,
) -> Mark:
    if measured is None:
        return Mark(id, of, bound, limit, None, None, False)
    met = measured.value >= limit if bound == "least" else measured.value <= limit
    low, high = measured.low, measured.high
    close = low is not None and high is not None and low <= limit <= high
    return Mark(id, of, bound, limit, measured, met, close)


def _worded(mark: Mark, wording: dict[MarkId, str]) -> str:
    return wording[mark.id].format(of=mark.of, limit=round(100 * mark.limit))


def tell_mark(mark: Mark) -> str:
    return _worded(mark, WANTED)


def marks_met(marks: list[Mark]) -> str:
    met = sum(bool(mark.met) for mark in marks)
    measured = sum(mark.met is not None for mark in marks)
    some = "all" if met == measured else f"{met} of the"
    only = " that were measured" * (measured < len(marks))
    return f"This scenario meets {some} {measured} marks{only}."


def verdict(marks: list[Mark]) -> str:
    misses = (_worded(mark, MISSED) for mark in marks if mark.met is False)
    return " ".join([marks_met(marks), *misses])
