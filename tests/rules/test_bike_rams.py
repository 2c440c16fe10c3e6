"""A bike has armour 2 and 9 points; a Renegade has armour 3 and 18."""

from copy import copy

import pytest
from harness import arena, do, place, rolling, seen, sheet, unit

from hfv.model.orders import Order
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import hit_obstacle, ram
from hfv.rules.rams.sideswipes import Brush, sideswipe

HEAD_ON = Impact("head-on")
SHUNT = Impact("shunt", "front", "rear")
SIDE_ON = Impact("side-on", "front", "left")
ALONGSIDE = Brush(True, "right", "left")


def bike(mph, **figures):
    return unit("bike", speed=mph, **figures)


def car(mph, **figures):
    return unit("renegade", id=1, speed=mph, **figures)


def road_damage_modifiers(ump):
    return [event.modifiers[0][0] for event in ump.events if event.rule == "road-damage"]


def driving_at(other, design="renegade", mph=40):
    ours = [place(design, 100, 100, speed=mph), place("renegade", 20, 20)]
    return arena(ours, [other, place("renegade", 300, 300)])


@pytest.mark.rule("bike-bike-head-on", "bike-rams")
def test_two_bikes_head_on_take_normal_damage_fall_and_roll_road_damage_at_their_own_speeds():
    rammer, target = bike(40), bike(20, id=1)
    with rolling(1, 1, 1, 2, 1, 1, 1, 1) as ump:
        ram(ump, rammer, target, HEAD_ON)
    assert (rammer.points, target.points) == (9 - 6, 9 - 7)
    assert {(each.speed, each.posture) for each in (rammer, target)} == {(0, "fallen")}
    assert road_damage_modifiers(ump) == [-2, -4]


@pytest.mark.rule("bike-bike-head-on", "bike-rams")
@pytest.mark.parametrize(("mph", "impact"), [(0, SHUNT), (60, SIDE_ON)])
def test_a_bike_that_is_stationary_or_met_side_on_is_unseated_as_if_head_on(mph, impact):
    rammer, target = bike(20), bike(mph, id=1)
    with rolling(2, 3, 1, 1) as ump:
        ram(ump, rammer, target, impact)
    assert [(each.points, each.posture) for each in (rammer, target)] == [
        (8, "fallen"),
        (7, "fallen"),
    ]


@pytest.mark.rule("bike-bike-shunt")
def test_a_shunt_between_bikes_puts_both_out_of_control_with_no_hazard_roll():
    rammer, target = bike(80), bike(60, id=1)
    with rolling(2, 3) as ump:
        ram(ump, rammer, target, SHUNT)
    assert (rammer.points, target.points) == (8, 7)
    assert {(each.speed, each.out_of_control) for each in (rammer, target)} == {(70, True)}


@pytest.mark.rule("bike-bike-sideswipe")
@pytest.mark.parametrize(
    ("other", "allowed"),
    [
        (place("bike", 103, 90, 0, 20), True),
        (place("bike", 104.5, 90, 0, 20), False),
        (place("bike", 103, 90, 180, 20), False),
        (place("renegade", 104.5, 90, 0, 20), False),
    ],
)
def test_a_rider_may_choose_to_sideswipe_only_an_overlapping_bike_going_its_way(other, allowed):
    assert (driving_at(other, "bike").why_not(Order("sideswipe", target=2)) == "") == allowed


@pytest.mark.rule("bike-bike-sideswipe")
@pytest.mark.parametrize(("dice", "points"), [((5, 6, 1, 1), 5), ((6,), 9)])
def test_a_rider_who_panic_brakes_on_the_overlap_roll_makes_no_sideswipe(dice, points):
    battle = driving_at(place("bike", 103, 90, 0, 20, armour=1), "bike", 81)
    do(battle, "sideswipe", *dice, target=2)
    assert seen(battle, 2).points == points


@pytest.mark.rule("bike-bike-sideswipe")
def test_a_rider_out_of_control_takes_the_test_with_reduced_handling():
    rammer, target = bike(40, skill=6, out_of_control=True), bike(40, id=1)
    with rolling(4, 3, 3) as ump:  # 4 + 3 + 1 against 3 + 6
        sideswipe(ump, rammer, target, ALONGSIDE)
    assert (rammer.points, target.points) == (8, 9)


