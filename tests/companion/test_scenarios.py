"""A battle that begins from a scenario keeps its goals, its terms and its score."""

from pathlib import Path

import pytest
from companion.kitchen_table import at, choice, idle_until, last_step, say, sheet, table

from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import stock_rulebook
from hfv.companion.companion import Companion
from hfv.companion.state import state_data
from hfv.web.companion.report import report_of

SAMPLES = Path(__file__).parents[1] / "samples"
HILL = {"zones": [{"name": "the hill", "at": [90, 60], "points": 2}]}
SAFE = {"kind": "crate", "name": "the safe", "at": [90, 100], "damage": 4}


def unit(name, y, design="picket", **more):
    return {"name": name, "design": design, "at": [20, y], **more}


def begin(a=None, b=None, c=None, **plan):
    """Sides A and B each have a Picket at rest, Ann and Bob, unless they are given other units."""
    sides = [
        {"name": "A", "units": [unit("Ann", 20)], **(a or {})},
        {"name": "B", "units": [unit("Bob", 60)], **(b or {})},
    ]
    if c is not None:
        sides.append({"name": "C", "units": [unit("Cy", 100)], **c})
    plan = {"name": "Test", "sides": sides, **plan}
    return Companion.from_scenario(parse_scenario(plan, stock_rulebook(), "test"), seed=1)


def idle_to(game, question):
    while question not in game.prompt.text:
        say(game, next(each for each in ("pass", "clear", "level") if choice(game, each)))
    return game


def hold(game, *answers):
    for answer in answers:
        say(idle_to(game, "Who is in the hill"), answer)
    return game


def progress(game):
    return [side.progress_text for side in game.score]


def ending(game):
    return game.state.winners, game.state.ended_by


def ids(game):
    return [each.id for each in game.prompt.choices]


HOLD = {"goal": "hold"}


def test_one_tap_a_turn_scores_an_area_and_enough_points_win():
    game = hold(begin(HOLD, HOLD, **HILL, **{"points-to-win": 4}), "team:1", "contested", "nobody")
    assert (progress(game), game.state.turn) == (["0 of 4 points", "2 of 4 points"], 4)
    assert ending(hold(game, "team:1")) == (("B",), "hold")
    game.undo()
    assert (progress(game)[1], ending(game)) == ("2 of 4 points", ((), ""))


def test_a_unit_that_is_down_is_not_asked_about_and_allies_are_one_answer():
    game = say(begin(HOLD, HOLD, {"team": "A"}, **HILL), "referee", 1, "posture", "fallen")
    idle_to(game, "Who is in")
    assert [each.label for each in game.prompt.choices] == ["Nobody", "Only A and C"]
    assert "but not Bob" in game.prompt.detail


@pytest.mark.filterwarnings("ignore:.*nobody scores")
def test_an_area_that_nobody_can_score_for_is_never_asked_about():
    assert idle_until(begin(**HILL), 0, turn=3).state.scores == ()


def test_correcting_the_points_after_the_last_turn_decides_the_battle_afresh():
    game = hold(begin(HOLD, HOLD, **HILL, **{"turn-limit": 1}), "team:0")
    assert ending(game) == (("A",), "turn-limit")
    assert ending(say(game, "referee", "score", 1, 2)) == ((), "turn-limit")
    assert ending(say(game, "referee", "score", 1, 3)) == (("B",), "turn-limit")
    assert say(game, "referee", "time", 1, 1).prompt.kind == "choice"


def test_a_second_aim_decides_a_level_battle_and_the_referee_can_put_a_fall_right():
    game = begin({"aims": ["no-fall"]}, {"aims": ["no-fall"]}, **{"turn-limit": 1})
    say(game, "referee", 0, "has-fallen")
    assert [side.aims[0].status for side in game.score] == ["failed", "open"]
    assert ending(say(game, "all-pass")) == (("B",), "turn-limit")
    assert ending(say(game, "referee", 0, "has-fallen")) == ((), "turn-limit")


