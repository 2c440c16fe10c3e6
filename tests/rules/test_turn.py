import pytest
from harness import arena, do, pass_until, place, rolling, seen
from motoring import GUN, at, car, limits, movers, refusal, road, spot

from hfv.model.orders import Order
from hfv.rules.characteristics import speed_factor
from hfv.rules.turn import order_of_moving_off, order_of_play


def first_turn(battle):
    """Pass all through turn 1, and return its events."""
    while battle.turn == 1:
        do(battle, "pass")
    return [event for event in battle.events if event.turn == 1]


def level(tied):
    return [0] * len(tied)


@pytest.mark.rule("speed-factor")
def test_speed_factor_is_speed_over_20_rounded_up():
    speeds = [0, 1, 20, 21, 40, 41, 60, 61, 80, 81, 100, 101, 120]
    assert [speed_factor(mph) for mph in speeds] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]


@pytest.mark.rule("speed-factor", "phases")
@pytest.mark.parametrize(("mph", "moves"), [(1, 1), (20, 1), (21, 2), (100, 5), (101, 6), (120, 6)])
def test_a_vehicle_moves_in_every_phase_up_to_its_speed_factor(mph, moves):
    events = first_turn(road(mph, design="interceptor"))
    assert [event.phase for event in events if event.kind == "move"] == [*range(1, moves + 1)]


@pytest.mark.rule("speed-factor", "phases")
@pytest.mark.parametrize(("gain", "goes_on_to"), [(10, (2, 1)), (11, (1, 2))])
def test_it_is_the_speed_factor_of_the_moment_that_counts(gain, goes_on_to):
    battle = road(10)
    do(battle, "accelerate", mph=gain)
    do(battle, "pass")
    assert (battle.turn, battle.phase) == goes_on_to


@pytest.mark.rule("phases")
def test_phase_1_is_played_even_if_nothing_moves():
    battle = road(0)
    assert (battle.turn, battle.phase) == (1, 1)
    do(battle, "pass")
    do(battle, "pass")
    assert (battle.turn, battle.phase) == (2, 1)


@pytest.mark.rule("order-of-play")
def test_the_fastest_goes_first_and_the_stationary_last():
    cars = [car(mph, id=id) for id, mph in enumerate([0, 41, 42, 5])]
    with rolling() as ump:
        assert [each.id for each in order_of_play(ump, cars, level)] == [2, 1, 3, 0]


@pytest.mark.rule("order-of-play")
@pytest.mark.parametrize(("y", "first"), [(99, 1), (101, 0)])
def test_at_equal_speeds_the_one_ahead_goes_first(y, first):
    battle = road(40, place("renegade", 120, y, speed=40))
    assert battle.acting.id == first
    assert not any(event.dice for event in battle.events)


@pytest.mark.rule("order-of-play")
@pytest.mark.parametrize(
    ("y", "heading", "rolled"), [(100, 0, True), (80, 44, False), (80, 45, True), (80, 180, True)]
)
def test_those_level_or_heading_different_ways_roll(y, heading, rolled):
    battle = road(40, place("renegade", 120, y, heading, 40))
    assert any(event.rule == "order-of-play" for event in battle.events) == rolled


@pytest.mark.rule("order-of-play")
def test_one_that_heads_another_way_makes_all_of_that_speed_roll():
    battle = road(40, place("renegade", 120, 80, 0, 40), place("renegade", 200, 80, 180, 40))
    assert {event.unit_id for event in battle.events if event.dice} == {0, 1, 2}


@pytest.mark.rule("order-of-play")
@pytest.mark.parametrize("mph", [0, 40])
@pytest.mark.parametrize(
    ("dice", "order"), [((3, 1, 2), [1, 2, 0]), ((4, 5, 4, 6, 6, 6, 1), [2, 0, 1])]
)
def test_the_lowest_roll_goes_first_and_only_those_still_tied_roll_again(mph, dice, order):
    with rolling(*dice) as ump:
        cars = order_of_play(ump, [car(mph, id=id) for id in range(3)], level)
    assert [each.id for each in cars] == order


@pytest.mark.rule("order-of-play")
def test_a_tie_between_those_moving_off_is_rolled():
    cars = [car(id=0), car(id=1), car(id=2, acceleration=21)]
    with rolling(5, 2) as ump:
        assert [each.id for each in order_of_moving_off(ump, cars, [10, 11, 10])] == [1, 2, 0]


@pytest.mark.rule("order-of-play")
@pytest.mark.parametrize(
    ("interceptor", "renegade", "first"),
    [
        (Order("move-off", 5), Order("move-off", 20), 1),
        (Order("move-off", 20), Order("move-off", 19), 0),
        (Order("move-off", 9), Order("reverse"), 1),
        (Order("move-off", 11), Order("reverse"), 0),
    ],
)
def test_whoever_is_accelerating_most_moves_off_first(interceptor, renegade, first):
    battle = arena([place("interceptor", 100, 100)], [place("renegade", 200, 100)])
    for _ in range(2):
        battle.apply([interceptor, renegade][battle.acting.id])
    assert next(event.unit_id for event in battle.events if event.kind == "move") == first


