"""A rule set can change each of the article's numbers for falling, the ground and the legs."""

import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet, unit

from hfv import Order
from hfv.battle.internals import board_of
from hfv.catalogue.designs import build_unit, load_design
from hfv.catalogue.rule_index import find_rule
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.box import CM
from hfv.narration.log import tell_all
from hfv.rules.characteristics import acceleration, handling
from hfv.rules.moving import between_legs, control, falls

EAST, WEST = 90, 270


def rules(**numbers):
    changes = {key.replace("_", "-"): value for key, value in numbers.items()}
    return with_house_rules(stock_rulebook(), {"numbers": changes}, "test")


def log(ump, *units):
    return [entry.text for entry in tell_all(ump.events, units)]


@pytest.mark.rule("fall-check")
@pytest.mark.parametrize(
    ("numbers", "dice", "stays_up", "told"),
    [
        ({"falls_on": 3}, (4,), True, "= 2, stays up on 2 or less"),
        ({"falls_on": 3}, (5,), False, "= 3, falls on 3+"),
        ({"fall_check_dice": 2, "falls_on": 8}, (4, 5), True, "= 7, stays up on 7 or less"),
        ({"fall_check_dice": 2, "falls_on": 8}, (5, 5), False, "= 8, falls on 8+"),
    ],
)
def test_the_fall_check(numbers, dice, stays_up, told):
    hfv = unit()  # at 40 mph: + 2 speed factor - 4 optimum control
    with rolling(*dice, book=rules(**numbers)) as ump:
        assert falls.stays_up(ump, hfv, 40) == stays_up
    assert log(ump, hfv)[0].endswith(told)


@pytest.mark.rule("fall")
@pytest.mark.parametrize(
    ("numbers", "dice", "lost", "told"),
    [
        ({"fall_hits": 0}, (), 0, "no hits"),
        ({"fall_hits": 2}, (3, 4, 3, 5), 1 + 2, "2 hits at +2"),
        ({"fall_damage_modifier": 3}, (3, 4), 4, "one hit at +5"),
        ({"fall_damage_modifier": -3}, (3, 5), 0, "one hit at -1"),
    ],
)
def test_the_hits_of_a_fall(numbers, dice, lost, told):
    hfv = unit(speed=40)  # armour 5
    with rolling(*dice, book=rules(**numbers)) as ump:
        falls.fall(ump, hfv, "fall-check")
    assert (40 - hfv.points, log(ump, hfv)[0]) == (lost, f"Falls over: {told}")


@pytest.mark.rule("fall-skid")
@pytest.mark.parametrize(("divisor", "speed", "slides"), [(1, 40, 2), (3, 13, 1)])
def test_the_speed_that_a_fall_leaves(divisor, speed, slides):
    hfv = unit(speed=40)
    with rolling(3, 1, book=rules(fall_speed_divisor=divisor)) as ump:
        falls.fall(ump, hfv, "fall-check")
    assert (hfv.speed, hfv.slides) == (speed, slides)


@pytest.mark.rule("hfv-control-test")
@pytest.mark.parametrize(
    ("falls_on", "die", "result"),
    [(3, 1, "skids-regains"), (3, 2, "falls"), (7, 5, "skids"), (7, 6, "falls")],
)
def test_the_fall_on_a_control_test(falls_on, die, result):
    hfv = unit(speed=40, skill=1)  # + 2 speed factor - 1 adverse control
    with rolling(1, die, book=rules(control_test_falls_on=falls_on)) as ump:
        assert control.control_test(ump, hfv) == result


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(
    ("numbers", "dice", "stands"),
    [
        ({"stays_down_on": 1}, (4,), True),
        ({"stays_down_on": 1}, (5,), False),
        ({"stand_roll_dice": 2}, (3, 4), True),
        ({"stand_roll_dice": 2}, (4, 4), False),
    ],
)
def test_the_stand_roll(numbers, dice, stands):
    with rolling(*dice, book=rules(**numbers)) as ump:
        assert falls.stand_roll(ump, unit(points=39, posture="fallen")) == stands


