"""Set-ups that open, but cannot be played as they are meant."""

import pytest

from hfv.battle.flaws import flaws_of
from hfv.battle.scenario import load_scenario, parse_scenario, stock_scenarios
from hfv.catalogue.rulebook import stock_rulebook

BOX = {"name": "box", "at": [90, 60]}
BUILDING = {"kind": "building", "at": [90, 60]}
ONE_HANDED = {
    "name": "Hook",
    "chassis": "heavy-hfv",
    "weapons": [{"mount": "left-hand", "weapon": "cannon-75mm"}],
}


def flaws(design="light-hfv", goal="carry-off", side=(), unit=(), **keys):
    """Red starts in the west of a table of 180 by 120 cm, and leaves by the east."""
    red = {"name": "Red", "goal": goal, "exit": "east", **dict(side)}
    red.setdefault("units", [{"design": design, "at": [12, 60], **dict(unit)}])
    blue = {"name": "Blue", "units": [{"design": "wasp", "at": [170, 10]}]}
    data = {"name": "Test", "cargo": [BOX], "sides": [red, blue], **keys}
    found = flaws_of(parse_scenario(data, stock_rulebook(), "test"))
    return {flaw.place.path: flaw.cause for flaw in found}


def barrier(gap=0, **keys):
    """A wall from north to south, with a gap in the middle."""
    length = 60 - gap / 2
    wall = {"kind": "wall", "length": length, **keys}
    return [wall | {"at": [130, y]} for y in (length / 2, 120 - length / 2)]


@pytest.mark.parametrize("name", stock_scenarios())
def test_a_stock_scenario_has_none(name):
    assert flaws_of(load_scenario(name)) == []


def test_terrain_and_areas_must_be_on_the_table():
    assert flaws(terrain=[{"kind": "wall", "at": [180, 10]}]) == {}
    (cause,) = flaws(terrain=[{"kind": "wall", "at": [181, 10]}]).values()
    assert "off the east edge" in cause and "the wall" in cause
    for west, found in ((179, []), (180, ["areas[1].points"])):
        area = {"ground": "bog", "points": [[west, 0], [200, 0], [west, 50]]}
        assert [*flaws(areas=[area])] == found


def test_cargo_may_lie_only_in_what_an_hfv_can_step_over_or_break():
    assert "inside the building" in flaws(terrain=[BUILDING])["cargo[1].at"]
    assert flaws(terrain=[BUILDING | {"height-ft": 4}]) == {}
    assert flaws(terrain=[BUILDING | {"damage": 10}]) == {}


def test_cargo_in_a_closed_yard_cannot_be_fetched():
    places = [([70, 60], 0), ([110, 60], 0), ([90, 40], 90), ([90, 80], 90)]
    wall = {"kind": "wall", "length": 40, "height-ft": 5}
    yard = [wall | {"at": at, "heading": heading} for at, heading in places]
    assert "can get to the cargo" in flaws(terrain=yard)["sides[1].goal"]
    assert flaws(terrain=yard[1:]) == {}


def test_carrying_off_takes_an_hfv_with_enough_hands():
    assert "only an HFV" in flaws("renegade")["sides[1].goal"]
    assert flaws(ONE_HANDED) == {}
    heavy = [BOX | {"hands": 2}]
    assert "working hands" in flaws(ONE_HANDED, cargo=heavy)["sides[1].goal"]
    holding = ONE_HANDED | {"weapons": [{"mount": "left-hand", "weapon": "light-laser"}]}
    assert flaws(holding, cargo=heavy) == {}


def test_each_unit_that_must_carry_off_needs_cargo_of_its_own():
    side = {"escapes": 2, "units": [{"design": "light-hfv", "at": [12, y]} for y in (40, 80)]}
    assert "needs more" in flaws(side=side)["sides[1].goal"]
    assert flaws(side=side, cargo=[BOX, BOX | {"at": [90, 20]}]) == {}


@pytest.mark.parametrize(
    ("design", "terrain", "is_shut"),
    [
        ("renegade", barrier(), True),
        ("renegade", barrier(gap=4), False),  # a car is 4 cm wide
        ("renegade", barrier(damage=5), False),
        ("light-hfv", barrier(), False),  # it steps over 4 ft
        ("light-hfv", barrier(height_ft=5), True),
        ("light-hfv", barrier(gap=4, height_ft=5), True),
        ("light-hfv", barrier(gap=8, height_ft=5), False),
    ],
)
def test_an_exit_must_not_be_walled_off(design, terrain, is_shut):
    assert ("sides[1].goal" in flaws(design, "escape", terrain=terrain)) == is_shut


def test_a_side_needs_a_unit_that_is_in_the_fight():
    assert [*flaws("renegade", "escape", unit={"points-lost": 18})] == ["sides[1].units"]


def test_skill_may_reach_the_cap():
    assert flaws(unit={"skill": 5}, skill_cap=5) == {}
    assert [*flaws(unit={"skill": 6}, skill_cap=5)] == ["sides[1].units[1].skill"]
