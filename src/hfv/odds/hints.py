"""Guesses that make exact odds quicker. Each is checked as it is used, so a wrong one costs time
and nothing else.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from hfv.odds.columns import PAST_HITS, TOOK_CRITICAL

# Tracing reads these without noting it. If a rule writes one, it starts again without that guess.
SELDOM_CHANGE: Final = ("id", "name", "side", "kind", "profile", "design", "crew", "armour")


class Milestone(NamedTuple):
    """A point after which less may matter. What still does is learned, never stated."""

    fields: tuple[str, ...]
    reached: Callable[..., Any]
    lasts: bool


MILESTONES: Final = (
    Milestone((PAST_HITS,), bool, True),  # first, since no field tells of it
    Milestone(("points", TOOK_CRITICAL), lambda points, critical: critical and not points, True),
    Milestone(("posture",), lambda posture: posture == "fallen", True),
    Milestone(("toppling",), bool, False),
    Milestone(("no_driver",), bool, False),
    Milestone(("out_of_control",), bool, False),
)
