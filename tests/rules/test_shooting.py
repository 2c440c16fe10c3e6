import pytest
from harness import arena, do, pass_until, place, rolling, seen, sheet, unit
from motoring import GUN, at, car, refusal, road, wall

from hfv.model.facts import Shot
from hfv.rules.shooting.firing import fire
from hfv.rules.shooting.weapons import refit, why_unusable

TURRET = [{"mount": "turret", "weapon": "machine-gun-6mm"}]
WINGS = [
    {"mount": f"{side}-wing", "weapon": "machine-gun-6mm", "link": "wings"}
    for side in ("left", "right")
]


def standoff(*enemies, design="renegade", weapons=GUN, friends=(), figures=None, **plan):
    """Unit 0, at rest at (100, 300) and facing north, about to act. Its enemies come next."""
    ours = place(design, 100, 300, weapons=weapons, **(figures or {}))
    battle = arena([ours, *friends], [*enemies, place("renegade", 390, 10)], **plan)
    pass_until(battle, 0)
    return battle


def why_no_shot(battle, target=1, mount="hood", **fields):
    return refusal(battle, "shoot", mount=mount, target=target, **fields)


def miss(battle, target=1, mount="hood"):
    """Fire and roll a 1. Returns the range, and what was added to the die."""
    events = do(battle, "shoot", 1, mount=mount, target=target)
    shot = next(event for event in events if event.kind == "fires")
    roll = next(event for event in events if event.rule == "hit-roll")
    return shot.facts["range"], roll.facts["total"] - 1


def shots_left(battle):
    return [weapon.shots for weapon in seen(battle, 0).weapons]


def lowest_hit(firer, target, shot):
    """The lowest face that hits, or None."""
    for face in range(1, 7):
        refit(firer, 0, shots=1)
        target.points = target.design.points
        with rolling(face, 1) as ump:
            if fire(ump, firer, 0, target, shot):
                return face
            ump.dice.d6("the damage die that a miss leaves over")
    return None


@pytest.mark.rule("shoot-action")
def test_one_action_fires_one_weapon():
    battle = standoff(place("renegade", 100, 260), weapons=GUN | {"roof": "machine-gun-6mm"})
    miss(battle, mount="roof")
    assert shots_left(battle) == [12, 11]


@pytest.mark.rule("shoot-action", "linking")
@pytest.mark.parametrize(("weapons", "mount"), [(WINGS, "right-wing"), (TURRET * 2, "turret")])
def test_a_linked_set_or_turret_pair_all_fire_each_resolved_in_turn(weapons, mount):
    battle = standoff(place("renegade", 100, 260), weapons=weapons)
    do(battle, "shoot", 5, 4, 5, 3, mount=mount, target=1)  # hit, 2 points; hit, 1 point
    assert (shots_left(battle), seen(battle, 1).points) == ([11, 11], 15)


@pytest.mark.rule("shoot-action")
def test_the_rest_of_a_linked_set_fires_without_an_empty_weapon():
    battle = standoff(place("renegade", 100, 260), weapons=WINGS)
    refit(sheet(battle, 0), 0, shots=0)
    battle = battle.copy()
    miss(battle, mount="left-wing")
    assert shots_left(battle) == [0, 11]


@pytest.mark.rule("shoot-action")
def test_a_unit_out_of_the_fight_is_not_a_target_and_nor_is_a_friend():
    hulk = standoff(place("renegade", 100, 260, wrecked=True))
    assert "out of the fight" in why_no_shot(hulk)
    assert "own side" in why_no_shot(standoff(friends=[place("renegade", 100, 260)]))


@pytest.mark.rule("shoot-action")
def test_a_moving_car_fires_from_where_its_advance_ends():
    assert miss(road(20, place("renegade", 100, 60), weapons=GUN))[0] == 3


@pytest.mark.rule("ammunition")
def test_each_shot_uses_a_round_and_an_empty_weapon_cannot_fire():
    battle = standoff(place("renegade", 100, 260), weapons={"hood": "rag-tube-40mm"})
    miss(battle)
    pass_until(battle, 0)
    assert shots_left(battle) == [0]
    assert "out of ammunition" in why_no_shot(battle)


@pytest.mark.rule("ammunition", "range")
def test_a_weapon_fired_beyond_its_range_spends_a_shot_and_rolls_nothing():
    firer = car(weapons=GUN)
    with rolling() as ump:
        assert not fire(ump, firer, 0, car(), Shot(17))
    assert firer.weapons[0].shots == 11


