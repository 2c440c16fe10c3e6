"""Rules written in Python that do what no stock rule does get the truth, or an estimate."""

import sys
from copy import copy
from itertools import count

import pytest
from harness import unit
from msgspec.structs import replace
from odds.proofs import enumerated

from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.damage import POINTS, Adjust
from hfv.model.events import Change, Falls, Roll
from hfv.model.facts import Hit
from hfv.model.unit import Unit, criticals_of
from hfv.odds.harm import harm_done
from hfv.odds.merged import merged_odds
from hfv.odds.question import FULL, Limit, Question, Untraceable
from hfv.odds.sampled import best_odds, sampled_odds
from hfv.odds.tracing import reported
from hfv.rules.damage import named_effects
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram

BOOK = stock_rulebook()
SPENT = {"engine_dead_since": 1, "fuel_exploded": True, "no_driver": True}  # keeps a case small
ARMS = {"left-leg": "machine-gun-6mm", "left-hand": "machine-gun-6mm"}
STASH = []


def hurt(ump, target, points=1):
    ump.mark(target, "", Adjust("points", -points), POINTS)


def after_hits(rule, where="left-leg", hits=2):
    """Hits on the second of two units, and then this rule."""

    def run(ump, units):
        take_hits(ump, units[1], Hit(2, where), hits)
        return rule(ump, *units)

    target = unit(weapons=ARMS, id=1, speed=25, in_ram=True, **SPENT)
    return Question(BOOK, [unit("renegade", **SPENT), target], run, harm_done)


def inside(rule, **where):
    return after_hits(lambda ump, _, target: ump.once(rule, target), **where)


def lose_acceleration(ump, target):
    hurt(ump, target, target.design.acceleration - target.acceleration)


def each_fault_of_a_weapon(ump, target):
    gun = target.weapons[0]
    hurt(ump, target, gun.jammed + 2 * gun.disabled + 4 * gun.destroyed)


def repair_a_link(ump, target):
    """Then it matters which of the two faults put the weapon out of action."""
    target.weapons = (target.weapons[0].changed(disabled=False), *target.weapons[1:])
    ump.once(hurt_if_out_of_action, target)


def hurt_if_out_of_action(ump, target):
    hurt(ump, target, target.weapons[0].out_of_action)


def change_sides(ump, target):
    if target.handling < target.design.handling:
        target.side = "turncoat"
    ump.once(hurt_a_turncoat, target)


def hurt_a_turncoat(ump, target):
    hurt(ump, target, isinstance(target, Unit) and target.side == "turncoat")


def rare_speed(ump, target):
    """It takes two frozen legs, so the value turns up late."""
    if target.speed == 6:
        hurt(ump, target)


def both(ump, target, other):
    hurt(ump, target, other.speed)
    other.speed += target.handling


def through_a_closure(ump, other, target):
    ump.once(lambda ump, other: hurt(ump, target, other.armour), other)


def from_the_attacker(ump, attacker, target):
    take_hits(ump, attacker, Hit(1, "roof"))
    hurt(ump, target, attacker.design.points - attacker.points)


def as_a_fact(ump, other, target):
    for _ in range(2):
        ump.once(both, target, other)


def worn_out(ump, target):
    hurt(ump, target, 8)
    return True if target.points < 16 else None


def wear_out(ump, target):
    """Were every result guessed to be None, this would never end."""
    while not ump.step(worn_out, target):
        pass


FOLLOWED = {
    "a loop that only an inner rule's result can end": inside(wear_out),
    "a figure that no stock cascade reads": inside(lose_acceleration),
    "a part that no stock cascade reads": inside(
        lambda ump, target: hurt(ump, target, target.vdu_dead + target.fuel_leak), where="body"
    ),
    "faults that stock rules do not tell apart": inside(each_fault_of_a_weapon),
    "a change that tells them apart": inside(repair_a_link),
    "a weapon that has been dropped": inside(
        lambda ump, target: hurt(ump, target, len(target.weapons)), where="left-arm"
    ),
    "a field that no stock rule changes": inside(change_sides),
    "one rare value": inside(rare_speed),
    "another unit, as a fact": after_hits(as_a_fact),
    "another unit, in a closure": after_hits(through_a_closure),
    "the attacker's own damage": after_hits(from_the_attacker, hits=0),
}


