import pytest
from harness import arena, do, pass_until, place, rolling, seen, unit

from hfv.model.equipment import Cargo
from hfv.rules.shooting.weapons import refit
from hfv.rules.victory import why_out_of_fight

GUN = {"left-arm": "chain-gun"}
CRATE = (Cargo("crate", 1, "left-hand"),)
STUCK = {"acceleration": 0}


def standing(fighter):
    with rolling() as ump:
        return why_out_of_fight(ump, fighter)


def at_the_edge(goal, heading=0, x=100, y=4, escapes=1, **figures):
    """The HFV's next move takes it off the table. Its friend stays behind."""
    return arena(
        [place("light-hfv", x, y, heading, 20, **figures), place("bike", 200, 200)],
        side={"goal": goal, "exit": "north", "escapes": escapes},
        cargo=[{"name": "spare", "at": [300, 300]}],
    )


@pytest.mark.rule("victory-elimination")
@pytest.mark.parametrize(
    ("design", "state", "why"),
    [
        ("renegade", {}, ""),
        ("stock-basic", STUCK, ""),
        ("renegade", STUCK, "immobile"),
        ("renegade", {**STUCK, "speed": 5}, ""),
        ("renegade", {**STUCK, "weapons": {"passive": "smoke-layer"}}, "immobile"),
        ("stock-basic", {"handling": 0}, ""),
        ("renegade", {"handling": 0}, "immobile"),
        ("stock-basic", {"wrecked": True, "speed": 40}, "wrecked"),
        ("stock-basic", {"no_driver": True, "speed": 40}, "no-driver"),
        ("outrider", {"gone": "crashed"}, "crashed"),
        ("outrider", {"posture": "fallen"}, ""),
        ("outrider", {**STUCK, "engine_dead_since": 1}, ""),
        ("bike", {**STUCK, "engine_dead_since": 1}, "immobile"),
        ("pedestrian", {}, ""),
    ],
)
def test_a_vehicle_is_out_when_wrecked_crashed_or_stopped_for_good_and_unarmed(design, state, why):
    assert standing(unit(design, **state)) == why


@pytest.mark.rule("victory-elimination")
@pytest.mark.parametrize(("others", "winner"), [([], "A"), ([place("bike", 300, 300)], None)])
def test_a_side_loses_when_its_last_unit_is_out(others, winner):
    battle = arena(
        [place("stock-basic", 100, 100, speed=20)], [place("renegade", 100, 70, points=1), *others]
    )
    do(battle, "shoot", 4, 4, 2, mount="hood", target=1)
    assert (battle.winner, battle.ended_by) == (winner, winner and "elimination")


@pytest.mark.rule("victory-elimination")
def test_a_collision_that_finishes_both_sides_is_a_draw():
    battle = arena(
        [place("renegade", 100, 100, speed=20, points=1)],
        [place("renegade", 100, 88, 180, points=1)],
    )
    do(battle, "ram", 4, 2, 4, 2)
    assert (battle.over, battle.winner) == (True, None)


@pytest.mark.rule("hfv-out-of-fight")
@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({}, ""),
        ({"wrecked": True}, "wrecked"),
        ({"no_driver": True}, "no-driver"),
        ({"posture": "fallen", "criticals": ["hip", "leg-destroyed"]}, ""),
        (
            {"posture": "fallen", "criticals": ["hip", "leg-destroyed"], "handling": 3},
            "cannot-stand",
        ),
        (
            {"posture": "fallen", "criticals": ["leg-destroyed", "leg-destroyed"], "weapons": GUN},
            "cannot-stand",
        ),
        ({"posture": "fallen", "criticals": ["leg-destroyed", "leg-destroyed"], "speed": 10}, ""),
        (STUCK, "immobile"),
        ({**STUCK, "speed": 5}, ""),
        ({**STUCK, "weapons": GUN}, ""),
        ({**STUCK, "weapons": GUN, "left_arm_jam": 2}, ""),
        ({**STUCK, "weapons": GUN, "locked_arms": ("left",)}, "immobile"),
        ({"handling": 0, "weapons": GUN}, ""),
        ({"handling": 0}, "immobile"),
    ],
)
def test_an_hfv_is_out_when_wrecked_unpiloted_down_for_good_or_immobile_and_unarmed(state, why):
    assert standing(unit(**state)) == why


@pytest.mark.rule("hfv-out-of-fight")
@pytest.mark.parametrize(("shots", "why"), [(1, ""), (0, "immobile")])
def test_a_weapon_with_no_ammunition_is_not_usable(shots, why):
    hfv = unit(weapons=GUN, **STUCK)
    refit(hfv, 0, shots=shots)
    assert standing(hfv) == why