@pytest.mark.rule("ammunition")
def test_a_laser_fires_once_a_turn_and_never_runs_out():
    firer = car(weapons={"hood": "combat-laser"})
    for turn in range(1, 30):
        assert why_unusable(firer, firer.weapons[0], turn) == ""
        with rolling(1, turn=turn) as ump:
            fire(ump, firer, 0, car(), Shot(1))
        assert why_unusable(firer, firer.weapons[0], turn) == "a laser fires once a turn"


@pytest.mark.rule("fire-corridor", "facing")
@pytest.mark.parametrize("mount", ["hood", "roof", "left-wing"])
@pytest.mark.parametrize(
    ("x", "y", "inside"),
    [(103.9, 260, True), (104, 260, False), (96.1, 260, True), (96, 260, False), (100, 340, False)],
)
def test_any_part_of_a_target_in_the_4_cm_strip_ahead_can_be_shot(mount, x, y, inside):
    battle = standoff(place("renegade", x, y), weapons={mount: "machine-gun-6mm"})
    assert (why_no_shot(battle, mount=mount) == "") == inside


@pytest.mark.rule("blocking")
@pytest.mark.parametrize(("x", "blocked"), [(103.9, True), (104, False)])
@pytest.mark.parametrize("figures", [{}, {"wrecked": True}])
def test_a_nearer_vehicle_in_the_corridor_blocks_it_friend_or_wreck(x, blocked, figures):
    friend = place("renegade", x, 280, **figures)
    battle = standoff(place("renegade", 100, 260), friends=[friend])
    assert bool(why_no_shot(battle, target=2)) == blocked


@pytest.mark.rule("blocking")
def test_of_two_enemies_in_the_corridor_only_the_nearer_can_be_shot():
    battle = standoff(place("renegade", 103, 280), place("renegade", 100, 260))
    assert [bool(why_no_shot(battle, target)) for target in (1, 2)] == [False, True]


@pytest.mark.rule("blocking")
@pytest.mark.parametrize(("posture", "blocked"), [("upright", True), ("fallen", False)])
def test_a_fallen_bike_does_not_block_a_corridor(posture, blocked):
    battle = standoff(place("renegade", 100, 260), place("bike", 103, 280, posture=posture))
    assert bool(why_no_shot(battle)) == blocked


@pytest.mark.rule("blocking")
def test_nobody_aims_at_one_part_of_a_car():
    assert why_no_shot(standoff(place("renegade", 100, 260)), aim="body")


def walker(*enemies, mount="left-body", **more):
    return standoff(*enemies, design="light-hfv", weapons={mount: "chain-gun"}, **more)


@pytest.mark.rule("arc-target")
@pytest.mark.parametrize(
    ("x", "inside"), [(145.9, True), (146.1, False), (54.1, True), (53.9, False)]
)
def test_an_enemy_with_one_corner_in_the_arc_can_be_shot(x, inside):
    # Its nearest front corner is 44 cm ahead of the firer's centre, and 2 cm in from its own.
    assert (why_no_shot(walker(place("renegade", x, 260)), mount="left-body") == "") == inside


@pytest.mark.rule("arc-target")
def test_an_arc_may_pick_any_enemy_and_not_just_the_nearest():
    battle = walker(place("renegade", 100, 280), place("renegade", 100, 200))
    assert [why_no_shot(battle, target, "left-body") for target in (1, 2)] == ["", ""]


@pytest.mark.rule("arc-target", "range")
@pytest.mark.parametrize(("y", "spaces"), [(260, 5), (259.9, 6)])
def test_the_range_in_an_arc_is_the_shortest_gap_between_the_counters(y, spaces):
    # Corner to corner it is 24 cm across and 32 cm along, which makes 40.
    assert miss(walker(place("renegade", 130, y)), mount="left-body")[0] == spaces


@pytest.mark.rule("arc-target", "smoke")
@pytest.mark.parametrize(("x", "modifier"), [(101.9, 2), (102.1, 3)])
def test_smoke_counts_against_an_arc_where_it_lies_on_the_line_of_sight(x, modifier):
    battle = walker(place("renegade", 100, 240), markers=[at("smoke", x, 270)])
    assert miss(battle, mount="left-body")[1] == modifier


