"""A chain gun is +5 with accuracy +3, and a Standard HFV has armour 5. So a hit takes d6 points."""

from fractions import Fraction as F

import pytest
from harness import arena, do, place

from hfv.battle.battle import Battle
from hfv.battle.internals import resume, state_of
from hfv.battle.scenario import load_scenario
from hfv.bots.roster import make_bot
from hfv.model.box import CM, moved
from hfv.model.orders import PASS, Order
from hfv.referee.preview import order_odds
from hfv.referee.threats import danger_after, danger_at

HIT = F(7, 2)
SHOULDER = {"left-shoulder": "chain-gun"}


def walker(speed=20, heading=0, **figures):
    """At 20 mph it moves in phase 1 only, to (100, 192)."""
    return place("standard-hfv", 100, 200, heading, speed, **figures)


def gunner(x=180, y=192, heading=270, weapons=SHOULDER, speed=0):
    return place("standard-hfv", x, y, heading, speed, weapons)


def car(x, y, heading, speed):
    return place("renegade", x, y, heading, speed, {"hood": "chain-gun"})


def danger(battle, action="pass", **fields):
    return danger_after(battle.scenario, state_of(battle), Order(action, **fields))


def times(found):
    return [(each.enemy, each.turn, each.phase, each.turns_first) for each in found.threats]


def wall(x, y, feet):
    return {"kind": "wall", "at": [x, y], "length": 12, "height-ft": feet}


def test_a_gun_that_bears_on_the_ghost_does_its_chance_to_hit_times_its_damage():
    battle = arena([walker()], [gunner()])
    found = danger(battle)
    assert times(found) == [(1, 1, 1, False)]
    assert found.damage == F(4, 6) * HIT  # at range 6 or more it needs a 3
    # The exact odds of the real shot add only what criticals do.
    do(battle, "pass")
    real = order_odds(battle.view("B"), found.threats[0].order, quick=False)
    assert 0 < sum(points * each for points, each in real.damage.items()) - found.damage < 0.05


def test_a_turn_out_of_a_corridor_is_a_turn_out_of_danger():
    battle = arena([walker(heading=90)], [car(180, 200, 270, 10)])
    (threat,) = danger(battle).threats
    assert (threat.origin.x, threat.at.x) == (172 * CM, 108 * CM)  # both have advanced
    assert threat.loss.mean == F(5, 6) * HIT  # the hood adds 1, and a natural 1 misses
    assert not danger(battle, "turn", degrees=90).threats


def test_a_faster_enemy_fires_in_each_phase_that_the_unit_sits_out():
    battle = arena([walker()], [car(200, 192, 270, 60)])
    do(battle, "pass")
    found = danger(battle)
    assert times(found) == [(1, 1, 2, False), (1, 1, 3, False), (1, 2, 1, False)]
    assert found.damage == 3 * F(5, 6) * HIT


@pytest.mark.parametrize(("weapon", "shots"), [("chain-gun", 2), ("heavy-laser", 1)])
def test_a_laser_fires_once_in_the_turn(weapon, shots):
    passing = place("renegade", 300, 300, 0, 40)  # so that there is a phase 2
    battle = arena([walker()], [gunner(weapons={"left-shoulder": weapon}), passing])
    do(battle, "pass")
    assert len(danger(battle).threats) == shots


def test_one_that_must_turn_first_is_named_but_not_counted():
    battle = arena([walker()], [car(200, 192, 315, 60)])
    do(battle, "pass")
    found = danger(battle)
    assert times(found)[0] == (1, 1, 3, True)
    assert (found.damage, found.enemies) == (0, set())


def test_damage_stops_at_the_points_that_are_left():
    found = danger(arena([walker(points=3)], [gunner()]))
    assert found.total.of_all == F(4, 6) * F(4, 6)
    assert found.damage == F(4, 6) * F(1 + 2 + 3 * 4, 6)


def test_a_tall_wall_hides_it_and_a_lower_one_its_legs():
    hidden = danger(arena([walker()], [gunner()], terrain=[wall(110, 192, 16)]))
    assert not hidden.threats
    assert [(each.name, each.legs_only) for each in hidden.covers] == [("the wall", False)]
    # The line from 15 ft down to the hips, at 7 ft, is 8 ft up at the wall.
    low = danger(arena([walker()], [gunner()], terrain=[wall(110, 192, 9)]))
    assert [each.legs_only for each in low.covers] == [True]
    # Unaimed, 4/6 hit and a third of those are lost. Aimed at the body, 3/6 hit.
    assert (low.threats[0].order.aim, low.damage) == ("body", F(3, 6) * HIT)


