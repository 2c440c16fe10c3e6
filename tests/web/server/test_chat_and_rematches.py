import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from browser_tools import app_client
from server_tools import API, NASTY, Chair, start

from hfv.storage import battles, messages, plans
from hfv.storage.database import FILE_NAME
from hfv.web.battles import hosting

SAMPLE = Path(__file__).parents[2] / "samples" / "database-7.sql"


def duel(client, **more):
    owner = start(client, "duel", players={"Blue": "remote"}, **more)
    return owner, owner.guest("Blue")


def say(chair, text):
    return chair.request("POST", "/messages", json={"text": text})


def heard(chair, after=0, key="text"):
    return [line[key] for line in chair.get(heard=after)["chat"]["lines"]]


def rematch(owner):
    return Chair(owner.http, owner.request("POST", "/rematch").json()["id"])


def page_for(guest):
    """The id of the battle that a guest's link leads to."""
    page = guest.http.get(f"/battles/{guest.id}", params={"token": guest.token})
    assert page.status_code == 200
    return page.url.path.rpartition("/")[2]


def test_everybody_hears_a_message_and_it_outlasts_a_restart(tmp_path):
    with app_client(tmp_path) as client:
        owner, blue = duel(client)
        say(owner, NASTY)
        say(blue, " one\r\ntwo\x00\u202e '; -- 🙂 ")
        say(owner.guest(None), "Go on, Blue")
        assert heard(duel(client)[0]) == []
    with app_client(tmp_path) as client:
        blue.http = client
        assert heard(blue) == [NASTY, "one two '; -- 🙂", "Go on, Blue"]
        assert heard(blue, key="side") == ["Red", "Blue", None]
        assert heard(blue, 1, "yours") == [True, False]


def test_a_message_ends_a_wait_and_makes_no_order_stale(client, monkeypatch):
    monkeypatch.setattr(hosting, "LONGEST_WAIT", 600)
    owner = start(client, "duel", players={"Red": "remote", "Blue": "remote"})
    before = owner.get()
    mover = owner.guest(before["position"]["side_to_act"])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(mover.get, since=before["version"], wait=True, heard=0)
        say(owner, "Your move")
        try:
            assert waiting.result(20)["chat"]["lines"][0]["text"] == "Your move"
        finally:
            client.portal.call(client.app.state.host.wake, owner.id)
    mover.do("/orders", version=before["version"], order={"action": "pass"})


@pytest.mark.parametrize(
    ("text", "status"), [("é" * 300, 204), ("é" * 301, 400), (" \n\u200b", 400)]
)
def test_a_message_has_1_to_300_characters(client, text, status):
    assert say(duel(client)[1], text).status_code == status


def test_each_link_may_send_20_a_minute_and_the_last_200_are_kept(client, monkeypatch):
    owner, blue = duel(client)
    with monkeypatch.context() as patch, client.app.state.db.transaction():
        then = datetime.now(UTC) - timedelta(seconds=61)
        patch.setattr(messages, "now", then.isoformat)
        for _ in range(190):
            messages.add(client.app.state.db, owner.id, "text", "seat", "Blue", "Earlier")
    assert [say(blue, "Well?").status_code for _ in range(21)] == [204] * 20 + [429]
    assert say(owner, "Thinking").status_code == 204
    assert heard(owner, key="number") == list(range(12, 212))


def test_a_player_arrives_once_in_each_battle_and_a_spectator_never(client):
    owner, blue = duel(client)
    for chair in (blue, blue, owner, owner.guest(None)):
        assert chair.request("POST", "/arrival").status_code == 204
    Chair(client, rematch(owner).id, blue.token).request("POST", "/arrival")
    assert heard(owner, key="kind") == ["arrival", "rematch", "arrival"]


def test_a_link_follows_every_rematch_as_the_same_side_and_opens_no_other_battle(client):
    first, blue = duel(client)
    spectator, (other, _) = first.guest(None), duel(client)
    say(blue, "Good game")
    blue.do("/concede", side="Blue")
    assert (page_for(blue), blue.get(heard=0)["chat"]["rematch"]) == (first.id, None)
    third = rematch(rematch(first))
    assert page_for(blue) == page_for(spectator) == blue.get(heard=0)["chat"]["rematch"] == third.id
    assert third.guest("Blue").token == blue.token
    assert Chair(client, third.id, blue.token).get()["you"]["sides"] == ["Blue"]
    assert Chair(client, third.id, spectator.token).get()["you"]["role"] == "spectator"
    assert heard(third)[0] == "Good game"
    assert client.get("/rules", params={"battle": third.id, "token": blue.token}).is_success
    for id in (other.id, rematch(other).id):
        assert Chair(client, id, blue.token).request("GET").status_code == 403


def test_a_link_stays_with_a_battle_that_is_still_being_played(client):
    owner, blue = duel(client)
    rematch(owner)
    assert page_for(blue) == owner.id


def test_links_and_messages_last_until_the_last_rematch_is_deleted(client):
    first, blue = duel(client)
    say(blue, "Good game")
    second = rematch(first)
    third = rematch(second)
    for chair in (first, second):
        chair.request("DELETE")
        assert page_for(Chair(client, chair.id, blue.token)) == third.id
    assert (third.guest("Blue").token, heard(third)[0]) == (blue.token, "Good game")
    third.request("DELETE")
    assert client.get(f"{API}/rules", params={"token": blue.token}).status_code == 401
    for table in ("messages", "rematches"):
        assert not client.app.state.db.rows(f"SELECT * FROM {table}")


def test_a_database_of_schema_7_keeps_its_plan_its_chat_and_its_rematch(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript(SAMPLE.read_text(encoding="utf-8"))
        id, token = sql.execute("SELECT battle, token FROM seats WHERE side = 'Gang'").fetchone()
    with app_client(tmp_path) as client:
        db, gang = client.app.state.db, Chair(client, id, token)
        assert plans.plans_of(db, battles.find(db, id))[1].plan.mph == 20
        assert heard(gang) == ["", "Good luck", ""]
        second = Chair(client, gang.get(heard=0)["chat"]["rematch"], token)
        assert second.get()["you"]["sides"] == ["Gang"]
        assert Chair(client, id).do("/dice", faces=[1])["step"] == 5
