import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet
from motoring import GUN, at, car, limits, refusal, road, spot, wall

from hfv.rules.moving.underfoot import off_road_damage

CROSSING = [at("railroad", 100, 90, heading=90)]


def all_over(ground):
    return {"table": {"width": 400, "depth": 400, "ground": ground}}


@pytest.mark.rule("off-road-damage")
@pytest.mark.parametrize(
    ("ground", "limit"), [("open", 60), ("rough", 40), ("soft-sand", 20), ("bog", 20)]
)
def test_wheels_roll_at_the_start_of_a_turn_only_above_the_damage_speed(ground, limit):
    for speed, dice in ((limit, ()), (limit + 1, (4,))):
        battle = road(speed, dice=dice, **all_over(ground))
        assert [e.dice for e in battle.events if e.rule == "off-road-damage"] == [dice][: len(dice)]


@pytest.mark.rule("off-road-damage")
def test_pavement_has_no_damage_speed():
    assert road(120, design="interceptor").events == []


@pytest.mark.rule("off-road-damage")
@pytest.mark.parametrize(
    ("speed", "dice", "points", "handling"),
    [
        (70, (4,), 18, 4),
        (71, (4,), 18, 3),
        (70, (6,), 18, 3),
        (70, (5, 4), 16, 4),
        (80, (3,), 18, 4),
        (81, (3, 5), 15, 4),
    ],
)
def test_on_6_an_even_die_costs_handling_and_an_odd_one_is_a_hit(speed, dice, points, handling):
    driven = car(speed)
    with rolling(*dice) as ump:
        off_road_damage(ump, driven, "open")
    assert (driven.points, driven.handling) == (points, handling)


@pytest.mark.rule("off-road-damage")
@pytest.mark.parametrize(("ground", "figures"), [("rough", (4, 20)), ("bog", (3, 10))])
def test_soft_ground_costs_wheels_1_handling_and_half_their_acceleration(ground, figures):
    driven = seen(road(10, **all_over(ground)), 0)
    assert (driven.handling, driven.acceleration) == figures


@pytest.mark.rule("sand", "debris")
@pytest.mark.parametrize("kind", ["sand", "debris"])
@pytest.mark.parametrize(
    ("x", "y", "dice"), [(105, 90, ()), (104.9, 90, (1,)), (100, 84, ()), (100, 84.1, (1,))]
)
def test_a_patch_is_8_cm_by_6_and_any_overlap_counts(kind, x, y, dice):
    assert len(limits(do(road(40, terrain=[at(kind, x, y)]), "pass", *dice))) == len(dice)


@pytest.mark.rule("sand")
def test_sand_is_a_hazard_only_on_the_move_that_enters_it():
    battle = road(40, terrain=[at("sand", 100, 75, length=40)])
    do(battle, "pass", 1)
    pass_until(battle, 0, turn=4)
    assert (limits(battle.events), spot(battle)[1]) == ([30], 52)


@pytest.mark.rule("obstacle")
@pytest.mark.parametrize(("speed", "dice", "points"), [(20, (4,), 16), (41, (1, 2, 3), 12)])
def test_hitting_an_obstacle_is_a_head_on_ram_with_speed_factor_0(speed, dice, points):
    battle = road(speed, terrain=[wall(100, 92)])
    do(battle, "ram", *dice)
    assert (seen(battle, 0).points, seen(battle, 0).speed) == (points, 0)
    pass_until(battle, 0)
    assert "the wall" in refusal(battle, "move-off", mph=5, manoeuvre="drift", side="left")


@pytest.mark.rule("obstacle")
def test_a_skid_into_an_obstacles_side_is_a_lost_sideswipe():
    figures = {"out_of_control": True}
    battle = road(60, figures=figures, terrain=[at("wall", 103.5, 92)], dice=(4, 1, 2, 5))
    assert (spot(battle), seen(battle, 0).speed, seen(battle, 0).points) == ((100, 92, 0), 40, 13)


@pytest.mark.rule("wheeled-obstacles")
@pytest.mark.parametrize("design", ["renegade", "bike", "light-hfv"])
@pytest.mark.parametrize(
    "piece",
    [
        wall(100, 92, **{"height-ft": 0.5}),
        at("road-block", 100, 90),
        at("ditch", 100, 92, heading=90, **{"across-ft": 1}),
    ],
)
def test_the_smallest_wall_block_or_ditch_stops_wheels(design, piece):
    blocked = "in the way" in refusal(road(20, design=design, terrain=[piece]), "pass")
    assert blocked == (design != "light-hfv")


@pytest.mark.rule("breakable")
@pytest.mark.parametrize(("die", "points", "gone"), [(3, 1, None), (4, 0, "demolished")])
def test_a_breakable_object_can_be_shot_and_goes_at_0_points(die, points, gone):
    battle = road(40, weapons=GUN, terrain=[at("crate", 100, 84, damage=3, armour=2)])
    do(battle, "shoot", 2, die, mount="hood", target=2)
    assert (sheet(battle, 2).points, sheet(battle, 2).gone) == (points, gone)
    pass_until(battle, 0)
    assert bool(refusal(battle, "pass")) == (gone is None)


@pytest.mark.rule("breakable")
@pytest.mark.parametrize(("action", "dice"), [("kick", (2, 6)), ("step-on", (6,))])
def test_a_breakable_object_can_be_kicked_or_stepped_on_and_takes_no_criticals(action, dice):
    battle = road(10, design="light-hfv", terrain=[at("crate", 100, 86, damage=12, armour=1)])
    do(battle, action, *dice, target=2)
    assert sheet(battle, 2).points == 3


@pytest.mark.rule("breakable", "obstacle")
def test_an_object_with_no_damage_points_is_no_target():
    battle = road(20, weapons=GUN, terrain=[at("crate", 100, 80)])
    assert [order for order in battle.legal_orders() if order.action == "shoot"] == []


@pytest.mark.rule("railroad")
@pytest.mark.parametrize("dice", [(1, 2), (2, 1), (6, 6)])
def test_entering_a_crossing_at_any_speed_rolls_two_dice_once(dice):
    battle = road(1, terrain=CROSSING)
    do(battle, "pass", *dice)
    pass_until(battle, 0, turn=4)
    assert (sheet(battle, 0).gone, spot(battle)[1]) == (None, 76)


@pytest.mark.rule("railroad")
def test_a_double_1_removes_everything_on_the_crossing_and_its_drivers_roll_at_plus_2():
    on, off = place("renegade", 115, 96.9), place("renegade", 85, 97)
    battle = arena([place("renegade", 100, 100, speed=20), on, off], terrain=CROSSING)
    do(battle, "pass", 1, 1, 1, 4)
    assert [sheet(battle, id).gone for id in range(3)] == ["train", "train", None]
    assert (sheet(battle, 0).skill, sheet(battle, 1).no_driver) == (2, True)
