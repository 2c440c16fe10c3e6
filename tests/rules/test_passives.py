import pytest
from harness import do, pass_until, place, rolling, seen, sheet
from motoring import at, car, limits, refusal, road, with_weapon

from hfv.rules.condition import set_speed
from hfv.rules.shooting.passives import lay, why_not_lay

LAYER = {"mount": "passive"}


def layer(kind, speed=20, *others, **plan):
    return road(speed, *others, weapons={"passive": f"{kind}-layer"}, **plan)


def over(*kinds, speed=60, **plan):
    """A car about to drive onto these markers."""
    return road(speed, markers=[at(kind, 100, 90) for kind in kinds], **plan)


def markers(battle, side="A"):
    return [(marker.kind, marker.x, marker.y) for marker in battle.view(side).markers]


def shots(battle):
    return sheet(battle, 0).weapons[0].shots


@pytest.mark.rule("passive-lay")
@pytest.mark.parametrize(
    ("name", "kind", "left"),
    [("oil", "oil", 11), ("mine", "mines", 5), ("spike", "spikes", 11), ("smoke", "smoke", 19)],
)
def test_a_marker_goes_right_behind_after_the_move_face_down_unless_smoke(name, kind, left):
    battle = layer(name)
    do(battle, "lay", **LAYER)
    assert (markers(battle), shots(battle)) == ([(kind, 100, 100)], left)
    assert markers(battle, "B") == [("smoke" if kind == "smoke" else None, 100, 100)]


@pytest.mark.rule("passive-lay", "passive-hit")
@pytest.mark.parametrize(
    ("x", "y", "touched"),
    [(104, 90, False), (103.9, 90, True), (100, 84, False), (100, 84.1, True)],
)
def test_a_marker_is_8_cm_by_4_and_is_turned_over_when_a_zone_touches_it(x, y, touched):
    battle = road(20, markers=[at("oil", x, y)])
    do(battle, "pass")
    assert (markers(battle)[0][0] == "oil", seen(battle, 0).handling == 3) == (touched, touched)


@pytest.mark.rule("passive-lay")
@pytest.mark.parametrize(("name", "allowed"), [("oil", False), ("mine", False), ("smoke", True)])
def test_only_smoke_is_laid_in_a_phase_without_a_move(name, allowed):
    battle = layer(name, 0)
    pass_until(battle, 0)
    assert (refusal(battle, "lay", **LAYER) == "") == allowed


@pytest.mark.rule("passive-lay")
def test_markers_may_stack():
    battle = layer("smoke", 0)
    for _ in range(2):
        pass_until(battle, 0)
        do(battle, "lay", **LAYER)
    assert markers(battle) == [("smoke", 100, 108)] * 2


@pytest.mark.rule("dummy")
def test_a_dummy_costs_no_ammunition_and_the_enemy_cannot_tell_it_from_the_real_thing():
    real, bluff = layer("mine"), layer("mine")
    do(real, "lay", **LAYER)
    do(bluff, "dummy", **LAYER)
    assert (markers(bluff), shots(bluff)) == ([("dummy", 100, 100)], 6)
    assert bluff.view("B").markers == real.view("B").markers
    assert bluff.view("B").units == real.view("B").units
    assert bluff.events_seen_by("B") == real.events_seen_by("B")


@pytest.mark.rule("dummy")
def test_a_dummy_needs_a_passive_weapon_though_it_may_be_empty():
    assert refusal(road(20, weapons={"hood": "chain-gun"}), "dummy", mount="hood")
    empty = with_weapon(car(20, {"passive": "oil-layer"}), shots=0)
    assert why_not_lay(empty, empty.weapons[0], "dummy", 1, moving=True) == ""
    assert why_not_lay(empty, empty.weapons[0], "lay", 1, moving=True)


@pytest.mark.rule("dummy")
def test_a_dummy_does_nothing_and_goes_when_it_is_turned_over():
    battle = over("dummy", speed=100)
    do(battle, "pass")
    assert (markers(battle), seen(battle, 0).points) == ([], 18)


