"""An exact answer is exact under made-up rule sets. benchmarks/odds_soak.py tries many more."""

import pytest
from companion.kitchen_table import at, say
from harness import arena, place
from odds.proofs import (
    EFFECTS,
    STRIPS_ARMOUR,
    book_of,
    disagreements,
    enumerated,
    house_rules,
    large_questions,
    made_up_rules,
    small_question,
)

from hfv import Order
from hfv.catalogue.reading import convert
from hfv.companion import prompt_odds
from hfv.companion.companion import Companion
from hfv.companion.muster import Muster
from hfv.odds import harm, hints
from hfv.odds.merged import merged_odds
from hfv.odds.question import FULL
from hfv.referee import preview
from hfv.referee.chances import one_odds

RULE_SETS = {
    "strips armour": house_rules([STRIPS_ARMOUR]),
    "lowers each figure": house_rules(
        [{"change": "handling", "by": -2}, {"change": "skill", "by": -1}, {"check": "fall"}],
        [{"change": "braking", "at-most": 0}, {"change": "speed", "by": -10}, {"hazard": 10}],
        [{"change": "max-speed", "divide": 3}, {"call": "slow-to-maximum"}],
        [{"change": "acceleration", "at-most": 0}, {"modify": "damage-roll", "by": 2}],
    ),
    "made up": made_up_rules(5, ["weapon", "fuel"]),
}


@pytest.mark.parametrize("seed", range(len(EFFECTS)))
def test_each_effect_has_the_odds_that_plain_enumeration_gives(seed, monkeypatch):
    question = small_question(seed)
    plain = enumerated(question)
    assert merged_odds(question, FULL).chances == plain
    monkeypatch.setattr(hints, "is_small", lambda *_: False)
    assert merged_odds(question, FULL).chances == plain


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_rams_and_volleys_agree_with_real_rolls(seed):
    for question in large_questions(seed):
        assert not disagreements(merged_odds(question, FULL), question, 2160)


@pytest.fixture
def held_to_real_rolls(monkeypatch):
    """Whatever an entry point asks must be answered exactly, and as real rolls have it."""
    asked = []

    def checked(question, limit):
        asked.append(question)
        answer = merged_odds(question, FULL)
        assert not disagreements(answer, question, 2160)
        return answer

    for module in (harm, preview, prompt_odds):
        monkeypatch.setattr(module, "best_odds", checked)
    yield
    assert asked


RAM = {"rammer": "renegade", "speed": 40, "target": "picket", "target-speed": 25}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_check(rules, held_to_real_rolls):
    assert one_odds("ram", RAM, book_of(RULE_SETS[rules])).exact


def test_stripped_armour_lets_more_of_a_ram_through():
    harmless, strips = (
        one_odds("ram", RAM, book_of(house_rules(effects))) for effects in ([], [STRIPS_ARMOUR])
    )
    assert harmless.exact
    assert strips.exact
    assert strips.mean_damage > harmless.mean_damage + 1


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_order_to_fire_a_linked_pair(rules, held_to_real_rolls):
    guns = [
        {"mount": f"{side}-shoulder", "weapon": "chain-gun", "link": "pair"}
        for side in ("left", "right")
    ]
    battle = arena(
        [place("standard-hfv", 100, 200, speed=10, weapons=guns)],
        [place("light-hfv", 100, 160, 180, speed=5)],
        book=book_of(RULE_SETS[rules]),
    )
    order = Order("shoot", mount="left-shoulder", target=1)
    assert preview.order_odds(battle.view(battle.side_to_act), order).exact


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_companions_odds_for_both_sides_of_a_shunt(rules, held_to_real_rolls):
    sides = [
        {"name": "A", "units": [at("renegade", 60)]},
        {"name": "B", "units": [at("picket", 20)]},
    ]
    muster = convert({"ground": "pavement", "sides": sides}, Muster, "test")
    game = Companion.start(muster, book_of(RULE_SETS[rules]), seed=1)
    assert [each.exact for each in say(game, "ram", 1, "shunt").prompt.odds] == [True, True]
