"""Falling and standing. A Standard HFV has armour 5, 40 points and optimum control 4."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet, unit

from hfv.model.facts import Hit
from hfv.model.orders import Order
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.control import control_test
from hfv.rules.moving.falls import fall, fall_check, stand_up

BODY = 3  # on the die for a hit's location


def sliding(mph, slides, theirs=None, dice=(), **plan):
    ours = place("standard-hfv", 100, 100, speed=mph, posture="fallen", slides=slides)
    return arena([ours], theirs, dice, **plan)


def slides(battle):
    return [(e.turn, e.phase) for e in battle.events if e.facts.get("how") == "slides"]


def down(**figures):
    battle = arena([place("standard-hfv", 100, 100, posture="fallen", **figures)])
    pass_until(battle, 0)
    return battle


@pytest.mark.rule("fall-check")
@pytest.mark.parametrize(
    ("mph", "handling", "die", "falls"),
    [
        (20, 4, 6, False),
        (21, 4, 5, False),
        (21, 4, 6, True),
        (45, 4, 4, False),
        (45, 4, 5, True),
        (20, 1, 5, False),  # the pilot's 3 is now the optimum control
        (20, 1, 6, True),
    ],
)
def test_an_hfv_falls_on_4_after_speed_factor_and_optimum_control(mph, handling, die, falls):
    hfv = unit("light-hfv", speed=mph, handling=handling)
    with rolling(die, *((BODY, 1) if falls else ())) as ump:
        fall_check(ump, hfv, "kick")
    assert (hfv.posture == "fallen") == falls


@pytest.mark.rule("fall-check")
def test_a_fallen_hfv_makes_no_fall_check():
    hfv = unit(speed=20, posture="fallen")
    with rolling() as ump:
        fall_check(ump, hfv, "crit-hip")
    assert hfv.speed == 20


@pytest.mark.rule("fall")
@pytest.mark.parametrize(
    ("mph", "factor", "after", "moves"),
    [(45, 3, 22, 2), (41, 3, 20, 1), (40, 2, 20, 1), (1, 1, 0, 0), (0, 0, 0, 0)],
)
def test_a_fall_is_one_hit_at_the_speed_factor_and_halves_the_speed(mph, factor, after, moves):
    hfv = unit("light-hfv", speed=mph)
    with rolling(BODY, 5) as ump:
        fall(ump, hfv, "kick")
    assert (hfv.points, hfv.speed, hfv.slides) == (36 - (5 + factor - 4), after, moves)


@pytest.mark.rule("fall")
def test_a_fall_strikes_a_random_location_and_ends_being_out_of_control():
    hfv = unit(speed=40, out_of_control=True)
    with rolling(5, 6, 6) as ump:
        fall(ump, hfv, "hfv-control-test")
    assert (hfv.locked_arms, hfv.out_of_control) == (("left",), False)


@pytest.mark.rule("fall")
def test_a_fall_in_its_own_move_ends_the_activation_and_the_shot_is_never_fired():
    battle = arena(
        [place("standard-hfv", 100, 100, speed=40, weapons={"left-arm": "chain-gun"})],
        [place("renegade", 100, 40)],
        markers=[{"kind": "mines", "at": [100, 90]}],
    )
    # A critical on the left leg's hip, a failed check, and the fall.
    do(battle, "shoot", 1, 6, 4, 6, BODY, 1, mount="left-arm", target=1)
    hfv = seen(battle, 0)
    assert (hfv.posture, hfv.y, hfv.weapons[0].shots) == ("fallen", 92, 6)


@pytest.mark.rule("fall-skid")
@pytest.mark.parametrize(("mph", "moves", "when"), [(20, 1, [(1, 1)]), (22, 2, [(1, 1), (1, 2)])])
def test_a_fallen_hfv_slides_a_space_for_each_speed_factor_and_stops(mph, moves, when):
    battle = sliding(mph, moves)
    pass_until(battle, 0)
    assert (slides(battle), seen(battle, 0).y, seen(battle, 0).speed) == (when, 100 - 8 * moves, 0)


@pytest.mark.rule("fall-skid")
def test_a_slide_starts_at_its_next_activation_and_runs_into_the_next_turn():
    battle = arena([place("light-hfv", 100, 100, speed=45)], [place("renegade", 107, 92)])
    do(battle, "kick", 1, 6, BODY, 1, target=1)  # it falls in phase 1, and is left at 22 mph
    pass_until(battle, 0)
    assert (slides(battle), battle.turn) == ([(1, 2), (2, 1)], 3)


@pytest.mark.rule("fall-skid", "hfv-ram")
def test_sliding_into_something_low_does_ram_damage_anywhere_and_ends_the_slide():
    wall = {"kind": "wall", "at": [100, 92], "heading": 90, "height-ft": 2}
    battle = sliding(22, 2, dice=(6, 6, 6, 5), terrain=[wall])  # two +2 hits on the right arm
    hfv = seen(battle, 0)
    assert (hfv.points, hfv.speed, hfv.criticals) == (35, 0, (("right-arm", "arm-locked"),))


@pytest.mark.rule("fall-skid")
def test_an_hfv_slides_clear_of_a_low_wall_that_it_fell_on():
    wall = {"kind": "wall", "at": [100, 98], "heading": 90}
    hfv = seen(sliding(20, 1, terrain=[wall]), 0)
    assert (hfv.y, hfv.points, hfv.speed) == (92, 40, 0)


@pytest.mark.rule("fall-skid")
def test_a_slide_carries_an_hfv_across_a_narrow_ditch():
    battle = sliding(20, 1, terrain=[{"kind": "ditch", "at": [100, 92], "heading": 90}])
    assert (seen(battle, 0).y, seen(battle, 0).points) == (92, 40)


@pytest.mark.rule("fall-skid")
def test_a_slide_brings_no_hazard_rolls_but_mines_and_trains_still_work():
    assert seen(sliding(40, 2, terrain=[{"kind": "sand", "at": [100, 90]}]), 0).speed == 40
    mines = [{"kind": "mines", "at": [100, 90]}]
    assert seen(sliding(20, 1, dice=(1, 4), markers=mines), 0).points == 38
    railroad = [{"kind": "railroad", "at": [100, 90], "heading": 90}]
    hfv = seen(sliding(22, 2, dice=(1, 1, 1), terrain=railroad), 0)
    assert hfv.gone == "train"
    assert not any("sliding" in condition for condition in hfv.conditions)


@pytest.mark.rule("fall-skid")
@pytest.mark.parametrize(("die", "fate"), [(2, "killed"), (3, None)])
def test_a_pedestrian_in_the_way_of_a_slide_makes_a_saving_roll(die, fate):
    battle = sliding(22, 2, [place("rifleman", 100, 92), place("renegade", 300, 300)])
    do(battle, "pass", die)
    assert seen(battle, 1).gone == fate


@pytest.mark.rule("stand-up")
@pytest.mark.parametrize(
    ("figures", "fastest"), [({}, 12), ({"max_speed": 5}, 5), ({"acceleration": 30}, 20)]
)
def test_an_hfv_stands_at_no_more_than_its_acceleration_its_maximum_or_20(figures, fastest):
    battle = down(**figures)
    assert battle.why_not(Order("stand-up", fastest + 1))
    assert battle.why_not(Order("stand-up", 0)) == ""
    battle.apply(Order("stand-up", fastest), ())
    pass_until(battle, 0)
    hfv = seen(battle, 0)
    assert (hfv.posture, hfv.speed, hfv.y, battle.turn) == ("upright", fastest, 100, 2)


@pytest.mark.rule("stand-up")
def test_standing_is_all_that_an_hfv_does_in_that_turn():
    battle = arena(
        [place("standard-hfv", 100, 100, posture="fallen", weapons={"left-arm": "chain-gun"})],
        [place("renegade", 100, 60, speed=60)],
    )
    pass_until(battle, 0)
    assert {order.action for order in battle.legal_orders()} == {"pass", "stand-up"}
    do(battle, "stand-up")
    pass_until(battle, 0)
    assert battle.turn == 2
    assert battle.why_not(Order("shoot", mount="left-arm", target=1)) == ""


@pytest.mark.rule("stand-up")
def test_an_hfv_that_comes_to_rest_waits_for_the_next_phase_1_to_stand():
    battle = sliding(20, 1, [place("renegade", 300, 300, speed=60)])
    pass_until(battle, 0)
    assert (battle.turn, battle.phase) == (2, 1)


@pytest.mark.rule("stand-up", "hfv-out-of-fight")
@pytest.mark.parametrize(
    "lacking", [{"acceleration": 0}, {"max_speed": 0}, {"handling": 0}, {"no_driver": True}]
)
def test_standing_needs_acceleration_maximum_speed_handling_and_a_pilot(lacking):
    assert down(acceleration=1, max_speed=1, handling=1).why_not(Order("stand-up", 1)) == ""
    assert arena([place("standard-hfv", 100, 100, posture="fallen", **lacking)]).winner == "B"


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(
    ("figures", "dice"),
    [({}, ()), ({"points": 39}, (6,)), ({"criticals": ["foot"]}, (6,))],
)
def test_standing_is_automatic_only_with_no_point_lost_and_no_critical_effect(figures, dice):
    hfv = unit(posture="fallen", **figures)
    with rolling(*dice) as ump:
        stand_up(ump, hfv, 5)
    assert hfv.posture == "upright"


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(
    ("weapons", "critical", "stand"),
    [(None, (), ()), *(({"left-leg": "chain-gun"}, (die,), (6,)) for die in (1, 3, 4, 5))],
)
def test_a_critical_wasted_on_an_empty_mount_is_not_battle_damage(weapons, critical, stand):
    hfv = unit("heavy-hfv", weapons, posture="fallen")
    with rolling(6, 1, *critical, *stand) as ump:
        take_hits(ump, hfv, Hit(0, "left-leg"))
        stand_up(ump, hfv, 5)
    assert (hfv.points, hfv.posture) == (44, "upright")


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(
    ("damage", "highest"),
    [
        ({"criticals": ["hip"]}, 4),
        ({"criticals": ["leg-destroyed"]}, 4),
        ({"criticals": ["leg-frozen"]}, 5),
        ({"criticals": ["hip", "leg-frozen"]}, 2),
        ({"criticals": ["hip", "leg-destroyed"]}, 1),
    ],
)
def test_a_damaged_hfv_stands_on_3_after_optimum_control_and_its_injuries(damage, highest):
    for die, after in ((highest, ("upright", 2, 39)), (highest + 1, ("fallen", 0, 39))):
        hfv = unit(posture="fallen", points=39, **damage)
        with rolling(die) as ump:
            stand_up(ump, hfv, 2)
        assert (hfv.posture, hfv.speed, hfv.points) == after


@pytest.mark.rule("stand-roll")
def test_each_injury_counts_once_even_for_both_legs():
    hfv = unit(posture="fallen")
    with rolling(6, 4, 6, 4, 4) as ump:
        take_hits(ump, hfv, Hit(0, "left-leg"))
        take_hits(ump, hfv, Hit(0, "right-leg"))
        stand_up(ump, hfv, 1)
    assert hfv.posture == "upright"


@pytest.mark.rule("stand-roll")
def test_an_hfv_that_stays_down_tries_again_in_the_next_turn():
    battle = arena(
        [place("standard-hfv", 100, 100, posture="fallen", points=39, criticals=["hip"])],
        [place("renegade", 300, 300, speed=20)],
    )
    for turn, die, posture in ((1, 5, "fallen"), (2, 4, "upright")):
        pass_until(battle, 0)
        assert battle.turn == turn
        do(battle, "stand-up", die)
        assert sheet(battle, 0).posture == posture


@pytest.mark.rule("hfv-control-test")
@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ((6,), "falls"),
        ((5, 1), "regains"),
        ((5, 2), "skids-regains"),
        ((5, 3), "skids-regains"),
        ((5, 4), "skids"),
        ((5, 5), "skids"),
        ((5, 6), "falls"),
    ],
)
def test_a_control_test_begins_with_a_fall_check_and_6_or_more_is_a_fall(dice, result):
    with rolling(*dice) as ump:  # with a skill of 2 at speed factor 2, the test's total is its die
        assert control_test(ump, unit(speed=40, skill=2, out_of_control=True)) == result


@pytest.mark.rule("hfv-control-test")
def test_an_hfv_falls_where_a_car_would_roll_and_does_not_advance():
    ours = place("light-hfv", 100, 100, speed=45, skill=1, out_of_control=True)
    hfv = seen(arena([ours], dice=(1, 6, BODY, 1)), 0)  # 6 + 3 - 1 is 8
    assert (hfv.posture, hfv.wrecked, hfv.y, hfv.heading) == ("fallen", False, 100, 0)


@pytest.mark.rule("fall-skid", "crit-leg-frozen")
def test_a_leg_frozen_in_mid_slide_slows_the_slide_but_does_not_shorten_it():
    hfv = unit(speed=22, posture="fallen", slides=2)
    with rolling(6, 3) as ump:
        take_hits(ump, hfv, Hit(0, "left-leg"))
    assert (hfv.speed, hfv.slides) == (11, 2)


@pytest.mark.rule("hfv-out-of-fight", "zero-handling")
def test_an_armed_hfv_stopped_with_zero_handling_fights_on():
    gun = {"left-arm": "chain-gun"}
    battle = arena(
        [place("standard-hfv", 100, 100, weapons=gun, handling=0)], [place("renegade", 100, 60)]
    )
    pass_until(battle, 0)
    do(battle, "shoot", 1, mount="left-arm", target=1)
    assert (seen(battle, 0).out_of_fight, seen(battle, 0).weapons[0].shots) == (False, 5)