def locked(name, speed=20, *others, **plan):
    battle = layer(name, speed, *others, **plan)
    pass_until(battle, 0)
    do(battle, "lock-on", **LAYER)
    pass_until(battle, 0)
    return battle


@pytest.mark.rule("lock-on")
@pytest.mark.parametrize(("name", "full"), [("oil", 12), ("smoke", 20)])
def test_a_locked_layer_fires_after_every_move_and_leaves_the_action_free(name, full):
    battle = locked(name)
    do(battle, "accelerate", mph=5)
    assert (markers(battle), shots(battle)) == ([(name, 100, 100), (name, 100, 92)], full - 2)


@pytest.mark.rule("lock-on")
@pytest.mark.parametrize("name", ["mine", "spike"])
def test_only_oil_and_smoke_lock_on(name):
    assert "only oil and smoke" in refusal(layer(name), "lock-on", **LAYER)


@pytest.mark.rule("lock-on")
@pytest.mark.parametrize(("die", "still_on", "left"), [(1, False, 11), (4, True, 10)])
def test_switching_off_lays_and_spends_nothing_but_fails_if_control_goes(die, still_on, left):
    battle = locked("oil", 20, terrain=[at("debris", 100, 82)], figures={"braking": 0})
    do(battle, "switch-off", die, **LAYER)
    assert (sheet(battle, 0).weapons[0].locked_on, shots(battle)) == (still_on, left)
    assert len(markers(battle)) == 12 - left


@pytest.mark.rule("lock-on")
def test_a_layer_may_be_switched_off_in_a_phase_without_a_move():
    battle = locked("oil", 20, place("renegade", 200, 300, speed=40))
    assert (battle.phase, refusal(battle, "switch-off", **LAYER)) == (2, "")


@pytest.mark.rule("lock-on")
@pytest.mark.parametrize(("name", "still_on"), [("oil", False), ("smoke", True)])
def test_oil_switches_off_when_the_car_stops_however_it_is_stopped(name, still_on):
    battle = locked(name)
    do(battle, "brake", mph=20)
    assert (sheet(battle, 0).weapons[0].locked_on, len(markers(battle))) == (still_on, 1 + still_on)
    rammed = with_weapon(car(40, {"passive": f"{name}-layer"}), locked_on=True)
    with rolling() as ump:
        set_speed(ump, rammed, "ram-head-on", 0)
    assert rammed.weapons[0].locked_on == still_on


@pytest.mark.rule("lock-on")
def test_a_bike_that_stops_lays_nothing_even_from_a_locked_layer():
    battle = locked("light-smoke", design="bike")
    do(battle, "brake", mph=20)
    assert len(markers(battle)) == 1


@pytest.mark.rule("lock-on")
def test_a_spinning_car_spends_the_shot_and_leaves_no_marker():
    spinning = car(40, {"passive": "oil-layer"}, spin=1)
    with rolling() as ump:
        assert lay(ump, spinning, 0, dummy=False, tail_gated=False) is None
    assert spinning.weapons[0].shots == 11


@pytest.mark.rule("lock-on")
def test_an_empty_layer_switches_itself_off():
    battle = locked("light-oil")
    pass_until(battle, 0, turn=9)
    assert (len(markers(battle)), sheet(battle, 0).weapons[0].locked_on) == (6, False)


@pytest.mark.rule("lock-on")
def test_the_enemy_is_not_told_that_a_layer_is_locked_on():
    battle = locked("oil")
    assert [event for event in battle.events_seen_by("B") if event.rule == "lock-on"] == []
    assert not battle.view("B").units[0].weapons[0].locked_on


def drift_across(name, x, *dice):
    """With its layer locked on, it drifts to put the space behind it on a parked car."""
    battle = locked(name, 20, place("renegade", x, 92))
    return battle, do(battle, "drift", *dice, side="right")


