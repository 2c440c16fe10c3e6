"""A battle on the board, and the same battle told to the companion, have the same dice and sheets.

The suite runs a slice. For a long run, from tests: python -m companion.test_same_as_the_board 500
With --equipped, every table has equipped designs, and every other one a rule set.
"""

import re
import sys
from collections import Counter
from random import Random
from unittest.mock import patch

import pytest
from companion.kitchen_table import at, say, sheet, table
from companion.witness import ACTION, Witness, moment
from harness import arena, do, place, unit
from harness import sheet as board_sheet
from msgspec.structs import replace
from random_play import generated_scenario, stock

from hfv import Order, make_bot, stock_scenarios
from hfv.battle.field import Field
from hfv.battle.scoreboard import score_of
from hfv.battle.view import View
from hfv.companion.companion import Companion
from hfv.dice.sources import SeededDice
from hfv.model.unit import criticals_of
from hfv.narration.log import tell_all
from hfv.rules.umpire import Umpire
from hfv.sequence import agenda

EAST, SOUTH, WEST = 90, 180, 270


def play_on_the_board(scenario, seed, in_earnest):
    field = Field(scenario, scenario.start.copy(), Umpire(SeededDice(seed, 0), scenario.book))
    board, random = Witness(field), Random(seed)
    whim, sense = make_bot("random", seed), make_bot("standard")
    share_of_whims = 0 if in_earnest else random.choice([1, 0.6, 0.3])
    concede_at = None if in_earnest else random.randrange(300)
    while not field.state.result:
        board.begin_step()
        if acting := agenda.take_step(board):
            bot = whim if random.random() < share_of_whims else sense
            order = bot.choose(View(field, board.choices, acting.side))
            if len(board.steps) == concede_at:
                order = Order("concede")
            board.say_order(acting, order)
            agenda.give_order(board, acting, order)
        elif board.steps[-1].moment[-2] == "act":
            board.say(ACTION, "pass")  # only the board knows that it has nothing to shoot at
    return board


def tell_step(game, step):
    """Both have the same seed, so the app's dice are the board's if it asks for the same ones."""
    answers = [*step.first, *step.answers]
    while True:
        prompt, tap = game.prompt, "roll"
        if prompt.kind != "die":
            while answers and not re.search(answers[0][0], prompt.text):
                del answers[0]
            assert answers, f"the board has no answer to {prompt.text!r} in {step.answers}"
            tap = answers.pop(0)[1]
        game.say(tap)
        if not game.record.answers:
            return


def comparable(units):
    # Nobody says what ground a pedestrian is on, and no rule asks.
    return [replace(u, soft_ground=False) if u.profile.on_foot else u for u in units]


UNTOLD = ("move", "model", "declared", "steps-over")


def outline(events):
    """The log, less what says where a model goes and what it steps over."""
    kept = [each for each in events if each.kind not in UNTOLD]
    return [(each.unit_id, each.rule, each.kind, each.dice) for each in kept]


def play_both(scenario, seed, in_earnest=False):
    """Returns the steps compared, and why the comparison stopped short of the end, if it did.

    Unless it is played `in_earnest`, many orders are random, and a side may concede.
    """
    board = play_on_the_board(scenario, seed, in_earnest)
    events = tell_all(board.ump.events, board.state.units)
    with patch("hfv.companion.tabletop.Tabletop.show_odds"):  # odds only cost time here
        game = Companion.from_scenario(scenario, seed=seed)
        for count, step in enumerate(board.steps):
            if step.untold:
                told = outline(events[: step.events])
                assert outline(game.events)[: len(told)] == told
                return count, step.untold
            if not game.state.result and step.moment == moment(game.state):
                assert comparable(game.state.units) == comparable(step.sheets)
                tell_step(game, step)
    assert outline(game.events) == outline(events)
    assert comparable(game.state.units) == comparable(board.state.units)
    assert game.prompt.text == next(each.text for each in events if each.kind == "result")
    assert game.score == score_of(scenario, board.state)
    result = board.state.result
    assert {*game.state.winners} == {result.winner, *result.allies} - {None}
    assert game.state.ended_by == result.reason
    return len(board.steps), ""


def scenario_numbered(number, equipment=False):
    """Mostly crowded tables, half of them with goals, teams and reinforcements."""
    names = stock_scenarios()
    if number % 5 == 0 and not equipment:
        return stock(names[number // 5 % len(names)])
    return generated_scenario(number, number % 5 > 2, equipment)


@pytest.mark.parametrize("name", stock_scenarios())
def test_a_stock_scenario_has_the_same_dice_sheets_and_score_on_both(name):
    steps, _ = play_both(stock(name), 1, in_earnest=True)
    assert steps > 5


@pytest.mark.parametrize("number", [number for number in range(30) if number % 5])
def test_a_random_battle_has_the_same_dice_sheets_and_score_on_both(number):
    steps, _ = play_both(scenario_numbered(number), number)
    assert steps > 2


@pytest.mark.parametrize("number", range(8))
def test_so_has_one_with_equipment_and_every_other_time_a_rule_set(number):
    steps, _ = play_both(scenario_numbered(number, equipment=True), number)
    assert steps > 2


def test_a_car_spun_90_degrees_that_slides_into_a_building_takes_a_side_critical():
    # It travels east and faces south, so its left side leads. At 20 mph it takes one hit.
    spinning = {"out_of_control": True, "spin": 1, "spun": 90}
    dice = (6, 3, 1, 1)
    battle = arena(
        [place("renegade", 100, 100, SOUTH, 20, **spinning), place("picket", 20, 380)],
        terrain=[{"kind": "building", "at": [112, 100]}],
        dice=dice,
    )
    game = table([at("renegade", 20), at("picket")], [at("renegade")])
    game.state.units[0] = replace(sheet(game, 0), **spinning)
    game = Companion.from_state("Spun", game.state, game.book, 1)
    say(game, "strikes", "obstacle", *dice)
    assert [each.where for each in criticals_of(board_sheet(battle, 0))] == ["left"]
    assert sheet(game, 0) == board_sheet(battle, 0)


def test_a_pedestrian_can_pass_between_the_legs_and_fire():
    battle = arena(
        [place("rifleman", 105.5, 100)],
        [place("picket", 100, 100, EAST, 20), place("renegade", 130, 100, WEST)],
    )
    game = table([at("rifleman")], [at("picket", 20), at("renegade")])
    # At 20 mph the saving roll needs a 2. The shot's 1 misses.
    do(battle, "walk", 2, 1, degrees=WEST, cm=2, mount="hands", target=1)
    say(game, "meets", 1, "shoot:hands", "oncoming", 2, "yes", 1, 1, "anywhere", 1)
    assert outline(game.events) == outline(battle.events)
    assert game.state.units == [board_sheet(battle, id) for id in range(3)]
    rifleman, fresh = sheet(game, 0), unit("rifleman")
    assert (rifleman.dodged_turn, rifleman.weapons[0].shots) == (1, fresh.weapons[0].shots - 1)


if __name__ == "__main__":
    equipment = "--equipped" in sys.argv
    first, last = [0, *map(int, filter(str.isdigit, sys.argv[1:]))][-2:]
    tally = Counter()
    for number in range(first, last):
        try:
            steps, untold = play_both(scenario_numbered(number, equipment), number)
        except Exception as error:
            tally["failed"] += 1
            print(f"battle {number}: {type(error).__name__}: {str(error)[:400]}")
        else:
            tally.update({"steps": steps, untold or "compared to the end": 1})
    print(dict(tally))
    sys.exit(bool(tally["failed"]))
