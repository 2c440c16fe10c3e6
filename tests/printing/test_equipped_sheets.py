"""Equipment and rule sets on record sheets, counters and the quick reference."""

import pytest
from printing.reading import collisions, ink_in_the_margins, outlines, printed, text_of
from printing.rule_sets import ember, heads, rules

from hfv.catalogue.designs import parse_design
from hfv.catalogue.rulebook import stock_rulebook


def design(book=None, **data):
    return parse_design({"name": "Test"} | data, book or stock_rulebook(), "test.toml")


def sheet_of(unit, book=None, paper="a4"):
    (page,) = printed(unit, parts=["sheets"], book=book, paper=paper)
    return page


def test_a_cars_sheet_has_its_armour_rounds_and_systems():
    gun = {"mount": "turret", "weapon": "chain-gun"}
    car = design(
        chassis="interceptor",
        steel_armour={"sides": 1},
        plastic_armour={"front": 2},
        systems=["turret-computer", "active-suspension"],
        weapons=[gun | {"ammunition": "depleted-uranium", "double-load": True}],
    )
    page = sheet_of(car)
    text = text_of(page)
    assert "6 Front armour 4 steel + 2 plastic 4 Rear armour 4 steel 5 Side armour 5 steel" in text
    assert "Handling 7" in text and "Active suspension: +2 handling." in text
    # Accuracy 3, the turret 1, and its computer 1.
    assert "Chain gun depleted uranium +6 AP +5 16" in text
    assert len(outlines(page, 3.4, 3.4)) == 2 * 6
    assert "*" not in text


def test_a_fully_equipped_hfv_fits_the_shorter_paper():
    book = rules(options={"performance-chart": "on"}, chassis={"heavy-hfv": {"payload": 2300}})
    gun = {"weapon": "minigun", "ammunition": "depleted-uranium", "double-load": True}
    parts, sides = ("shoulder", "body", "leg", "arm", "hand"), ("left", "right")
    systems = ["gyro-stabiliser", "fire-computer", "leg-guards", "righting-jacks"]
    laden = design(
        book,
        chassis="heavy-hfv",
        plastic_armour={"body": 1, "arms": 1, "legs": 1},
        systems=[*systems, "ejector-seat", "passenger-cage"],
        weapons=[gun | {"mount": f"{s}-{part}", "link": part} for part in parts for s in sides],
    )
    page = sheet_of(laden, book, "letter")
    assert not ink_in_the_margins(page) and not collisions(page)
    text = text_of(page)
    assert "Maximum mph 30 Acceleration 7" in text
    assert "Overloaded: -5 mph, -3 acceleration and -1 handling" in text
    # d6 + speed factor 2 - control 3, and 1 less for the gyro, falls on 4 or more.
    assert "30 Falls on 6" in text


def test_a_sheet_marks_only_what_the_rule_set_changes():
    text = text_of(sheet_of("picket", heads()))
    assert "Rule set: Heads Will Roll. * marks what it changes" in text
    assert "$287,000* · load 925 of 1,750" in text
    assert "Maximum mph 45* Acceleration 12 Braking 8" in text
    assert "Chain gun +5 +3 20* 120° front*" in text
    assert "Heavy laser +6 +2 30 45° left" in text
    assert "20 Falls on 6*" in text


def test_a_sheet_has_a_rule_sets_own_locations_mounts_and_effects():
    page = sheet_of(ember(), heads())
    assert not ink_in_the_margins(page) and not collisions(page)
    text = text_of(page)
    assert "4 Head armour* 2 steel + 2 plastic" in text
    assert "Chin* Flamer* +2 +2 3 180° front" in text
    assert "Flamer*: A hit brings this on its target: make a fall check." in text
    assert "Head (12*) * 1-4 Sensors blinded * 5 Controls 6 Pilot" in text
    assert "Left arm (5*) * 2d6 2-6 Weapon 7-11 Arm jam 12 Arm locked" in text


@pytest.mark.parametrize(("length", "width"), [(4, 4), (12, 6), (12, 12)])
def test_an_hfvs_counter_is_the_size_that_the_rule_set_gives(length, width):
    book = rules(numbers={"hfv-counter-length": length, "hfv-counter-width": width})
    pages = printed("picket", parts=["counters", "tools"], book=book, paper="letter")
    assert len(outlines(pages[0], 10 * width, 10 * length)) == 1
    assert not any(ink_in_the_margins(page) or collisions(page) for page in pages)


def test_the_reference_follows_a_rule_sets_dice_and_gains_the_rules_that_it_changes():
    numbers = {"fall-check-dice": 2, "falls-on": 8, "fall-speed-divisor": 3, "step-over-height": 6}
    text = text_of(*printed("picket", parts=["reference"], book=rules(numbers=numbers)))
    # At rest, 2d6 - control falls on 8 or more.
    assert "0 mph 9-12 10-12 11-12 12 none none" in text
    assert "keeps 1/3 of its speed" in text
    assert "Stepping over* Article, changed by you" in text and "up to 6 ft high" in text