@pytest.mark.rule("turn-limit")
@pytest.mark.parametrize(("verdict", "winner"), [("draw", None), ("B", "B")])
def test_the_battle_ends_with_its_last_turn_as_the_scenario_says(verdict, winner):
    ours, theirs = [place("bike", 100, 100, speed=10)], [place("bike", 200, 100, speed=5)]
    battle = arena(ours, theirs, **{"turn-limit": 2, "at-turn-limit": verdict})
    pass_until(battle, 1, turn=2)
    assert not battle.over
    do(battle, "pass")
    assert (battle.ended_by, battle.winner, battle.turn) == ("turn-limit", winner, 2)


@pytest.mark.rule("victory-escape")
@pytest.mark.parametrize(
    ("start", "fate", "winner"),
    [
        ({}, "escaped", "A"),
        ({"y": 8}, None, None),
        ({"escapes": 2}, "escaped", None),
        ({"heading": 270, "x": 4, "y": 100}, "left-table", None),
    ],
)
def test_a_side_escapes_when_enough_of_its_units_leave_by_its_edge(start, fate, winner):
    battle = at_the_edge("escape", **start)
    do(battle, "pass")
    assert (seen(battle, 0).gone, battle.winner) == (fate, winner)


@pytest.mark.rule("victory-escape")
def test_a_unit_that_is_out_of_the_fight_does_not_escape():
    battle = at_the_edge("escape", posture="fallen", slides=1, wrecked=True)
    assert (seen(battle, 0).gone, battle.over) == ("left-table", False)


@pytest.mark.rule("victory-carry-off")
@pytest.mark.parametrize(("cargo", "ending"), [(CRATE, ("A", "carry-off")), ((), (None, None))])
def test_only_a_unit_that_leaves_with_cargo_carries_it_off(cargo, ending):
    battle = at_the_edge("carry-off", cargo=cargo)
    do(battle, "pass")
    assert (battle.winner, battle.ended_by) == ending


@pytest.mark.rule("victory-escape", "victory-carry-off")
@pytest.mark.parametrize("goal", ["escape", "carry-off"])
def test_the_result_cites_the_goal_that_was_met(goal):
    events = do(at_the_edge(goal, cargo=CRATE), "pass")
    assert events[-1].rule == f"victory-{goal}"


@pytest.mark.rule("victory-carry-off", "put-down")
def test_a_unit_that_is_out_of_the_fight_drops_its_cargo():
    battle = arena(
        [place("light-hfv", 100, 100, cargo=CRATE, points=1), place("bike", 200, 200)],
        [place("stock-basic", 100, 140, speed=20)],
    )
    do(battle, "shoot", 4, 3, 5, 2, mount="hood", target=0)
    assert (seen(battle, 0).cargo, [item.name for item in battle.view().items]) == ((), ["crate"])


@pytest.mark.rule("victory-elimination", "bike-push")
@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({"engine_dead_since": 1}, ""),
        ({}, "immobile"),
        ({"engine_dead_since": 1, "handling": 0}, "immobile"),
    ],
)
def test_a_fallen_bike_that_cannot_move_off_fights_on_only_if_it_can_be_pushed_upright(state, why):
    assert standing(unit("outrider", posture="fallen", **STUCK, **state)) == why


@pytest.mark.rule("victory-elimination", "hfv-out-of-fight")
@pytest.mark.parametrize(
    ("design", "rule"), [("light-hfv", "hfv-out-of-fight"), ("renegade", "victory-elimination")]
)
def test_the_log_says_why_a_unit_is_out_and_under_which_rule(design, rule):
    battle = arena([place(design, 100, 100, **STUCK)])
    (news,) = [event for event in battle.events if event.kind == "out-of-fight"]
    assert (news.rule, "immobile" in news.text) == (rule, True)


@pytest.mark.rule("turn-limit")
@pytest.mark.parametrize(("holder", "winner"), [({}, "C"), ({"wrecked": True}, None)])
def test_a_side_holds_out_only_if_it_is_still_in_the_fight(holder, winner):
    cars = [
        place("renegade", 100, 100),
        place("renegade", 200, 100),
        place("renegade", 300, 100, **holder),
    ]
    sides = [{"name": name, "units": [car]} for name, (car, _) in zip("ABC", cars, strict=True)]
    battle = arena(cars[:1], cars[1:], sides=sides, **{"turn-limit": 1, "at-turn-limit": "C"})
    while not battle.over:
        do(battle, "pass")
    assert (battle.winner, battle.ended_by) == (winner, "turn-limit")
