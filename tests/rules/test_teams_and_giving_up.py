"""Teams, withdrawing, running and conceding."""

import pytest
from harness import do, seen, sheet
from sides import YARD, battle_of, ending, gunner, idle, leaving, parked, score, side, wait_for

from hfv import Battle, Order, make_bot, order_odds
from hfv.battle.internals import state_of
from hfv.model.equipment import Cargo

B, C = side("B", parked(20, 20)), side("C", parked(350, 350))
SHOT = Order("shoot", mount="hood", target=1)


@pytest.mark.rule("teams")
@pytest.mark.parametrize(
    ("ours", "theirs", "allied"),
    [("Red", "red", True), (None, "A", True), ("Red", "Blue", False), (None, None, False)],
)
def test_allies_may_not_be_shot_at(ours, theirs, allied):
    battle = battle_of(side("A", gunner(), team=ours), side("B", parked(100, 70), team=theirs), C)
    assert battle.why_not(SHOT) == ("Renegade 1 is an ally" if allied else "")
    assert (SHOT in battle.legal_orders()) != allied


@pytest.mark.rule("teams")
@pytest.mark.parametrize(("team", "winners"), [("B", ["B", "C"]), (None, [])])
def test_the_last_team_wins_together(team, winners):
    battle = battle_of(side("A", leaving("east")), B, C | {"team": team})
    do(battle, "pass")
    assert battle.winners == winners


@pytest.mark.rule("teams", "victory-hold")
def test_allies_hold_ground_for_each_other_and_each_area_scores_once():
    battle = battle_of(
        side("A", parked(190, 200), goal="hold"),
        side("B", parked(210, 200), parked(20, 20), goal="hold", team="A"),
        C,
        zones=[YARD, {"name": "the gate", "at": [20, 20], "points": 2}],
    )
    assert [each.done for each in idle(battle, 2).view().score[:2]] == [3, 3]


@pytest.mark.rule("teams")
def test_allies_keep_their_own_secrets():
    mines = {"kind": "mines", "at": [200, 100], "side": "B"}
    battle = battle_of(side("A", gunner(), team="B"), B, C, markers=[mines])
    assert [battle.view(name).markers[0].kind for name in "ABC"] == [None, "mines", None]


@pytest.mark.rule("withdrawal")
@pytest.mark.parametrize(
    ("edge", "wrecked", "fate"),
    [("west", False, "withdrew"), ("north", False, "left-table"), ("west", True, "left-table")],
)
def test_a_unit_in_the_fight_withdraws_by_its_home_edge(edge, wrecked, fate):
    battle = battle_of(side("A", leaving(edge), parked(200, 200), home="west"), B)
    sheet(battle, 0).wrecked = wrecked
    do(battle, "pass")
    assert (seen(battle, 0).gone, battle.over) == (fate, False)


@pytest.mark.rule("withdrawal")
def test_a_side_that_has_all_withdrawn_leaves_the_battle_to_the_others():
    battle = idle(battle_of(side("A", leaving("west"), home="west", goal="survive"), B))
    assert (battle.winners, battle.turn) == (["B"], 1)


@pytest.mark.rule("running")
@pytest.mark.parametrize("edge", ["east", "west"], ids=["lost", "withdrawn"])
@pytest.mark.parametrize(("runs_at", "end"), [(75, (["B"], "running")), (76, None), (None, None)])
def test_a_side_runs_once_its_share_by_cost_is_gone(runs_at, end, edge):
    """The truck is $18,000 of $24,000."""
    units = leaving(edge, design="truck"), parked(200, 200, "civilian-car")
    battle = battle_of(side("A", *units, runs_at=runs_at, home="west"), B)
    do(battle, "pass")
    assert ending(battle) == end


@pytest.mark.rule("running", "victory-escape")
def test_escaping_makes_nobody_run():
    terms = {"goal": "escape", "exit": "east", "escapes": 2, "runs-at": 1}
    battle = battle_of(side("A", leaving("east"), parked(200, 200), **terms), B)
    do(battle, "pass")
    assert (battle.over, score(battle, "A").share_lost) == (False, 0)


def routed(*units, others=(B, C), plan=None, **terms):
    """A runs as the first to act leaves the table, and two other sides fight on."""
    first = leaving("east", 100, speed=40)
    battle = battle_of(side("A", first, *units, runs_at=1, **terms), *others, **plan or {})
    do(battle, "pass")
    assert (score(battle, "A").beaten, battle.over) == (True, False)
    return battle


@pytest.mark.rule("running")
def test_a_running_side_makes_no_attacks_but_can_be_attacked():
    pursuer = side("B", parked(100, 60, "stock-basic", heading=180))
    battle = routed(gunner(), others=(pursuer, C))
    assert "running" in battle.why_not(Order("shoot", mount="hood", target=2))
    assert not any(order.target for order in battle.legal_orders())
    assert battle.why_not(make_bot().choose(battle.view("A"))) == ""
    assert wait_for(battle, "B").why_not(SHOT) == ""


