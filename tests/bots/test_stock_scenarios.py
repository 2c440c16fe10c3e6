"""The stock scenarios are fair fights. benchmarks/scenarios.py measures them in full."""

from collections import Counter

import pytest

from hfv import Battle, load_scenario, stock_scenarios
from hfv.battle.flaws import flaws_of
from hfv.bots.roster import bots_for
from hfv.catalogue.construction import check_design

RELEASED = {
    "duel": {"Red": ["Red Picket"], "Blue": ["Blue Picket"]},
    "field-trial": {"Walker": ["Prizefighter"], "Ops": ["Able", "Baker", "Charlie"]},
    "first-steps": {"Walker": ["Cadet"], "Gang": ["Rustbucket"]},
    "pacification": {
        "Walker": ["Constable"],
        "Locals": [f"Rocket {n}" for n in (1, 2, 3, 4)] + [f"Rifle {n}" for n in (1, 2, 3)],
    },
    "roadblock": {
        "Walker": ["Picket"],
        "Gang": ["Bulldog", "Thumper", "Tinker", "Wasp", "Outrider"],
    },
    "salvage": {"Walker": ["Stevedore"], "Scavengers": ["Jackal", "Magpie", "Gnat", "Midge"]},
}


def winners(name, battles, **chosen):
    scenario, wins = load_scenario(name), Counter()
    for seed in range(battles):
        battle = Battle(scenario, seed, record=False)
        battle.play(bots_for(scenario.sides, chosen, seed))
        wins[battle.winner] += 1
    return wins


@pytest.mark.parametrize("name", stock_scenarios())
def test_every_side_can_win_and_draws_are_few(name):
    wins = winners(name, 60)
    assert all(wins[side] >= 3 for side in load_scenario(name).sides), wins
    assert wins[None] <= 10


@pytest.mark.parametrize("name", stock_scenarios())
def test_it_has_no_flaw_and_every_side_has_a_briefing_and_somewhere_to_deploy(name):
    scenario = load_scenario(name)
    assert flaws_of(scenario) == []
    for side in scenario.plan.sides:
        assert side.briefing
        assert side.deploy_in


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_scenario_keeps_its_sides_and_units(name):
    sides = load_scenario(name).plan.sides
    assert {side.name: [unit.name for unit in side.units] for side in sides} == RELEASED[name]


@pytest.mark.parametrize(("standard", "random"), [("Red", "Blue"), ("Blue", "Red")])
def test_standard_wins_90_percent_of_decided_duels_against_random(standard, random):
    wins = winners("duel", 20, **{random: "random"})
    assert wins[standard] >= 0.9 * (wins[standard] + wins[random]) > 0


def test_the_field_trial_sides_cost_the_same_to_within_5_percent():
    scenario = load_scenario("field-trial")
    walker, cars = (
        sum(check_design(unit.design, scenario.book).cost for unit in side.units)
        for side in scenario.plan.sides
    )
    assert cars == pytest.approx(walker, rel=0.05)
