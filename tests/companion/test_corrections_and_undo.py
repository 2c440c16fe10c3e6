from pathlib import Path

import msgspec
import pytest
from companion.kitchen_table import at, last_step, say, sheet, table
from msgspec.structs import replace

from hfv.companion import flow
from hfv.companion.companion import Companion
from hfv.companion.record import FORMAT
from hfv.companion.taken_back import THEN
from hfv.errors import BadInput, IllegalOrder
from hfv.narration.conditions import conditions

SAMPLE = Path(__file__).parents[1] / "samples" / "companion-1.json"
# A hit on the left leg, a hip critical, a failed fall check, and the fall's own hit.
FELLING = ("pass", "shoot:hood", 2, "anywhere", 4, 1, 6, 4, 6, 3, 1)


def hunt():
    return table([at("picket", 40)], [at("walker-hunter", 30)])


def test_a_correction_is_logged_and_can_be_undone():
    game = say(hunt(), "referee", 0, "points", 25)
    assert (sheet(game, 0).points, sheet(game, 0).handling) == (25, 3)  # below the increment at 30
    assert last_step(game, "correction") == ["Referee: Points left, 40 to 25"]
    assert game.prompt.unit == 0
    game.undo()
    assert (game.state, game.events) == (hunt().state, [])


@pytest.mark.parametrize(
    ("taps", "read", "value"),
    [
        (["speed", 15], lambda unit: unit.speed, 15),
        (["weapon:0", "shots", 1], lambda unit: unit.weapons[0].shots, 1),
        (["weapon:0", "jammed"], lambda unit: unit.weapons[0].jammed, True),
        (["left_arm_jam", 3], lambda unit: unit.left_arm_jam, 3),
        (["destroyed_legs:left"], lambda unit: unit.destroyed_legs, ("left",)),
        (["ground", "bog"], lambda unit: unit.soft_ground, True),
        (["hit", 8, "body", "no", 3], lambda unit: unit.points, 40 - (3 + 8 - 5)),
    ],
)
def test_the_referee_can_correct_each_kind_of_figure(taps, read, value):
    game = say(hunt(), "referee", 0, *taps)
    assert read(sheet(game, 0)) == value
    assert last_step(game, "correction")


def test_the_referee_can_set_the_turn_and_phase():
    game = say(hunt(), "referee", "time", 4, 2)
    assert (game.state.turn, game.state.phase, game.prompt.unit) == (4, 2, 0)


def test_putting_a_unit_back_in_the_fight_reopens_the_battle():
    game = say(hunt(), "referee", 1, "wrecked")
    assert game.prompt.kind == "over"
    assert say(game, "referee", 1, "wrecked").prompt.unit == 0


def test_the_referee_can_declare_a_result_and_add_something_to_shoot_at():
    game = say(hunt(), "referee", "object", 4, 0, "step-on", 2, 1)
    assert sheet(game, 2).gone == "demolished"
    assert say(game, "referee", "result", 1).prompt.text == "Victory for B"


def test_undo_takes_back_a_shot_with_its_critical_and_its_fall():
    game = say(hunt(), *FELLING)
    assert sheet(game, 0).posture == "fallen"
    game.undo()
    assert replace(game.record, undone=[]) == say(hunt(), "pass").record


def test_back_takes_back_only_the_last_die_even_of_a_finished_step():
    game = say(hunt(), *FELLING)
    game.back()
    assert replace(game.record, undone=[]) == say(hunt(), *FELLING[:-1]).record


@pytest.mark.parametrize(
    ("taps", "button", "text"),
    [
        (FELLING, "back", "the 1 for Picket: Damage (roll 2)"),
        (FELLING[:3], "back", "“Range 2” for “How many spaces to Picket?”"),
        ((*FELLING[:4], "roll"), "back", "the app's dice for Walker Hunter: To hit"),
        (("referee",), "back", "“Referee”"),
        (("pass",), "undo", "Picket > Straight on"),
        (("referee", 0, "speed"), "undo", "Referee > Picket > Speed"),
        (FELLING, "undo", "Picket > Range 2 > Anywhere, and 7 dice"),
    ],
)
def test_what_was_taken_back_is_said_and_can_be_redone_after_reopening(taps, button, text):
    game = say(hunt(), *taps)
    before = game.to_bytes()
    getattr(game, button)()
    game = Companion.from_bytes(game.to_bytes())
    assert game.record.undone[-1].text.endswith(text.replace(" > ", THEN))
    game.redo()
    assert game.to_bytes() == before


