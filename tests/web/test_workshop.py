"""Making a rule set with forms alone, and taking it to a battle."""

import tomllib

from playwright.sync_api import expect


def go_to(page, part):
    page.get_by_role("navigation", name="Parts").get_by_role("button", name=part).press("Enter")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).press("Enter")


def name_it(page, name):
    expect(page.get_by_role("dialog").get_by_label("Name")).to_be_focused()
    page.keyboard.type(name)
    page.keyboard.press("Enter")
    return page.get_by_role("article", name=name, exact=True)


def retype(field, text):
    field.select_text()
    field.press_sequentially(text)


def make_the_head(page):
    go_to(page, "Hit locations")
    press(page.get_by_role("region", name="Hit location", exact=True), "2d6")
    page.get_by_label("Hit location, on 12").select_option(label="New location…")
    head = name_it(page, "Head")
    head.get_by_label("Head critical, on 1").select_option(label="New critical…")
    blinded = name_it(page, "Sensors blinded")
    blinded.get_by_label("Add an effect").select_option(label="Modify one of its rolls")
    expect(blinded.get_by_label("Roll", exact=True)).to_have_value("hit-roll")
    expect(blinded.get_by_label("By", exact=True)).to_have_value("-1")
    press(head, "Copy the first row to all")


def make_the_flamer(page):
    go_to(page, "Weapons")
    press(page, "New weapon…")
    flamer = name_it(page, "Flamer")
    retype(flamer.get_by_label("Range"), "3")
    flamer.get_by_label("Add an effect").select_option(label="Call for a check")
    expect(flamer).to_contain_text("It reads: Make a fall check.")


def test_a_head_and_a_flamer_are_made_with_forms_and_played(page, server):
    page.goto("/workshop")
    page.get_by_role("link", name="New rule set").click()
    page.get_by_role("textbox", name="Name").press_sequentially("Heads and flames")
    make_the_head(page)
    make_the_flamer(page)

    go_to(page, "Numbers")
    page.get_by_label("Search the numbers").press_sequentially("fall check fails")
    falls_on = page.get_by_role("spinbutton")
    retype(falls_on, "33")
    expect(page.locator("#form")).to_contain_text("Give a whole number of 20 or less.")
    go_to(page, "Options")
    page.reload()  # which loses nothing, not even the mistake
    press(page, "Save")
    falls_on = page.get_by_role("spinbutton", name="A fall check fails")
    expect(falls_on).to_be_focused()
    retype(falls_on, "3")
    expect(page.locator("#differences")).to_contain_text("3 (usually 4)")
    press(page, "Read the rules")
    expect(page.locator("#fall-check").get_by_title("Usually 4")).to_have_text("3")

    id = page.locator("#rule-set select").input_value()
    saved = tomllib.loads(server.api.get(f"/rule-sets/{id}").json()["text"])
    assert saved["numbers"] == {"falls-on": 3}
    assert saved["tables"]["hit-location"].index("head") == 12 - 2
    assert saved["tables"]["hfv-head"] == ["sensors-blinded"] * 6
    assert saved["criticals"]["sensors-blinded"]["effects"] == [{"modify": "hit-roll", "by": -1}]
    assert saved["weapons"]["flamer"]["range"] == 3
    assert saved["weapons"]["flamer"]["effects"] == [{"check": "fall"}]

    page.goto("/?scenario=duel")
    page.locator("#set-up-rules select").select_option(id)
    with page.expect_request(
        lambda asked: asked.url.endswith("/battles") and asked.post_data
    ) as started:
        press(page, "Start the battle")
    assert started.value.post_data_json["rule_set"] == id
    page.wait_for_url("**/battles/*")
    server.api.delete(f"/rule-sets/{id}")
    page.goto("/")
    page.locator("#battles").get_by_role("button", name="Rule set: Heads and flames").click()
    expect(page.get_by_role("dialog")).to_contain_text("Sensors blinded")
