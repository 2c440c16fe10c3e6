"""What a question can afford to forget about a unit.

Two states that differ only in a leaking tank lose the same points and fall as often, so a
question about harm may treat them as one. Nothing here says what a rule does, only which of its
marks no later die of the same cascade looks at. The tests hold these claims against odds that
remember what they forget.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hfv.model.damage import Damage as Critical
from hfv.model.damage import DamageSource
from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.rules.characteristics import speed_factor
from hfv.rules.moving.hazards import hazard_rolls

# What looks at the speed that a hit leaves a unit with.
Speed = Literal[
    "one-hit",  # nothing, since no other hit follows
    "unwanted",  # the later hits alone
    "stopped",  # the later hits, until a head-on ram stops it
    "wanted",  # more than those, as in a shunt or a second shot
]


def _fields(names: str) -> frozenset[str]:
    return frozenset(names.split())


_EVERY_FIELD: Final = frozenset(Unit.__struct_fields__)
# These tell only in a later phase.
_FOR_LATER: Final = _fields("dropped cargo slides fuel_leak split_tyres tyre_destroyed modifiers")
# These tell only when the unit itself acts.
_FOR_ACTING: Final = _fields(
    "generator_dead vdu_dead left_arm_jam right_arm_jam locked_arms broken_hands panicked"
)
# These tell only in how fast it can be made to go.
_FOR_GAINING_SPEED: Final = _fields("acceleration acceleration_cap top_gear")
_FOR_BRAKING: Final = _fields("braking braking_cap braked")
_FOR_CONTROL: Final = _FOR_BRAKING | _fields(
    "handling skill limbs_lost no_driver max_speed max_speed_cap destroyed_legs"
)
_FOR_MOTION: Final = _fields("speed out_of_control axle_broken wrecked")
# These are the harm, or the promise of a fall.
_THE_HARM: Final = _fields("points damage posture gone in_ram toppling")
_SHARED_BRACKETS: Final = (
    "left-arm",
    "left-hand",
    "right-arm",
    "right-hand",
    "both-hands",
    "roof",
    "turret",
)
_MIRRORED: Final = (("left-shoulder", "right-shoulder"), ("left-body", "right-body"))
_SOME_CRITICAL: Final = Critical(DamageSource("critical"))
_LEG_CRITICAL: Final = Critical(DamageSource("critical", "leg"))
_LOWEST_LIMIT_FROM_A_HIT: Final = 20  # of any hazard that a hit brings an HFV

FORGOTTEN: Final = object()  # for a field that goes back to its starting value


class Lapse(NamedTuple):
    """What ceases to matter. Given the fields that it watches, it gives some fields a value."""

    watches: tuple[str, ...]
    values: Callable[..., Mapping[str, Any]]


class Focus(Struct, frozen=True):
    forgets: frozenset[str] = frozenset()  # these keep their starting values from hit to hit
    assumes: Mapping[str, Any] = {}  # these keep another value instead
    blurs: Mapping[str, Callable[[Any], Any]] = {}  # each gives one value to stand for many
    lapses: tuple[Lapse, ...] = ()
    measured: frozenset[str] = _EVERY_FIELD  # all that is looked at when the dice are done
    skips: tuple[Callable[..., None], ...] = ()  # inner rules that change only what is forgotten
    settles: bool = False  # once any hit is resolved, only what is measured matters


def _forget(names: frozenset[str]) -> dict[str, Any]:
    return dict.fromkeys(names, FORGOTTEN)


def _while(values: Mapping[str, Any], **held: Any) -> Lapse:
    wanted = tuple(held.values())
    return Lapse(tuple(held), lambda *now: values if now == wanted else {})


_NO_HAZARD_ROLLS: Final = {"out_of_control": True}
_DOWN: Final = _while(_forget(_FOR_CONTROL | _FOR_GAINING_SPEED), posture="fallen")
_DRIVERLESS: Final = _while(_forget(_fields("limbs_lost")), no_driver=True)
_DISARMED: Final = _while(_forget(_fields("weapons")), points=0, wrecked=True)
_SKIDDING: Final = _while(_forget(_FOR_BRAKING), out_of_control=True)
_ABOUT_TO_STOP_AND_FALL: Final = _while(
    _forget(_FOR_CONTROL | _FOR_MOTION) | {"speed": 0}, toppling=True
)

EVERYTHING: Final = Focus()
# For a unit whose own damage cannot change what befalls the one asked about.
BYSTANDER: Final = Focus(_EVERY_FIELD)


def on_harm(unit: Unit, speed: Speed = "unwanted") -> Focus:
    """Enough to tell the points that it loses, and whether it takes a critical or falls."""
    forgets = _FOR_LATER | _FOR_ACTING
    assumes = {}
    lapses = [_DOWN, _DRIVERLESS, _DISARMED]
    if speed == "stopped" and unit.kind == "hfv":
        watches = "speed", "out_of_control", "braking", "braked", "damage"
        lapses += [Lapse(watches, _about_to_stop), _ABOUT_TO_STOP_AND_FALL]
    if speed != "wanted":
        forgets |= _FOR_GAINING_SPEED
        lapses += [_SKIDDING, *_past_further_harm(unit, speed)]
        if unit.kind == "car":
            forgets |= _FOR_CONTROL | _FOR_MOTION
            assumes = _NO_HAZARD_ROLLS
    if speed == "one-hit":
        # Each critical sets off one more hit at most, and the hazard rolls wait until the last.
        # Handling stays, since a critical can lower it before a fall check.
        forgets |= _FOR_CONTROL - {"handling"}
        assumes = _NO_HAZARD_ROLLS
    settles = speed == "one-hit" and unit.kind != "bike"  # which may crash, for several hits
    if settles:
        forgets |= {"wrecked"}
    if not any(map(can_explode, unit.weapons)):
        forgets |= {"weapons"}
    blurs = _any_new_critical(unit, legs_apart=speed == "stopped")
    blurs |= {"limbs_lost": _left_first, "weapons": _still_to_explode}
    skips = (hazard_rolls,) if assumes else ()
    return Focus(forgets, assumes, blurs, tuple(lapses), _THE_HARM, skips, settles)


def _past_further_harm(unit: Unit, speed: Speed) -> list[Lapse]:
    """With no points, a critical and a fall, it may as well have exploded: hits pass it by."""
    falls: list[dict[str, Any]] = [{} if unit.kind == "car" else {"posture": "fallen"}]
    if speed == "stopped":
        falls.append({"toppling": True})
    values = _forget(_EVERY_FIELD - _THE_HARM) | {"exploded": True}
    return [
        _while(values, points=0, damage=(*unit.damage, new), **fall)
        for new in (_SOME_CRITICAL, _LEG_CRITICAL)
        for fall in falls
    ]


def _about_to_stop(
    mph: int, skidding: bool, braking: int, braked: int, criticals: tuple[Critical, ...]
) -> dict[str, Any]:
    """Until a ram stops an HFV, only its fall checks feel its speed.

    Where no panic braking could change their speed factors, hazard rolls change nothing.
    """
    # All of a ram's hits strike one location, so its first critical tells if a leg can freeze.
    factors = speed_factor if criticals[-1:] == (_SOME_CRITICAL,) else _factors
    brakes = 0 if skidding else max(0, braking - braked)
    at_risk = [each for each in _halvings(mph) if each > _LOWEST_LIMIT_FROM_A_HIT]
    if any(factors(each - brakes) != factors(each) for each in at_risk):
        return {}
    slowest_alike = next(each for each in range(mph + 1) if factors(each) == factors(mph))
    forgets = _FOR_BRAKING if mph else _FOR_BRAKING | {"max_speed", "destroyed_legs"}
    return _forget(forgets) | _NO_HAZARD_ROLLS | {"speed": slowest_alike}


def _halvings(mph: int) -> list[int]:
    """Its speed now, and after each frozen leg."""
    return [mph, *_halvings(mph // 2)] if mph > 0 else []


@cache
def _factors(mph: int) -> list[int]:
    return [speed_factor(each) for each in _halvings(mph)]


def on_acting(unit: Unit) -> Focus:
    """For a unit that may go on to change speed or attack after it is harmed."""
    forgets = _FOR_LATER - _fields("split_tyres tyre_destroyed cargo")
    blurs = {"limbs_lost": _left_first, **_any_new_critical(unit)}
    lapses = (_DOWN,) if unit.kind == "hfv" else ()
    return Focus(forgets, blurs=blurs, lapses=lapses, measured=_THE_HARM | {"out_of_control"})


def _left_first(limbs: tuple[str, ...]) -> tuple[str, ...]:
    """The die for a driver's limb favours neither side."""
    lefts = {limb.replace("right", "left") for limb in limbs}
    both = {limb for limb in limbs if limb.replace("right", "left") in limbs}
    return tuple(sorted(lefts | both))


def _any_new_critical(unit: Unit, legs_apart: bool = False) -> dict[str, Callable[[Any], Any]]:
    before = unit.damage

    def blur(now: tuple[Critical, ...]) -> tuple[Critical, ...]:
        now = (*before, *(line for line in now[len(before) :] if line.mark is None))
        if now == before:
            return before
        on_a_leg = legs_apart and now[len(before)].source.where.endswith("leg")
        return *before, _LEG_CRITICAL if on_a_leg else _SOME_CRITICAL

    return {"damage": blur}


def _still_to_explode(weapons: tuple[Armament, ...]) -> tuple[Armament, ...]:
    """Only those that explode, or may be struck in place of one, and only while they can be.

    Leaving out a destroyed built-on weapon gives its arm a hand again. That could drop only a
    two-handed weapon, which no legal design carries beside it.
    """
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
    return tuple(each for each in kept if not each.destroyed)


def can_explode(armament: Armament) -> bool:
    return armament.weapon.he or armament.weapon.lays == "mines"
