"""Merged odds under the stock rules: against plain enumeration, and past the work limit."""

import gc
from copy import copy
from fractions import Fraction

import pytest
from harness import unit

from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.facts import Hit
from hfv.model.unit import Unit
from hfv.odds import hints
from hfv.odds.effort import Effort
from hfv.odds.harm import harm_question
from hfv.odds.merged import merged_odds
from hfv.odds.piles import Share, added_up, just
from hfv.odds.plain import exact_odds
from hfv.odds.question import FULL, Limit, Question, TooMuchWork
from hfv.odds.sampled import best_odds, sampled_odds
from hfv.odds.states import NO_WRITE
from hfv.referee.checks import CHECKS
from hfv.referee.flags import read_flags
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram
from hfv.rules.rams.sideswipes import Brush, sideswipe
from hfv.rules.shooting.close_combat import kick

BOOK = stock_rulebook()
SPENT = {"engine_dead_since": 1, "fuel_exploded": True, "no_driver": True}  # keeps a case small


def whole_sheet(before, after):
    """All but the two records that odds do not keep."""
    names = (name for name in Unit.__struct_fields__ if name not in ("damage", "dropped"))
    return tuple(getattr(after, name) for name in names)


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
    "a roll of two dice": ([unit()], lambda ump, units: ump.roll(ump.tables["train"], units[0])),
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
def test_what_a_question_forgets_changes_no_chance(case, monkeypatch):
    question = FORGETFUL_CASES[case]()
    monkeypatch.setattr(hints, "is_small", lambda *_: False)
    forgetful = merged_odds(question, FULL)
    monkeypatch.setattr(hints, "is_small", lambda *_: True)
    assert forgetful == merged_odds(question, FULL)
    monkeypatch.setattr(hints, "size_needed", lambda *_: "medium")
    assert forgetful == merged_odds(question, FULL)


def test_states_that_differ_only_in_their_high_bits_are_added_up_apart():
    states = [high << 200 | high % 7 << 59 | low for high in range(300) for low in (0, 1)]
    pile = [Share(just(state), NO_WRITE, 1, 6) for state in states * 2]
    part = added_up(pile, Effort(FULL)).part
    assert {each.state: each.ways for each in part.states} == dict.fromkeys(states, 2)
    assert [len(each.states) for each in part.split(1 << 200 | 1)] == [150] * 4


@pytest.mark.parametrize("guess", ["OFTEN_READ", "CHEAP_TO_KEEP"])
def test_a_wrong_guess_at_what_to_remember_changes_no_chance(guess, monkeypatch):
    question = rammed("renegade", 20, "light-hfv", 25, target_lost=25)
    usual = merged_odds(question, FULL)
    monkeypatch.setattr(hints, guess, ("vdu_dead",))
    assert merged_odds(question, FULL) == usual


@pytest.mark.parametrize("holds", [True, False])
def test_milestones_that_mean_nothing_change_no_chance(holds, monkeypatch):
    question = rammed("renegade", 20, "light-hfv", 25, target_lost=25)
    usual = merged_odds(question, FULL)
    nonsense = [
        each._replace(reached=lambda _, *values: bool(values[-1]) != holds)
        for each in hints.MILESTONES
    ]
    monkeypatch.setattr(hints, "MILESTONES", tuple(nonsense))
    monkeypatch.setattr(hints, "is_small", lambda *_: False)
    assert merged_odds(question, FULL) == usual


def test_asking_for_odds_changes_no_unit():
    question = rammed("interceptor", 40, "picket", 20)
    before = [copy(each) for each in question.units]
    merged_odds(question, FULL)
    sampled_odds(question, Limit(samples=36))
    assert list(question.units) == before


@pytest.mark.parametrize("collecting", [True, False])
def test_the_garbage_collector_is_left_as_it_was_found(collecting):
    question = shot("rifle", "bike")
    gc.enable() if collecting else gc.disable()
    try:
        merged_odds(question, FULL)
        with pytest.raises(TooMuchWork):
            merged_odds(question, Limit(steps=1))
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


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
