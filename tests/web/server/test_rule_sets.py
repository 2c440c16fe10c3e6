"""The library of rule sets, the workshop's forms, and playing under a rule set."""

import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from browser_tools import app_client
from server_tools import API, NASTY, start, upload

from hfv.catalogue.numbers import known_numbers
from hfv.catalogue.rulebook import load_rulebook
from hfv.storage import rule_sets as store
from hfv.storage.backups import back_up
from hfv.storage.database import FILE_NAME
from hfv.web.workshop.forms import rule_set_forms
from hfv.web.workshop.judging import file_of, judge

SAMPLE = Path(__file__).parents[2] / "samples" / "database-8.sql"
SCOUTS = {
    "name": "Scouts",
    "numbers": {"falls-on": 3},
    "chassis": {"scout": {"based-on": "light-hfv", "name": "Scout", "cost": 123000}},
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with app_client(tmp_path_factory.mktemp("data")) as made:
        yield made


def saved(client, data=SCOUTS):
    response = client.post(f"{API}/rule-sets", json={"data": data})
    assert response.status_code == 201, response.text
    return response.json()["id"]


def test_the_forms_have_every_number():
    assert {each.field.key for each in rule_set_forms().numbers} == (
        known_numbers().keys() - {"hit-location"}  # which is a table
    )


@pytest.mark.parametrize("section", ["criticals", "weapons", "rounds", "systems", "chassis"])
def test_a_new_entry_is_sound_with_every_effect_as_it_starts(section):
    form = rule_set_forms().entries[section]
    entry = form.first | {"name": "Mine"} | ({"once": True} if section == "criticals" else {})
    if form.effects:
        entry["effects"] = [each.first for each in form.effects]
    assert judge({section: {"mine": entry}}).faults == []


def test_each_fault_has_its_key_and_the_rest_is_still_listed():
    effects = [{"check": "fall"}, {"change": "armour", "by": 500}]
    numbers = {"falls-on": 99, "fall-hits": "", "kick-damage": 7}
    verdict = judge({"numbers": numbers, "weapons": {"rifle": {"effects": effects}}})
    assert {each.keys: each.text for each in verdict.faults} == {
        ("numbers", "falls-on"): "give a whole number of 20 or less",
        ("numbers", "fall-hits"): "give a whole number",
        ("weapons", "rifle", "effects", 2, "by"): "give a whole number of 120 or less",
    }
    assert [each.id for each in verdict.made.changes] == ["kick-damage"]


def test_an_endless_critical_and_an_idle_one_are_told_in_the_forms_words():
    (fault,) = judge({"criticals": {"echo": {"effects": [{"hit": 2}]}}}).faults
    assert fault.keys == ("criticals", "echo") and "tick “Only once" in fault.text
    (warning,) = judge({"criticals": {"echo": {"effects": []}}}).warnings
    assert warning.keys == ("criticals", "echo") and "[tables]" not in warning.text


def test_what_is_based_on_a_stock_weapon_takes_none_of_the_changes_to_it(tmp_path):
    weapons = {"rifle": {"cost": 1}, "carbine": {"based-on": "rifle"}}
    (tmp_path / "rules.toml").write_bytes(file_of({"weapons": weapons}))
    book = load_rulebook(tmp_path / "rules.toml")
    assert book.weapons["rifle"].cost == 1
    assert book.weapons["carbine"].cost == load_rulebook().weapons["rifle"].cost


def test_it_opens_as_it_was_saved_and_a_stale_tab_cannot_overwrite_it(client):
    address = f"{API}/rule-sets/{saved(client)}"
    assert client.get(address).json()["data"] == SCOUTS
    assert tomllib.loads(client.get(f"{address}/file").text) == SCOUTS
    change = {"data": {"name": "Other"}, "version": 1}
    assert [client.put(address, json=change).status_code for _ in range(2)] == [200, 409]


@pytest.mark.parametrize(
    "sent, cause",
    [
        ({}, "either as 'file' or as 'data'"),
        ({"data": {"name": " "}}, "name"),
        ({"data": {"name": "A", "numbers": {"falls-on": 99}}}, "numbers.falls-on"),
        ({"file": upload(b"\xff\xfe\x00", "odd.toml")}, "odd.toml"),
    ],
)
def test_a_wrong_one_is_not_kept(client, sent, cause):
    before = client.get(f"{API}/rule-sets").json()
    response = client.post(f"{API}/rule-sets", json=sent)
    assert response.status_code == 400 and cause in response.json()["error"]
    assert client.get(f"{API}/rule-sets").json() == before


def test_the_library_has_a_limit_and_stock_ones_cannot_be_changed(client, monkeypatch):
    stock = next(
        each for each in client.get(f"{API}/rule-sets").json()["rule_sets"] if each["stock"]
    )
    address = f"{API}/rule-sets/{stock['id']}"
    assert client.delete(address).status_code == 404
    assert client.put(address, json={"data": SCOUTS, "version": 1}).status_code == 404
    monkeypatch.setattr(store, "MAX_RULE_SETS", 0)
    assert client.post(f"{API}/rule-sets", json={"data": SCOUTS}).status_code == 409


def test_a_loosely_spelt_file_is_read_into_the_forms_keys(client):
    file = upload('[weapons."Chain Gun"]\nCost = 5', "cheap guns.toml")
    read = client.post(f"{API}/workshop/read", json={"file": file}).json()
    assert read["data"] == {"name": "cheap guns", "weapons": {"chain-gun": {"cost": 5}}}


def test_one_that_is_now_refused_still_opens_to_be_mended(client):
    file = store.RuleSetFile("Old", "", 'name = "Old"\nnumbers.falls-on = 99', from_forms=True)
    opened = client.get(f"{API}/rule-sets/{store.add(client.app.state.db, file).id}").json()
    assert opened["data"]["numbers"] == {"falls-on": 99}


def test_a_battle_and_a_scenario_outlast_their_rule_set(client):
    id = saved(client)
    battle = start(client, "duel", rule_set=id, players={"Blue": "here"})
    copy = client.get(f"{API}/drafts/rules", params={"rule_set": id}).json()
    roster = client.post(f"{API}/drafts/roster", json=copy).json()
    (scout,) = [each for each in roster["designs"] if each["chassis"] == "scout"]
    assert scout["cost"] == 123000 and roster["rule_set_id"]

    draft = client.get(f"{API}/scenarios/duel/draft").json()
    draft["plan"]["sides"][1]["units"][0]["design"] = scout["design"]
    draft["house_rules"] = copy["house_rules"]
    files = {"file": upload(client.post(f"{API}/drafts", json=draft).json()["file"])}
    kept = client.post(f"{API}/scenarios", json=files | {"house_rules": copy["house_rules"]}).json()
    assert kept["rule_set"] == "Scouts"

    assert client.delete(f"{API}/rule-sets/{id}").status_code == 204
    assert "numbers.falls-on" in battle.get("/rule-set")["rule_set"]["changed"]
    start(client, kept["id"], players={"Blue": "here"})
    listed = client.get(f"{API}/battles").json()["battles"]
    assert [each["rule_set"] for each in listed[:2]] == ["Scouts", "Scouts"]
    assert client.post(f"{API}/battles", json={"scenario": "duel", "rule_set": id}).is_client_error


@pytest.mark.parametrize(
    ("design", "kind"),
    [
        ({"chassis": "scout"}, ""),
        ({"chassis": "renegade", "weapons": [{"mount": "hood", "weapon": "flamer"}]}, "car"),
    ],
)
def test_a_draft_with_an_unknown_part_is_bad_input_unless_that_is_allowed(client, design, kind):
    draft = client.get(f"{API}/scenarios/duel/draft").json()
    draft["plan"]["sides"][1]["units"][0]["design"] = design | {"name": "Stranger"}
    assert client.post(f"{API}/drafts", json=draft).status_code == 400
    checked = client.post(f"{API}/drafts?allow_unknown=true", json=draft).json()
    assert checked["fault"]["side"] == 1 and checked["units"][1] == [{"kind": kind, "cost": 0}]


def test_a_quick_battle_is_told_the_size_of_an_hfvs_counter(client):
    rules = {"house_rules": upload("numbers.hfv-counter-length = 12")}
    assert client.post(f"{API}/drafts/roster", json=rules).json()["hfv_counter"] == [12, 8]


def test_a_chosen_rule_set_stands_in_place_of_a_scenarios_own(client):
    files = {"file": upload(client.get(f"{API}/scenarios/duel/file").content)}
    files["house_rules"] = upload("numbers.kick-damage = 9")
    scenario = client.post(f"{API}/scenarios", json=files).json()["id"]
    chosen = {"rule_set": saved(client, {"name": "Wobbly", "numbers": {"falls-on": 3}})}
    set_up = client.post(f"{API}/scenarios/{scenario}/preview", json=chosen).json()
    assert set_up["setting"]["rule_set"]["changed"] == ["numbers.falls-on"]


def test_the_rules_page_marks_a_changed_figure_and_is_not_for_guests(client):
    id = saved(client, {"name": NASTY, "weapons": {"chain-gun": {"cost": 777}}})
    page = client.get("/rules", params={"rule_set": id}).text
    usual = load_rulebook().weapons["chain-gun"].cost
    assert f'{usual:,}">$777</span>' in page and NASTY not in page
    guest = start(client, "duel", players={"Blue": "remote"}).guest("Blue")
    for path in ("/rules", f"{API}/rules", f"{API}/rule-sets"):
        assert client.get(path, params={"rule_set": id, "token": guest.token}).status_code == 403


def test_a_database_of_schema_8_and_its_backup_keep_their_rule_sets(tmp_path):
    with closing(sqlite3.connect(tmp_path / "first")) as sql:
        sql.executescript(SAMPLE.read_text(encoding="utf-8"))
    back_up(tmp_path / "first", tmp_path / FILE_NAME)
    with app_client(tmp_path) as client:
        listed = client.get(f"{API}/rule-sets").json()["rule_sets"]
        opened = {
            each["name"]: client.get(f"{API}/rule-sets/{each['id']}").json()["data"]
            for each in listed
        }
    assert opened["Scouts"] == SCOUTS
    assert opened["Brittle legs"]["tables"]["hfv-leg"][4] == "buckled-plate"
