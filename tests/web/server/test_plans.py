"""Plans on the server: followed unattended, kept secret, and held back by an undo."""

from concurrent.futures import ThreadPoolExecutor

from browser_tools import app_client
from harness import arena, place
from server_tools import Chair, hosted, log_of, start

from hfv.model.orders import PASS
from hfv.storage.battles import Pending
from hfv.web.battles.hosting import Host
from hfv.web.battles.updates import carry_out

GUN = {"hood": "machine-gun-6mm"}
THERE = {"points": [[160, 200]], "mph": 40, "fire": "hold"}


def road(**plan):
    """A is the faster, so it acts first."""
    ours, theirs = place("renegade", 100, 200, 90, 40), place("renegade", 40, 40, 90, 20)
    return arena([ours], [theirs], **plan)


def alone(**plan):
    """B can do nothing, so A is never kept waiting."""
    stuck = place("renegade", 40, 40, weapons=GUN, acceleration=0)
    return arena([place("renegade", 100, 200, 90, 40)], [stuck], **plan)


def place_of(battle, unit=0):
    return battle["position"]["units"][unit]["x"], battle["position"]["units"][unit]["y"]


def reasons(battle):
    return [each["why"] for each in battle["question"]["reasons"]]


def test_a_route_is_played_as_ordinary_orders_until_it_has_a_question(client):
    chair = hosted(client, alone(), B="standard")
    steps = chair.request("POST", "/plans/preview", json={"unit": 0, "plan": THERE}).json()["steps"]
    chair.do("/plans", unit=0, plan=THERE)
    asked = chair.after_the_bots()
    assert (place_of(asked), reasons(asked)) == ((156, 200), ["arrived"])
    orders = [entry["order"] for entry in chair.get("/save")["entries"][1:]]
    assert orders == [step["order"] for step in steps] == [{"action": "pass"}] * 7
    assert chair.order("pass")["plans"] == []


def test_a_plan_is_secret_and_is_followed_after_a_restart_with_its_player_away(tmp_path):
    with app_client(tmp_path) as client:
        owner = hosted(client, road(), A="remote", B="remote")
        a, b, watcher = owner.guest("A"), owner.guest("B"), owner.guest(None)
        before = [each.get() for each in (a, owner, watcher)]
        told = b.do("/plans", unit=1, plan={"points": [[200, 40]], "mph": 20})
        assert [each["unit"] for each in told["plans"]] == [1]
        assert [each.get() for each in (a, owner, watcher)] == before
        for other in (a, owner, watcher):
            assert other.post("/plans", unit=1, plan=None).status_code == 403
            assert other.post("/plans/preview", unit=1, plan={}).status_code in (400, 403)
    with app_client(tmp_path) as client:
        a = Chair(client, a.id, a.token)
        a.order("pass")
        assert place_of(a.after_the_bots(), 1) == (48, 40)


def test_a_plan_made_out_of_turn_wakes_nobody(client, monkeypatch):
    b = hosted(client, road(), B="remote").guest("B")
    woken = []
    monkeypatch.setattr(Host, "wake", lambda host, id: woken.append(id))
    b.do("/plans", unit=1, plan={"bot": True})
    b.do("/plans", unit=1, plan=None)
    assert not woken


def test_a_unit_is_handed_to_the_bot_and_taken_back(client):
    a = hosted(client, road(), B="remote")
    b = a.guest("B")
    suggested = a.get("/suggestion")["order"]
    a.do("/plans", unit=0, plan={"bot": True})
    assert a.get("/save")["entries"][1]["order"] == suggested
    b.order("pass")
    assert b.after_the_bots()["position"]["turn"] == 2
    assert a.do("/plans", unit=0, plan=None)["plans"] == []
    b.order("pass")
    asked = a.after_the_bots()
    assert (asked["choices"]["unit"], asked["question"]) == (0, None)


def test_undo_goes_back_to_the_last_decision_and_the_plan_waits_there(client):
    chair = hosted(client, alone(), B="standard")
    chair.do("/plans", unit=0, plan={**THERE, "points": [[130, 200], [160, 200]]})
    arrived = chair.after_the_bots()
    chair.do("/undo")
    held = chair.after_the_bots()
    assert (held["step"], place_of(held), reasons(held)) == (1, (100, 200), ["undo"])
    assert held["plans"][0]["plan"]["points"] == [[130, 200], [160, 200]]

    chair.do("/redo")
    again = chair.after_the_bots()
    assert (log_of(again), again["question"]) == (log_of(arrived), arrived["question"])
    chair.do("/undo")
    chair.do("/orders", order=held["question"]["carry_on"])
    assert log_of(chair.after_the_bots()) == log_of(arrived)