@pytest.mark.parametrize("case", FOLLOWED)
def test_it_is_exact(case, either_size):
    question = FOLLOWED[case]
    assert merged_odds(question, FULL).chances == enumerated(question)


def test_a_stock_rule_that_is_patched_to_read_something_new(monkeypatch, either_size):
    stock = named_effects.FUNCTIONS["slow-to-maximum"]

    def worse_with_old_leg_damage(ump, target, strike):
        hurt(ump, target, len(target.modifiers) + target.acceleration // 4)
        return stock(ump, target, strike)

    question = after_hits(lambda *_: None)
    before = merged_odds(question, FULL).chances
    monkeypatch.setitem(named_effects.FUNCTIONS, "slow-to-maximum", worse_with_old_leg_damage)
    assert merged_odds(question, FULL).chances == enumerated(question) != before


def through_the_module(rule):
    def outer(ump, other, target):
        STASH[:] = [other]
        ump.once(rule, target)
        hurt(ump, target, other.speed)

    return after_hits(outer)


def set_the_others_speed(ump, target):
    STASH[0].speed = 1


def the_face_of_a_grouped_roll(ump, other, target):
    ump.roll(ump.tables["fall-check"], other)
    return ump.events[-1].total == 3


def falls(ump, _, target):
    ump.once(lambda ump, target: ump.report(target, "fall", Falls("", 0)), target)
    return len(reported(ump, (Falls,)))


NOT_FOLLOWED = {
    "counts the log": inside(lambda ump, target: len(ump.events) and hurt(ump, target)),
    "moves the turn on": inside(lambda ump, target: setattr(ump, "turn", ump.turn + 1)),
    "the damage record": inside(lambda ump, target: hurt(ump, target, len(criticals_of(target)))),
    "what was dropped": inside(
        lambda ump, target: hurt(ump, target, len(target.dropped)), where="left-arm"
    ),
    "a copy of the unit": inside(lambda ump, target: hurt(ump, target, copy(target).handling)),
    "a copy of a weapon": inside(lambda ump, target: replace(target.weapons[0], shots=0)),
    "the log, from an inner rule": inside(lambda ump, target: [*ump.events]),
    "the log, from the question": after_hits(
        lambda ump, *_: sum(isinstance(each, Roll) for each in ump.events)
    ),
    "an event that an inner rule reports": after_hits(falls),
    "the changes to a sheet": after_hits(lambda ump, *_: len(reported(ump, (Change,)))),
    "the face of a roll": Question(
        BOOK, [unit()], lambda ump, units: the_face_of_a_grouped_roll(ump, *units * 2), harm_done
    ),
    "another unit, read through a module": through_the_module(
        lambda ump, target: hurt(ump, target, STASH[0].armour)
    ),
    "another unit, changed through a module": through_the_module(set_the_others_speed),
    "another unit, damaged through a module": through_the_module(
        lambda ump, target: hurt(ump, STASH[0])
    ),
}


@pytest.mark.parametrize("case", NOT_FOLLOWED)
def test_it_is_an_estimate(case, either_size):
    with pytest.raises(Untraceable):
        merged_odds(NOT_FOLLOWED[case], FULL)
    assert best_odds(NOT_FOLLOWED[case], Limit(samples=36)).samples == 36


def test_a_rule_that_does_not_do_the_same_twice_is_an_estimate():
    calls = count()

    def run(ump, units):
        if next(calls) % 2 == 0:
            ump.roll(ump.tables["fall-check"], units[0])

    assert best_odds(Question(BOOK, [unit()], run, harm_done), Limit(samples=36)).samples


def test_a_fault_in_a_rule_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        best_odds(inside(lambda ump, target: 1 / 0), FULL)


def test_no_stock_rule_keeps_anything_in_its_module():
    """Odds must assume this of any rule, as saves and replays do."""

    def state():
        modules = [each for name, each in sys.modules.items() if name.startswith("hfv.rules")]
        return [repr({k: v for k, v in vars(each).items() if k[:2] != "__"}) for each in modules]

    units = [unit("wasp", speed=90), unit("bombard", id=1, speed=35), unit("pursuit", speed=90)]

    def run(ump, units):
        for rammer in units[::2]:
            ram(ump, rammer, units[1], Impact("head-on"))

    before = state()
    sampled_odds(Question(BOOK, units, run, harm_done), Limit(samples=360))
    assert state() == before
