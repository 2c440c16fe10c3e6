"""A Renegade has 18 points, increments at 12, 8 and 4, and figures 100, 20, 30 and 4.

A Light HFV has 36 points, increments at 27, 18 and 9, and figures 45, 15, 10 and 4.
"""

from copy import copy

import pytest
from harness import rolling, unit
from hypothesis import given, settings
from hypothesis import strategies as st

from hfv.catalogue.rulebook import stock_rulebook
from hfv.dice.sources import SeededDice
from hfv.model.facts import Hit
from hfv.model.unit import FOLLOW_FROM_DAMAGE, refigure
from hfv.rules.characteristics import braking, top_speed
from hfv.rules.damage.criticals import strike_part
from hfv.rules.damage.repairs import faults, repair, repair_points
from hfv.rules.damage.taking_hits import become_terminal, lose_points, take_hits
from hfv.rules.shooting.weapons import responds
from hfv.rules.umpire import Umpire

pytestmark = pytest.mark.rule("repairs")


def figures(made):
    return made.points, top_speed(made), made.acceleration, braking(made), made.handling


def hurt(made, *harms):
    """Each harm is some points, or a critical: where, the part, and its dice."""
    for harm in harms:
        with rolling(*(() if isinstance(harm, int) else harm[2:])) as ump:
            if isinstance(harm, int):
                lose_points(ump, made, harm)
            else:
                strike_part(ump, made, *harm[:2], 0)
    return made


@pytest.mark.parametrize(
    ("points", "after"),
    [
        (1, (8, 90, 17, 30, 3)),
        (4, (11, 90, 17, 30, 3)),
        (5, (12, 100, 20, 30, 4)),
        (99, (18, 100, 20, 30, 4)),
    ],
)
def test_an_increment_comes_back_when_its_level_is_regained(points, after):
    car = hurt(unit("renegade"), 7, 4)
    assert figures(car) == (7, 80, 14, 30, 2)
    repair_points(car, points)
    assert figures(car) == after


def test_what_is_left_applies_in_the_order_taken():
    hip = "left-leg", "hip", 1
    hfv = hurt(unit("light-hfv"), hip, 10, hip)
    assert figures(hfv) == (26, 25, (15 // 2 - 3) // 2, 10, 3)
    repair(hfv, faults(hfv)[0])
    assert figures(hfv) == (26, 30, (15 - 3) // 2, 10, 3)
    assert [each.by for each in hfv.modifiers] == [3]
    repair(hfv, faults(hfv)[0])
    assert (figures(hfv), hfv.modifiers) == ((26, 35, 12, 10, 3), ())


def test_a_loss_that_changed_nothing_still_counts_once_the_rest_is_repaired():
    cylinder, line = ("front", "engine", 3), ("front", "bodywork", 4)
    car = hurt(unit("renegade"), cylinder, line)
    assert [each.source.result for each in faults(car)] == ["brake-cylinder", "brake-line"]
    assert car.braking == 5
    repair(car, faults(car)[0])
    assert car.braking == 15


def test_a_mended_leg_lifts_its_ceilings():
    hfv = hurt(unit("light-hfv"), ("right-leg", "leg-destroyed", 1))
    assert (top_speed(hfv), braking(hfv)) == (5, 5)
    repair(hfv, faults(hfv)[0])
    assert hfv == unit("light-hfv")


def test_a_wreck_given_points_is_no_wreck_but_keeps_its_criticals():
    car = hurt(unit("renegade", speed=40), ("front", "engine", 5), 18)
    with rolling() as ump:
        become_terminal(ump, car)
    repair(car, faults(car)[0])
    assert (car.wrecked, car.acceleration) == (True, 0)
    hurt(car, ("front", "bodywork", 4))
    repair_points(car, 5)
    assert (car.wrecked, car.out_of_control, figures(car)) == (False, False, (5, 80, 14, 15, 2))


def test_a_car_wrecked_by_its_axle_runs_again_with_a_new_one():
    car = unit("renegade")
    with rolling(2, 6) as ump:
        strike_part(ump, car, "rear", "rear-wheels", 1)
    assert car.wrecked
    repair(car, faults(car)[0])
    assert car == unit("renegade")


def test_healing_any_one_wound_brings_back_a_driver_whom_three_took_to_skill_0():
    car = hurt(unit("renegade"), *[("front", "driver", 3)] * 3)
    assert car.no_driver
    repair(car, faults(car)[0])
    assert (car.no_driver, car.skill, car.out_of_control) == (False, 1, False)


def test_a_weapon_is_mended_only_when_no_other_critical_holds_it():
    damaged, jammed = ("front", "weapon", 4, 1), ("front", "weapon", 4, 3)
    car = hurt(unit("renegade", {"hood": "chain-gun"}), damaged, damaged, jammed)
    with rolling(6, 2) as ump:
        assert responds(ump, car, 0)
    hurt(car, jammed)
    for left in ((True, True), (False, True), (False, True), (False, False)):
        repair(car, faults(car)[0])
        assert (car.weapons[0].damaged, car.weapons[0].jammed) == left


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(["bombard", "walker-hunter", "wasp"]), st.integers(0, 10**6), st.data())
def test_figures_follow_from_the_record_and_repairing_all_of_it_leaves_the_design(
    design, seed, data
):
    made, fresh = unit(design, speed=30), unit(design)
    where = "anywhere" if made.profile.legs else data.draw(st.sampled_from(["front", "rear"]))
    take_hits(Umpire(SeededDice(seed), stock_rulebook()), made, Hit(0, where, he=True), 25)
    refigured = copy(made)
    refigure(refigured)
    assert refigured == made
    while found := faults(made):
        repair(made, data.draw(st.sampled_from(found)))
    repair_points(made, 99)
    assert made.damage == ()
    assert all(getattr(made, name) == getattr(fresh, name) for name in FOLLOW_FROM_DAMAGE)
    assert all(armament in fresh.weapons for armament in made.weapons)
