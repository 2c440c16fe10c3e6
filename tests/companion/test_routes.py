from base64 import b64encode

import pytest
from browser_tools import app_client
from companion.kitchen_table import at
from server_tools import upload

from hfv.referee.checks import CHECKS

SIDES = [
    {"name": "Walkers", "units": [at("picket", 20)]},
    {"name": "Gang", "units": [at("wasp", 40)]},
]


@pytest.fixture(scope="module")
def owner(tmp_path_factory):
    with app_client(tmp_path_factory.mktemp("data")) as client:
        yield client


def start(client, **more):
    started = client.post("/api/v1/companion", json={"sides": SIDES, **more})
    assert started.status_code == 201, started.text
    return "/api/v1" + started.json()["url"]


def tap(client, path, *answers, **more):
    version = client.get(path).json()["version"]
    return client.post(f"{path}/answers", json={"version": version, "answers": answers, **more})


def test_a_tap_sent_twice_applies_once(owner):
    path, sent = start(owner), {"version": 1, "answers": ["pass"]}
    assert [owner.post(f"{path}/answers", json=sent).status_code for _ in "12"] == [200, 409]
    assert owner.get(path).json()["prompt"]["text"] == "What does Picket do?"
    assert owner.get(path, params={"since": 2}).status_code == 204


def test_a_tap_sent_again_under_its_id_is_answered_even_after_another_phone_has_played(owner):
    path, sent = start(owner), {"version": 1, "answers": ["pass"], "tap_id": "mine"}
    assert owner.post(f"{path}/answers", json=sent).json()["version"] == 2
    tap(owner, path, "brake", tap_id="theirs")
    assert owner.post(f"{path}/answers", json=sent).json()["version"] == 3
    assert owner.post(f"{path}/answers", json=sent | {"tap_id": "late"}).status_code == 409


def test_an_undo_is_told_and_redone(owner):
    path = start(owner)
    tap(owner, path, "pass")
    assert "Straight on" in owner.post(f"{path}/undo", json={"version": 2}).json()["taken_back"]
    redone = owner.post(f"{path}/redo", json={"version": 3}).json()
    assert (redone["prompt"]["text"], redone["taken_back"]) == ("What does Picket do?", "")
    assert owner.post(f"{path}/redo", json={"version": 4}).status_code == 422


def test_a_list_of_answers_with_a_bad_one_changes_nothing(owner):
    path = start(owner)
    assert tap(owner, path, "pass", "fly").status_code == 422
    assert owner.get(path).json()["version"] == 1


def test_a_restarted_server_asks_for_the_same_die(tmp_path):
    with app_client(tmp_path) as client:
        path = start(client)
        before = tap(client, path, "legs", "oncoming").json()
    with app_client(tmp_path) as client:
        assert client.get(path).json() == before
    assert before["prompt"]["kind"] == "die"
    assert "seed" not in str(before)


def test_a_phone_set_to_one_side_is_not_shown_the_others_markers(owner):
    path = start(owner)
    assert tap(owner, path, "marker", side="walkers").json()["prompt"]["choices"] == []
    seen = tap(owner, path, "dummy:2", "no", side="Walkers").json()
    assert seen["units"][1]["weapons"][2]["shots"] is None
    assert "dummy" not in str(seen["last"]).lower()
    assert "dummy" not in owner.get(f"{path}/log", params={"side": "Walkers"}).text
    assert "dummy" in owner.get(f"{path}/log", params={"side": "Gang"}).text


def test_house_rules_and_options_apply(owner):
    house = b64encode(b"[chassis.standard-hfv]\narmour = 9").decode()
    file = {"name": "house.toml", "base64": house}
    path = start(owner, house_rules=file, options={"arm-jam": "this-turn"})
    jammed = tap(owner, path, "referee", "0", "hit", "5", "left-arm", "no", "6", "4").json()
    assert jammed["units"][0]["points"] == 40 - (6 + 5 - 9)
    assert jammed["units"][0]["conditions"] == ["left arm jammed until the end of turn 1"]


def test_an_illegal_design_cannot_be_fielded(owner):
    weapons = [{"mount": "left-leg", "weapon": "cannon-75mm"}]
    design = {"name": "Too big", "chassis": "light-hfv", "weapons": weapons}
    sides = [{"name": "A", "units": [at(design)]}, SIDES[1]]
    refused = owner.post("/api/v1/companion", json={"sides": sides})
    assert (refused.status_code, "hfv-hard-points" in refused.text) == (422, True)


