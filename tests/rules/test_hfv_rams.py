"""Rams with an HFV. A Standard HFV has armour 5, 40 points and optimum control 4."""

import pytest
from harness import rolling, unit

from hfv.model.events import Rams
from hfv.model.unit import criticals_of
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import hit_obstacle, ram
from hfv.rules.rams.sideswipes import Brush, sideswipe

HEAD_ON = Impact("head-on")
SHUNT = Impact("shunt", "front", "rear")
SIDE_ON = Impact("side-on", "front", "left")
BODY = 3  # on the die for a hit's location
FOOT = 6, 5  # a critical on a leg that brings no more dice


def car(mph):
    return unit("renegade", id=1, speed=mph)


def struck(hfv):
    return [critical.where for critical in criticals_of(hfv)]


@pytest.mark.rule("hfv-ram")
def test_a_car_that_rams_an_hfv_strikes_one_leg_with_every_hit():
    hfv = unit()
    with rolling(1, 1, 4, *FOOT, *FOOT, 1) as ump:
        ram(ump, car(40), hfv, HEAD_ON)
    assert (struck(hfv), hfv.points) == (["right-leg"] * 2, 40 - 2 * (6 + 2 - 5))


@pytest.mark.rule("hfv-ram", "ram-fall-check")
def test_an_hfv_that_rams_a_car_or_an_obstacle_is_hit_on_a_leg_and_makes_no_fall_check():
    first, second = unit(speed=20), unit(speed=20)
    with rolling(5, *FOOT, 1, 5, *FOOT) as ump:
        ram(ump, first, car(0), HEAD_ON)
        hit_obstacle(ump, second, "the wall")
    assert struck(first) == struck(second) == ["left-leg"]


@pytest.mark.rule("hfv-ram")
def test_between_two_hfvs_each_rolls_one_location_for_the_whole_ram():
    rammer, target = unit(speed=20), unit(id=1, speed=20)
    jam = 6, 4
    with rolling(5, *jam, *jam, 6, *jam, *jam, 1) as ump:
        ram(ump, rammer, target, HEAD_ON)
    assert (struck(rammer), struck(target)) == (["left-arm"] * 2, ["right-arm"] * 2)


@pytest.mark.rule("hfv-ram", "fall-skid")
def test_a_fallen_hfv_at_rest_is_rammed_as_a_wreck_on_any_location():
    rammer, hfv = car(20), unit(posture="fallen")
    with rolling(1, 5, 6, 4) as ump:
        ram(ump, rammer, hfv, SHUNT)
    assert (struck(hfv), rammer.speed, hfv.speed) == (["left-arm"], 0, 0)


@pytest.mark.rule("fall-skid")
@pytest.mark.parametrize(("impact", "factor"), [(SHUNT, 1), (SIDE_ON, 2), (HEAD_ON, 3)])
def test_a_ram_on_a_sliding_hfv_follows_the_angle_and_stops_both(impact, factor):
    rammer, hfv = car(40), unit(posture="fallen", speed=20, slides=1)
    with rolling(*[1] * factor, BODY, *[5] * factor) as ump:
        ram(ump, rammer, hfv, impact)
    assert (hfv.points, hfv.speed, hfv.slides, rammer.speed) == (40 - factor * factor, 0, 0, 0)


@pytest.mark.rule("fall-skid", "hfv-ram")
def test_a_bike_that_shunts_a_sliding_hfv_stops_with_it():
    bike, hfv = unit("bike", id=1, speed=40), unit(posture="fallen", speed=20, slides=1)
    with rolling(1, BODY, 1) as ump:
        ram(ump, bike, hfv, SHUNT)
    assert (bike.speed, hfv.speed) == (0, 0)


@pytest.mark.rule("hfv-ram", "ram-fall-check")
def test_against_a_bike_an_hfv_takes_the_cars_place_and_makes_no_fall_check():
    bike, hfv = unit("bike", id=1, speed=20), unit(speed=40)
    with rolling(1, 1, 4, 1) as ump:
        ram(ump, bike, hfv, HEAD_ON)
    assert (hfv.points, hfv.speed, hfv.out_of_control, bike.gone) == (38, 10, True, "crashed")


@pytest.mark.rule("hfv-ram")
@pytest.mark.parametrize(
    ("figures", "after"),
    [
        ({}, 20),
        ({"max_speed": 20}, 20),
        ({"max_speed": 19}, 19),
        ({"criticals": ["leg-destroyed"]}, 5),
        ({"posture": "crouched"}, 0),
        ({"acceleration": 0}, 0),
    ],
)
def test_a_shunt_never_takes_an_hfv_above_its_maximum_and_the_rammer_slows_to_match(figures, after):
    rammer, hfv = car(40), unit(**figures)
    with rolling(1, 1, 1, 1, 1, 1) as ump:
        ram(ump, rammer, hfv, SHUNT)
    assert (rammer.speed, hfv.speed) == (after, after)


@pytest.mark.rule("ram-fall-check")
@pytest.mark.parametrize(
    ("dice", "after"), [((5,), ("upright", 40)), ((6, BODY, 5), ("fallen", 38))]
)
def test_a_rammed_hfv_checks_at_its_speed_of_impact_and_falls_from_the_new_speed(dice, after):
    hfv = unit(speed=21)
    # A check at speed factor 2; the shunt then makes both 31 mph, so a fall is at +2.
    with rolling(1, 1, 1, *dice) as ump:
        ram(ump, car(41), hfv, SHUNT)
    assert (hfv.posture, hfv.points) == after
    assert hfv.speed == (15 if hfv.posture == "fallen" else 31)


