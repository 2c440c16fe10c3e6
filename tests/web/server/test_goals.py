"""The score, deploying and conceding, through the API."""

import pytest
from goal_tools import DEPLOYING, HILL, begun, car, is_over, kept, pass_until, side
from server_tools import API, Chair, log_of, start

from hfv.battle.battle import Battle

THREE = (
    side("Red", car("Ace", 20, 20, speed=40)),
    side("Blue", car("Rival", 20, 60, speed=20)),
    side("Green", car("Third", 20, 100)),
)


def place_of(battle, id):
    unit = battle["position"]["units"][id]
    return unit["x"], unit["y"], unit["heading"]


@pytest.mark.parametrize(
    ("other", "terms", "occupation"),
    [
        (car("Rival", 77, 40), {}, {"sides": ["Red"], "scorer": "Red"}),
        (car("Rival", 76, 40), {}, {"sides": ["Red", "Blue"], "scorer": None}),
        (car("Rival", 76, 40), {"team": "A"}, {"sides": ["Red", "Blue"], "scorer": "Red"}),
    ],
)
def test_an_area_says_who_is_in_it_and_who_would_score(client, other, terms, occupation):
    red = side("Red", car("Ace", 56, 40), goal="hold", team="A")
    chair = begun(client, red, side("Blue", other, **terms), THREE[2], zones=[HILL])
    score = chair.get()["position"]["score"]
    assert score["zones"] == [occupation]
    assert score["sides"][0]["done"] == 0


def test_each_new_step_and_each_step_of_the_replay_has_its_own_score(client):
    red = side("Red", car("Ace", 56, 40), goal="hold")
    chair = begun(client, red, THREE[1], zones=[HILL], points_to_win=4)
    assert pass_until(chair, is_over)["result"] == {"winner": "Red", "reason": "hold"}
    points, seen = 0, set()
    for step in chair.get(since=1)["steps"]:
        points += 2 * sum(event["kind"] == "scores" for event in step["events"])
        assert step["score"]["sides"][0]["done"] == points
        assert chair.get(f"/steps/{step['step']}")["position"]["score"] == step["score"]
        seen.add(points)
    assert seen == {0, 2, 4}


def test_a_reinforcement_is_due_until_it_comes_on(client):
    late = {"name": "Late", "design": "renegade", "arrives": 2, "edge": "south"}
    chair = begun(client, side("Red", car("Ace", 56, 40), late), THREE[1])
    unit = chair.get()["position"]["units"][1]
    assert (unit["gone"], unit["arrival"]["turn"], unit["arrival"]["edge"]) == (
        "reserve",
        2,
        "south",
    )
    unit = pass_until(chair, lambda position: position["turn"] == 2)["units"][1]
    assert (unit["gone"], unit["arrival"]) == (None, None)


def test_deploying_is_off_unless_asked_for_and_a_rematch_keeps_the_choice(client):
    id = kept(client, *DEPLOYING)
    for asked, deploying in (({}, False), ({"deploy": True}, True)):
        chair = start(client, id, players={"Blue": "here"}, **asked)
        assert chair.get()["position"]["deploying"] is deploying
        chair.order("pass")
        again = Chair(client, chair.request("POST", "/rematch").json()["id"])
        assert again.get()["position"]["deploying"] is deploying


def test_only_deploying_is_offered_before_turn_1_and_never_after(client):
    chair = begun(client, *DEPLOYING, deploy=True)

    def offered():
        return {each["action"] for each in chair.get()["choices"]["actions"]}

    assert offered() == {"pass", "deploy"}
    pass_until(chair, lambda position: position["turn"] == 1)
    assert not offered() & {"deploy", "concede"}


def test_a_deployment_is_previewed_refused_undone_and_redone(client):
    chair = begun(client, *DEPLOYING, deploy=True)
    good = chair.preview("deploy", odds=True, x=48, y=12, degrees=180)
    assert (good["why_not"], good["ghost"]["x"], good["ghost"]["heading"]) == ("", 48, 180)
    assert "zone" in chair.preview("deploy", x=49, y=12)["why_not"]
    assert chair.preview("deploy", x=20, y=58)["why_not"] == "Two is in the way"
    assert "has not begun" in chair.preview("move-off", mph=10)["why_not"]
    for action in ("pass", "concede"):
        stays = chair.preview(action, odds=True)
        assert (stays["why_not"], stays["ghost"]["x"]) == ("", 20)
    far = {"order": {"action": "deploy", "x": 10**30}}
    assert chair.request("POST", "/preview", json=far).status_code == 400
    assert chair.post("/orders", order={"action": "deploy", "x": 49, "y": 12}).status_code == 422

    assert place_of(chair.order("deploy", x=48, y=12, degrees=180), 0) == (48, 12, 180)
    undone = chair.do("/undo")
    assert (place_of(undone, 0), undone["position"]["acting"]) == ((20, 30, 90), 0)
    assert place_of(chair.do("/redo"), 0) == (48, 12, 180)
    assert Battle.from_bytes(chair.request("GET", "/save").content).acting.name == "Rival"


