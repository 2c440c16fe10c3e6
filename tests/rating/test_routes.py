"""Ratings and comparisons on the server, and their results for a supplement."""

import pytest

from hfv.printing.lab_result import parse_lab_result
from hfv.rating import run as rating_run
from hfv.storage import rule_sets
from hfv.storage.rule_sets import RuleSetFile

API = "/api/v1"
DRAFT = {"name": "<b>Hulk</b>", "chassis": "hulk", "skill": 4}
RULES = 'name = "Big, Bad"\n[chassis.hulk]\nbased-on = "heavy-hfv"\ncost = 300000\n'


@pytest.fixture
def rule_set(client):
    return rule_sets.add(client.app.state.db, RuleSetFile("Big, Bad", "", RULES)).id


def finish(client):
    for job in client.app.state.lab_jobs.latest_first:
        job.thread.join()


def test_a_draft_is_rated_under_its_rule_set_and_the_next_stops_the_last(
    client, rule_set, monkeypatch
):
    assert "unknown chassis" in client.post(f"{API}/ratings", json={"design": DRAFT}).text
    asked = {"design": DRAFT, "rule_set": rule_set, "seed": 1}
    first = client.post(f"{API}/ratings", json=asked).json()
    assert (first["state"], first["rating"]) == ("running", None)

    monkeypatch.setattr(rating_run, "WORK", 1000)
    second = client.post(f"{API}/ratings", json=asked).json()["id"]
    finish(client)
    assert client.get(f"{API}/ratings/{first['id']}").json()["state"] == "stopped"
    page = client.get(f"{API}/ratings/{second}").json()
    assert page["state"] == "done"
    assert (page["rating"]["cost"], page["rating"]["rule_set"]) == (300_000, "Big, Bad")
    assert page["worth"].startswith("<b>Hulk</b>, at skill 4, is worth")
    assert "main kind" in page["adding_up"][0]

    assert [each["id"] for each in client.get(f"{API}/lab/results").json()["results"]] == [second]
    saved = parse_lab_result(client.get(f"{API}/lab/results/{second}").content, "test")
    assert saved.findings[0] == page["worth"]


def test_a_comparison_can_be_repeated_and_cancelled_and_runs_alone(client, rule_set):
    run = client.post(f"{API}/comparisons", json={"rule_set": rule_set, "seed": 5}).json()
    assert run["title"].startswith("Big, Bad against the stock rules")
    assert run["command"] == "hfv compare rules-big-bad.toml --against stock -n 200 --seed 5"
    address = f"{API}/comparisons/{run['id']}"
    assert client.get(f"{address}/files/rules-big-bad.toml").text == RULES
    assert client.post(f"{API}/playtests", json={"scenario": "duel"}).status_code == 409
    assert not client.post(f"{address}/cancel").json()["running"]
    assert client.get(address).json()["warnings"][-1].startswith("Stopped after")


def test_a_playtest_names_its_rule_set_and_can_vary_one(client, rule_set):
    def started(**asked):
        run = client.post(f"{API}/playtests", json={"scenario": "duel", "seed": 1} | asked).json()
        client.post(f"{API}/playtests/{run['id']}/cancel")
        return run, client.get(f"{API}/playtests/{run['id']}").json()

    run, _ = started(rule_set=rule_set)
    assert run["title"].startswith("Duel under Big, Bad")
    assert run["command"].endswith("--house-rules rules-big-bad.toml")
    run, page = started(vary=[f"house-rules=none,{rule_set}"])
    assert page["variants"][1].endswith("Big, Bad")
    assert run["files"] == ["rules-big-bad.toml"]
