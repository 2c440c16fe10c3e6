"""Two rounds of a campaign in a browser, with the server killed before the first aftermath."""

import re

import pytest
from campaign_owner import found
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def take_a_job(page, way):
    page.get_by_role("button", name="Take this job").first.click()
    page.get_by_role("button", name=way).click()


def referee(page, *answers):
    battle = page.locator("#battle")
    for button in ("#referee", *(f'[data-answer="{each}"]' for each in answers)):
        expect(battle).to_have_attribute("aria-busy", "false")
        version = battle.get_attribute("data-version")
        page.click(button)
        expect(battle).not_to_have_attribute("data-version", version)


def test_two_rounds_one_with_miniatures_and_one_by_the_bot(own_server, new_page):
    owner = found(own_server.http)
    page = new_page(own_server, reduced_motion="reduce")
    page.allowed_errors.append("net::ERR_")  # while the server is down
    # Trial battles would take longer than all the rest, and have tests of their own.
    page.route("**/chances", lambda asked: asked.fulfill(json={"jobs": {}, "done": True}))
    start = owner.get()
    worn = start["machines"][0]["sheet"]["points"] - 1

    page.goto(f"/campaigns/{owner.id}")
    take_a_job(page, "Fight it with miniatures")
    page.get_by_role("link", name="Open the companion").click()
    expect(page.locator("#job-name")).to_contain_text(f"round 1: {start['offers'][0]['title']}")
    page.get_by_role("button", name="The table is set").click()
    referee(page, 0, "points", worn)
    referee(page, "concede", 1)
    aftermath = page.get_by_role("link", name="To the aftermath")
    expect(aftermath).to_be_visible()

    own_server.restart()  # with kill -9
    owner.http = own_server.http
    aftermath.click()
    expect(page.get_by_role("heading", name="Job won")).to_be_visible()
    expect(page.locator("#screen")).to_contain_text("Lost 1 point.")
    page.get_by_role("button", name="start round 2").click()
    page.wait_for_url("**#hangar")
    page.get_by_role("link", name="Refit").first.click()
    page.get_by_role("button", name="Remove the").last.click()
    expect(page.locator("#store-line")).to_contain_text("In the store")
    page.get_by_role("button", name="Refit", exact=True).click()
    page.wait_for_url("**#hangar")
    page.locator('a[href="#jobs"]').first.click()

    take_a_job(page, "Let the bot fight it")
    page.wait_for_url("**/battles/*")
    aftermath.click(timeout=120_000)
    expect(page.get_by_role("heading", name=re.compile("Job (won|lost)"))).to_be_visible()

    replay = own_server.http.get(f"/campaigns/{owner.id}/replays/2").headers["location"]
    began = own_server.api.get(f"{replay.partition('#')[0]}/steps/0").json()["position"]
    weapons = len(start["machines"][0]["sheet"]["weapons"]) - 1
    assert (began["units"][0]["points"], len(began["units"][0]["weapons"])) == (worn, weapons)
    end = owner.do("settle")
    paid = [each for each in end["ledger"] if (each["round"], each["account"]) == (1, "pay")]
    assert [each["amount"] for each in paid] == [start["offers"][0]["pay"]]
    assert (end["round"], len(end["outcomes"])) == (3, 2)
