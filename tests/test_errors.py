"""A refusal has its parts as well as its message."""

import pickle

import pytest

from hfv.battle.scenario import parse_scenario
from hfv.catalogue.reading import DATA, read_toml
from hfv.catalogue.rulebook import stock_rulebook
from hfv.errors import BadInput, HfvError
from hfv.referee.api import roll_check


@pytest.mark.parametrize(
    ("change", "keys", "rule"),
    [
        ({"speed": 119}, ("speed",), ""),
        ({"speed": "fast"}, ("speed",), ""),
        ({"criticals": ["hop"]}, ("criticals",), ""),
        ({"design": {"name": "x [y]", "chassis": "tank"}}, ("design", "chassis"), ""),
        (
            {
                "design": {
                    "name": "a: b [c]",
                    "chassis": "bike",
                    "weapons": [{"mount": "hood", "weapon": "rifle"}],
                }
            },
            ("design",),
            "hp-bike",
        ),
    ],
)
def test_a_fault_in_a_scenario_knows_its_place_and_rule(change, keys, rule):
    data = read_toml(DATA / "scenarios" / "duel.toml")
    data["sides"][1]["units"][0] |= change
    with pytest.raises(HfvError) as refused:
        parse_scenario(data, stock_rulebook(), "duel.toml")
    error = refused.value
    assert (error.place.keys, error.rule) == (("sides", 2, "units", 1, *keys), rule)
    assert str(error) == f"duel.toml: sides[2].units[1].{'.'.join(keys)}: {error.problem}"


def test_a_form_gets_the_names_of_fields_even_from_another_process():
    with pytest.raises(BadInput) as refused:
        roll_check("kick", target="light-hfv", skill=3, target_speed=9, target_posture="crouched")
    error = pickle.loads(pickle.dumps(refused.value))
    assert str(error).startswith("--target-speed: an HFV with --target-posture crouched")
    assert error.for_form().startswith("target speed: an HFV with target posture crouched")
