"""Deeds, luck and turning points, from battles whose dice are given."""

from fractions import Fraction
from math import comb

import pytest
from harness import arena, do, place
from random_play import play_checked

from hfv.battle.debrief import debrief_of
from hfv.battle.internals import entries_of, state_of
from hfv.narration.luck import MOST_CONVOLVED, Gamble, weigh

EVEN_CHANCE = (0, 0, 0, 1, 1, 1)


@pytest.fixture(scope="module")
def execution():
    """At range 6 a chain gun hits on 3+. It misses, does 4 points, and then the last 4."""
    picket = place("standard-hfv", 200, 200, weapons={"left-shoulder": "chain-gun"}, name="Picket")
    battle = arena([picket], [place("renegade", 200, 144, name="Bulldog", armour=3, points=8)])
    for dice in ([2], [3, 2], [6, 2, 4]):
        while battle.acting.id != 0:
            do(battle, "pass")
        events = do(battle, "shoot", *dice, mount="left-shoulder", target=1)
        assert events[0].facts["range"] == 6
    assert battle.over
    return battle, debrief_of(battle.scenario, entries_of(battle))


def test_deeds_credit_the_firer(execution):
    battle, debrief = execution
    picket, bulldog = debrief.units
    assert picket.text == "Took out Bulldog. Hit with 2 of 3 shots."
    assert (picket.deeds.dealt, picket.deeds.taken, bulldog.deeds.taken) == (8, 0, 8)
    assert (bulldog.deeds.lost_to, bulldog.deeds.lost_in_turn) == (0, battle.turn)


def test_a_shot_that_the_cover_takes_is_no_hit():
    gunner = place("standard-hfv", 188, 192, 270, 20, weapons={"left-shoulder": "chain-gun"})
    wall = {"kind": "wall", "at": [110, 200], "length": 30, "height-ft": 9}
    battle = arena([gunner], [place("standard-hfv", 100, 200)], terrain=[wall])
    events = do(battle, "shoot", 6, 1, mount="left-shoulder", target=1)
    assert "cover" in [event.kind for event in events]
    firer = debrief_of(battle.scenario, entries_of(battle)).units[0]
    assert (firer.deeds.shots, firer.deeds.shots_hit) == (1, 0)


def test_luck_is_weighed_by_each_rolls_own_table(execution):
    rows = {row.topic: row for row in execution[1].luck}
    assert {row.side for row in rows.values()} == {"A"}
    assert (rows["hits"].got, rows["hits"].expected) == (2, pytest.approx(3 * 4 / 6))
    assert (rows["criticals"].got, rows["criticals"].expected) == (0, pytest.approx(2 / 6))
    # Two dice with +5 - 3 each. They total 4 or less in 6 throws of 36.
    damage = rows["damage"]
    assert (damage.got, damage.expected, damage.chance) == (8, 11, pytest.approx(6 / 36))
    assert damage.verdict == "even"


def test_turning_points_name_their_step_and_their_place_in_the_log(execution):
    battle, debrief = execution
    assert [point.title for point in debrief.turning_points] == ["A heavy blow", "The end"]
    end = debrief.turning_points[-1]
    assert (end.text, end.at) == ("Picket's chain gun wrecks Bulldog", (200, 144))
    assert end.step == len(entries_of(battle))
    assert battle.events[end.event] == entries_of(battle)[-1].events[0]


@pytest.mark.parametrize(
    ("hits", "rolls", "text"),
    [
        (3, 3, "Nothing unusual"),
        (4, 4, "Lucky: these 4 rolls go this well or better about 1 time in 16"),
        (0, 5, "Unlucky: these 5 rolls go this badly or worse about 1 time in 32"),
        (12, 12, "Lucky: these 12 rolls go this well or better less than 1 time in 1,000"),
    ],
)
def test_only_a_rare_result_is_called_luck(hits, rolls, text):
    gambles = [Gamble(EVEN_CHANCE, int(number < hits)) for number in range(rolls)]
    assert weigh("A", "hits", gambles).text == text


def test_a_great_many_rolls_are_weighed_closely_enough():
    rolls, hits = 2 * MOST_CONVOLVED, MOST_CONVOLVED + 15
    gambles = [Gamble(EVEN_CHANCE, int(number < hits)) for number in range(rolls)]
    exact = Fraction(sum(comb(rolls, more) for more in range(hits, rolls + 1)), 2**rolls)
    assert weigh("A", "hits", gambles).chance == pytest.approx(float(exact), abs=0.001)


@pytest.mark.parametrize("number", [3, 4, 8])
def test_the_debrief_of_random_play_agrees_with_the_record_sheets(number):
    battle = play_checked(number)
    start, end = battle.scenario.start, state_of(battle)
    debrief = debrief_of(battle.scenario, entries_of(battle))
    for record in debrief.units:
        deeds, unit = record.deeds, end.units[record.deeds.unit]
        assert deeds.taken == start.units[unit.id].points - max(0, unit.points)
        lost = unit.out_of_fight and unit.gone not in ("escaped", "withdrew", "reserve")
        assert (deeds.lost_in_turn is not None) == lost
        if deeds.path:
            seen = battle.view().units[unit.id]
            assert deeds.path[-1] == (seen.x, seen.y)
    hits = sum(event.facts.get("outcome") == "hits" for event in battle.events)
    assert sum(row.got for row in debrief.luck if row.topic == "hits") == hits
