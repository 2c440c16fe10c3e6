"""Guesses that make exact odds quicker. Each is checked as it is used, so a wrong one costs time
and nothing else.
"""

from collections.abc import Callable
from typing import Any, Final, Literal, NamedTuple

from hfv.model.profile import Profile
from hfv.odds.columns import TOOK_CRITICAL

# Tracing reads these without noting it. If a rule writes one, it starts again without that guess.
SELDOM_CHANGE: Final = ("id", "name", "side", "kind", "profile", "design", "crew", "armour")


def seldom_change(profile: Profile) -> tuple[str, ...]:
    stays_in_play = profile.vehicle and not profile.ridden
    return (*SELDOM_CHANGE, "gone") if stays_in_play else SELDOM_CHANGE


# A small question is done in one pass if it starts by remembering these, and every weapon. Any
# other field that it needs is learned. A large question learns them all.
OFTEN_READ: Final[tuple[str, ...]] = (
    "speed", "out_of_control", "toppling", "in_ram", "exploded", "wrecked", "weapons", "handling",
    "skill", "no_driver", "limbs_lost", "destroyed_legs", "max_speed", "max_speed_cap", "braking",
    "braking_cap", "braked", "top_gear", "engine_dead_since", "fuel_exploded", "axle_broken",
    "wheel_lost",
)  # fmt: skip
# These vary in few states, so even a large question starts by remembering them.
CHEAP_TO_KEEP: Final[tuple[str, ...]] = ("in_ram", "toppling", "exploded")
# A value that turns up after its field was forgotten may cost a pass, so these are tried at once.
OFTEN_WRITTEN: Final[tuple[tuple[str, Any], ...]] = (("speed", 0),)

# What a question starts by remembering: all that is often read; that, until the unit reaches its
# last milestone; or next to nothing.
Size = Literal["small", "medium", "large"]


def is_small(states_hit: int, hits_under_way: int, hits_in_a_row: int) -> bool:
    """A search for what may be forgotten would cost more than it could save."""
    return states_hit <= 700 and hits_under_way <= 5 and hits_in_a_row <= 3


def size_needed(size: Size, states_hit: int, hits_under_way: int, hits_in_a_row: int) -> Size:
    """A long run of hits that another hit sets off falls mostly on a unit that is past harm."""
    # So there, explosions within explosions cost little. It is only states that count.
    depth = 0 if size == "medium" else hits_under_way
    if size == "large" or not is_small(states_hit, depth, 0):
        return "large"
    if size == "medium" or is_small(states_hit, hits_under_way, hits_in_a_row):
        return size
    return "medium" if hits_under_way > 1 else "large"


class Milestone(NamedTuple):
    """A point after which less may matter. What still does is learned, never stated."""

    fields: tuple[str, ...]
    reached: Callable[..., Any]  # given the unit's profile and those fields


def _spent(profile: Profile, points: int, critical: bool, posture: str, toppling: bool) -> bool:
    can_fall = profile.legs or profile.ridden
    return points == 0 and critical and (posture == "fallen" or toppling or not can_fall)


# In the order in which a unit is apt to reach them.
MILESTONES: Final[tuple[Milestone, ...]] = (
    Milestone(("out_of_control",), lambda _, out_of_control: out_of_control),
    Milestone(("no_driver",), lambda _, no_driver: no_driver),
    Milestone(("toppling",), lambda _, toppling: toppling),
    Milestone(("posture",), lambda _, posture: posture == "fallen"),
    Milestone(("points", TOOK_CRITICAL, "posture", "toppling"), _spent),
)
