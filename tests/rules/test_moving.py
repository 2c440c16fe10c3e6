import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet
from motoring import GUN, at, car, limits, movers, refusal, road, spot, wall

from hfv.rules.damage.criticals import strike_part

OPEN = {"table": {"width": 400, "depth": 400, "ground": "open"}}


def start(battle, action, *dice, **fields):
    """Unit 0 declares a start and the rest pass. Returns the events that end with its move."""
    pass_until(battle, 0)
    return do(battle, action, *dice, **fields)


def parked(*others, design="renegade", figures=None, **plan):
    """Unit 0 at rest. Its far-off enemy is moving, so it has had its go when unit 0 is asked."""
    ours = place(design, 100, 100, **(figures or {}))
    return arena([ours], [*others, place("renegade", 390, 390, speed=1)], **plan)


@pytest.mark.rule("advance")
@pytest.mark.parametrize("design", ["renegade", "bike", "heavy-hfv"])
@pytest.mark.parametrize(("heading", "x", "y"), [(0, 100, 92), (90, 108, 100), (30, 104, 93.07)])
def test_a_move_is_8_cm_straight_ahead_whatever_the_counter(design, heading, x, y):
    battle = arena([place(design, 100, 100, heading, 20)])
    do(battle, "pass")
    assert spot(battle) == (x, y, heading)


@pytest.mark.rule("accelerate")
@pytest.mark.parametrize(("speed", "most"), [(40, 20), (80, 20), (93, 7)])
def test_a_car_gains_up_to_its_acceleration_but_not_past_its_maximum(speed, most):
    battle = road(speed)
    assert refusal(battle, "accelerate", mph=most + 1)
    do(battle, "accelerate", mph=most)
    assert (seen(battle, 0).speed, spot(battle)) == (speed + most, (100, 92, 0))


@pytest.mark.rule("accelerate")
def test_a_car_at_its_maximum_cannot_accelerate():
    assert refusal(road(100), "accelerate", mph=1)


@pytest.mark.rule("brake")
@pytest.mark.parametrize(("speed", "most"), [(60, 30), (30, 30), (12, 12)])
def test_a_car_advances_and_then_sheds_up_to_its_braking(speed, most):
    battle = road(speed)
    assert refusal(battle, "brake", mph=most + 1)
    do(battle, "brake", mph=most)
    assert (seen(battle, 0).speed, spot(battle)) == (speed - most, (100, 92, 0))


@pytest.mark.rule("brake")
@pytest.mark.parametrize(("braking", "left"), [(12, 6), (10, 5), (8, 5), (4, 4)])
def test_braking_is_never_reduced_below_5(braking, left):
    worn = car(braking=braking)
    with rolling(1) as ump:
        strike_part(ump, worn, "front", "front-wheels", 0)
    assert worn.braking == left


@pytest.mark.rule("coasting")
@pytest.mark.parametrize(
    ("figures", "speed"),
    [
        ({"acceleration": 1}, 60),
        ({"acceleration": 0}, 55),
        ({"max_speed": 60}, 60),
        ({"max_speed": 59}, 55),
        ({"acceleration": 0, "max_speed": 50}, 55),
    ],
)
def test_with_no_acceleration_or_above_its_maximum_a_car_loses_5_a_move(figures, speed):
    battle = road(60, figures=figures)
    do(battle, "pass")
    assert seen(battle, 0).speed == speed


@pytest.mark.rule("coasting")
@pytest.mark.parametrize(("braked", "speed"), [(3, 55), (6, 54), (30, 30)])
def test_a_coasting_car_may_brake_for_more_up_to_its_braking_in_all(braked, speed):
    battle = road(60, figures={"acceleration": 0})
    do(battle, "brake", mph=braked)
    assert seen(battle, 0).speed == speed


@pytest.mark.rule("coasting")
def test_coasting_leaves_all_the_braking_for_a_panic():
    figures = {"acceleration": 0, "braking": 10}
    battle = road(45, figures=figures, terrain=[at("sand", 100, 90)])
    do(battle, "pass", 5)  # at 40 mph: 5 + 1 - 4 = 2, so 10 mph
    assert (seen(battle, 0).speed, seen(battle, 0).out_of_control) == (30, False)


@pytest.mark.rule("move-off")
@pytest.mark.parametrize(("mph", "next_move"), [(20, (2, 1)), (21, (1, 2)), (30, (1, 2))])
def test_moving_off_advances_and_later_phases_follow_the_new_speed(mph, next_move):
    battle = parked(design="interceptor")
    pass_until(battle, 0)
    assert refusal(battle, "move-off", mph=31)
    do(battle, "move-off", mph=mph)
    assert (spot(battle), seen(battle, 0).speed) == ((100, 92, 0), mph)
    assert (battle.turn, battle.phase) == next_move


