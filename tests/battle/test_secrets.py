"""A side's view, and so its bot, knows only what a player at the table would."""

import pytest
from harness import arena, do, place

from hfv import Battle, Order, load_scenario, make_bot
from hfv.battle.internals import resume, state_of
from hfv.battle.view import without_secrets
from hfv.bots.roster import BOTS


def after_laying(action):
    battle = arena([place("renegade", 100, 200, speed=20, weapons={"passive": "mine-layer"})])
    do(battle, action, mount="passive")
    return battle


def test_a_mine_and_a_dummy_look_the_same_to_the_enemy_and_to_spectators():
    mine, dummy = after_laying("lay"), after_laying("dummy")
    for side in ("B", None):
        assert mine.view(side).markers == dummy.view(side).markers
        assert mine.view(side).markers[0].kind is None
        assert mine.view(side).units == dummy.view(side).units
        assert mine.events_seen_by(side) == dummy.events_seen_by(side)


def test_a_side_knows_its_own_markers_and_ammunition():
    mine, dummy = after_laying("lay").view("A"), after_laying("dummy").view("A")
    assert [view.markers[0].kind for view in (mine, dummy)] == ["mines", "dummy"]
    assert mine.units[0].weapons[0].shots == dummy.units[0].weapons[0].shots - 1


def test_a_view_has_no_seed_and_offers_only_its_own_side_orders():
    battle = after_laying("lay")
    waiting = battle.view("A" if battle.side_to_act == "B" else "B")
    assert not [name for name in dir(waiting) if "seed" in name or "dice" in name]
    assert waiting.legal_orders() == []
    assert "not this side's turn" in waiting.why_not(Order("pass"))


@pytest.mark.parametrize("name", sorted({"random", "standard", "expert"} & set(BOTS)))
@pytest.mark.parametrize("side", ["Walker", "Gang"])
def test_a_bot_chooses_the_same_when_the_secrets_and_the_dice_are_swapped(name, side):
    scenario = load_scenario("roadblock")
    battle, standard, compared = Battle(scenario, 4), make_bot(), 0
    while not battle.over:
        if battle.side_to_act == side and (name != "expert" or battle.activations % 9 == 0):
            blind = without_secrets(state_of(battle), side)
            other = resume(scenario, 999, blind)
            chosen = make_bot(name, 1).choose(battle.view(side))
            assert make_bot(name, 1).choose(other.view(side)) == chosen
            compared += 1
        battle.apply(standard.choose(battle.view(battle.side_to_act)))
    assert compared
