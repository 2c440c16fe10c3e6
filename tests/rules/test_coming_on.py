"""Reinforcements, and deployment before turn 1."""

import pytest
from harness import do, seen
from sides import battle_of, ending, gunner, idle, leaving, parked, scenario_of, score, side

from hfv import BadInput, Battle, DieNeeded, IllegalOrder, Order, order_odds
from hfv.battle.internals import state_of

B = side("B", parked(300, 300))


def spot(battle, id):
    unit = seen(battle, id)
    return unit.x, unit.y, unit.heading


@pytest.mark.rule("reinforcements")
@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"edge": "west"}, (4, 200, 90)),
        ({"edge": "east"}, (396, 200, 270)),
        ({"edge": "north", "at": [50, 380]}, (50, 4, 180)),
        ({"at": [50, 380]}, (50, 396, 0)),
    ],
)
def test_a_unit_comes_on_inside_its_edge_as_its_turn_starts_and_acts_in_it(keys, place):
    late = {"design": "renegade", "arrives": 3, "speed": 20, **keys}
    battle = idle(battle_of(side("A", late), B), 2)
    assert (seen(battle, 0).gone, battle.over) == ("reserve", False)
    idle(battle, 3)
    assert (spot(battle, 0), battle.acting.id, battle.acting.speed) == (place, 0, 20)


@pytest.mark.rule("reinforcements")
def test_with_nobody_on_the_table_play_goes_on_to_the_first_arrival():
    battle = battle_of(
        side("A", parked(4, 100, "rifleman", arrives=4, points_lost=1)),
        side("B", parked(396, 100, arrives=5)),
    )
    assert (battle.turn, battle.phase, battle.acting.id, battle.acting.points) == (4, 0, 0, 2)


@pytest.mark.rule("reinforcements")
@pytest.mark.parametrize(("blocker", "y"), [(104, 100), (103, 96), (97, 104)])
def test_if_its_place_is_taken_it_uses_the_nearest_free_one(blocker, y):
    """Both counters are 4 cm wide, and places are tried 4 cm apart."""
    late, early = parked(4, 100, arrives=1), parked(4, blocker, heading=90)
    assert spot(battle_of(side("A", late), side("B", early)), 0) == (4, y, 90)


@pytest.mark.rule("reinforcements")
def test_it_waits_a_turn_if_its_edge_is_full():
    walls = [{"kind": "building", "at": [4, y], "length": 196, "width": 8} for y in (98, 302)]
    in_the_gap = parked(4, 200, heading=90, speed=10)
    battle = battle_of(side("A", parked(4, 50, arrives=1)), side("B", in_the_gap), terrain=walls)
    assert seen(battle, 0).gone == "reserve"
    assert spot(idle(battle, 2), 0)[1] == 198  # the near side of a gap from 196 to 204


@pytest.mark.rule("reinforcements", "victory-survive")
@pytest.mark.parametrize(("length", "winners"), [(300, ["A"]), (420, [])])
def test_one_that_never_finds_room_has_not_survived(length, winners):
    wall = {"kind": "building", "at": [4, 200], "length": length, "width": 8}
    late = side("A", parked(4, 200, arrives=1), goal="survive")
    assert idle(battle_of(late, B, terrain=[wall], turn_limit=2)).winners == winners


@pytest.mark.rule("reinforcements")
@pytest.mark.parametrize("design", ["light-hfv", "renegade", "civilian"])
def test_until_then_it_is_no_target_and_in_nobodys_way(design):
    """The gunner shoots along the edge through its place, and then drives over it."""
    late = parked(4, 100, design, arrives=9)
    driver = parked(4, 118, "stock-basic", speed=20)
    battle = battle_of(side("A", driver), side("B", late, parked(4, 70)))
    assert "yet to arrive" in battle.why_not(Order("shoot", mount="hood", target=1))
    assert {order.target for order in battle.legal_orders()} == {None, 2}
    assert (spot(idle(battle, 4), 0), seen(battle, 1).gone) == ((4, 94, 0), "reserve")


@pytest.mark.rule("reinforcements", "running")
def test_until_then_it_is_not_lost_and_its_side_fights_on():
    units = leaving("west"), parked(4, 100, arrives=9)
    battle = battle_of(side("A", *units, aims=["no-losses"], home="west", runs_at=51), B)
    ours = score(idle(battle, 2), "A")
    assert (battle.over, ours.share_lost, ours.aims[0].status) == (False, 50, "open")
    assert score(battle, "B").progress_text == "1 of 2 out"


@pytest.mark.rule("reinforcements", "starting-damage")
@pytest.mark.parametrize(("design", "points"), [("renegade", 18), ("civilian", 2)])
def test_it_may_be_damaged_but_not_out_of_the_fight(design, points):
    battle = battle_of(side("A", parked(4, 100, design, arrives=1, points_lost=1)), B)
    assert (seen(battle, 0).gone, seen(battle, 0).points) == (None, points - 1)
    with pytest.raises(BadInput, match=r"units\[1\].arrives: .* cannot come on"):
        scenario_of(side("A", parked(4, 100, design, arrives=1, points_lost=points)), B)


def zoned(*more, **plan):
    """The zone is given by its other two corners."""
    ours = side("A", gunner(), parked(50, 50, "light-hfv"), deploy_in=[[20, 150], [150, 20]])
    theirs = side("B", parked(300, 300), deploy_in=[[250, 250], [450, 450]])
    wall = {"kind": "wall", "at": [130, 50]}
    return scenario_of(ours, theirs, *more, **{"terrain": [wall], **plan})


