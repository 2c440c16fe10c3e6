"""The same facts and the same dice, once measured on the board and once told to the companion."""

import pytest
from companion.kitchen_table import at, say, table
from harness import arena, do, place
from msgspec.structs import asdict

from hfv.battle import agenda
from hfv.companion import tabletop
from hfv.model.events import Roll
from hfv.model.orders import Order

SEEDS = range(12)
EAST, SOUTH, WEST = 90, 180, 270
# Both have one too, so that play stops for an order straight after the step under test.
BYSTANDER = "picket"
BOG = {"table": {"width": 400, "depth": 400, "ground": "bog"}}
FAR = ("renegade", 0, 300, 300, WEST)
WALL = {"terrain": [{"kind": "building", "at": [116, 100]}]}


def case(name, ours, theirs, order, taps, **plan):
    """The first unit starts at (100, 100) heading east. `theirs` is design, mph, x, y, heading."""
    return pytest.param(ours, theirs, order, taps.split(), plan, id=name)


def marker(kind):
    listed, heading = ("terrain", SOUTH) if kind in ("debris", "railroad") else ("markers", EAST)
    return {listed: [{"kind": kind, "at": [110, 100], "heading": heading}]}


def shot(mount, **fields):
    return Order("shoot", mount=mount, target=2, **fields)


CASES = [
    case("an HFV shoots a car's front at range 4", ("picket", 20), ("renegade", 10, 146, 100, WEST),
         shot("left-shoulder"), "shoot:left-shoulder 4 front"),
    case("an HFV shoots a car's side", ("picket", 20), ("pursuit", 10, 126, 100, SOUTH),
         shot("left-shoulder"), "shoot:left-shoulder 2 right"),
    case("an aimed shot at a leg", ("picket", 40), ("picket", 35, 130, 100, WEST),
         shot("left-shoulder", aim="left-leg"), "shoot:left-shoulder 2 left-leg"),
    case("a head-on ram of an HFV", ("renegade", 40), ("picket", 30, 112, 100, WEST),
         Order("ram"), "ram 2 head-on"),
    case("a side-on ram of a car", ("picket", 40), ("renegade", 30, 110, 100, SOUTH),
         Order("ram"), "ram 2 right"),
    case("a shunt", ("renegade", 80), ("picket", 20, 112, 100, EAST), Order("ram"), "ram 2 shunt"),
    case("a sideswipe", ("renegade", 70), ("pursuit", 50, 108, 105, EAST),
         Order("sideswipe", target=2), "sideswipe right same-way"),
    case("a kick", ("prizefighter", 30), ("renegade", 20, 117, 100, WEST),
         Order("kick", target=2), "kick front"),
    case("a punch", ("prizefighter", 30), ("picket", 20, 117, 100, WEST),
         Order("punch", target=2, side="left"), "punch"),
    case("a bike between the legs", ("wasp", 60, 1), ("light-hfv", 45, 112, 100, WEST),
         Order("pass"), "legs 2 oncoming"),
    case("a turn of 60 degrees in a bog", ("light-hfv", 45), FAR,
         Order("turn", degrees=60), "turn 60", **BOG),
    case("a hard turn on pavement", ("renegade", 70), FAR,
         Order("turn", degrees=75), "turn 75"),
    case("a U-turn at speed", ("renegade", 90), FAR,
         Order("u-turn", side="left"), "u-turn left"),
    case("mines", ("renegade", 60), FAR,
         Order("accelerate", 10), "meets mines accelerate 10", **marker("mines")),
    case("a building", ("picket", 40), FAR,
         Order("ram"), "ram obstacle", **WALL),
    case("a drift at speed", ("renegade", 100), FAR, Order("drift", side="left"), "drift left"),
    case("a slow U-turn", ("renegade", 30, 1), FAR, Order("u-turn", side="left"), "u-turn left"),
    case("a dodge", ("wasp", 100), FAR, Order("dodge", side="left"), "dodge left"),
    case("braking on oil", ("renegade", 80), FAR, Order("brake", 10), "meets oil brake 10",
         **marker("oil")),
    case("a bike in debris", ("wasp", 60), FAR, Order("pass"), "meets debris pass",
         **marker("debris")),
    case("an HFV on burning oil", ("picket", 40), FAR, Order("pass"), "meets burning-oil pass",
         **marker("burning-oil")),
    case("a railroad", ("renegade", 90), FAR, Order("pass"), "meets railroad pass",
         **marker("railroad")),
    case("a car hits a bike head-on", ("renegade", 40), ("wasp", 30, 112, 100, WEST),
         Order("ram"), "ram 2 head-on"),
    case("a bike shunts a car", ("wasp", 80), ("renegade", 20, 112, 100, EAST),
         Order("ram"), "ram 2 shunt"),
    case("a linked pair at a bike", ("bombard", 30), ("wasp", 10, 146, 100, WEST),
         shot("left-shoulder"), "shoot:left-shoulder 4 front"),
    case("a turret at an HFV", ("turret-interceptor", 90), ("picket", 10, 130, 100, WEST),
         shot("turret"), "shoot:turret 2 anywhere"),
]  # fmt: skip


