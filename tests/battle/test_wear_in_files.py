"""A scenario's unit may start with a whole damage record, and with shots spent."""

import tomllib
from pathlib import Path

import pytest

from hfv import load_scenario
from hfv.battle.plan_text import as_toml
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import stock_rulebook
from hfv.errors import BadInput

SAMPLE = Path(__file__).parents[1] / "samples" / "scenario-2-wear.toml"


def parsed(text):
    return parse_scenario(tomllib.loads(text), stock_rulebook(), "worn.toml")


def test_the_sample_opens_whole_and_is_written_out_as_it_was():
    scenario = load_scenario(SAMPLE)
    picket = scenario.start.units[0]
    chain_gun, _, autocannon = picket.weapons
    assert (picket.points, picket.handling) == (40 - 7, 4 - 1)
    assert (chain_gun.weapon.shots - chain_gun.shots, autocannon.damaged) == (3, True)
    assert scenario.plan.sides[0].units[0].crew == "Ash Reyes"
    assert parsed(as_toml(scenario.plan)).plan == scenario.plan


def test_points_lost_come_on_top_of_wear():
    text = SAMPLE.read_text().replace("heading = 90", "points-lost = 2")
    assert parsed(text).start.units[0].points == 40 - 7 - 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("spent = 3", "spent = 99", "holds only"),
        ("{ lost = true }", "{}, {}", "lists 5 weapons"),
        ("by = -7", "by = 7", "no damage leaves"),
        ("by = -7", "divide = 0", "no damage leaves"),
        ('"handling"', '"locked_arms"', "no damage leaves"),
        ('"handling"', '"profile"', "no damage leaves"),
        ('"adjust", field = "points", by = -7', '"set", field = "points"', "no damage leaves"),
        ('"adjust", field = "points", by = -7', '"modifier", table = "x"', "missing"),
        ('"left-leg"', '"tail"', "no such place"),
    ],
)
def test_wear_that_no_battle_could_leave_is_refused(old, new, cause):
    with pytest.raises(BadInput, match=cause):
        parsed(SAMPLE.read_text().replace(old, new))