@pytest.mark.rule("ram-fall-check")
def test_the_check_is_not_made_at_the_speed_that_the_shunt_gives():
    hfv = unit(speed=20)
    with rolling(1, 1, 1, 6) as ump:  # 6 + 1 - 4 stays up; at 30 mph it would not
        ram(ump, car(40), hfv, SHUNT)
    assert (hfv.posture, hfv.speed) == ("upright", 30)


@pytest.mark.rule("ram-fall-check")
def test_an_hfv_floored_head_on_falls_from_0_mph():
    hfv = unit("light-hfv", speed=40)
    with rolling(1, 1, 1, 1, 1, 1, 1, 6, BODY, 5) as ump:
        ram(ump, car(20), hfv, HEAD_ON)
    assert (hfv.posture, hfv.points, hfv.slides) == ("fallen", 36 - (5 + 0 - 4), 0)


@pytest.mark.rule("ram-fall-check")
@pytest.mark.parametrize(("dice", "posture"), [((4, 1, 1), "upright"), ((5, 1, BODY, 1), "fallen")])
def test_a_fall_takes_the_place_of_the_rams_hazard_roll(dice, posture):
    hfv = unit("light-hfv", speed=41)
    with rolling(*dice) as ump:  # both end at 43 mph; the car's hazard roll comes first
        aftermath = ram(ump, car(45), hfv, SHUNT)
    assert (hfv.posture, aftermath == "follows") == (posture, posture == "upright")


@pytest.mark.rule("ram-fall-check")
def test_a_sideswiped_hfv_checks_even_if_it_wins():
    hfv = unit(speed=40)
    with rolling(1, 6, 1, 6, BODY, 1) as ump:
        sideswipe(ump, car(40), hfv, Brush(True, "left", "right"))
    assert (hfv.posture, hfv.speed) == ("fallen", 15)


@pytest.mark.rule("ram-fall-check")
def test_closing_up_on_an_hfv_that_is_no_slower_calls_for_no_check():
    hfv = unit(speed=40)
    with rolling() as ump:
        ram(ump, car(40), hfv, SHUNT)
    assert hfv.posture == "upright"


@pytest.mark.rule("fall-check", "ram-fall-check")
def test_an_hfv_that_fails_a_check_in_a_ram_makes_no_more_and_falls_once_at_the_end():
    hfv = unit(speed=40)
    hip = 6, 4
    # Three +3 hits each. The first hip fails its check; the second hip and the ram bring none.
    with rolling(1, 1, 1, 1, *hip, 6, *hip, 1, BODY, 5) as ump:
        ram(ump, car(20), hfv, HEAD_ON)
    assert (hfv.posture, hfv.points, hfv.max_speed) == ("fallen", 40 - 4 - 4, 30)


@pytest.mark.rule("hfv-ram")
@pytest.mark.parametrize(("design", "dice"), [("renegade", (1,)), ("bike", ())])
def test_an_hfv_wrecked_by_a_shunt_is_neither_pushed_along_nor_stopped_dead(design, dice):
    rammer, hfv = unit(design, id=1, speed=40), unit(speed=20, points=1)
    with rolling(1, 1, 5, 2, *dice) as ump:
        ram(ump, rammer, hfv, SHUNT)
    assert (hfv.wrecked, hfv.speed, rammer.speed) == (True, 20, 20)


@pytest.mark.rule("ram-fall-check")
def test_a_side_on_ram_is_checked_at_the_speed_from_before_its_own_criticals():
    hfv = unit(speed=40)
    # The frozen leg halves its speed and its check passes; the ram's is 6 + 2 - 4 all the same.
    with rolling(1, 1, 6, 3, 1, 6, BODY, 1) as ump:
        ram(ump, car(20), hfv, SIDE_ON)
    assert (hfv.posture, hfv.speed) == ("fallen", 0)


@pytest.mark.rule("ram-fall-check", "bike-car-sideswipe")
def test_a_bikes_sideswipe_calls_for_no_fall_check():
    hfv = unit(speed=40)
    with rolling(1) as ump:
        sideswipe(ump, unit("bike", id=1, speed=40), hfv, Brush(True, "left", "right"))
    assert (hfv.posture, hfv.speed) == ("upright", 30)


@pytest.mark.rule("hfv-ram", "fall-check")
def test_a_rammer_floored_by_its_own_critical_falls_after_the_shunt_and_does_not_follow_up():
    hfv = unit(speed=40)
    with rolling(1, 6, 6, 6, 1, BODY, 1) as ump:  # a destroyed leg, and a failed check
        assert ram(ump, hfv, car(20), SHUNT) == "stops"
    assert (hfv.posture, hfv.speed) == ("fallen", 15)


@pytest.mark.rule("fall-skid")
def test_a_wrecked_hfv_is_stopped_by_a_shunt_and_then_met_head_on():
    hfv = unit(speed=20, wrecked=True, out_of_control=True)
    with rolling(1, 1, 1, 1, 1, 1, 1, 1) as ump:
        ram(ump, car(40), hfv, SHUNT)
        assert hfv.speed == 0
        ram(ump, car(20), hfv, SHUNT)
    kinds = [event.kind for event in ump.events if isinstance(event, Rams)]
    assert kinds == ["shunt", "head-on"]


@pytest.mark.rule("fall-skid")
@pytest.mark.parametrize(
    ("state", "check"), [({"posture": "fallen", "slides": 2}, ()), ({"wrecked": True}, (1,))]
)
def test_a_sideswipe_stops_an_hfv_that_is_sliding_or_wrecked(state, check):
    hfv = unit(speed=22, **state)
    with rolling(1, 6, 1, *check) as ump:
        sideswipe(ump, car(40), hfv, Brush(True, "left", "right"))
    assert (hfv.speed, hfv.slides) == (0, 0)
