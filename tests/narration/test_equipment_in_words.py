"""The log and the plain lines for systems' saves, weapons' effects and tables of two dice."""

import pytest
from harness import arena, do, place
from random_equipment import head_and_flamer

from hfv.battle.internals import state_of
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.narration.happenings import happenings_in
from hfv.narration.luck import luck_in
from hfv.narration.plain_lines import story_of

EAST, WEST = 90, 270


def shot(weapon, target, *dice, book=None, **keys):
    """From a parked HFV, at range 3. Returns the battle and the shot's plain line."""
    firer = place("standard-hfv", 100, 100, EAST, 20, weapons={"left-body": weapon})
    design = {"name": "Target", "chassis": target, **keys}
    battle = arena([firer], [place(design, 140, 100, WEST)], book=book)
    do(battle, "shoot", *dice, mount="left-body", target=1)
    [(_, line)] = story_of(battle.events, state_of(battle).units)
    return battle, line.text


@pytest.mark.parametrize(
    ("dice", "ending"),
    [
        ((2,), "Target is spared a critical by its passenger cage"),
        ((3, 1), "Target takes a critical (driver hurt)"),
    ],
)
def test_a_critical_that_a_system_cancels_is_not_told_as_taken(dice, ending):
    _, line = shot("machine-gun-6mm", "renegade", 5, 6, 6, *dice, systems=["passenger-cage"])
    assert line.endswith(ending)


@pytest.mark.parametrize(
    ("effect", "logged", "ending"),
    [
        (
            {"modify": "hit-roll", "by": -1, "label": "dazzle"},
            "Dazzle: -1 from now on (to hit)",
            "suffers dazzle (-1, to hit)",
        ),
        ({"change": "max-speed", "at-most": 30}, "to 30", "is left with maximum speed 30"),
        ({"disable": "generator"}, "missile guidance stop", "is crippled (generator out)"),
    ],
)
def test_what_a_weapons_own_effect_did_is_told(effect, logged, ending):
    dazzler = {"based-on": "machine-gun-6mm", "name": "dazzler", "effects": [effect]}
    book = with_house_rules(stock_rulebook(), {"weapons": {"dazzler": dazzler}}, "test")
    battle, line = shot("dazzler", "renegade", 5, 1, book=book)
    assert any(event.text.endswith(logged) for event in battle.events)
    assert line.endswith(f"Target {ending}")


def test_two_dice_are_told_and_count_towards_luck():
    book = head_and_flamer()
    battle, line = shot("flamer", "standard-hfv", 5, 6, 6, 1, 4, 5, book=book)
    told = [event.text for event in battle.events]
    assert "Hit location: rolled 6 + 6 = 12, head on 12" in told
    assert "in the head" in line and line.endswith("keeps its feet")
    luck = luck_in(happenings_in(battle.events), state_of(battle).units, book)
    [control] = [each for each in luck if each.topic == "control"]
    assert (control.got, control.expected) == (1, 30 / 36)  # it stays up on 9 or less
