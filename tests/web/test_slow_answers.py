"""No press or keystroke is lost while a page waits for the server."""

import pytest
from browser_tools import Held
from garage.tools import PHONE
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SIDES = [{"name": name, "units": [{"design": "picket"}]} for name in "AB"]


def test_the_companion_changes_tab_before_its_rules_have_come(new_page, server):
    url = server.api.post("/companion", json={"sides": SIDES}).raise_for_status().json()["url"]
    page = new_page(**PHONE)
    rules = Held(page, "**/api/v1/**/rules*")
    page.goto(url, wait_until="commit")
    rules.wait()
    page.get_by_role("button", name="Sheets").click()
    rules.release()
    expect(page.get_by_role("button", name="Correct").first).to_be_visible()


def test_the_muster_keeps_a_selected_name_when_it_turns_out_to_be_taken(page, server):
    server.api.post("/companion", json={"name": "Kitchen table", "sides": SIDES}).raise_for_status()
    listing = Held(page, "**/api/v1/companion")
    page.goto("/companion", wait_until="commit")
    page.locator("#name").click(click_count=3)
    listing.release()
    expect(page.locator("#saved")).to_contain_text("Kitchen table")
    page.keyboard.type("Club night")
    expect(page.locator("#name")).to_have_value("Club night")


def test_the_garage_greys_out_its_buttons_until_they_work(page):
    rule_sets = Held(page, "**/api/v1/rule-sets")
    page.goto("/garage", wait_until="commit")
    rule_sets.wait()
    for button in ("#new", "#open", "#import"):
        expect(page.locator(button)).to_be_disabled()
    rule_sets.release()
    page.click("#open")
    expect(page.locator(".library")).to_contain_text("Picket")


def test_the_garage_takes_a_press_as_soon_as_it_says_saved(page, server):
    page.goto("/garage?design=picket")
    page.fill("#name", "Hasty")
    redrawing = Held(page, "**/garage/check*", holding=False)

    def store(route):
        redrawing.holding |= route.request.method == "POST"
        route.continue_()

    page.route("**/api/v1/designs*", store)
    page.press("#save", "Enter")
    expect(page.locator("#status")).to_have_text("Saved.")
    page.select_option("#skill", "5")
    expect(page.locator("#status")).not_to_have_text("Saved.")
    page.press("#save", "Enter")
    redrawing.release()
    expect(page.locator("#status")).to_have_text("Saved.")
    stored = server.api.get(f"/designs/{page.url.partition('=')[2]}").json()
    assert stored["design"]["skill"] == 5


def test_presses_during_a_save_wait_for_it_and_make_one_design(page, server):
    page.goto("/garage?design=picket")
    page.fill("#name", "Impatient")
    storing = Held(page, "**/api/v1/designs*")
    for button in ("#save", "#save", "#field"):
        page.press(button, "Enter")
    page.fill("#description", "An afterthought")
    storing.release()
    page.wait_for_url("**/quick*")
    designs = server.api.get("/designs").json()["designs"]
    kept = [each["design"] for each in designs if "Impatient" in each["name"]]
    assert [design["description"] for design in kept] == ["An afterthought"]


def test_the_first_save_moves_no_button(new_page):
    page = new_page(**PHONE)
    page.goto("/garage")
    page.fill("#name", "Steady")

    def place():
        save, field = (page.locator(id).bounding_box() for id in ("#save", "#field"))
        return field["x"] - save["x"], field["y"] - save["y"]

    before = place()
    page.tap("#save")
    expect(page.locator("#save-copy")).to_be_enabled()
    assert place() == pytest.approx(before, abs=2)


def test_the_companions_code_moves_no_list_when_it_comes(new_page, server):
    url = server.api.post("/companion", json={"sides": SIDES}).raise_for_status().json()["url"]
    page = new_page(**PHONE)
    link = Held(page, "**/link")
    page.goto(url)
    expect(page.locator("#prompt h2")).to_be_visible()
    page.get_by_role("button", name="Share").tap()
    before = page.locator("#side").bounding_box()
    link.release()
    expect(page.get_by_alt_text("The link as a QR code")).to_be_in_viewport(ratio=1)
    assert page.locator("#side").bounding_box() == before
