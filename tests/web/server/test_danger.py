from random import Random

import pytest
from harness import arena, place
from server_tools import hosted
from shapely import Point, Polygon

from hfv.battle.internals import board_of, state_of
from hfv.board.gunnery import Gunnery
from hfv.model.box import CM, box_at
from hfv.web.battles.reach import reach_of

GUN = {"left-shoulder": "chain-gun"}
WALKER = place("standard-hfv", 100, 200, 90, 40)
CAR = place("renegade", 180, 200, 270, 30, {"hood": "chain-gun"})


def test_a_preview_tells_the_danger_a_step_over_and_the_chance_of_a_fall(client):
    low = {"kind": "wall", "at": [108, 200], "height-ft": 4}
    chair = hosted(client, arena([WALKER], [CAR], terrain=[low]))
    ahead = chair.preview("pass")
    (attacker,) = ahead["danger"]["attackers"]
    assert (ahead["steps_over"], ahead["hits"]) == (["the wall"], [])
    assert (attacker["weapons"], attacker["origin"]["x"]) == (["chain gun"], 172)
    assert ahead["danger"]["damage"] == "35/12"  # it hits on a 2, for d6 points
    turn = chair.preview("turn", odds=True, degrees=90)
    assert turn["danger"]["attackers"] == []
    assert turn["spill"] == {"chance": "1681/15552", "rolls_over": False}  # see test_spills
    assert chair.preview("turn", degrees=91)["danger"] is None


def test_any_viewer_gets_a_units_corridor_and_next_move(client):
    chair = hosted(client, arena([WALKER], [CAR]), B="remote")
    reach = chair.guest(None).get("/units/1/reach", against=0)
    assert reach == chair.guest("B").get("/units/1/reach", against=0)
    move = reach["move"]
    assert (reach["phases"], move["turn"], move["phase"], move["end"]["x"]) == (2, 1, 1, 172)
    (corridor,) = reach["fields"][0]["arcs"]
    assert Polygon(corridor).bounds[1:] == (198, 168, 202)  # two lanes wide, from its nose
    for path in ("/units/2/reach", "/units/-1/reach", "/units/1/reach?against=9"):
        assert chair.request("GET", path).status_code == 404


@pytest.mark.parametrize("target", ["standard-hfv", "renegade"])
@pytest.mark.parametrize("firer", [("standard-hfv", GUN), ("interceptor", {"turret": "chain-gun"})])
def test_the_shaded_ground_is_where_the_rules_hide_a_unit(firer, target):
    walls = [
        {"kind": "wall", "at": [140, y], "length": 24, "height-ft": feet, "heading": 20}
        for y, feet in ((170, 6), (200, 9), (230, 16))
    ]
    gunner = place(firer[0], 100, 200, 90, 0, firer[1])
    battle = arena([gunner], [place(target, 20, 20)], terrain=walls)
    (field,) = reach_of(battle.scenario, state_of(battle), 0, 1).fields
    hidden, legs = ([Polygon(p) for p in each] for each in (field.hidden, field.legs_hidden))
    board, whims, seen = board_of(battle), Random(1), set()
    for _ in range(200):
        spot = Point(whims.randint(150, 210), whims.randint(152, 248))
        if any(each.exterior.distance(spot) < 1 for each in hidden + legs):
            continue
        board.boxes[1] = box_at(int(spot.x) * CM, int(spot.y) * CM, 0, 8 * CM, 8 * CM)
        volley = Gunnery(board, board.units[0], board.boxes[0], 1).volley(0, board.units[1])
        blocked = isinstance(volley, str)
        assert blocked == any(each.contains(spot) for each in hidden), (spot, volley)
        if not blocked:
            assert volley[0][1].legs_in_cover == any(each.contains(spot) for each in legs)
        seen.add(blocked)
    assert seen == {True, False}
