import pymupdf
import pytest
from garage.tools import PHONE, design_hfv, print_it
from playwright.sync_api import expect
from server_tools import upload

from hfv.referee.checks import CHECKS

pytestmark = pytest.mark.browser


def press(page, selector):
    """Every target is big enough for a thumb, and no screen scrolls sideways."""
    battle, button = page.locator("#battle"), page.locator(selector)
    button.wait_for()
    expect(battle).to_have_attribute("aria-busy", "false")
    version, size = battle.get_attribute("data-version"), button.bounding_box()
    assert min(size["width"], size["height"]) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    button.click()
    expect(battle).not_to_have_attribute("data-version", version, timeout=20_000)


def tap(page, *answers):
    for answer in answers:
        press(page, f'[data-answer="{answer}"]')


def roll(page, reason, face):
    expect(page.locator("#prompt h2")).to_contain_text(reason)
    press(page, f'[data-face="{face}"]')


def test_an_hfv_is_designed_printed_felled_by_a_leg_critical_and_stood_up(new_page):
    page = new_page(**PHONE)
    design = design_hfv(page, "Long Tom", "standard-hfv", {"left-shoulder": "chain-gun"})
    with pymupdf.open(stream=print_it(page)) as pdf:
        assert "Long Tom" in "".join(each.get_text() for each in pdf)

    page.keyboard.press("Escape")
    page.get_by_role("button", name="To the companion").click()
    page.wait_for_url("**/companion?design=*")
    for place, (id, mph) in enumerate([(design, "40"), ("walker-hunter", "20")]):
        expect(page.get_by_label("Design").nth(place)).to_have_value(id)
        page.locator(".recruit").get_by_label("Speed").nth(place).fill(mph)
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#prompt h2")).to_have_text("What does Long Tom do?")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    friend = new_page(**PHONE)
    friend.goto(page.get_by_label("The link", exact=True).input_value())
    page.get_by_role("button", name="Play").click()

    tap(page, "pass")
    expect(friend.locator("#prompt h2")).to_have_text("What does Walker Hunter do?")
    tap(friend, "shoot:hood", 2, "anywhere")
    expect(friend.locator(".odds li", has_text="Hit").first).to_contain_text("83%")
    roll(friend, "To hit", 4)
    roll(friend, "Which leg", 1)
    roll(friend, "Damage", 6)
    page.reload()  # in mid-cascade, and the first phone takes over the dice
    roll(page, "Leg critical", 4)
    expect(page.locator(".odds li", has_text="Falls")).to_contain_text("17%")
    roll(page, "Fall check", 6)
    roll(page, "Hit location", 3)
    roll(page, "Damage", 5)
    expect(page.locator("#news")).to_contain_text("Lay the model down")

    # The chain gun's 6 + 5 - 5, and the fall's 5 + 2 - 5. Then half of 40 mph slides one space.
    friend.get_by_role("button", name="Sheets").click()
    sheet = friend.get_by_label("Record sheet of Long Tom")
    for text in ("32 / 40", "fallen", "sliding, 1 to go", "hip (left leg)"):
        expect(sheet).to_contain_text(text)

    tap(page, 0)  # both are at 20 mph, and Long Tom is ahead
    expect(page.locator("#news")).to_contain_text("Slide it one space")
    tap(page, "clear", "pass", "pass", "stand-up", 5)
    expect(page.locator("#moment")).to_have_text("Turn 3 phase 1")
    expect(page.locator(".odds li", has_text="Stands")).to_contain_text("67%")  # d6 - 4 + 3
    roll(page, "Stand roll", 4)
    expect(page.locator("#news")).to_contain_text("Stand the model up")
    expect(sheet).not_to_contain_text("fallen")

    press(page, "#undo")
    expect(sheet).to_contain_text("fallen")