def deploying(*more, **plan):
    return Battle(zoned(*more, **plan), 1, deploy=True)


@pytest.mark.rule("deployment")
def test_sides_with_a_zone_take_turns_and_units_keep_their_speed():
    battle, asked = deploying(side("C", parked(20, 380))), []
    for order in (Order("deploy", x=30, y=140, degrees=-90), Order("pass"), Order("pass")):
        asked.append((battle.turn, battle.begun, battle.acting.id))
        battle.apply(order, [])
    assert asked == [(0, True, 0), (0, True, 2), (0, True, 1)]
    assert [spot(battle, id) for id in range(3)] == [(30, 140, 270), (50, 50, 0), (300, 300, 0)]
    assert (battle.turn, battle.acting.id, battle.acting.speed) == (1, 0, 20)


@pytest.mark.rule("deployment")
@pytest.mark.parametrize(
    ("id", "x", "y", "why"),
    [
        (0, 20, 150, ""),
        (0, 19, 150, "must be in its side's zone, from (20, 20) to (150, 150)"),
        (0, 20, 151, "must be in its side's zone"),
        (0, 56, 50, ""),
        (0, 55, 50, "Light HFV is in the way"),
        (0, 130, 50, "the wall is in the way"),
        (1, 130, 50, ""),
        (2, 399, 300, ""),
        (2, 401, 300, "off the table"),
        (2, 10**30, 300, "malformed"),
    ],
)
def test_its_centre_is_in_the_zone_and_its_counter_is_clear(id, x, y, why):
    battle = deploying()
    while battle.acting.id != id:
        do(battle, "pass")
    said = battle.why_not(Order("deploy", x=x, y=y))
    assert (why in said, bool(said)) == (True, bool(why))


@pytest.mark.rule("deployment")
def test_reserves_and_wrecks_are_not_deployed():
    units = parked(4, 380, arrives=2), parked(40, 380, points_lost=18), parked(80, 380)
    battle, asked = deploying(side("C", *units, deploy_in=[[0, 350], [100, 400]])), []
    while battle.turn == 0:
        asked.append(battle.acting.id)
        do(battle, "pass")
    assert asked == [0, 2, 5, 1]


@pytest.mark.rule("deployment")
def test_only_deploying_is_offered_before_turn_1_and_never_after_or_unasked():
    battle = deploying()
    assert {order.action for order in battle.legal_orders()} == {"pass", "deploy"}
    assert "deploy it, or pass" in battle.why_not(Order("accelerate", mph=5))
    for begun in (idle(battle, 1), Battle(zoned(), 1)):
        assert begun.turn == 1
        assert not {order.action for order in begun.legal_orders()} & {"deploy", "concede"}
        assert begun.why_not(Order("deploy", x=30, y=30)) == "units deploy only before turn 1"


def test_leaving_everyone_in_place_gives_the_battle_that_was_not_deployed():
    assert idle(deploying(), 1).events == Battle(zoned(), 1).events


def test_in_mid_deployment_a_battle_is_saved_copied_and_undone():
    battle = deploying()
    do(battle, "deploy", x=30, y=140, degrees=90)
    twins = [battle, battle.copy(), Battle.from_bytes(battle.to_bytes())]
    for each in twins:
        do(each, "deploy", x=260, y=260)
        idle(each, 2)
    assert len({each.to_bytes() for each in twins}) == 1
    while (battle.turn, battle.acting.id) != (0, 0):
        battle.undo()
    assert state_of(battle) == state_of(deploying())
    with pytest.raises(IllegalOrder, match="no order to undo"):
        battle.undo()


@pytest.mark.parametrize("record", [True, False])
def test_the_opening_dice_are_typed_with_the_last_unit_deployed(record):
    """On rough ground, the car rolls for damage as turn 1 starts."""
    fast = side("C", parked(200, 380, speed=80))
    scenario = zoned(fast, table={"width": 400, "depth": 400, "ground": "rough"})
    battle = Battle(scenario, 1, record=record, begin=False, deploy=True)
    assert not battle.begun
    battle = battle.copy()
    battle.begin([])
    do(battle, "pass")
    do(battle, "pass")
    with pytest.raises(DieNeeded):
        do(battle, "deploy", x=30, y=30)
    assert (battle.turn, battle.acting.id, spot(battle, 1)) == (0, 1, (50, 50, 0))
    battle.apply(Order("deploy", x=30, y=30))
    assert (battle.turn, spot(battle, 1)) == (1, (30, 30, 0))


def test_deploying_has_odds_and_moves_nothing_until_it_is_ordered():
    battle = deploying(markers=[{"kind": "mines", "at": [30, 30], "face-up": True}])
    odds = order_odds(battle.view("A"), Order("deploy", x=30, y=30))
    assert (odds.exact, odds.own_damage, spot(battle, 0)) == (True, {0: 1}, (100, 100, 0))


@pytest.mark.rule("deployment", "conceding")
def test_a_side_may_concede_while_deploying():
    two, three = deploying(), deploying(side("C", parked(20, 380)))
    for battle in (two, three):
        do(battle, "concede")
    assert ending(Battle.from_bytes(two.to_bytes())) == (["B"], "conceding")
    do(three, "pass")
    assert (three.turn, seen(three, 1).gone) == (1, "withdrew")