@pytest.mark.rule("bike-car-head-on")
@pytest.mark.parametrize(("mph", "after"), [(40, (10, True)), (30, (0, False))])
def test_head_on_each_takes_one_hit_the_bike_is_removed_and_the_car_loses_30(mph, after):
    rammer, target = bike(20), car(mph)
    with rolling(2, 4, 1) as ump:
        ram(ump, rammer, target, HEAD_ON)
    assert (rammer.points, rammer.gone, road_damage_modifiers(ump)) == (6, "crashed", [-4])
    assert (target.points, (target.speed, target.out_of_control)) == (14, after)


@pytest.mark.rule("bike-car-head-on")
def test_a_car_that_rams_a_bike_head_on_completes_its_move():
    battle = driving_at(place("bike", 100, 90, 180, 20))
    do(battle, "ram", 1, 1, 1)
    assert (seen(battle, 0).y, seen(battle, 0).speed) == pytest.approx((92, 10), abs=0.05)


@pytest.mark.rule("bike-rams")
def test_a_side_on_ram_with_a_car_uses_the_head_on_result_and_only_the_rammers_speed_factor():
    rammer, target = bike(20), car(80)
    with rolling(2, 4, 1) as ump:
        ram(ump, rammer, target, SIDE_ON)
    assert (rammer.gone, target.points, target.speed) == ("crashed", 16, 50)


@pytest.mark.rule("bike-rams")
def test_a_bike_that_hits_an_obstacle_takes_one_hit_and_is_removed():
    rammer = bike(60)
    with rolling(2, 1) as ump:
        hit_obstacle(ump, rammer, "the wall")
    assert (rammer.points, rammer.gone, road_damage_modifiers(ump)) == (6, "crashed", [0])


@pytest.mark.rule("bike-car-shunt")
def test_a_bike_that_shunts_a_car_drops_to_its_speed_and_loses_control():
    rammer, target = bike(100), car(60)
    with rolling(2, 3) as ump:
        ram(ump, rammer, target, SHUNT)
    assert (rammer.points, rammer.speed, rammer.out_of_control) == (7, 60, True)
    assert (target.points, target.speed, target.out_of_control) == (16, 60, False)


@pytest.mark.rule("bike-car-shunt")
@pytest.mark.parametrize(("mph", "points"), [(60, 5), (90, 7)])
def test_a_car_that_shunts_a_bike_gives_it_its_speed_and_loses_10(mph, points):
    rammer, target = car(100), bike(mph)
    with rolling(1, 4) as ump:
        ram(ump, rammer, target, SHUNT)
    assert (target.points, target.speed, target.out_of_control) == (points, 100, True)
    assert (rammer.speed, rammer.out_of_control) == (90, False)


@pytest.mark.rule("bike-car-shunt")
def test_a_bike_follows_the_speed_that_a_critical_leaves_its_target():
    rammer, hfv = bike(60), unit(id=1, speed=40)
    with rolling(1, 1, 6, 3, 1) as ump:  # a frozen leg
        ram(ump, rammer, hfv, SHUNT)
    assert (rammer.speed, hfv.speed) == (20, 20)


@pytest.mark.rule("bike-car-sideswipe")
@pytest.mark.parametrize("bike_rams", [True, False])
def test_a_bike_loses_a_sideswipe_with_a_car_without_a_roll(bike_rams):
    pair = bike(40), car(40)
    with rolling(4) as ump:
        sideswipe(ump, *(pair if bike_rams else pair[::-1]), ALONGSIDE)
    assert [each.points for each in pair] == [7, 18]


@pytest.mark.rule("bike-car-sideswipe")
@pytest.mark.parametrize(("heading", "rule"), [(0, "neck"), (180, "opposed")])
def test_sharing_only_one_lane_makes_a_sideswipe_and_the_bike_is_brushed_aside(heading, rule):
    battle = driving_at(place("bike", 102, 90, heading, 30))
    events = do(battle, "ram", 1)
    assert [e.rule for e in events if e.kind == "sideswipes"] == [f"ram-sideswipe-{rule}"]
    assert (seen(battle, 0).y, seen(battle, 2).x) == pytest.approx((92, 104), abs=0.05)


@pytest.mark.rule("bike-car-sideswipe")
def test_a_glancing_bike_with_no_room_stays_put_and_the_mover_stops_at_the_contact():
    wall = {"kind": "wall", "at": [105, 90]}  # 0.5 cm from the bike, which needs 2
    ours, theirs = place("renegade", 100, 100, speed=40), place("bike", 102, 90, 0, 30)
    battle = arena([ours], [theirs], terrain=[wall])
    events = do(battle, "ram", 1)
    assert [e.rule for e in events if e.kind == "sideswipes"] == ["ram-sideswipe-neck"]
    assert (seen(battle, 0).y, seen(battle, 1).x) == pytest.approx((98, 102), abs=0.05)


