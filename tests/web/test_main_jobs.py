"""The main job of each page: in Chromium, in Firefox, and as a phone on a home network gets it."""

import re

import pytest
from garage.tools import design_hfv
from own_network import ADDRESS, run_in_own_network
from playwright.sync_api import expect
from table.player import Player, stock

pytestmark = pytest.mark.browser


def test_every_job_is_done_at_an_address_that_is_not_a_secure_context(pytestconfig, tmp_path):
    """Browsers withhold such things as the clipboard there. The tests below run again, with their
    server and browser in a network namespace of their own, so that nothing outside can reach it."""
    run_in_own_network(pytestconfig, tmp_path, __file__, "-m", "every_browser", "-k", "chromium")


@pytest.fixture
def page(new_page, server):
    """The owner's, who has opened the link that hfv printed."""
    page = new_page(reduced_motion="reduce", viewport={"width": 1200, "height": 800})
    if server.token:
        page.goto(f"/?token={server.token}")
    return page


def retype(field, text):
    """With no selection, which a busy Firefox does not always make."""
    field.click()
    for key in ["End", *["Backspace"] * len(field.input_value()), *text]:
        field.page.keyboard.press(key)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.every_browser
def test_the_start_page_makes_a_battle_whose_link_seats_a_friend(
    page, new_page, server, pytestconfig
):
    page.goto("/?scenario=duel")
    on_a_network = pytestconfig.getoption("--server-host") == ADDRESS
    assert page.evaluate("isSecureContext") == (not on_a_network)
    page.get_by_role("dialog").get_by_label("Blue").select_option("remote")
    press(page, "Start the battle")
    link = page.get_by_role("textbox", name="Secret link for Blue")
    link.locator("..").get_by_role("button", name="Copy").click()
    expect(page.locator("#toasts")).to_contain_text("The link is copied")

    friend = Player(new_page(), link.input_value())
    expect(friend.page.get_by_label("Briefing", exact=True)).to_contain_text("You are Blue")


@pytest.mark.every_browser
def test_the_table_takes_an_order_and_typed_dice_and_takes_a_die_back(page, server):
    url = stock(server, dice="typed", players={"Walker": "here", "Gang": "here"})
    player, asked = Player(page, url).ready(), page.locator("#die-for")
    player.choose("shoot").give().press("1")  # Rustbucket misses
    page.locator('[data-key="With-right-arm"]').click()
    player.give().press("6")
    expect(asked).to_contain_text("Rustbucket: Damage")
    player.press("u")
    expect(asked).to_contain_text("Cadet: To hit")
    player.press("6")
    page.reload()
    # A combat laser is +3 and a Renegade's armour is 3, so a 4 takes 4 of its 18 points.
    player.ready().press("4")
    expect(player.log).to_contain_text("Loses 4 points, 14 left")


@pytest.mark.every_browser
def test_a_quick_battle_is_mustered_and_played(page, browser):
    page.goto("/quick")
    page.get_by_role("tab", name="Terms").click()
    retype(page.get_by_label("Scenario's name"), browser.browser_type.name)  # one that is not taken
    page.get_by_role("tab", name="Forces").click()
    for side, design in ("Red", "picket"), ("Blue", "wasp"):
        page.get_by_label(f"Design for {side}").select_option(design)
        page.get_by_label(f"Add to {side}").click()
    expect(page.locator("#verdict")).to_have_text("Ready to play.")
    press(page, "Play…")
    press(page, "Start the battle")
    page.wait_for_url(re.compile("/battles/"))
    expect(page.locator(".counter")).to_have_count(2)


@pytest.mark.every_browser
def test_the_garage_saves_and_prints_a_design(page, server, browser):
    id = design_hfv(page, f"Made in {browser.browser_type.name}")
    page.click("#print")
    press(page, "Make the PDF")
    expect(page.get_by_text("Your PDF is ready")).to_be_visible()
    weapons = server.api.get(f"/designs/{id}").json()["design"]["weapons"]
    assert [(each["mount"], each["weapon"]) for each in weapons] == [("left-shoulder", "chain-gun")]


@pytest.mark.every_browser
def test_the_companion_takes_an_answer_and_undoes_and_redoes_it(page):
    question = page.locator("#prompt h2")
    page.goto("/companion?design=picket")
    for place, mph in enumerate(["20", "10"]):
        retype(page.locator(".recruit").get_by_label("Speed").nth(place), mph)
    press(page, "Start the battle")
    expect(question).to_have_text("What does Picket do?")
    page.locator('[data-answer="pass"]').click()
    expect(question).to_have_text("What does Walker Hunter do?")
    press(page, "Undo")
    expect(question).to_have_text("What does Picket do?")
    page.reload()
    press(page, "Redo")
    expect(question).to_have_text("What does Walker Hunter do?")


@pytest.mark.every_browser
def test_a_check_gives_its_odds_and_takes_a_die(page):
    page.goto("/checks#fall")
    retype(page.locator("[name=speed]"), "45")
    expect(page.locator(".odds li", has_text="Falls")).to_contain_text("33%")  # d6 + 3 - 4
    page.locator('[data-face="5"]').click()
    expect(page.locator(".verdict")).to_contain_text("It slows from 45 to 22 mph")


@pytest.mark.every_browser
def test_the_lab_fights_some_battles(page, server):
    page.set_default_timeout(90_000)
    page.goto("/lab")
    page.select_option("#scenario", "first-steps")
    retype(page.locator("#battles"), "3")
    page.click("#start")
    page.get_by_label("Watch battle 3").click()
    expect(page.get_by_text("The set-up", exact=True)).to_be_visible()


@pytest.mark.every_browser
def test_the_rules_are_searched_and_back_returns_to_the_search(page):
    page.goto("/rules")
    search = page.get_by_label("Search the rules")
    retype(search, "aiming")
    expect(page.locator("#kick")).to_be_hidden()
    page.locator("#aimed-shot").get_by_role("link", name="hit roll").click()
    expect(page.locator("#hit-roll")).to_be_in_viewport()
    page.go_back()
    expect(search).to_have_value("aiming")
    expect(page.locator("#kick")).to_be_hidden()
