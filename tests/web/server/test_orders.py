from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import arena, place
from server_tools import API, hosted, log_of, start, upload

from hfv.battle import saves
from hfv.battle.battle import Battle
from hfv.battle.internals import state_of
from hfv.battle.scenario import load_scenario
from hfv.bots.roster import bots_for
from hfv.web.battles import jobs

SHOT = {"mount": "left-shoulder", "target": 1}
PASS = {"action": "pass"}


def gunfight(**figures):
    """A fires first, at a range of 3 spaces. Both are moving, so neither is ever passed over."""
    gunner = place("standard-hfv", 100, 200, 90, 20, {"left-shoulder": "chain-gun"})
    return arena([gunner], [place("standard-hfv", 140, 200, 90, 10, **figures)])


def test_first_steps_is_played_to_its_end_against_the_bot(client):
    chair = start(client)
    while not (battle := chair.after_the_bots())["position"]["result"]:
        assert battle["position"]["side_to_act"] == "Walker"
        chair.do("/orders", order=chair.get("/suggestion")["order"])
    assert {step["side"] for step in battle["steps"]} == {None, "Walker", "Gang"}
    assert log_of(battle)[-1]["kind"] == "result"
    assert chair.post("/orders", order=PASS).json() == {"error": "the battle is over"}


def test_a_battle_on_the_server_is_the_same_file_as_on_the_command_line(client):
    chair = start(client, players={"Walker": "standard"})
    chair.after_the_bots()
    battle = Battle(load_scenario("first-steps"), 1)
    battle.play(bots_for(battle.scenario.sides, {}, 1))
    exported = chair.request("GET", "/save")
    assert exported.content == battle.to_bytes()
    assert "first-steps" in exported.headers["content-disposition"]
    assert hosted(client, battle).request("GET", "/save").content == battle.to_bytes()


def test_an_order_sent_twice_applies_once(client):
    chair = hosted(client, gunfight())
    order = {"action": "accelerate", "mph": 5}
    assert chair.post("/orders", version=1, order=order).status_code == 200
    again = chair.post("/orders", version=1, order=order)
    assert (again.status_code, chair.get()["step"]) == (409, 2)
    assert chair.get()["position"]["units"][0]["speed"] == 25


def test_of_orders_sent_at_the_same_moment_one_applies(client):
    chair = hosted(client, gunfight())
    with ThreadPoolExecutor(8) as pool:
        sent = pool.map(lambda _: chair.post("/orders", version=1, order=PASS), range(8))
        assert sorted(response.status_code for response in sent) == [200] + [409] * 7
    assert chair.get()["step"] == 2


def test_an_order_from_before_an_undo_is_stale_though_the_position_is_the_same(client):
    chair = hosted(client, gunfight())
    chair.order("pass")
    chair.do("/undo")
    assert chair.post("/orders", version=1, order=PASS).status_code == 409


@pytest.mark.parametrize(
    ("order", "status", "cause"),
    [
        ({"action": "crouch"}, 422, "only at 0 mph"),
        ({"action": "accelerate", "mph": 13}, 422, "1 to 12 mph"),
        ({"action": "acelerate"}, 400, "did you mean 'accelerate'"),
        ({"action": "turn", "degres": 5}, 400, "did you mean 'degrees'"),
        ({"action": "shoot", "mount": "left-shoulder", "target": 10**30}, 422, "needs a target"),
    ],
)
def test_a_refused_order_names_the_cause_and_changes_nothing(client, order, status, cause):
    chair = hosted(client, gunfight())
    before = chair.get()
    refusal = chair.post("/orders", order=order)
    assert refusal.status_code == status
    assert cause in refusal.json()["error"]
    assert chair.get() == before


def test_a_watcher_is_woken_by_an_order_and_sent_only_the_new_step(client):
    chair = hosted(client, gunfight())
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(chair.get, since=1, wait=True)
        chair.order("pass")
        news = waiting.result(timeout=20)
    assert [step["step"] for step in news["steps"]] == [2]
    assert log_of(news)[0]["facts"] == {
        "how": "advances",
        "from": [100, 200, 90],
        "to": [108, 200, 90],
    }


