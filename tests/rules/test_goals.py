"""Holding, escorting, stopping, destroying, guarding and surviving."""

import pytest
from harness import do, seen, sheet
from sides import (
    SAFE,
    YARD,
    battle_of,
    ending,
    gunner,
    idle,
    leaving,
    parked,
    score,
    side,
    wait_for,
)

from hfv.rules.shooting.weapons import refit

BYSTANDER = side("C", parked(350, 350))


def holding(*ours, theirs=(), goal="eliminate", **plan):
    return battle_of(
        side("A", *ours, goal="hold"),
        side("B", parked(20, 20), *theirs, goal=goal),
        **{"zones": [YARD], **plan},
    )


@pytest.mark.rule("victory-hold")
@pytest.mark.parametrize(
    ("ours", "theirs", "points"),
    [
        (parked(220, 200), [], 1),
        (parked(220.1, 200), [], 0),
        (parked(200, 200, "civilian"), [], 1),
        (parked(200, 200, "civilian", points_lost=2), [], 0),
        (parked(200, 200, points_lost=18), [], 0),
        (parked(200, 200), [parked(180, 200)], 0),
        (parked(200, 200), [parked(179.9, 200)], 1),
        (parked(200, 200), [parked(180, 200, points_lost=18)], 1),
        (parked(200, 200, arrives=3), [], 0),
    ],
)
def test_an_area_scores_for_a_fighting_unit_inside_it_with_no_enemy_there(ours, theirs, points):
    battle = holding(ours, parked(300, 20), theirs=theirs)
    assert score(battle, "A").done == 0
    assert score(idle(battle, 2), "A").done == points


@pytest.mark.rule("victory-hold")
@pytest.mark.parametrize(("posture", "points"), [("crouched", 1), ("fallen", 0)])
def test_a_fallen_hfv_holds_nothing(posture, points):
    battle = holding(parked(200, 200, "light-hfv"))
    sheet(battle, 0).posture = posture
    assert score(idle(battle, 2), "A").done == points


@pytest.mark.rule("victory-hold")
@pytest.mark.parametrize(("target", "turn"), [(6, 2), (7, 3)])
def test_a_side_wins_as_the_turn_ends_in_which_it_reaches_its_points(target, turn):
    battle = idle(holding(parked(200, 200), zones=[YARD | {"points": 3}], points_to_win=target))
    assert (ending(battle), battle.turn) == ((["A"], "victory-hold"), turn)
    assert score(battle, "A").progress_text == f"{3 * turn} of {target} points"


@pytest.mark.rule("victory-hold")
@pytest.mark.parametrize("target", [None, 2, 50])
@pytest.mark.parametrize(("theirs", "winners"), [(1, ["A"]), (2, []), (3, ["B"])])
def test_rivals_for_the_ground_win_only_with_more_points(theirs, winners, target):
    zones = [YARD | {"points": 2}, {"name": "the gate", "at": [20, 20], "points": theirs}]
    battle = holding(parked(200, 200), goal="hold", zones=zones, turn_limit=2, points_to_win=target)
    assert idle(battle).winners == winners


@pytest.mark.rule("victory-hold")
@pytest.mark.parametrize(("target", "winners"), [(None, ["A"]), (2, ["A"]), (3, [])])
def test_a_side_with_no_rival_for_the_ground_must_reach_its_points(target, winners):
    assert idle(holding(parked(200, 200), turn_limit=2, points_to_win=target)).winners == winners


def escorting(*units, escapes=1, goal="eliminate"):
    return battle_of(
        side("A", *units, parked(200, 200), goal="escort", exit="north", escapes=escapes),
        side("B", parked(20, 200), goal=goal),
        turn_limit=2,
    )


def truck(edge=None, along=300):
    keys = {"design": "truck", "convoy": True}
    return leaving(edge, along, **keys) if edge else parked(along, 100, **keys)


