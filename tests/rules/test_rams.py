"""Rams between cars. A Renegade has armour 3, 18 points and optimum control 4."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet, unit

from hfv.model.events import MeetsHazard
from hfv.model.orders import Order
from hfv.model.unit import criticals_of
from hfv.rules.rams.impacts import Impact, ram_angle
from hfv.rules.rams.ramming import ram
from hfv.rules.rams.sideswipes import Brush, sideswipe

HEAD_ON = Impact("head-on")
SHUNT = Impact("shunt", "front", "rear")
SIDE_ON = Impact("side-on", "front", "left")
NECK_AND_NECK = Brush(True, "right", "left")
OPPOSED = Brush(False, "right", "right")


def cars(rammer_mph, target_mph, **target):
    return unit("renegade", speed=rammer_mph), unit("renegade", id=1, speed=target_mph, **target)


def hazards(ump):
    return [(e.unit, e.limit) for e in ump.events if isinstance(e, MeetsHazard)]


def closing(mph, heading, their_mph=0, x=100, y=88, **ours):
    """A car going north from (100, 100), with another 4 cm ahead of it."""
    return arena(
        [place("renegade", 100, 100, speed=mph, **ours)],
        [place("renegade", x, y, heading, their_mph)],
    )


@pytest.mark.rule("ram-head-on")
def test_a_head_on_ram_gives_each_the_sum_of_the_speed_factors_in_hits_and_stops_both():
    rammer, target = cars(40, 20)
    with rolling(1, 1, 1, 2, 2, 1) as ump:
        ram(ump, rammer, target, HEAD_ON)
    assert (rammer.points, target.points) == (18 - 3, 18 - 5)
    assert (rammer.speed, target.speed) == (0, 0)


@pytest.mark.rule("ram-head-on")
@pytest.mark.parametrize(("mph", "factor"), [(20, 1), (21, 2), (41, 3)])
def test_a_head_on_ram_grows_with_each_speed_factor(mph, factor):
    rammer, target = cars(mph, 0, armour=0)
    with rolling(*[1] * 2 * factor) as ump:
        ram(ump, rammer, target, HEAD_ON)
    assert target.points == 18 - factor * (1 + factor)


@pytest.mark.rule("ram-sequence")
def test_the_rammer_takes_its_damage_first_and_each_is_hit_on_the_face_in_contact():
    rammer, target = cars(20, 0)
    # Each: a natural 6, bodywork, the VDU.
    with rolling(6, 1, 2, 6, 1, 2) as ump:
        ram(ump, rammer, target, SIDE_ON)
    assert [e.unit for e in ump.events if e.rule == "damage-roll"] == [0, 0, 1, 1]
    assert (criticals_of(rammer)[0].where, criticals_of(target)[0].where) == ("front", "left")


@pytest.mark.rule("ram-sequence")
def test_a_ram_ends_at_the_point_of_contact_and_takes_the_whole_action():
    battle = closing(20, 180, weapons={"hood": "machine-gun-6mm"})
    assert "in the way" in battle.why_not(Order("shoot", mount="hood", target=1))
    assert "in the way" in battle.why_not(Order("brake", 10))
    do(battle, "ram", 1, 1)
    assert seen(battle, 0).y == pytest.approx(96, abs=0.05)
    assert battle.acting.id == 1


@pytest.mark.rule("ram-sequence")
def test_there_is_no_ram_when_the_move_only_brings_the_counters_edge_to_edge():
    assert "nothing in its way" in closing(20, 180, y=84).why_not(Order("ram"))
    assert closing(20, 180, y=84.5).why_not(Order("ram")) == ""


@pytest.mark.rule("free-ram")
@pytest.mark.parametrize(
    ("mph", "heading", "their_mph", "allowed"),
    [
        (60, 180, 20, True),
        (60, 180, 21, False),
        (80, 90, 60, True),
        (81, 90, 0, False),
        (100, 0, 0, True),
    ],
)
def test_an_avoidable_ram_is_free_unless_head_on_or_side_on_above_four(
    mph, heading, their_mph, allowed
):
    assert (closing(mph, heading, their_mph).why_not(Order("ram")) == "") == allowed


@pytest.mark.rule("free-ram")
def test_any_ram_is_allowed_when_no_manoeuvre_avoids_it():
    battle = arena(
        [place("renegade", 100, 100, speed=100)],
        [place("renegade", 100, 88, 180)],
        terrain=[{"kind": "wall", "at": [x, 100], "length": 60} for x in (97, 103)],
    )
    assert battle.legal_orders() == [Order("ram")]


@pytest.mark.rule("ram-angle")
@pytest.mark.parametrize(
    ("apart", "kind"),
    [(0, "shunt"), (44, "shunt"), (45, "side-on"), (135, "side-on"), (136, "head-on")],
)
def test_the_angle_between_the_headings_decides_the_kind_of_ram(apart, kind):
    assert ram_angle(apart) == kind
    events = do(closing(20, apart), "ram", 1, 1)
    assert [e.facts["kind"] for e in events if e.kind == "rams"] == [kind]


@pytest.mark.rule("ram-angle")
@pytest.mark.parametrize(("mph", "dice", "after"), [(60, (), 40), (61, (3,), 41), (61, (4,), 36)])
def test_a_target_met_side_on_counts_as_stopped_loses_20_and_takes_hazard_40(mph, dice, after):
    rammer, target = cars(40, mph)
    with rolling(2, 2, 3, 3, *dice) as ump:
        ram(ump, rammer, target, SIDE_ON)
    assert (rammer.points, target.points) == (16, 14)
    assert (rammer.speed, target.speed) == (0, after)


@pytest.mark.rule("ram-angle")
@pytest.mark.parametrize("their_mph", [60, 70])
def test_shunting_a_target_that_is_no_slower_does_nothing(their_mph):
    rammer, target = cars(60, their_mph)
    with rolling() as ump:
        ram(ump, rammer, target, SHUNT)
    assert (rammer.speed, target.speed, target.points) == (60, their_mph, 18)


@pytest.mark.rule("ram-angle")
@pytest.mark.parametrize(("heading", "kind", "pushed"), [(0, "head-on", 0), (180, "shunt", 5)])
def test_reversing_into_something_is_a_ram_at_10_mph_with_the_heading_reversed(
    heading, kind, pushed
):
    battle = arena(
        [place("renegade", 100, 100)],
        [place("renegade", 100, 112, heading, out_of_fight=True), place("bike", 300, 300, speed=5)],
    )
    do(battle, "pass")
    events = do(battle, "reverse", 4, 5)
    assert [e.facts["kind"] for e in events if e.kind == "rams"] == [kind]
    assert (seen(battle, 0).points, seen(battle, 1).points) == (16, 15)
    assert (seen(battle, 0).speed, seen(battle, 1).speed) == (0, pushed)


@pytest.mark.rule("ram-shunt")
@pytest.mark.parametrize(
    ("mph", "theirs", "hits", "after"),
    [(40, 21, 0, (30, 31)), (40, 20, 1, (30, 30)), (60, 15, 2, (37, 38))],
)
def test_a_shunt_gives_the_difference_in_hits_and_shares_out_the_gap(mph, theirs, hits, after):
    rammer, target = cars(mph, theirs)
    with rolling(*[4] * 2 * hits) as ump:
        ram(ump, rammer, target, SHUNT)
    assert rammer.points == target.points == 18 - hits * (4 + hits - 3)
    assert (rammer.speed, target.speed) == after


@pytest.mark.rule("ram-shunt")
@pytest.mark.parametrize(("die", "out_of_control"), [(4, False), (5, True)])
def test_after_a_shunt_both_take_hazard_40_but_the_target_never_panic_brakes(die, out_of_control):
    rammer, target = cars(80, 70)
    with rolling(2, die) as ump:  # at 75 mph, each total is the die + 4 - 4
        ram(ump, rammer, target, SHUNT)
    assert (rammer.speed, target.speed, target.out_of_control) == (65, 75, out_of_control)


@pytest.mark.rule("shunt-follow-up")
def test_a_shunted_car_moves_next_and_then_the_rammer_finishes_its_move():
    battle = arena(
        [place("renegade", 100, 100, speed=40), place("renegade", 200, 100, speed=35)],
        [place("renegade", 100, 88, speed=30)],
    )
    do(battle, "ram")
    assert battle.acting.id == 2
    do(battle, "accelerate", mph=5)
    assert (seen(battle, 2).y, seen(battle, 0).y) == pytest.approx((80, 92), abs=0.05)
    assert battle.acting.id == 1
    do(battle, "pass")
    assert battle.phase == 2


@pytest.mark.rule("shunt-follow-up")
def test_the_rammer_stays_put_if_its_target_is_too_slow_to_move():
    battle = arena([place("renegade", 100, 108, speed=21)], [place("renegade", 100, 88)])
    pass_until(battle, 0, phase=2)
    do(battle, "ram", 1, 1, 1, 1)  # 10 and 11 mph, which do not move in phase 2
    assert (seen(battle, 0).y, seen(battle, 1).y) == pytest.approx((96, 88), abs=0.05)


@pytest.mark.rule("sideswipe-test")
@pytest.mark.parametrize(
    ("ours", "theirs", "points"), [(3, 3, (18, 16)), (3, 4, (16, 16)), (3, 5, (16, 18))]
)
def test_the_rammer_adds_1_to_the_sideswipe_test_and_a_tie_hurts_both(ours, theirs, points):
    rammer, target = cars(40, 40)
    with rolling(ours, theirs, *[5] * points.count(16)) as ump:
        sideswipe(ump, rammer, target, NECK_AND_NECK)
    assert (rammer.points, target.points) == points


@pytest.mark.rule("sideswipe-test")
def test_a_car_out_of_control_tests_with_adverse_control():
    rammer, target = cars(40, 40, out_of_control=True)
    with rolling(3, 4, 5) as ump:  # 3 + 4 + 1 against 4 + 3
        sideswipe(ump, rammer, target, NECK_AND_NECK)
    assert (rammer.points, target.points) == (18, 16)


@pytest.mark.rule("sideswipe-test", "ram-sequence")
def test_a_sideswipe_advances_first_and_must_end_less_than_a_lane_from_the_target():
    assert "less than 2 cm" in closing(40, 0, 30, 106, 92).why_not(Order("sideswipe", target=1))
    battle = closing(40, 0, 30, 105.9, 92)
    do(battle, "sideswipe", 6, 1, 5, target=1)
    assert (seen(battle, 0).y, seen(battle, 1).points) == (92, 16)


@pytest.mark.rule("ram-sideswipe-neck")
def test_neck_and_neck_the_loser_takes_the_difference_and_hazard_40_and_both_lose_10():
    rammer, target = cars(100, 60)
    with rolling(6, 1, 4, 1) as ump:
        sideswipe(ump, rammer, target, NECK_AND_NECK)
    assert (rammer.points, target.points) == (18, 18 - (4 + 2 - 3))
    assert (rammer.speed, target.speed, hazards(ump)) == (90, 50, [(1, 40)])


@pytest.mark.rule("ram-sideswipe-neck")
def test_a_drawn_neck_and_neck_sideswipe_brings_no_hazard():
    rammer, target = cars(100, 100)
    with rolling(1, 2, 4, 4) as ump:
        sideswipe(ump, rammer, target, NECK_AND_NECK)
    assert (rammer.points, target.points, hazards(ump)) == (17, 17, [])


@pytest.mark.rule("ram-sideswipe-opposed")
@pytest.mark.parametrize(
    ("dice", "points", "limits"),
    [
        ((6, 1, 1), (18, 12), [(0, 40), (1, 20)]),
        ((1, 6, 1), (12, 18), [(0, 20), (1, 40)]),
        ((1, 2, 1, 1), (12, 12), [(0, 40), (1, 40)]),
    ],
)
def test_opposed_the_loser_takes_the_sum_and_hazard_20_and_both_lose_20(dice, points, limits):
    rammer, target = cars(61, 61)
    with rolling(*dice, 1, 1) as ump:
        sideswipe(ump, rammer, target, OPPOSED)
    assert (rammer.points, target.points) == points
    assert (rammer.speed, target.speed, hazards(ump)) == (41, 41, limits)


@pytest.mark.rule("ram-sideswipe-opposed")
def test_sideswiping_a_stationary_car_is_opposed_whichever_way_it_points():
    rammer, target = cars(40, 0)
    with rolling(6, 1, 3) as ump:
        sideswipe(ump, rammer, target, NECK_AND_NECK)
    assert (rammer.speed, target.speed, target.points) == (20, 0, 16)


@pytest.mark.rule("ram-stationary")
@pytest.mark.parametrize(
    ("impact", "state", "after"),
    [
        (SHUNT, {}, (10, 10)),
        (HEAD_ON, {}, (0, 0)),
        (SHUNT, {"wrecked": True}, (0, 0)),
        (SHUNT, {"spun": 45}, (0, 0)),
    ],
)
def test_a_stationary_car_is_shunted_only_if_it_points_away_and_is_no_wreck(impact, state, after):
    rammer, target = cars(20, 0, **state)
    with rolling(1, 1) as ump:
        ram(ump, rammer, target, impact)
    assert (rammer.speed, target.speed) == after


@pytest.mark.rule("ram-stationary")
def test_a_spun_car_is_met_head_on_even_while_it_moves():
    rammer, target = cars(20, 20, spun=90)
    with rolling(2, 2, 2, 2) as ump:
        ram(ump, rammer, target, SIDE_ON)
    assert (rammer.points, rammer.speed, target.speed) == (16, 0, 0)


def skidding(other, *dice):
    """At 40 mph with adverse control 3, the control test totals 1 less than its die."""
    ours = place("renegade", 100, 100, speed=40, out_of_control=True)
    return arena([ours], [other], dice)


@pytest.mark.rule("ram-out-of-control")
def test_a_collision_in_the_advance_ends_the_move_before_any_skid():
    battle = skidding(place("renegade", 100, 88, 180), 5, 1, 1, 1, 1)
    car = seen(battle, 0)
    assert (car.x, car.y, car.speed) == pytest.approx((100, 96, 0), abs=0.05)


@pytest.mark.rule("ram-out-of-control")
def test_a_blocked_slew_is_not_made_and_counts_as_a_sideswipe():
    # It skids, slews and goes right; 6 + 3 + 1 then beats 1 + 4, for one +2 hit.
    battle = skidding(place("renegade", 105, 92), 5, 1, 2, 6, 1, 4)
    car = seen(battle, 0)
    assert (car.x, car.y, car.speed, seen(battle, 1).points) == (100, 92, 20, 15)


@pytest.mark.rule("ram-out-of-control")
def test_a_car_that_shunts_while_out_of_control_still_advances_and_then_skids():
    battle = skidding(place("renegade", 100, 88, speed=30), 5)
    do(battle, "pass", 2)  # the shunt left both at 35 mph, and a straight skid costs 5
    assert (seen(battle, 0).y, seen(battle, 0).speed) == pytest.approx((92, 30), abs=0.05)


@pytest.mark.rule("ram-out-of-control")
def test_a_blocked_rotation_is_a_sideswipe_and_the_spin_goes_on():
    ours = place("renegade", 100, 100, speed=60, out_of_control=True, skill=1)
    # 4 + 3 - 1 spins: a straight skid, clockwise, 90 degrees. It wins the sideswipe.
    battle = arena([ours], [place("renegade", 105, 92)], (4, 2, 2, 2, 6, 1, 1))
    assert (seen(battle, 0).heading, seen(battle, 1).points) == (0, 17)
    assert sheet(battle, 0).spin


@pytest.mark.rule("ram-out-of-control")
def test_a_rolling_car_settles_the_collision_and_then_lies_wrecked():
    ours = place("renegade", 100, 100, speed=60, out_of_control=True, skill=1)
    battle = arena([ours], [place("renegade", 100, 88, 180)], (6, *[1] * 6))
    assert (seen(battle, 0).wrecked, seen(battle, 0).speed, seen(battle, 1).points) == (True, 0, 15)


@pytest.mark.rule("ram-stationary")
def test_a_wrecked_car_is_met_head_on_even_while_it_moves():
    rammer, target = cars(40, 20, wrecked=True)
    with rolling(*[1] * 6) as ump:
        ram(ump, rammer, target, SHUNT)
    assert (rammer.points, rammer.speed, target.speed) == (15, 0, 0)


@pytest.mark.rule("ram-sideswipe-neck", "skid")
@pytest.mark.parametrize(("die", "slews"), [(1, None), (3, "right")])
def test_a_car_that_loses_control_in_a_sideswipe_will_slew_away_from_the_other(die, slews):
    rammer, target = cars(110, 110)
    with rolling(6, 1, 1, die) as ump:  # the hazard roll is the die + 6 - 4
        sideswipe(ump, rammer, target, NECK_AND_NECK)
    assert (rammer.swiped_to, target.swiped_to) == (None, slews)


@pytest.mark.rule("ram-angle")
@pytest.mark.parametrize(
    ("impact", "rule"), [(HEAD_ON, "ram-head-on"), (SHUNT, "ram-shunt"), (SIDE_ON, "ram-angle")]
)
def test_the_log_cites_the_rule_for_that_kind_of_ram(impact, rule):
    with rolling(1, 1) as ump:
        ram(ump, *cars(20, 0), impact)
    assert ump.events[0].rule == rule
