"""Whatever is tapped, the battle stands at a question, and can be stored and taken back."""

from copy import deepcopy
from random import Random

import pytest
from companion.kitchen_table import at, table
from random_equipment import equipped, head_and_flamer
from random_play import generated_scenario

from hfv.catalogue.rule_index import rule_index
from hfv.companion import prompt_odds
from hfv.companion.companion import Companion
from hfv.odds.question import Limit

OURS = [at("picket", 30), at("lancer", 45), at("stevedore"), at("rocketeer"), at("outrider", 30)]
THEIRS = [at("wasp", 50), at("stock-defensive-2", 70), at("turret-interceptor", 30), at("rifleman")]
ENDS_A_UNIT = ("edge", "result", "gone", "railroad", "leaves", "concede")


def random_answer(game, random):
    prompt = game.prompt
    if not game.record.answers and random.random() < 0.08:
        return "referee"
    ids = [choice.id for choice in prompt.choices if not choice.why_not]
    assert ids or prompt.kind == "number"
    if "clear" in ids and random.random() < 0.6:
        return "clear"
    if random.random() < 0.9:
        ids = [id for id in ids if id not in ENDS_A_UNIT]
    return random.choice(ids or [str(prompt.most)])


def play_at_random(seed, taps):
    random, game = Random(seed), table(OURS, THEIRS, "rough", seed)
    if seed >= 8:
        book = head_and_flamer()
        sides = [
            [at(equipped(e["design"], book, random), 20) for e in s[:3]] for s in (OURS, THEIRS)
        ]
        game = table(*sides, "rough", seed, book)
    elif seed % 2:
        game = Companion.from_scenario(generated_scenario(seed, terms=True), seed=seed)
    states = [deepcopy(game.record.state)]
    for tap in range(taps):
        if game.prompt.kind == "over":
            break
        steps = len(game.record.entries)
        game.say(random_answer(game, random))
        if len(game.record.entries) > steps:
            states.append(deepcopy(game.record.state))
        if tap % 25 == 0:
            opened = Companion.from_bytes(game.to_bytes())
            assert opened.state == game.state
            game = opened
    return game, states


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_taps_is_played_undone_and_redone_exactly(seed, monkeypatch):
    monkeypatch.setattr(prompt_odds, "PATIENCE", Limit(steps=2000, samples=5))
    game, states = play_at_random(seed, 300)
    assert len(states) > 10
    assert {event.rule for event in game.events if event.kind != "correction"} <= set(
        rule_index(game.book)
    )
    end = game.to_bytes()
    if game.record.answers:
        game.undo()
    for state in reversed(states[:-1]):
        game.undo()
        assert game.record.state == state
    assert not game.can_undo
    while game.record.undone:
        game.redo()
    assert Companion.from_bytes(end).events == Companion.from_bytes(game.to_bytes()).events
    assert Companion.from_bytes(end).state == game.state
