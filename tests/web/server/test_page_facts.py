"""What pages are told, so that they need read nothing out of a sentence or a name."""

from itertools import product

import msgspec
import pytest
from goal_tools import HILL, car, side
from outfits import ruled
from server_tools import API

from hfv import Battle, load_scenario, stock_scenarios
from hfv.battle.scenario import parse_scenario
from hfv.bots.roster import bots_for
from hfv.catalogue.rulebook import load_rulebook
from hfv.web.event_facts import EventFacts

WALKERS = {
    "name": "Walkers",
    "sides": [
        {"name": "Red", "units": [{"design": "picket", "at": [40, 40], "heading": 90}]},
        {"name": "Blue", "units": [{"design": "picket", "at": [80, 40], "heading": 270}]},
    ],
}


def test_real_events_have_each_documented_fact_with_its_documented_type():
    seen = set()
    sides = [side("Red", car("Ace", 56, 40), goal="hold"), side("Blue", car("Rival", 160, 100))]
    held = {"name": "Held", "turn-limit": 1, "zones": [HILL], "sides": sides}
    scenarios = [*map(load_scenario, stock_scenarios()), parse_scenario(held, load_rulebook(), "")]
    renamed = {id: {"name": f"Bad {id}"} for id in load_rulebook().criticals}
    scenarios.append(parse_scenario(WALKERS, ruled({"criticals": renamed}), ""))
    for scenario, seed in product(scenarios, range(1, 4)):  # some facts are rare
        battle = Battle(scenario, seed)
        battle.play(bots_for(scenario.sides, {}, seed))
        for event in battle.events:
            msgspec.convert(event.facts, EventFacts)
            seen |= set(event.facts)
    assert seen >= {field.encode_name for field in msgspec.structs.fields(EventFacts)}


def test_the_document_requires_only_the_keys_that_are_always_sent(client):
    schemas = client.get(f"{API}/openapi.json").json()["components"]["schemas"]
    assert "why_not" in schemas["Choice"]["required"]
    assert schemas["Order"]["required"] == ["action"]  # its defaults are left out
    assert schemas["Design"]["required"] == ["name", "chassis"]  # requests hold it too
    assert schemas["DesignEntry"]["properties"]["design"] == {"$ref": "#/components/schemas/Design"}


@pytest.mark.parametrize(
    ("spoil", "place", "rule"),
    [
        (lambda plan: plan["sides"][1].update(budget=1), (1, None, None), "design-payload"),
        (lambda plan: plan["sides"][1]["units"][0].update(at=[-50, 0]), (1, "units", 0), None),
        (lambda plan: plan.update(cargo=[{"name": "x", "at": [-9, 0]}]), (None, "cargo", 0), None),
    ],
)
def test_a_drafts_fault_comes_in_parts(client, spoil, place, rule):
    draft = client.get(f"{API}/scenarios/duel/draft").json()
    spoil(draft["plan"])
    checked = client.post(f"{API}/drafts", json=draft).json()
    fault = checked["fault"]
    assert (fault["side"], fault["within"], fault["index"], fault["rule"]) == (*place, rule)
    assert checked["problem"] == fault["text"] + (f" [{rule}]" if rule else "")


def test_a_check_gives_its_next_die_in_parts_and_its_refusal_in_a_forms_words(client):
    asked = {"values": {"speed": 40}, "dice": []}
    result = client.post(f"{API}/checks/fall/roll", json=asked).json()
    assert result["meanings"]
    assert result["next_die"] == "; ".join([result["next_roll"], *result["meanings"]])

    refusal = client.post(f"{API}/checks/fall/roll", json={"values": {"speed": 999}}).json()
    assert refusal["error"] == f"--{refusal['for_form']}"
    assert [*client.get(f"{API}/battles/none").json()] == ["error"]


def test_a_mount_names_its_opposite(client):
    mounts = client.get(f"{API}/garage/catalogue").json()["mounts"]["hfv"]
    opposites = {mount["name"]: mount["opposite"] for mount in mounts}
    assert (opposites["left-arm"], opposites["both-hands"]) == ("right-arm", None)
