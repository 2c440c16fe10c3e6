import re

import pytest
from lab_tools import variants

from hfv import BadInput, HfvError, load_scenario, stock_scenarios
from hfv.playtest.forces import design_of


def units(variant, side):
    return variant.scenario().side_plans[side].units


def test_an_option_changes_only_that_option():
    scenario = load_scenario("duel", options={"arm-jam": "this-turn"})
    books = [each.book for each in variants(scenario, "stand-roll=subtract,add")]
    assert [book.options.stand_roll for book in books] == ["subtract", "add"]
    assert {book.options.arm_jam for book in books} == {"this-turn"}


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("kick-damage=2..4", [2, 3, 4]),
        ("Kick Damage = 2 .. 8 : 3", [2, 5, 8]),
        ("kick_damage=4..2", [4, 3, 2]),
        ("kick-damage=+4, -1..0, 4,", [4, -1, 0]),
    ],
)
def test_a_house_number_takes_lists_and_ranges_as_people_type_them(typed, values):
    assert [each.book.numbers.kick_damage for each in variants("duel", typed)] == values


def test_a_list_of_numbers_is_typed_with_slashes():
    (only,) = variants("duel", "standard-hfv.increments=35/5")
    assert only.scenario().start.units[0].design.increments == (35, 5)


def test_a_weapons_figure_reaches_the_units_that_carry_it():
    (only,) = variants("duel", "Chain Gun.damage=9")
    assert only.scenario().start.units[0].weapons[0].weapon.damage == 9


def test_a_house_rules_file_is_compared_with_none(tmp_path):
    (tmp_path / "ours.toml").write_text("[numbers]\nkick-damage = 9\n")
    stock, ours = variants("duel", f"house-rules=none,{tmp_path / 'ours.toml'}")
    assert stock.book.numbers == load_scenario("duel").book.numbers
    assert ours.book.numbers.kick_damage == 9


def test_a_skill_is_set_for_one_unit_or_for_a_whole_side():
    (one,) = variants("field-trial", "baker.skill=1")
    (every,) = variants("field-trial", "ops.skill=1")
    able, _, charlie = (design_of(unit).skill for unit in units(*variants("field-trial"), "Ops"))
    assert [design_of(unit).skill for unit in units(one, "Ops")] == [able, 1, charlie]
    assert [design_of(unit).skill for unit in units(every, "Ops")] == [1, 1, 1]


def test_a_new_design_brings_its_name_and_price_and_starts_no_faster_than_it_can():
    (only,) = variants("field-trial", "Ops.design=heavy-hfv")
    assert [(unit.name, unit.speed) for unit in units(only, "Ops")] == [
        (f"Heavy HFV {number}", 35) for number in (1, 2, 3)
    ]
    assert only.costs()["Ops"] == 3 * 250_000


def test_a_count_drops_the_last_units_or_copies_them_in_turn():
    fewer, more = variants("roadblock", "Gang.count=2,7")
    assert [unit.name for unit in units(fewer, "Gang")] == ["Bulldog", "Thumper"]
    designs = [design_of(unit) for unit in units(more, "Gang")]
    assert designs[5:] == designs[:2]


@pytest.mark.parametrize("name", stock_scenarios())
def test_every_stock_scenario_has_room_for_twelve_a_side(name):
    sides = load_scenario(name).sides
    (only,) = variants(name, *(f"{side}.count=12" for side in sides))
    assert [len(units(only, side)) for side in sides] == [12] * len(sides)


def test_several_things_give_every_combination():
    found = variants("duel", "red.skill=2,3", "blue.bot=standard,random")
    assert [each.label for each in found] == [
        f"Red.skill={skill}, Blue.bot={bot}" for skill in (2, 3) for bot in ("standard", "random")
    ]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        (["stand-roll"], "needs a name and values"),
        (["stand-rol=add"], "did you mean 'stand-roll'"),
        (["stand-roll=ad"], "did you mean 'add'"),
        (["kick-damage=lots"], "whole number"),
        (["kick-damage=1..999999999"], "the limit is 60"),
        (["kick-damage=1..5:0"], "the step must be 1 or more"),
        (["kick-damage=1..9", "punch-damage=1..9"], "81 variants"),
        (["kick-damage=1", "Kick damage=2"], "given twice"),
        (["kick-damage=2-4"], "a range with two dots"),
        (["Red.count=1...4"], "a range with two dots"),
        (["skill=2..4"], "say whose, as in Red.skill"),
        (["Rod.skill=2"], "did you mean 'Red'"),
        (["Red.skil=2"], "did you mean 'skill'"),
        (["Red.skill=7"], "from 1 to 6"),
        (["Red.count=0"], "from 1 to 40"),
        (["Red.design=picet"], "did you mean 'picket'"),
        (["Red.bot=standrd"], "did you mean 'standard'"),
        (["chain-gun.damge=2"], "did you mean 'damage'"),
        (["standard-hfv.payload=10"], "payload"),
    ],
)
def test_a_slip_is_refused_with_its_cause(vary, message):
    with pytest.raises(HfvError, match=re.escape(message)):
        variants("duel", *vary)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("Red.design=mine.toml", "only on the command line"),
        ("house-rules=mine.toml", "only on the command line"),
        ("Red.bot=lab_tools:Chatty", "unknown bot"),
    ],
)
def test_away_from_the_command_line_no_value_names_a_file_or_code(vary, message):
    with pytest.raises(BadInput, match=message):
        variants("duel", vary, files=False)
