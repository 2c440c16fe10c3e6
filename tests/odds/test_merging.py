"""Merged odds against plain enumeration, and forgetful odds against those that forget nothing."""

from copy import copy
from dataclasses import replace
from fractions import Fraction

import pytest
from harness import unit
from hfv.odds.focus import Focus, on_harm
from msgspec.structs import astuple

from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.facts import Hit
from hfv.odds.harm import harm_done, harm_question
from hfv.odds.merged import merged_odds
from hfv.odds.plain import exact_odds
from hfv.odds.question import FULL, Limit, Question, TooMuchWork
from hfv.odds.sampled import best_odds, sampled_odds
from hfv.referee.checks import CHECKS
from hfv.referee.flags import read_flags
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.underfoot import TRAIN
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram
from hfv.rules.rams.sideswipes import Brush, sideswipe
from hfv.rules.shooting.close_combat import kick

BOOK = stock_rulebook()
SPENT = {"engine_dead_since": 1, "fuel_exploded": True, "no_driver": True}  # keeps a case small


def whole_sheet(before, after):
    return astuple(after)


def plainly(question, place):
    def run(ump):
        units = [copy(each) for each in question.units]
        return question.run(ump, units), question.measure(question.units[place], units[place])

    return exact_odds(BOOK, run)


SMALL_CASES = {
    "two hits on a leg": (
        [unit(speed=15, in_ram=True, points=31)],
        lambda ump, units: take_hits(ump, units[0], Hit(3, "left-leg"), 2),
    ),
    "an explosive hit on a car, with explosions and hazards": (
        [unit("renegade", speed=55, engine_dead_since=1, no_driver=True)],
        lambda ump, units: take_hits(ump, units[0], Hit(2, "rear", he=True)),
    ),
    "a kick that may topple either HFV": (
        [unit(speed=45, **SPENT), unit(id=1, speed=25, **SPENT)],
        lambda ump, units: kick(ump, *units, "front"),
    ),
    "a shunt, in which the rammer's speed depends on the target's": (
        [unit("renegade", speed=50, exploded=True), unit(id=1, speed=25, handling=9, **SPENT)],
        lambda ump, units: ram(ump, *units, Impact("shunt", "roof")),
    ),
    "a sideswipe, whose dice decide who is hit": (
        [unit("renegade", speed=30, **SPENT), unit("renegade", id=1, speed=35, **SPENT)],
        lambda ump, units: sideswipe(ump, *units, Brush(True, "roof", "roof")),
    ),
    "a roll of two dice": ([unit()], lambda ump, units: ump.roll(TRAIN, units[0])),
}


@pytest.mark.parametrize("case", SMALL_CASES)
def test_merged_and_plain_enumeration_agree_on_every_field_of_every_unit(case):
    units, run = SMALL_CASES[case]
    places = range(len(units))
    question = Question(BOOK, units, run, whole_sheet, subjects=lambda _: places)
    chances = merged_odds(question, FULL).chances
    assert chances == [plainly(question, place) for place in places]
    assert [sum(each.values()) for each in chances] == [1] * len(units)


def staged(check, **flags):
    scene = CHECKS[check].stage(read_flags(CHECKS[check].flags, flags, BOOK, check), BOOK)
    return harm_question(BOOK, scene)


def shot(weapon, target, **flags):
    return staged("shot", weapon=weapon, range=2, target=target, **flags)


def rammed(rammer, speed, target, target_speed, **flags):
    return staged(
        "ram", rammer=rammer, speed=speed, target=target, target_speed=target_speed, **flags
    )


def remembering(unit, forgets=frozenset()):
    """Only the list of criticals is cut short, or no two histories would ever merge."""
    return Focus(forgets, blurs={"criticals": on_harm(unit).blurs["criticals"]})


FORGETFUL_CASES = {
    "HE on a running HFV": lambda: shot("missile-pod", "light-hfv", target_speed=45, aim="body"),
    "a critical that lowers handling before a fall check": lambda: shot(
        "missile-pod", "light-hfv", target_speed=45
    ),
    "an arm that shares its bracket": lambda: shot(
        "chain-gun", "bombard", aim="left-arm", target_lost=30, target_critical="engine"
    ),
    "explosives on both shoulders": lambda: shot(
        "chain-gun", "bombard", aim="body", target_lost=20, target_critical="engine"
    ),
    "a car with explosives": lambda: shot("missile-pod", "stock-offensive-4", target_speed=70),
    "a bike that may crash": lambda: shot(
        "rifle", "bike", target_speed=90, target_lost=8, target_critical="engine,pilot,pilot"
    ),
    "a bike with explosives, fast enough to crash": lambda: shot(
        "missile-pod", "wasp", target_speed=65, target_lost=8, target_critical="engine,pilot,pilot"
    ),
    "a wreck that can still explode": lambda: shot(
        "missile-rack", "bombard", target_lost=44, target_speed=35, aim="body"
    ),
    "a fallen HFV with few points": lambda: shot(
        "cannon-75mm", "lancer", target_lost=33, target_posture="fallen"
    ),
    "a punch": lambda: staged("punch", target="lancer", target_speed=45, target_lost=30),
    "a kick": lambda: staged("kick", target="walker-hunter", target_speed=90, target_lost=12),
    "a head-on ram in which panic braking can ease a fall check": lambda: rammed(
        "renegade", 10, "light-hfv", 45, target_critical="engine"
    ),
    "a head-on ram on a wreck with explosives": lambda: rammed(
        "renegade", 10, "prizefighter", 15, target_lost=44
    ),
    "a head-on ram on a car with explosives": lambda: rammed(
        "renegade", 5, "walker-hunter", 35, target_lost=12, target_critical="engine"
    ),
    "a head-on ram on the legs": lambda: rammed(
        "renegade", 20, "light-hfv", 15, target_critical="foot,engine"
    ),
    "a head-on ram that may wreck": lambda: rammed("bike", 20, "light-hfv", 25, target_lost=33),
    "a side-on ram": lambda: rammed("renegade", 20, "light-hfv", 45, kind="side-on"),
    "a shunt on an HFV": lambda: rammed("renegade", 60, "light-hfv", 25, kind="shunt"),
    "a shunt on a car": lambda: rammed("renegade", 80, "renegade", 50, kind="shunt"),
}


