from collections import Counter

import pytest
from harness import arena, place

from hfv import Battle, load_scenario, make_bot, stock_scenarios
from hfv.bots.roster import bots_for
from hfv.catalogue.construction import check_design


def results(name, battles, **chosen):
    scenario = load_scenario(name)
    for seed in range(battles):
        battle = Battle(scenario, seed, record=False)
        battle.play(bots_for(scenario.sides, chosen, seed))
        yield battle


@pytest.mark.parametrize("name", stock_scenarios())
def test_each_side_wins_15_percent_and_at_most_10_percent_reach_the_turn_limit(name):
    battles = list(results(name, 200))
    wins = Counter(battle.winner for battle in battles)
    assert all(wins[side] >= 30 for side in load_scenario(name).sides), wins
    assert sum(battle.ended_by == "turn-limit" for battle in battles) <= 20


@pytest.mark.parametrize(("standard", "random"), [("Red", "Blue"), ("Blue", "Red")])
def test_standard_wins_90_percent_of_decided_duels_against_random(standard, random):
    wins = Counter(battle.winner for battle in results("duel", 30, **{random: "random"}))
    assert wins[standard] >= 0.9 * (wins[standard] + wins[random]) > 0


@pytest.mark.parametrize(("name", "goal"), [("roadblock", "escape"), ("salvage", "carry-off")])
def test_standard_plays_for_the_objective(name, goal):
    assert any(battle.ended_by == goal for battle in results(name, 30))


def test_standard_goes_round_a_building_without_touching_it():
    building = {"kind": "building", "at": [200, 200], "length": 40, "width": 40}
    car = place("stock-offensive-6", 120, 200, heading=90, speed=40)
    parked = place("stock-offensive-6", 300, 200, acceleration=0)
    battle = arena([car], [parked], terrain=[building])
    battle.play({"A": make_bot(), "B": make_bot()})
    rules = {event.rule for event in battle.events if event.unit_id == 0}
    assert "hit-roll" in rules
    assert not [rule for rule in rules if "ram" in rule or "obstacle" in rule]


def test_standard_stands_up():
    battle = arena([place("picket", 100, 100, posture="fallen")], [place("picket", 300, 300)])
    battle.play({"A": make_bot(), "B": make_bot()})
    assert next(event for event in battle.events if event.rule == "stand-up").turn == 1


def test_the_field_trial_sides_cost_the_same_to_within_5_percent():
    scenario = load_scenario("field-trial")
    walker, cars = (
        sum(check_design(unit.design, scenario.book).cost for unit in side.units)
        for side in scenario.plan.sides
    )
    assert cars == pytest.approx(walker, rel=0.05)
