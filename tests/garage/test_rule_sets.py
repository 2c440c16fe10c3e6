"""Designing under a rule set, and what becomes of the design when that changes or goes."""

from pathlib import Path

import pytest
from garage.heads import FIREBUG, HEADS, keep_heads
from garage.test_api import call
from printing.reading import opened, text_of
from server_tools import upload


@pytest.fixture
def heads(client):
    return keep_heads(client)


@pytest.fixture
def firebug(client, heads):
    return call(client, "POST", f"/designs?rule_set={heads}", 201, json={"design": FIREBUG})["id"]


def as_saved(client, id):
    return call(client, "GET", f"/designs/{id}?as_saved=true")


def test_a_rule_set_offers_its_own_chassis_and_marks_what_it_changes(client, heads):
    catalogue = call(client, "GET", f"/garage/catalogue?rule_set={heads}")
    layout = catalogue["mounts"][catalogue["chassis"]["scout"]["hard-points"]]
    mounts = {each["name"]: each["takes"] for each in layout}
    assert "flamer" in mounts["head"] and "chain-gun" not in mounts["head"]
    assert "left-leg" not in mounts
    assert "fall check" in catalogue["loadings"]["flamer"][0]["effects"]
    changed = set(catalogue["changed"])
    assert {"weapons.chain-gun.range", "weapons.flamer.name"} <= changed
    assert not {"weapons.chain-gun.cost", "weapons.flamer.cost"} & changed
    assert call(client, "GET", "/garage/catalogue")["changed"] == []


def test_a_design_is_judged_under_the_rules_that_are_asked_about(client, heads, firebug):
    under_stock = call(client, "GET", "/designs")["designs"][0]
    assert "unknown chassis 'scout'" in under_stock["problem"]
    assert (under_stock["chassis_name"], under_stock["rule_set"]["state"]) == ("Scout HFV", "same")
    assert not call(client, "GET", f"/designs?rule_set={heads}")["designs"][0]["problem"]
    assert as_saved(client, firebug)["under"] == {"rule_set": heads}


@pytest.mark.parametrize(
    ("text", "follows"),
    [(HEADS + "payload = 2000", True), (HEADS + "payload = 100", False), ('name = "Bare"', False)],
)
def test_a_design_follows_a_changed_rule_set_while_it_is_legal(
    client, heads, firebug, text, follows
):
    call(client, "PUT", f"/rule-sets/{heads}", json={"file": upload(text), "version": 1})
    entry = as_saved(client, firebug)
    assert (entry["rule_set"]["state"], entry["problem"]) == ("changed", "")
    assert (entry["under"] == {"rule_set": heads}) == follows
    checked = call(client, "POST", "/garage/check", params=entry["under"], json={"design": FIREBUG})
    assert checked["verdict"]["payload"] == (2000 if follows else 1400)


def test_a_design_outlives_its_rule_set_and_is_exported_printed_and_copied(client, heads, firebug):
    call(client, "DELETE", f"/rule-sets/{heads}", 204)
    entry = as_saved(client, firebug)
    assert (entry["rule_set"]["state"], entry["problem"]) == ("gone", "")
    under, body = entry["under"], {"design": entry["design"]}
    exported = call(client, "POST", "/garage/export", params=under, json=body).text
    assert exported.startswith("# Made under the rule set: Heads & <flames>\n")
    refusal = call(client, "POST", "/garage/read", 400, content=exported)["error"]
    assert "unknown chassis 'scout'" in refusal and "made under a rule set" in refusal
    order = {"designs": [firebug], "parts": ["sheets"]}
    printed = call(client, "POST", "/garage/print", params=under, json=order).content
    assert "Flamer" in text_of(*opened(printed))
    copy = call(client, "POST", "/designs", 201, params=under, json=body)["id"]
    call(client, "DELETE", f"/designs/{firebug}", 204)
    assert not as_saved(client, copy)["problem"]
    call(client, "GET", "/garage/catalogue", 404, params=under)


def test_a_design_that_was_stored_with_its_rules_opens(client):
    stored = Path(__file__).parents[1] / "samples" / "stored-design-1-rules.json"
    with client.app.state.db.transaction() as sql:
        sql.execute("INSERT INTO designs VALUES ('a1', 1, '', ?)", (stored.read_bytes(),))
    entry = as_saved(client, "a1")
    assert (entry["cost"], entry["problem"]) == (200_000 + 6000, "")
    assert entry["under"] == {"rule_set": "design:a1", "performance_chart": "on"}


def test_a_deleted_rule_set_is_restored_from_a_designs_copy_just_once(client, heads, firebug):
    call(client, "DELETE", f"/rule-sets/{heads}", 204)
    first, again = (call(client, "POST", f"/designs/{firebug}/restore-rule-set") for _ in range(2))
    assert first == again == as_saved(client, firebug)
    assert (first["rule_set"]["state"], first["problem"]) == ("same", "")
    assert call(client, "GET", f"/rule-sets/{first['under']['rule_set']}")["text"] == HEADS
    assert sum(not each["stock"] for each in call(client, "GET", "/rule-sets")["rule_sets"]) == 1


def test_a_design_under_the_stock_rules_has_no_rule_set_to_restore(client):
    design = {"name": "Bare", "chassis": "light-hfv"}
    id = call(client, "POST", "/designs", 201, json={"design": design})["id"]
    call(client, "POST", f"/designs/{id}/restore-rule-set", 404)


def test_a_design_finds_its_rule_set_when_that_is_imported_again(client, heads, firebug):
    call(client, "DELETE", f"/rule-sets/{heads}", 204)
    call(client, "POST", "/rule-sets", 201, json={"file": upload('name = "Another"')})
    assert as_saved(client, firebug)["rule_set"]["state"] == "gone"
    later = call(client, "POST", "/rule-sets", 201, json={"file": upload(HEADS + "payload = 2000")})
    entry = as_saved(client, firebug)
    assert (entry["rule_set"]["state"], entry["under"]) == ("changed", {"rule_set": later["id"]})
