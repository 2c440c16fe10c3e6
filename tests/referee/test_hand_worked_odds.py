"""Each expected fraction is worked out from the rules, as its comment shows."""

from fractions import Fraction as F

import pytest

import hfv
from hfv.catalogue.designs import Design, Fitting


def outcomes(check, **flags):
    odds = hfv.check_odds(check, **flags)
    assert odds.exact
    assert sum(odds.outcomes.values()) == 1
    return {name: str(chance) for name, chance in odds.outcomes.items()}


@pytest.mark.rule("fall-check")
@pytest.mark.parametrize(
    ("flags", "falls"),
    [
        ({"speed": 20}, "0"),  # 6 + 1 - 4 = 3
        ({"speed": 21}, "1/6"),  # d6 + 2 - 4 >= 4 on a 6
        ({"speed": 45}, "1/3"),
        ({"speed": 45, "skill": 5}, "1/6"),  # optimum control is the better of the two
        ({"speed": 45, "adverse": True}, "1/2"),  # and adverse the worse: d6 + 3 - 3
        ({"speed": 120, "handling": 1, "skill": 1}, "1"),
    ],
)
def test_an_hfv_falls_on_4_or_more(flags, falls):
    assert outcomes("fall", **flags) == {"stays-up": str(1 - F(falls)), "falls": falls}


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(
    ("flags", "stands"),
    [
        ({"options": {"stand-roll": "add"}}, "1"),  # undamaged, so no roll
        ({"damaged": True}, "1"),  # 6 - 4 = 2
        ({"damaged": True, "handling": 1, "skill": 1}, "2/3"),
        ({"hip": True}, "2/3"),  # d6 - 4 + 3 <= 3
        ({"leg_frozen": True}, "5/6"),
        ({"hip": True, "leg_destroyed": True}, "1/6"),
        ({"hip": True, "leg_destroyed": True, "leg_frozen": True}, "0"),
        ({"damaged": True, "options": {"stand-roll": "add"}}, "0"),
        ({"damaged": True, "handling": 2, "skill": 1, "options": {"stand-roll": "add"}}, "1/6"),
        ({"handling": 0}, "0"),  # standing needs handling above 0
    ],
)
def test_an_hfv_stands_on_3_or_less(flags, stands):
    assert outcomes("stand", **flags) == {"stands": stands, "stays-down": str(1 - F(stands))}


@pytest.mark.rule("hazard-roll", "panic-brake")
@pytest.mark.parametrize(
    ("speed", "braking", "expected"),
    [
        (50, 0, ["1", "0", "0"]),
        (62, 30, ["1/3", "2/3", "0"]),  # d6 + 2 - 4 runs from -1 to 4
        (62, 10, ["1/3", "1/3", "1/3"]),  # totals of 3 and 4 need 15 and 20 of braking
        (90, 40, ["0", "2/3", "1/3"]),  # d6 + 4 - 4
    ],
)
def test_a_hazard_total_of_1_to_4_needs_5_mph_of_braking_a_point(speed, braking, expected):
    found = outcomes("hazard", speed=speed, limit=50, braking=braking)
    assert found == dict(zip(["ok", "panic-brake", "control-lost"], expected, strict=True))


@pytest.mark.rule("hfv-control-test")
def test_an_hfv_makes_a_fall_check_before_its_control_test():
    # It stays up 2/3 of the time; then d6 + 3 - 3 regains on 1, and falls on 6.
    assert outcomes("control", speed=45) == {
        "regains": "1/9",
        "skids-regains": "2/9",
        "skids": "2/9",
        "falls": "4/9",
    }


@pytest.mark.rule("control-loss-test")
def test_a_car_spins_on_6_or_7_and_rolls_on_8():
    expected = {"regains": "0", "skids-regains": "1/6", "skids": "1/3", "spins": "1/3"}
    assert outcomes("control", speed=100, car=True) == expected | {"rolls": "1/6"}  # d6 + 5 - 3


@pytest.mark.rule("bike-through")
@pytest.mark.parametrize(("mph", "passes"), [(0, "1"), (10, "5/6"), (11, "2/3"), (45, "1/6")])
def test_a_bike_with_handling_6_passes_on_0_or_less(mph, passes):
    assert outcomes("bike-through", hfv_speed=mph) == {"passes": passes, "rams": str(1 - F(passes))}


@pytest.mark.rule("pedestrian-through")
@pytest.mark.parametrize(("mph", "dies"), [(0, "0"), (5, "1/6"), (35, "1/2"), (90, "5/6")])
def test_a_pedestrian_always_dies_on_a_1_and_lives_on_a_6(mph, dies):
    assert outcomes("pedestrian-through", hfv_speed=mph)["dies"] == dies


