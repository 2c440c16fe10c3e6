"""The situations in which a game engine is most likely to hang, cheat or lose a save."""

import json

import pytest
from harness import arena, do, pass_until, place, rolling, seen, unit

from hfv import BadInput, Battle, IllegalDesign, Order, load_scenario, make_bot
from hfv.battle.internals import state_of
from hfv.board.geometry import overlap
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, Fitting
from hfv.catalogue.rulebook import load_rulebook, stock_rulebook, with_house_rules
from hfv.model.facts import Hit
from hfv.narration.conditions import conditions
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.falls import fall
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram

BODY = 3  # on the die for a hit's location
SHOT = Order("shoot", mount="hood", target=0, aim="left-leg")
# A hit, a critical on the hip, a failed fall check, and a harmless landing.
FLOORS_IT = 6, 6, 4, 6, BODY, 1


def reloaded(battle):
    return Battle.from_bytes(battle.to_bytes())


def bots(battle):
    return {side: make_bot("standard") for side in battle.scenario.sides}


def under_fire(mph=45, weapons=None, **plan):
    """A car is about to shoot at an HFV from behind."""
    return arena(
        [place("light-hfv", 100, 100, speed=mph, weapons=weapons)],
        [place("renegade", 100, 150, speed=46, weapons={"hood": "machine-gun-6mm"})],
        **plan,
    )


def test_an_hfv_that_is_down_does_not_fall_or_slide_again():
    hfv = unit(posture="fallen")
    with rolling(1, 1, 1, 6, 4) as ump:
        ram(ump, unit("renegade", id=1, speed=20), hfv, Impact("head-on"))
        take_hits(ump, hfv, Hit(0, "left-leg"))
    assert "hip damaged" in conditions(hfv, 1)
    assert (hfv.speed, hfv.slides) == (0, 0)
    assert not [event for event in ump.events if event.rule.startswith("fall")]


@pytest.mark.parametrize("critical", [(1, 6, 3), (1, 6, 4), (1, 6, 6), (BODY, 6, 3)])
def test_a_critical_from_the_falls_own_hit_does_not_start_another_fall(critical):
    hfv = unit(speed=40)
    with rolling(*critical) as ump:
        fall(ump, hfv, "kick")
    assert (hfv.points, hfv.slides) == (40 - (6 + 2 - 5), 1)


@pytest.mark.parametrize("friends", [[], [place("bike", 200, 200, speed=30)]])
def test_sliding_off_the_table_last_in_a_phase_ends_the_phase_and_the_save_opens(friends):
    slider = place("light-hfv", 100, 4, speed=22, posture="fallen", slides=2)
    battle = arena([slider, *friends], [place("renegade", 300, 300, speed=40)])
    for _ in range(1 + len(friends)):
        do(battle, "pass")
    for each in (battle, reloaded(battle)):
        assert seen(each, 0).gone == "left-table"
        assert (each.winner, each.phase) == ((None, 2) if friends else ("B", 1))


def test_sliding_into_a_car_against_a_wall_is_one_ram_and_stacks_nothing():
    battle = arena(
        [place("light-hfv", 100, 100, speed=22, posture="fallen", slides=2)],
        [place("renegade", 100, 88, 90)],
        dice=(BODY, 1, 1, 1, 1),
        terrain=[{"kind": "wall", "at": [100, 85.5], "heading": 90, "height-ft": 10}],
    )
    pass_until(battle, 0)
    hfv, car = state_of(battle).boxes
    assert [event.kind for event in battle.events].count("rams") == 1
    assert not overlap(hfv, car)
    assert (seen(battle, 0).speed, seen(battle, 1).y) == (0, 88)


def test_a_sliding_hfv_cannot_shunt_a_car_through_a_wall():
    battle = arena(
        [place("light-hfv", 100, 100, speed=22, posture="fallen", slides=2)],
        [place("renegade", 100, 88)],
        dice=(BODY, 1, 1, 1, 1),
        terrain=[{"kind": "wall", "at": [100, 83.5], "heading": 90, "height-ft": 10}],
    )
    do(battle, "ram", 1)
    assert not overlap(*state_of(battle).boxes)
    assert (seen(battle, 0).speed, seen(battle, 1).speed) == (0, 0)
    assert seen(battle, 1).y == pytest.approx(88, abs=0.05)


