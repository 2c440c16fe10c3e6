"""The systems that help to hit, and those that soften being hit."""

import pytest
from harness import rolling, unit
from outfits import fitted, lost, rolls, ruled

from hfv.model.facts import Hit, Shot
from hfv.model.unit import criticals_of
from hfv.rules.damage.criticals import strike_part
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.control import roll_over
from hfv.rules.rams.impacts import take_impact
from hfv.rules.shooting.close_combat import kick, punch
from hfv.rules.shooting.firing import hit_roll

LAUNCHER = "grenade-launcher-40mm"  # its accuracy is 0


def least_to_hit(firer, shot, book=None):
    for face in range(1, 7):
        with rolling(face, book=book) as ump:
            if hit_roll(ump, firer, firer.weapons[0], unit(), shot):
                return face
    return None


@pytest.mark.rule("turret-computer")
@pytest.mark.parametrize(
    ("mount", "spaces", "face"), [("turret", 6, 4), ("turret", 7, 3), ("roof", 7, 6)]
)
def test_a_turret_computer_adds_one_and_two_past_range_six(mount, spaces, face):
    firer = fitted("interceptor", "turret-computer", gun=(mount, LAUNCHER))
    assert least_to_hit(firer, Shot(spaces)) == face


@pytest.mark.rule("fire-computer")
@pytest.mark.parametrize(("systems", "face"), [((), 5), (("fire-computer",), 4)])
def test_a_fire_computer_aims_for_nothing(systems, face):
    firer = fitted("light-hfv", *systems, gun=("left-body", LAUNCHER))
    assert least_to_hit(firer, Shot(4, aim="body")) == face
    assert least_to_hit(firer, Shot(4)) == 4


@pytest.mark.rule("piston-fist")
@pytest.mark.parametrize(
    ("side", "broken", "damage"), [("right", (), 6), ("left", (), 3), ("right", ("right",), 1)]
)
def test_a_piston_fist_adds_three_to_its_own_arm_until_it_is_broken(side, broken, damage):
    hfv, car = fitted("light-hfv", "piston-fist", broken_hands=broken), unit("renegade")
    with rolling(6, 4) as ump:
        punch(ump, hfv, side, car)
    assert lost(car) == 4 + damage - 3


@pytest.mark.rule("system-saves")
@pytest.mark.parametrize("face", range(1, 7))
def test_reinforced_tyres_cancel_a_wheel_critical_on_an_even_roll(face):
    car = fitted("renegade", "reinforced-tyres")
    with rolling(6, 3, face, *[1] * (face % 2)) as ump:
        take_hits(ump, car, Hit(0, "front", cause="shot"))
    assert rolls(ump)[2] == "Reinforced tyres"
    assert (lost(car), len(criticals_of(car))) == (3, face % 2)
    assert car.braking == (15 if face % 2 else 30)


@pytest.mark.rule("reinforced-tyres")
@pytest.mark.rule("system-saves")
def test_they_save_against_spikes_and_guard_nothing_else():
    car = fitted("renegade", "reinforced-tyres")
    with rolling(2, 6, 1, 2) as ump:
        strike_part(ump, car, "floor", "rear-wheels", 0)
        take_hits(ump, car, Hit(0, "front"))
    assert [each.part for each in criticals_of(car)] == ["bodywork"]


@pytest.mark.rule("leg-guards")
@pytest.mark.parametrize(
    ("cause", "where", "guarded"),
    [
        ("ram", "left-leg", True), ("mine", "right-leg", True), ("kick", "left-leg", True),
        ("shot", "left-leg", False), ("fall", "left-leg", False), ("ram", "left-arm", False),
    ],
)  # fmt: skip
def test_leg_guards_are_for_rams_mines_and_kicks_on_the_legs(cause, where, guarded):
    hfv = fitted("light-hfv", "leg-guards")
    with rolling(6, 5, *[2] * guarded) as ump:
        take_hits(ump, hfv, Hit(0, where, cause=cause))
    assert bool(criticals_of(hfv)) != guarded


def test_real_rams_and_kicks_meet_leg_guards():
    hfv = fitted("light-hfv", "leg-guards")
    with rolling(1, 6, 5, 2, 6, 1, 6, 5, 4) as ump:
        take_impact(ump, hfv, "legs", 1, 0)
        kick(ump, unit(), hfv, "front")
    assert (rolls(ump).count("Leg guards"), criticals_of(hfv)) == (2, [])


@pytest.mark.rule("passenger-cage")
@pytest.mark.parametrize(("chassis", "where"), [("renegade", "front"), ("light-hfv", "body")])
@pytest.mark.parametrize(("faces", "skill"), [((2,), 3), ((1, 3), 2)])
def test_a_passenger_cage_guards_a_driver_or_pilot(chassis, where, faces, skill):
    target = fitted(chassis, "passenger-cage")
    with rolling(6, 6, *faces) as ump:
        take_hits(ump, target, Hit(0, where, cause="shot"))
    assert target.skill == skill


@pytest.mark.rule("system-saves")
def test_a_passenger_cage_counts_when_the_wreck_blows_up():
    car = fitted("renegade", "passenger-cage", points=1)
    with rolling(5, 1, 2) as ump:
        take_hits(ump, car, Hit(0, "front"))
    assert (car.exploded, rolls(ump)[-1]) == (True, "Passenger cage")


@pytest.mark.rule("crash-suppression")
@pytest.mark.parametrize(
    ("saves", "skill"), [((2, 2), 3), ((1, 2, 4), 3), ((1, 2, 5, 3), 2)], ids=str
)
def test_crash_suppression_needs_the_speed_factor_and_then_the_cage_has_a_try(saves, skill):
    car = fitted("interceptor", "crash-suppression", "passenger-cage", speed=80)
    car.out_of_control = True
    with rolling(6, 6, 6, *saves, 1, 1, 1) as ump:  # four hits, the first on the driver
        roll_over(ump, car)
    assert car.skill == skill


def test_crash_suppression_is_no_help_against_a_shot():
    car = fitted("interceptor", "crash-suppression")
    with rolling(6, 6, 3) as ump:
        take_hits(ump, car, Hit(0, "front", cause="shot"))
    assert car.skill == 2


@pytest.mark.rule("crash-bars")
@pytest.mark.parametrize(
    ("cause", "where", "points"),
    [
        ("ram", "left", 2), ("roll", "right", 2), ("crash", "side", 2),
        ("shot", "left", 4), ("ram", "front", 4),
    ],
)  # fmt: skip
def test_crash_bars_take_two_off_a_knock_on_the_side(cause, where, points):
    bike = fitted("bike", "crash-bars")
    with rolling(3) as ump:
        take_hits(ump, bike, Hit(3, where, cause=cause))
    assert lost(bike) == points


def test_a_new_system_made_of_the_same_parts_works():
    effects = [{"waive": "smoke"}, {"modify": "hit-roll", "by": 1}]
    radar = {"name": "radar", "fits": {"hfv": {"cost": 1}}, "effects": effects}
    book = ruled({"systems": {"radar": radar}})
    firer = fitted("light-hfv", "radar", gun=("left-body", LAUNCHER), book=book)
    assert least_to_hit(firer, Shot(5, smoke=2), book) == 4