@pytest.mark.rule("bike-car-sideswipe")
def test_sharing_more_than_one_lane_is_a_full_ram():
    events = do(driving_at(place("bike", 101.9, 90, 180, 20)), "ram", 1, 1, 1)
    assert [event.rule for event in events if event.kind == "rams"] == ["bike-car-head-on"]


@pytest.mark.rule("bike-car-sideswipe")
def test_a_bike_that_loses_control_in_a_glancing_ram_skids_away_from_the_car():
    battle = driving_at(place("renegade", 102, 90, 0, 60), "bike", 80)
    do(battle, "ram", 1, 5)  # at 70 mph: 5 + 3 - 3
    assert (seen(battle, 0).out_of_control, sheet(battle, 0).swiped_to) == (True, "left")


@pytest.mark.rule("car-hits-fallen-bike")
def test_a_car_runs_over_a_fallen_bike_finishes_its_move_and_loses_30_and_control():
    battle = driving_at(place("bike", 100, 90, posture="fallen"))
    do(battle, "ram", 4, 1, 1)
    ours = seen(battle, 0)
    assert (ours.y, ours.points, ours.speed) == pytest.approx((92, 15, 10), abs=0.05)
    assert (ours.out_of_control, seen(battle, 2).gone) == (True, "crashed")


@pytest.mark.rule("bike-hits-wrecked-bike")
def test_a_bike_that_hits_a_wrecked_bike_crashes_and_the_wreck_stays():
    rammer, wreck = bike(40), bike(0, id=1, wrecked=True, posture="fallen")
    with rolling(1, 2, 1) as ump:
        ram(ump, rammer, wreck, SHUNT)
    assert (rammer.points, rammer.gone, road_damage_modifiers(ump)) == (6, "crashed", [-2])
    assert (wreck.points, wreck.gone) == (9, None)


@pytest.mark.rule("bike-rams")
@pytest.mark.parametrize(
    ("other", "rule"),
    [
        (place("renegade", 102, 90, 180, 10), "ram-head-on"),
        (place("bike", 100, 90), "bike-car-shunt"),
        (place("bike", 105, 92, 90, 10), "bike-car-head-on"),
        (place("bike", 102, 90, posture="fallen"), "car-hits-fallen-bike"),
        (place("bike", 102, 90, speed=10, wrecked=True), "bike-car-head-on"),
    ],
)
def test_only_a_ridden_bike_met_end_on_by_one_lane_glances_off_a_car(other, rule):
    events = driving_at(other).apply(Order("ram"))
    assert next(event.rule for event in events if event.kind in ("rams", "sideswipes")) == rule


@pytest.mark.rule("bike-rams", "ram-stationary")
@pytest.mark.parametrize(
    ("target", "dice", "rule"),
    [
        (car(0), (1, 1), "bike-car-shunt"),
        (bike(0, id=1), (1, 1, 1, 1), "bike-bike-head-on"),
    ],
)
def test_a_bike_shunts_a_stationary_car_but_meets_a_stationary_bike_head_on(target, dice, rule):
    with rolling(*dice) as ump:
        ram(ump, bike(20), copy(target), SHUNT)
    assert ump.events[0].rule == rule


@pytest.mark.rule("bike-car-shunt", "shunt-follow-up")
def test_a_car_shunted_by_a_bike_moves_next_and_the_bike_follows():
    battle = driving_at(place("renegade", 100, 90, speed=20), "bike")
    do(battle, "ram", 1, 1)
    do(battle, "pass")
    assert (seen(battle, 2).y, seen(battle, 0).y) == pytest.approx((82, 92), abs=0.05)


@pytest.mark.rule("bike-bike-shunt", "crit-bike")
def test_no_shunt_takes_a_bike_with_broken_gears_past_its_speed_factor():
    for rammer in (bike(40), car(40)):
        target = bike(20, id=2, top_gear=1)
        with rolling(1, 1) as ump:
            ram(ump, rammer, target, SHUNT)
        assert target.speed == 20


@pytest.mark.rule("bike-fallen", "road-damage")
def test_the_rider_of_a_wreck_is_gone_by_the_next_turn_and_takes_no_road_damage():
    battle = driving_at(place("bike", 100, 90, posture="fallen", wrecked=True))
    events = do(battle, "ram", 4, 1)
    assert "road-damage" not in [event.rule for event in events]
    assert seen(battle, 2).gone == "crashed"