def test_with_no_chance_of_standing_the_player_is_told_and_nobody_tries():
    lame = {"points": 30, "criticals": ["hip", "leg-frozen", "leg-destroyed"]}
    battle = arena(
        [place("light-hfv", 100, 100, posture="fallen", **lame), place("stock-basic", 200, 300)],
        [place("renegade", 200, 200, points=1)],
    )
    (news,) = [event.text for event in battle.events if event.unit_id == 0]
    assert "no chance of standing" in news
    battle.play(bots(battle))
    assert battle.over
    assert not [event for event in battle.events if event.rule.startswith("stand-")]


def test_a_battle_ends_when_the_last_hfv_cannot_stand():
    battle = under_fire(mph=21, options={"stand-roll": "add"})
    battle.apply(SHOT, FLOORS_IT)
    assert (battle.winner, battle.ended_by) == ("B", "elimination")


@pytest.mark.parametrize("heading", [0, 180])
def test_two_heavy_hfvs_20_spaces_apart_close_and_open_fire(heading):
    guns = {"left-arm": "machine-gun-4-2mm"}  # range 8
    battle = arena(
        [place("heavy-hfv", 200, 284, heading, weapons=guns)],
        [place("heavy-hfv", 200, 116, 180 - heading, weapons=guns)],
        **{"turn-limit": 8},
    )
    battle.play(bots(battle))
    assert {event.unit_id for event in battle.events if event.kind in ("fires", "aims")} == {0, 1}
    assert (battle.ended_by, battle.winner) == ("turn-limit", None)


@pytest.mark.parametrize(
    ("design", "mph"),
    [
        ("heavy-hfv", 0),
        ("heavy-hfv", 35),
        ("renegade", 0),
        ("renegade", 100),
        ("bike", 110),
        ("rifleman", 0),
    ],
)
def test_a_unit_boxed_in_on_every_side_still_has_an_order(design, mph):
    wide, long = {"heavy-hfv": (4, 4), "rifleman": (1, 1)}.get(design, (2, 4))
    walls = [
        {"kind": "building", "at": [100 + way * dx, 100 + way * dy], "length": 20, "width": 20}
        for way in (1, -1)
        for dx, dy in ((wide + 10, 0), (0, long + 10))
    ]
    battle = arena([place(design, 100, 100, speed=mph)], terrain=walls, **{"turn-limit": 3})
    while not battle.over:
        orders = battle.legal_orders()
        assert orders
        battle.apply(orders[-1] if battle.acting.id == 0 else Order("pass"))


def test_a_roll_in_the_log_shows_its_die_its_modifiers_and_its_target():
    events = under_fire(mph=40).apply(SHOT, FLOORS_IT)
    assert [event.text for event in events if event.rule == "fall-check"] == [
        "Fall check: rolled 6 + 2 speed factor - 4 optimum control = 4, falls on 4+"
    ]
    assert tuple(face for event in events for face in event.dice) == FLOORS_IT


def test_an_automatic_result_says_so_and_shows_no_die():
    battle = arena(
        [place("light-hfv", 100, 100, posture="fallen")], [place("bike", 9, 99, speed=5)]
    )
    do(battle, "pass")
    (event,) = [event for event in do(battle, "stand-up") if event.rule == "stand-roll"]
    assert "automatically" in event.text
    assert event.dice == ()
    assert not any(character.isdigit() for character in event.text)


def shot_in_the_left_arm(critical):
    battle = arena(
        [
            place(
                "standard-hfv",
                100,
                100,
                180,
                weapons=dict.fromkeys(("left-arm", "right-arm"), "chain-gun")
                | {"both-hands": "siege-laser"},
            )
        ],
        [place("stock-basic", 100, 140, speed=5)],
    )
    do(battle, "shoot", 6, 6, critical, mount="hood", target=0, aim="left-arm")
    return reloaded(battle)


def can_fire(battle):
    return {order.mount for order in battle.legal_orders() if order.action == "shoot"}


