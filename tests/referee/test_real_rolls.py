"""The odds against the dice."""

from collections import Counter
from copy import copy
from fractions import Fraction
from math import sqrt

import pytest

import hfv
from hfv.catalogue.rulebook import stock_rulebook
from hfv.dice.sources import SeededDice
from hfv.model.unit import criticals_of
from hfv.referee.checks import CHECKS
from hfv.referee.flags import read_flags
from hfv.rules.umpire import Umpire

ROLLS = 6000
CASCADES = [
    ("shot", "weapon=chain-gun range=4 target=heavy-hfv target-speed=30"),
    ("shot", "weapon=missile-pod range=3 target=bombard target-speed=35 target-lost=31"),
    ("shot", "weapon=missile-pod range=2 target=wasp target-speed=100 facing=rear-left"),
    ("shot", "weapon=rifle range=2 firer=pedestrian target=rifleman"),
    ("ram", "rammer=interceptor speed=80 target=light-hfv target-speed=40"),
    ("ram", "rammer=cadet speed=40 target=standard-hfv target-speed=10 target-critical=hip,foot"),
    ("ram", "rammer=interceptor speed=90 kind=shunt target=light-hfv target-speed=25"),
    ("ram", "rammer=heavy-hfv speed=30 target=renegade target-speed=20 target-lost=6"),
    ("punch", "target=stock-offensive-4 target-speed=30 target-lost=10"),
    ("kick", "target=prizefighter target-speed=25 skill=4"),
]


def flags_in(text):
    return dict(pair.split("=") for pair in text.split())


@pytest.mark.parametrize(("check", "text"), CASCADES)
def test_a_cascades_odds_match_a_large_sample_of_real_rolls(check, text):
    book, flags = stock_rulebook(), flags_in(text)
    scene = CHECKS[check].stage(read_flags(CHECKS[check].flags, flags, book, check), book)
    before, dice, seen = scene.target, SeededDice(2024), Counter()
    for _ in range(ROLLS):
        after = copy(before)
        seen["hit"] += scene.attack(Umpire(dice, book), copy(scene.attacker), after)
        seen["critical"] += criticals_of(after) != criticals_of(before)
        seen["falls"] += after.posture == "fallen"
        seen["destroyed"] += after.points <= 0 or bool(after.gone)
        seen[before.points - max(0, after.points)] += 1

    odds = hfv.check_odds(check, **flags)
    assert odds.exact
    assert sum(odds.damage.values()) == 1
    for name in {*seen, *odds.damage}:
        chance = getattr(odds, name) if isinstance(name, str) else odds.damage[name]
        # Four standard deviations, and two rolls' grace for what is very rare.
        allowed = 4 * sqrt(ROLLS * chance * (1 - chance)) + 2 * (0 < chance < 1)
        assert abs(seen[name] - ROLLS * chance) <= allowed, name


def first_die_gives(check, flags, face):
    try:
        return hfv.roll_check(check, dice=[face], **flags).outcome
    except hfv.DieNeeded as need:
        return need.events[-1].facts["outcome"]


@pytest.mark.parametrize(
    ("check", "text", "success", "faces"),
    [
        ("shot", "weapon=chain-gun range=6 aim=body target=picket", "hits", 3),  # d6 + 3 - 1 >= 6
        ("fall", "speed=45", "stays-up", 4),
        ("stand", "hip=yes handling=3", "stands", 3),
        ("hazard", "speed=62 limit=50 braking=30", "ok", 2),
    ],
)
def test_the_odds_shown_are_the_dice_rolled(check, text, success, faces):
    flags = flags_in(text)
    successes = sum(first_die_gives(check, flags, face) == success for face in range(1, 7))
    odds = hfv.check_odds(check, **flags)
    shown = odds.hit if check == "shot" else odds.outcomes[success]
    assert Fraction(successes, 6) == shown == Fraction(faces, 6)


SHOT = flags_in("weapon=chain-gun range=4 target=heavy-hfv target-speed=30")


def test_too_few_dice_name_the_next_through_the_whole_cascade():
    faces, reasons = [6, 1, 6, 4, 6, 3, 5], []
    for count in range(len(faces)):
        with pytest.raises(hfv.DieNeeded) as stopped:
            hfv.roll_check("shot", dice=faces[:count], **SHOT)
        reasons.append(stopped.value.reason)
    assert reasons == [
        *("To hit", "Hit location", "Damage", "Leg critical", "Fall check"),
        *("Hit location", "Damage"),
    ]
    done = hfv.roll_check("shot", dice=faces, **SHOT)
    # 6 + 5 - 6, then the fall's 5 + 2 - 6; and the fall halves its speed.
    assert (done.outcome, done.points_lost, done.speed, done.falls) == ("hits", 6, 15, True)


def test_a_seed_is_reported_and_its_dice_can_be_typed_in_again():
    first = hfv.roll_check("shot", **SHOT)
    assert hfv.roll_check("shot", seed=first.seed, **SHOT) == first
    assert hfv.roll_check("shot", dice=first.dice, **SHOT).events == first.events


@pytest.mark.parametrize(
    ("check", "text", "outcome"),
    [
        ("stand", "", "stands"),
        ("stand", "handling=0", "stays-down"),
        ("hazard", "speed=30 limit=30 braking=5", "ok"),
        ("bike-through", "hfv-speed=0", "passes"),
        ("pedestrian-through", "hfv-speed=0", "survives"),
        ("ram", "rammer=bike speed=0 target=bike", "misses"),
    ],
)
def test_an_automatic_result_says_so_and_takes_no_die(check, text, outcome):
    done = hfv.roll_check(check, dice=[], **flags_in(text))
    assert done.outcome == outcome
    assert [event.dice for event in done.events] == [()]
    with pytest.raises(hfv.BadInput, match="too many dice"):
        hfv.roll_check(check, dice=[1], **flags_in(text))


def test_only_a_hazard_changes_speed():
    assert hfv.roll_check("fall", speed=45, dice=[6]).speed == 45
    assert hfv.roll_check("control", speed=45, dice=[1, 4]).speed == 45
    hazard = {"speed": 80, "limit": 50, "dice": [5]}  # 5 + 3 - 4 = 4, so 20 mph
    assert hfv.roll_check("hazard", braking=30, **hazard).speed == 60
    short = hfv.roll_check("hazard", braking=10, **hazard)
    assert (short.outcome, short.speed) == ("control-lost", 70)


@pytest.mark.parametrize("dice", [[True], [2.0], [0], ["six"], 7])
def test_a_face_is_a_whole_number_from_1_to_6(dice):
    with pytest.raises(hfv.BadInput, match="--dice"):
        hfv.roll_check("fall", speed=30, dice=dice)
