"""Storing campaigns, their steps, their files and their garage."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browser_tools import app_client
from campaign_owner import Owner, answered, found, imported
from server_tools import API, NASTY

from hfv.storage import campaigns as store
from hfv.storage.database import FILE_NAME

SAMPLE = Path(__file__).parents[2] / "samples" / "database-9.sql"
NOVICE = {"do": "hire", "who": "novice"}
BARE = {"name": "Stilts", "chassis": "light-hfv"}


def under(client, **rules):
    made = client.post(f"{API}/rule-sets", json={"data": {"name": "Ours", **rules}})
    return answered(made)["id"]


def listed(client):
    return answered(client.get(f"{API}/campaigns"))


def test_a_step_sent_twice_applies_once_and_a_stale_one_is_refused(client):
    owner = found(client, rule_set=under(client, numbers={"novice-cost": 1234}))
    before = owner.get()
    first, again = (answered(owner.post("/steps", version=1, step=NOVICE)) for _ in range(2))
    assert first == again
    assert (again["cash"], len(again["pilots"])) == (before["cash"] - 1234, 4)
    assert owner.post("/steps", version=1, step={"do": "rest"}).status_code == 409
    refused = owner.post("/steps", step={"do": "settle"})
    assert (refused.status_code, refused.json()["error"]) == (422, "No job is in hand.")
    assert owner.post("/steps", step={"do": "report-result", "job": "1-easy"}).status_code == 400
    assert owner.get() == first


def test_a_step_that_cannot_be_stored_is_not_acknowledged(client, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    owner = found(client)
    before = owner.get()
    with monkeypatch.context() as disk:
        disk.setattr(store, "change", full)
        assert owner.post("/steps", step=NOVICE).status_code == 503
    assert owner.get() == before


def test_campaigns_are_listed_renamed_backed_up_and_deleted_with_their_battles(
    client, tmp_path, monkeypatch
):
    owner = found(client)
    owner.do("rename", what="campaign", name=NASTY)
    table = owner.to_the_table()
    assert [each["summary"]["name"] for each in listed(client)["campaigns"]] == [NASTY]
    for page in (f"/campaigns/{owner.id}", f"/campaigns/{owner.id}/garage", f"/battles/{table.id}"):
        assert NASTY not in client.get(page).raise_for_status().text

    (tmp_path / FILE_NAME).write_bytes(client.get(f"{API}/backup").content)
    with app_client(tmp_path) as restored:
        assert Owner(restored, owner.id).get() == owner.get()

    monkeypatch.setattr(store, "MAX_CAMPAIGNS", 1)
    assert "the limit" in client.post(f"{API}/campaigns", json={}).json()["error"]
    assert client.delete(owner.path).status_code == 204
    assert [client.get(owner.path).status_code, table.request("GET").status_code] == [404, 404]


def test_the_seed_is_only_in_the_file(client):
    seed = 8_765_432_109_876_543
    owner = found(client, seed=seed)
    table = owner.to_the_table()
    shown = [owner.get(), owner.get("/history"), listed(client), table.get()]
    assert str(seed) not in json.dumps(shown) + client.get(f"/campaigns/{owner.id}").text
    assert str(seed).encode() in owner.file()


def test_a_file_brings_its_replays_and_its_battle_in_hand(client):
    owner = found(client)
    owner.to_the_companion().win()
    owner.do("settle")
    table = owner.to_the_table()
    table.order(table.get()["choices"]["actions"][0]["action"])

    copy = imported(client, owner.file())
    here, there = owner.get(), copy.get()
    assert (there["round"], there["ledger"]) == (2, here["ledger"])
    assert there["battle"]["id"] != table.id
    in_hand = answered(client.get(API + there["battle"]["url"]))
    assert in_hand["steps"][1]["events"] == table.get()["steps"][1]["events"]
    replay = client.get(copy.get("/history")["replays"]["1"])
    assert answered(client.get(API + replay.url.path))["result"]["winners"] == ["Trials Team"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-9], "cut short"),
        (lambda file: file.replace(b'"format":1', b'"format":99', 1), "upgrade hfv"),
        (lambda file: file.replace(b'"amount":', b'"amount":1', 1), "damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(client, spoil, cause):
    content = spoil(found(client).file())
    refusal = client.post(f"{API}/campaigns/import?name=ours.json", content=content)
    assert refusal.status_code == 400
    assert "ours.json" in refusal.json()["error"]
    assert cause in refusal.json()["error"]
    assert len(listed(client)["campaigns"]) == 1


@pytest.mark.parametrize("column", ["summary", "file"])
def test_a_damaged_record_is_refused_and_left_alone_and_shuts_out_no_other(client, column):
    sound, spoilt, db = found(client), found(client, name="Spoilt"), client.app.state.db
    query = f"SELECT {column} FROM campaigns WHERE id = ?"
    damaged = db.rows(query, spoilt.id)[0][0].replace(b'"round":1', b'"round":2', 1)
    db.rows(f"UPDATE campaigns SET {column} = ? WHERE id = ?", damaged, spoilt.id)
    if column == "file":
        for refusal in (client.get(spoilt.path), spoilt.post("/steps", version=1, step=NOVICE)):
            assert "this campaign is damaged" in refusal.json()["error"]
    else:
        assert [each["name"] for each in listed(client)["damaged"]] == ["Spoilt"]
    assert db.rows(query, spoilt.id)[0][0] == damaged
    assert client.delete(spoilt.path).status_code == 204
    assert [each["id"] for each in listed(client)["campaigns"]] == [sound.id]


def test_the_garage_buys_and_refits_under_the_campaigns_own_copy_of_its_rules(client):
    prices = {"weapons": {"chain-gun": {"cost": 7000}}, "chassis": {"light-hfv": {"cost": 50_000}}}
    rule_set = under(client, numbers={"trials-grant": 60_000}, **prices)
    owner = found(client, team="", rule_set=rule_set)
    client.delete(f"{API}/rule-sets/{rule_set}").raise_for_status()
    catalogue = answered(client.get(f"{API}/garage/catalogue?rule_set=campaign:{owner.id}"))
    assert catalogue["weapons"]["chain-gun"]["cost"] == 7000

    def quote(*mounts, machine=None):
        design = BARE | {"weapons": [{"mount": each, "weapon": "chain-gun"} for each in mounts]}
        asked = {"design": design, "machine": machine}
        return answered(client.post(f"{owner.path}/quote", json=asked))

    def pay(quoted):
        return answered(owner.post("/steps", step=quoted["option"]["step"]))

    assert "$64,000" in quote("left-shoulder", "right-shoulder")["option"]["why_not"]
    bought = pay(quote("left-shoulder"))
    machine = bought["machines"][0]["id"]
    assert bought["cash"] == 3000
    assert [each["item"] for each in pay(quote(machine=machine))["store"]] == ["chain-gun"]
    refit = quote("right-shoulder", machine=machine)
    assert (refit["quote"]["cost"], len(refit["quote"]["from_store"])) == (0, 1)
    assert (pay(refit)["cash"], owner.get()["store"]) == (3000, [])


def test_a_database_of_schema_9_books_the_battle_that_had_just_ended(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript(SAMPLE.read_text(encoding="utf-8"))
    with app_client(tmp_path) as client:
        (kept,) = listed(client)["campaigns"]
        report = Owner(client, kept["id"]).get()
        assert (report["phase"], report["outcomes"]) == ("aftermath", ["won", "lost"])
        assert client.get(f"/campaigns/{kept['id']}/replays/1").status_code == 200
