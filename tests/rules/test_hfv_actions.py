"""Crouching, hands and close combat. The pilot's skill is 3, and a Renegade's armour is 3."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet, unit

from hfv.model.orders import Order
from hfv.model.unit import criticals_of
from hfv.rules.shooting.close_combat import kick, punch

GUN = {"left-arm": "autocannon-15mm"}
PUNCH = Order("punch", target=1, side="left")
KICK = Order("kick", target=1)
STEP_ON = Order("step-on", target=1)


def facing(enemy=None, terrain=(), cargo=(), **hfv):
    """An HFV at (100, 100), facing north, whose turn it is."""
    ours = [place("standard-hfv", 100, 100, **hfv)]
    battle = arena(ours, enemy and [enemy], terrain=list(terrain), cargo=list(cargo))
    pass_until(battle, 0)
    return battle


def car(y=91, x=100, **figures):
    return place("renegade", x, y, 180, **figures)


def crate(y=94, hands=1):
    """Its counter is 2 cm square."""
    return {"name": "crate", "at": [100, y], "hands": hands}


@pytest.mark.rule("crouch")
def test_an_hfv_can_crouch_at_0_mph_and_not_at_1():
    assert "only at 0 mph" in facing(speed=1).why_not(Order("crouch"))
    battle = facing()
    do(battle, "crouch")
    assert seen(battle, 0).posture == "crouched"


@pytest.mark.rule("crouch", "rise")
def test_crouching_and_rising_each_take_the_action_of_any_phase():
    battle = facing(place("renegade", 300, 300, speed=60))
    assert "not crouching" in battle.why_not(Order("rise"))
    for phase, action, posture in (
        (1, "pass", "upright"),
        (2, "crouch", "crouched"),
        (3, "rise", "upright"),
    ):
        pass_until(battle, 0)
        assert battle.phase == phase
        do(battle, action)
        assert (seen(battle, 0).posture, battle.acting.id) == (posture, 1)


@pytest.mark.rule("crouch")
def test_a_crouched_hfv_can_fire_but_cannot_move_off():
    battle = facing(car(60), weapons=GUN, posture="crouched")
    assert battle.why_not(Order("shoot", mount="left-arm", target=1)) == ""
    assert "rise first" in battle.why_not(Order("move-off", 5))


@pytest.mark.rule("crouch")
@pytest.mark.parametrize(
    ("design", "y", "speed", "order"),
    [("rifleman", 92, 0, Order("walk", degrees=180, cm=8)), ("bike", 91, 20, Order("pass"))],
)
def test_an_hfv_cannot_crouch_over_a_bike_or_pedestrian(design, y, speed, order):
    battle = arena([place("standard-hfv", 100, 100)], [place(design, 100, y, 180, speed)])
    battle.apply(order, ())
    assert "cannot crouch over" in battle.why_not(Order("crouch"))


@pytest.mark.rule("pick-up")
def test_a_crouched_hfv_picks_up_what_lies_within_2_cm():
    lift = Order("pick-up", item=0, mount="left-hand")
    assert "not crouching" in facing(cargo=[crate(93)]).why_not(lift)
    assert "more than 2 cm" in facing(cargo=[crate(92.8)], posture="crouched").why_not(lift)
    battle = facing(cargo=[crate(93)], posture="crouched")
    battle.apply(lift, ())
    assert (seen(battle, 0).cargo, battle.view().items) == (("crate",), [])


@pytest.mark.rule("pick-up")
@pytest.mark.parametrize(
    ("hands", "mount", "state", "why"),
    [
        (1, "right-hand", {"broken_hands": ("left",)}, ""),
        (1, "left-hand", {"broken_hands": ("left",)}, "it has no working left hand"),
        (1, "left-hand", {"weapons": {"left-hand": "chain-gun"}}, "it has no working left hand"),
        (1, "left-hand", {"weapons": {"left-hand": "combat-laser"}}, "its left hand is full"),
        (1, "left-hand", {"locked_arms": ("left",)}, "its left arm is locked"),
        (2, "both-hands", {}, ""),
        (2, "left-hand", {}, "the crate takes both hands"),
        (2, "both-hands", {"weapons": {"right-hand": "combat-laser"}}, "its right hand is full"),
    ],
)
def test_picking_up_needs_enough_hands_that_are_free_and_work(hands, mount, state, why):
    battle = facing(cargo=[crate(hands=hands)], posture="crouched", **state)
    assert battle.why_not(Order("pick-up", item=0, mount=mount)) == why


@pytest.mark.rule("put-down", "pick-up")
def test_a_weapon_put_down_can_be_picked_up_in_the_other_hand_with_its_ammunition():
    battle = facing(car(60), weapons={"left-hand": "autocannon-15mm"}, posture="crouched")
    do(battle, "shoot", 1, mount="left-hand", target=1)
    pass_until(battle, 0)
    do(battle, "put-down", mount="left-hand")
    assert seen(battle, 0).weapons == ()
    pass_until(battle, 0)
    do(battle, "pick-up", item=battle.view().items[0].id, mount="right-hand")
    assert [(each.mount, each.shots) for each in seen(battle, 0).weapons] == [("right-hand", 7)]


@pytest.mark.rule("put-down")
@pytest.mark.parametrize(
    ("heading", "speed", "spot"), [(0, 0, (100, 97)), (90, 0, (103, 100)), (0, 10, (100, 89))]
)
def test_a_thing_put_down_lands_just_inside_the_front_edge_after_any_advance(heading, speed, spot):
    battle = facing(weapons={"left-hand": "combat-laser"}, heading=heading, speed=speed)
    do(battle, "put-down", mount="left-hand")
    assert [(item.x, item.y) for item in battle.view().items] == [spot]  # it is 2 cm square


@pytest.mark.rule("pick-up")
def test_a_weapon_picked_up_again_has_lost_its_link_and_fires_alone():
    pair = [
        {"mount": f"{side}-hand", "weapon": "machine-gun-6mm", "link": "fists"}
        for side in ("left", "right")
    ]
    battle = facing(car(60), weapons=pair, posture="crouched")
    do(battle, "put-down", mount="left-hand")
    pass_until(battle, 0)
    do(battle, "pick-up", item=battle.view().items[0].id, mount="left-hand")
    pass_until(battle, 0)
    do(battle, "shoot", 1, mount="right-hand", target=1)
    found = {each.mount: (each.link, each.shots) for each in seen(battle, 0).weapons}
    assert found == {"left-hand": ("", 12), "right-hand": ("fists", 11)}


@pytest.mark.rule("put-down")
def test_putting_down_needs_a_held_thing_and_a_usable_arm_but_no_crouch():
    order, laser = Order("put-down", mount="left-hand"), {"left-hand": "combat-laser"}
    assert facing(weapons=laser, speed=20).why_not(order) == ""
    assert "locked" in facing(weapons=laser, locked_arms=("left",)).why_not(order)
    assert "holds nothing" in facing(weapons={"left-hand": "chain-gun"}).why_not(order)


@pytest.mark.rule("physical-combat")
def test_a_blow_comes_after_the_advance_and_bars_firing_for_that_phase_only():
    battle = facing(car(92, 107), speed=40, weapons={"right-arm": "autocannon-15mm"})
    do(battle, "punch", 2, 3, target=1, side="right")
    assert (seen(battle, 0).y, seen(battle, 1).points, battle.acting.id) == (92, 15, 1)

    battle = facing(car(), weapons=GUN)
    do(battle, "punch", 1, target=1, side="right")
    pass_until(battle, 0)
    assert battle.why_not(Order("shoot", mount="left-arm", target=1)) == ""


@pytest.mark.rule("physical-combat")
def test_a_blow_can_be_struck_in_a_phase_without_a_move():
    ours = [place("standard-hfv", 100, 100), place("renegade", 300, 300, speed=40)]
    battle = arena(ours, [car()])
    pass_until(battle, 0, phase=2)
    do(battle, "kick", 2, 1, target=2)
    assert seen(battle, 2).points == 16


@pytest.mark.rule("physical-combat")
def test_an_hfv_that_is_fallen_or_out_of_control_does_not_attack():
    assert {order.action for order in facing(car(), posture="fallen").legal_orders()} == {
        "pass",
        "stand-up",
    }
    ours = [place("standard-hfv", 100, 100, speed=20, out_of_control=True)]
    battle = arena(ours, [car(92, 107)], dice=(1, 1))  # it stays up, and regains control
    assert (battle.acting.id, seen(battle, 1).points) == (1, 18)


@pytest.mark.rule("punch", "kick")
@pytest.mark.parametrize("order", [PUNCH, KICK])
def test_a_blow_reaches_2_cm_and_not_behind_the_centre_line(order):
    assert facing(car(90)).why_not(order) == ""
    assert "more than 2 cm" in facing(car(89.8)).why_not(order)
    assert facing(car(103.5, 107)).why_not(order) == ""
    assert "behind" in facing(car(104, 107)).why_not(order)


@pytest.mark.rule("punch")
@pytest.mark.parametrize(
    ("skill", "mph", "die", "hits"),
    [(3, 0, 2, True), (3, 40, 3, False), (3, 40, 4, True), (6, 0, 1, False), (3, 100, 6, False)],
)
def test_a_punch_lands_on_5_after_skill_and_speed_but_never_on_a_1(skill, mph, die, hits):
    with rolling(die, *[1] * hits) as ump:
        assert punch(ump, unit(skill=skill), "left", unit("renegade", speed=mph)) == hits


@pytest.mark.rule("punch", "crit-hand")
@pytest.mark.parametrize(
    ("state", "damage"),
    [
        ({}, 3),
        ({"broken_hands": ("right",)}, 3),
        ({"broken_hands": ("left",)}, 1),
        ({"weapons": {"left-hand": "chain-gun"}}, 1),
    ],
)
def test_a_punch_is_plus_3_or_plus_1_without_a_working_hand(state, damage):
    target = unit("renegade")
    with rolling(2, 4) as ump:
        punch(ump, unit(**state), "left", target)
    assert target.points == 18 - (4 + damage - 3)


@pytest.mark.rule("punch")
@pytest.mark.parametrize(
    ("design", "dice", "where"),
    [("renegade", (6, 1, 2), "roof"), ("light-hfv", (6, 6, 4), "right-arm")],
)
def test_a_punch_lands_on_a_roof_or_on_an_hfvs_random_location(design, dice, where):
    target = unit(design)
    with rolling(2, *dice) as ump:
        punch(ump, unit(), "left", target)
    assert criticals_of(target)[0].where == where


@pytest.mark.rule("punch")
@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({"posture": "crouched", "weapons": GUN}, ""),
        ({"weapons": {"right-hand": "combat-laser"}, "locked_arms": ("right",)}, ""),
        ({"weapons": {"left-hand": "combat-laser"}}, "its left hand is holding something"),
        ({"weapons": {"both-hands": "siege-laser"}}, "its left hand is holding something"),
        ({"locked_arms": ("left",)}, "its left arm is locked"),
        ({"left_arm_jam": 1}, "its left arm is jammed until the end of turn 1"),
    ],
)
def test_a_punch_needs_a_usable_arm_that_holds_nothing(state, why):
    assert facing(car(), **state).why_not(PUNCH) == why


@pytest.mark.rule("punch")
def test_a_punch_on_a_pedestrian_has_no_penalty_and_is_a_wound_roll():
    target = unit("rifleman")
    with rolling(2, 1) as ump:  # 1 + 3 is a serious wound
        punch(ump, unit(), "left", target)
    assert target.points == 1


@pytest.mark.rule("kick")
@pytest.mark.parametrize(("heading", "where"), [(180, "front"), (0, "rear"), (90, "right")])
def test_a_kick_is_one_plus_4_hit_on_a_vehicles_nearest_facing(heading, where):
    battle = facing(place("interceptor", 100, 92, heading))
    do(battle, "kick", 2, 6, 1, 2, target=1)
    assert (seen(battle, 1).points, seen(battle, 1).criticals) == (18, ((where, "bodywork"),))


@pytest.mark.rule("kick")
@pytest.mark.parametrize(("die", "where"), [(5, "left-leg"), (6, "right-leg")])
def test_a_kick_strikes_an_hfvs_legs(die, where):
    target = unit(id=1)
    with rolling(2, die, 6, 5) as ump:
        kick(ump, unit(), target, "front")
    assert (target.points, criticals_of(target)[0].where) == (35, where)


@pytest.mark.rule("kick")
@pytest.mark.parametrize(("dice", "posture"), [((5,), "upright"), ((6, 3, 1), "fallen")])
def test_a_missed_kick_calls_for_a_fall_check(dice, posture):
    hfv = unit(speed=40)
    with rolling(3, *dice) as ump:
        assert not kick(ump, hfv, unit("renegade", speed=40), "front")
    assert hfv.posture == posture


@pytest.mark.rule("kick", "step-on")
@pytest.mark.parametrize("order", [KICK, STEP_ON])
def test_kicking_and_stepping_need_an_upright_hfv_with_both_legs(order):
    enemy = place("rifleman", 100, 94)
    assert facing(enemy, criticals=["leg-frozen"]).why_not(order) == ""
    assert "upright" in facing(enemy, posture="crouched").why_not(order)
    assert "destroyed leg" in facing(enemy, criticals=["leg-destroyed"]).why_not(order)


@pytest.mark.rule("step-on")
def test_a_pedestrian_within_2_cm_who_is_stepped_on_dies_with_no_roll():
    assert "more than 2 cm" in facing(place("rocketeer", 100, 92.8)).why_not(STEP_ON)
    battle = facing(place("rocketeer", 100, 93, points=9))
    do(battle, "step-on", target=1)
    assert seen(battle, 1).gone == "killed"


@pytest.mark.rule("step-on", "punch")
def test_an_object_up_to_4_ft_high_takes_kick_damage_but_a_vehicle_is_never_stepped_on():
    def before(feet):
        piece = {"kind": "crate", "at": [100, 93], "height-ft": feet, "damage": 20, "armour": 2}
        return facing(terrain=[piece])

    assert "never stepped on" in facing(car()).why_not(STEP_ON)
    assert "over 4 ft" in before(4.5).why_not(Order("step-on", target=2))
    battle = before(4)
    assert "not punched" in battle.why_not(Order("punch", target=2, side="left"))
    do(battle, "step-on", 3, target=2)
    assert sheet(battle, 2).points == 20 - (3 + 4 - 2)


@pytest.mark.rule("step-on")
def test_a_pedestrian_who_makes_its_saving_roll_cannot_be_stepped_on_until_the_next_turn():
    ours = [place("standard-hfv", 100, 100, speed=8)]
    battle = arena(ours, [place("rifleman", 100, 90), place("renegade", 300, 300, speed=40)])
    pass_until(battle, 0)
    do(battle, "brake", 2, mph=8)
    pass_until(battle, 0, phase=2)
    assert "safe for this turn" in battle.why_not(STEP_ON)
    pass_until(battle, 0, turn=2)
    assert battle.why_not(STEP_ON) == ""


@pytest.mark.rule("step-on")
def test_walking_under_a_stationary_hfv_takes_no_roll_and_gives_no_safety():
    battle = arena([place("standard-hfv", 100, 100)], [place("rifleman", 100, 92)])
    do(battle, "walk", degrees=180, cm=6)
    assert battle.why_not(STEP_ON) == ""
