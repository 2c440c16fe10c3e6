"""Locations and criticals. A Standard HFV has armour 5, 40 points and optimum control 4."""

import pytest
from harness import arena, do, part_at, pass_until, place, rolling, seen, unit

from hfv.model.facts import Shot
from hfv.model.orders import Order
from hfv.model.unit import criticals_of
from hfv.narration.conditions import conditions
from hfv.rules.characteristics import acceleration, braking, is_immobile, top_speed
from hfv.rules.damage.criticals import critical
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import lose_points
from hfv.rules.moving.falls import why_it_can_never_stand
from hfv.rules.shooting.firing import fire
from hfv.rules.shooting.weapons import why_unusable

BODY = 3  # on the die for a hit's location
FALLS = 6, BODY, 1  # a failed fall check at speed factor 2, and a harmless landing
GUN = "autocannon-15mm"  # +3 damage, +1 accuracy
BODY_MOUNTS = ("left-shoulder", "right-shoulder", "left-body", "right-body")


def strike(hfv, where, *dice, turn=1):
    """One critical, which must use exactly these dice."""
    with rolling(*dice, turn=turn) as ump:
        critical(ump, hfv, where, 0)
    return hfv


def usable(hfv, turn):
    return [each.mount for each in hfv.weapons if not why_unusable(hfv, each, turn)]


def pace(hfv):
    return top_speed(hfv), acceleration(hfv), braking(hfv)


@pytest.mark.rule("target-locations")
@pytest.mark.parametrize(
    ("firer", "spaces", "posture", "where"),
    [
        ("stock-basic", 2, "upright", "left-leg"),
        ("outrider", 2, "upright", "left-leg"),
        ("stock-basic", 3, "upright", "left-arm"),
        ("stock-basic", 1, "crouched", "left-arm"),
        ("stock-basic", 1, "fallen", "left-arm"),
        ("cadet", 1, "upright", "left-arm"),
        ("rifleman", 1, "upright", "left-arm"),
    ],
)
def test_only_a_ground_vehicle_within_2_spaces_of_an_upright_hfv_is_kept_to_the_legs(
    firer, spaces, posture, where
):
    hfv = unit(id=1, posture=posture)
    with rolling(5, 5, 6, 5) as ump:
        fire(ump, unit(firer), 0, hfv, Shot(spaces))
    assert criticals_of(hfv)[0].where == where


@pytest.mark.rule("target-locations", "aimed-shot")
@pytest.mark.parametrize(("y", "may_aim"), [(124, False), (124.5, True)])
def test_a_car_may_aim_only_from_beyond_16_cm(y, may_aim):
    battle = arena([place("stock-basic", 100, y + 8, speed=20)], [place("standard-hfv", 100, 100)])
    assert battle.why_not(Order("shoot", mount="hood", target=1)) == ""
    for aim in ("body", "left-leg"):
        assert (battle.why_not(Order("shoot", mount="hood", target=1, aim=aim)) == "") == may_aim


@pytest.mark.rule("aimed-shot")
def test_an_aimed_shot_is_at_minus_1_and_needs_no_roll_for_its_location():
    firer, hfv = unit(weapons={"left-arm": GUN}), unit(id=1)
    with rolling(4, BODY, 1, 4, 5, 6, 6) as ump:
        assert fire(ump, firer, 0, hfv, Shot(5))
        assert not fire(ump, firer, 0, hfv, Shot(5, aim="right-arm"))
        assert fire(ump, firer, 0, hfv, Shot(5, aim="right-arm"))
    assert hfv.locked_arms == ("right",)


@pytest.mark.rule("hit-location")
@pytest.mark.parametrize(
    ("allowed", "locations"),
    [
        ("anywhere", ["left-leg", "right-leg", "body", "body", "left-arm", "right-arm"]),
        ("legs", ["left-leg", "right-leg"] * 3),
    ],
)
def test_each_face_of_the_die_has_its_location(allowed, locations):
    with rolling(1, 2, 3, 4, 5, 6) as ump:
        assert [locate(ump, unit(), allowed) for _ in range(6)] == locations


@pytest.mark.rule("hit-location")
def test_an_explosion_inside_an_hfv_strikes_the_body():
    # The pod is destroyed and explodes for +8; a natural 6 then holes the fuel tank.
    hfv = strike(unit(weapons={"left-leg": "missile-pod"}), "left-leg", 1, 5, 1, 6, 5, 5, 1)
    assert (hfv.points, criticals_of(hfv)[1].where) == (31, "body")


