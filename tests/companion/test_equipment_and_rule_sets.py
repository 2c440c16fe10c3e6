"""Equipment and rule sets at a real table, and on the page of single checks."""

from pathlib import Path

import pytest
from companion.kitchen_table import at, choice, last_step, odds, say, sheet, table
from random_equipment import head_and_flamer
from server_tools import upload

from hfv.companion.companion import Companion
from hfv.rules.ejecting import has_ejected

SAMPLES = Path(__file__).parents[1] / "samples"
SLIPPERY = """
name = "Slippery"
[numbers]
falls-on = 3
[options]
fall-speed = "head-on"
[weapons.flamer]
based-on = "chain-gun"
name = "flamer"
"""
SIDES = [{"name": "A", "units": [at("picket", 20)]}, {"name": "B", "units": [at("wasp", 40)]}]


def design(chassis, **keys):
    return {"name": "Test", "chassis": chassis, **keys}


def armed(weapon, **load):
    return design("standard-hfv", weapons=[{"mount": "left-arm", "weapon": weapon, **load}])


def test_each_facing_shows_its_armour_and_special_rounds_pierce_only_the_steel():
    firer = armed("chain-gun", ammunition="depleted-uranium")
    car = design("renegade", **{"steel-armour": {"rear": 1}, "plastic-armour": {"front": 2}})
    game = table([at(firer, 20)], [at(car)])
    assert "depleted uranium" in choice(game, "shoot:left-arm").detail
    own, damage = sheet(game, 1).armour, sheet(game, 0).weapons[0].weapon.damage
    say(game, "shoot:left-arm", 2)
    assert choice(game, "front").detail.endswith(f"armour\xa0{own + 2} (2\xa0plastic)")
    assert choice(game, "rear").detail.endswith(f"armour\xa0{own + 1}")
    say(game, "front", 5)
    assert game.prompt.detail.startswith(f"d6 + {damage} damage")
    assert game.prompt.detail.endswith("pierced) - 2 plastic armour")


def test_armour_that_is_the_same_all_round_is_not_told_for_each_facing():
    game = say(table([at(armed("chain-gun"), 20)], [at("renegade")]), "shoot:left-arm", 2)
    assert "armour" not in choice(game, "front").detail


def test_a_head_is_hit_on_two_dice_and_a_flamer_calls_for_a_fall_check():
    game = table([at(armed("flamer"), 20)], [at("picket")], book=head_and_flamer())
    say(game, "shoot:left-arm", 3)
    assert choice(game, "head")
    say(game, "anywhere", 5)
    assert (game.prompt.text, game.prompt.changed) == ("Picket: Hit location, die 1 of 2", True)
    assert odds(game)[0]["Head"] == "1/36"
    say(game, 6, 6)
    assert not game.prompt.changed
    say(game, 6, 3, 4)  # a critical, and 7 on the head's table
    assert game.prompt.text == "Picket: Fall check, die 1 of 2"
    say(game, 1, 1)
    opened = Companion.from_bytes(game.to_bytes())
    assert [(each.table, each.by) for each in sheet(opened, 1).modifiers] == [("hit-roll", -1)]
    say(opened, "referee", 1, "critical:0")
    assert not sheet(opened, 1).modifiers


@pytest.mark.rule("eject")
def test_a_driver_who_is_out_of_control_is_asked_only_whether_to_eject():
    game = table([at(design("renegade", systems=["ejector-seat"]), 20), at("cadet")], [at("cadet")])
    assert choice(game, "eject").detail == "the driver lives, but the vehicle is lost"
    say(game, "referee", 0, "out_of_control")
    assert [each.label for each in game.prompt.choices] == ["Stay aboard", "Eject"]
    say(game, "eject", 1, "clear", 2)  # a straight skid
    assert has_ejected(sheet(game, 0)) and sheet(game, 0).out_of_fight
    assert last_step(game, "ejects") == ["Its driver ejects, and gets out alive"]

    say(game, "referee", 0)
    assert choice(game, "fault:0").label == "Ejected"
    assert not sheet(say(game, "fault:0"), 0).out_of_fight


def test_a_fallen_hfv_is_told_its_chance_of_ejecting():
    game = table([at(design("light-hfv", systems=["ejector-seat"]))], [at("renegade", 20)])
    say(game, "referee", 0, "posture", "fallen", "pass")
    assert choice(game, "eject").detail.startswith("works 50%")


@pytest.mark.parametrize(("cause", "softened"), [("ram", True), ("other", False)])
def test_the_referee_is_asked_what_caused_a_hit_if_a_system_minds(cause, softened):
    game = table([at(design("bike", systems=["crash-bars"]), 20)], [at("renegade")])
    say(game, "referee", 0, "hit", 3, "left", "no")
    assert [each.id for each in game.prompt.choices] == ["ram", "crash", "roll", "other"]
    assert ("- 2 crash bars" in say(game, cause).prompt.detail.lower()) == softened


def test_the_sample_opens_under_its_rule_set_between_two_dice():
    game = Companion.from_bytes((SAMPLES / "companion-3-rule-set.json").read_bytes())
    assert (game.book.name, game.prompt.changed) == ("Head and flamer", True)
    assert [each.id for each in sheet(game, 1).design.systems] == ["gyro-stabiliser"]
    say(game, 6, 1)  # on the head, to no harm
    assert game.prompt.detail.startswith("2d6") and "gyro" in game.prompt.detail.lower()


@pytest.fixture
def slippery(client):
    return client.post("/api/v1/rule-sets", json={"file": upload(SLIPPERY)}).json()["id"]


@pytest.mark.parametrize(
    ("route", "body"), [("", {"sides": SIDES}), ("/from-scenario", {"scenario": "duel"})]
)
def test_a_battle_is_named_for_its_rule_set_and_keeps_its_copy(client, slippery, route, body):
    start = f"/api/v1/companion{route}"
    on_top = {"rule_set": slippery, "house_rules": upload("[numbers]\nkick-damage = 9")}
    url = client.post(start, json=body | on_top).json()["url"]
    client.delete(f"/api/v1/rule-sets/{slippery}")
    assert client.post(start, json=body | {"rule_set": slippery}).status_code == 404

    badge = client.get(f"/api/v1{url}").json()["rule_set"]
    assert badge["name"] == "Slippery"
    assert {"numbers.falls-on", "numbers.kick-damage"} <= set(badge["changed"])
    [listed] = client.get("/api/v1/companion").json()["battles"]
    assert listed["summary"]["rule_set"] == "Slippery"


def test_the_checks_follow_a_rule_set(client, slippery):
    listed = client.get("/api/v1/checks", params={"rule_set": slippery}).json()
    assert "flamer" in listed["weapons"] and listed["options"]["fall-speed"] == "head-on"
    changed = {each["name"]: each["changed"] for each in listed["checks"]}
    assert changed["fall"].endswith("on 3 or more.") and not changed["stand"]
    assert client.get("/api/v1/checks").json()["rule_set"] is None

    for rule_set, outcome in (("", "stays-up"), (slippery, "falls")):  # 5 + 2 - 4 is 3
        roll = {"values": {"speed": 40}, "dice": [5], "rule_set": rule_set}
        rolled = client.post("/api/v1/checks/fall/roll", json=roll).json()
        assert rolled["resolution"]["outcome"] == outcome
