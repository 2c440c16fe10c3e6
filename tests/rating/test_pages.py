import msgspec
import pytest
from playwright.sync_api import expect

from hfv.rating.verdict import Rating, WorthAgainst
from hfv.rating.words import ADDING_UP
from hfv.web.lab.ratings import RatingPage

pytestmark = pytest.mark.browser


def test_a_rating_in_the_garage_can_be_cancelled_from_the_keyboard(page):
    page.goto("/garage?design=picket")
    page.get_by_role("button", name="Rate this design").press("Enter")
    expect(page.get_by_role("progressbar", name="Rating")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_text("The rating was stopped.")).to_be_attached(timeout=30_000)
    expect(page.get_by_role("button", name="Rate this design")).to_be_focused()


def test_a_finished_rating_shows_its_worth_against_each_kind_and_how_to_use_it(page):
    def with_a_made_up_result(route):
        cars = {"id": "car", "name": "cars", "battles": 99, "worth": 900, "low": 800, "high": 950}
        rating = Rating(
            **dict.fromkeys(("skill", "cost", "worth", "low", "high", "seed", "battles"), 3),
            design="Picket",
            rule_set="",
            off_scale=None,
            worth_against=[WorthAgainst(**cars)],
            against=[],
            goals=[],
        )
        done = RatingPage("made-up", "done", 1, 3, "", rating, "", "", [], "", ADDING_UP)
        route.fulfill(json=msgspec.to_builtins(done))

    page.route("**/api/v1/ratings", with_a_made_up_result)
    page.goto("/garage?design=picket")
    page.get_by_role("button", name="Rate this design").click()
    expect(page.get_by_role("row", name="Cars $900 ($800 to $950)")).to_be_visible()
    page.get_by_text("Making a fair fight").click()
    expect(page.get_by_text("If a force mixes kinds")).to_be_visible()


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
