"""What the companion keeps, asks and says. Expected figures are worked out from the rules."""

import pytest
from companion.kitchen_table import at, choice, idle_until, last_step, odds, say, sheet, table

from hfv.errors import BadInput, IllegalOrder
from hfv.model.unit import criticals_of

CHAIN_GUN = "shoot:left-shoulder"  # Picket's: +5, accuracy +3


def picket_and_renegade(picket=20, renegade=10, **more):
    return table([at("picket", picket)], [at("renegade", renegade)], **more)


def test_the_fastest_goes_first_and_a_turn_has_a_phase_for_each_speed_factor():
    game, acted = picket_and_renegade(20, 50), []
    for _ in range(7):
        acted.append((game.state.turn, game.state.phase, game.prompt.unit))
        say(game, "pass")
    assert acted == [(1, phase, id) for phase in (1, 2, 3) for id in (1, 0)] + [(2, 1, 1)]


def test_of_two_at_the_same_speed_the_one_ahead_goes_first():
    assert say(picket_and_renegade(30, 30), 1).prompt.unit == 1
    assert say(picket_and_renegade(30, 30), 0).prompt.unit == 0


def test_two_who_are_level_ahead_of_a_third_roll_off_and_it_goes_last():
    game = table([at("picket", 30), at("cadet", 30)], [at("renegade", 30)])
    say(game, 1, "beside:2")
    assert {event.unit_id for event in game.events if event.kind == "roll"} == {1, 2}
    assert say(game, "pass", "pass").prompt.unit == 0


def test_a_unit_whose_declared_move_has_been_blocked_chooses_again():
    game = say(table([at("picket")], [at("pursuit", 10)]), "pass", "move-off", 10, "straight")
    say(game, "spoilt")
    assert (game.prompt.unit, game.state.turn, sheet(game, 0).speed) == (0, 1, 0)
    assert choice(game, "move-off")


def test_a_car_that_meets_a_wall_at_an_angle_is_asked_which_face_touches():
    game = say(table([at("renegade", 20)], [at("picket")]), "ram", "askew", "obstacle")
    say(game, "right", 6, "roll")
    assert criticals_of(sheet(game, 0))[0].where == "right"


def test_one_who_runs_over_its_target_need_not_shoot_at_another():
    game = table([at("walker-hunter", 20)], [at("rifleman"), at("picket")])
    shots = sheet(game, 0).weapons[0].shots
    say(game, "pass", "meets", "onto:1", "shoot:hood", "roll", "none")
    assert last_step(game, "action-lost") and sheet(game, 0).weapons[0].shots == shots


def test_those_moving_off_go_last_whenever_they_declare_it():
    game = table([at("picket")], [at("pursuit")])
    mover = game.prompt.unit
    say(game, "move-off", 10, "straight")
    assert (game.prompt.unit, sheet(game, mover).speed) == (1 - mover, 0)
    assert sheet(say(game, "pass", "clear"), mover).speed == 10


def test_one_tap_passes_for_all_who_are_left_once_none_of_them_must_move():
    game = table([at("picket", 20), at("cadet", 10)], [at("renegade", 30)])
    assert not choice(say(game, "pass"), "all-pass")
    say(game, "pass", "pass", "pass", "all-pass")
    assert (game.state.turn, game.state.phase, game.prompt.unit) == (2, 1, 2)


def test_a_shot_takes_three_taps_shows_its_odds_and_spends_ammunition():
    game = picket_and_renegade()
    shots = sheet(game, 0).weapons[0].shots
    say(game, CHAIN_GUN, 6, "front")
    # It hits on 3 or more, and a 6 for damage is a critical.
    assert (odds(game)[0]["Hit"], odds(game)[0]["Critical hit"]) == ("2/3", "1/9")
    assert [choice(game, face).detail for face in (2, 3)] == ["misses", "hits"]
    say(game, 3, 4)
    assert sheet(game, 1).points == 18 - (4 + 5 - 3)
    assert sheet(game, 0).weapons[0].shots == shots - 1