@pytest.mark.rule("victory-escort")
@pytest.mark.parametrize(
    ("first", "escapes", "fate", "end"),
    [
        (truck("north"), 1, "escaped", (["A"], "victory-escort")),
        (truck("north"), 2, "escaped", None),
        (truck("east"), 1, "left-table", None),
        (leaving("north"), 1, "withdrew", None),
    ],
)
def test_only_the_convoy_counts_towards_an_escort(first, escapes, fate, end):
    battle = escorting(first, truck(), escapes=escapes)
    do(battle, "pass")
    assert (seen(battle, 0).gone, ending(battle)) == (fate, end)


@pytest.mark.rule("victory-stop")
@pytest.mark.parametrize(
    ("escapes", "end", "progress"),
    [(1, None, "1 of 2 stopped"), (2, (["B"], "victory-stop"), "1 of 1 stopped")],
)
def test_they_are_stopped_once_too_few_are_left(escapes, end, progress):
    battle = escorting(truck("east"), truck(), escapes=escapes, goal="stop")
    do(battle, "pass")
    assert (ending(battle), score(battle, "B").progress_text) == (end, progress)


@pytest.mark.rule("victory-stop")
def test_they_are_stopped_when_the_last_turn_ends():
    battle = idle(escorting(truck(), goal="stop"), 2)
    assert not battle.over
    assert ending(idle(battle)) == (["B"], "victory-stop")


@pytest.mark.rule("victory-stop", "victory-carry-off")
@pytest.mark.parametrize(("friend", "winners"), [("renegade", ["B"]), ("light-hfv", [])])
def test_carrying_off_is_stopped_with_the_last_hfv(friend, winners):
    units = leaving("east", design="light-hfv"), parked(200, 200, friend)
    battle = battle_of(
        side("A", *units, goal="carry-off", exit="north"),
        side("B", parked(20, 20), goal="stop"),
        cargo=[{"name": "crate", "at": [50, 50]}],
    )
    do(battle, "pass")
    assert battle.winners == winners


@pytest.mark.rule("victory-stop", "teams")
@pytest.mark.parametrize(("team", "winners"), [("B", ["B", "C"]), (None, [])])
def test_every_enemy_must_be_stopped_and_no_ally(team, winners):
    battle = battle_of(
        side("A", truck("east"), parked(200, 200), goal="escort", exit="north"),
        side("B", parked(20, 20), goal="stop"),
        side("C", parked(350, 350), goal="escape", exit="west", team=team),
    )
    do(battle, "pass")
    assert battle.winners == winners


@pytest.mark.rule("victory-stop")
def test_rivals_who_both_stop_them_fight_on_until_one_is_left():
    battle = battle_of(
        side("A", truck("east"), parked(200, 200), goal="escort", exit="north"),
        side("B", leaving("west", speed=5), goal="stop"),
        side("C", parked(350, 350), goal="stop"),
    )
    do(battle, "pass")
    assert not battle.over
    do(battle, "pass")
    assert ending(battle) == (["C"], "victory-stop")


def shoot_the_safe(battle, damage_die):
    """A 6mm machine gun adds 1 to the die."""
    safe = next(each.id for each in battle.view().units if each.name == "the safe")
    do(battle, "shoot", 4, damage_die, mount="hood", target=safe)
    return battle


@pytest.mark.rule("victory-destroy")
@pytest.mark.parametrize(
    ("points", "others", "end", "progress"),
    [
        (5, [], (["A"], "victory-destroy"), "5 of 5 damage"),
        (6, [], None, "5 of 6 damage"),
        (5, [SAFE | {"at": [300, 70]}], None, "5 of 7 damage"),
    ],
)
def test_a_side_wins_when_all_its_structures_are_down(points, others, end, progress):
    battle = battle_of(
        side("A", gunner(), goal="destroy", structures=["the safe"]),
        BYSTANDER,
        terrain=[SAFE | {"damage": points}, *others],
    )
    shoot_the_safe(battle, 4)
    assert (ending(battle), score(battle, "A").progress_text) == (end, progress)


