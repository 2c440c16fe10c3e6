"""What the first release stored opens whole, with its figures as they stood, and plays on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from companion.kitchen_table import say

from hfv import Battle, Order
from hfv.battle.internals import state_of
from hfv.companion.companion import Companion
from hfv.model.unit import criticals_of
from hfv.rules.characteristics import acceleration, top_speed
from hfv.rules.damage.repairs import repair_points
from hfv.storage import companions
from hfv.storage.database import FILE_NAME, Database
from hfv.web.battles import updates

SAMPLES = Path(__file__).parents[1] / "samples"
TYPED, ROLLED, COMPANION = "93ca7652ff89", "553ed50f7a87", "e7c45b1873f3"


def figures(unit):
    return unit.points, top_speed(unit), acceleration(unit), unit.handling


def save():
    return Battle.load(SAMPLES / "save-1-damaged.json")


def test_a_saves_damaged_units_keep_their_figures_and_criticals():
    picket, _, hunter = state_of(save()).units
    assert (figures(picket), figures(hunter), hunter.skill) == ((22, 30, 9, 1), (4, 80, 14, 2), 2)
    assert [each.part for each in criticals_of(picket)] == ["controls", "foot"]


def test_it_plays_on_with_the_same_dice_and_is_saved_in_the_new_format():
    battle = save()
    battle.apply(Order("move-off", mph=14, degrees=24, manoeuvre="turn"))
    battle.apply(Order("pass"))
    events = battle.apply(Order("shoot", mount="roof", target=0))
    assert [face for event in events for face in event.dice][:3] == [6, 6, 4]
    assert json.loads(battle.to_bytes())["format"] == 2
    again = Battle.from_bytes(battle.to_bytes())
    assert figures(state_of(again).units[0]) == (15, 20, 6, 0)
    for _ in range(10):
        again.undo()
    assert [unit.damage for unit in state_of(again).units] == [(), (), ()]


def test_old_points_can_be_repaired_and_what_has_no_history_stays():
    picket = state_of(save()).units[0]
    repair_points(picket, 18)
    assert figures(picket) == (40, 40, 12, 4 - 1 - 1)  # its controls and its foot


def test_old_rolls_say_what_they_were_for():
    rolls = [event for event in save().events if event.kind == "roll"]
    purposes = {event.facts["name"]: event.facts["purpose"] for event in rolls}
    assert (purposes["To hit"], purposes["Leg critical"]) == ("shot", "critical")


def test_a_companion_in_mid_step_takes_its_die_and_undoes_to_the_start():
    game = Companion.from_bytes((SAMPLES / "companion-1-mid-step.json").read_bytes())
    assert (game.prompt.text, figures(game.state.units[0])) == (
        "Walker Hunter: Damage",
        (9, 5, 2, 1),
    )
    assert [each.label for each in game.state.units[0].modifiers] == ["destroyed leg", "frozen leg"]
    assert len(game.state.passages) == 1
    game = Companion.from_bytes(say(game, 4).to_bytes())
    assert (figures(game.state.units[2]), game.state.turn) == ((1, 70, 11, 1), 3)
    while game.can_undo:
        game.undo()
    assert ([unit.damage for unit in game.state.units], game.state.passages) == ([(), (), ()], ())


@pytest.fixture
def folder(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript((SAMPLES / "database-1-mid-order.sql").read_text(encoding="utf-8"))
    return tmp_path


def test_a_database_battle_in_mid_order_awaits_the_same_die_and_plays_on(folder):
    with closing(Database(folder)) as db:
        match = updates.reopen(db, TYPED)
        assert (match.awaited.reason, figures(match.state.units[0])) == (
            "Hit location",
            (22, 30, 9, 1),
        )
        updates.type_dice(db, match, match.viewer(None), [4, 4])
    with closing(Database(folder)) as db:
        match = updates.reopen(db, TYPED)
        assert figures(match.state.units[0]) == (18, 20, 6, 0)
        assert Battle.from_bytes(updates.save_of(db, match)).turn == match.state.turn
        game = companions.load(db, COMPANION, whole=True)[1]
        assert [unit.points for unit in say(game, 4).state.units] == [9, 9, 1]


def test_one_damaged_battle_does_not_shut_the_others_out(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        sql.execute("UPDATE steps SET entry = x'7b' WHERE battle = ? AND number = 2", (TYPED,))
    with closing(Database(folder)) as db:
        assert figures(updates.reopen(db, ROLLED).state.units[0]) == (17, 5, 2, 2)


@pytest.mark.parametrize("points", [10, 3, 0])
def test_an_increment_that_an_old_correction_never_applied_is_not_given_back(points):
    record = json.loads((SAMPLES / "companion-1.json").read_bytes())
    id, old = next(each for each in record["state"]["units"].items() if each[1]["kind"] == "car")
    old["points"] = points
    car = Companion.from_bytes(json.dumps(record).encode()).state.units[int(id)]
    repair_points(car, old["full_points"])
    assert figures(car) == (
        old["full_points"],
        old["max_speed"],
        old["acceleration"],
        old["handling"],
    )
