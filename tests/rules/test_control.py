import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet, unit
from motoring import GUN, at, car, limits, refusal, road, spot, wall

from hfv.model.facts import Hit
from hfv.model.unit import criticals_of
from hfv.rules.condition import lose_handling
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.control import control_test, crash
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram


def loose(speed, *dice, others=(), terrain=(), markers=(), **figures):
    """A Renegade that starts out of control, played through its first move with these dice.

    A friend parked far off keeps the battle going if it is wrecked.
    """
    ours = place("renegade", 100, 100, speed=speed, out_of_control=True, **figures)
    theirs = [*others, place("renegade", 390, 390)]
    friend = place("renegade", 10, 390)
    return arena([ours, friend], theirs, dice, terrain=[*terrain], markers=[*markers])


def state(battle):
    return *spot(battle), seen(battle, 0).speed, seen(battle, 0).out_of_control


def finish_phase(battle, *dice):
    """Pass for the two parked cars. The dice are for what follows by itself."""
    do(battle, "pass")
    return do(battle, "pass", *dice)


@pytest.mark.rule("control-loss-test", "adverse-control")
@pytest.mark.parametrize(
    ("speed", "outcomes"),
    [
        (40, "regains regains skids-regains skids-regains skids skids"),
        (41, "regains skids-regains skids-regains skids skids spins"),
        (100, "skids-regains skids skids spins spins rolls"),
    ],
)
def test_the_test_is_d6_plus_speed_factor_less_adverse_control(speed, outcomes):
    with rolling(1, 2, 3, 4, 5, 6) as ump:
        assert [control_test(ump, car(speed)) for _ in range(6)] == outcomes.split()


@pytest.mark.rule("control-loss-test", "zero-handling", "no-driver")
@pytest.mark.parametrize(
    "figures",
    [{"handling": 0}, {"no_driver": True, "skill": 0}, {"handling": 0, "no_driver": True}],
)
def test_zero_handling_or_no_driver_adds_2_once(figures):
    with rolling(2, 3) as ump:
        assert [control_test(ump, car(20, **figures)) for _ in range(2)] == ["skids", "spins"]


@pytest.mark.rule("control-loss-test")
def test_on_1_or_less_it_advances_in_control_with_no_action_and_rolls_for_hazards():
    battle = loose(60, 1, 1, terrain=[at("sand", 100, 90)])
    assert (state(battle), limits(battle.events)) == ((100, 92, 0, 60, False), [30])
    assert battle.acting.id != 0


@pytest.mark.rule("control-loss-test")
@pytest.mark.parametrize(("die", "still_loose"), [(3, False), (4, True)])
def test_on_2_to_5_it_skids_with_no_hazard_rolls_and_on_2_or_3_then_recovers(die, still_loose):
    battle = loose(60, die, 2, terrain=[at("sand", 100, 90)])
    assert state(battle) == (100, 92, 0, 55, still_loose)


@pytest.mark.rule("control-loss-test")
def test_passives_still_damage_a_car_that_is_out_of_control():
    assert seen(loose(60, 4, 2, 5, markers=[at("mines", 100, 90)]), 0).points == 13


@pytest.mark.rule("control-loss-test")
def test_it_tests_again_before_each_move_and_not_in_a_phase_without_one():
    battle = loose(40, 6, 2, others=[place("renegade", 200, 300, speed=1)])
    do(battle, "pass")
    events = finish_phase(battle, 6, 2, 1)
    tests = [(event.turn, event.phase) for event in events if event.rule == "control-loss-test"]
    assert sorted(set(tests)) == [(1, 2), (2, 1)]


@pytest.mark.rule("control-loss-test")
@pytest.mark.parametrize(("speed", "still_loose"), [(5, False), (6, True)])
def test_stopping_restores_control(speed, still_loose):
    assert seen(loose(speed, 6, 2), 0).out_of_control == still_loose


@pytest.mark.rule("control-loss-test", "obstacle")
def test_a_skid_that_ends_in_a_collision_does_not_restore_control():
    battle = loose(60, 2, 1, 1, 1, terrain=[at("wall", 96.5, 92)])
    assert state(battle) == (100, 92, 0, 40, True)