@pytest.mark.parametrize(("stays_down_on", "hopeless"), [(-1, False), (-2, True)])
def test_on_two_dice_an_hfv_that_a_2_would_not_raise_can_never_stand(stays_down_on, hopeless):
    with rolling(book=rules(stand_roll_dice=2, stays_down_on=stays_down_on)) as ump:
        why = falls.why_it_can_never_stand(ump, unit(points=39, posture="fallen"))
    assert why.startswith("even a 2 on the stand roll totals -2") == hopeless


@pytest.mark.rule("stand-up")
def test_an_hfv_that_stands_up_faster_still_makes_no_other_move_that_turn():
    fallen = place("light-hfv", 100, 100, EAST, posture="fallen", acceleration=45)
    passer_by = place("renegade", 20, 300, EAST, 40)
    battle = arena([fallen], [passer_by], book=rules(standing_speed_factor=2))
    pass_until(battle, 0)
    assert battle.why_not(Order("stand-up", 41))
    do(battle, "stand-up", mph=40)
    pass_until(battle, 0, turn=2)
    assert (seen(battle, 0).x, sheet(battle, 0).speed) == (100, 40)


@pytest.mark.rule("hfv-counter")
@pytest.mark.parametrize(("x", "meets"), [(119, True), (121, False)])
def test_the_size_of_the_counter(x, meets):
    book = rules(hfv_counter_length=12, hfv_counter_width=6)
    battle = arena(
        [place("picket", 100, 100, EAST, 20)], [place("picket", x, 100, WEST)], book=book
    )
    assert board_of(battle).boxes[0].figures()[3:] == (12 * CM, 6 * CM)
    assert bool(battle.why_not(Order("pass"))) == meets


def test_the_largest_counters_meet_corner_to_corner_from_furthest_off():
    # Each corner is 8.49 cm from its centre, so a drift's advance is not all that counts.
    book = rules(hfv_counter_length=12, hfv_counter_width=12)
    ours, theirs = place("picket", 100, 100, EAST, 20), place("picket", 122.3, 100, 45)
    assert "in the way" in arena([ours], [theirs], book=book).why_not(Order("pass"))


@pytest.mark.rule("step-over")
@pytest.mark.parametrize(
    ("piece", "stopped"),
    [
        ({"kind": "wall", "height-ft": 6}, False),
        ({"kind": "wall", "height-ft": 7}, True),
        ({"kind": "ditch", "across-ft": 2}, False),
        ({"kind": "ditch", "across-ft": 3}, True),
    ],
)
def test_what_an_hfv_steps_over(piece, stopped):
    book = rules(step_over_height=6, step_across_width=2)
    terrain = [{"at": [108, 100], **piece}]
    battle = arena([place("picket", 100, 100, EAST, 20)], terrain=terrain, book=book)
    assert bool(battle.why_not(Order("pass"))) == stopped


@pytest.mark.rule("step-on")
@pytest.mark.parametrize(("height", "allowed"), [(6, True), (7, False)])
def test_what_an_hfv_steps_on(height, allowed):
    crate = {"kind": "crate", "at": [106, 100], "height-ft": height, "damage": 5}
    battle = arena([place("picket", 100, 100, EAST)], terrain=[crate], book=rules(step_on_height=6))
    pass_until(battle, 0)
    assert (not battle.why_not(Order("step-on", target=2))) == allowed