@pytest.mark.rule("order-of-play")
def test_a_vehicle_too_slow_to_move_keeps_its_place_by_speed():
    battle = arena(
        [place("renegade", 100, 100, 0, 15, GUN), place("renegade", 150, 100, 0, 40)],
        [place("renegade", 100, 40, 180, 0, GUN)],
    )
    pass_until(battle, 1, phase=2)
    order = []
    while battle.phase == 2:
        order.append(battle.acting.id)
        do(battle, "pass")
    assert order == [1, 0, 2]


@pytest.mark.rule("order-of-play")
def test_the_order_stands_for_the_phase_though_speeds_change():
    launcher = {"hood": "grenade-launcher-20mm"}
    battle = road(
        80, place("renegade", 100, 40, 0, 60), place("renegade", 200, 200, 0, 55), weapons=launcher
    )
    do(battle, "shoot", 6, 1, 6, mount="hood", target=1)  # hazard 50: 6 + 1 - 4 = 3, so 15 mph
    assert (seen(battle, 1).speed, movers(battle.events), battle.acting.id) == (45, [0, 1], 2)


@pytest.mark.rule("activation")
def test_hazards_are_rolled_at_the_speed_after_the_action():
    sand = [at("sand", 100, 90)]
    assert limits(do(road(40, terrain=sand), "brake", mph=10)) == []
    assert limits(do(road(30, terrain=sand), "accelerate", 1, mph=1)) == [30]


@pytest.mark.rule("activation")
def test_the_move_comes_first_then_damage_then_hazards_then_the_shot():
    battle = road(60, place("renegade", 100, 40), weapons=GUN, markers=[at("mines", 100, 90)])
    events = do(battle, "shoot", 1, 1, 1, mount="hood", target=1)
    steps = [e.rule for e in events if e.kind in ("move", "roll") and e.rule != "order-of-play"]
    assert steps == ["advance", "damage-roll", "hazard-roll", "hit-roll"]


@pytest.mark.rule("activation", "panic-brake")
@pytest.mark.parametrize(("dice", "shots"), [((1, 1), 11), ((2,), 12), ((6,), 12)])
def test_panic_braking_or_losing_control_costs_the_shot(dice, shots):
    battle = road(60, place("renegade", 100, 40), weapons=GUN, terrain=[at("sand", 100, 90)])
    do(battle, "shoot", *dice, mount="hood", target=1)
    assert seen(battle, 0).weapons[0].shots == shots


def actions_of(battle):
    return {order.action for order in battle.legal_orders()}


def smoking_gun(speed):
    """A car with a gun, smoke and a target, and a faster one that keeps the turn going."""
    weapons = GUN | {"passive": "smoke-layer"}
    return road(
        speed, place("renegade", 100, 40), place("renegade", 200, 300, 0, 60), weapons=weapons
    )


@pytest.mark.rule("actions-allowed")
def test_a_moving_car_may_change_speed_manoeuvre_shoot_or_lay():
    battle = smoking_gun(20)
    pass_until(battle, 0)
    driving = {"accelerate", "brake", "turn", "drift", "u-turn"}
    assert actions_of(battle) == driving | {"pass", "shoot", "lay", "dummy", "lock-on"}


@pytest.mark.rule("actions-allowed")
@pytest.mark.parametrize("speed", [0, 20])
def test_without_a_move_a_car_may_only_shoot_or_make_smoke(speed):
    battle = smoking_gun(speed)
    pass_until(battle, 0, phase=2)
    assert actions_of(battle) == {"pass", "shoot", "lay", "lock-on"}


@pytest.mark.rule("actions-allowed")
def test_a_car_at_rest_as_phase_1_starts_may_also_move_off_or_reverse():
    battle = smoking_gun(0)
    pass_until(battle, 0)
    assert actions_of(battle) == {"pass", "shoot", "lay", "lock-on", "move-off", "reverse"}


@pytest.mark.rule("actions-allowed")
def test_a_car_has_one_action_a_phase():
    battle = smoking_gun(20)
    pass_until(battle, 0)
    do(battle, "shoot", 1, mount="hood", target=1)
    assert battle.acting.id != 0


@pytest.mark.rule("actions-allowed")
def test_a_car_out_of_control_is_not_asked_for_an_order():
    battle = road(40, weapons=GUN, figures={"out_of_control": True}, dice=(6, 2))
    assert (movers(battle.events), battle.acting.id) == ([0], 1)


@pytest.mark.rule("actions-allowed")
def test_a_unit_out_of_the_fight_takes_no_orders():
    battle = arena([place("renegade", 100, 100, acceleration=0), place("renegade", 150, 100)])
    asked = set()
    while battle.turn < 3:
        asked.add(battle.acting.id)
        do(battle, "pass")
    assert (seen(battle, 0).out_of_fight, asked, spot(battle)) == (True, {1, 2}, (100, 100, 0))


@pytest.mark.rule("actions-allowed")
def test_a_car_has_none_of_an_hfvs_actions():
    assert "only an HFV" in refusal(road(20), "crouch")


@pytest.mark.rule("actions-allowed")
@pytest.mark.parametrize(
    ("speed", "action", "fields", "why"),
    [
        (0, "accelerate", {"mph": 5}, "stationary"),
        (20, "drift", {}, "needs a side"),
        (20, "walk", {"cm": 4}, "only pedestrians"),
        (20, "dodge", {"side": "left"}, "only a bike"),
    ],
)
def test_an_action_that_is_not_open_to_it_is_refused_with_the_reason(speed, action, fields, why):
    battle = road(speed)
    pass_until(battle, 0)
    assert why in refusal(battle, action, **fields)