@pytest.mark.rule("target-matrix-hfv")
@pytest.mark.parametrize(
    ("where", "dice", "parts"),
    [
        (
            "body",
            (1, 2, 3, 4, 5, 4, 5, 5, 6),
            "bodywork bodywork controls weapon engine fuel pilot",
        ),
        ("left-arm", range(1, 7), "weapon weapon hand arm-jam arm-jam arm-locked"),
        ("right-leg", range(1, 7), "weapon weapon leg-frozen hip foot leg-destroyed"),
    ],
)
def test_each_face_of_the_matrix_strikes_its_part(where, dice, parts):
    with rolling(*dice) as ump:
        assert [part_at(ump, unit(), where) for _ in parts.split()] == parts.split()


@pytest.mark.rule("target-matrix-hfv")
@pytest.mark.parametrize(("die", "mount"), list(enumerate((0, 0, 1, 1, 2, 3), 1)))
def test_a_body_weapon_and_a_severed_link_use_the_same_bracket(die, mount):
    for dice in ((4, die, 4), (1, 5, die)):
        hfv = strike(unit(weapons=dict.fromkeys(BODY_MOUNTS, GUN)), "body", *dice)
        assert set(BODY_MOUNTS) - set(usable(hfv, 1)) == {BODY_MOUNTS[mount]}


@pytest.mark.rule("target-matrix-hfv")
@pytest.mark.parametrize(
    ("where", "dice", "left"),
    [
        ("left-arm", (1, 1, 4), ["left-leg", "both-hands"]),
        ("left-arm", (1, 2, 4), ["left-leg", "left-arm"]),
        ("right-arm", (1, 4), ["left-leg", "left-arm"]),
        ("left-leg", (1, 4), ["left-arm", "both-hands"]),
        ("right-leg", (1,), ["left-leg", "left-arm", "both-hands"]),
    ],
)
def test_a_limbs_weapon_is_picked_evenly_and_an_empty_limb_wastes_the_critical(where, dice, left):
    hfv = unit(weapons={"left-leg": GUN, "left-arm": GUN, "both-hands": "siege-laser"})
    assert usable(strike(hfv, where, *dice), 1) == left


@pytest.mark.rule("target-matrix-hfv", "crit-hand")
def test_a_3_on_the_arm_strikes_a_weapon_built_on_in_place_of_the_hand():
    hfv = strike(unit(weapons={"left-hand": "siege-laser"}), "left-arm", 3, 4)
    assert (hfv.weapons[0].disabled, hfv.broken_hands) == (True, ())


@pytest.mark.rule("crit-hand")
@pytest.mark.parametrize(
    ("mount", "weapon", "drops"),
    [
        ("left-hand", GUN, True),
        ("both-hands", "siege-laser", True),
        ("right-hand", GUN, False),
        ("left-arm", GUN, False),
    ],
)
def test_a_damaged_hand_drops_what_it_held(mount, weapon, drops):
    hfv = strike(unit(weapons={mount: weapon}), "left-arm", 3)
    assert (hfv.broken_hands, len(hfv.dropped), len(hfv.weapons)) == (("left",), drops, not drops)


@pytest.mark.rule("crit-hand")
def test_a_two_handed_weapon_lies_where_it_fell_and_one_hand_cannot_lift_it():
    battle = arena(
        [
            place(
                "standard-hfv", 100, 100, weapons={"both-hands": "siege-laser"}, posture="crouched"
            )
        ],
        [place("stock-basic", 100, 140, speed=20)],
    )
    do(battle, "shoot", 6, 6, 3, mount="hood", target=0, aim="left-arm")
    assert [item.name for item in battle.view().items] == ["siege laser"]
    assert "no working left" in battle.why_not(Order("pick-up", item=0, mount="both-hands"))
    assert "both hands" in battle.why_not(Order("pick-up", item=0, mount="right-hand"))


@pytest.mark.rule("crit-controls")
def test_each_controls_critical_costs_1_handling_before_its_fall_check():
    hfv = strike(unit(speed=40, skill=1), "body", 3, 4)  # 4 + 2 - 3
    assert (hfv.handling, hfv.posture) == (3, "upright")
    strike(hfv, "body", 3, 4, BODY, 1)  # 4 + 2 - 2
    assert (hfv.handling, hfv.posture) == (2, "fallen")


@pytest.mark.rule("crit-foot")
def test_each_foot_critical_costs_1_handling_and_brings_no_check():
    hfv = unit(speed=40)
    assert [strike(hfv, "left-leg", 5).handling for _ in range(2)] == [3, 2]


def armed():
    return unit(weapons={"left-arm": GUN, "right-arm": GUN, "both-hands": "siege-laser"})


@pytest.mark.rule("crit-arm-jam")
def test_a_jam_stops_that_arm_and_the_two_handed_weapon_for_this_turn_and_the_next():
    hfv = strike(armed(), "left-arm", 4, turn=3)
    assert usable(hfv, 3) == usable(hfv, 4) == ["right-arm"]
    assert len(usable(hfv, 5)) == 3