@pytest.mark.rule("move-off", "u-turn")
@pytest.mark.parametrize(("mph", "dice"), [(10, ()), (11, (1,))])
def test_a_manoeuvre_added_to_moving_off_is_judged_at_the_new_speed(mph, dice):
    battle = parked()
    start(battle, "move-off", *dice, mph=mph, manoeuvre="u-turn", side="right")
    assert spot(battle) == (108, 100, 180)


@pytest.mark.rule("move-off", "order-of-play")
def test_a_declared_move_off_waits_for_the_stationary_and_for_better_acceleration():
    battle = arena([place("renegade", 100, 100)], [place("interceptor", 200, 100)])
    assert movers(do(battle, "move-off", mph=10)) == []
    assert movers(do(battle, "move-off", mph=10)) == [1, 0]


@pytest.mark.rule("move-off")
def test_a_move_off_that_is_spoilt_while_it_waits_is_chosen_again():
    battle = arena([place("renegade", 100, 100)], [place("interceptor", 110, 90, 270)])
    do(battle, "move-off", mph=10)
    events = do(battle, "move-off", mph=10)
    assert (movers(events), battle.acting.id, battle.turn, battle.phase) == ([1], 0, 1, 1)
    assert (spot(battle), seen(battle, 0).speed) == ((100, 100, 0), 0)


@pytest.mark.rule("move-off")
def test_moving_off_straight_into_something_is_a_ram():
    battle = parked(terrain=[wall(100, 92)])
    start(battle, "move-off", 5, mph=20)  # one hit: 5 + 1 - 3
    assert (seen(battle, 0).points, seen(battle, 0).speed) == (15, 0)


@pytest.mark.rule("move-off")
def test_a_bike_may_move_off_straight_between_an_hfvs_legs():
    battle = parked(place("light-hfv", 100, 90), design="bike")
    pass_until(battle, 0)
    do(battle, "move-off", mph=10)
    while battle.turn == 1:
        do(battle, "pass")
    assert (spot(battle), seen(battle, 0).points) == ((100, 92, 0), 9)


@pytest.mark.rule("reverse")
@pytest.mark.parametrize(
    ("manoeuvre", "end"),
    [
        ({}, (100, 108, 0)),
        ({"manoeuvre": "drift", "side": "left"}, (98, 108, 0)),
        ({"manoeuvre": "u-turn", "side": "right"}, (108, 100, 180)),
        ({"manoeuvre": "turn", "degrees": 90}, (92, 100, 90)),
    ],
)
def test_reversing_goes_back_a_space_with_any_manoeuvre_and_ends_at_rest(manoeuvre, end):
    battle = parked()
    start(battle, "reverse", **manoeuvre)
    assert (spot(battle), seen(battle, 0).speed) == (end, 0)


@pytest.mark.rule("reverse")
def test_reversing_over_mines_takes_the_hit_but_no_hazard_roll():
    battle = parked(markers=[at("mines", 100, 110)], terrain=[at("debris", 100, 110)])
    assert limits(start(battle, "reverse", 4)) == []
    assert seen(battle, 0).points == 14


@pytest.mark.rule("reverse")
def test_only_a_vehicle_at_rest_reverses_and_never_a_bike():
    assert "0 mph" in refusal(road(5), "reverse")
    battle = parked(design="bike")
    pass_until(battle, 0)
    assert "bike cannot reverse" in refusal(battle, "reverse")


@pytest.mark.rule("turn")
def test_a_turn_of_up_to_90_degrees_comes_before_the_advance():
    battle = road(20)
    assert all(refusal(battle, "turn", degrees=degrees) for degrees in (-91, 0, 91))
    do(battle, "turn", degrees=-90)
    assert spot(battle) == (92, 100, 270)


@pytest.mark.rule("turn")
@pytest.mark.parametrize(
    ("ground", "degrees", "limit"), [(OPEN, 60, 40), (OPEN, -90, 10), ({}, 60, 50), ({}, 11, 99)]
)
def test_a_turn_is_safe_to_100_less_its_angle_and_10_more_on_pavement(ground, degrees, limit):
    assert limits(do(road(limit, **ground), "turn", degrees=degrees)) == []
    assert limits(do(road(limit + 1, **ground), "turn", 1, degrees=degrees)) == [limit]


@pytest.mark.rule("turn")
def test_the_ground_on_which_a_turn_starts_sets_its_limit():
    verge = {"ground": "open", "points": [[0, 0], [400, 0], [400, 99], [0, 99]]}
    assert limits(do(road(51, areas=[verge]), "turn", 1, degrees=60)) == [50]


@pytest.mark.rule("turn")
def test_a_tail_may_swing_over_a_wall_but_a_nose_may_not():
    battle = road(20, terrain=[at("wall", 97, 100)])
    assert "in the way" in refusal(battle, "turn", degrees=-90)
    do(battle, "turn", degrees=90)
    assert spot(battle) == (108, 100, 90)


@pytest.mark.rule("drift")
@pytest.mark.parametrize(("speed", "dice"), [(80, ()), (81, (1,))])
@pytest.mark.parametrize(("side", "x"), [("left", 98), ("right", 102)])
def test_a_drift_advances_and_shifts_a_lane_and_is_safe_to_80(speed, dice, side, x):
    battle = road(speed)
    do(battle, "drift", *dice, side=side)
    assert spot(battle) == (x, 92, 0)


