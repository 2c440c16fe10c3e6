"""The lab's form, used as people use it."""

import pytest
from lab_tools import QUICK

pytestmark = pytest.mark.browser


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    return expect


def retype(page, control, text):
    control.select_text()
    page.keyboard.type(text)


def test_the_form_outlives_back_forward_and_a_reload(page, expect):
    page.goto("/lab")
    page.select_option("#scenario", "roadblock")
    retype(page, page.locator("#battles"), "40")
    page.keyboard.press("Tab")
    page.keyboard.type("7")
    page.click("#compare")
    page.get_by_label("Vary", exact=True).select_option("skill")
    page.get_by_label("Which", exact=True).select_option("Gang")
    retype(page, page.get_by_label("Values"), "2, 4")
    page.get_by_text("Bots, options and house rules").click()
    page.get_by_label("Bot for Gang").select_option("rams")
    rules = b'numbers.kick-damage = 9\noptions.stand-roll = "add"'
    ours = {"name": "ours.toml", "mimeType": "text/plain", "buffer": rules}
    page.get_by_label("House-rules file").set_input_files(ours)

    def is_as_it_was():
        in_force = ["Kick damage: 9 (usually 4)", "Stand roll: add (usually subtract)"]
        expect(page.locator("#rules-in-force li")).to_have_text(in_force)
        for id, value in ("scenario", "roadblock"), ("battles", "40"), ("seed", "7"):
            expect(page.locator(f"#{id}")).to_have_value(value)
        expect(page.get_by_label("Which", exact=True)).to_have_value("Gang")
        expect(page.get_by_label("Values")).to_have_value("2, 4")
        expect(page.get_by_label("Bot for Gang")).to_have_value("rams")
        expect(page.get_by_label("Remove ours.toml")).to_be_visible()

    is_as_it_was()
    page.get_by_role("link", name="Rules").click()
    page.wait_for_url("**/rules")
    page.go_back()
    is_as_it_was()
    page.go_back()
    page.go_forward()
    is_as_it_was()
    page.reload()
    is_as_it_was()

    page.allowed_errors.append("400")
    retype(page, page.get_by_label("Values"), "9\n")
    expect(page.locator("#refusal")).to_contain_text("Skill of Gang: it must be a whole number")
    page.get_by_text("Reset the form").click()
    expect(page.locator("#rules-in-force")).to_be_hidden()
    expect(page.get_by_label("Values")).to_have_count(0)


def test_the_design_chosen_is_the_one_valued_and_two_clicks_start_one_run(page, expect):
    page.set_default_timeout(90_000)
    starts = []
    page.on("request", lambda sent: starts.append(sent) if sent.method == "POST" else None)
    page.goto("/lab")
    page.select_option("#scenario", QUICK)
    page.click("#compare")
    page.get_by_label("Vary", exact=True).select_option("design")
    page.get_by_label("Which", exact=True).select_option("Gang")
    page.get_by_label("Lancer", exact=True).check()
    page.dblclick("#worth")
    expect(page.get_by_label("Lancer", exact=True)).to_be_checked()
    retype(page, page.get_by_label("How many to try"), "1, 2")
    retype(page, page.locator("#battles"), "2")

    held = []
    page.route("**/playtests", lambda route: held.append(route), times=1)
    starts.clear()
    page.dblclick("#start")
    page.keyboard.press("Enter")  # from one who thinks that nothing has happened
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator(".answer")).to_contain_text("One Lancer is", timeout=90_000)
    expect(page.locator(".answer")).to_contain_text("Renegade")
    assert len(starts) == 1
    expect(page.locator("#start")).to_have_text("Run the playtest")