@pytest.mark.rule("skid")
@pytest.mark.parametrize(
    ("dice", "x", "speed"), [((2,), 100, 55), ((6,), 100, 55), ((1, 3), 98, 50), ((5, 4), 102, 50)]
)
def test_an_even_skid_runs_straight_and_an_odd_one_slews_a_lane(dice, x, speed):
    assert state(loose(60, 4, *dice)) == (x, 92, 0, speed, True)


@pytest.mark.rule("skid")
def test_after_a_sideswipe_the_skid_goes_away_from_the_other_car_with_no_dice():
    battle = road(100, place("renegade", 104, 92, speed=90))
    # It wins the test, 11 to 5. The loser takes a +0 hit, and fails hazard 40 at 80 mph.
    do(battle, "sideswipe", 6, 1, 1, 5, 3, target=1)  # then it tests: 3 + 4 - 3 = 4
    assert (spot(battle, 1), seen(battle, 1).speed) == ((106, 84, 0), 70)


@pytest.mark.rule("spin")
@pytest.mark.parametrize(
    ("factor", "die", "degrees", "loss"),
    [
        (2, 1, 45, 20),
        (2, 2, 90, 20),
        (2, 3, 90, 20),
        (2, 4, 135, 20),
        (2, 5, 135, 20),
        (2, 6, 180, 30),
        (6, 3, 225, 40),
        (6, 4, 270, 40),
        (6, 5, 315, 40),
        (6, 6, 360, 40),
    ],
)
@pytest.mark.parametrize(("direction", "way"), [(1, -1), (2, 1)])
def test_a_spin_turns_and_slows_the_car_by_its_table(factor, die, degrees, loss, direction, way):
    speed = factor * 20
    ours = place("interceptor", 100, 100, speed=speed, out_of_control=True, handling=2)
    battle = arena([ours], dice=(8 - factor, 2, direction, die))
    assert state(battle) == (100, 92, way * degrees % 360, speed - 5 - loss, True)


@pytest.mark.rule("spin")
def test_a_spin_uses_the_speed_factor_that_the_skid_left():
    assert state(loose(45, 6, 2, 2, 1))[2:4] == (45, 20)  # 1 + 2, where 1 + 3 would be 90 degrees


@pytest.mark.rule("spin")
def test_a_spinning_car_keeps_its_line_and_direction_until_it_stops():
    battle = loose(60, 6, 2, 2, 1)
    assert state(battle) == (100, 92, 90, 35, True)
    finish_phase(battle, 1, 1)  # phase 2, then phase 1 of the next turn
    assert state(battle) == (100, 76, 180, 0, False)


@pytest.mark.rule("spin")
@pytest.mark.parametrize(("speed", "dice", "heading"), [(5, (), 0), (6, (2, 1), 45)])
def test_a_skid_that_stops_the_car_cancels_the_spin(speed, dice, heading):
    assert state(loose(speed, 6, 2, *dice, handling=1)) == (100, 92, heading, 0, False)


@pytest.mark.rule("spin")
@pytest.mark.parametrize(("x", "dice", "heading"), [(104.5, (), 180), (104.4, (1,), 0)])
def test_a_spinning_car_needs_a_zone_8_cm_wide(x, dice, heading):
    battle = loose(60, 6, 2, 2, 5, *dice, terrain=[at("wall", x, 92)])
    assert spot(battle) == (100, 92, heading)


@pytest.mark.rule("realign")
@pytest.mark.parametrize(
    ("speed", "dice", "heading", "most"), [(20, (6, 2, 2, 1), 45, 20), (30, (5, 2, 2, 6), 180, 30)]
)
def test_a_car_spun_to_an_angle_keeps_its_facing_and_moves_off_at_20(speed, dice, heading, most):
    ours = place("interceptor", 100, 100, speed=speed, out_of_control=True, handling=1)
    battle = arena([ours], dice=dice)
    pass_until(battle, 0)
    assert (spot(battle)[2], refusal(battle, "move-off", mph=most)) == (heading, "")
    assert refusal(battle, "move-off", mph=most + 1)


