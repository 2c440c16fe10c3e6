import re
import tomllib
from datetime import UTC, datetime, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
import tomli_w
from server_tools import API, NASTY, start, upload

from hfv import Battle
from hfv.battle.scenario import load_scenario, stock_scenarios
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import stock_rulebook


def draft_of(client, scenario="duel"):
    return client.get(f"{API}/scenarios/{scenario}/draft").json()


def checked(client, draft):
    return client.post(f"{API}/drafts", json=draft).json()


@pytest.mark.parametrize("name", stock_scenarios())
def test_a_drafts_file_is_the_same_scenario_on_the_command_line(client, tmp_path, name):
    path = tmp_path / "copy.toml"
    path.write_text(checked(client, draft_of(client, name))["file"], encoding="utf-8")
    assert load_scenario(path).plan == load_scenario(name).plan


def test_a_draft_is_held_to_its_budget_its_skill_cap_and_the_room_on_the_table(client):
    draft = draft_of(client)
    red, blue = draft["plan"]["sides"]
    red["units"][0] |= {"design": {"name": "Bare", "chassis": "light-hfv"}, "skill": 5}
    red["budget"] = 199_999
    verdict = checked(client, draft)
    assert verdict["units"][0] == [{"kind": "hfv", "cost": 200_000}]
    assert (verdict["where"], verdict["file"]) == ("sides[1].budget", "")
    red["budget"] = 200_000
    assert "skill 5, over the cap of 4" in checked(client, draft | {"skill_cap": 4})["problem"]
    assert checked(client, draft | {"skill_cap": 5})["problem"] == ""
    red["units"][0]["at"] = blue["units"][0]["at"]
    assert checked(client, draft)["where"] == "sides[1].units[1].at"


def test_an_uploaded_scenario_is_kept_once_with_its_house_rules_until_it_is_deleted(client):
    text = checked(client, draft_of(client))["file"].replace('"Duel"', f'"{NASTY}"')
    content = ("\ufeff" + text).replace("\n", "\r\n").encode()
    chassis = tomllib.loads(text)["sides"][0]["units"][0]["design"]["chassis"]
    files = {"file": upload(content), "house_rules": upload(f"chassis.{chassis}.armour = 11")}
    kept, again = (client.post(f"{API}/scenarios", json=files).json() for _ in range(2))
    assert kept == again == client.get(f"{API}/scenarios").json()["scenarios"][-1]
    file = client.get(f"{API}/scenarios/{kept['id']}/file")
    assert (file.content, "<" in file.headers["content-disposition"]) == (content, False)
    chair = start(client, kept["id"])
    assert client.delete(f"{API}/scenarios/{kept['id']}").status_code == 204
    assert client.get(f"{API}/scenarios/{kept['id']}").status_code == 404
    assert chair.get()["position"]["units"][0]["armour"] == 11
    assert NASTY not in client.get(f"/rules?battle={chair.id}").text


def saved(client, draft, **more):
    files = {"file": upload(checked(client, draft)["file"]), **more}
    return client.post(f"{API}/scenarios", json=files).json()


def test_a_skill_cap_is_saved_and_a_battles_save_with_one_opens(client):
    draft = draft_of(client) | {"skill_cap": 5}
    id = saved(client, draft)["id"]
    assert draft_of(client, id) == draft
    written = tomllib.loads(client.get(f"{API}/scenarios/{id}/file").text)
    assert (written["format"], written["skill-cap"]) == (2, 5)
    save = start(client, id).request("GET", "/save").content
    assert Battle.from_bytes(save).scenario.plan.skill_cap == 5


def test_a_scenario_is_replaced_only_at_the_version_that_was_edited(client):
    draft = draft_of(client)
    first = saved(client, draft, house_rules=upload("numbers.kick-damage = 9"))
    assert (first["stock"], first["version"], first["has_house_rules"]) == (False, 1, True)
    assert datetime.now(UTC) - datetime.fromisoformat(first["updated"]) < timedelta(minutes=5)
    draft["plan"]["name"] = "Rematch"
    revision = {"file": upload(checked(client, draft)["file"]), "version": 1}
    address = f"{API}/scenarios/{first['id']}"
    second = client.put(address, json=revision).json()
    assert (second["name"], second["version"], second["has_house_rules"]) == ("Rematch", 2, False)
    assert client.put(address, json=revision).status_code == 409
    assert client.put(address, json={"file": upload("name = 1"), "version": 2}).status_code == 400
    assert client.put(f"{API}/scenarios/duel", json=revision).status_code == 404
    listed = client.get(f"{API}/scenarios").json()["scenarios"]
    assert [each for each in listed if not each["stock"]] == [second]
    read = client.post(f"{API}/scenarios/read", json={"file": revision["file"]}).json()
    assert read == {"name": "Rematch", "saved": second}


