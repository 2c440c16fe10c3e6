"""A bike has armour 2, 9 points and handling 6, and its rider's skill is 3."""

import pytest
from harness import arena, part_at, place, rolling, seen, unit

from hfv.rules.characteristics import top_speed
from hfv.rules.damage.criticals import critical, strike_part
from hfv.rules.moving.control import crash


def strike(part, *dice, damage=0, **figures):
    bike = unit("outrider", **figures)
    with rolling(*dice) as ump:
        strike_part(ump, bike, "front", part, damage)
    return bike


def disabled(bike):
    return [each.mount for each in bike.weapons if each.disabled]


@pytest.mark.rule("target-matrix-bike")
@pytest.mark.parametrize(
    ("facing", "results"),
    [
        ("front", "2:bodywork 3:front-wheels 4:gun 5:engine 62:fuel 63:rider"),
        (
            "left",
            "2:bodywork 33:front-wheels 34:rear-wheels 41:gun 42:passive 51:fuel 52:engine 6:rider",
        ),
        ("rear", "2:bodywork 3:rear-wheels 4:passive 53:fuel 54:engine 6:rider"),
        ("floor", "2:bodywork 35:front-wheels 36:rear-wheels 41:gun 52:passive 6:rider"),
        ("roof", "1:bodywork 3:bodywork 4:rider 6:rider"),
    ],
)
def test_each_face_of_the_bike_matrix_strikes_its_part(facing, results):
    for faces, part in (result.split(":") for result in results.split()):
        with rolling(*map(int, faces)) as ump:
            assert part_at(ump, unit("bike"), facing) == part


@pytest.mark.rule("target-matrix-bike")
@pytest.mark.parametrize(
    ("facing", "dice", "mount"),
    [
        ("left", (4, 1), "left"),
        ("right", (4, 1), "right"),
        ("front", (4, 1), "left"),
        ("front", (4, 2), "right"),
    ],
)
def test_a_shot_from_the_side_hits_the_near_gun_and_any_other_rolls_for_it(facing, dice, mount):
    bike = unit("outrider")
    with rolling(*dice, 4) as ump:
        critical(ump, bike, facing, 0)
    assert disabled(bike) == [f"{mount}-fairing"]


@pytest.mark.rule("target-matrix-bike")
def test_a_side_hit_in_a_crash_rolls_left_or_right_for_the_gun():
    bike = unit("outrider", speed=20, armour=9)
    with rolling(6, 3, 4, 1, 2, 4, 1) as ump:  # the left facing, a gun, and then the right one
        crash(ump, bike)
    assert disabled(bike) == ["right-fairing"]


@pytest.mark.rule("crit-bike")
@pytest.mark.parametrize(
    ("part", "dice", "figure", "value"),
    [
        ("bodywork", (1, 3), "acceleration", 40),
        ("bodywork", (1, 4), "acceleration", 0),
        ("bodywork", (3,), "fuel_leak", True),
        ("bodywork", (4,), "braking", 20),
        ("bodywork", (6,), "acceleration", 0),
        ("front-wheels", (1,), "braking", 20),
        ("front-wheels", (2, 4), "handling", 5),
        ("rear-wheels", (3, 5), "wheel_lost", True),
        ("rear-wheels", (4,), "split_tyres", 1),
        ("rear-wheels", (5,), "max_speed", 60),
        ("engine", (1, 3), "acceleration", 40),
        ("engine", (1, 4), "acceleration", 0),
        ("engine", (2,), "acceleration", 13),
        ("engine", (3,), "braking", 5),
        ("engine", (5,), "acceleration", 0),
        ("rider", (3,), "skill", 2),
        ("rider", (6,), "no_driver", True),
        ("fuel", (3,), "fuel_leak", True),
    ],
)
def test_each_bike_critical_from_a_plus_2_hit_has_its_effect(part, dice, figure, value):
    assert getattr(strike(part, *dice, damage=2, speed=40), figure) == value


@pytest.mark.rule("crit-bike")
def test_broken_gears_keep_a_bike_within_its_present_speed_factor():
    assert [top_speed(strike("bodywork", 2, speed=mph)) for mph in (40, 41)] == [40, 60]


@pytest.mark.rule("crit-bike")
@pytest.mark.parametrize(
    ("die", "mount"),
    [(2, "left-fairing"), (3, "right-fairing"), (4, "right-fairing"), (5, "passive")],
)
def test_a_severed_link_puts_one_weapon_out_of_action(die, mount):
    assert disabled(strike("bodywork", 5, die)) == [mount]


@pytest.mark.rule("crit-bike")
def test_a_lost_wheel_is_a_crash_at_once_only_above_80():
    assert strike("rear-wheels", 2, 6, damage=1, speed=80).gone is None
    assert strike("rear-wheels", 2, 6, *[1] * 6, damage=1, speed=81, armour=9).gone == "crashed"


@pytest.mark.rule("crit-bike")
@pytest.mark.parametrize(
    ("state", "dice"), [({"wheel_lost": True}, (2, 1)), ({"no_driver": True}, (2,))]
)
def test_a_bike_with_a_lost_wheel_or_no_rider_rolls_on_its_next_move_without_a_test(state, dice):
    ours = [place("bike", 100, 100, speed=40, out_of_control=True, **state), place("bike", 9, 9)]
    bike = seen(arena(ours, dice=dice), 0)
    assert (bike.y, bike.speed, bike.posture, bike.wrecked) == (92, 0, "fallen", True)


@pytest.mark.rule("target-matrix-bike")
def test_an_explosion_on_one_side_rolls_left_or_right_for_the_gun():
    bike = unit("wasp", armour=20)
    # The left tube is destroyed and explodes; its critical is a gun, and then the right one.
    with rolling(4, 1, 5, 1, 6, 4, 1, 2, 4) as ump:
        critical(ump, bike, "left", 0)
    assert disabled(bike) == ["right-fairing"]
