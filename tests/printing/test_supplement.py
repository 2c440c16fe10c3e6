"""A rule set's supplement, read back from the PDF."""

import base64
import json
import re
from functools import cache
from pathlib import Path

import pytest
from cli.test_commands import hfv  # noqa: F401
from printing.reading import MM, collisions, ink_in_the_margins, opened, text_of
from printing.rule_sets import EMBER, HEADS, at_its_limits, ember, heads, laden_giant, rules
from server_tools import API

from hfv.catalogue.designs import Design
from hfv.catalogue.numbers import known_numbers
from hfv.errors import BadInput
from hfv.printing.lab_result import LabBar, LabChart, LabResult, lab_result_file, load_lab_result
from hfv.printing.supplement.contents import make_supplement

SAMPLE = Path(__file__).parents[1] / "samples" / "lab-result-1.json"
TRIAL = LabResult(
    title="On trial",
    rule_set="Heads Will Roll",
    battles=2400,
    findings=("HFVs fall twice as often.",),
    charts=(
        LabChart("Wins", "share", (LabBar("Roadblock", 0.42, 0.37, 0.47, 0.55),), "Stock rules"),
        LabChart("Worth", "dollars", (LabBar("Ember", 212000, None, 240000),)),
    ),
)


def pages_of(book, *more, **named):
    return opened(make_supplement(book, *more, **named).pdf)


@cache
def whole():
    return pages_of(heads(), [ember()], [TRIAL])


def is_tidy(page):
    # The serif's letters are shorter than the box that it claims for them.
    return not ink_in_the_margins(page) and not collisions(page, slack=4.5)


def test_the_first_page_names_it_and_gives_each_their_due():
    text = text_of(whole()[0])
    assert "Heads Will Roll An unofficial supplement for Dark Future, by Sam Ortega" in text
    assert "Walkers are too sure of their feet." in text
    assert "Humanoid Fighting Vehicles on Future Highways" in text
    assert "White Line Fever, are by Games Workshop" in text
    assert "is the work of Sam Ortega, and is not the article's or the books'" in text
    assert len(whole()) <= 4 and all(map(is_tidy, whole()))


@pytest.mark.parametrize(
    "words",
    [
        "at least 3 4 from the article",
        "Kick damage 6 4 from hfv",
        "takes a fall on 3 or more",
        # At rest, d6 - control falls on 3 or more.
        "0 mph 4-6 5-6 6",
        # Of 36 rolls, 6 give 2 to 4, and 4 give 5.
        "2-4 Left leg 17% 5 Left arm 11% 6-7 Body 31% 8 Right arm 14%",
        "9-11 Right leg 25% 12 Head 3%",
        "It was on d6: 1 left leg, 2 right leg, 3-4 body, 5 left arm, 6 right arm.",
        "It has the armour of the body, less 2.",
        "Hip 17% Hip Foot 17%",
        "Sensors blinded NEW From now on its hit roll is at -1",
        "The original is from the article. Cost $235,000 was $225,000",
        "Left leg medium was heavy",
        "On an HFV's head, with an arc of 180°.",
        "Range 20 was 16",
        "A hit brings this on its target: make a fall check.",
        "15mm autocannon +1 $400",
        "Spurs NEW +2 damage with a kick. Fits Cost Weight HFVs $3,000 20",
        "Steel $4,000 was $6,000",
        "Body 4 steel + 2 plastic; legs 4 steel; arms 4 steel; head 2 steel + 2 plastic.",
        "Bots fought these battles, and people will play differently. 2,400 battles",
        "Roadblock 42% 37% to 47% 55%",
        "Ember $212,000 ? to $240,000",
    ],
)
def test_it_has_each_change_beside_the_stock_figure(words):
    assert words in text_of(*whole())


def test_it_leaves_out_what_is_unchanged():
    text = text_of(*whole())
    assert not [each for each in ("Heavy laser", "Punch damage", "Body critical") if each in text]


def test_one_number_is_one_page_and_so_is_none():
    (page,) = pages_of(rules(numbers={"punch-damage": 5}), size="letter")
    assert round(page.rect.width * MM, 1) == 215.9
    assert "It changes 1 number." in text_of(page) and "A punch is one +5 hit" in text_of(page)
    (page,) = pages_of(rules(name="As written"), ink="grey")
    assert "changes nothing" in text_of(page)
    fills = {shape["fill"] for shape in page.get_drawings()} - {None}
    assert all(max(fill) - min(fill) < 0.01 for fill in fills)


def test_with_no_examples_it_shows_stock_designs_that_are_touched():
    text = text_of(*pages_of(rules(chassis={"bike": {"handling": 5}})))
    assert text.count("A stock design. Bike,") in (1, 2, 3) and "HFV," not in text
    # Under the performance chart, only a light load is any different.
    text = text_of(*pages_of(rules(options={"performance-chart": "on"})))
    assert text.count("A stock design.") == text.count("Light load:") > 0


