"""Tables and criticals in the rule index: as the sources have them, and under house rules."""

from typing import get_args

import pytest
from harness import rolling, unit
from msgspec.structs import replace

from hfv.catalogue import effect_text
from hfv.catalogue.house_criticals import LEAD_TO_CRITICALS
from hfv.catalogue.rule_index import REFERENCE, find_rule, rule_index
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.effects import Critical, Effect, Function, Part, WeaponState
from hfv.model.events import MeetsHazard
from hfv.model.facts import Hit
from hfv.narration.manual import rules_markdown
from hfv.rules.damage.taking_hits import take_hits

STOCK = stock_rulebook()
LEG = ["weapon", "weapon", "leg-frozen", "hip", "buckled-plate", "leg-destroyed"]
PLATE = {"name": "Buckled plate", "effects": [{"change": "armour", "by": -2}, {"check": "fall"}]}


def house(**sections):
    return with_house_rules(STOCK, sections, "house.toml")


BRITTLE = house(name="Brittle legs", tables={"hfv-leg": LEG}, criticals={"buckled-plate": PLATE})


def words(rule):
    cells = (cell for row in rule.table for cell in row)
    return " ".join([rule.text, *(ruling.text for ruling in rule.rulings), *cells])


def column(rule, number):
    return {row[0]: row[number] for row in rule.table[1:]}


def test_the_matrices_are_the_sources():
    assert column(find_rule("target-matrix-hfv", STOCK), 3) == {
        "1-2": "A weapon on that leg",
        "3": "`crit-leg-frozen`",
        "4": "`crit-hip`",
        "5": "`crit-foot`",
        "6": "`crit-leg-destroyed`",
    }
    assert column(find_rule("target-matrix-car", STOCK), 2) == {
        "1-2": "Bodywork",
        "3": "Rear wheels",
        "4": "Weapon (1-3 passive, 4 side, 5-6 roof)",
        "5": "(1-2 engine, 3-4 fuel, 5-6 driver)",
        "6": "As 5",
    }
    assert column(find_rule("target-matrix-bike", STOCK), 2)["5"] == "(odd fuel, even engine)"


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("fall-check", "keeps its feet on 3 or less, and takes a `fall` on 4 or more"),
        ("stand-roll", "stands on 3 or less. On 4 or more"),
        ("stand-roll", "hip (`crit-hip`) 3"),
        ("hazard-roll", "1-4 You `panic-brake`"),
        ("control-loss-test", "6-7 `skid`, then `spin` 8 or more `roll`"),
        ("spin", "8 180° 30"),
        ("damage-increments", "10 mph of maximum speed, 3 acceleration and 1 handling"),
        ("crit-hip", "Lose 5 mph of maximum speed. Acceleration is halved. Then make a `fall"),
        ("crit-engine", "on 7 or more, the engine is disabled"),
        ("crit-bike", "on 6 or more, the engine is disabled"),
        ("crit-fuel", "rear takes a +8 high-explosive hit, with a hazard at 30"),
    ],
)
def test_a_rule_takes_its_numbers_from_the_rulebook(rule, says):
    assert says in words(find_rule(rule, STOCK))


def test_the_stock_rules_have_no_generated_entry_and_no_mark_of_house_rules():
    for rule in rule_index(STOCK).values():
        assert not rule.generated and not rule.changes and "your house" not in words(rule), rule.id


def test_a_house_critical_has_an_entry_and_the_matrix_says_whose_it_is():
    plate, matrix = (find_rule(id, BRITTLE) for id in ("crit-buckled-plate", "target-matrix-hfv"))
    assert (plate.title, plate.source) == ("Buckled plate", "house")
    assert plate.text == "Lose 2 armour. Then make a `fall-check`."
    assert matrix.table[0] == ("d6", "Body", "Arm", "Leg (your house rules)")
    assert column(matrix, 3)["5"] == "`crit-buckled-plate`"
    assert matrix.rulings[-1].text == "Your house rules set these: leg critical."
    assert "**Brittle legs**" in rules_markdown(BRITTLE)


