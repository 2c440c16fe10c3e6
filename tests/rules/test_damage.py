import pytest
from harness import do, place, rolling, seen, unit
from motoring import GUN, car, limits, road

from hfv.model.facts import Hit
from hfv.model.unit import criticals_of
from hfv.rules.damage.taking_hits import lose_points, take_hits
from hfv.rules.shooting.weapons import why_unusable

BRAKE_LINE = (1, 4)  # a bodywork critical that needs no more dice


def hit(target, *dice, damage=0, where="front", times=1, **kind):
    with rolling(*dice) as ump:
        take_hits(ump, target, Hit(damage, where, **kind), times)
    return ump.events


@pytest.mark.rule("damage-roll")
@pytest.mark.parametrize("where", ["front", "rear", "left", "roof", "floor"])
@pytest.mark.parametrize(("die", "damage", "lost"), [(1, 1, 0), (2, 1, 0), (3, 1, 1), (5, 3, 5)])
def test_points_lost_are_d6_plus_damage_less_the_same_armour_all_round(where, die, damage, lost):
    target = car()
    hit(target, die, damage=damage, where=where)
    assert (target.points, criticals_of(target)) == (18 - lost, [])


@pytest.mark.rule("damage-roll")
@pytest.mark.parametrize(("armour", "points"), [(3, 15), (9, 18)])
def test_a_natural_6_is_a_critical_even_with_no_points_lost(armour, points):
    target = car(armour=armour)
    hit(target, 6, *BRAKE_LINE)
    assert (target.points, target.braking) == (points, 15)


@pytest.mark.rule("damage-roll")
def test_a_6_to_hit_is_no_critical():
    battle = road(20, place("renegade", 100, 60), weapons=GUN)
    do(battle, "shoot", 6, 5, mount="hood", target=1)
    assert (seen(battle, 1).points, seen(battle, 1).criticals) == (15, ())


@pytest.mark.rule("damage-order")
def test_increments_come_before_the_critical():
    target = car(points=12)
    hit(target, 6, 5, 2)  # the carburettor
    assert target.acceleration == (20 - 3) // 2


@pytest.mark.rule("damage-order")
def test_the_critical_comes_before_terminal_damage_and_that_before_any_hazard():
    target = car(60, points=1)
    events = hit(target, 6, 6, 1, 2, he=True)  # driver hurt; no explosion; out of control by now
    rolls = [event.rule for event in events if hasattr(event, "faces")]
    assert rolls == ["damage-roll", "target-matrix-car", "crit-driver", "terminal-damage"]


@pytest.mark.rule("damage-order", "multiple-hazards")
def test_a_hits_hazards_are_rolled_highest_limit_first_and_before_the_next_hit():
    events = hit(car(60, armour=9), 6, 6, 1, 1, 1, 5, 1, he=True, times=2)
    assert limits(events) == [50, 40, 50]


@pytest.mark.rule("damage-increments")
@pytest.mark.parametrize(
    ("lost", "crossed"), [(1, 0), (6, 0), (7, 1), (10, 1), (11, 2), (14, 2), (15, 3)]
)
def test_each_level_dropped_below_costs_10_mph_3_acceleration_and_1_handling(lost, crossed):
    target = car()
    with rolling() as ump:
        lose_points(ump, target, lost)
    figures = target.max_speed, target.acceleration, target.handling, target.braking
    assert figures == (100 - 10 * crossed, 20 - 3 * crossed, 4 - crossed, 30)


@pytest.mark.rule("damage-increments")
def test_a_level_is_crossed_only_once():
    target = car()
    with rolling() as ump:
        for points in (6, 1, 1):
            lose_points(ump, target, points)
    assert target.max_speed == 90


@pytest.mark.rule("damage-increments", "zero-handling")
def test_a_cars_acceleration_and_handling_stop_at_0():
    target = car(acceleration=4, handling=1)
    with rolling() as ump:
        lose_points(ump, target, 15)
    assert (target.acceleration, target.handling) == (0, 0)


@pytest.mark.rule("he", "safety-limits")
@pytest.mark.parametrize(("damage", "limit"), [(4, 50), (5, 30)])
def test_high_explosive_is_a_hazard_even_when_no_points_are_lost(damage, limit):
    assert limits(hit(car(limit, armour=9), 1, damage=damage, he=True)) == []
    assert limits(hit(car(limit + 1, armour=9), 1, 1, damage=damage, he=True)) == [limit]


@pytest.mark.rule("he")
def test_an_ordinary_hit_is_no_hazard():
    assert limits(hit(car(100), 1, damage=5)) == []


@pytest.mark.rule("armour-piercing")
@pytest.mark.parametrize(("armour", "counted"), [(4, 0), (5, 0), (6, 3), (7, 4)])
def test_pierced_armour_counts_nothing_up_to_the_damage_and_half_above_it(armour, counted):
    target = unit("heavy-hfv", armour=armour)
    hit(target, 2, damage=5, where="body", armour_piercing=True)
    assert target.points == 44 - (2 + 5 - counted)


@pytest.mark.rule("terminal-damage", "wreck")
@pytest.mark.parametrize(("dice", "dead"), [((4,), False), ((5, 2), True)])
def test_at_0_points_the_engine_weapons_and_handling_are_gone(dice, dead):
    target = car(40, GUN, points=2)
    hit(target, *dice)
    gone = [target.acceleration == 0, target.handling == 0, target.wrecked, target.out_of_control]
    assert [*gone, bool(why_unusable(target, target.weapons[0], 1))] == [dead] * 5


@pytest.mark.rule("terminal-damage")
def test_later_hits_look_only_for_a_6_and_each_rolls_for_an_explosion():
    target = car(points=1)
    hit(target, 5, 2, 5, 6, 6, *BRAKE_LINE, 2, times=3)
    assert (target.points, len(criticals_of(target)), target.exploded) == (0, 1, False)


@pytest.mark.rule("terminal-damage")
def test_a_wreck_explodes_on_a_1_with_a_driver_critical_and_then_hits_do_nothing():
    target = car(points=1)
    hit(target, 5, 1, 3, times=4)
    assert (target.exploded, target.skill) == (True, 2)


@pytest.mark.rule("wreck")
@pytest.mark.parametrize(("wrecked", "speed"), [(True, 0), (False, 20)])
def test_running_into_a_wreck_is_head_on_even_from_behind(wrecked, speed):
    battle = road(40, place("renegade", 100, 90, wrecked=wrecked))
    do(battle, "ram", 2, 2, 1, 1)
    assert (seen(battle, 0).speed, seen(battle, 1).speed, seen(battle, 0).points) == (
        speed,
        speed,
        16,
    )