def test_an_examples_price_is_marked_only_if_it_has_changed():
    bare = Design(name="Bare", chassis="standard-hfv")
    dearer = text_of(*pages_of(rules(chassis={"standard-hfv": {"cost": 777_000}}), [bare]))
    assert "Bare $777,000*" in dearer
    nimbler = text_of(*pages_of(rules(chassis={"standard-hfv": {"handling": 5}}), [bare]))
    assert re.search(r"Bare \$[\d,]+ ", nimbler)


def test_a_rule_set_at_its_limits_stays_on_the_paper_with_its_names_as_text():
    book = at_its_limits(2)
    pages = pages_of(book, [laden_giant(book)], size="letter")
    assert all(map(is_tidy, pages))
    assert "2002 <b>Ζεύς {nb} `x`" in text_of(*pages)


def test_a_table_that_goes_on_in_another_column_repeats_its_heading():
    roomy = [each for each in known_numbers().values() if each.most >= 99]
    pages = pages_of(rules(numbers={each.key: each.stock + 1 for each in roomy}))

    def columns_with(*phrases):
        places = [(page, at) for page in pages for each in phrases for at in page.search_for(each)]
        return {(page.number, at.x0 > page.rect.width / 2) for page, at in places}

    rows = columns_with("from hfv", "from the book")
    assert len(rows) > 1 and rows <= columns_with("What changes")
    assert all(map(is_tidy, pages))


def test_a_result_of_other_rules_says_so():
    kit = make_supplement(rules(name="Mine"), results=[TRIAL])
    assert kit.warnings == ["The lab result 'On trial' is of Heads Will Roll, not of Mine."]
    assert "On trial: the rule set Heads Will Roll." in text_of(*opened(kit.pdf))


def test_its_examples_and_results_are_limited():
    with pytest.raises(BadInput, match="holds 12 example designs, not 13"):
        make_supplement(heads(), [ember()] * 13)
    with pytest.raises(BadInput, match="holds 6 lab results, not 7"):
        make_supplement(heads(), results=[TRIAL] * 7)


def test_the_first_format_of_lab_result_opens():
    assert load_lab_result(SAMPLE) == TRIAL


@pytest.fixture
def supplement(hfv, tmp_path):  # noqa: F811
    for name, text in {"heads.toml": HEADS, "ember.toml": EMBER, "cut.json": '{"kind": '}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "trial.json").write_bytes(lab_result_file(TRIAL))
    (tmp_path / "next.json").write_text('{"kind": "hfv-lab-result", "format": 2}')
    command = "rules", "--house-rules", "heads.toml", "--supplement"
    return lambda words, **more: hfv(*command, *words.split(), **more)


def test_the_command_takes_examples_and_results(supplement, tmp_path):
    said = supplement("a.pdf --example ember.toml --lab-result trial.json --json")
    assert (said["file"], said["pages"], said["warnings"]) == ("a.pdf", len(whole()), [])
    assert text_of(*opened((tmp_path / "a.pdf").read_bytes())) == text_of(*whole())


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("heads.toml", 2, "--supplement heads.toml: the name must end in .pdf"),
        ("a.pdf --lab-result cut.json", 2, "cut.json: this is not a lab result"),
        ("a.pdf --lab-result next.json", 2, "upgrade hfv"),
        ("a.pdf --example prizefighter", 1, "The left leg mount takes light or medium"),
    ],
)
def test_the_command_refuses_bad_input(supplement, tmp_path, words, status, message):
    assert message in " ".join(supplement(words, status=status).split())
    assert not list(tmp_path.glob("*.pdf"))


def uploaded(name, content):
    return {"name": name, "base64": base64.b64encode(content).decode()}


def test_the_server_offers_legal_designs_and_prints_under_a_saved_rule_set(client):
    file = uploaded("heads.toml", HEADS.encode())
    id = client.post(f"{API}/rule-sets", json={"file": file}).json()["id"]
    address = f"{API}/rule-sets/{id}/supplement"
    costs = {each["id"]: each["cost"] for each in client.get(address).json()["designs"]}
    # The chassis costs 10,000 more, and the chain gun 2,000 less.
    assert costs["picket"] == 287_000 and "prizefighter" not in costs
    order = {"examples": ["picket"], "result_files": [uploaded("a.json", lab_result_file(TRIAL))]}
    response = client.post(address, json=order)
    assert json.loads(response.headers["HFV-Warnings"]) == []
    text = text_of(*opened(response.content))
    assert "Picket $287,000" in text and "HFVs fall twice as often." in text
    refusal = client.post(address, json={"result_files": [file]})
    assert refusal.status_code == 400 and "not a lab result" in refusal.json()["error"]
    assert client.get(f"{API}/rule-sets/nothing/supplement").status_code == 404

    kit = client.post(f"{API}/scenarios/duel/print", json={"parts": ["tools"], "rule_set": id})
    assert "Rule set: Heads Will Roll." in text_of(*opened(kit.content))