def test_every_level_of_bot_deploys_with_typed_dice(client):
    id = kept(client, *DEPLOYING)
    for bot in ("random", "beginner", "standard", "expert"):
        chair = start(client, id, players={"Blue": bot}, dice="typed", deploy=True)
        chair.order("pass")
        battle = chair.after_the_bots()
        assert (battle["position"]["acting"], battle["steps"][-1]["side"]) == (1, "Blue")
        assert chair.do("/orders", order=chair.get("/suggestion")["order"])["position"]["turn"] == 1


@pytest.mark.parametrize("deploy", [False, True])
@pytest.mark.parametrize(("loser", "winner"), [("Red", "Blue"), ("Blue", "Red")])
def test_a_side_concedes_in_or_out_of_turn(client, deploy, loser, winner):
    chair = begun(client, *DEPLOYING, deploy=deploy)
    assert chair.get()["position"]["side_to_act"] == "Red"
    battle = chair.do("/concede", side=loser)
    assert battle["position"]["result"] == {"winner": winner, "reason": "concession"}
    assert (battle["steps"][-1]["side"], battle["may_concede"]) == (loser, [])
    assert chair.post("/concede", side=winner).json() == {"error": "the battle is over"}

    saved = chair.request("GET", "/save").content
    imported = Chair(client, client.post(f"{API}/battles/import", content=saved).json()["id"]).get()
    assert (imported["position"], imported["steps"][-1]["side"]) == (battle["position"], loser)
    undone = chair.do("/undo")
    assert undone["notice"]["text"] == f"Took back the concession by {loser}."
    assert (undone["position"]["result"], undone["position"]["acting"]) == (None, 0)


@pytest.mark.parametrize("dice", ["rolled", "typed"])
def test_the_others_fight_on_from_where_they_were(client, dice):
    chair = begun(client, *THREE, dice=dice)
    battle = chair.do("/concede", side="Blue")
    position = battle["position"]
    assert (position["result"], position["acting"]) == (None, 0)
    assert [unit["gone"] for unit in position["units"]] == [None, "withdrew", None]
    assert battle["may_concede"] == ["Red", "Green"]
    assert chair.post("/concede", side="Blue").status_code == 422
    assert place_of(chair.order("pass"), 0) == (28, 20, 90)
    assert Battle.from_bytes(chair.request("GET", "/save").content).acting.name == "Third"


def test_only_its_player_concedes_for_a_side_and_a_late_press_counts(client):
    chair = begun(client, *THREE, players={"Blue": "remote"})
    blue, spectator = chair.guest("Blue"), chair.guest(None)
    assert (blue.get()["may_concede"], spectator.get()["may_concede"]) == (["Blue"], [])
    for who, name in ((blue, "Red"), (chair, "Blue"), (spectator, "Blue")):
        assert who.post("/concede", side=name).status_code == 403
    misspelt = blue.post("/concede", side="Blu")
    assert (misspelt.status_code, "Blue" in misspelt.json()["error"]) == (400, True)
    chair.order("pass")
    kinds = [event["kind"] for event in log_of(blue.do("/concede", side="Blue", version=1))]
    assert kinds[0] == "move"
    assert "concedes" in kinds


def half_rolled(client, *others):
    fast = side("Red", car("Ace", 20, 20, speed=80))
    chair = begun(client, fast, *others, dice="typed", table={"ground": "pavement"})
    assert chair.order("turn", degrees=45)["die"]
    return chair


@pytest.mark.parametrize(("loser", "winner"), [("Red", "Blue"), ("Blue", "Red")])
def test_conceding_drops_an_order_that_awaits_a_die(client, loser, winner):
    chair = half_rolled(client, THREE[1])
    battle = chair.do("/concede", side=loser)
    assert battle["position"]["result"] == {"winner": winner, "reason": "concession"}
    assert (battle["die"], place_of(battle, 0)) == (None, (20, 20, 90))
    assert Battle.from_bytes(chair.request("GET", "/save").content).acting is None


@pytest.mark.parametrize("loser", ["Red", "Blue"])
def test_an_awaited_die_comes_first_if_others_would_fight_on(client, loser):
    chair = half_rolled(client, *THREE[1:])
    refusal = chair.post("/concede", side=loser)
    assert (refusal.status_code, "die" in refusal.json()["error"]) == (409, True)
    assert chair.get()["die"]