@pytest.mark.parametrize(("ours", "theirs", "order", "taps", "plan"), CASES)
def test_the_same_dice_leave_the_same_record_sheets(ours, theirs, order, taps, plan, monkeypatch):
    monkeypatch.setattr(tabletop.Tabletop, "foresee", lambda *_: None)  # odds only cost time here
    design, mph, skill = (*ours, 3)[:3]
    enemy, enemy_mph, x, y, heading = theirs
    dice_used = 0
    for seed in SEEDS:
        battle = arena(
            [place(design, 100, 100, EAST, mph, skill=skill), place(BYSTANDER, 20, 380)],
            [place(enemy, x, y, heading, enemy_mph, skill=3)],
            seed=seed,
            **plan,
        )
        field = battle._field
        assert not battle.why_not(order)
        field.ump.dice, field.ump.events, field.settled = battle._dice, [], 0
        agenda.give_order(battle._choices, order)
        rolls = [event for event in field.ump.events if isinstance(event, Roll)]
        faces = [face for roll in rolls for face in roll.faces]
        dice_used += len(faces)

        ground = plan.get("table", {}).get("ground", "pavement")
        forces = [at(design, mph, skill=skill), at(BYSTANDER)], [at(enemy, enemy_mph, skill=3)]
        game = say(table(*forces, ground), *taps)
        while game.record.answers:
            nothing_else = {"clear", "no"} & {each.id for each in game.prompt.choices}
            say(game, faces.pop(0) if game.prompt.kind == "die" else nothing_else.pop())
        assert faces == []
        assert [*map(asdict, game.state.units)] == [*map(asdict, field.state.units)]
    assert dice_used >= len(SEEDS)


def test_three_turns_through_a_fall_a_slide_and_standing_up_match_order_by_order():
    battle = arena([place("picket", 100, 100, EAST, 40)], [place("cadet", 150, 112, WEST, 10)])
    game = table([at("picket", 40)], [at("cadet", 10)])
    mount = battle.view().units[1].weapons[0].mount
    aimed = {"mount": mount, "target": 0, "aim": "left-leg"}
    for action, fields, faces, taps in (
        ("pass", {}, (), "pass"),
        ("shoot", aimed, (6, 6, 4, 6, 3, 5), f"shoot:{mount} 4 left-leg 6 6 4 6 3 5 clear"),
        ("pass", {}, (), "pass"),
        ("pass", {}, (), "pass"),
        ("stand-up", {"mph": 5}, (4,), "stand-up 5 4"),
    ):
        do(battle, action, *faces, **fields)
        say(game, *taps.split())
        assert (game.state.turn, game.prompt.unit) == (battle.turn, battle.acting.id)
        assert game.state.units == battle._field.state.units
    picket = game.state.units[0]
    assert (battle.turn, picket.hip_damaged, picket.posture, picket.speed) == (
        4,
        True,
        "upright",
        5,
    )