def test_on_a_shared_server_a_link_opens_its_own_battle_and_nothing_else(tmp_path):
    with app_client(tmp_path, public_url="http://localhost:8040") as client:
        client.headers["Authorization"] = f"Bearer {client.app.state.db.owner_token()}"
        path, other = start(client), start(client)
        link = client.get(f"{path}/link").json()
        assert link["reachable"] and link["qr"].startswith("data:image/svg+xml")
        del client.headers["Authorization"]
        assert client.get(path).status_code == 401
        assert client.get(link["url"]).status_code == 200  # and leaves a cookie
        assert client.get("/static/companion/battle.js").status_code == 200
        assert tap(client, path, "pass").status_code == 200
        refused = client.get(other), client.get("/api/v1/companion"), client.delete(path)
        assert [each.status_code for each in refused] == [403, 403, 403]


def test_a_deleted_battle_is_gone_from_the_list(owner):
    path = start(owner, name="Short-lived")
    assert "Short-lived" in owner.get("/api/v1/companion").text
    assert owner.delete(path).status_code == 204
    assert "Short-lived" not in owner.get("/api/v1/companion").text
    assert owner.get(path).status_code == 404


def test_a_check_gives_its_odds_and_asks_for_real_dice_one_at_a_time(owner):
    assert [each["name"] for each in owner.get("/api/v1/checks").json()["checks"]] == list(CHECKS)
    query = {"values": {"speed": "40", "adverse": False}}
    (outlook,) = owner.post("/api/v1/checks/fall/odds", json=query).json()["odds"]
    assert [each["chance"] for each in outlook["chances"]] == ["5/6", "1/6"]
    waiting = owner.post("/api/v1/checks/fall/roll", json=query | {"dice": []}).json()
    assert waiting["next_die"].startswith("Fall check: d6 + 2")
    rolled = owner.post("/api/v1/checks/fall/roll", json=query | {"dice": [6]}).json()
    assert rolled["resolution"]["outcome"] == "falls"


def test_a_battle_has_its_own_rules_as_json_and_as_a_page(owner):
    content = b'[criticals.rust]\nname = "Flaking rust"\neffects = [{ change = "armour", by = -1 }]'
    content += b'\n[tables]\nhfv-leg = ["rust", "rust", "rust", "rust", "rust", "rust"]'
    path = start(owner, house_rules={"name": "ours.toml", "base64": b64encode(content).decode()})
    found = owner.get(f"{path}/rules", params={"search": "flaking"}).json()["rules"]
    assert "Flaking rust" in [rule["title"] for rule in found]
    assert "Flaking rust" in owner.get("/rules", params={"companion": path.split("/")[-1]}).text
    assert "Flaking rust" not in owner.get("/rules").text


def test_a_doubtful_number_in_house_rules_is_warned_of(owner):
    content = b64encode(b"[chassis.standard-hfv]\ncost = 225.000").decode()
    read = owner.post("/api/v1/companion/house-rules", json={"name": "a.toml", "base64": content})
    assert "225" in read.json()["warnings"][0]


def test_a_design_may_be_named_as_it_is_printed(owner):
    sides = [SIDES[0], {"name": "Gang", "units": [at("Renegade (basic)")]}]
    assert owner.get(start(owner, sides=sides)).json()["units"][1]["name"] == "Renegade (basic)"


MINED = """
name = "Mined"
markers = [{ kind = "mines", at = [60, 60], side = "Gang" }]
[[sides]]
name = "Walkers"
units = [{ design = "picket", at = [20, 60] }]
[[sides]]
name = "Gang"
units = [{ design = "wasp", at = [120, 60] }]
"""


def test_a_saved_scenario_is_played_under_its_rules_and_outlasts_being_deleted(owner):
    files = {"file": upload(MINED), "house_rules": upload("[chassis.standard-hfv]\narmour = 7")}
    id = owner.post("/api/v1/scenarios", json=files).json()["id"]
    new = {"scenario": id, "options": {"arm-jam": "this-turn"}}
    path = "/api/v1" + owner.post("/api/v1/companion/from-scenario", json=new).json()["url"]
    owner.delete(f"/api/v1/scenarios/{id}")
    assert owner.post("/api/v1/companion/from-scenario", json=new).status_code == 404

    assert owner.get(path).json()["units"][0]["armour"] == 7
    viewers = [{"shared": True}, {"side": "Walkers"}, {"side": "Gang"}, {}]
    briefings = [owner.get(f"{path}/scenario", params=each).json() for each in viewers]
    kinds = [each["position"]["markers"][0]["kind"] for each in briefings]
    assert kinds == [None, None, "mines", "mines"]
    assert briefings[0]["setting"]["options"]["arm-jam"] == "this-turn"
    assert owner.get(f"{path}/print").json()["secrets"] == ["Gang"]
    assert owner.post(f"{path}/print", json={"parts": ["map"]}).content.startswith(b"%PDF")
    result = tap(owner, path, "referee", "concede", "1").json()["result"]
    assert result == {"winners": ["Walkers"], "ended_by": "concession"}


def test_a_battle_with_no_scenario_has_no_briefing_and_no_score(owner):
    path = start(owner)
    assert owner.get(f"{path}/scenario").status_code == 404
    assert owner.get(path).json()["score"] == []