@pytest.mark.rule("hfv-soft-ground")
@pytest.mark.parametrize(
    ("design", "loss", "divisor", "figures"),
    [
        ("standard-hfv", 0, 1, (4, 12)),
        ("standard-hfv", 2, 3, (2, 4)),
        ("heavy-hfv", 9, 10, (1, 1)),
    ],
)
def test_soft_ground(design, loss, divisor, figures):
    book = rules(soft_ground_handling_loss=loss, soft_ground_acceleration_divisor=divisor)
    hfv, car = (build_unit(load_design(each, book), book, 0) for each in (design, "renegade"))
    hfv.soft_ground = car.soft_ground = True
    assert (handling(hfv), acceleration(hfv)) == figures
    assert (handling(car), acceleration(car)) == (car.handling - 1, car.acceleration // 2)


@pytest.mark.rule("hfv-hazards")
@pytest.mark.parametrize("kind", ["sand", "debris"])
@pytest.mark.parametrize(("mph", "dice"), [(15, ()), (16, (1,))])
def test_the_limits_of_sand_and_debris(kind, mph, dice):
    battle = arena(
        [place("picket", 100, 100, EAST, mph)],
        terrain=[{"kind": kind, "at": [110, 100]}],
        book=rules(**{f"hfv_{kind}_limit": 15}),
    )
    assert any(event.kind == "hazard" for event in do(battle, "pass", *dice)) == bool(dice)


@pytest.mark.rule("bike-through")
@pytest.mark.parametrize(
    ("numbers", "last_to_pass"),
    [({"bike_through_modifier": 2}, 2), ({"bike_through_step": 7}, 3), ({"bike_rams_on": -1}, 2)],
)
def test_riding_through(numbers, last_to_pass):
    bike = unit("outrider", handling=6)  # and the HFV is doing 20 mph
    with rolling(last_to_pass, last_to_pass + 1, book=rules(**numbers)) as ump:
        assert between_legs.bike_through(ump, bike, 20)
        assert not between_legs.bike_through(ump, bike, 20)


@pytest.mark.rule("pedestrian-through")
@pytest.mark.parametrize(
    ("numbers", "mph", "dies", "survives"),
    [
        ({"pedestrian_through_step": 5}, 20, (3,), (4,)),
        ({"pedestrian_always_fails": 3}, 10, (3,), (4,)),
        ({"pedestrian_always_fails": 0}, 10, None, (1,)),
        ({"pedestrian_always_saves": 3}, 45, (2,), (3,)),
        ({"pedestrian_always_saves": 7, "pedestrian_through_step": 5}, 45, (6,), None),
        ({"pedestrian_through_dice": 2}, 45, (1, 3), (1, 4)),
    ],
)
def test_running_through(numbers, mph, dies, survives):
    for dice, lives in ((dies, False), (survives, True)):
        if dice:
            with rolling(*dice, book=rules(**numbers)) as ump:
                assert between_legs.pedestrian_through(ump, unit("rifleman"), mph) == lives


@pytest.mark.rule("through-rolls")
@pytest.mark.parametrize(
    ("numbers", "rolls_in"),
    [
        ({}, [(1, 1), (2, 1), (3, 1)]),
        ({"overtaking_roll_turns": 2}, [(1, 1), (3, 1)]),
        ({"overtaking_roll_phase": 2}, [(1, 1), (2, 2), (3, 2)]),
    ],
)
def test_when_one_going_the_same_way_rolls_again(numbers, rolls_in):
    # The bike is a little faster, so it goes first, but both move twice a turn.
    bike = place("outrider", 91, 100, EAST, 22, handling=12)
    battle = arena([bike], [place("picket", 100, 100, EAST, 21)], book=rules(**numbers))
    while battle.turn < 4:
        battle.apply(Order("pass"))
    rolls = [each for each in battle.events if each.rule == "bike-through" and each.turn < 4]
    assert [(each.turn, each.phase) for each in rolls] == rolls_in


@pytest.mark.rule("between-legs")
@pytest.mark.parametrize(("heading", "passes"), [(EAST + 10, True), (EAST + 11, False)])
def test_how_far_off_parallel_a_bike_may_be(heading, passes):
    bike, hfv = place("outrider", 88, 99, heading, 20), place("picket", 100, 100, WEST)
    battle = arena([bike], [hfv], book=rules(most_off_parallel=10))
    assert (not battle.why_not(Order("pass"))) == passes


@pytest.mark.parametrize(
    ("rule", "numbers", "words"),
    [
        ("fall-check", {"fall_check_dice": 2, "falls_on": 8}, ("2d6", "8 or more")),
        ("fall", {"fall_hits": 3, "fall_damage_modifier": 7}, ("3", "+7")),
        ("step-over", {"step_over_height": 6, "step_across_width": 9}, ("6 ft", "9 ft")),
        ("hfv-hazards", {"hfv_debris_limit": 15}, ("at 15",)),
        ("pedestrian-through", {"pedestrian_through_step": 15}, ("by 15",)),
    ],
)
def test_the_rules_give_the_figures_in_force(rule, numbers, words):
    found = find_rule(rule, rules(**numbers))
    assert all(each in f"{found.text} {found.table}" for each in words)