def test_a_new_stock_critical_needs_only_its_data():
    dent = Critical(id="dent", name="Dent", effects=(Effect(change="braking", by=-1),))
    roof = replace(STOCK.tables["car-roof"], rows=((6, "dent"),))
    book = replace(
        STOCK, criticals=STOCK.criticals | {"dent": dent}, tables=STOCK.tables | {"car-roof": roof}
    )
    assert (find_rule("crit-dent", book).text, find_rule("crit-dent", book).source) == (
        "Lose 1 braking.",
        "house",
    )
    assert column(find_rule("target-matrix-car", book), 5)["6"] == "`crit-dent`"


def test_a_changed_critical_is_no_longer_the_articles():
    foot = find_rule("crit-foot", house(criticals={"foot": {"effects": PLATE["effects"]}}))
    assert (foot.source, foot.cite) == ("house", "")
    assert "handling" not in words(foot) and "another point" not in words(foot)


@pytest.mark.parametrize("id", STOCK.criticals)
def test_a_change_to_any_critical_shows_and_is_marked(id):
    book = house(criticals={id: {"effects": [{"change": "armour", "by": -17}]}})
    showing = [rule for rule in rule_index(book).values() if "ose 17 armour" in words(rule)]
    assert showing
    name = STOCK.criticals[id].name.lower()
    assert all(name in rule.changes[-1].text.lower() for rule in showing)


@pytest.mark.parametrize(
    "id",
    [
        id
        for id, table in STOCK.tables.items()
        if table.purpose in LEAD_TO_CRITICALS and id not in ("bike-wheel", "road-damage")
    ],
)
def test_a_change_to_any_table_shows_and_is_marked(id):
    faces = ["screen", "hurt", "buckled-plate", "foot", "buckled-plate", "unharmed"]
    index = rule_index(house(tables={id: faces}, criticals={"buckled-plate": PLATE}))
    name = STOCK.tables[id].name.lower()
    assert any(name in rule.changes[-1].text.lower() for rule in index.values() if rule.changes)
    for rule in index.values():
        assert set(REFERENCE.findall(words(rule))) <= set(index)
        if rule.changes and not rule.generated:
            assert words(rule) != words(find_rule(rule.id, STOCK))


def test_every_effect_has_its_words():
    assert set(effect_text.FUNCTIONS) == set(get_args(Function))
    assert all(effect_text.FUNCTIONS_IN_FULL.values())
    assert set(effect_text.PARTS) == set(get_args(Part))
    assert set(effect_text.WEAPON_STATES) == set(get_args(WeaponState))


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        ({"change": "armour", "by": 1}, "Armour rises by 1."),
        ({"change": "braking", "by": -9, "floor": 5}, "Braking drops by 9, but not below 5."),
        ({"cap": "max-speed", "at-most": 20}, "From now on, maximum speed is at most 20 mph."),
        ({"roll": "engine"}, "Roll on `crit-engine`."),
        (
            {"modify": "fall-check", "by": 1},
            "From now on its `fall-check` is at +1, however often this happens.",
        ),
    ],
)
def test_an_effect_in_words(effect, text):
    assert find_rule("crit-x", house(criticals={"x": {"effects": [effect]}})).text == text


@pytest.mark.parametrize("damage", [4, 5])
def test_the_hazard_given_for_a_blast_is_the_one_that_is_played(damage):
    car = unit("renegade", speed=60, armour=30)
    with rolling(1, 1) as ump:
        take_hits(ump, car, Hit(damage, "side", he=True))
    (hazard,) = (event for event in ump.events if isinstance(event, MeetsHazard))
    assert hazard.limit == effect_text.blast_limit(damage)


def test_a_house_critical_cannot_take_a_rules_id_or_bring_markup():
    odd = PLATE | {"name": "<b>`fall`</b> {kick_damage} [x](y)"}
    book = house(criticals={"wheels": odd, 'a"b`c': odd}, tables={"engine": ["wheels"] * 6})
    assert find_rule("crit-wheels", book).source == "book"
    assert find_rule("crit-wheels-house", book).generated and find_rule("crit-a-b-c", book)
    assert r"### \<b>'fall'\</b> {kick_damage} \[x\](y)" in rules_markdown(book)


def test_the_books_injuries_stay_the_books_when_a_table_no_longer_leads_to_them():
    book = with_house_rules(stock_rulebook(), {"tables": {"injury": ["unharmed"] * 6}}, "test")
    assert {rule.source for rule in rule_index(book).values() if rule.title == "Limb"} == {"book"}
