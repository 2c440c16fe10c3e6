"""A bike has armour 2, 9 points and handling 6, and its rider's skill is 3."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, unit

from hfv.model.facts import Hit
from hfv.model.orders import Order
from hfv.model.unit import criticals_of
from hfv.rules.condition import lose_handling, set_speed
from hfv.rules.damage.injuries import road_damage
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.control import control_test, roll_over

PASS = Order("pass")
LASER = {"left-fairing": "light-laser"}


def riding(mph, theirs=None, dice=(), design="bike", piece=None, marker=None, x=100, **figures):
    """Going north from (100, 100), towards something that the first move will reach."""
    return arena(
        [place(design, 100, 100, speed=mph, **figures)],
        theirs,
        dice,
        terrain=[{"kind": piece, "at": [x, 90]}] if piece else [],
        markers=[{"kind": marker, "at": [x, 90]}] if marker else [],
    )


def stopped(design="bike", theirs=None, **figures):
    battle = riding(0, theirs, design=design, **figures)
    pass_until(battle, 0)
    return battle


def hazards(events):
    return [(event.unit_id, event.facts["limit"]) for event in events if event.kind == "hazard"]


def controls(events):
    """The optimum control that each hazard roll took off."""
    rolls = [e for e in events if e.kind == "roll" and e.facts["name"] == "Hazard roll"]
    return [-roll.facts["modifiers"][1][0] for roll in rolls]


@pytest.mark.rule("bike-actions")
def test_a_bike_cannot_reverse_or_lay_a_passive_while_stationary():
    smoke, lay = {"passive": "light-smoke-layer"}, Order("lay", mount="passive")
    battle = stopped(weapons=smoke)
    assert "cannot reverse" in battle.why_not(Order("reverse"))
    assert "stationary bike" in battle.why_not(lay)
    assert riding(1, weapons=smoke).why_not(lay) == ""


@pytest.mark.rule("bike-actions")
def test_a_bike_may_turn_about_when_moving_off_at_20_or_less():
    about = Order("move-off", 20, manoeuvre="turn-about")
    assert "only a bike" in stopped("renegade").why_not(about)
    battle = stopped(theirs=[place("renegade", 300, 300, speed=5)])
    assert "20 mph or less" in battle.why_not(Order("move-off", 21, manoeuvre="turn-about"))
    battle.apply(about, ())
    assert (seen(battle, 0).heading, seen(battle, 0).y) == (180, 108)


@pytest.mark.rule("bike-actions")
@pytest.mark.parametrize(("mph", "heading"), [(30, 180), (31, 0)])
def test_a_bike_makes_a_u_turn_as_a_car_does(mph, heading):
    battle = riding(mph)
    do(battle, "u-turn", 1, side="left")
    assert seen(battle, 0).heading == heading


@pytest.mark.rule("bike-overlap")
@pytest.mark.parametrize(
    ("heading", "mph", "limits"),
    [(0, 80, []), (0, 82, [(0, 80), (1, 80)]), (180, 40, []), (180, 42, [(0, 40), (1, 40)])],
)
def test_overlapping_bikes_both_take_hazard_80_or_40_if_opposed(heading, mph, limits):
    battle = riding(mph, [place("bike", 102, 90, heading, mph - 1)])
    assert hazards(do(battle, "pass", *[1] * len(limits))) == limits


@pytest.mark.rule("bike-overlap")
@pytest.mark.parametrize(
    ("x", "heading", "mph", "shares"),
    [(102, 0, 20, True), (101.9, 0, 20, False), (102, 0, 0, False), (103, 90, 20, False)],
)
def test_a_bike_that_is_in_line_crossing_or_stationary_is_rammed_instead(x, heading, mph, shares):
    assert (riding(40, [place("bike", x, 90, heading, mph)]).why_not(PASS) == "") == shares


@pytest.mark.rule("bike-dodge")
@pytest.mark.parametrize("surface", [{"marker": "oil", "x": 102}, {"piece": "debris", "x": 103}])
def test_a_dodge_misses_what_lies_only_in_the_other_lane(surface):
    def meets(*dice, side):
        events = do(riding(10, **surface), "dodge", *dice, side=side)
        return any(event.kind == "enters" for event in events)

    assert (meets(side="left"), meets(side="right")) == (False, True)


@pytest.mark.rule("bike-dodge")
def test_a_dodge_is_hazard_40_works_even_if_that_fails_and_never_avoids_a_vehicle():
    assert hazards(do(riding(40), "dodge", side="left")) == []
    battle = riding(41, marker="mines", x=102)
    assert hazards(do(battle, "dodge", 6, side="left")) == [(0, 40)]
    assert (seen(battle, 0).speed, seen(battle, 0).points) == (36, 9)
    battle = riding(40, [place("renegade", 103, 90)])
    assert "in the way" in battle.why_not(Order("dodge", side="left"))


@pytest.mark.rule("bike-reduced-handling")
@pytest.mark.parametrize(
    ("ahead", "order", "dice", "control"),
    [
        ({"piece": "debris"}, PASS, (), 3),
        ({"marker": "mines"}, PASS, (1,), 3),
        ({"marker": "oil"}, Order("brake", 1), (), 2),  # oil has taken 1 already
        ({"marker": "oil"}, PASS, (), 5),
        ({"marker": "smoke"}, PASS, (), 6),
        ({"piece": "sand"}, PASS, (), 6),
        ({}, Order("turn", degrees=90), (), 6),
        ({}, Order("dodge", side="left"), (), 6),
    ],
)
def test_only_some_hazards_take_3_from_a_bikes_handling(ahead, order, dice, control):
    events = riding(62, skill=1, **ahead).apply(order, (*dice, 1))
    assert controls(events) == [control]


@pytest.mark.rule("bike-reduced-handling")
@pytest.mark.parametrize(("skill", "mph"), [(1, 46), (4, 51)])
def test_handling_is_reduced_before_it_is_compared_with_the_riders_skill(skill, mph):
    bike = unit("bike", speed=51, skill=skill)
    with rolling(1, 3) as ump:  # high explosive: 3 + 1, less 3 or 4
        take_hits(ump, bike, Hit(0, "front", he=True))
    assert bike.speed == mph


@pytest.mark.rule("bike-control-loss")
@pytest.mark.parametrize(
    ("mph", "die", "result"),
    [(100, 2, "regains"), (100, 3, "skids-regains"), (100, 6, "skids"), (101, 6, "rolls")],
)
def test_a_bike_tests_with_its_full_handling_and_rolls_on_6(mph, die, result):
    with rolling(die) as ump:
        assert control_test(ump, unit("bike", speed=mph, skill=6)) == result


@pytest.mark.rule("bike-control-loss")
@pytest.mark.parametrize(("lost", "out_of_control"), [(5, False), (6, True)])
def test_only_a_full_handling_of_0_forces_a_bike_out_of_control(lost, out_of_control):
    bike = unit("bike", speed=40)
    with rolling() as ump:
        lose_handling(ump, bike, "crit-bike", lost)
    assert bike.out_of_control == out_of_control


@pytest.mark.rule("bike-roll")
@pytest.mark.parametrize(
    ("mph", "dice", "points"), [(80, (2, 3, 2, 3, 1), 9 - 2 - 3), (65, (2, 3, 4, 1), 9 - 3)]
)
def test_a_rolling_bike_skids_then_takes_its_speed_factor_less_2_in_hits_and_lies_fallen(
    mph, dice, points
):
    # The test, a straight skid, one facing, the hits, and road damage.
    bike = seen(riding(mph, dice=(5, *dice), out_of_control=True), 0)
    assert (bike.y, bike.points, bike.speed) == (92, points, 0)
    assert (bike.posture, bike.wrecked) == ("fallen", False)


@pytest.mark.rule("bike-roll")
def test_above_80_a_rolling_bike_crashes_without_moving():
    battle = riding(81, dice=(4, *[1] * 5, 1), out_of_control=True, armour=9)
    assert (seen(battle, 0).y, seen(battle, 0).gone) == (100, "crashed")


@pytest.mark.rule("bike-roll")
@pytest.mark.parametrize(
    ("die", "where"), list(enumerate(("side", "side", "roof", "floor", "front", "rear"), 1))
)
def test_one_die_picks_the_facing_for_a_bikes_roll(die, where):
    bike = unit("bike", speed=60, armour=9)
    with rolling(die, 6, 1, 4, 1) as ump:
        roll_over(ump, bike)
    assert criticals_of(bike)[0].where == where


@pytest.mark.rule("bike-roll")
def test_a_rolled_bike_is_a_wreck_if_its_rider_is_knocked_out():
    bike = unit("bike", speed=60)
    with rolling(3, 1, 6) as ump:
        roll_over(ump, bike)
    assert bike.wrecked


@pytest.mark.rule("bike-roll", "bike-fallen")
def test_a_fallen_bike_is_righted_by_moving_off():
    battle = stopped(theirs=[place("renegade", 300, 300, speed=5)], posture="fallen")
    do(battle, "move-off", mph=20)
    assert (seen(battle, 0).posture, seen(battle, 0).y) == ("upright", 92)


@pytest.mark.rule("road-damage")
@pytest.mark.parametrize(
    ("mph", "modifier"),
    [
        (0, -4),
        (20, -4),
        (21, -2),
        (41, 0),
        (61, 2),
        (81, 3),
        (101, 4),
        (121, 5),
        (141, 6),
        (200, 6),
    ],
)
def test_road_damage_is_modified_by_the_speed_factor(mph, modifier):
    with rolling(1 if modifier != 4 else 2) as ump:
        road_damage(ump, unit("bike"), mph)
    assert ump.events[0].modifiers[0][0] == modifier


@pytest.mark.rule("road-damage")
@pytest.mark.parametrize(
    ("mph", "die", "injury", "skill"),
    [(20, 4, "unharmed", 3), (20, 5, "hurt", 3), (60, 3, "injured", 2), (80, 6, "knocked-out", 0)],
)
def test_road_damage_below_1_is_nothing_and_above_6_is_a_knockout(mph, die, injury, skill):
    bike = unit("bike")
    with rolling(die) as ump:
        road_damage(ump, bike, mph)
    assert (ump.events[0].outcome, bike.skill) == (injury, skill)


@pytest.mark.rule("bike-fallen")
@pytest.mark.parametrize(
    ("design", "mount", "can"),
    [
        ("interceptor", "turret", True),
        ("interceptor", "hood", False),
        ("light-hfv", "left-arm", False),
    ],
)
def test_only_a_turret_can_shoot_a_fallen_bike(design, mount, can):
    fallen = [place("bike", 100, 60, posture="fallen")]
    battle = riding(20, fallen, design=design, weapons={mount: "chain-gun"})
    assert (battle.why_not(Order("shoot", mount=mount, target=1)) == "") == can


@pytest.mark.rule("bike-fallen")
def test_a_terminally_damaged_bike_falls_when_it_stops():
    bike = unit("bike", speed=20)
    with rolling(5, 2) as ump:
        take_hits(ump, bike, Hit(6, "front"))
        assert (bike.wrecked, bike.posture) == (True, "upright")
        set_speed(ump, bike, "skid", 0)
    assert bike.posture == "fallen"


def broken_down():
    enemy = [place("renegade", 100, 60, speed=40)]
    return stopped(theirs=enemy, weapons=LASER, engine_dead_since=9, acceleration=0)


@pytest.mark.rule("bike-push")
def test_a_pushed_bike_goes_one_space_ends_at_0_mph_and_does_not_shoot_that_turn():
    assert "engine still runs" in stopped().why_not(Order("push"))
    battle = broken_down()
    do(battle, "push")
    pass_until(battle, 0)
    assert (battle.turn, seen(battle, 0).y, seen(battle, 0).speed) == (2, 92, 0)


@pytest.mark.rule("bike-push")
def test_a_bike_abandoned_at_the_start_of_a_turn_is_a_wreck():
    battle = broken_down()
    do(battle, "pass")
    pass_until(battle, 0, phase=2)
    assert "phase 1" in battle.why_not(Order("abandon"))
    pass_until(battle, 0, turn=2)
    do(battle, "abandon")
    assert (seen(battle, 0).wrecked, battle.winner) == (True, "B")