def test_plans_that_have_run_ahead_are_stopped_at_the_step_that_was_seen(client):
    chair = hosted(client, alone(), B="standard")
    chair.do("/plans", unit=0, plan=THERE)
    chair.after_the_bots()
    stopped = chair.do("/plans/stop", step=4)
    assert (stopped["step"], place_of(stopped), reasons(stopped)) == (4, (124, 200), ["undo"])


def test_stopping_never_takes_back_a_decision(client):
    chair = hosted(client, alone(), B="standard")
    chair.order("pass")
    assert chair.do("/plans/stop", step=1)["step"] == 2


def test_stopping_is_no_way_to_take_back_a_friends_order(client):
    a = hosted(client, road(), B="remote")
    a.do("/plans", unit=0, plan=THERE)
    b = a.guest("B")
    b.order("pass")
    b.after_the_bots()
    b.order("pass")
    refused = a.post("/plans/stop", step=1)
    assert (refused.status_code >= 400, "B has given an order" in refused.text) == (True, True)


def test_stopping_is_no_way_to_look_under_a_marker(client):
    marker = {"kind": "dummy", "at": [110, 200], "side": "B"}
    chair, host = hosted(client, alone(markers=[marker]), B="standard"), client.app.state.host
    # A route would go round it, so the order is staged.
    carry_out(host.db, host.match(chair.id), Pending(PASS, planned=True), None)
    assert "a marker has been turned over" in chair.post("/plans/stop", step=2).text
    assert chair.do("/plans/stop", step=1)["step"] == 1


def test_a_spectator_stops_nothing(client):
    assert hosted(client, road()).guest(None).post("/plans/stop", step=1).status_code == 403


def test_its_player_types_the_dice_of_a_planned_shot(client):
    target = place("renegade", 180, 200, weapons=GUN, acceleration=0)
    battle = arena([place("renegade", 100, 200, 90, 40, weapons=GUN)], [target])
    chair = hosted(client, battle, "typed", B="standard")
    assert chair.do("/plans", unit=0, plan={"fire": "any"})["die"]["yours"]
    chair.do("/dice", faces=[1])
    second = chair.after_the_bots()
    assert (second["step"], second["die"]["order"]["action"]) == (2, "shoot")
    # The planned shot goes with the die before it, which is asked for again.
    assert chair.do("/undo")["step"] == 1


def test_a_shared_page_is_told_no_plans_unless_it_asks_and_a_new_player_inherits_none(client):
    chair = hosted(client, road())
    chair.do("/plans", unit=1, plan={"mph": 20})
    chair.do("/plans", unit=0, plan={"points": [[108, 200]]})
    assert reasons(chair.after_the_bots()) == ["arrived"]
    assert chair.get(cover=True)["plans"] == []
    assert [each["unit"] for each in chair.get()["plans"]] == [0]
    chair.request("PUT", "/players", json={"players": {"B": "remote"}})
    assert chair.guest("B").get()["plans"] == []
    assert len(chair.get()["plans"]) == 1


def test_no_plan_deploys_a_unit(client):
    chair = start(client, "roadblock", deploy=True, players={"Walker": "here", "Gang": "remote"})
    assert "once it is in play" in chair.post("/plans", unit=0, plan={}).text
    told = chair.do("/plans", unit=0, plan={"bot": True})
    assert (told["step"], told["position"]["deploying"], len(told["plans"])) == (1, True, 1)
    assert bool(told["choices"]) == (told["position"]["side_to_act"] == "Walker")


def test_a_plan_sent_twice_gives_one_order(client):
    a = hosted(client, road(), B="remote")
    version = a.get()["version"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: a.do("/plans", version=version, unit=0, plan=THERE), range(2)))
    assert a.get()["step"] == 2


def test_bad_plans_are_refused(client):
    chair = hosted(client, road())
    for unit, plan in [(9, {}), (0, {"mph": 121}), (0, {"points": [[1, 1]] * 13}), (0, {"go": 1})]:
        assert chair.post("/plans", unit=unit, plan=plan).status_code == 400
    assert chair.get()["step"] == 1
