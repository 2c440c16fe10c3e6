"""Equipment survives each file that a design or a unit is written to."""

import tomllib
from pathlib import Path

import pytest
import tomli_w
from harness import arena, do, pass_until, place, seen, sheet

from hfv import Battle, make_bot
from hfv.battle.internals import state_of
from hfv.battle.plan_text import as_toml
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import design_data, load_design, parse_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.errors import IllegalDesign
from hfv.model.armour import Plating

BOOK = stock_rulebook()
SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = load_design(SAMPLES / "design-1-equipment.toml", BOOK)


def duel(design, **terms):
    return arena([place(design, 200, 200)], [place("renegade", 200, 150)], **terms)


def test_the_sample_design_opens_and_is_written_back_the_same():
    verdict = check_design(SAMPLE, BOOK)
    guns = 22000 + 3000 + 12 * 3000 + 9000
    assert verdict.cost == 225000 + guns + 3 * 6000 + 2 * 14000 + 20000 + 6000
    assert verdict.weight == 300 + 200 + 250 + 3 * 90 + 2 * 50 + 150 + 100
    assert parse_design(tomllib.loads(tomli_w.dumps(design_data(SAMPLE))), BOOK, "t") == SAMPLE


def test_a_design_with_no_equipment_is_written_with_no_new_keys():
    written = design_data(load_design("picket", BOOK))
    assert list(written) == ["format", "name", "description", "chassis", "skill", "weapons"]


def test_a_view_has_the_chassis_armour_with_the_rest_beside_it():
    unit = seen(duel(design_data(SAMPLE)), 0)
    assert (unit.armour, unit.extra_armour) == (5, (Plating("body", 1, 2), Plating("legs", 2, 0)))
    assert unit.systems == ("gyro-stabiliser", "piston-fist")
    loads = [(each.shots, each.ammunition, each.double_load) for each in unit.weapons]
    assert loads == [(12, "depleted-uranium", True), (8, "", False)]


def test_a_scenario_is_written_out_with_its_equipment():
    scenario = duel(design_data(SAMPLE)).scenario
    again = parse_scenario(tomllib.loads(as_toml(scenario.plan)), BOOK, "again")
    assert again.start.units == scenario.start.units


def test_a_scenarios_own_option_lets_an_hfv_be_overloaded():
    heavy = design_data(load_design("picket-refit", BOOK)) | {"systems": ["leg-guards"]}
    with pytest.raises(IllegalDesign, match="design-payload"):
        duel(heavy)
    plan = tomllib.loads(as_toml(duel("picket").scenario.plan))
    plan["sides"][0]["units"][0]["design"] = heavy
    scenario = parse_scenario(plan | {"options": {"performance-chart": "on"}}, BOOK, "charted")
    assert scenario.start.units[0].max_speed == 40 - 5


def test_a_save_keeps_the_round_and_the_shots_left():
    battle = duel(design_data(SAMPLE))
    pass_until(battle, 0)
    do(battle, "shoot", 1, mount="left-shoulder", target=1)
    opened = Battle.from_bytes(battle.to_bytes())
    assert state_of(opened).units == state_of(battle).units
    gun = sheet(opened, 0).weapons[0]
    assert (gun.shots, gun.weapon.damage, gun.weapon.armour_piercing) == (11, 6, True)


def test_a_battle_of_equipped_designs_plays_on_from_a_save_as_it_would_have():
    ours = [place("marksman", 200, 240, speed=20), place("pile-driver", 220, 220, speed=20)]
    theirs = [place(name, x, 170, 180, 40) for name, x in (("enforcer", 200), ("hornet", 230))]
    battle = arena(ours, theirs, **{"turn-limit": 4})
    opened = Battle.from_bytes(battle.to_bytes())
    for each in (battle, opened):
        each.play({"A": make_bot(), "B": make_bot()})
    assert opened.events == battle.events
    assert state_of(Battle.from_bytes(battle.to_bytes())).units == state_of(battle).units
