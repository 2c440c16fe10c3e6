import pytest
from harness import arena, place
from server_tools import hosted
from shapely import Point, Polygon

from hfv.battle.battle import Battle
from hfv.battle.scenario import load_scenario, stock_scenarios

ARMED = {"left-shoulder": "chain-gun"}


def at(preview):
    return [preview["ghost"][key] for key in ("x", "y", "heading")]


def met(preview):
    return [(hit["how"], hit["name"]) for hit in preview["hits"]]


def car(speed=40):
    return place("renegade", 100, 200, 90, speed)


def test_the_ghost_of_a_turn_has_its_end_and_its_safe_speed(client):
    chair = hosted(client, arena([car()]))
    preview = chair.preview("turn", degrees=90)
    assert (at(preview), preview["safe_speed"]) == ([100, 208, 180], 100 - 90 + 10)
    assert chair.get()["choices"]["safe_turn"] == 110 - 40
    assert chair.preview("brake", mph=5)["speed"] == 35
    assert chair.preview("pass")["safe_speed"] is None
    assert chair.get()["version"] == 1


def test_a_preview_that_an_order_has_overtaken_is_empty(client):
    chair = hosted(client, arena([car()]))
    asked = {"order": {"action": "pass"}, "odds": False, "version": 1}
    assert chair.request("POST", "/preview", json=asked).status_code == 200
    chair.order("pass")
    assert chair.request("POST", "/preview", json=asked).status_code == 204


def test_the_ghost_stops_at_what_it_rams_and_names_what_blocks_it(client):
    wall = {"kind": "wall", "at": [108.5, 200]}
    chair = hosted(client, arena([car(20)], terrain=[wall]))
    ram = chair.preview("ram")
    assert (at(ram), met(ram)) == ([104, 200, 90], [("ram", "the wall")])
    assert Polygon(ram["path"][0]).bounds == (96, 198, 108, 202)
    blocked = chair.preview("turn", degrees=10)
    assert met(blocked) == [("blocked", "the wall")]
    assert "in the way" in blocked["why_not"]


@pytest.mark.parametrize(("design", "limit"), [("renegade", 10), ("light-hfv", 30)])
def test_debris_in_the_way_sets_the_safe_speed(client, design, limit):
    debris = {"kind": "debris", "at": [112, 200]}
    chair = hosted(client, arena([place(design, 100, 200, 90, 40)], terrain=[debris]))
    preview = chair.preview("pass")
    assert (met(preview), preview["safe_speed"]) == ([("hazard", "the debris")], limit)


@pytest.mark.parametrize(("exit", "how"), [("east", "exit"), ("west", "edge")])
def test_leaving_the_table_is_told_apart_from_escaping(client, exit, how):
    battle = arena([place("renegade", 396, 200, 90, 20)], side={"goal": "escape", "exit": exit})
    assert met(hosted(client, battle).preview("pass")) == [(how, "the east edge")]


def test_a_weapon_has_its_arc_its_targets_and_why_not_the_others(client):
    enemies = [place("renegade", 156, 200, 90), place("renegade", 40, 200, 90)]
    chair = hosted(client, arena([place("standard-hfv", 100, 200, 90, 20, ARMED)], enemies))
    (weapon,) = chair.get()["choices"]["weapons"]
    arc = Polygon(weapon["arc"])
    assert arc.contains(Point(150, 240))
    assert not arc.contains(Point(150, 244))  # past 45 degrees from the end of its advance
    ahead, behind = weapon["targets"]
    assert (ahead["unit"], ahead["range"], ahead["why_not"]) == (1, 5, "")
    assert (behind["why_not"], behind["chance"]) == ("the target is outside the weapon's arc", None)


def test_the_chance_shown_is_the_share_of_faces_that_hit(client):
    battle = arena(
        [place("standard-hfv", 100, 200, 90, 20, ARMED)], [place("renegade", 156, 200, 90)]
    )
    chair = hosted(client, battle, dice="typed")
    shot = {"mount": "left-shoulder", "target": 1}
    listed = chair.get()["choices"]["weapons"][0]["targets"][0]["chance"]
    shown = chair.preview("shoot", odds=True, **shot)["odds"]["hit"]
    hits = 0
    for face in range(1, 7):
        chair.order("shoot", **shot)
        hits += chair.do("/dice", faces=[face])["die"] is not None  # a hit goes on to roll damage
        while not chair.get()["why_not_undo"]:
            chair.do("/undo")
    assert 0 < hits < 6
    assert listed == shown == {1: "1/6", 2: "1/3", 3: "1/2", 4: "2/3", 5: "5/6"}[hits]


@pytest.mark.parametrize("scenario", stock_scenarios())
def test_every_action_is_offered_or_says_why_not_and_every_order_has_a_ghost(client, scenario):
    chair = hosted(client, Battle(load_scenario(scenario), 1))
    setting = chair.get("/setting")
    for number in range(8):
        choices = chair.get()["choices"]
        orders = {order["action"]: order for order in choices["orders"]}
        assert {each["action"] for each in choices["actions"] if not each["why_not"]} >= {*orders}
        assert all(each["rule"] in setting["rules"] for each in choices["actions"])
        assert not any(chair.preview(**order)["why_not"] for order in orders.values())
        order = choices["orders"][number * 7 % len(choices["orders"])]
        if chair.do("/orders", order=order)["position"]["result"]:
            break  # such aimless orders can take a side's only unit off the table
