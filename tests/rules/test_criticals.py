import pytest
from harness import do, pass_until, rolling, seen, sheet, unit
from motoring import GUN, car, limits, road, with_weapon

from hfv.model.facts import Shot
from hfv.model.unit import criticals_of
from hfv.rules.damage.criticals import strike_part
from hfv.rules.damage.leaks_and_tyres import leak_fuel
from hfv.rules.shooting.firing import fire
from hfv.rules.shooting.passives import lay
from hfv.rules.shooting.weapons import why_unusable

HOOD = 4  # on the front's weapon bracket
ARSENAL = {
    "turret": "machine-gun-6mm",
    "hood": "missile-pod",
    "left-wing": "combat-laser",
    "right-wing": "machine-gun-6mm",
}


def strike(target, part, *dice, damage=0, where="front"):
    """A critical on this part. Returns the limit of each hazard that it rolled or left to roll."""
    with rolling(*dice) as ump:
        hazards = strike_part(ump, target, where, part, damage)
    return limits(ump.events) + [hazard.limit for hazard in hazards]


def working(target, turn=1):
    return [each.mount for each in target.weapons if not why_unusable(target, each, turn)]


@pytest.mark.rule("crit-bodywork")
@pytest.mark.parametrize(("die", "acceleration"), [(3, 20), (4, 0)])
def test_the_transmission_goes_if_d6_plus_damage_is_7(die, acceleration):
    target = car()
    strike(target, "bodywork", 1, die, damage=3)
    assert target.acceleration == acceleration


@pytest.mark.rule("crit-bodywork")
def test_the_display_takes_turrets_and_missile_pods_with_it():
    target = car(weapons=ARSENAL)
    strike(target, "bodywork", 2)
    assert working(target) == ["left-wing", "right-wing"]


@pytest.mark.rule("crit-bodywork", "crit-fuel")
@pytest.mark.parametrize(("part", "die"), [("bodywork", 3), ("fuel", 1), ("fuel", 3)])
def test_a_cut_fuel_line_or_a_holed_tank_leaks(part, die):
    target = car()
    assert (strike(target, part, die), target.fuel_leak, target.points) == ([], True, 18)


@pytest.mark.rule("crit-bodywork", "crit-wheels", "brake")
@pytest.mark.parametrize(
    ("part", "die"), [("bodywork", 4), ("front-wheels", 1), ("rear-wheels", 1)]
)
def test_a_brake_line_or_pipe_halves_braking_rounding_down_to_no_less_than_5(part, die):
    target, left = car(), []
    for _ in range(3):
        strike(target, part, die)
        left.append(target.braking)
    assert left == [15, 7, 5]


@pytest.mark.rule("crit-bodywork")
@pytest.mark.parametrize(("dice", "left"), [((HOOD,), []), ((5,), ["hood"])])
def test_a_weapon_link_puts_one_weapon_of_that_facing_out_of_action(dice, left):
    target = car(weapons=GUN)
    strike(target, "bodywork", 5, *dice)
    assert working(target) == left


@pytest.mark.rule("crit-bodywork", "safety-limits")
def test_a_shattered_screen_is_a_hazard_at_30():
    assert strike(car(), "bodywork", 6) == [30]


@pytest.mark.rule("crit-wheels")
@pytest.mark.parametrize("result", [2, 3])
@pytest.mark.parametrize(("die", "handling"), [(3, 4), (4, 0)])
def test_the_steering_goes_if_d6_plus_damage_is_6(result, die, handling):
    target = car(40)
    strike(target, "front-wheels", result, die, damage=2)
    assert (target.handling, target.out_of_control) == (handling, handling == 0)


@pytest.mark.rule("crit-wheels", "safety-limits")
@pytest.mark.parametrize(("die", "after"), [(4, ([], 4, 20)), (5, ([40], 2, 0))])
def test_the_axle_breaks_if_d6_plus_damage_is_7(die, after):
    target = car(40)
    hazards = strike(target, "rear-wheels", 3, die, damage=2)
    assert (hazards, target.handling, target.acceleration) == after


