import pytest
from harness import do, pass_until, place, rolling, seen
from motoring import at, car, limits, road

from hfv.model.facts import Hazard
from hfv.rules.moving.hazards import hazard_roll, hazard_rolls
from hfv.rules.turn import start_phase

SAND = Hazard("sand", 30)


def panic(driven, mph):
    """A hazard roll that demands this much braking of a car with optimum control 4."""
    with rolling(mph // 5 + 2) as ump:
        return hazard_roll(ump, driven, Hazard("sand", driven.speed - 20))


@pytest.mark.rule("safety-limits", "sand", "debris", "railroad", "smoke", "oil", "mines")
@pytest.mark.parametrize(
    ("where", "kind", "dice_first", "limit"),
    [
        ("markers", "oil", (), 60),
        ("markers", "smoke", (), 60),
        ("terrain", "railroad", (3, 4), 60),
        ("markers", "mines", (1,), 50),
        ("terrain", "sand", (), 30),
        ("terrain", "debris", (), 10),
    ],
)
def test_each_thing_on_the_road_is_safe_up_to_its_limit(where, kind, dice_first, limit):
    plan = {where: [at(kind, 100, 90, **({"heading": 90} if kind == "railroad" else {}))]}
    assert limits(do(road(limit, **plan), "pass", *dice_first)) == []
    assert limits(do(road(limit + 1, **plan), "pass", *dice_first, 1)) == [limit]


@pytest.mark.rule("hazard-roll")
@pytest.mark.parametrize(
    ("speed", "die", "outcome", "after"),
    [
        (31, 3, "ok", 31),
        (31, 4, "panic-brake", 26),
        (40, 3, "ok", 40),
        (41, 3, "panic-brake", 36),
        (60, 5, "panic-brake", 40),
        (60, 6, "control-lost", 60),
        (100, 1, "panic-brake", 80),
        (100, 2, "control-lost", 100),
    ],
)
def test_a_hazard_is_d6_plus_tens_over_the_limit_less_optimum_control(speed, die, outcome, after):
    driven = car(speed)
    with rolling(die) as ump:
        assert hazard_roll(ump, driven, SAND) == outcome
    assert (driven.speed, driven.out_of_control) == (after, outcome == "control-lost")


@pytest.mark.rule("hazard-roll")
@pytest.mark.parametrize("figures", [{"speed": 30}, {"speed": 90, "out_of_control": True}])
def test_no_die_is_rolled_at_the_limit_or_when_out_of_control(figures):
    with rolling() as ump:
        assert hazard_roll(ump, car(**figures), SAND) == "ok"


@pytest.mark.rule("hazard-roll", "damage-order")
@pytest.mark.parametrize(("damage_die", "speed"), [(1, 60), (2, 55)])
def test_the_damage_that_brought_a_hazard_counts_in_its_roll(damage_die, speed):
    battle = road(60, figures={"points": 13}, markers=[at("mines", 100, 90)])
    do(battle, "pass", damage_die, 3)  # below 12 points, optimum control falls to 3
    assert seen(battle, 0).speed == speed


@pytest.mark.rule("panic-brake")
@pytest.mark.parametrize(("braking", "speed", "lost"), [(20, 40, False), (19, 41, True)])
def test_a_car_that_cannot_brake_enough_brakes_what_it_can_and_loses_control(braking, speed, lost):
    driven = car(60, braking=braking)
    panic(driven, 20)
    assert (driven.speed, driven.out_of_control) == (speed, lost)


@pytest.mark.rule("panic-brake")
@pytest.mark.parametrize(("chosen", "speed", "lost"), [(20, 40, False), (21, 40, True)])
def test_chosen_braking_comes_out_of_the_same_allowance(chosen, speed, lost):
    battle = road(70, terrain=[at("sand", 100, 90)])
    do(battle, "brake", 4, mph=chosen)  # 4 + 2 - 4 = 2, so 10 mph
    assert (seen(battle, 0).speed, seen(battle, 0).out_of_control) == (speed, lost)


@pytest.mark.rule("panic-brake")
def test_a_car_that_panics_before_its_go_advances_with_no_action():
    target = place("renegade", 100, 40, speed=60)
    battle = road(80, target, weapons={"hood": "grenade-launcher-20mm"})
    do(battle, "shoot", 6, 1, 4, mount="hood", target=1)
    assert (seen(battle, 1).speed, seen(battle, 1).y, battle.acting.id) == (55, 32, 2)
    pass_until(battle, 1)
    assert (battle.turn, battle.phase) == (1, 2)


def next_phase(driven, phase, moved):
    driven.moved = moved
    start_phase(driven, phase)


@pytest.mark.rule("panic-brake")
def test_each_phase_with_a_move_brings_a_fresh_allowance():
    driven = car(100, braking=20)
    panic(driven, 20)
    next_phase(driven, 2, moved=True)
    assert panic(driven, 20) == "panic-brake"


@pytest.mark.rule("panic-brake")
def test_once_too_slow_to_move_one_fresh_allowance_lasts_the_rest_of_the_turn():
    driven = car(60, braking=10)
    panic(driven, 10)
    next_phase(driven, 4, moved=True)
    assert panic(driven, 10) == "panic-brake"
    next_phase(driven, 5, moved=False)
    assert (panic(driven, 5), driven.speed) == ("control-lost", 40)


@pytest.mark.rule("panic-brake")
def test_a_phase_whose_move_was_lost_to_panic_is_the_first_without_a_move():
    driven = car(50, braking=15)
    start_phase(driven, 3)
    panic(driven, 15)
    next_phase(driven, 4, moved=False)
    assert panic(driven, 5) == "control-lost"


@pytest.mark.rule("panic-brake")
def test_the_phase_of_moving_off_does_not_use_up_the_last_allowance():
    driven = car(0, braking=5)
    start_phase(driven, 1)
    driven.speed = 25
    panic(driven, 5)
    next_phase(driven, 2, moved=True)
    assert panic(driven, 5) == "panic-brake"


@pytest.mark.rule("panic-brake")
def test_a_new_turn_brings_a_new_allowance():
    driven = car(40, braking=10)
    panic(driven, 10)
    next_phase(driven, 1, moved=False)
    assert panic(driven, 10) == "panic-brake"


@pytest.mark.rule("multiple-hazards")
def test_hazards_go_from_the_highest_limit_down_with_oil_last():
    battle = road(
        70,
        markers=[at("oil", 100, 90), at("smoke", 100, 90)],
        terrain=[at("sand", 100, 90)],
        figures={"skill": 6},
    )
    assert limits(do(battle, "pass", 1, 1, 1)) == [60, 30, 60]


@pytest.mark.rule("multiple-hazards")
@pytest.mark.parametrize(("dice", "speed"), [((5,), 50), ((4, 3), 55), ((4, 4), 50)])
def test_each_hazard_is_judged_at_the_speed_that_the_last_one_left(dice, speed):
    driven = car(60)
    with rolling(*dice) as ump:
        hazard_rolls(ump, driven, [Hazard("he", 50), Hazard("turn", 55)])
    assert driven.speed == speed


@pytest.mark.rule("multiple-hazards")
def test_no_more_are_rolled_once_control_is_lost():
    driven = car(80)
    with rolling(6) as ump:
        hazard_rolls(ump, driven, [SAND, Hazard("he", 50)])
    assert (limits(ump.events), driven.out_of_control) == ([50], True)
