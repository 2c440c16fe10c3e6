import re
from pathlib import Path

import pytest

from hfv import BadInput, IllegalDesign, load_scenario

ROOT = Path(__file__).parents[2]
SCENARIO = (ROOT / "tests/samples/scenario-1.toml").read_text(encoding="utf-8")
HOUSE_RULES = (ROOT / "tests/samples/house-rules-1.toml").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def load(scenario=SCENARIO, house_rules=HOUSE_RULES, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(scenario.encode(encoding))
        (tmp_path / "house.toml").write_bytes(house_rules.encode(encoding))
        return load_scenario(tmp_path / "mine.toml", house_rules=tmp_path / "house.toml")

    return load


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n", "  \n\n"),
        lambda text: re.sub(r"(?m)^[\w-]+(?= =)", lambda key: key[0].upper(), text),
        lambda text: re.sub(r"(?m)^[\w-]+(?= =)", lambda key: key[0].replace("-", "_"), text),
        lambda text: re.sub(r'"\w+-[\w-]+"', lambda id: id[0].title().replace("-", " "), text),
    ],
    ids=["byte-order mark", "CRLF", "blank lines", "capitals", "underscores", "spaces"],
)
def test_a_file_as_people_type_it_is_the_same_file(load, retype):
    clean, typed = load(), load(retype(SCENARIO), retype(HOUSE_RULES))
    assert typed.start == clean.start
    assert typed.plan.terrain == clean.plan.terrain
    for part in ("weapons", "chassis", "numbers", "options"):
        assert getattr(typed.book, part) == getattr(clean.book, part)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turn-limit = 20", "turn-limt = 20", "unknown key 'turn-limt'; did you mean 'turn-limit'"),
        ('"stevedore"', '"stevador"', r"sides\[1\].units\[1\].design: .*did you mean 'stevedore'"),
        ('"autocannon-15mm"', '"autocanon-15mm"', r"weapons\[1\].weapon: .*'autocannon-15mm'"),
        ('"rough"', '"ruff"', "table.ground: .*did you mean 'rough'"),
        ('"head-on"', '"hed-on"', "options: fall-speed: .*did you mean 'head-on'"),
        ("skill = 5", "skill = 7", r"units\[1\].skill: expected a whole number of 6 or less"),
        ("speed = 20", "speed = 50", r"units\[1\].speed: Stevedore can do at most 45 mph"),
        ("at = [12, 50]", "at = [-12, 50]", r"units\[1\].at: Stevedore is off the west edge"),
        ("at = [12, 50]", "at = [90, 22]", "Stevedore overlaps the pump house"),
        ("at = [12, 50]", "at = [nan, 50]", r"units\[1\].at\[1\]: expected a number"),
        ('exit = "west"', "", r"sides\[1\].exit: the goal 'carry-off' needs an edge"),
        ('name = "Contractor"', 'name = "squatters"', "the name 'squatters' is taken"),
        ('"stevedore"', '"lost.toml"', "lost.toml: cannot read it"),
        ("format = 1", "format = 3", "format 3.*upgrade hfv"),
        ('"rough"', "rough", 'line 13.*ground = rough; text needs "quotes"'),
        ('"rough"', "\u201crough\u201d", "line 13.*retype the left double quotation mark"),
        ("width = 160", "width\u00a0= 160", "line 11.*retype the no-break space"),
        ("\n", "\r", "lines end with CR alone"),
        ("format = 1", "a" + ".a" * 30 + " = 1", "nested too deeply"),
        ("format = 1", "a = " + "[" * 5000, "nested too deeply"),
        ("format = 1", "#" * 1_000_001, "over the limit of 1 MB"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_wrong_scenario_is_refused_with_the_file_the_key_and_the_cause(load, old, new, message):
    with pytest.raises(BadInput, match=rf"mine\.toml: .*{message}"):
        load(SCENARIO.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kick-damage", "kik-damage", "numbers: .*did you mean 'kick-damage'"),
        ("weapons.chain-gun", "weapons.chain-gum", "did you mean 'chain-gun'"),
        ("range = 24", "range = 0", "weapons.long-autocannon.range: must be 1 or more"),
        ("max-speed = 60", "max-speed = 600", "chassis.scout-hfv.max-speed: .* 120 or less"),
        ("max-speed = 60", "damage = 20", "increments: each must be below the damage of 20"),
    ],
)
def test_wrong_house_rules_are_refused_in_the_same_way(load, old, new, message):
    with pytest.raises(BadInput, match=rf"house\.toml: .*{message}"):
        load(house_rules=HOUSE_RULES.replace(old, new))


def test_a_file_that_is_not_utf_8_says_so(load):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        load(encoding="utf-16")


def test_a_side_over_its_budget_breaks_the_rules(load):
    with pytest.raises(IllegalDesign, match=r"sides\[1\].budget: .* over its \$100,000"):
        load(SCENARIO.replace("300000", "100000"))


def test_a_scenario_finds_a_design_file_beside_itself(load, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "Ours"\nchassis = "scout-hfv"')
    assert load(SCENARIO.replace('"stevedore"', '"ours.toml"')).start.units[0].max_speed == 60


def crowd(units, pieces):
    def side(name, places):
        listed = ",".join(f'{{design = "rifleman", at = [{4 * x + 4}, 4]}}' for x in places)
        return f'[[sides]]\nname = "{name}"\nunits = [{listed}]\n'

    crates = ",".join(
        f'{{kind = "crate", at = [{n % 50 * 9}, {n // 50 * 9 + 20}]}}' for n in pieces
    )
    table = f'name = "Crowd"\ntable = {{width = 900, depth = 500}}\nterrain = [{crates}]\n'
    return table + side("A", range(100)) + side("B", range(100, units))


def test_the_limits_are_200_units_and_2000_pieces(load):
    full = load(crowd(200, range(2000)))
    assert (len(full.start.units), len(full.terrain.pieces)) == (200, 2000)
    with pytest.raises(BadInput, match="201 units; the limit is 200"):
        load(crowd(201, range(0)))
    with pytest.raises(BadInput, match="2,001 entries; the limit is 2,000"):
        load(crowd(200, range(2001)))


def test_the_examples_in_the_docs_are_good_files(load, tmp_path):
    docs = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    design, scenario, terms, *house_rules = re.findall(r"```toml\n(.*?)```", docs, re.S)
    (tmp_path / "sentry.toml").write_text(design, encoding="utf-8")
    assert load(terms).allies["Walker"] == ("Dairy",)
    for each in house_rules:
        assert load(scenario, each).start.units[0].name == "Sentry"