@pytest.mark.rule("target-matrix-hfv")
@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("body", "bodywork 1/3 controls 1/6 weapon 1/6 engine 1/9 fuel 1/18 pilot 1/6"),
        ("arm", "weapon 1/3 hand 1/6 arm-jam 1/3 arm-locked 1/6"),
        ("leg", "weapon 1/3 leg-frozen 1/6 hip 1/6 foot 1/6 leg-destroyed 1/6"),
    ],
)
def test_a_critical_lists_all_thirteen_parts(location, expected):
    found = outcomes("critical", location=location)
    assert len(found) == 13
    assert (
        " ".join(f"{part} {chance}" for part, chance in found.items() if chance != "0") == expected
    )


def test_an_aimed_shot_at_an_empty_arm_has_no_cascade():
    # d6 + 2 - 1 >= 6 hits; then d6 + 1 - 6 does a point on a 6.
    odds = hfv.check_odds(
        "shot", weapon="machine-gun-6mm", range=9, aim="left-arm", target="heavy-hfv"
    )
    assert (odds.hit, odds.critical, odds.falls, odds.destroyed) == (F(1, 3), F(1, 18), 0, 0)
    assert odds.damage == {0: F(17, 18), 1: F(1, 18)}


def test_a_car_at_close_range_hits_the_legs_and_may_topple_a_runner():
    odds = hfv.check_odds(
        "shot", weapon="chain-gun", range=2, firer="car", target="light-hfv", target_speed=45
    )
    # Hip and destroyed leg: d6 + 3 - 4. Frozen leg: d6 + 2 - 3 at 22 mph. All fall on 5 or 6.
    assert odds.falls == F(5, 6) * F(1, 6) * F(3, 6) * F(1, 3)


def test_a_target_never_loses_more_than_it_has():
    # Hits on 2+; d6 + 5 - 3 is 3 or more, and it has 4 left.
    odds = hfv.check_odds("shot", weapon="chain-gun", range=1, target="renegade", target_lost=14)
    assert odds.damage == {0: F(1, 6), 3: F(5, 36), 4: F(25, 36)}
    assert odds.destroyed == F(25, 36)


def test_old_criticals_and_lost_points_cost_handling_but_are_not_new():
    flags = {"rammer": "renegade", "speed": 20, "kind": "shunt", "target": "standard-hfv"}
    # Within one speed factor a shunt does no hits, which leaves only the fall check at 5 mph.
    flags |= {"target_speed": 5}
    assert hfv.check_odds("ram", **flags).falls == 0  # 6 + 1 - 4
    for harm in ({"target_critical": ["foot"]}, {"target_lost": 11}):
        odds = hfv.check_odds("ram", **flags, **harm)
        assert (odds.falls, odds.critical) == (F(1, 6), F(1, 36))  # 6 + 1 - 3; the fall's hit


def test_a_shunt_that_cannot_catch_up_does_nothing():
    odds = hfv.check_odds(
        "ram", rammer="renegade", speed=30, kind="shunt", target="interceptor", target_speed=30
    )
    assert (odds.hit, odds.damage) == (0, {0: 1})


def test_an_interceptor_at_80_does_four_hits_at_plus_4():
    odds = hfv.check_odds("ram", rammer="interceptor", speed=80, target="heavy-hfv")
    assert (odds.exact, odds.hit, odds.critical) == (True, 1, 1 - F(5, 6) ** 4)
    assert odds.damage[0] == F(1, 3) ** 4  # d6 + 4 - 6, and 6 + 0 - 4 cannot fall


def test_a_ram_of_six_hits_is_exact():
    odds = hfv.check_odds("ram", rammer="interceptor", speed=80, target="picket", target_speed=40)
    assert odds.exact
    assert sum(odds.damage.values()) == 1
    assert min(odds.damage) == 12  # six 1s, each 1 + 6 - 5


@pytest.mark.parametrize("check", ["punch", "kick"])
def test_a_blow_lands_on_5_after_skill_and_the_targets_speed_factor(check):
    assert hfv.check_odds(check, target="renegade", target_speed=30, skill=2).hit == F(1, 3)
    assert hfv.check_odds(check, target="renegade", skill=6).hit == F(5, 6)


def test_a_shot_past_the_weapons_range_cannot_hit():
    assert hfv.check_odds("shot", weapon="chain-gun", range=17, target="bike").hit == 0


def test_a_design_object_has_the_odds_of_its_explosive_weapon():
    design = Design(name="Mine", chassis="Heavy HFV", weapons=(Fitting("left-arm", "missile-pod"),))
    odds = hfv.check_odds("shot", weapon="rifle", range=1, aim="left-arm", target=design)
    # Hit 5/6, natural 6, weapon 2/6, destroyed 2/6, explodes 1/2.
    assert sum(chance for lost, chance in odds.damage.items() if lost > 1) == F(5, 648)