def with_a_reserve():
    late = unit("Late", 90, "renegade", speed=40, arrives=2, edge="east")
    return begin(b={"units": [unit("Bob", 60), late]})


def test_a_reinforcement_is_told_where_to_come_on_and_waits_if_its_edge_is_full():
    game = idle_to(with_a_reserve(), "Late comes on")
    assert "east edge, 90 cm from the north end, facing west" in game.prompt.detail
    assert report_of(game, 1, None).turn == 2
    say(idle_to(say(game, "waits"), "Late comes on"), "placed")
    assert (game.state.turn, sheet(game, 2).speed) == (3, 40)
    assert game.prompt.text == "What does Late do?"


def test_the_referee_brings_a_reinforcement_on_early_and_sends_it_back():
    game = say(with_a_reserve(), "referee", 2, "gone")
    assert (sheet(game, 2).gone, sheet(game, 2).speed) == (None, 40)
    say(game, "referee", 2, "gone", "reserve", "referee", 1, "gone", "left-table")
    assert not game.state.result  # a side with a unit still to come has not been eliminated
    assert report_of(game, 1, None).units[2].arrival.turn == 2


@pytest.mark.parametrize(
    ("id", "edge", "fate"),
    [
        (0, "east", "escaped"),
        (1, "east", "withdrew"),
        (0, "west", "withdrew"),
        (0, "north", "left-table"),
    ],
)
def test_the_edge_decides_what_becomes_of_a_convoy_and_its_escort(id, edge, fate):
    units = [unit("Van", 20, "truck", speed=20, convoy=True), unit("Ann", 40, speed=10)]
    game = begin({"goal": "escort", "exit": "east", "home": "west", "units": units})
    say(idle_until(game, id, turn=1), "leaves", "pass", edge)
    assert sheet(game, id).gone == fate
    assert ending(game) == ((("A",), "escort") if fate == "escaped" else ((), ""))


def test_no_edge_is_asked_for_when_all_mean_the_same():
    game = begin({"units": [unit("Ann", 20, speed=20)]})
    assert not choice(game, "leaves")
    assert ending(say(game, "meets", "edge", "pass")) == (("B",), "elimination")


def test_only_the_scenarios_cargo_can_be_picked_up_and_it_is_carried_off():
    cargo = [{"name": "strongbox", "at": [30, 20]}]
    game = begin({"goal": "carry-off", "exit": "east"}, {"goal": "stop"}, cargo=cargo)
    say(idle_until(game, 0, turn=1), "crouch")
    say(idle_until(game, 0, turn=2), "pick-up")
    assert [each.label for each in game.prompt.choices] == ["Strongbox", "Nothing"]
    say(game, 0)
    say(game, ids(game)[0])
    assert not choice(idle_until(game, 0, turn=3), "pick-up")
    say(idle_until(say(game, "rise"), 0, turn=4), "move-off", 5, "straight")
    say(idle_to(game, "meet on the way"), "edge", "east")
    assert ending(game) == (("A",), "carry-off")


def test_allies_are_no_targets_and_the_structure_to_destroy_is_set_apart_from_other_terrain():
    terrain = [SAFE, {"kind": "crate", "at": [120, 30], "damage": 2}]
    game = begin({"goal": "destroy", "structures": ["the safe"]}, c={"team": "A"}, terrain=terrain)
    say(idle_until(game, 0, turn=1), "shoot:left-shoulder")
    targets = [(each.label, bool(each.group)) for each in game.prompt.choices]
    assert targets == [("Bob", False), ("the safe", False), ("the crate", True)]
    assert choice(game, 4).detail == "120 east, 30 south"
    say(game, 3, 1, "fire", 6, 1)  # the chain gun's 1 + 5 is more than its 4 points
    assert ending(game) == (("A", "C"), "destroy")


