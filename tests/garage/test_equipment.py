"""Armour, systems, rounds and the performance chart, as the garage's routes give them."""

import tomllib

import pytest
from garage.test_api import call, check, design, export, keep

from hfv.catalogue.designs import Design, ExtraArmour, Fitting
from hfv.catalogue.rulebook import stock_rulebook
from hfv.web.garage.firepower import firepower

CAR = {
    "name": "Hard case",
    "chassis": "renegade",
    "systems": ["charger"],
    "steel-armour": {"front": 1},
    "plastic-armour": {"front": 2, "roof": 1},
    "weapons": [
        {"mount": "left-wing", "weapon": "light-laser"},
        {
            "mount": "hood",
            "weapon": "autocannon-15mm",
            "ammunition": "depleted-uranium",
            "double-load": True,
        },
    ],
}


def test_the_bill_says_where_each_line_belongs_and_adds_up(client):
    appraisal = check(client, CAR)
    lines = [(each["kind"], each["fitting"], each["zone"]) for each in appraisal["bill"]]
    assert lines == [
        ("chassis", None, None),
        ("weapon", 0, None),
        *[(kind, 1, None) for kind in ("weapon", "double-load", "round")],
        *[("armour", None, zone) for zone in ("front", "front", "roof")],
        ("system", None, None),
    ]
    for figure in ("cost", "weight"):
        assert sum(each[figure] for each in appraisal["bill"]) == appraisal["verdict"][figure]
    front = appraisal["armour"][0]
    assert [front[key] for key in ("zone", "own", "steel", "plastic", "cap")] == [
        "front", 3, 1, 2, 6,
    ]  # fmt: skip
    assert appraisal["figures"]["max-speed"] == 100 + 16


def test_a_system_that_does_not_fit_says_why_as_a_refusal_would(client):
    draft = design(left_hand="chain-gun", right_hand="chain-gun")
    offers = {each["id"]: each for each in check(client, draft)["systems"]}
    assert (offers["gyro-stabiliser"]["most"], offers["gyro-stabiliser"]["why_not"]) == (1, "")
    for id in ("charger", "piston-fist"):
        assert offers[id]["most"] == 0 < len(offers[id]["why_not"])
        assert offers[id]["why_not"] in keep(client, draft | {"systems": [id]}, 422)["error"]
    unarmed = {each["id"]: each["most"] for each in check(client, design())["systems"]}
    assert unarmed["piston-fist"] == 2


def test_every_new_key_is_exported_imported_and_kept(client):
    exported = export(client, CAR)
    assert b"plastic-armour = { front = 2, roof = 1 }" in exported
    assert tomllib.loads(exported.decode()).items() >= CAR.items()
    id = call(client, "POST", "/designs/import", 201, content=exported)["id"]
    assert call(client, "GET", f"/designs/{id}")["design"].items() >= CAR.items()
    assert b"armour" not in export(client, design())


def test_an_overloaded_design_needs_the_performance_chart_and_remembers_it(client):
    draft = design("light-hfv", left_shoulder="cannon-75mm", right_shoulder="cannon-75mm")
    draft["steel-armour"] = {"legs": 1}
    assert "90 over" in keep(client, draft, 422)["error"]
    query, body = {"performance_chart": "on"}, {"design": draft}
    figures = call(client, "POST", "/garage/check", params=query, json=body)["figures"]
    assert (figures["max-speed"], figures["handling"]) == (45 - 5, 4 - 1)
    id = call(client, "POST", "/designs", 201, params=query, json=body)["id"]
    assert "90 over" in call(client, "GET", f"/designs/{id}")["problem"]
    entry = call(client, "GET", f"/designs/{id}?as_saved=true")
    assert (entry["problem"], entry["under"]) == ("", query)


def test_firepower_follows_the_round_and_the_armour_that_it_meets():
    def damage(ammunition, **armour):
        gun = Fitting("left-arm", "autocannon-15mm", ammunition=ammunition)
        firer = Design(name="Firer", chassis="light-hfv", weapons=(gun,))
        target = Design(name="Target", chassis="renegade", **armour)
        return firepower(firer, target, stock_rulebook()).actions[0].damage[0]

    front, rear = ExtraArmour(front=3), ExtraArmour(rear=3)
    plain = pytest.approx(damage(""), rel=0.01)  # a critical may bring a hit on another facing
    assert damage("", steel_armour=rear) == plain
    assert damage("", plastic_armour=front) == damage("", steel_armour=front) < damage("")
    # At +3 AP, 6 points of steel count as 3, and 3 of steel with 3 of plastic as 5.
    assert damage("depleted-uranium", steel_armour=front) == plain
    assert damage("depleted-uranium", plastic_armour=front) < damage("")
