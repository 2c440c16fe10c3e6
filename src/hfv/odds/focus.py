"""What a question can afford to forget about a unit.

Two states that differ only in a leaking tank lose the same points and fall as often, so a
question about harm may treat them as one. Nothing here says what a rule does, only which of its
marks no later die of the same cascade looks at. The tests hold each claim against odds worked
out with nothing forgotten.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from hfv.model.equipment import Armament
from hfv.model.unit import Critical, Unit
from hfv.rules.hands import ARMS_NEEDED
from hfv.rules.weapon_criticals import can_explode

# What becomes of the speed that its hits leave a unit with: nothing further looks at it; a
# head-on ram is about to stop it; or it tells again, as in a shunt or on a second hit roll.
Speed = Literal["unwanted", "stopped", "wanted"]


def _fields(names: str) -> frozenset[str]:
    return frozenset(names.split())


# These tell only in a later phase.
_FOR_LATER: Final = _fields(
    "dropped cargo slides fuel_leak split_tyres tyre_destroyed hip_damaged leg_frozen"
)
# These tell only when the unit itself acts.
_FOR_ACTING: Final = _fields(
    "generator_dead vdu_dead left_arm_jam right_arm_jam locked_arms broken_hands panicked"
)
# These tell only in how fast it can be made to go.
_FOR_GAINING_SPEED: Final = _fields("acceleration top_gear")
_FOR_CONTROL: Final = _fields(
    "handling skill limbs_lost no_driver braking braked max_speed destroyed_legs"
)
_FOR_MOTION: Final = _fields("speed out_of_control axle_broken wrecked")
_SHARED_BRACKETS: Final = (*ARMS_NEEDED, "roof", "turret")
_MIRRORED: Final = (("left-shoulder", "right-shoulder"), ("left-body", "right-body"))
_SOME_CRITICAL: Final = Critical("", "")


class Lapse(Struct, frozen=True):
    """What ceases to matter while a field has a certain value."""

    field: str
    value: Any
    forgets: frozenset[str]
    assumes: Mapping[str, Any] = {}


class Focus(Struct, frozen=True):
    """Fields named here keep their starting values from one hit to the next."""

    forgets: frozenset[str] = frozenset()
    lapses: tuple[Lapse, ...] = ()
    blurs: Mapping[str, Callable[[Any], Any]] = {}  # each gives one value to stand for many


_DOWN: Final = Lapse("posture", "fallen", _FOR_CONTROL | _FOR_GAINING_SPEED)
_DRIVERLESS: Final = Lapse("no_driver", True, _fields("limbs_lost"))
_SKIDDING: Final = Lapse("out_of_control", True, _fields("braking braked"))
_ABOUT_TO_STOP_AND_FALL: Final = Lapse("toppling", True, _FOR_CONTROL | _FOR_MOTION, {"speed": 0})

EVERYTHING: Final = Focus()
# For a unit whose own damage cannot change what befalls the one asked about.
BYSTANDER: Final = Focus(frozenset(Unit.__struct_fields__))


def on_harm(unit: Unit, speed: Speed = "unwanted") -> Focus:
    """Enough to tell the points that it loses, and whether it takes a critical or falls."""
    forgets = _FOR_LATER | _FOR_ACTING
    lapses = [_DOWN, _DRIVERLESS]
    if speed != "wanted":
        forgets |= _FOR_GAINING_SPEED
        lapses.append(_SKIDDING)
        if unit.kind == "car":
            forgets |= _FOR_CONTROL | _FOR_MOTION
    if speed == "stopped":
        lapses.append(_ABOUT_TO_STOP_AND_FALL)
    if not any(map(can_explode, unit.weapons)):
        forgets |= {"weapons"}
    blurs = _any_new_critical(unit) | {"limbs_lost": _left_first}
    blurs["weapons"] = _still_to_explode
    return Focus(forgets, tuple(lapses), blurs)


def on_acting(unit: Unit) -> Focus:
    """For a unit that may go on to change speed or attack after it is harmed."""
    forgets = _FOR_LATER - _fields("split_tyres tyre_destroyed cargo")
    blurs = {"limbs_lost": _left_first, **_any_new_critical(unit)}
    return Focus(forgets, (_DOWN,) if unit.kind == "hfv" else (), blurs)


def _left_first(limbs: tuple[str, ...]) -> tuple[str, ...]:
    """The die for a driver's limb favours neither side."""
    lefts = {limb.replace("right", "left") for limb in limbs}
    both = {limb for limb in limbs if limb.replace("right", "left") in limbs}
    return tuple(sorted(lefts | both))


def _any_new_critical(unit: Unit) -> dict[str, Callable[[Any], Any]]:
    before = unit.criticals
    return {"criticals": lambda now: before if now == before else (*before, _SOME_CRITICAL)}


def _still_to_explode(weapons: tuple[Armament, ...]) -> tuple[Armament, ...]:
    """Only those that explode, or may be struck in place of one, and only whether they can be."""
    shielding = any(can_explode(each) and each.mount in _SHARED_BRACKETS for each in weapons)
    kept = [
        replace(
            each,
            damaged=False,
            jammed=False,
            disabled=False,
            destroyed=each.destroyed or each.disabled,
        )
        for each in weapons
        if can_explode(each) or (shielding and each.mount in _SHARED_BRACKETS)
    ]
    # A body hit's die favours neither side, so of a pair it matters only how many are left.
    for pair in _MIRRORED:
        places = [place for place, each in enumerate(kept) if each.mount in pair]
        lost = sorted(kept[place].destroyed for place in places)
        for place, destroyed in zip(places, lost, strict=True):
            kept[place] = replace(kept[place], destroyed=destroyed)
    return tuple(kept)