def test_a_side_that_runs_makes_no_attacks_and_withdraws_by_any_edge():
    units = [unit("Ann", 20, speed=20), unit("Al", 40)]
    game = say(begin({"runs-at": 50, "units": units}, c={}), "referee", 1, "gone", "left-table")
    assert game.score[0].beaten
    assert not [id for id in ids(game) if id.startswith("shoot") or id == "kick"]
    assert sheet(say(game, "leaves", "pass"), 0).gone == "withdrew"


def test_a_side_concedes_between_any_two_steps_and_the_referee_can_take_that_back():
    game = say(begin(), "referee", "concede", 0)
    assert ending(game) == (("B",), "concession")
    assert say(game, "referee", "fights-on").prompt.kind == "choice"
    game = say(begin(c={}), "referee", "concede", 0)
    assert (sheet(game, 0).gone, game.state.result) == ("withdrew", "")


def test_a_declared_victory_is_shared_by_the_team():
    game = say(begin(c={"team": "A"}), "referee", "result", 0)
    assert (game.prompt.text, ending(game)) == ("Victory for A and C", (("A", "C"), "declared"))


def test_a_face_down_marker_keeps_its_secret_until_a_unit_goes_over_it():
    markers = [{"kind": "dummy", "at": [60, 20]}, {"kind": "spikes", "at": [40, 20], "side": "B"}]
    game = say(begin({"units": [unit("Ann", 20, speed=40)]}, markers=markers), "meets")
    assert (choice(game, "face-down:1").label, choice(game, "face-down:1").detail) == (
        "M2",
        "40 east, 20 south",
    )
    say(game, "face-down:1")
    assert "spikes" not in repr(game.prompt).lower()
    assert "Turn that marker face up: it is spikes" in last_step(say(game, "pass"), "model")
    assert game.state.face_down == (0,)


def test_a_scenario_may_have_more_units_than_players_could_list():
    crowd = [unit(f"R{n}", 0, "rifleman", at=[40 + 3 * n, 110]) for n in range(45)]
    game = say(begin(b={"units": crowd}), "referee", "object", 4, 0)
    assert len(game.state.units) == 1 + 45 + 1


def test_a_stored_scenario_battle_plays_on_with_its_score_damage_and_options():
    game = Companion.from_bytes((SAMPLES / "companion-3.json").read_bytes())
    assert (sheet(game, 0).points, game.book.options.arm_jam) == (40 - 5, "this-turn")
    assert progress(say(game, "placed")) == ["2 of 4 points", "0 of 4 points"]
    assert ending(hold(game, "team:0")) == (("A",), "hold")
    while game.can_undo:
        game.undo()
    assert (progress(game)[0], sheet(game, 2).gone) == ("0 of 4 points", "reserve")


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("Victory for B", (("B",), "declared")),
        ("Victory for A: no other side is left in the fight", (("A",), "elimination")),
        ("A draw: the last turn is over", ((), "turn-limit")),
    ],
)
def test_a_battle_that_ended_in_format_2_has_its_winners(result, expected):
    game = table([at("picket")], [at("picket")])
    old = {k: v for k, v in state_data(game.state).items() if k not in ("winners", "ended_by")}
    game.record.format, game.record.state = 2, old | {"result": result}
    assert ending(Companion.from_bytes(game.to_bytes())) == expected


def test_a_correction_before_the_first_die_is_in_turn_1():
    game = table([at("renegade", 60)], [at("picket")], ground="rough")
    assert game.prompt.kind == "die"
    report = report_of(say(game, "referee", 1, "gone", "left-table"), 1, None)
    assert (report.prompt.kind, report.turn) == ("over", 1)
    assert {event.turn for event in game.events} == {1}


def test_the_sheet_says_why_a_unit_over_its_maximum_speed_has_no_acceleration():
    def seen(game):
        picket = report_of(game, 1, None).units[0]
        return picket.acceleration, any("maximum speed" in each for each in picket.conditions)

    game = table([at("picket", 40)], [at("picket")])
    assert seen(game) == (12, False)
    assert seen(say(game, "referee", 0, "max_speed", 35)) == (0, True)