@pytest.mark.rule("running")
def test_a_running_side_withdraws_by_any_edge_even_its_exit():
    battle = routed(leaving("north"), goal="escape", exit="north")
    do(battle, "pass")
    assert (seen(battle, 1).gone, battle.over) == ("withdrew", False)


@pytest.mark.rule("running", "reinforcements")
def test_a_running_side_gets_no_reinforcements_and_wins_nothing_at_the_end():
    plan = {"turn-limit": 2, "at-turn-limit": "A"}
    units = parked(200, 200), parked(4, 100, arrives=2)
    battle = idle(routed(*units, goal="survive", aims=["no-fall"], plan=plan))
    assert (seen(battle, 2).gone, battle.winners) == ("reserve", [])


@pytest.mark.rule("running", "victory-hold")
@pytest.mark.parametrize(
    ("theirs", "points"), [({"goal": "hold"}, [0, 1]), ({"team": "A", "goal": "survive"}, [0, 1])]
)
def test_a_running_side_neither_holds_ground_nor_denies_it(theirs, points):
    """As a survivor, B's figure is the one turn that it has lasted."""
    others = side("B", parked(210, 200), **theirs), C
    battle = routed(parked(190, 200), goal="hold", others=others, plan={"zones": [YARD]})
    assert [each.done for each in idle(battle, 2).view().score[:2]] == points


@pytest.mark.rule("conceding")
@pytest.mark.parametrize("unit", [gunner(), parked(100, 100), parked(100, 100, "civilian")])
@pytest.mark.parametrize("goal", ["eliminate", "stop"])
def test_conceding_to_the_only_enemy_ends_the_battle_as_it_stands(unit, goal):
    battle = battle_of(side("A", unit, goal="escape", exit="east"), B | {"goal": goal})
    assert Order("concede") not in wait_for(battle, "A").legal_orders()
    do(battle, "concede")
    assert (ending(battle), battle.ended_by) == ((["B"], "conceding"), "concession")
    assert (seen(battle, 0).gone, seen(battle, 0).y) == (None, 100)


@pytest.mark.rule("conceding")
def test_with_others_fighting_on_its_units_drop_their_cargo_and_withdraw():
    units = parked(100, 100, "light-hfv"), parked(200, 100, points_lost=18)
    battle = battle_of(side("A", *units, parked(4, 100, arrives=2)), B, C, turn_limit=2)
    sheet(battle, 0).cargo = (Cargo("crate", 1, "left-hand"),)
    do(wait_for(battle, "A"), "concede")
    assert [(item.name, item.x) for item in battle.view().items] == [("crate", 100)]
    assert [unit.gone for unit in idle(battle).view().units[:3]] == ["withdrew", None, "reserve"]
    assert battle.ended_by == "turn-limit"


@pytest.mark.rule("conceding")
def test_a_declared_move_off_lapses_and_comes_back_with_undo():
    battle = battle_of(side("A", parked(100, 100), parked(200, 100)), B, C)
    mover = wait_for(battle, "A").acting
    do(battle, "move-off", mph=10)
    before = state_of(wait_for(battle, "A")).copy()
    do(battle, "concede")
    after = Battle.from_bytes(battle.to_bytes())
    assert seen(idle(after, 2), mover.id).y == 100
    battle.undo()
    assert state_of(battle) == before
    assert seen(idle(battle, 2), mover.id).y == 92


@pytest.mark.rule("conceding", "between-legs")
@pytest.mark.parametrize("who", "AB")
def test_either_party_to_a_pass_between_the_legs_may_concede(who):
    walker, hfv = parked(100, 110, "civilian"), parked(100, 100, "light-hfv")
    battle = battle_of(side("A", walker, parked(300, 100)), side("B", hfv), C)
    do(battle, "walk", degrees=0, cm=8)
    assert state_of(battle).passages
    do(wait_for(battle, who), "concede")
    units = idle(battle, 3).view().units
    assert [unit.gone for unit in units if unit.side != who] == [None] * (3 if who == "B" else 2)
    assert not state_of(battle).passages


@pytest.mark.rule("conceding", "teams")
def test_an_ally_fights_on_and_its_team_shares_the_victory():
    battle = battle_of(side("A", gunner(), team="B"), B, C)
    do(battle, "concede")
    assert not battle.over
    do(wait_for(battle, "C"), "concede")
    assert (battle.winner, battle.winners) == ("B", ["B", "A"])


def test_conceding_has_odds_and_risks_nothing():
    battle = battle_of(side("A", parked(100, 100, speed=20)), side("B", parked(100, 88)))
    odds = order_odds(battle.view("A"), Order("concede"))
    assert (odds.collides, odds.own_damage) == (0, {0: 1})
