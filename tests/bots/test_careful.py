"""The careful bot is the standard one until a machine is about to be lost."""

from small_scenarios import Idle, at, scenario, side

from hfv import Battle, make_bot
from hfv.battle.internals import state_of


def fight(bot, design, lost, **terms):
    """Three armed cars face it, and hold their fire."""
    ours = side("Ours", at(30, 60, design, heading=90, **{"points-lost": lost}), **terms)
    theirs = side("Theirs", *[at(90, y, "turret-interceptor", heading=270) for y in (45, 60, 75)])
    battle = Battle(scenario(ours, theirs, turn_limit=8), 1)
    battle.play({"Ours": make_bot(bot), "Theirs": Idle()})
    return state_of(battle)


def test_a_battered_car_goes_home():
    assert fight("careful", "patrol", 13, home="west").units[0].gone == "withdrew"


def test_the_side_concedes_to_save_a_battered_hfv():
    result = fight("careful", "picket", 35, home="west").result
    assert (result.winner, result.reason) == ("Theirs", "concession")


def test_a_sound_machine_fights_as_the_standard_bot_does():
    assert fight("careful", "picket", 0, home="west") == fight("standard", "picket", 0, home="west")


def test_with_no_home_edge_it_fights_on():
    assert fight("careful", "picket", 35) == fight("standard", "picket", 35)


def test_a_battered_hfv_stays_while_it_can_still_win():
    """It is one move from the edge by which it wins."""
    terms = {"home": "west", "goal": "escape", "exit": "north"}
    ours = side("Ours", at(30, 6, "picket", speed=10, **{"points-lost": 35}), **terms)
    theirs = side("Theirs", *[at(90, y, "turret-interceptor", heading=270) for y in (45, 60, 75)])
    battle = Battle(scenario(ours, theirs, turn_limit=8), 1)
    battle.play({"Ours": make_bot("careful"), "Theirs": Idle()})
    assert battle.winner == "Ours"