def turret_takes(*enemies, **more):
    battle = standoff(*enemies, weapons=TURRET, **more)
    return {order.target for order in battle.legal_orders() if order.action == "shoot"}


@pytest.mark.rule("turret")
@pytest.mark.parametrize("near", [(100, 270), (130, 300), (100, 330), (80, 320)])
def test_a_turret_fires_all_round_but_only_at_the_nearest_enemy(near):
    assert turret_takes(place("renegade", 140, 240), place("renegade", *near)) == {2}


@pytest.mark.rule("turret")
def test_a_turret_ignores_a_nearer_friend_and_any_object():
    friends, crate = [place("renegade", 103, 285)], at("crate", 110, 300, damage=3)
    assert turret_takes(place("renegade", 100, 260), friends=friends, terrain=[crate]) == {2}


@pytest.mark.rule("turret")
@pytest.mark.parametrize(("behind", "taken"), [(340, 2), (340.1, 1)])
def test_at_the_same_range_a_turret_takes_the_enemy_to_the_rear(behind, taken):
    assert turret_takes(place("renegade", 100, 262), place("renegade", 100, behind)) == {taken}


@pytest.mark.rule("turret")
def test_a_tie_that_remains_goes_to_the_closer_centre():
    assert turret_takes(place("renegade", 90, 262), place("renegade", 105, 262)) == {2}


@pytest.mark.rule("turret", "line-of-sight")
def test_a_turret_takes_the_nearest_enemy_that_it_can_see():
    enemies = place("renegade", 100, 270), place("renegade", 160, 300)
    assert turret_takes(*enemies, terrain=[wall(100, 285, **{"height-ft": 4.9})]) == {1}
    assert turret_takes(*enemies, terrain=[wall(100, 285, **{"height-ft": 5})]) == {2}
    assert turret_takes(*enemies, friends=[place("renegade", 100, 285)]) == {3}


@pytest.mark.rule("turret", "hit-roll")
def test_a_turret_adds_1_counts_smoke_on_its_line_and_takes_1_off_for_a_bike():
    battle = standoff(place("bike", 160, 300), weapons=TURRET, markers=[at("smoke", 130, 300)])
    assert miss(battle, mount="turret")[1] == 2 + 1 - 1 - 1


def screen(y, feet):
    """A wall so thin that the line's height does not change across it."""
    return {"terrain": [wall(100, y, width=0.1, **{"height-ft": feet})]}


@pytest.mark.rule("line-of-sight")
@pytest.mark.parametrize(
    ("mount", "target", "posture", "line"),
    [
        ("left-body", "renegade", "upright", 10),
        ("left-body", "pedestrian", "upright", 10.5),
        ("left-body", "light-hfv", "upright", 15),
        ("left-body", "light-hfv", "crouched", 11.5),
        ("left-body", "light-hfv", "fallen", 10),
        ("left-leg", "renegade", "upright", 6),
    ],
)
def test_a_wall_halfway_blocks_if_it_reaches_the_line_between_the_tops(
    mount, target, posture, line
):
    for feet, blocked in ((line - 0.1, False), (line, True)):
        battle = walker(place(target, 100, 240, posture=posture), mount=mount, **screen(270, feet))
        assert ("line of sight" in why_no_shot(battle, mount=mount)) == blocked


@pytest.mark.rule("line-of-sight")
@pytest.mark.parametrize(("between", "blocked"), [("renegade", False), ("light-hfv", True)])
def test_a_unit_under_the_line_blocks_by_its_height(between, blocked):
    battle = walker(place("renegade", 100, 240), place(between, 100, 270))
    assert bool(why_no_shot(battle, mount="left-body")) == blocked


@pytest.mark.rule("line-of-sight")
@pytest.mark.parametrize(("feet", "dice", "points"), [(5.9, (6, 1, 5), 34), (6, (6, 1), 36)])
def test_legs_whose_hips_cannot_be_seen_cannot_be_aimed_at_or_hit(feet, dice, points):
    battle = standoff(place("light-hfv", 100, 240), **screen(270, feet))
    assert bool(why_no_shot(battle, aim="left-leg")) == (points == 36)
    assert why_no_shot(battle, aim="body") == ""
    do(battle, "shoot", *dice, mount="hood", target=1)
    assert seen(battle, 1).points == points