@pytest.mark.parametrize("case", FORGETFUL_CASES)
def test_what_a_question_forgets_changes_no_chance(case):
    question = FORGETFUL_CASES[case]()
    careful = replace(question, focus=dict(enumerate(map(remembering, question.units))))
    assert merged_odds(question, FULL) == merged_odds(careful, FULL)


def test_what_is_forgotten_of_a_pilot_and_the_brakes_changes_no_chance_in_a_ram():
    hfv = unit("light-hfv", id=1, speed=45, handling=2, fuel_exploded=True, engine_dead_since=1)

    def run(ump, units):
        units[0].in_ram = True
        take_hits(ump, units[0], Hit(2, "body"), 3)
        return units[0].toppling

    odds = [
        merged_odds(Question(BOOK, [hfv], run, harm_done, {0: focus}), FULL)
        for focus in (on_harm(hfv, "stopped"), remembering(hfv, on_harm(hfv).forgets))
    ]
    assert odds[0] == odds[1]


def odds_both_ways(units, run, speed):
    """Of the last unit: forgetting what `speed` allows, and remembering all about its speed."""
    last = len(units) - 1
    careful = {place: on_harm(each, "wanted") for place, each in enumerate(units)}
    return [
        merged_odds(Question(BOOK, units, run, harm_done, focus, subjects=lambda _: [last]), FULL)
        for focus in (careful | {last: on_harm(units[last], speed)}, careful)
    ]


@pytest.mark.parametrize(("speed", "braking"), [(50, 5), (100, 10)])
def test_panic_braking_after_a_frozen_leg_is_not_forgotten_in_a_ram(speed, braking):
    car = unit("renegade", speed=10, exploded=True)
    hfv = unit("heavy-hfv", {"left-leg": "missile-pod"}, id=1, speed=speed, braking=braking)
    hfv.handling, hfv.engine_dead_since, hfv.fuel_exploded = 3, 1, True
    forgetful, careful = odds_both_ways(
        [car, hfv], lambda ump, units: ram(ump, *units, Impact("head-on", "front")), "stopped"
    )
    assert forgetful == careful


def test_a_bike_that_crashes_after_one_hit_is_followed_through_every_hit_of_the_crash():
    arms = {"left-fairing": "rag-tube-40mm"}
    bike = unit("bike", arms, speed=81, points=60, full_points=60, armour=9)
    forgetful, careful = odds_both_ways(
        [bike], lambda ump, units: take_hits(ump, units[0], Hit(3, "front", he=True)), "one-hit"
    )
    assert forgetful == careful


def test_asking_for_odds_changes_no_unit():
    question = rammed("interceptor", 40, "picket", 20)
    before = [copy(each) for each in question.units]
    merged_odds(question, FULL)
    sampled_odds(question, Limit(samples=36))
    assert list(question.units) == before


def test_past_the_work_limit_the_answer_is_a_labelled_estimate_within_its_margin():
    question, tight = rammed("interceptor", 20, "standard-hfv", 30), Limit(1000, 3600)
    with pytest.raises(TooMuchWork):
        merged_odds(question, tight)
    estimate, exact = best_odds(question, tight), best_odds(question, FULL)
    assert (estimate.samples, estimate.margin) == (3600, 0.0164)  # 1.96 * 0.5 / 60, rounded up
    assert (exact.samples, exact.margin) == (0, 0)
    assert sum(estimate.chances[0].values()) == 1
    for outcome, chance in exact.chances[0].items():
        assert abs(estimate.chances[0].get(outcome, 0) - chance) < estimate.margin
    assert best_odds(question, tight) == estimate


def test_an_estimate_still_has_the_chance_to_hit_exactly():
    (chances,) = sampled_odds(shot("rifle", "bike", modifier=-2), Limit(samples=100)).chances
    # Range 2, with +1 accuracy, -1 for a bike and -2 more: 4 or better.
    assert sum(each for (hit, _), each in chances.items() if hit) == Fraction(1, 2)


def test_with_no_time_at_all_there_is_still_an_estimate():
    answer = best_odds(rammed("interceptor", 80, "bombard", 30), Limit(seconds=(-1, -1)))
    assert (answer.samples, answer.margin) == (1, 0.98)