BROKEN_AXLE = {"axle_broken": True, "acceleration": 0}


@pytest.mark.rule("crit-wheels")
@pytest.mark.parametrize(("speed", "dice"), [(45, ()), (46, (1,))])
def test_a_broken_axle_is_a_hazard_at_40_after_every_move(speed, dice):
    assert limits(do(road(speed, figures=BROKEN_AXLE), "pass", *dice)) == [40] * len(dice)


@pytest.mark.rule("crit-wheels", "wreck")
@pytest.mark.parametrize(("speed", "wrecked"), [(5, True), (6, False)])
def test_a_car_with_a_broken_axle_is_a_wreck_once_it_stops(speed, wrecked):
    battle = road(speed, figures=BROKEN_AXLE)
    do(battle, "pass")
    assert seen(battle, 0).wrecked == wrecked


@pytest.mark.rule("crit-wheels")
def test_a_split_tyre_does_nothing_at_once():
    target = car(100)
    assert (strike(target, "rear-wheels", 4), target.handling, target.split_tyres) == ([], 4, 1)


@pytest.mark.rule("crit-wheels")
@pytest.mark.parametrize(("dice", "after"), [((2,), ([], 4, 1)), ((1, 1), ([20], 2, 0))])
def test_a_split_tyre_goes_after_a_move_on_a_die_below_the_speed_factor(dice, after):
    battle = road(40, figures={"split_tyres": 1})
    hazards = limits(do(battle, "pass", *dice))
    assert (hazards, seen(battle, 0).handling, sheet(battle, 0).split_tyres) == after


@pytest.mark.rule("crit-wheels", "safety-limits")
@pytest.mark.parametrize("die", [5, 6])
@pytest.mark.parametrize(("before", "after"), [(100, 60), (70, 60), (69, 59)])
def test_a_destroyed_tyre_costs_2_handling_and_10_mph_with_60_at_most(die, before, after):
    target = car(40, max_speed=before)
    assert (strike(target, "front-wheels", die), target.handling, target.max_speed) == (
        [20],
        2,
        after,
    )


@pytest.mark.rule("crit-wheels")
@pytest.mark.parametrize(("speed", "dice"), [(65, ()), (66, (1,))])
def test_with_a_tyre_gone_ending_a_move_above_the_maximum_is_a_hazard(speed, dice):
    battle = road(speed, figures={"tyre_destroyed": True, "max_speed": 60})
    assert limits(do(battle, "pass", *dice)) == [60] * len(dice)


@pytest.mark.rule("crit-weapon")
@pytest.mark.parametrize(
    ("die", "state"),
    [*enumerate(["damaged", "damaged", "jammed", "disabled", "destroyed", "destroyed"], 1)],
)
def test_a_weapon_is_damaged_jammed_cut_off_or_destroyed(die, state):
    target = car(weapons=GUN)
    strike(target, "weapon", HOOD, die)
    assert target.weapons == with_weapon(car(weapons=GUN), **{state: True}).weapons
    assert working(target) == (["hood"] if die <= 3 else [])


def shoot(firer, *dice):
    """At range 6, where a hood machine gun needs a 3. Returns whether it hit, and shots left."""
    with rolling(*dice) as ump:
        return fire(ump, firer, 0, car(), Shot(6)), firer.weapons[0].shots


@pytest.mark.rule("crit-weapon")
@pytest.mark.parametrize(
    ("dice", "result"), [((5,), (False, 12)), ((2, 4), (False, 11)), ((6, 5, 1), (True, 11))]
)
def test_a_damaged_weapon_fires_on_an_even_die_at_minus_2_however_often_damaged(dice, result):
    firer = car(weapons=GUN)
    for _ in range(2):
        strike(firer, "weapon", HOOD, 1)
    assert shoot(firer, *dice) == result