def test_a_locked_arm_stops_its_weapons_and_the_two_handed_one_after_loading():
    battle = shot_in_the_left_arm(6)
    pass_until(battle, 0, turn=3)
    assert can_fire(battle) == {"right-arm"}


def test_a_jam_ends_on_time_after_loading():
    battle = shot_in_the_left_arm(4)
    pass_until(battle, 0, turn=2)
    assert can_fire(battle) == {"right-arm"}
    pass_until(battle, 0, turn=3)
    assert can_fire(battle) == {"left-arm", "right-arm", "both-hands"}


def test_a_save_made_in_mid_slide_opens_after_its_weapons_are_renamed_or_repriced():
    # The save is made under one catalogue, and opened under the stock one, which differs.
    weapons = {"old-gun": {"based-on": "chain-gun"}, "machine-gun-6mm": {"cost": 1, "name": "MG"}}
    book = with_house_rules(stock_rulebook(), {"weapons": weapons}, "then")
    battle = under_fire(weapons={"left-arm": "old-gun"}, book=book)
    battle.apply(SHOT, FLOORS_IT)
    opened = reloaded(battle)
    assert "sliding, 1 to go" in seen(opened, 0).conditions
    assert [seen(opened, id).weapons[0].name for id in (0, 1)] == ["old-gun", "MG"]
    do(opened, "pass")
    assert (seen(opened, 0).y, seen(opened, 0).speed) == (84, 0)


def test_a_save_from_a_newer_format_says_to_upgrade():
    save = json.loads(under_fire().to_bytes()) | {"format": 99, "novelty": True}
    with pytest.raises(BadInput, match=r"format 99.*upgrade hfv"):
        Battle.from_bytes(json.dumps(save).encode())


def test_undoing_a_shot_that_caused_a_critical_a_fall_and_a_slide_restores_everything():
    battle = under_fire()
    before = battle.to_bytes(), battle.view().units, battle.legal_orders(), battle.events
    state = state_of(battle.copy())
    battle.apply(SHOT, FLOORS_IT)
    assert (seen(battle, 0).posture, seen(battle, 0).y) == ("fallen", 92)
    battle.undo()
    assert (battle.to_bytes(), battle.view().units, battle.legal_orders(), battle.events) == before
    assert state_of(battle).units == state.units


@pytest.mark.parametrize("seed", range(3))
def test_neither_undo_nor_reloading_changes_the_next_die(seed):
    battle = under_fire(seed=seed)
    battle.apply(SHOT)
    pass_until(battle, 1)
    saved = battle.to_bytes()
    events = battle.apply(SHOT)
    assert any(event.dice for event in events)
    battle.undo()
    assert battle.apply(SHOT) == Battle.from_bytes(saved).apply(SHOT) == events
    battle.undo()
    unaimed = battle.apply(Order("shoot", mount="hood", target=0))
    assert next(e.dice for e in unaimed if e.dice) == next(e.dice for e in events if e.dice)


@pytest.mark.parametrize("weight", [700, 701])
def test_a_design_one_point_over_its_payload_cannot_start_a_battle(tmp_path, weight):
    house, scenario = tmp_path / "house.toml", tmp_path / "scenario.toml"
    house.write_text(f"[weapons.siege-laser]\nweight = {weight}\n")
    scenario.write_text(
        """
        name = "Overloaded"
        [[sides]]
        name = "A"
        [[sides.units]]
        at = [20, 20]
        design.name = "Mule"
        design.chassis = "light-hfv"
        design.weapons = [
            { mount = "left-shoulder", weapon = "cannon-75mm" },
            { mount = "right-shoulder", weapon = "siege-laser" },
        ]
        [[sides]]
        name = "B"
        units = [{ design = "bike", at = [60, 60] }]
        """
    )
    if weight == 700:
        assert not Battle(load_scenario(scenario, house_rules=house)).over
        return
    with pytest.raises(IllegalDesign) as refusal:
        load_scenario(scenario, house_rules=house)
    fittings = Fitting("left-shoulder", "cannon-75mm"), Fitting("right-shoulder", "siege-laser")
    design = Design(name="Mule", chassis="light-hfv", weapons=fittings)
    (problem,) = check_design(design, load_rulebook(house)).problems
    assert "1 over" in problem.text
    assert problem.text in str(refusal.value)