@pytest.mark.rule("tail-gating")
def test_with_a_vehicle_in_the_space_behind_an_odd_roll_wastes_the_shot():
    battle, events = drift_across("oil", 105.9, 3)
    assert (len(markers(battle)), shots(battle)) == (1, 10)
    assert "lays" not in [event.kind for event in events]


@pytest.mark.rule("tail-gating")
def test_on_an_even_roll_the_marker_goes_under_it_and_hits_after_its_next_move():
    battle, _ = drift_across("oil", 105.9, 4)
    assert (len(markers(battle)), seen(battle, 1).handling) == (2, 4)
    pass_until(battle, 1)
    do(battle, "reverse")
    pass_until(battle, 0)
    assert seen(battle, 1).handling == 3


@pytest.mark.rule("tail-gating")
@pytest.mark.parametrize(("name", "x"), [("smoke", 105.9), ("oil", 106)])
def test_smoke_needs_no_roll_and_nor_does_a_clear_space(name, x):
    assert len(markers(drift_across(name, x)[0])) == 2


@pytest.mark.rule("tail-gating")
def test_the_space_is_judged_after_the_move_so_a_car_on_the_bumper_needs_no_roll():
    battle = layer("mine", 20, place("renegade", 100, 108, speed=15))
    do(battle, "lay", **LAYER)
    do(battle, "pass", 5)
    assert seen(battle, 1).points == 13


@pytest.mark.rule("passive-hit")
def test_entering_a_marker_triggers_it_and_leaving_does_not():
    battle = over("oil", speed=20)
    pass_until(battle, 0, turn=4)
    assert (seen(battle, 0).handling, seen(battle, 0).y) == (3, 76)


@pytest.mark.rule("passive-hit")
def test_a_marker_already_underneath_does_nothing():
    battle = road(20, markers=[at("mines", 100, 97)])
    do(battle, "pass")
    assert (seen(battle, 0).points, len(markers(battle))) == (18, 1)


@pytest.mark.rule("passive-hit")
def test_a_drift_does_not_avoid_a_marker_straight_ahead():
    battle = road(20, markers=[at("mines", 97, 90)])
    do(battle, "drift", 2, side="right")
    assert (seen(battle, 0).points, seen(battle, 0).x) == (16, 102)


@pytest.mark.rule("oil")
@pytest.mark.parametrize(("slicks", "handling"), [(1, 3), (2, 2), (3, 2)])
def test_oil_costs_1_handling_for_good_but_no_more_than_2_and_stays(slicks, handling):
    battle = road(20, markers=[at("oil", 100, 90 - 20 * n) for n in range(slicks)])
    pass_until(battle, 0, turn=10)
    assert (seen(battle, 0).handling, len(markers(battle))) == (handling, slicks)


@pytest.mark.rule("oil")
@pytest.mark.parametrize(
    ("speed", "action", "fields"),
    [
        (29, "accelerate", {"mph": 1}),
        (31, "brake", {"mph": 1}),
        (30, "drift", {"side": "left"}),
        (30, "turn", {"degrees": 1}),
    ],
)
def test_oil_is_safe_only_to_30_with_any_manoeuvre_or_change_of_speed(speed, action, fields):
    assert limits(do(over("oil", speed=speed), action, **fields)) == []
    assert limits(do(over("oil", speed=speed + 1), action, 1, **fields)) == [30]


@pytest.mark.rule("oil", "multiple-hazards")
@pytest.mark.parametrize(("dice", "rolled"), [((1,), [30]), ((2, 1), [30, 30])])
def test_panic_braking_for_another_hazard_makes_the_oil_safe_only_to_30(dice, rolled):
    battle = over("oil", speed=50, terrain=[at("sand", 100, 90)])
    assert limits(do(battle, "pass", *dice)) == rolled


@pytest.mark.rule("oil")
def test_coasting_over_oil_is_not_braking():
    assert limits(do(over("oil", figures={"acceleration": 0}), "pass")) == []


