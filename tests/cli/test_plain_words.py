"""No program language reaches a player."""

import re

import pytest

from hfv import BadInput, Battle
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, Fitting
from hfv.catalogue.reading import parse_toml
from hfv.catalogue.rule_index import chapters, in_words, rule_index
from hfv.catalogue.rulebook import stock_rulebook
from hfv.printing.rule_text import RuleText

STOCK = stock_rulebook()
API = "/api/v1"


@pytest.mark.parametrize(
    ("asked", "message", "field"),
    [
        ({"vary": ["a", 2]}, "vary 2: expected text in quotes, got a whole number", "vary[2]"),
        ({"battles": 0}, "battles: expected a whole number of 1 or more", "battles"),
        ({"battles": None}, "battles: expected a whole number, got nothing", "battles"),
        ({"worth": {"machine": ""}}, "worth, machine: it cannot be empty", "worth.machine"),
        (
            {"house_rules": {"name": "x" * 256, "base64": ""}},
            "house rules, name: it is too long; the limit is 255 characters",
            "house_rules.name",
        ),
    ],
)
def test_a_request_is_refused_in_words_with_the_key_apart(client, asked, message, field):
    refusal = client.post(f"{API}/playtests", json={"scenario": "duel"} | asked).json()
    assert refusal == {"error": message, "field": field}


def test_a_wrong_address_or_body_is_refused_in_words(client):
    assert client.post(f"{API}/playtests", content=b'"\xff"').json() == {
        "error": "the request is not JSON, or was cut short"
    }
    run = client.post(f"{API}/playtests", json={"scenario": "first-steps", "battles": 1}).json()
    refusal = client.get(f"{API}/playtests/{run['id']}", params={"variant": "x"}).json()
    assert refusal == {"error": "'variant' in this address must be a whole number"}


@pytest.mark.parametrize("content", [b"\x89PNG\r\n", b'name = "x"', b"[]", b""])
def test_a_file_that_is_no_save_is_said_to_be_none(content):
    with pytest.raises(BadInput) as refused:
        Battle.from_bytes(content, "photo.png")
    assert str(refused.value) == "photo.png: not a saved battle, or one that was cut short"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a = 1\na = 2\n", "this key is given twice"),
        ("[a]\n[a]\n", "this heading is given twice"),
        ("a = [1]\n[[a]]\n", "this is already given above"),
        ('a = "b\n', "a closing quote is missing"),
        ("a = [1 2]\n", "needs commas"),
        ("turn limit = 3\n", "a key has a space in it"),
    ],
)
def test_a_slip_in_a_file_is_named_in_words(text, words):
    with pytest.raises(BadInput, match=words):
        parse_toml(text.encode(), "mine.toml")


def test_a_design_is_faulted_in_the_names_of_its_mounts():
    mounts = "both-hands", "left-hand", "left-hand", "left-wing", "left-leg"
    weapons = tuple(Fitting(mount, "light-oil-layer", "rear") for mount in mounts)
    problems = check_design(Design(name="X", chassis="heavy-hfv", weapons=weapons), STOCK).problems
    text = " ".join(problem.text for problem in problems)
    assert "needs the left hand and right hand mounts" in text
    assert "-" not in text


def test_a_rule_mentions_another_as_a_sentence_would():
    assert "is a shunt, and anything else is a head-on ram." in RuleText("ram-angle", STOCK).text
    texts = [chapter.intro for chapter in chapters(STOCK)]
    for rule in rule_index(STOCK).values():
        texts += [rule.text, *(each.text for each in rule.rulings), *map(" ".join, rule.table)]
    said = " ".join(in_words(text, STOCK, "<{words}>") for text in texts)
    assert re.findall(r"`|<(?:hfv|crit|hp|victory|ram (?:shunt|head))\b", said) == []
