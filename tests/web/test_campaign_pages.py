"""The campaign's pages, used as people use them."""

import pytest
from playwright.sync_api import expect
from server_tools import NASTY

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 390, "height": 844}}
NOVICE = {"do": "hire", "who": "novice"}


def test_a_purchase_is_made_once_whatever_is_pressed_and_wherever_the_player_goes(new_page, server):
    started = server.api.post("/campaigns", json={"team": "terriers", "seed": 1}).json()
    route = f"/campaigns/{started['id']}"

    def report():
        return server.api.get(route).json()

    def hire_in_another_tab():
        asked = {"version": report()["version"], "step": NOVICE}
        assert server.api.post(f"{route}/steps", json=asked).status_code == 200

    def expect_crew_of(size):
        expect(page.get_by_role("button", name="Dismiss")).to_have_count(size)
        now = report()
        assert len(now["pilots"]) == size
        expect(page.locator("#standing")).to_contain_text(f"${now['cash']:,}")

    page = new_page(**PHONE)
    page.allowed_errors.append("409")
    page.goto(f"{started['url']}#crew")
    hire = page.get_by_role("article", name="A novice driver").get_by_role("button", name="Hire")
    hire.dblclick()
    expect_crew_of(4)
    page.get_by_role("button", name="Undo").press("Enter")
    expect_crew_of(3)

    # A press on a page that is out of date buys nothing, says so, and brings the page up to date.
    hire_in_another_tab()
    hire.press("Enter")
    expect(page.locator("#toasts")).to_contain_text("nothing was changed")
    expect_crew_of(4)

    page.goto("/campaigns")
    hire_in_another_tab()
    page.go_back()
    expect_crew_of(5)

    page.get_by_role("button", name=f"Rename {report()['pilots'][0]['name']}").press("Enter")
    page.keyboard.type(NASTY)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name=f"Rename {NASTY}")).to_be_focused()
    page.reload()
    expect(page.get_by_role("heading", name=NASTY)).to_be_visible()

    for screen in ("Hangar", "Store", "Ledger", "History"):
        page.get_by_role("link", name=screen, exact=True).press("Enter")
        expect(page.locator(f"#screen .{screen.lower()} h2").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.locator("#screen")).to_contain_text(NASTY)
    expect(page.get_by_role("link", name="Rules", exact=True)).to_be_in_viewport(ratio=0.9)
