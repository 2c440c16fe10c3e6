import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_rating_in_the_garage_can_be_cancelled_from_the_keyboard(page):
    page.goto("/garage?design=picket")
    page.get_by_role("button", name="Rate this design").press("Enter")
    expect(page.get_by_role("progressbar", name="Rating")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_text("The rating was stopped.")).to_be_attached(timeout=30_000)
    expect(page.get_by_role("button", name="Rate this design")).to_be_focused()


def test_a_link_from_the_workshop_compares_its_rule_set_with_stock(page):
    page.set_default_timeout(90_000)
    page.goto("/lab?rule_set=fair-prices")
    page.fill("#battles", "1")
    page.wait_for_selector("#start:not([aria-disabled=true])")
    page.click("#start")
    page.wait_for_selector("#table-scenario-wins")
    page.reload()
    expect(page.locator(".answer")).to_contain_text("Fair prices")
    expect(page.get_by_role("link", name="Download the result")).to_be_visible()