def test_smoke_and_aiming_each_take_one_from_the_roll_to_hit():
    game = table([at("picket", 20)], [at("cadet")])
    assert odds(say(game, CHAIN_GUN, 6, "smoke", "left-arm"))[0]["Hit"] == "1/3"


def test_a_car_within_two_spaces_cannot_aim_at_an_hfv():
    game = say(table([at("walker-hunter", 30)], [at("picket")]), "shoot:hood", 2)
    assert "only the legs" in game.prompt.detail
    assert choice(game, "anywhere") and not choice(game, "body")
    assert choice(game, "cover").why_not


def test_a_jammed_arm_is_useless_until_the_end_of_the_next_turn():
    game = table([at("picket", 20)], [at("picket", 10)])
    say(game, CHAIN_GUN, 1, "left-arm", 5, 6, 4)
    assert "jammed until the end of turn 2" in choice(game, "shoot:left-arm").why_not
    assert choice(idle_until(game, 1, turn=2), "shoot:left-arm").why_not
    assert not choice(idle_until(game, 1, turn=3), "shoot:left-arm").why_not


def test_a_turn_of_70_degrees_in_a_bog_is_rolled_with_one_less_handling():
    game = table([at("light-hfv", 45, skill=1)], [at("renegade")])
    say(game, "ground", "bog", "turn", 70)
    # d6 + 1 - 3: nothing on 1-2, 5 or 10 mph of panic braking on 3-4, and then too much.
    assert game.prompt.detail == "d6 + 1 excess speed - 3 optimum control"
    say(game, 4)
    assert sheet(game, 0).speed == 35
    assert last_step(game, "model") == [
        "Turn it 70° on its centre, then move it one space (8 cm) ahead"
    ]


def test_a_head_on_ram_shows_the_odds_for_both_and_stops_both():
    game = say(picket_and_renegade(20, 10), "ram", 1, "head-on")
    # Two hits each, so a critical unless neither die is a 6.
    assert [each["Critical hit"] for each in odds(game)] == ["11/36", "11/36"]
    say(game, 1, 5, 4, 3, 3)
    assert [(unit.points, unit.speed) for unit in game.state.units] == [(40 - 3, 0), (18 - 4, 0)]


def test_after_a_shunt_the_target_moves_and_then_the_rammer_follows_up():
    game = table([at("renegade", 40), at("cadet", 30)], [at("renegade", 20)])
    say(game, "ram", 2, "shunt", 1, 1)
    assert (game.prompt.unit, sheet(game, 0).speed, sheet(game, 2).speed) == (2, 30, 30)
    assert say(game, "pass").prompt.events[-1].text == "Move it what is left of its space"
    assert say(game, "clear").prompt.unit == 1


def bike_and_hfv():
    return table([at("wasp", 60)], [at("picket", 40)])


def test_a_bike_that_passes_between_the_legs_is_unharmed_and_one_that_fails_rams():
    game = say(bike_and_hfv(), "legs", "oncoming")
    assert odds(game) == [{"Passes": "1/3", "Rams": "2/3"}]  # d6 + 4 - 6
    say(game, 2, "no")
    assert (sheet(game, 0).points, game.state.passages) == (sheet(game, 0).design.points, ())
    game = say(bike_and_hfv(), "legs", "oncoming", 3, "roll")
    assert sheet(game, 0).gone == "crashed"


def test_a_bike_beneath_an_hfv_going_its_way_rolls_again_each_turn():
    game = table([at("wasp", 20)], [at("picket", 15)])
    say(game, "legs", "same-way", 1, "yes")
    assert not choice(game, "turn")
    say(game, "pass", "yes")
    assert game.prompt.text == "Wasp: Between the legs"
    assert [each.id for each in say(game, 1).prompt.choices if each.group == "Fight"] == []


