"""The lessons, through the API."""

import random

from browser_tools import app_client
from server_tools import API, Chair, log_of, start

from hfv.battle.scenario import stock_scenarios
from hfv.storage.lessons import set_battle

# For each lesson, what must really happen in it: an event's kind, and whose it is.
POINTS = {
    "move-and-shoot": [("move", "Cadet"), ("fires", "Cadet"), ("wrecked", "Rustbucket")],
    "take-cover": [("steps-over", "Cadet"), ("cover", "Cadet"), ("crouches", "Cadet")],
    "fall-and-stand": [("falls", "Cadet"), ("will-slide", "Cadet"), ("stands", "Cadet")],
    "kick": [("between-legs", "Wasp"), ("kicks", "Bruiser"), ("falls", "Old Iron")],
    "drive-a-car": [("aims", "Rustbucket"), ("falls", "Old Iron"), ("escaped", "Rustbucket")],
}
MOST_ORDERS = 10  # at half a minute each, five minutes


def begin(client, lesson):
    response = client.post(f"{API}/lessons/{lesson}/start")
    assert response.status_code == 201, response.text
    return Chair(client, response.json()["id"])


def card(chair):
    chair.after_the_bots()
    return chair.get("/lesson")["card"]


def follow_the_advice(chair, routes=False):
    """Returns the cards that gave it."""
    cards = []
    while (now := card(chair))["standing"] != "finished":
        assert now["standing"] == "on-course"
        cards.append(now)
        if routes and now["route"]:
            chair.do("/plans", unit=0, plan={"points": [now["place"]]})
        else:
            chair.order(**now["order"])
    return cards


def listed(client):
    return {each["id"]: each for each in client.get(f"{API}/lessons").json()["lessons"]}


def test_each_lessons_advice_shows_its_point_wins_and_leads_to_the_next(client):
    sequel = {"id": "move-and-shoot", "is_lesson": True}
    for lesson, points in POINTS.items():
        assert (sequel["id"], sequel["is_lesson"]) == (lesson, True)
        chair = begin(client, lesson)
        cards = follow_the_advice(chair, routes=True)
        assert len(cards) <= MOST_ORDERS
        assert {each["steps_done"] for each in cards} == set(range(cards[0]["steps"]))
        battle = chair.get()
        assert set(points) <= {(event["kind"], event["unit"]) for event in log_of(battle)}
        assert [battle["position"]["result"]["winner"]] == battle["you"]["sides"]
        sequel = chair.get("/lesson")["next"]
    assert not sequel["is_lesson"]
    assert sequel["id"] in stock_scenarios()
    assert not set(POINTS) & set(stock_scenarios())
    assert [each["finished"] for each in listed(client).values()] == [True] * 5


def test_a_learner_who_does_anything_at_all_has_a_way_to_the_end(client):
    for lesson in POINTS:
        whim, chair = random.Random(lesson), begin(client, lesson)
        for _ in range(4):
            if choices := chair.after_the_bots()["choices"]:
                chair.order(**whim.choice(choices["orders"]))
        if card(chair)["standing"] == "astray":
            chair.do("/lesson/back")
        follow_the_advice(chair)
        assert listed(client)[lesson]["finished"]


def test_going_back_undoes_only_what_spoilt_the_lesson(client):
    chair = begin(client, "take-cover")
    chair.order("pass")
    on_course = card(chair)
    assert on_course["steps_done"] == 1
    # At 25 mph it cannot brake in time for the high wall.
    chair.order("accelerate", mph=15)
    assert card(chair)["standing"] == "astray"
    chair.do("/concede", side="Walker")
    assert card(chair)["standing"] == "astray"
    chair.do("/lesson/back")
    assert card(chair) == on_course
    chair.do("/undo")
    assert card(chair)["steps_done"] == 0


def test_going_back_gives_the_learner_their_seat_again(client):
    chair = begin(client, "move-and-shoot")
    chair.request("PUT", "/players", json={"players": {"Walker": "remote"}})
    assert chair.get("/lesson")["card"]["standing"] == "astray"
    assert chair.guest("Walker").request("GET", "/lesson").status_code == 204
    assert chair.guest("Walker").post("/lesson/back").status_code == 403
    assert chair.do("/lesson/back")["you"]["sides"] == ["Walker"]


def test_progress_outlasts_a_restart_and_a_lesson_keeps_one_battle(tmp_path):
    with app_client(tmp_path) as client:
        follow_the_advice(begin(client, "fall-and-stand"))
        again = begin(client, "fall-and-stand")
    with app_client(tmp_path) as client:
        lessons = listed(client)
        assert [id for id in lessons if lessons[id]["finished"]] == ["fall-and-stand"]
        assert lessons["fall-and-stand"]["battle"] == again.id
        assert [each["id"] for each in client.get(f"{API}/battles").json()["battles"]] == [again.id]
        client.delete(f"{API}/battles/{again.id}")
        assert listed(client)["fall-and-stand"]["battle"] is None


def test_a_lesson_that_was_set_up_otherwise_must_be_restarted(client):
    chair = start(client, players={"Gang": "here"})
    set_battle(client.app.state.db, "kick", chair.id)
    assert card(chair)["standing"] == "astray"
    assert "restart" in chair.post("/lesson/back").json()["error"]
    assert card(begin(client, "kick"))["standing"] == "on-course"


def test_an_ordinary_battle_has_no_coach(client):
    chair = start(client, players={"Gang": "here"})
    assert chair.request("GET", "/lesson").status_code == 204
    assert chair.post("/lesson/back").status_code == 404
    assert "move-and-shoot" in client.post(f"{API}/lessons/knitting/start").json()["error"]


def test_restarting_a_lesson_leaves_its_rematch_the_links(client):
    rematch = Chair(client, begin(client, "kick").request("POST", "/rematch").json()["id"])
    watcher = rematch.guest(None)
    begin(client, "kick")
    assert watcher.get()["you"]["role"] == "spectator"
