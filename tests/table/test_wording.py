"""What the table says is in the players' words."""

import re

import pytest

from hfv import Battle, load_scenario, make_bot, stock_scenarios
from hfv.battle.internals import choices_of
from hfv.web.battles.available_actions import offer_of

PROGRAM_LANGUAGE = re.compile(r"\b(left|right|both)-\w|\w_\w|\(s\)|\bNone\b|[{}\[\]]|\bid\b")


@pytest.mark.parametrize("name", stock_scenarios())
def test_no_reason_or_line_of_the_log_holds_an_id(name):
    battle, bot, said = Battle(load_scenario(name), seed=1), make_bot("standard", 1), set()
    for _ in range(40):
        if battle.over:
            break
        offer = offer_of(choices_of(battle))
        targets = [target for weapon in offer.weapons for target in weapon.targets]
        said |= {each.why_not for each in (*offer.actions, *offer.weapons, *targets)}
        said |= {why for target in targets for _, why in target.modifiers}
        said |= {event.text for event in battle.apply(bot.choose(battle.view(battle.side_to_act)))}
    assert len(said) > 20
    assert not [text for text in said if PROGRAM_LANGUAGE.search(text)]