def test_a_new_answer_leaves_nothing_to_redo():
    game = say(hunt(), "pass")
    game.undo()
    with pytest.raises(IllegalOrder):
        game.say("fly")
    assert game.record.undone
    with pytest.raises(IllegalOrder, match="nothing to redo"):
        say(game, "brake").redo()


def order_of(game):
    return [step.unit for step in reversed(game.state.agenda) if step.do == "act"]


def test_a_speed_corrected_before_anyone_acts_changes_the_order_of_play():
    game = say(hunt(), "referee", 1, "speed", 50)
    assert (order_of(game), game.prompt.unit) == ([1, 0], 1)
    game.undo()
    assert order_of(game) == [0, 1]


def test_a_correction_that_makes_a_tie_asks_who_is_ahead():
    game = say(hunt(), "referee", 1, "speed", 40)
    assert game.prompt.text == "A tie at 40 mph. Which is ahead?"
    assert order_of(say(game, 1)) == [1, 0]


def test_a_unit_corrected_to_a_standstill_goes_last_and_may_move_off():
    game = say(hunt(), "referee", 0, "speed", 0, "pass")
    assert game.prompt.unit == 0 and game.prompt.takes("move-off")


def test_once_a_unit_has_acted_the_order_stands_and_the_log_says_so():
    game = table([at("picket", 40), at("cadet", 10)], [at("walker-hunter", 30)])
    say(game, "pass", "referee", 1, "speed", 35)
    assert order_of(game) == [2, 1]
    assert last_step(game, "correction")[-1] == "The order of play stands for this phase"


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(IllegalOrder, match="nothing to undo"):
        hunt().undo()


def test_neither_undo_nor_reopening_changes_the_apps_dice():
    game = say(hunt(), *FELLING[:4], "roll")
    first = game.events
    game.undo()
    again = say(Companion.from_bytes(game.to_bytes()), *FELLING[1:4], "roll")
    assert again.events == first
    assert any(event.dice for event in first)


def test_a_unit_off_the_table_takes_no_part_whatever_speed_it_is_given():
    game = table([at("picket", 20), at("cadet")], [at("renegade", 10)])
    say(game, "referee", 1, "gone", "left-table", "referee", 1, "speed", 20, "pass", "pass")
    assert (game.state.turn, game.prompt.text) == (2, "What does Picket do?")


def test_a_battle_stored_in_format_1_opens_with_no_rule_run_and_plays_on(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(flow, "take_step")
        game = Companion.from_bytes(SAMPLE.read_bytes())
    picket = sheet(game, 0)
    assert (picket.points, picket.posture, picket.slides, conditions(picket, 1)[-1]) == (
        34,
        "fallen",
        1,
        "hip damaged",
    )
    assert game.prompt.text == "Walker Hunter: To hit"
    assert "Falls over: one hit at +2" in [event.text for event in game.events]
    assert say(game, 1).state.turn == 2
    while game.can_undo:
        game.undo()
    assert (sheet(game, 0).points, sheet(game, 0).posture) == (40, "upright")


def test_stored_answers_that_the_rules_no_longer_take_are_asked_for_again():
    game = say(hunt(), "pass", "shoot:hood", 2, "anywhere")
    game.record.answers[1] = "point-blank"
    assert say(game, 4).prompt.text == "How many spaces to Picket?"


def test_a_battle_from_a_newer_format_gets_a_clear_message():
    with pytest.raises(BadInput, match="upgrade hfv"):
        Companion.from_bytes(msgspec.json.encode({"format": FORMAT + 1}))