@pytest.mark.rule("victory-destroy", "teams")
@pytest.mark.parametrize(
    ("unit", "team", "winners"),
    [
        (parked(20, 20), None, ["A"]),
        (parked(20, 20, points_lost=18), None, []),
        (parked(20, 20, points_lost=18), "C", ["A", "C"]),
    ],
)
def test_whoever_does_it_counts_while_the_team_is_in_the_fight(unit, team, winners):
    wrecker = side("A", unit, goal="destroy", structures=["the safe"], team=team)
    battle = battle_of(wrecker, side("B", gunner()), BYSTANDER, terrain=[SAFE])
    assert shoot_the_safe(battle, 4).winners == winners


@pytest.mark.rule("victory-destroy")
def test_a_sides_last_unit_may_be_lost_in_bringing_it_down():
    """It cannot move, and this is its last shot."""
    ours = side("A", parked(100, 100, "stock-basic"), goal="destroy", structures=["the safe"])
    battle = wait_for(battle_of(ours, BYSTANDER, terrain=[SAFE]), "A")
    sheet(battle, 0).acceleration = 0
    refit(sheet(battle, 0), 0, shots=1)
    shoot_the_safe(battle, 4)
    assert (seen(battle, 0).out_of_fight, ending(battle)) == (True, (["A"], "victory-destroy"))


@pytest.mark.rule("victory-destroy")
def test_the_first_side_listed_has_no_better_claim_than_its_rival():
    goal = {"goal": "destroy", "structures": ["the safe"]}
    battle = battle_of(
        side("A", parked(20, 20), **goal), side("B", gunner(), **goal), terrain=[SAFE]
    )
    assert (shoot_the_safe(battle, 4).over, seen(battle, 2).gone) == (False, "demolished")


@pytest.mark.rule("victory-guard")
@pytest.mark.parametrize(
    ("terrain", "guard", "end"),
    [
        ([SAFE], parked(20, 20), ([], "turn-limit")),
        ([SAFE | {"damage": 6}], parked(20, 20), (["A"], "victory-guard")),
        ([SAFE, SAFE | {"at": [300, 70]}], parked(20, 20), (["A"], "victory-guard")),
        ([SAFE | {"damage": 6}], leaving("west"), ([], "turn-limit")),
    ],
)
def test_a_guard_wins_if_it_and_any_structure_last_to_the_end(terrain, guard, end):
    guards = side("A", guard, goal="guard", structures=["the safe"])
    battle = battle_of(guards, side("B", gunner()), BYSTANDER, terrain=terrain, turn_limit=1)
    assert ending(idle(shoot_the_safe(battle, 4))) == end


@pytest.mark.rule("victory-survive", "teams")
@pytest.mark.parametrize(
    ("unit", "end"),
    [(parked(20, 20), (["A", "C"], "victory-survive")), (leaving("west"), ([], "turn-limit"))],
)
def test_a_side_must_itself_survive_until_the_last_turn_ends(unit, end):
    survivor = side("A", unit, goal="survive", team="C")
    battle = idle(battle_of(survivor, side("B", parked(200, 20)), BYSTANDER, turn_limit=2), 2)
    assert (battle.over, score(battle, "A").progress_text) == (False, "1 of 2 turns")
    assert ending(idle(battle)) == end