@pytest.mark.rule("line-of-sight")
@pytest.mark.parametrize(
    ("gap", "feet", "hidden"), [(2, 8, True), (2.1, 8, False), (2, 7.9, False)]
)
def test_a_crouched_hfv_close_behind_8_ft_of_cover_neither_shoots_nor_is_shot(gap, feet, hidden):
    crouched = {"posture": "crouched"}
    shot_at = walker(place("light-hfv", 100, 240, **crouched), **screen(244.05 + gap, feet))
    firing = walker(place("light-hfv", 100, 240), figures=crouched, **screen(295.95 - gap, feet))
    assert [bool(why_no_shot(each, mount="left-body")) for each in (shot_at, firing)] == [
        hidden
    ] * 2


@pytest.mark.rule("range")
@pytest.mark.parametrize(("gap", "spaces"), [(0, 1), (8, 1), (8.1, 2), (128, 16)])
def test_range_is_the_gap_over_8_cm_rounded_up_and_at_least_1(gap, spaces):
    assert miss(standoff(place("renegade", 100, 292 - gap)))[0] == spaces


@pytest.mark.rule("range", "shoot-action")
def test_a_shot_beyond_the_weapons_range_is_refused():
    assert "range is 17" in why_no_shot(standoff(place("renegade", 100, 292 - 128.1)))


@pytest.mark.rule("hit-roll")
@pytest.mark.parametrize(
    ("mount", "speed", "target_speed", "shot", "needs"),
    [
        ("roof", 0, 0, Shot(1), 2),
        ("roof", 0, 0, Shot(5), 3),
        ("roof", 0, 0, Shot(6), 4),
        ("roof", 0, 0, Shot(16), 4),
        ("hood", 0, 0, Shot(6), 3),
        ("turret", 0, 0, Shot(6), 3),
        ("roof", 80, 80, Shot(6), 4),
        ("roof", 81, 80, Shot(6), 5),
        ("roof", 80, 81, Shot(6), 5),
        ("roof", 81, 81, Shot(6), 6),
        ("roof", 0, 0, Shot(5, smoke=1), 4),
        ("roof", 0, 0, Shot(5, smoke=3), 6),
        ("roof", 0, 0, Shot(5, smoke=4), 6),
        ("roof", 0, 0, Shot(6, smoke=3), None),
        ("roof", 0, 0, Shot(6, modifier=-1), 5),
    ],
)
def test_a_hit_needs_d6_plus_accuracy_and_modifiers_to_reach_the_range(
    mount, speed, target_speed, shot, needs
):
    assert lowest_hit(car(speed, {mount: "machine-gun-6mm"}), car(target_speed), shot) == needs


@pytest.mark.rule("hit-roll", "hfv-hard-points")
def test_no_hfv_mount_adds_to_the_roll():
    for mount in ("left-shoulder", "right-body", "left-leg", "right-arm", "both-hands"):
        assert lowest_hit(unit("light-hfv", {mount: "machine-gun-6mm"}), car(), Shot(6)) == 4


@pytest.mark.rule("hit-roll")
@pytest.mark.parametrize(("x", "penalty"), [(100, 1), (102, 1), (102.1, 2)])
def test_a_bike_is_minus_1_with_its_centre_in_the_corridor_and_otherwise_minus_2(x, penalty):
    assert miss(standoff(place("bike", x, 260)))[1] == 3 - penalty


@pytest.mark.rule("hit-roll", "smoke")
@pytest.mark.parametrize(
    ("markers", "penalty"),
    [
        ([(103.9, 280)], 1),
        ([(104, 280)], 0),
        ([(100, 260)], 1),
        ([(100, 252)], 0),
        ([(100, 308)], 0),
        ([(100, 297), (100, 303)], 1),
        ([(100, 280), (100, 280), (100, 300)], 3),
    ],
)
def test_smoke_in_the_corridor_counts_and_two_under_the_firer_count_as_one(markers, penalty):
    battle = standoff(place("renegade", 100, 260), markers=[at("smoke", *each) for each in markers])
    assert miss(battle)[1] == 3 - penalty


@pytest.mark.rule("line-of-sight", "target-locations")
@pytest.mark.parametrize(("y", "allowed"), [(276, False), (275.9, True)])
def test_a_car_so_close_that_it_could_hit_only_legs_in_cover_has_no_shot(y, allowed):
    battle = standoff(place("light-hfv", 100, y), **screen(288, 7))
    assert (why_no_shot(battle) == "") == allowed