def test_undo_puts_everything_back_and_the_same_dice_fall_again(client):
    chair = hosted(client, gunfight())
    before = chair.request("GET", "/save").content
    first = log_of(chair.order("shoot", **SHOT))
    assert any(event["dice"] for event in first)
    chair.do("/undo")
    assert chair.request("GET", "/save").content == before
    assert log_of(chair.order("shoot", **SHOT)) == first


def test_undo_takes_back_the_bots_reply_too(client):
    chair = hosted(client, gunfight(), B="standard")
    before = chair.get()
    assert before["why_not_undo"] == "you have no order to undo"
    chair.order("pass")
    assert chair.after_the_bots()["steps"][2]["side"] == "B"
    after = chair.do("/undo")
    assert (after["step"], after["position"]) == (1, before["position"])


def test_remote_players_undo_only_their_own_order_and_only_back_to_the_last_die(client):
    owner = hosted(client, gunfight(), A="remote", B="remote")
    a, b = owner.guest("A"), owner.guest("B")
    a.order("pass")
    assert b.post("/undo").status_code == 422
    assert owner.post("/undo").status_code == 403
    assert a.do("/undo")["step"] == 1
    a.order("shoot", **SHOT)
    assert "a die has been rolled" in a.post("/undo").json()["error"]
    b.order("pass")
    assert "B has given an order since" in a.get()["why_not_undo"]


def test_a_remote_player_cannot_look_under_a_marker_and_undo(client):
    markers = [{"kind": "dummy", "at": [110, 200], "side": "B"}]
    battle = arena([place("standard-hfv", 100, 200, 90, 20)], markers=markers)
    a = hosted(client, battle, A="remote").guest("A")
    assert a.order("pass")["why_not_undo"] == "a marker has been turned over since"


def test_typed_dice_are_asked_for_one_at_a_time_and_can_be_taken_back(client):
    chair = hosted(client, gunfight(), dice="typed")
    asked = chair.order("shoot", **SHOT)
    assert (asked["die"]["reason"], asked["choices"], asked["step"]) == ("To hit", None, 1)
    assert chair.post("/orders", order=PASS).status_code == 409
    assert chair.post("/dice", faces=[7]).status_code == 400
    assert "too many dice" in chair.post("/dice", faces=[1, 1]).json()["error"]
    hit = chair.do("/dice", faces=[6])["die"]
    assert (hit["rule"], hit["faces"]) == ("hit-location", [6])
    assert chair.do("/undo")["die"] == asked["die"]
    assert chair.do("/undo")["die"] is None
    chair.order("shoot", **SHOT)
    missed = chair.do("/dice", faces=[1])
    assert missed["die"] is None
    assert [event["dice"] for event in log_of(missed) if event["dice"]] == [[1]]
    assert chair.post("/dice", faces=[1]).status_code == 409


def test_only_the_side_that_gave_the_order_types_its_dice(client):
    owner = hosted(client, gunfight(), dice="typed", A="remote", B="remote")
    a, b = owner.guest("A"), owner.guest("B")
    assert a.order("shoot", **SHOT)["die"]["yours"]
    assert (b.get()["die"]["yours"], b.get()["die"]["order"]) == (False, None)
    assert b.post("/dice", faces=[1]).status_code == 403
    a.do("/dice", faces=[6])
    assert a.post("/undo").status_code == 422


def test_a_bot_waits_for_its_dice_to_be_typed(client):
    chair = hosted(client, gunfight(), dice="typed", A="standard")
    while not (battle := chair.after_the_bots())["die"]:
        chair.order("pass")
    assert (battle["position"]["side_to_act"], battle["die"]["yours"]) == ("A", True)
    assert chair.do("/dice", faces=[1])["version"] == battle["version"] + 1


