"""How a battle's end is told to each viewer."""

import pytest
from playwright.sync_api import expect
from table.player import staged, unit

from hfv.model.orders import PASS

pytestmark = pytest.mark.browser

SIDES = ("Locals", "Gang")
WALKS_OFF = unit("light-hfv", 5, 40, 270, 20, name="Scout")
PARKED = unit("renegade", 160, 100, name="Rusty")


def expect_told(server, player, url, endings):
    """`endings` has a verdict and a reason for each side that is played here alone, or both."""
    for here, (verdict, reason) in endings.items():
        players = {side: "here" if here in (side, "both") else "remote" for side in SIDES}
        server.api.put(f"{url}/players", json={"players": players}).raise_for_status()
        player.page.goto(url)
        expect(player.page.locator(".verdict")).to_have_text(verdict)
        expect(player.page.locator(".verdict + p")).to_have_text(f"{reason} It took 1 turn.")


def test_walking_off_the_table_is_told_from_each_side(server, sit):
    url = staged(server, [WALKS_OFF], [PARKED], [PASS], sides=SIDES)
    fate = "left in the fight: Scout left the table."
    endings = {
        "Locals": ("Defeat", f"You have no unit {fate} The victory goes to Gang."),
        "Gang": ("Victory", f"No enemy is {fate}"),
        "both": ("Victory for Gang", f"No other side is {fate}"),
    }
    player = sit(url)
    expect_told(server, player, url, endings)
    expect(player.log).to_contain_text("Victory for Gang: no other side is left in the fight")
    assert server.api.get(url).json()["position"]["result"]["reason"] == "elimination"


def test_an_escape_is_told_from_each_side(server, sit):
    goal = {"goal": "escape", "exit": "west"}
    url = staged(server, [WALKS_OFF], [PARKED], [PASS], sides=SIDES, goal=goal)
    endings = {
        "Locals": ("Victory", "Scout escaped."),
        "Gang": ("Defeat", "Scout escaped. The victory goes to Locals."),
    }
    expect_told(server, sit(url), url, endings)


def test_the_turn_limit_is_told_from_each_side(server, sit):
    def timed_out(winner):
        limit = {"turn-limit": 1, "at-turn-limit": winner}
        url = staged(server, [unit("renegade", 20, 20)], [PARKED], sides=SIDES, **limit)
        while (battle := server.api.get(url).json())["choices"]:
            body = {"version": battle["version"], "order": {"action": "pass"}}
            server.api.post(f"{url}/orders", json=body).raise_for_status()
        return url

    url, reason = timed_out("Locals"), "The last turn is over, and this scenario then gives the"
    player = sit(url)
    endings = {
        "Locals": ("Victory", f"{reason} victory to you."),
        "Gang": ("Defeat", f"{reason} victory to Locals."),
    }
    expect_told(server, player, url, endings)
    terms = player.tab("Battle")
    expect(terms).to_contain_text("turn 1, the victory goes to Locals.")
    expect(terms).to_contain_text("How long an arm stays jammed: next turn")
    expect_told(server, player, timed_out("draw"), {"Gang": ("A draw", "The last turn is over.")})
