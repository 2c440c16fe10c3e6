"""Whatever name we print can be typed back, and a name is suggested only when it is close."""

import pytest

from hfv import BadInput, check_odds, load_scenario, stock_scenarios
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.designs import load_design, parse_design, stock_design_names
from hfv.catalogue.die_text import capital, words
from hfv.catalogue.house_changes import figure_name
from hfv.catalogue.rule_index import find_rule, rule_index
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules, with_options
from hfv.playtest.variants import AllowedNames, as_typed, variants_of
from hfv.rules.damage.old_damage import old_criticals

BOOK = stock_rulebook()


def armed(weapon, chassis="light-hfv", mount="left-body", book=BOOK):
    weapons = [{"mount": mount, "weapon": weapon}]
    return parse_design({"name": "X", "chassis": chassis, "weapons": weapons}, book, "mine.toml")


def house(**sections):
    return with_house_rules(BOOK, sections, "house.toml")


def scenario(*units):
    sides = [
        {"name": name, "units": [{"design": "picket", "at": [x, 50]} | unit]}
        for name, x, unit in zip("AB", (20, 90), units, strict=True)
    ]
    return parse_scenario({"name": "X", "sides": sides}, BOOK, "mine.toml")


def test_weapons_chassis_and_mounts():
    for id, weapon in BOOK.weapons.items():
        assert armed(weapon.name).weapons[0].weapon == id
        changed = house(weapons={weapon.name: {"cost": 7}}).weapons
        assert (changed[id].cost, changed.keys()) == (7, BOOK.weapons.keys())
        assert find_rule(weapon.name, BOOK) == find_rule(id, BOOK)
    for id, chassis in BOOK.chassis.items():
        for mount in BOOK.hard_points[chassis.hard_points]:
            design = armed("rifle", chassis.name, capital(words(mount)))
            assert (design.chassis, design.weapons[0].mount) == (id, mount)


def test_what_house_rules_add():
    book = house(
        weapons={"w": {"based-on": "15mm autocannon", "name": "Pom-pom"}},
        chassis={"c": {"based-on": "Light HFV", "name": "Tin Man"}},
    )
    design = armed("pom pom", "tin man", book=book)
    assert (design.chassis, design.weapons[0].weapon, book.weapons["w"].damage) == ("c", "w", 3)
    assert load_design("Tin Man", book).chassis == "c"


def test_designs_scenarios_and_rules():
    for id in stock_design_names():
        design = load_design(id, BOOK)
        assert load_design(design.name, BOOK) == design
    for id in stock_scenarios():
        plan = load_scenario(id).plan
        assert load_scenario(plan.name).plan == plan
    rules = rule_index(BOOK).values()
    assert [rule.title for rule in rules if find_rule(rule.title, BOOK) != rule] == []


def test_options_and_figures():
    options = with_options(BOOK, {"How long an arm stays jammed": "this turn"}).options
    assert options.arm_jam == "this-turn"
    rifle = house(weapons={"rifle": {"High explosive": "yes"}}).weapons["rifle"]
    assert rifle.he
    for key, value in as_typed(BOOK.chassis["bike"]).items():
        typed = int(value) if value.isdigit() else value.split("/")
        assert (
            as_typed(house(chassis={"Bike": {figure_name(key): typed}}).chassis["bike"])[key]
            == value
        )


def test_criticals_and_tables():
    for id in old_criticals(BOOK):
        changed = house(criticals={BOOK.criticals[id].name: {"once": True}}).criticals
        assert changed[id].once
    assert house(criticals={"Display": {"effects": []}}).criticals["vdu"].effects == ()
    assert house(tables={"Leg critical": ["Hip damaged"] * 6}).tables["hfv-leg"].rows == (
        (6, "hip"),
    )
    by_id = scenario({"criticals": ["hip", "foot", "arm-locked"]}, {})
    by_name = scenario({"criticals": ["Hip damaged", "crit-foot", "Arm locked"]}, {})
    assert by_name.start == by_id.start


def test_the_referee_and_the_lab():
    shot = {"range": 4, "modifier": -4}
    assert check_odds("shot", weapon="6mm machine gun", target="Renegade (basic)", **shot) == (
        check_odds("shot", weapon="machine-gun-6mm", target="stock-basic", **shot)
    )
    vary = ["4.2mm machine gun.high explosive=yes", "The roll to stand=add"]
    (variant,) = variants_of(load_scenario("duel"), {}, vary, AllowedNames())
    assert variant.changes == {"machine-gun-4-2mm.he": "yes", "stand-roll": "add"}
    assert variant.book.weapons["machine-gun-4-2mm"].he


def test_a_name_that_two_things_share_is_not_guessed_at():
    with pytest.raises(BadInput, match="could be car-front or bike-front"):
        house(tables={"Front critical": ["fuel"] * 6})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("15mm autocanon", "autocannon-15mm"),
        ("30 mm autocannon", "autocannon-30mm"),
        ("chaingun", "chain-gun"),
        ("banana", None),
        ("flamethrower", None),
        ("sword", None),
    ],
)
def test_only_a_close_name_is_suggested(typed, meant):
    with pytest.raises(BadInput) as refused:
        armed(typed)
    suggestion = str(refused.value).partition("did you mean ")[2]
    assert suggestion == (f"{meant!r}?" if meant else "")


def test_units_whose_names_differ_only_in_case_are_told_apart():
    both = scenario({"name": "Bob"}, {"name": "bob"})
    assert [unit.name for unit in both.start.units] == ["Bob 1", "bob 2"]


def test_a_unit_is_told_from_a_side_by_its_exact_name():
    (variant,) = variants_of(scenario({"name": "b"}, {}), {}, ["b.skill=6"], AllowedNames())
    assert [side.units[0].design.skill for side in variant.plan.sides] == [6, 3]