def test_a_bike_beneath_an_hfv_that_falls_is_put_back_and_rammed():
    game = say(bike_and_hfv(), "legs", "oncoming", 1, "yes")
    say(game, "referee", 1, "fall-check", 6, 3, 1)
    assert [event.kind for event in game.prompt.events[-3:]] == ["caught", "model", "rams"]


def test_a_fallen_hfv_slides_its_moves_and_may_stand_only_from_rest():
    game = say(table([at("light-hfv", 45)], [at("renegade")]), "referee", 0, "fall-check", 6, 3, 1)
    assert (sheet(game, 0).speed, sheet(game, 0).slides) == (22, 2)
    assert "Lay the model down" in last_step(game, "model")[0]
    assert game.prompt.events[-1].text == "Slide it one space (8 cm) straight ahead"
    assert sheet(say(game, "clear"), 0).slides == 1
    assert (sheet(say(game, "pass", "clear"), 0).speed, game.state.turn) == (0, 2)
    say(idle_until(game, 0, turn=2), "stand-up", 10)
    idle_until(game, 0, turn=3)
    assert (sheet(game, 0).posture, sheet(game, 0).speed) == ("upright", 10)


def test_a_skid_says_which_way_to_slew_and_asks_whether_there_is_room():
    game = table([at("renegade", 60)], [at("renegade")])
    say(game, "referee", 0, "out_of_control", 4, "clear", 1, 2)
    assert "Slew it one lane (2 cm) to its right" in game.prompt.events[-1].text
    assert sheet(say(game, "clear"), 0).speed == 50


def test_a_train_takes_everyone_on_the_line():
    game = table([at("picket", 20), at("cadet")], [at("renegade", 10), at("renegade")])
    say(game, "meets", "railroad", "pass", 1, 1, "roll", 2, "clear")
    assert [unit.gone for unit in game.state.units] == ["train", None, "train", None]


def test_a_dropped_weapon_can_be_picked_up_by_a_crouching_hfv():
    game = say(table([at("prizefighter")], [at("renegade", 10)]), "pass", "put-down")
    assert len(sheet(game, 0).weapons) == 2
    say(idle_until(game, 0, turn=2), "crouch")
    say(idle_until(game, 0, turn=3), "pick-up", 0, "left-hand")
    assert (sheet(game, 0).weapons[-1].mount, game.state.items) == ("left-hand", ())


def test_the_battle_ends_when_one_side_is_left():
    game = say(table([at("picket", 20)], [at("rifleman")]), "pass", "step-on")
    assert (game.prompt.kind, game.prompt.text[:13]) == ("over", "Victory for A")
    with pytest.raises(IllegalOrder, match="is over"):
        say(game, "pass")


@pytest.mark.parametrize(
    ("taps", "message"),
    [
        (["acelerate"], "did you mean 'accelerate'"),
        (["accelerate", 13], "from 1 to 12"),
        (["accelerate", "referee"], "finish this step"),
        ([CHAIN_GUN, 1, "front", 7], "unknown answer '7'"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused_and_changes_nothing(taps, message):
    game = say(picket_and_renegade(), *taps[:-1])
    before = game.to_bytes()
    with pytest.raises(IllegalOrder, match=message):
        say(game, taps[-1])
    assert game.to_bytes() == before


@pytest.mark.parametrize(
    ("ours", "message"),
    [
        ([at("pickett")], "did you mean 'picket'"),
        ([at("pyproject.toml")], "unknown design"),
        ([at("picket", 41)], "at most 40 mph"),
        ([at("cadet")] * 40, "41 units in all; the limit is 40"),
    ],
)
def test_a_muster_that_makes_no_sense_is_refused(ours, message):
    with pytest.raises(BadInput, match=message):
        table(ours, [at("renegade")])


def test_the_log_tells_of_bog_that_is_named_before_the_move():
    game = say(table([at("picket", 20)], [at("renegade")]), "ground", "bog", "pass")
    assert last_step(game, "enters-soft-ground") == [
        "Enters bog, which costs it handling and acceleration"
    ]