@pytest.mark.rule("crit-weapon", "dummy")
@pytest.mark.parametrize(("die", "marker"), [(1, None), (2, "dummy")])
def test_a_damaged_layer_rolls_even_for_a_dummy(die, marker):
    layer = with_weapon(car(20, {"passive": "oil-layer"}), damaged=True)
    with rolling(die) as ump:
        assert lay(ump, layer, 0, dummy=True, tail_gated=False) == marker


@pytest.mark.rule("crit-weapon")
def test_a_jam_clears_for_good_on_a_6_and_the_weapon_fires():
    firer = with_weapon(car(weapons=GUN), jammed=True)
    tries = [shoot(firer, 5), shoot(firer, 6, 3, 1), shoot(firer, 3, 1)]
    assert tries == [(False, 12), (True, 11), (True, 10)]


@pytest.mark.rule("crit-weapon")
def test_a_weapon_both_jammed_and_damaged_rolls_for_the_jam_first():
    firer = with_weapon(car(weapons=GUN), jammed=True, damaged=True)
    assert (shoot(firer, 6, 1), firer.weapons[0].jammed) == ((False, 12), False)


@pytest.mark.rule("crit-weapon", "safety-limits")
@pytest.mark.parametrize(
    ("mount", "weapon", "where", "bracket"),
    [
        ("hood", "grenade-launcher-20mm", "front", HOOD),
        ("hood", "missile-pod", "front", HOOD),
        ("passive", "mine-layer", "rear", 1),
    ],
)
@pytest.mark.parametrize(("dice", "after"), [((2,), ([], 18)), ((3, 1, 1), ([30], 12))])
def test_a_destroyed_launcher_or_mine_layer_blows_up_on_an_odd_die_even_if_empty(
    mount, weapon, where, bracket, dice, after
):
    target = with_weapon(car(31, {mount: weapon}), shots=0)
    assert (strike(target, "weapon", bracket, 5, *dice, where=where), target.points) == after


@pytest.mark.rule("crit-weapon", "crit-engine", "crit-fuel")
@pytest.mark.parametrize(
    ("part", "dice", "facing"),
    [("weapon", (HOOD, 6, 1), "front"), ("engine", (6,), "side"), ("fuel", (4,), "rear")],
)
def test_each_explosion_strikes_its_own_facing(part, dice, facing):
    target = car(weapons={"hood": "missile-pod"})
    strike(target, part, *dice, 6, 1, 4)
    assert criticals_of(target)[-1].where == facing


@pytest.mark.rule("crit-weapon", "target-matrix-bike")
def test_a_blast_on_one_side_of_a_bike_rolls_for_the_gun_that_it_strikes():
    bike = unit("bike", {"left-fairing": "rag-tube-40mm", "right-fairing": "light-laser"}, armour=9)
    strike(bike, "gun", 5, 1, 6, 4, 1, 2, 4, where="left")  # the blast's critical: gun, right
    assert [(each.destroyed, each.disabled) for each in bike.weapons] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.rule("crit-engine")
@pytest.mark.parametrize(
    ("dice", "acceleration", "braking", "dead"),
    [
        ((1, 1), 20, 30, False),
        ((1, 2), 0, 30, True),
        ((2,), 10, 30, False),
        ((3,), 20, 5, False),
        ((4,), 20, 30, False),
        ((5,), 0, 30, True),
    ],
)
def test_the_block_carburettor_brake_cylinder_and_ignition(dice, acceleration, braking, dead):
    target = car()
    strike(target, "engine", *dice, damage=5)
    assert (target.acceleration, target.braking) == (acceleration, braking)
    assert bool(target.engine_dead_since) == dead


@pytest.mark.rule("crit-engine")
def test_the_generator_stops_lasers_turrets_and_missiles_at_once():
    target = car(weapons=ARSENAL)
    strike(target, "engine", 4)
    assert working(target) == ["right-wing"]