def test_dice_before_the_first_order_are_typed_too(client):
    file = """name = "Rough"
    table.ground = "rough"
    [[sides]]
    name = "A"
    units = [{ design = "renegade", at = [20, 20], heading = 90, speed = 80 }]
    [[sides]]
    name = "B"
    units = [{ design = "renegade", at = [20, 90] }]"""
    kept = client.post(f"{API}/scenarios", json={"file": upload(file)}).json()["id"]
    chair = start(client, kept, dice="typed")
    assert (chair.get()["step"], chair.get()["die"]["rule"]) == (0, "off-road-damage")
    assert chair.post("/undo").status_code == 422
    while chair.get()["die"]:
        chair.do("/dice", faces=[1])
    assert chair.get()["choices"]["unit"] == 0


def test_any_step_can_be_seen_again(client):
    chair = hosted(client, gunfight())
    seen = [chair.get()["position"]] + [chair.order("pass")["position"] for _ in range(3)]
    assert [chair.get(f"/steps/{number}")["position"] for number in (1, 2, 3, 4)] == seen
    assert chair.get("/steps/0")["position"]["turn"] == 0
    assert chair.request("GET", "/steps/5").status_code == 404


def test_options_and_house_rules_reach_the_battle_and_its_rematch(client):
    house = upload("\ufeff[chassis.light-hfv]\r\narmour = 9\r\n")
    first = start(client, options={"Stand Roll": "ADD"}, house_rules=house)
    again = type(first)(client, first.request("POST", "/rematch").json()["id"])
    for chair in (first, again):
        assert chair.get("/setting")["options"]["stand-roll"] == "add"
        assert chair.get()["position"]["units"][0]["armour"] == 9
    assert first.get("/save")["seed"] != again.get("/save")["seed"]


def test_the_server_chooses_a_seed_of_128_bits(client):
    assert int(start(client, seed=None).get("/save")["seed"]).bit_length() > 80


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"scenario": "frist-steps"}, 404, "did you mean 'first-steps'"),
        ({"scenario": "../designs/picket.toml"}, 404, "unknown scenario"),
        ({"players": {"Gang": "hfv.bots.standard:StandardBot"}}, 400, "unknown player"),
        ({"players": {"Gnag": "here"}}, 400, "did you mean 'Gang'"),
        ({"options": {"stand-rol": "add"}}, 400, "did you mean 'stand-roll'"),
        (
            {"house_rules": upload("a = 1".encode("utf-16"), "mine.toml")},
            400,
            "mine.toml: the file",
        ),
    ],
)
def test_a_battle_that_cannot_start_says_why(client, request_, status, cause):
    refusal = client.post(f"{API}/battles", json={"scenario": "first-steps"} | request_)
    assert refusal.status_code == status
    assert cause in refusal.json()["error"]
    assert client.get(f"{API}/battles").json()["battles"] == []


def test_a_save_that_is_cut_short_or_damaged_in_the_middle_is_refused(client):
    chair = hosted(client, gunfight())
    chair.order("pass")
    chair.order("pass")
    cut = client.post(f"{API}/battles/import", content=chair.request("GET", "/save").content[:-9])
    assert (cut.status_code, "cut short" in cut.text) == (400, True)
    save = chair.get("/save")
    save["entries"][1]["changes"]["turn"], save["entries"][2]["changes"]["turn"] = "x", 1
    imported = client.post(f"{API}/battles/import", json=save).json()["id"]
    step = client.get(f"{API}/battles/{imported}/steps/2")
    assert (step.status_code, "damaged" in step.text) == (400, True)


def test_how_the_bots_orders_are_grouped_does_not_change_them():
    battle = Battle(load_scenario("roadblock"), seed=1)
    opening = saves.encode(battle.scenario, battle.seed, [])
    players = {"Walker": "standard", "Gang": "random"}
    for _ in range(3):
        for given in jobs.run_of_orders(opening, state_of(battle), players, False, {}):
            alone = jobs.choose(opening, state_of(battle), players[battle.side_to_act])
            assert given.order == alone
            battle.apply(alone)
