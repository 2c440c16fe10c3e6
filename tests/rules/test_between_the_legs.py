"""Bikes and pedestrians under an HFV, which goes north from (100, 100) in every case."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, unit

from hfv.model.orders import Order
from hfv.rules.moving.between_legs import bike_through, pedestrian_through

PASS = Order("pass")


def meeting(mph, other, *more, **hfv):
    return arena([place("standard-hfv", 100, 100, speed=mph, **hfv)], [other, *more])


def oncoming(mph, y=88, heading=180, **figures):
    return place("bike", 100, y, heading, mph, **figures)


def rams(events):
    return [(event.unit_id, event.rule) for event in events if event.kind == "rams"]


def through_rolls(battle):
    rolls = [e for e in battle.events if e.kind == "roll" and e.rule.endswith("-through")]
    return [(roll.turn, roll.phase) for roll in rolls]


@pytest.mark.rule("between-legs")
@pytest.mark.parametrize(
    ("bike", "passes"),
    [
        (oncoming(20), True),
        (oncoming(20, heading=150), True),
        (oncoming(20, heading=149), False),
        (place("bike", 100, 112, 30, 20), True),
        (place("bike", 100, 112, 31, 20), False),
        (place("bike", 88, 100, 90, 20), False),
        (place("bike", 92, 102, 20, 20), False),
    ],
)
def test_a_bike_passes_only_by_the_front_or_rear_and_within_30_degrees(bike, passes):
    assert (meeting(0, bike).why_not(PASS) == "") == passes


@pytest.mark.rule("between-legs")
@pytest.mark.parametrize("posture", ["crouched", "fallen"])
def test_there_is_no_way_through_an_hfv_that_is_not_upright(posture):
    assert "in the way" in meeting(0, oncoming(20), posture=posture).why_not(PASS)
    battle = meeting(0, place("rifleman", 100, 92), posture=posture)
    assert "in the way" in battle.why_not(Order("walk", degrees=180, cm=8))


@pytest.mark.rule("between-legs")
def test_nobody_rolls_to_pass_a_stationary_hfv():
    battle = meeting(0, oncoming(60))
    pass_until(battle, 1, turn=2)
    assert (seen(battle, 1).y, seen(battle, 1).points) == pytest.approx((112, 9), abs=0.05)


@pytest.mark.rule("between-legs", "through-rolls")
def test_those_beneath_a_stationary_hfv_roll_when_it_moves_off():
    battle = meeting(0, place("rifleman", 100, 92))
    do(battle, "walk", degrees=180, cm=8)
    do(battle, "move-off", 1, mph=10)
    assert seen(battle, 1).gone == "killed"


@pytest.mark.rule("between-legs")
def test_the_bike_rolls_too_when_it_is_the_hfv_that_moves_into_contact():
    battle = meeting(40, oncoming(20))
    do(battle, "pass", 2)
    assert (seen(battle, 0).y, seen(battle, 1).points) == pytest.approx((92, 9), abs=0.05)


@pytest.mark.rule("between-legs")
def test_an_hfv_cannot_manoeuvre_with_a_bike_between_its_legs():
    battle = meeting(10, oncoming(20))
    do(battle, "pass", 1)
    assert "between its legs" in battle.why_not(Order("turn", degrees=10))
    assert battle.why_not(Order("brake", 5)) == ""


@pytest.mark.rule("between-legs")
def test_a_pedestrian_may_walk_in_by_an_end_but_not_in_or_out_by_a_side():
    assert meeting(0, place("rifleman", 100, 108)).why_not(Order("walk", degrees=0, cm=8)) == ""
    battle = meeting(0, place("rifleman", 92, 100))
    assert battle.why_not(Order("walk", degrees=90, cm=3)) == ""
    assert "lengthways" in battle.why_not(Order("walk", degrees=90, cm=4))
    battle = meeting(0, place("rifleman", 100, 92))
    do(battle, "walk", degrees=180, cm=8)
    pass_until(battle, 1, turn=2)
    assert "lengthways" in battle.why_not(Order("walk", degrees=90, cm=8))


@pytest.mark.rule("between-legs")
@pytest.mark.parametrize(("x", "fate"), [(106.5, "killed"), (107, None)])
def test_a_pedestrian_dies_with_no_roll_if_the_side_is_moved_onto_it(x, fate):
    battle = meeting(20, place("rifleman", x, 92))
    do(battle, "pass")
    do(battle, "drift", side="right")
    assert seen(battle, 1).gone == fate


@pytest.mark.rule("bike-through")
@pytest.mark.parametrize(
    ("hfv_mph", "die", "passes"),
    [(10, 5, True), (10, 6, False), (11, 4, True), (11, 5, False), (45, 1, True), (45, 2, False)],
)
def test_a_bike_gets_through_on_0_or_less_with_full_handling_at_any_speed(hfv_mph, die, passes):
    bike = unit("bike", speed=5)
    with rolling(die) as ump:
        assert bike_through(ump, bike, hfv_mph) == passes
    assert bike.speed == 5


@pytest.mark.rule("bike-through")
def test_a_bike_that_fails_rams_the_hfv():
    battle = meeting(10, oncoming(20))
    # One +2 hit on the bike, one on the left leg, and road damage.
    events = do(battle, "pass", 6, 1, 1, 4, 1)
    assert rams(events) == [(1, "bike-car-head-on")]
    assert (seen(battle, 0).points, seen(battle, 1).gone) == (39, "crashed")


@pytest.mark.rule("bike-through")
def test_going_through_is_a_plain_move_and_so_is_every_move_while_inside():
    battle = meeting(0, oncoming(40, weapons={"left-fairing": "light-laser"}))
    for phase in (1, 2):
        pass_until(battle, 1, phase)
        assert battle.why_not(PASS) == ""
        for order in (
            Order("accelerate", 5),
            Order("brake", 5),
            Order("drift", side="left"),
            Order("shoot", mount="left-fairing", target=0),
        ):
            assert battle.why_not(order)
        do(battle, "pass")


@pytest.mark.rule("bike-through")
def test_a_bike_stopped_beneath_an_hfv_may_only_move_off_straight_ahead():
    battle = meeting(20, oncoming(0))
    do(battle, "pass", 1)
    assert battle.why_not(Order("move-off", 20)) == ""
    assert "straight on" in battle.why_not(Order("move-off", 20, 10, manoeuvre="turn"))


@pytest.mark.rule("bike-through")
@pytest.mark.parametrize(("order", "may_try"), [(PASS, True), (Order("accelerate", 5), False)])
def test_a_bike_that_has_used_its_action_this_phase_cannot_try(order, may_try):
    battle = meeting(10, oncoming(20, y=80))
    battle.apply(order, ())
    assert (battle.why_not(PASS) == "") == may_try


@pytest.mark.rule("bike-through")
def test_a_bike_that_is_out_of_control_cannot_try():
    assert "in the way" in meeting(20, oncoming(10, out_of_control=True)).why_not(PASS)


@pytest.mark.rule("bike-through")
def test_a_bike_that_loses_control_beneath_an_hfv_fails_and_is_put_back():
    battle = arena(
        [place("standard-hfv", 100, 100)],
        [oncoming(60, handling=1, skill=1), place("renegade", 300, 300)],
        terrain=[{"kind": "debris", "at": [100, 99]}],
    )
    # Debris: 1 + 5 - 1 loses control. Then one +3 hit each, and road damage.
    events = do(battle, "pass", 1, 1, 1, 4, 1)
    assert rams(events) == [(1, "bike-car-head-on")]
    assert seen(battle, 1).y == pytest.approx(92, abs=0.05)


@pytest.mark.rule("bike-through")
@pytest.mark.parametrize(("beneath", "y"), [("bike", 86), ("rifleman", 90)])
def test_whatever_is_beneath_an_hfv_that_falls_fails(beneath, y):
    battle = arena(
        [place("standard-hfv", 100, 100, speed=20, handling=2, skill=2)],
        [place(beneath, 100, y, 180), place("renegade", 107, 90)],
    )
    pass_until(battle, 0)
    # It gets through; the kick misses; 6 + 1 - 2 falls; the fall's hit is on the body.
    fall = 2, 1, 6, 3, 1
    # The bike is put back and the sliding HFV rams it: a +1 hit each, and road damage.
    do(battle, "kick", *fall, *((3, 1, 1, 1) if beneath == "bike" else ()), target=2)
    assert seen(battle, 1).gone == ("crashed" if beneath == "bike" else "killed")


@pytest.mark.rule("pedestrian-through")
@pytest.mark.parametrize(
    ("hfv_mph", "die", "survives"),
    [
        (10, 1, False),
        (10, 2, True),
        (30, 3, True),
        (31, 3, False),
        (31, 4, True),
        (70, 5, False),
        (70, 6, True),
    ],
)
def test_a_pedestrian_needs_a_tenth_of_the_speed_and_a_natural_1_or_6_decides(
    hfv_mph, die, survives
):
    pedestrian = unit("rocketeer")
    with rolling(die) as ump:
        assert pedestrian_through(ump, pedestrian, hfv_mph) == survives
    assert pedestrian.gone == (None if survives else "killed")


@pytest.mark.rule("pedestrian-through")
def test_an_unconscious_pedestrian_fails_without_a_roll():
    pedestrian = unit("rifleman", points=0)
    with rolling() as ump:
        pedestrian_through(ump, pedestrian, 5)
    assert pedestrian.gone == "killed"


@pytest.mark.rule("through-rolls")
@pytest.mark.parametrize("other", [oncoming(0, heading=0), place("rifleman", 100, 92)])
def test_one_roll_covers_the_whole_pass_for_something_standing_still(other):
    battle = meeting(10, other)
    pass_until(battle, 0)
    do(battle, "pass", 2)
    pass_until(battle, 0, turn=3)
    assert through_rolls(battle) == [(1, 1)]


@pytest.mark.rule("through-rolls")
def test_one_roll_covers_an_oncoming_pass_that_runs_into_the_next_turn():
    battle = meeting(10, oncoming(20, y=80))
    do(battle, "pass")
    do(battle, "pass", 1)
    pass_until(battle, 1, turn=3)
    assert through_rolls(battle) == [(1, 1)]


@pytest.mark.rule("through-rolls")
def test_going_the_same_way_takes_a_roll_on_contact_and_one_in_each_later_phase_1():
    battle = meeting(10, place("bike", 100, 112, 0, 40), weapons={"left-hand": "combat-laser"})
    do(battle, "pass", 1)  # the bike's nose goes in
    do(battle, "pass")  # the HFV steps clear
    do(battle, "pass")  # in phase 2 the bike goes in again, on the same roll
    do(battle, "pass", 1)  # the HFV has nothing to do, and turn 2 begins
    assert through_rolls(battle) == [(1, 1), (2, 1)]


@pytest.mark.rule("through-rolls", "bike-through")
def test_a_bike_that_fails_a_later_roll_is_put_back_by_the_edge_that_it_came_in_by():
    battle = meeting(10, place("bike", 100, 112, 0, 40), weapons={"left-hand": "combat-laser"})
    do(battle, "pass", 1)
    pass_until(battle, 0, phase=2)
    # It fails and shunts the HFV for a +1 hit each. Both are then at 10 mph.
    events = do(battle, "pass", 6, 1, 1, 1)
    assert [e.facts["to"] for e in events if e.facts.get("how") == "put-back"] == [[100, 100, 0]]
    assert rams(events) == [(1, "bike-car-shunt")]


@pytest.mark.rule("through-rolls")
def test_first_contact_in_a_later_phase_is_rolled_for_then():
    battle = meeting(10, place("bike", 100, 116, 0, 60))
    pass_until(battle, 1, phase=3)
    do(battle, "pass", 1)
    assert through_rolls(battle) == [(1, 3)]


@pytest.mark.rule("through-rolls")
@pytest.mark.parametrize(("y", "heading", "same_way"), [(108, 0, True), (92, 180, False)])
def test_a_pedestrian_is_going_the_same_way_if_it_walks_in_by_the_rear(y, heading, same_way):
    battle = meeting(10, place("rifleman", 100, y))
    do(battle, "walk", 2, degrees=heading, cm=8 if same_way else 4)
    do(battle, "pass")
    if same_way:
        do(battle, "walk", 2, degrees=0, cm=8)
    pass_until(battle, 0, turn=2)
    assert through_rolls(battle) == [(1, 0), (2, 0)][: 1 + same_way]


@pytest.mark.rule("bike-through")
def test_a_bike_that_has_lost_a_wheel_cannot_try():
    assert "in the way" in meeting(20, oncoming(10, wheel_lost=True)).why_not(PASS)


@pytest.mark.rule("through-rolls")
def test_a_pedestrian_that_is_caught_up_and_then_keeps_pace_rolls_each_turn():
    battle = meeting(10, place("rifleman", 100, 92))
    do(battle, "pass")
    do(battle, "pass", 2)
    for _ in range(2):
        do(battle, "walk", 2, degrees=0, cm=4)
        do(battle, "pass")
    assert through_rolls(battle) == [(1, 1), (2, 1), (3, 1)]


@pytest.mark.rule("through-rolls")
def test_a_pedestrian_that_came_in_by_the_rear_and_then_stands_still_rolls_no_more():
    battle = meeting(0, place("rifleman", 100, 106))
    do(battle, "walk", degrees=0, cm=8)
    do(battle, "pass")
    do(battle, "walk", degrees=0, cm=2)
    do(battle, "move-off", 2, mph=5)
    pass_until(battle, 0, turn=4)
    assert through_rolls(battle) == [(2, 1)]


@pytest.mark.rule("through-rolls")
def test_a_bike_that_moves_off_beneath_it_the_same_way_rolls_each_turn():
    battle = meeting(10, oncoming(0, y=86, heading=0))
    do(battle, "pass", 2)
    do(battle, "pass")
    do(battle, "pass")
    do(battle, "move-off", 2, 2, mph=5)
    assert through_rolls(battle) == [(1, 1), (2, 1), (3, 1)]