@pytest.mark.rule("roll", "wreck")
def test_a_rolling_car_skids_spins_takes_its_hits_and_stops_as_a_wreck():
    battle = loose(85, 6, 2, 2, 1, 1, 1, 1, 2)  # 80 mph after the skid: four hits at +4
    assert (state(battle)[:4], seen(battle, 0).points) == ((100, 92, 90, 0), 18 - 2 - 2 - 2 - 3)
    assert seen(battle, 0).wrecked


@pytest.mark.rule("roll", "target-facing")
def test_a_rolls_criticals_fall_on_the_roof():
    battle = loose(20, 6, 2, 2, 1, 6, 3, handling=0)
    assert seen(battle, 0).criticals == (("roof", "weapon"),)


@pytest.mark.rule("crash")
def test_a_crash_is_speed_factor_hits_at_speed_factor_and_removes_the_vehicle():
    bike = unit("bike", speed=40)
    with rolling(1, 2, 1) as ump:  # two hits at +2 against armour 2, then road damage
        crash(ump, bike)
    assert (bike.points, bike.gone) == (6, "crashed")


@pytest.mark.rule("crash")
@pytest.mark.parametrize(
    ("die", "facing"), [*enumerate(["roof", "roof", "left", "right", "front", "front"], 1)]
)
def test_each_critical_of_a_crash_rolls_for_its_facing(die, facing):
    bike = unit("bike")
    with rolling(6, die, 1, 4) as ump:
        take_hits(ump, bike, Hit(-4, "tumbling"))
    assert criticals_of(bike)[0].where == facing


@pytest.mark.rule("crash")
def test_leaving_the_table_is_no_crash():
    battle = arena([place("renegade", 100, 4, speed=100)])
    do(battle, "pass")
    assert (sheet(battle, 0).gone, sheet(battle, 0).points) == ("left-table", 18)


@pytest.mark.rule("zero-handling")
@pytest.mark.parametrize(("lost", "handling"), [(3, 1), (4, 0), (5, 0)])
def test_control_is_lost_as_soon_as_handling_reaches_0(lost, handling):
    driven = car(40)
    with rolling() as ump:
        lose_handling(ump, driven, "oil", lost)
    assert (driven.handling, driven.out_of_control) == (handling, handling == 0)


@pytest.mark.rule("zero-handling")
def test_once_stopped_with_zero_handling_it_can_fire_but_never_move():
    battle = loose(5, 2, 2, weapons=GUN, others=[place("renegade", 100, 40)], handling=0)
    pass_until(battle, 0, turn=2)
    assert state(battle) == (100, 92, 0, 0, False)
    assert {order.action for order in battle.legal_orders()} == {"pass", "shoot"}


@pytest.mark.rule("zero-handling")
def test_a_shunt_puts_a_car_with_zero_handling_out_of_control_again():
    stuck = car(0, id=1, handling=0)
    with rolling(1, 1) as ump:
        ram(ump, car(20), stuck, Impact("shunt", "front", "rear"))
    assert (stuck.speed, stuck.out_of_control) == (10, True)


@pytest.mark.rule("no-driver")
def test_once_stopped_with_no_driver_it_never_moves_or_shoots_again():
    battle = loose(5, 2, 2, weapons=GUN, others=[place("renegade", 100, 40)], no_driver=True)
    while battle.turn < 3:
        assert battle.acting.id != 0
        do(battle, "pass")
    assert state(battle) == (100, 92, 0, 0, True)


@pytest.mark.rule("no-driver")
def test_a_driverless_car_loses_a_further_5_after_each_move():
    assert seen(loose(40, 1, 2, no_driver=True), 0).speed == 30


@pytest.mark.rule("control-loss-test")
def test_a_car_out_of_control_cannot_avoid_what_is_ahead():
    battle = loose(20, 6, 4, terrain=[wall(100, 92)])  # one hit: 4 + 1 - 3
    assert (seen(battle, 0).points, seen(battle, 0).speed) == (16, 0)
