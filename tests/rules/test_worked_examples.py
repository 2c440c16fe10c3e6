"""The worked examples of Dark Future, with the book's own results. Each names its page."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, unit
from motoring import GUN, at, car, refusal, road, spot

from hfv.model.facts import Hazard
from hfv.rules.characteristics import adverse_control, optimum_control
from hfv.rules.moving.control import roll_over
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.rams.sideswipes import Brush, sideswipe


def rolls(events, rule):
    """The modifiers of each roll under this rule, by name, from a battle or an umpire."""
    told = [
        e.facts["modifiers"] for e in events if getattr(e, "kind", "") == "roll" and e.rule == rule
    ]
    raw = [e.modifiers for e in events if hasattr(e, "faces") and e.rule == rule]
    return [{name: amount for amount, name in modifiers} for modifiers in told + raw]


def hits(events):
    return [modifiers["damage"] for modifiers in rolls(events, "damage-roll")]


@pytest.mark.rule("accelerate", "brake")
def test_p11_from_60_with_braking_40_and_acceleration_30_any_speed_from_20_to_90():
    battle, speeds = road(60, design="interceptor"), {60}
    for action in ("accelerate", "brake"):
        for mph in range(1, 61):
            if not refusal(battle, action, mph=mph):
                trial = battle.copy()
                do(trial, action, mph=mph)
                speeds.add(seen(trial, 0).speed)
    assert speeds == set(range(20, 91))


@pytest.mark.rule("phases", "order-of-play")
def test_p12_a_renegade_at_30_moves_first_and_twice_and_an_interceptor_at_15_once():
    battle = arena([place("interceptor", 100, 100, 0, 15)], [place("renegade", 200, 100, 0, 30)])
    while battle.turn == 1:
        do(battle, "pass")
    assert [(e.phase, e.unit) for e in battle.events] == [
        (1, "Renegade"),
        (1, "Interceptor"),
        (2, "Renegade"),
    ]


@pytest.mark.rule("speed-factor", "actions-allowed")
def test_p15_in_phase_3_a_car_at_35_neither_moves_nor_accelerates():
    battle = road(35, place("renegade", 100, 70, speed=60), weapons=GUN)
    pass_until(battle, 0, phase=3)
    assert "does not move in phase 3" in refusal(battle, "accelerate", mph=5)
    do(battle, "pass")
    assert spot(battle) == (100, 84, 0)


@pytest.mark.rule("brake")
def test_p16_in_phase_2_a_car_at_25_that_brakes_by_15_advances_and_ends_at_10():
    battle = road(25, figures={"braking": 15})
    pass_until(battle, 0, phase=2)
    do(battle, "brake", mph=15)
    assert (spot(battle), seen(battle, 0).speed) == ((100, 84, 0), 10)


@pytest.mark.rule("actions-allowed")
def test_p23_cars_at_speed_factors_1_and_6_each_shoot_six_times_in_a_turn():
    slow = place("renegade", 100, 200, 0, 20, GUN)
    battle = arena([slow], [place("interceptor", 100, 100, 180, 120, GUN)])
    while battle.turn == 1:
        do(battle, "shoot", 1, mount="hood", target=1 - battle.acting.id)
    assert [seen(battle, id).weapons[0].shots for id in (0, 1)] == [12 - 6, 12 - 6]


@pytest.mark.rule("hit-roll")
@pytest.mark.parametrize(("dice", "outcome"), [((2,), "misses"), ((3, 1), "hits")])
def test_p26_a_target_8_spaces_away_counts_as_6(dice, outcome):
    battle = road(20, place("renegade", 100, 20), weapons=GUN)
    _, shot, roll, *_ = do(battle, "shoot", *dice, mount="hood", target=1)
    assert (shot.facts["range"], roll.facts["total"]) == (8, dice[0] + 3)
    assert roll.facts["outcome"] == outcome


@pytest.mark.rule("hit-roll")
def test_p31_four_smoke_markers_are_minus_3():
    smoke = [at("smoke", 100, y) for y in (40, 50, 60, 70)]
    battle = road(20, place("renegade", 100, 20), weapons=GUN, markers=smoke)
    assert rolls(do(battle, "shoot", 1, mount="hood", target=1), "hit-roll")[0]["smoke"] == -3


@pytest.mark.rule("hazard-roll")
def test_p39_62_mph_against_a_limit_of_50_is_plus_2():
    with rolling(1) as ump:
        hazard_roll(ump, car(62), Hazard("mines", 50))
    assert rolls(ump.events, "hazard-roll")[0]["excess speed"] == 2


@pytest.mark.rule("optimum-control", "adverse-control")
def test_p40_handling_3_and_skill_4_are_optimum_control_4_and_adverse_3():
    driven = car(handling=3, skill=4)
    assert (optimum_control(driven), adverse_control(driven)) == (4, 3)


@pytest.mark.rule("u-turn")
def test_p40_a_u_turn_at_40_loses_control_and_makes_no_turn():
    battle = road(40)
    do(battle, "u-turn", 6, 2, side="right")
    assert (spot(battle), seen(battle, 0).out_of_control) == ((100, 92, 0), True)


@pytest.mark.rule("panic-brake")
def test_p41_a_car_at_50_that_panic_brakes_by_15_in_phase_3_loses_that_move():
    launcher = {"hood": "grenade-launcher-40mm"}
    battle = road(60, place("interceptor", 100, 60, speed=50), weapons=launcher)
    pass_until(battle, 0, phase=3)
    do(battle, "shoot", 6, 1, 6, mount="hood", target=1)  # hazard 30: 6 + 2 - 5 = 3
    assert (battle.turn, seen(battle, 1).speed, seen(battle, 1).y) == (2, 35, 60 - 2 * 8)


@pytest.mark.rule("panic-brake")
def test_p41_two_totals_of_4_in_a_phase_take_a_car_with_braking_30_from_80_to_60_to_50():
    driven, states = car(80), []
    with rolling(5, 5) as ump:
        for limit in (50, 30):
            hazard_roll(ump, driven, Hazard("he", limit))
            states.append((driven.speed, driven.out_of_control))
    assert states == [(60, False), (50, True)]


@pytest.mark.rule("roll")
def test_p46_a_car_that_rolls_at_speed_factor_3_takes_3_hits_at_plus_3():
    with rolling(1, 1, 1) as ump:
        roll_over(ump, car(60))
    assert hits(ump.events) == [3, 3, 3]


@pytest.mark.rule("ram-sideswipe-neck")
def test_p56_a_neck_and_neck_sideswipe_at_speed_factors_3_and_4_is_one_hit_at_plus_1():
    with rolling(6, 1, 1) as ump:
        sideswipe(ump, car(80), car(50, id=1), Brush(True, "right", "left"))
    assert hits(ump.events) == [1]


@pytest.mark.rule("ram-sideswipe-opposed")
def test_p56_an_opposed_sideswipe_at_speed_factors_1_and_3_is_one_hit_at_plus_4():
    with rolling(6, 1, 1) as ump:
        sideswipe(ump, car(60), car(20, id=1), Brush(False, "right", "right"))
    assert hits(ump.events) == [4]


@pytest.mark.rule("road-damage")
def test_p68_the_rider_of_a_bike_that_rolls_at_35_takes_a_critical_at_minus_2():
    with rolling(2) as ump:
        roll_over(ump, unit("bike", speed=35))
    assert [[*modifiers.values()] for modifiers in rolls(ump.events, "road-damage")] == [[-2]]


@pytest.mark.rule("bike-reduced-handling")
def test_p70_a_bike_on_mines_takes_the_damage_and_then_a_hazard_roll_with_handling_3():
    battle = road(60, design="bike", figures={"skill": 1}, markers=[at("mines", 100, 90)])
    damage, hazard = (event for event in do(battle, "pass", 1, 1) if event.dice)
    assert (damage.rule, hazard.rule) == ("damage-roll", "hazard-roll")
    assert hazard.facts["total"] == 1 + 1 - 3


@pytest.mark.rule("bike-roll")
def test_p70_a_bike_that_rolls_at_speed_factor_4_takes_2_hits_at_plus_2():
    with rolling(1, 1, 1, 1) as ump:
        roll_over(ump, unit("bike", speed=80))
    assert hits(ump.events) == [2, 2]