def test_house_rules_are_shown_and_downloaded_with_their_scenario(client, tmp_path):
    rules = 'name = "Big boots"\nnumbers.kick-damage = 9'
    id = saved(client, draft_of(client), house_rules=upload(rules))["id"]
    shown = client.get(f"{API}/scenarios/{id}").json()["house_rules"]
    assert (shown["name"], shown["text"]) == ("Big boots", rules)
    assert shown["badge"]["changed"] == ["numbers.kick-damage"]
    for download in (
        client.get(f"{API}/scenarios/{id}/download"),
        client.post(f"{API}/drafts/download", json=draft_of(client, id)),
    ):
        with ZipFile(BytesIO(download.content)) as archive:
            scenario = archive.extract("duel.toml", tmp_path)
            house_rules = archive.extract("duel-house-rules.toml", tmp_path)
        assert load_scenario(scenario, house_rules=house_rules).book.numbers.kick_damage == 9
    plain = client.get(f"{API}/scenarios/duel/download")
    assert tomllib.loads(plain.text)["name"] == "Duel"


def test_house_rules_that_spoil_a_scenario_are_refused_without_its_keys(client):
    draft = draft_of(client)
    draft["plan"]["sides"][0] |= {"budget": 200_000}
    draft["plan"]["sides"][0]["units"][0]["design"] = {"name": "Bare", "chassis": "light-hfv"}
    more = {"house_rules": upload("chassis.light-hfv.cost = 200001")}
    refusal = client.post(f"{API}/scenarios/{saved(client, draft)['id']}/preview", json=more)
    assert refusal.json()["error"] == (
        "it cannot be played under those house rules: the side costs $200,001, over its $200,000"
    )


def test_a_flaw_stops_a_draft_but_a_file_with_it_is_played_with_a_warning(client):
    draft = draft_of(client, "salvage")
    text = checked(client, draft)["file"]
    draft["plan"]["cargo"][0]["at"] = [120, 98]
    verdict = checked(client, draft)
    assert (verdict["file"], verdict["fault"]["within"]) == ("", "cargo")
    text = tomli_w.dumps(tomllib.loads(text) | {"cargo": draft["plan"]["cargo"]})
    id = client.post(f"{API}/scenarios", json={"file": upload(text)}).json()["id"]
    assert verdict["problem"] in client.get(f"{API}/scenarios/{id}").json()["warnings"]
    choices = client.post(f"{API}/playtests/choices", json={"scenario": id}).json()
    assert verdict["problem"] in choices["warnings"]
    assert start(client, id).get()["name"] == "Salvage"
    assert draft_of(client, id)["plan"]["cargo"][0]["at"] == [120, 98]


def test_an_uploaded_scenario_cannot_read_the_servers_files(client, tmp_path):
    (tmp_path / "mine.toml").write_text('name = "Mine"\nchassis = "light-hfv"')
    text = client.get(f"{API}/scenarios/first-steps/file").text
    text = text.replace('"cadet"', f"'{tmp_path / 'mine.toml'}'")
    refusal = client.post(f"{API}/scenarios", json={"file": upload(text, "ambush.toml")})
    assert refusal.status_code == 400
    assert refusal.json()["error"].startswith("ambush.toml: sides[1].units[1].design: other files")


def test_a_battles_rules_page_has_its_house_criticals_as_text(client):
    house = 'name = "<i>Dents"\n[criticals.dent]\nname = "<b>Dent"\neffects = [{ hazard = 10 }]'
    page = client.get(f"/rules?battle={start(client, house_rules=upload(house)).id}").text
    assert 'id="crit-dent"' in page and "Take a hazard at 10." in page
    assert "&lt;b&gt;Dent" in page and "&lt;i&gt;Dents" in page
    assert "<b>Dent" not in page and "<i>Dents" not in page


def test_every_rule_has_an_anchor_and_a_battles_rules_have_its_numbers(client):
    page = client.get("/rules").text
    assert [id for id in rule_index(stock_rulebook()) if page.count(f' id="{id}"') != 1] == []
    chair = start(client, house_rules=upload("numbers.kick-damage = 17"))
    (kick,) = [rule for rule in chair.get("/rules")["rules"] if rule["id"] == "kick"]
    assert "+17" in kick["text"]
    assert "+17" in client.get(f"/rules?battle={chair.id}").text
    assert "+17" not in page


def test_the_api_is_described_on_a_page_that_needs_no_internet(client):
    page, paths = client.get("/api").text, client.get(f"{API}/openapi.json").json()["paths"]
    for path, operations in paths.items():
        for method in operations:
            assert f"<b>{method.upper()}</b> <code>{path}</code>" in page
    assert '<code>order</code> <a href="#Order">Order</a>' in page
    assert set(re.findall('href="#(.+?)"', page)) <= set(re.findall(' id="(.+?)"', page))
    assert not re.search('(src|href)="(http|//)', page)
