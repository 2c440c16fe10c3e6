"""The careful bot is the standard one until a machine is about to be lost."""

import pytest
from small_scenarios import Idle, at, scenario, side

from hfv import Battle, make_bot
from hfv.battle.internals import state_of


def fight(bot, seed=1, lost=0, enemy=None, **terms):
    ours = side("Ours", at(30, 60, "picket", heading=90, **{"points-lost": lost}), **terms)
    theirs = side("Theirs", *[at(120, y, "patrol", heading=270) for y in (30, 60, 90)])
    battle = Battle(scenario(ours, theirs, turn_limit=12), seed)
    battle.play({"Ours": make_bot(bot), "Theirs": enemy or make_bot("standard")})
    return state_of(battle)


def test_a_machine_with_few_points_left_goes_home():
    assert fight("careful", lost=34, enemy=Idle(), home="west").units[0].gone == "withdrew"
    assert fight("standard", lost=34, enemy=Idle(), home="west").units[0].gone is None


def test_a_sound_machine_fights_as_the_standard_bot_does():
    careful, standard = (fight(bot, enemy=Idle(), home="west") for bot in ("careful", "standard"))
    assert careful == standard


@pytest.mark.parametrize("seed", [1, 2])
def test_with_no_home_edge_it_fights_on(seed):
    assert fight("careful", seed, lost=34) == fight("standard", seed, lost=34)