@pytest.mark.rule("mines", "target-facing")
def test_mines_are_one_plus_3_hit_on_the_floor_and_then_go():
    battle = over("mines", speed=50)
    do(battle, "pass", 6, 1, 4)
    driven = seen(battle, 0)
    assert (driven.points, driven.criticals, markers(battle)) == (12, (("floor", "bodywork"),), [])


@pytest.mark.rule("spikes")
@pytest.mark.parametrize(("speed", "dice"), [(20, ()), (21, (5,)), (100, (1,))])
def test_spikes_roll_only_above_20_bring_no_hazard_and_stay(speed, dice):
    battle = over("spikes", speed=speed)
    do(battle, "pass", *dice)
    assert (seen(battle, 0).criticals, len(markers(battle))) == ((), 1)


@pytest.mark.rule("spikes")
@pytest.mark.parametrize(
    ("dice", "axle", "handling"),
    [((4, 2, 5), "front", 4), ((4, 2, 6), "front", 0), ((5, 2, 6), "rear", 4)],
)
def test_a_6_on_spikes_is_a_wheel_critical_at_plus_0(dice, axle, handling):
    battle = over("spikes")
    do(battle, "pass", 6, *dice)
    driven = seen(battle, 0)
    assert (driven.criticals, driven.handling) == ((("floor", f"{axle}-wheels"),), handling)


@pytest.mark.rule("smoke")
def test_smoke_stays_all_game():
    battle = over("smoke", speed=20)
    pass_until(battle, 0, turn=8)
    assert markers(battle) == [("smoke", 100, 90)]


@pytest.mark.rule("double-passives")
@pytest.mark.parametrize(
    ("kinds", "dice", "rolled", "points", "handling"),
    [
        (("oil", "oil"), (1, 1), [60, 60], 18, 2),
        (("mines", "mines"), (1, 2, 1), [30], 15, 4),
        (("mines", "mines", "mines"), (1, 2, 2, 1), [30], 13, 4),
        (("smoke", "smoke"), (1,), [60], 18, 4),
        (("spikes", "spikes"), (1,), [], 18, 4),
        (("mines", "smoke", "spikes"), (1, 1, 1, 1), [60, 50], 17, 4),
    ],
)
def test_two_oil_or_mine_markers_both_count_and_two_of_smoke_or_spikes_are_one(
    kinds, dice, rolled, points, handling
):
    battle = over(*kinds, speed=61)
    assert limits(do(battle, "pass", *dice)) == rolled
    assert (seen(battle, 0).points, seen(battle, 0).handling) == (points, handling)


@pytest.mark.rule("burning-oil")
@pytest.mark.parametrize(
    ("design", "dice", "points"), [("renegade", (5, 1), 15), ("light-hfv", (1, 5, 1), 34)]
)
def test_burning_oil_is_oil_and_a_plus_1_hit_even_for_an_hfv(design, dice, points):
    battle = over("burning-oil", speed=31, design=design)
    assert limits(do(battle, "drift", *dice, side="left")) == [30]
    assert (seen(battle, 0).points, seen(battle, 0).handling, len(markers(battle))) == (
        points,
        3,
        1,
    )


@pytest.mark.rule("explosive-spikes")
@pytest.mark.parametrize(
    ("design", "speed", "dice", "points"),
    [("renegade", 1, (5,), 14), ("renegade", 100, (5,), 14), ("light-hfv", 1, (2, 5), 33)],
)
def test_explosive_spikes_are_a_plus_2_hit_at_any_speed_and_then_go(design, speed, dice, points):
    battle = over("explosive-spikes", speed=speed, design=design)
    do(battle, "pass", *dice)
    assert (seen(battle, 0).points, markers(battle)) == (points, [])


@pytest.mark.rule("spikes", "multiple-hazards")
def test_a_tyre_that_spikes_destroy_is_a_hazard_of_the_same_move():
    assert limits(do(over("spikes", speed=21), "pass", 6, 1, 5, 1)) == [20]