@pytest.mark.rule("crit-engine", "crit-fuel", "safety-limits")
@pytest.mark.parametrize(
    ("part", "die", "points", "limit"),
    [("engine", 6, 17, 50), ("fuel", 4, 11, 30), ("fuel", 6, 11, 30)],
)
def test_an_engine_or_tank_explodes_with_one_hazard_and_only_once(part, die, points, limit):
    target = car(51)
    assert strike(target, part, die, 2, 1) == [limit]
    assert (target.points, target.acceleration, target.engine_dead_since) == (points, 0, 1)
    assert (strike(target, part), target.points) == ([], points)


@pytest.mark.rule("engine-disabled")
def test_a_dead_engine_stops_turrets_and_missiles_and_lasers_after_this_turn():
    target = car(weapons=ARSENAL)
    strike(target, "engine", 5)
    assert (working(target, 1), working(target, 2)) == (["left-wing", "right-wing"], ["right-wing"])


@pytest.mark.rule("engine-disabled")
def test_there_is_no_last_shot_for_a_laser_that_has_fired_or_is_in_a_turret():
    target = with_weapon(
        car(weapons={"hood": "heavy-laser", "turret": "heavy-laser"}), fired_turn=1
    )
    strike(target, "engine", 5)
    assert working(target) == []


@pytest.mark.rule("fuel-leak")
@pytest.mark.parametrize(("die", "acceleration"), [(1, 0), (2, 20)])
def test_a_leak_rolls_as_the_turn_ends_and_a_1_stops_the_engine(die, acceleration):
    battle = road(40, figures={"fuel_leak": True})
    pass_until(battle, 0, phase=2)
    do(battle, "pass", die)
    assert (battle.turn, seen(battle, 0).acceleration) == (2, acceleration)


@pytest.mark.rule("fuel-leak")
def test_two_leaks_make_one_roll_and_a_dead_engine_none():
    target = car()
    strike(target, "fuel", 1)
    strike(target, "bodywork", 3)
    with rolling(1) as ump:
        leak_fuel(ump, target)
        leak_fuel(ump, target)
    assert target.engine_dead_since == 1


@pytest.mark.rule("crit-driver", "safety-limits")
@pytest.mark.parametrize(
    ("dice", "hazards", "skill", "loose"),
    [
        ((1,), [40], 3, False),
        ((2,), [40], 3, False),
        ((3,), [20], 2, False),
        ((4,), [20], 2, False),
        ((5, 1, 1), [], 2, True),
        ((5, 2, 1), [], 1, True),
        ((6,), [], 0, True),
    ],
)
def test_a_driver_is_hurt_injured_hit_in_a_limb_or_knocked_out(dice, hazards, skill, loose):
    target = car(60)
    assert (strike(target, "driver", *dice), target.skill) == (hazards, skill)
    assert (target.out_of_control, target.no_driver) == (loose, dice == (6,))


@pytest.mark.rule("crit-driver")
@pytest.mark.parametrize(
    ("first", "second", "skill"),
    [((1, 1), (1, 2), 0), ((2, 1), (2, 2), 0), ((1, 1), (2, 2), 3), ((2, 1), (2, 3), 4)],
)
def test_both_arms_or_both_legs_leave_no_driver_and_the_same_limb_costs_no_more(
    first, second, skill
):
    target = car(60, skill=6)
    strike(target, "driver", 5, *first)
    target.out_of_control = False
    strike(target, "driver", 5, *second)
    assert (target.skill, target.no_driver, target.out_of_control) == (skill, skill == 0, True)


@pytest.mark.rule("crit-wheels", "target-matrix-car")
def test_an_axle_breaks_only_once():
    target = car(40, **BROKEN_AXLE)
    assert (strike(target, "rear-wheels", 2), target.handling) == ([], 4)
