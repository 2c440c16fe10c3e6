"""Battles that differ only in a secret look the same to those who should not know it."""

import msgspec
import pytest
from companion.kitchen_table import at, choice, say, table

from hfv.errors import IllegalOrder
from hfv.web.companion.report import log_of, report_of

NOBODY = None
OILER = {
    "name": "Oiler",
    "chassis": "renegade",
    "weapons": [{"mount": "passive", "weapon": "oil-layer"}],
}


def chase(mph=40):
    return table([at("outrider", mph)], [at("picket")])


def seen(game, side):
    return msgspec.json.encode([report_of(game, 1, side), log_of(game, side)])


@pytest.mark.parametrize("side", [NOBODY, "B"])
def test_a_dummy_and_a_real_marker_look_alike_even_when_taken_back(side):
    real, dummy = (say(chase(), "marker", each, "no") for each in ("lay:2", "dummy:2"))
    assert seen(real, "A") != seen(dummy, "A")
    for button in ("undo", "redo", "back", "back"):
        assert seen(real, side) == seen(dummy, side)
        getattr(real, button)()
        getattr(dummy, button)()
    assert seen(real, side) == seen(dummy, side)


@pytest.mark.parametrize("side", [NOBODY, "B"])
def test_a_correction_to_a_layers_shots_is_secret(side):
    games = [say(chase(), "referee", 0, "weapon:2", "shots", shots) for shots in (0, 1)]
    assert seen(games[0], side) == seen(games[1], side)
    for game in games:
        game.back()
    assert seen(games[0], side) == seen(games[1], side)


def test_an_empty_layer_is_asked_about_and_refused_as_a_full_one_is():
    views, refusals = [], []
    for shots in (0, 1):
        game = say(chase(), "referee", 0, "weapon:2", "shots", shots, "marker")
        views.append(seen(game, "B"))
        with pytest.raises(IllegalOrder) as refusal:
            game.say("lay")
        refusals.append(str(refusal.value))
    assert views[0] == views[1]
    assert refusals[0] == refusals[1]


def test_the_list_of_actions_does_not_tell_whether_a_layer_is_locked_on():
    lists = []
    for taps in (("lock-on:0", "no"), ("dummy:0", "no")):
        game = table([at(OILER, 20)], [at("picket", 40)])
        say(game, "pass", "marker", *taps, "pass")  # at 20 mph it has no move in phase 2
        assert (game.prompt.unit, game.state.phase) == (0, 2) and choice(game, "marker")
        lists.append(game.prompt.choices)
    assert lists[0] == lists[1]
