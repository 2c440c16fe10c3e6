"""Equipment survives each file that a design or a unit is written to."""

import json
import tomllib
from pathlib import Path

import pytest
import tomli_w
from companion.kitchen_table import at, table
from harness import arena, do, pass_until, place, seen, sheet

from hfv import Battle, make_bot
from hfv.battle.internals import state_of
from hfv.battle.plan_text import as_toml
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.construction import check_design
from hfv.catalogue.design_text import design_lines
from hfv.catalogue.designs import design_data, load_design, parse_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.companion.companion import Companion
from hfv.errors import BadInput, IllegalDesign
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


def test_the_sample_save_opens_with_its_equipment():
    battle = Battle.load(SAMPLES / "save-2-equipment.json")
    unit = seen(battle, 0)
    assert (unit.systems, unit.extra_armour[0]) == (SAMPLE.systems, Plating("body", 1, 2))
    assert (unit.weapons[0].shots, sheet(battle, 0).weapons[0].weapon.damage) == (11, 6)
    battle.undo()
    assert seen(battle, 0).weapons[0].shots == 12


@pytest.mark.parametrize(
    "spoil",
    [
        lambda unit: unit["design"]["systems"][0].update(effects=[{"save": "no-such-table"}]),
        lambda unit: unit["design"]["plating"][0].update(steel=-9),
        lambda unit: unit["weapons"][1].update(ammunition="shaped-plastic"),
    ],
)
def test_a_save_with_impossible_equipment_is_refused_as_damaged(spoil):
    save = json.loads((SAMPLES / "save-2-equipment.json").read_bytes())
    spoil(save["start"]["units"]["0"])
    with pytest.raises(BadInput, match="damaged"):
        Battle.from_bytes(json.dumps(save).encode())


def test_a_companions_record_keeps_the_equipment():
    game = table([at(design_data(SAMPLE))], [at("hornet")])
    opened = Companion.from_bytes(game.to_bytes())
    assert opened.state.units == game.state.units
    assert [unit.weapons[0].weapon.damage for unit in opened.state.units] == [6, 5]


def test_a_battle_of_equipped_designs_plays_on_from_a_save_as_it_would_have():
    ours = [place("marksman", 200, 240, speed=20), place("pile-driver", 220, 220, speed=20)]
    theirs = [place(name, x, 170, 180, 40) for name, x in (("enforcer", 200), ("hornet", 230))]
    battle = arena(ours, theirs, **{"turn-limit": 4})
    opened = Battle.from_bytes(battle.to_bytes())
    for each in (battle, opened):
        each.play({"A": make_bot(), "B": make_bot()})
    assert opened.events == battle.events
    assert state_of(Battle.from_bytes(battle.to_bytes())).units == state_of(battle).units


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ('[[weapons]]\nsystems = ["charger"]', r"weapons\[1\]: 'systems' .* above the first"),
        ("[steel-armour]\nfront = 1\nskill = 4", "'skill' .* above any line in square brackets"),
        ("armour = 2", "write steel-armour or plastic-armour"),
        ("steel-armour = 2", "say where the extra points go"),
        ("plastic-armour = { left = 1 }", "plastic-armour.left: a point covers both"),
        ("double-load = true", "put this under the"),
    ],
)
def test_a_likely_slip_in_a_design_file_gets_its_own_advice(lines, advice):
    with pytest.raises(BadInput, match=advice):
        parse_design(tomllib.loads(f'name = "T"\nchassis = "renegade"\n{lines}'), BOOK, "t")


def test_a_check_itemises_the_equipment_and_gives_the_armour_in_all():
    lines = list(design_lines(SAMPLE, check_design(SAMPLE, BOOK), BOOK))
    assert "    depleted uranium: +6 armour-piercing damage, 12 at $3,000 ($36,000)" in lines
    assert "  steel armour: +2 on the legs ($12,000, weight 180)" in lines
    assert "Armour: body 8 (2 plastic), arms 5, legs 7." in lines
    assert any("piston fist" in line and "the left hand" in line for line in lines)
