"""Plotting routes and handing units to the bot, in a browser."""

import pytest
from playwright.sync_api import expect
from table.gang import play_the_gang, roadblock, who_could_fire_and_who_did
from table.player import staged, unit

pytestmark = pytest.mark.browser


def test_the_gang_plays_roadblock_to_the_end_in_forty_inputs(server, sit):
    url = roadblock(server, seed=3)
    inputs = play_the_gang(sit(url))
    could, did = who_could_fire_and_who_did(server.api.get(f"{url}/save").content)
    assert 0 < inputs <= 40
    assert len(could) >= 2
    assert did == could


def test_a_dragged_route_outlasts_a_reload_and_a_unit_is_taken_back(server, sit):
    ours = [unit("renegade", 30, 80, speed=20, name="Ours")]
    url = staged(server, ours, [unit("renegade", 10, 10, speed=10, name="Theirs")])
    server.api.put(f"{url}/players", json={"players": {"Them": "remote"}}).raise_for_status()
    player = sit(url).ready().previewed()
    page, mouse = player.page, player.page.mouse
    page.keyboard.press("0")
    mouse.move(*player.pixel(30, 80))
    mouse.down()
    for corner in [(80, 80), (80, 40)]:
        mouse.move(*player.pixel(*corner), steps=10)
    mouse.up()
    expect(player.previewed().go).to_have_text("Go there")
    assert page.locator("[data-pin]").count() > 1
    expect(page.locator(".route-steps tbody tr").first).to_have_text("11Up to 40 mphNone")
    assert page.locator(".route-step").count() == page.locator(".route-steps tbody tr").count()
    player.go.click()
    expect(player.desk).to_contain_text("Waiting for Them")

    page.reload()
    page.get_by_text("Plans: 1 of 1 unit").click()
    expect(page.locator(".route-line.in-hand")).to_have_count(1)
    player.button("Take back Ours").click()
    player.button("Hand Ours to the bot").click()
    expect(page.locator(".plan-list li")).to_contain_text("The bot plays it")

    player.button("Route for Ours").press("Enter")
    for key in "ww":
        page.keyboard.press(key)
    expect(player.previewed().go).to_have_text("Hold 50 mph")
    page.keyboard.press("Enter")
    expect(page.locator(".plan-list li")).to_contain_text("Hold 50 mph")
