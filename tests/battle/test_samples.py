"""A sample of each of today's formats opens whole. Later releases must pass these as they stand."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from companion.kitchen_table import say

from hfv import Battle, load_scenario
from hfv.battle.internals import state_of
from hfv.companion.companion import Companion
from hfv.rules.damage.repairs import repair_points
from hfv.storage import companions
from hfv.storage.database import FILE_NAME, Database
from hfv.web.battles import updates

SAMPLES = Path(__file__).parents[1] / "samples"
BATTLE, COMPANION = "0aea261f61ae", "b7117bfa1151"
# Points, armour, maximum speed, acceleration and handling.
LIMPING_PICKET = (40 - 5, 5 - 2, 40 - 5, 12 // 2, 4)
RENEGADE_PAST_AN_INCREMENT = (18 - 8, 3, 100 - 10, 20 - 3, 4 - 1)


def figures(unit):
    return unit.points, unit.armour, unit.max_speed, unit.acceleration, unit.handling


def test_a_scenario_starts_damaged_under_house_criticals():
    scenario = load_scenario(
        SAMPLES / "scenario-1-damaged.toml", house_rules=SAMPLES / "house-rules-1-criticals.toml"
    )
    units = Battle(scenario, 1).view().units
    assert [figures(unit) for unit in units] == [LIMPING_PICKET, RENEGADE_PAST_AN_INCREMENT]


def test_a_scenario_has_its_skill_cap_and_so_does_its_save():
    battle = Battle(load_scenario(SAMPLES / "scenario-2.toml"), 1)
    assert [unit.skill for unit in battle.view().units] == [3, 2]
    assert Battle.from_bytes(battle.to_bytes()).scenario.plan.skill_cap == 3


def test_a_save_keeps_its_house_critical_and_the_history_of_its_damage():
    battle = Battle.load(SAMPLES / "save-2.json")
    picket = battle.view().units[0]
    assert picket.points == 34
    assert picket.criticals == (("left-leg", "hip"), ("left-leg", "buckled-plate"))
    battle.undo()
    picket, renegade = state_of(battle).units
    assert figures(picket) == LIMPING_PICKET
    repair_points(renegade, 8)
    assert figures(renegade) == (18, 3, 100, 20, 4)


def plays_on(game):
    """A piercing hit at +5 on the Picket awaits its die."""
    assert figures(game.state.units[1]) == RENEGADE_PAST_AN_INCREMENT
    assert say(game, 1).state.units[0].points == 40 - 1 - (1 + 5)
    while game.can_undo:
        game.undo()
    assert [unit.damage for unit in game.state.units] == [(), (), ()]


def test_a_companion_takes_its_die_and_undoes_to_the_start():
    plays_on(Companion.from_bytes((SAMPLES / "companion-2.json").read_bytes()))


@pytest.mark.parametrize("schema", [4, 5])
def test_a_database_plays_on_from_the_middle_of_an_order(tmp_path, schema):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript((SAMPLES / f"database-{schema}.sql").read_text(encoding="utf-8"))
    with closing(Database(tmp_path)) as db:
        match = updates.reopen(db, BATTLE)
        match = updates.type_dice(db, match, match.viewer(None), [1])
        assert match.state.units[1].points == 10 - (1 + 5 - 3)
        plays_on(companions.load(db, COMPANION, whole=True)[1])