def test_every_check_has_a_form_with_odds_that_takes_real_dice(new_page):
    page = new_page(**PHONE)
    page.goto("/checks")
    for name in reversed(CHECKS):
        page.locator(f'#names [href="#{name}"]').click()
        expect(page.locator("#summary")).to_contain_text(CHECKS[name].summary)
        expect(page.locator('#odds[aria-busy="false"]')).to_contain_text("%", timeout=20_000)
        for flag in CHECKS[name].flags:
            expect(page.locator(f'[name="{flag.name}"]').first).to_be_attached()
    page.get_by_label("Speed").first.fill("45")
    expect(page.locator(".odds li", has_text="Falls")).to_contain_text("33%")  # d6 + 3 - 4
    page.locator('[data-face="5"]').click()
    expect(page.locator(".verdict b")).to_have_text("Falls")


HILL = """
name = "The Hill"
points-to-win = 2
zones = [{ name = "the hill", at = [90, 60] }]
[[sides]]
name = "Red"
briefing = "Stay put."
goal = "hold"
units = [{ design = "picket", at = [90, 60] }]
[[sides]]
name = "Blue"
units = [{ name = "Relief", design = "patrol", arrives = 2, edge = "east", speed = 20 }]
"""


def test_a_scenario_is_set_up_reinforced_and_won_on_points(new_page, server):
    id = server.api.post("/scenarios", json={"file": upload(HILL)}).json()["id"]
    page = new_page(**PHONE)
    page.goto(f"/companion?scenario={id}")
    expect(page.locator("#chosen-scenario")).to_contain_text("Stay put.")
    page.reload()
    page.get_by_role("button", name="Start the battle").click()
    expect(page.get_by_role("img", name="The table as it is set up")).to_be_visible()
    expect(page.get_by_role("button", name="Print the kit")).to_be_visible()
    page.get_by_role("button", name="The table is set").click()

    tap(page, "pass", "team:0")
    expect(page.locator("#score")).to_contain_text("1 of 2 points")
    expect(page.locator("#prompt")).to_contain_text("just inside the east edge")
    tap(page, "placed", "pass", "pass", "team:0")
    expect(page.locator("#prompt h2")).to_contain_text("Victory for Red")
    press(page, "#undo")
    page.locator("#score").click()
    page.get_by_role("button", name="Concede for Red").click()
    page.get_by_role("button", name="Concede", exact=True).click()
    expect(page.locator("#prompt h2")).to_contain_text("Victory for Blue")
    expect(page.locator("#score")).to_be_in_viewport()
    server.api.delete(f"/scenarios/{id}")


def test_a_rule_set_is_used_on_checks_and_then_in_a_battle(new_page, server):
    text = 'name = "Slippery"\n[numbers]\nfalls-on = 3'
    id = server.api.post("/rule-sets", json={"file": upload(text)}).json()["id"]
    page = new_page(**PHONE)
    page.goto(f"{server.url}/checks?rule_set={id}#fall")
    falls = page.locator(".odds li", has_text="Falls")
    expect(falls).to_contain_text("33%", timeout=20_000)  # a 5 or 6, + 2 - 4
    expect(page.locator("#changes .changed")).to_be_visible()
    page.get_by_role("combobox", name="Rule set").select_option("")
    expect(falls).to_contain_text("17%")

    page.goto(f"{server.url}/checks#shot")
    page.get_by_label("Ammunition").select_option("depleted-uranium")
    page.locator("[name=weapon]").select_option("siege-laser")
    expect(page.get_by_label("Ammunition").locator("option")).to_have_text(["Standard rounds"])

    page.goto(f"{server.url}/companion?rule_set={id}")
    expect(page.get_by_role("combobox", name="Rule set")).to_have_value(id)
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#play .rule-set-badge")).to_have_text("Slippery")
    page.get_by_role("button", name="Referee").click()
    tap(page, 0, "fall-check")
    expect(page.locator("#prompt .changed")).to_contain_text("Slippery")

    duel = server.api.post("/companion/from-scenario", json={"scenario": "duel", "rule_set": id})
    page.goto(duel.json()["url"])
    expect(page.locator("#goals .rule-set-badge")).to_be_in_viewport()