@pytest.mark.rule("crit-arm-jam")
def test_a_second_jam_restarts_the_time():
    hfv = strike(strike(armed(), "right-arm", 4, turn=3), "right-arm", 5, turn=4)
    assert (usable(hfv, 5), len(usable(hfv, 6))) == (["left-arm"], 3)


@pytest.mark.rule("crit-arm-locked")
def test_a_locked_arm_is_useless_for_good_but_nothing_on_it_is_destroyed():
    hfv = strike(armed(), "left-arm", 6)
    assert usable(hfv, 1) == usable(hfv, 99) == ["right-arm"]
    assert hfv.weapons == armed().weapons


@pytest.mark.rule("crit-leg-frozen")
@pytest.mark.parametrize(
    ("mph", "dice", "after"),
    [(41, (5,), ("upright", 20)), (42, (4,), ("upright", 21)), (42, (5, BODY, 1), ("fallen", 10))],
)
def test_a_frozen_leg_halves_the_speed_rounding_down_then_checks_at_adverse_control(
    mph, dice, after
):
    hfv = strike(unit("light-hfv", speed=mph), "left-leg", 3, *dice)
    assert (hfv.posture, hfv.speed) == after
    assert (pace(hfv), hfv.handling, conditions(hfv, 1)[-1]) == ((45, 15, 10), 4, "leg frozen")


@pytest.mark.rule("crit-hip")
def test_each_hip_critical_costs_5_mph_and_half_the_acceleration_and_brings_a_check():
    hfv = strike(unit("light-hfv", speed=30), "left-leg", 4, 5)
    assert (pace(hfv), hfv.posture) == ((40, 7, 10), "upright")
    strike(hfv, "left-leg", 4, *FALLS)
    assert (pace(hfv), hfv.posture) == ((35, 3, 10), "fallen")


@pytest.mark.rule("crit-hip")
def test_an_hfv_left_above_its_new_maximum_coasts_down_to_it():
    battle = arena(
        [place("standard-hfv", 100, 100, speed=40)], [place("stock-basic", 100, 140, speed=41)]
    )
    do(battle, "shoot", 6, 6, 4, 1, mount="hood", target=0, aim="left-leg")
    assert seen(battle, 0).speed == 40
    pass_until(battle, 1, turn=2)
    assert seen(battle, 0).speed == 35


@pytest.mark.rule("crit-leg-destroyed")
@pytest.mark.parametrize(("dice", "after"), [((5,), ("upright", 5)), (FALLS, ("fallen", 20))])
def test_a_destroyed_leg_checks_at_the_old_speed_and_if_it_stays_up_slows_at_once(dice, after):
    hfv = strike(unit(speed=40), "left-leg", 6, *dice)
    assert (hfv.posture, hfv.speed) == after


@pytest.mark.rule("crit-leg-destroyed")
@pytest.mark.parametrize(
    ("figures", "after"),
    [({}, (5, 2, 5)), ({"max_speed": 4, "acceleration": 1, "braking": 3}, (4, 1, 3))],
)
def test_a_destroyed_legs_figures_are_caps_that_raise_nothing(figures, after):
    assert pace(strike(unit(**figures), "left-leg", 6, 1)) == after


@pytest.mark.rule("crit-leg-destroyed")
def test_later_damage_comes_off_the_figures_beneath_the_caps():
    hfv = strike(strike(unit(), "left-leg", 6, 1), "right-leg", 4, 1)
    with rolling() as ump:
        lose_points(ump, hfv, 11)
    assert (hfv.max_speed, hfv.acceleration, pace(hfv)) == (25, 3, (5, 2, 5))


@pytest.mark.rule("crit-leg-destroyed")
def test_the_same_leg_again_brings_only_the_check():
    hfv = strike(strike(unit(speed=5), "left-leg", 6, 1), "left-leg", 6, 1)
    assert (hfv.speed, pace(hfv), is_immobile(hfv)) == (5, (5, 2, 5), False)


@pytest.mark.rule("crit-leg-destroyed")
def test_with_both_legs_gone_an_hfv_stays_up_and_fires_but_can_never_move_or_stand():
    hfv = unit(weapons={"left-arm": GUN}, speed=20)
    strike(strike(hfv, "left-leg", 6, 1), "right-leg", 6, 1)
    assert (hfv.posture, hfv.speed, is_immobile(hfv)) == ("upright", 0, True)
    assert usable(hfv, 1) == ["left-arm"]
    with rolling() as ump:
        assert why_it_can_never_stand(ump, hfv) == "both its legs are destroyed"


@pytest.mark.rule("target-matrix-hfv")
def test_an_arm_with_a_weapon_for_a_hand_jams_like_any_other():
    hfv = strike(unit(weapons={"left-hand": "siege-laser"}), "left-arm", 4)
    assert (usable(hfv, 2), usable(hfv, 3)) == ([], ["left-hand"])