def test_crouching_behind_a_wall_ends_the_danger():
    standing = place("standard-hfv", 100, 200, 0, 0)
    battle = arena([standing], [gunner(188, 200, speed=10)], terrain=[wall(105, 200, 8)])
    do(battle, "pass")
    assert danger(battle).enemies == {1}
    assert not danger(battle, "crouch").threats


def test_a_ram_and_a_kick_are_dangers_too():
    rammed = danger(arena([walker(heading=90)], [place("renegade", 120, 200, 270, 10)]))
    # Head-on at speed factors 1 and 1: two hits at +2, each d6 - 3.
    assert (rammed.threats[0].order.action, rammed.damage) == ("ram", 2 * F(1 + 2 + 3, 6))
    kicked = danger(arena([walker()], [place("standard-hfv", 109, 192, 270)]))
    # d6 + 3 skill - 1 speed factor needs 5, and a hit at +4 takes d6 - 1.
    assert (kicked.threats[0].order.action, kicked.damage) == ("kick", F(4, 6) * F(15, 6))


def test_a_pedestrian_can_walk_into_range():
    # A rifle reaches 8 spaces, which is 64 cm between the counters.
    rifleman = place("rifleman", 100 + 4 + 67 + 1, 192)
    battle = arena([walker()], [rifleman])
    do(battle, "pass")
    (threat,) = danger(battle).threats
    assert (threat.order.action, threat.turn, threat.phase) == ("walk", 2, 0)


def test_an_ally_is_no_danger_and_nor_is_anyone_after_the_last_turn():
    assert not danger(arena([walker(), gunner()])).threats
    for limit, enemies in ((2, {1}), (1, set())):
        battle = arena([walker(10)], [gunner(188, speed=20)], **{"turn-limit": limit})
        do(battle, "pass")
        assert danger(battle).enemies == enemies


def test_any_unit_can_be_asked_about_at_any_place():
    battle = arena([walker(), place("standard-hfv", 100, 150, 0, 0)], [gunner(188, speed=10)])
    state = state_of(battle)
    assert danger_at(battle.scenario, state, 1).enemies == {2}
    behind = moved(state.boxes[1], 200 * CM, 0)
    assert not danger_at(battle.scenario, state, 1, behind).enemies


def test_the_danger_rests_on_no_secret_and_changes_nothing():
    found = []
    for kind, seed in (("mines", 1), ("dummy", 2)):
        marker = {"kind": kind, "at": [185, 192], "heading": 90, "side": "B"}
        battle = arena([walker()], [car(195, 192, 270, 10)], markers=[marker], seed=seed)
        before = battle.to_bytes(), state_of(battle).copy()
        found.append(danger(battle))
        assert (battle.to_bytes(), state_of(battle)) == before
    assert found[0] == found[1]
    assert found[0].enemies == {1}


@pytest.mark.parametrize("scenario", ["roadblock", "pacification"])
def test_a_foreseen_attack_is_legal_when_its_time_comes(scenario):
    battle, bot, proved = Battle(load_scenario(scenario), 1), make_bot("standard", 1), 0
    while not battle.over and proved < 10:
        order = bot.choose(battle.view(battle.side_to_act))
        quiet = order if order.action in ("turn", "accelerate", "brake") else PASS
        if not battle.view(battle.side_to_act).why_not(quiet):
            proved += comes_true(battle, quiet)
        battle.apply(order)
    assert proved >= 3


def comes_true(battle, order):
    """False if nothing is foreseen, or if a die or an obstacle spoils the plan."""
    threats = danger_after(battle.scenario, state_of(battle), order).threats
    if not threats or threats[0].turns_first:
        return False
    first, battle = threats[0], resume(battle.scenario, 1, state_of(battle))
    while not battle.over and (battle.turn, battle.phase) <= (first.turn, first.phase):
        view = battle.view(battle.side_to_act)
        if (battle.acting.id, battle.turn, battle.phase) == (first.enemy, first.turn, first.phase):
            assert not view.why_not(first.order)
            return True
        if view.why_not(order) or any(event.dice for event in battle.apply(order)):
            break
        order = PASS
    return False