@pytest.mark.rule("second-aims", "turn-limit")
@pytest.mark.parametrize(
    ("left_out", "end"),
    [
        (0, (["A"], "victory-survive")),
        (1, (["B"], "victory-hold")),
        (2, (["C"], "turn-limit")),
        (3, (["D"], "second-aims")),
        (4, ([], "turn-limit")),
    ],
)
def test_what_decides_after_the_last_turn_is_taken_in_order(left_out, end):
    claims = [{"goal": "survive"}, {"goal": "hold"}, {"at-turn-limit": "C"}, {"aims": ["no-fall"]}]
    a, b, named, d = [{}] * left_out + claims[left_out:]
    sides = (
        side("A", parked(20, 20), **a),
        side("B", parked(200, 200), **b),
        BYSTANDER,
        side("D", parked(20, 350), **d),
    )
    assert ending(idle(battle_of(*sides, zones=[YARD], turn_limit=1, **named))) == end


@pytest.mark.rule("second-aims")
@pytest.mark.parametrize(("aims", "winners"), [(0, ["A"]), (1, []), (2, ["B"])])
def test_if_rivals_both_last_the_most_second_aims_win(aims, winners):
    battle = battle_of(
        side("A", parked(20, 20), goal="survive", aims=["no-fall"]),
        side("B", parked(200, 20), goal="survive", aims=["no-fall", "no-losses"][:aims]),
        turn_limit=1,
    )
    assert idle(battle).winners == winners


def statuses(battle, name="A"):
    return [aim.status for aim in score(battle, name).aims]


@pytest.mark.rule("second-aims")
@pytest.mark.parametrize(
    ("edge", "ours", "theirs"),
    [("east", "failed", "met"), ("west", "open", "failed"), ("north", "open", "failed")],
)
def test_a_unit_that_escapes_or_withdraws_is_neither_lost_nor_taken_out(edge, ours, theirs):
    terms = {"goal": "escape", "exit": "north", "escapes": 2, "home": "west"}
    battle = battle_of(
        side("A", leaving(edge, name="Runner"), parked(200, 200), aims=["no-losses"], **terms),
        side("B", parked(20, 20), aims=[{"aim": "take-out", "target": "runner"}]),
    )
    assert statuses(battle) == statuses(battle, "B") == ["open"]
    do(battle, "pass")
    assert (statuses(battle), statuses(battle, "B")) == ([ours], [theirs])


@pytest.mark.rule("second-aims")
@pytest.mark.parametrize(("die", "status"), [(2, "met"), (3, "failed")])
def test_something_is_spared_if_it_loses_no_more_than_it_started_without(die, status):
    """The die adds 1 for the gun, and takes off 3 for the armour."""
    spare = {"aim": "spare", "target": "Old"}
    battle = battle_of(
        side("A", parked(100, 70, name="Old", points_lost=1), aims=[spare]),
        side("B", gunner()),
        turn_limit=1,
    )
    do(battle, "shoot", 4, die, mount="hood", target=0)
    assert statuses(idle(battle)) == [status]


@pytest.mark.rule("second-aims")
@pytest.mark.parametrize(("fallen", "ours", "theirs"), [(0, "failed", "met"), (1, "met", "failed")])
def test_a_fall_is_remembered_against_its_own_side_after_standing_up(fallen, ours, theirs):
    battle = battle_of(
        side("A", parked(20, 20, "light-hfv"), aims=["no-fall"]),
        side("B", parked(200, 20, "light-hfv"), aims=["no-fall"]),
        turn_limit=2,
    )
    sheet(battle, fallen).posture = "fallen"
    sheet(idle(battle, 2), fallen).posture = "upright"
    idle(battle)
    assert (statuses(battle), statuses(battle, "B")) == ([ours], [theirs])


@pytest.mark.rule("second-aims")
@pytest.mark.parametrize(
    ("by", "winner", "status"), [(2, "A", "met"), (1, "A", "failed"), (2, "B", "failed")]
)
def test_winning_by_a_turn_needs_a_win_in_that_turn_or_before(by, winner, status):
    ours = side("A", parked(20, 20), aims=[{"aim": "win-by", "turn": by}])
    battle = battle_of(ours, side("B", parked(200, 20)), turn_limit=2, at_turn_limit=winner)
    assert statuses(idle(battle)) == [status]
