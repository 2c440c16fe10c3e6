"""A slip in a file gives what was meant, a warning, or a refusal that shows the mend."""

import base64
import re

import pytest

from hfv import BadInput
from hfv.catalogue.designs import parse_design
from hfv.catalogue.reading import parse_toml
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.errors import gathering_warnings

BOOK = stock_rulebook()
API = "/api/v1"
PICKET = '[chassis.picket]\nbased-on = "light-hfv"'


def house(text):
    with gathering_warnings() as warnings:
        return with_house_rules(BOOK, parse_toml(text.encode(), "h.toml"), "h.toml"), warnings


def linked(*links):
    mounts = "left-body", "right-body", "left-leg", "right-leg"
    return 'name = "X"\nchassis = "light-hfv"\n' + "".join(
        f'[[weapons]]\nmount = "{mount}"\nweapon = "combat laser"\nlink = "{link}"\n'
        for mount, link in zip(mounts, links, strict=False)
    )


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("speed = 20 mph", "speed = 20"),
        ("heading = 90°  # east", "heading = 90"),
        ("heading = 090", "heading = 90"),
        ("budget = 300,000", "budget = 300000"),
        ("budget = $1.200.000", "budget = 1200000"),
        ("budget = 300k", "budget = 300000"),
        ("length = 2,5", "length = 2.5"),
        ("face-up = yes", "face-up = true"),
        ("he = False", "he = false"),
        ("turn limit = 20", "turn-limit = 20"),
        ("skill: 4", "skill = 4"),
        ("skill 4", "skill = 4"),
        ("weapon = 15mm autocannon", 'weapon = "15mm autocannon"'),
        ("name = 'Bob's'", 'name = "Bob\'s"'),
        ("at = 12, 50", "at = [12, 50]"),
        ("at = (12 cm, 50 cm)", "at = [12, 50]"),
        ("increments = 30/20/10", "increments = [30, 20, 10]"),
        ("criticals = [hip, foot]", 'criticals = ["hip", "foot"]'),
        ('units = [{ design = "wasp", speed = 20 mph, at = [1, 2] }]', "speed = 20"),
        ("sides = [{ budget = 300,000, escapes = 1 }]", "budget = 300000"),
        ('design = "C:\\Users\\me.toml"', 'design = "C:/Users/me.toml"'),
        ("[weapons.chain gun]", "[weapons.chain-gun]"),
        ("// mine", "# mine"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\r\n"])
def test_a_line_that_is_not_toml_is_shown_with_its_mend(line, mend, ending):
    with pytest.raises(BadInput) as refused:
        parse_toml(f"format = 1\n{line}{ending}".encode(), "mine.toml")
    assert f"line 2: {' '.join(line.split())}; " in str(refused.value)
    assert str(refused.value).endswith(f", so write {mend}")


@pytest.mark.parametrize("line", ["budget = 1.5m", "skill = 3-4", "turn-limit = 20 or 30"])
def test_no_mend_is_offered_where_it_would_be_a_guess(line):
    with pytest.raises(BadInput, match="plain digits") as refused:
        parse_toml(line.encode(), "mine.toml")
    assert "so write" not in str(refused.value)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("[chassis.bike]\ncost = 225.000", "bike.cost: 225.000 is read as 225, .* write 225000"),
        ('[numbers]\nturret-cost = "25.000"', "turret-cost: 25.000 is read as 25, .* write 25000"),
        ("", "the file is empty"),
        (PICKET, "chassis.picket: a stock design has this name too, .* no weapons"),
        ('[weapons.bike]\nbased-on = "rifle"', "chassis.bike is called 'bike' too"),
        ('[weapons.x]\nbased-on = "rifle"\nname = "Rifle"', "weapons.rifle is called 'Rifle' too"),
        ("[criticals.hipp]\neffects = []", "it never happens; did you mean 'hip'"),
    ],
)
def test_house_rules_that_may_not_mean_what_they_say_open_with_a_warning(text, warning):
    (said,) = house(text)[1]
    assert said.startswith("h.toml: ")
    assert re.search(warning, said)


def test_plain_decimals_get_no_warning():
    book, warnings = house("[chassis.bike]\narmour = 4.000\ncost = 225000.0\npayload = 1_000")
    bike = book.chassis["bike"]
    assert (bike.armour, bike.cost, bike.payload, warnings) == (4, 225000, 1000, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[chassis.bike]\ncost = 22.500", "for 22,500, write 22500"),
        ('[chassis.bike]\ncost = "$22,500"', "write plain digits"),
        ("[chassis.picket]\narmour = 6", "'picket' is a design, not a chassis"),
        ("{\\rtf1\\ansi", "save it as plain text"),
        ('{"kind":"hfv-battle"}', "this is a saved battle"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        house(text)


@pytest.mark.parametrize(("word", "meant"), [("Yes", True), ("no", False), ("OFF", False)])
def test_yes_and_no_in_quotes(word, meant):
    assert house(f'[weapons.missile-pod]\nhe = "{word}"')[0].weapons["missile-pod"].he is meant


@pytest.mark.parametrize(("word", "link"), [("no", ""), ("None", ""), ("-", ""), ("yes", "yes")])
def test_a_link_called_no_is_none(word, link):
    design = parse_design(parse_toml(linked(word, word).encode(), "d"), BOOK, "d")
    assert [fitting.link for fitting in design.weapons] == [link, link]


def test_warnings_reach_the_pages_that_take_files(client):
    rules = {"name": "ours.toml", "base64": base64.b64encode(PICKET.encode()).decode()}
    for path, more in ("scenarios/duel/preview", {}), ("playtests/choices", {"scenario": "duel"}):
        (warning,) = client.post(f"{API}/{path}", json={"house_rules": rules} | more).json()[
            "warnings"
        ]
        assert warning.startswith("ours.toml: chassis.picket: ")
    assert client.get(f"{API}/scenarios/duel").json()["warnings"] == []
    (warning,) = client.post(f"{API}/garage/read", content=linked(*"AAaa")).json()["warnings"]
    assert "'a' is the same link as 'A'" in warning
    assert client.post(f"{API}/garage/read", content=linked(*"Aa")).json()["warnings"] == []