@pytest.mark.rule("cut-up")
@pytest.mark.parametrize(("speed", "allowed"), [(30, False), (0, True)])
def test_no_drifting_in_front_of_a_vehicle_that_has_yet_to_move(speed, allowed):
    battle = road(40, place("renegade", 104, 101, speed=speed))
    assert ("cut up" not in refusal(battle, "drift", side="right")) == allowed
    assert refusal(battle, "drift", side="left") == ""


@pytest.mark.rule("cut-up")
def test_a_car_may_drift_in_front_of_one_that_has_moved():
    battle = road(40, place("renegade", 104, 109, speed=50))
    pass_until(battle, 0)
    assert refusal(battle, "drift", side="right") == ""


@pytest.mark.rule("u-turn")
@pytest.mark.parametrize(("speed", "dice"), [(10, ()), (11, (1,)), (30, (1,))])
def test_a_u_turn_ends_level_and_8_cm_aside_and_is_safe_to_10(speed, dice):
    battle = road(speed)
    do(battle, "u-turn", *dice, side="left")
    assert spot(battle) == (92, 100, 180)


@pytest.mark.rule("u-turn")
def test_at_31_there_is_no_u_turn_and_a_control_test_sets_the_move():
    battle = road(31)
    do(battle, "u-turn", 5, 2, side="left")  # 5 + 2 - 3 = 4: a straight skid
    assert (spot(battle), seen(battle, 0).speed) == ((100, 92, 0), 26)
    assert seen(battle, 0).out_of_control


@pytest.mark.rule("u-turn", "manoeuvre-legal")
@pytest.mark.parametrize(("design", "edge"), [("renegade", 110), ("light-hfv", 112)])
@pytest.mark.parametrize(("gap", "legal"), [(0, True), (-0.1, False)])
def test_a_u_turn_needs_its_whole_strip_in_the_space_ahead(design, edge, gap, legal):
    post = at("building", edge + 1 + gap, 90, length=2, width=2)
    assert (refusal(road(10, design=design, terrain=[post]), "u-turn", side="right") == "") == legal


@pytest.mark.rule("manoeuvre-legal")
@pytest.mark.parametrize(("x", "legal"), [(106, True), (105.9, False)])
def test_a_manoeuvre_is_forbidden_if_a_vehicle_is_in_its_zone(x, legal):
    assert (refusal(road(40, place("renegade", x, 92)), "drift", side="right") == "") == legal


@pytest.mark.rule("manoeuvre-legal")
def test_neither_a_pedestrian_nor_the_table_edge_forbids_a_manoeuvre():
    battle = arena([place("renegade", 3, 100, speed=20)], [place("pedestrian", 12, 100)])
    pass_until(battle, 0)
    assert [refusal(battle, "turn", degrees=degrees) for degrees in (90, -90)] == ["", ""]


@pytest.mark.rule("manoeuvre-legal")
def test_a_failed_hazard_roll_does_not_undo_the_manoeuvre():
    battle = road(50)
    do(battle, "turn", 6, degrees=90)  # 6 + 3 - 4 = 5
    assert (spot(battle), seen(battle, 0).out_of_control) == ((108, 100, 90), True)


@pytest.mark.rule("contact")
@pytest.mark.parametrize(
    ("x", "y", "collides"),
    [(100, 84, False), (100, 84.1, True), (104, 90, False), (103.9, 90, True)],
)
def test_counters_collide_when_they_overlap_and_not_when_they_touch(x, y, collides):
    battle = road(20, place("renegade", x, y))
    assert (bool(refusal(battle, "pass")), not refusal(battle, "ram")) == (collides, collides)


@pytest.mark.rule("contact")
def test_nothing_jumps_a_thin_wall_and_a_rammer_stops_at_the_point_of_contact():
    battle = road(20, terrain=[wall(100, 95.5, width=0.2)])
    do(battle, "ram", 1)
    assert spot(battle) == pytest.approx((100, 99.6, 0), abs=0.03)


@pytest.mark.rule("table-edge")
@pytest.mark.parametrize(("y", "gone", "winner"), [(8, None, None), (7.9, "left-table", "B")])
def test_a_unit_whose_centre_leaves_the_table_is_lost(y, gone, winner):
    battle = arena([place("renegade", 100, y, speed=20, weapons=GUN)])
    do(battle, "pass")
    assert (sheet(battle, 0).gone, battle.winner) == (gone, winner)


@pytest.mark.rule("table-edge")
@pytest.mark.parametrize(("edge", "winner"), [("north", "A"), ("south", "B")])
def test_the_scenario_says_which_edge_is_an_escape(edge, winner):
    battle = arena([place("renegade", 100, 4, speed=20)], side={"goal": "escape", "exit": edge})
    do(battle, "pass")
    assert battle.winner == winner
