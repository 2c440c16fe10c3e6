"""The start page and the quick battle: one press makes one thing, no draft is lost, and what a
form shows is what is saved or played."""

import json
import re
from zipfile import ZipFile

import pytest
from garage.tools import PHONE, answer, retype
from playwright.sync_api import expect
from server_tools import upload

pytestmark = pytest.mark.browser

TABLE = re.compile(r"/battles/(\w+)")
ADD = 'options.stand-roll = "add"'


def saved_as(server, name):
    listed = server.api.get("/scenarios").json()["scenarios"]
    return {each["name"]: each["id"] for each in listed if each["name"].startswith(name)}


def duel_called(server, name):
    return server.api.get("/scenarios/duel/file").text.replace('"Duel"', f'"{name}"')


def save_duel(server, name, **more):
    files = {"file": upload(duel_called(server, name)), **more}
    return server.api.post("/scenarios", json=files).json()["id"]


def turn_limit(server, id):
    return server.api.get(f"/scenarios/{id}").json()["setting"]["turn_limit"]


def choose_file(page, field, text):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files(field, file)


def set_term(page, label, text):
    page.get_by_role("tab", name="Terms").press("Enter")
    retype(page.get_by_label(label), text)
    page.keyboard.press("Tab")


def expect_term(page, label, text):
    page.get_by_role("tab", name="Terms").press("Enter")
    expect(page.get_by_label(label)).to_have_value(text)


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_start_makes_one_battle_with_the_options_shown_however_often_it_is_pressed(page, server):
    page.allowed_errors.append("400")
    page.goto(f"/?scenario={save_duel(server, 'Pressed')}")
    page.get_by_text("Options and house rules").click()
    stand_roll, arm_jam = page.locator("#option-stand-roll"), page.locator("#option-arm-jam")
    choose_file(page, "#house-rules", ADD)
    expect(stand_roll).to_have_value("add")
    choose_file(page, "#house-rules", "options.stand-rol = 1")
    expect(page.locator("#set-up [role=alert]")).to_contain_text("stand-roll")
    expect(stand_roll).to_have_value("subtract")
    choose_file(page, "#house-rules", f'{ADD}\noptions.arm-jam = "this-turn"')
    expect(arm_jam).to_have_value("this-turn")
    arm_jam.select_option("next-turn")

    # The second press comes with the answer to the first, while the table is still loading.
    page.evaluate("""navigation.addEventListener("navigate", () =>
        setTimeout(() => document.querySelector("#set-up .primary").click()), { once: true })""")
    page.mouse.dblclick(*middle_of(page.get_by_role("button", name="Start the battle")))
    page.wait_for_url(TABLE)
    battles = server.api.get("/battles").json()["battles"]
    (id,) = [each["id"] for each in battles if each["name"] == "Pressed"]
    options = server.api.get(f"/battles/{id}/setting").json()["options"]
    assert (options["stand-roll"], options["arm-jam"]) == ("add", "next-turn")


def test_an_upload_replaces_its_namesake_and_its_house_rules_are_shown(page, server):
    id = save_duel(server, "Uploaded")
    page.goto("/")
    page.get_by_role("button", name="Upload a scenario").press("Enter")
    choose_file(page, "#scenario-file", duel_called(server, "Uploaded"))
    choose_file(page, "#scenario-rules", f'name = "Sums"\n{ADD}')
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    answer(page, "Replace it")
    page.locator("#set-up").get_by_role("button", name="Rule set: Sums").press("Enter")
    expect(page.get_by_role("dialog", name="Sums")).to_contain_text("add (usually subtract)")
    page.get_by_role("button", name="Close").press("Enter")
    expect(page.locator("#option-stand-roll")).to_have_value("add")
    page.keyboard.press("Escape")
    assert saved_as(server, "Uploaded") == {"Uploaded": id}
    card = page.locator(".scenario", has_text="Uploaded")
    expect(card.locator(".tag")).to_have_text(re.compile(r"yours, saved \d+ \w+"))
    expect(card.locator(".rule-set-badge")).to_have_text("Sums")
    expect(page.locator("[data-key=duel] .tag")).to_have_text("stock")
    with page.expect_download() as download:
        card.get_by_role("link", name="Download").press("Enter")
    with ZipFile(download.value.path()) as archive:
        assert archive.read("uploaded-house-rules.toml").decode().endswith(ADD)

    card.get_by_role("link", name="Edit").press("Enter")
    expect(page.locator("#rule-set option:checked")).to_have_text("Sums (this scenario's own copy)")
    page.locator("#rule-set select").select_option(label="Stock rules")
    expect(page.locator("#status")).to_have_text("Changed since it was saved.")
    page.locator("#save").press("Enter")
    expect(page.locator("#status")).to_have_text("Saved.")
    assert server.api.get(f"/scenarios/{id}").json()["house_rules"] is None


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "phone"])
def test_add_stays_under_the_finger_and_a_double_click_adds_one(new_page, screen):
    page = new_page(**screen)
    page.goto("/quick")
    page.get_by_role("tab", name="Forces").press("Enter")
    spot = middle_of(page.get_by_label("Add to Red"))
    page.mouse.dblclick(*spot)
    expect(page.locator("#verdict")).to_contain_text("Blue needs a unit")
    expect(page.locator(".tap-ring")).to_have_count(0)
    expect(page.locator(".things li")).to_have_count(1)
    page.mouse.click(*spot)
    expect(page.locator(".things li")).to_have_count(2)


@pytest.mark.parametrize("width", [360, 390, 800])
def test_a_late_first_verdict_does_not_move_the_panel(new_page, width):
    page, held = new_page(viewport={"width": width, "height": 800}), []
    page.route("**/drafts?allow_unknown=true", lambda route: held.append(route), times=1)
    with page.expect_request("**/drafts?allow_unknown=true"):
        page.goto("/quick")
    page.get_by_role("tab", name="Forces").press("Enter")
    add = page.get_by_label("Add to Red")
    add.scroll_into_view_if_needed()
    before = add.bounding_box()
    held[0].continue_()
    expect(page.locator("#verdict")).to_contain_text("Red needs a unit")
    assert add.bounding_box() == pytest.approx(before, abs=1)


def test_on_a_phone_the_zoom_buttons_cover_neither_sides_first_unit(new_page):
    page = new_page(**PHONE)
    page.goto("/quick")
    page.get_by_role("tab", name="Forces").tap()
    for side in "Red", "Blue":
        page.get_by_label(f"Add to {side}").press("Enter")
    expect(page.locator("#verdict")).to_have_text("Ready to play.")
    expect(page.locator("#board [data-thing]")).to_have_count(2)
    tools = page.locator(".board-tools").bounding_box()
    for unit in page.locator("#board [data-thing]").all():
        assert unit.bounding_box()["y"] > tools["y"] + tools["height"]


def test_a_number_out_of_range_stays_on_show_and_stops_the_save(page, server):
    id = save_duel(server, "Limited")
    verdict, limit = page.locator("#verdict"), page.get_by_label("Turn limit")
    page.goto(f"/quick?scenario={id}")
    page.get_by_role("tab", name="Terms").press("Enter")
    retype(limit, "500")
    page.locator("#save").click()
    refusal = "“Turn limit” must be a whole number from 1 to 200, not 500."
    expect(page.locator("#toasts")).to_have_text(refusal)
    page.get_by_role("tab", name="Forces").press("Enter")
    page.get_by_label("Skill cap").select_option("5")
    page.locator("#play").press("Enter")
    expect(limit).to_be_focused()
    expect(limit).to_have_value("500")
    expect(verdict).to_have_text(refusal)

    retype(limit, "5e")
    page.keyboard.press("Tab")
    expect(verdict).to_have_text("“Turn limit” must be a whole number from 1 to 200.")
    set_term(page, "Turn limit", "200")
    page.locator("#save").press("Enter")
    expect(page.locator("#status")).to_have_text("Saved.")
    assert (saved_as(server, "Limited"), turn_limit(server, id)) == ({"Limited": id}, 200)
    page.reload()
    page.get_by_role("tab", name="Forces").press("Enter")
    expect(page.get_by_label("Skill cap")).to_have_value("5")

    page.get_by_role("tab", name="Map").press("Enter")
    page.get_by_role("button", name="Wall", exact=True).press("Enter")
    retype(page.get_by_label("From west"), "500")
    page.keyboard.press("Tab")
    expect(verdict).to_contain_text("off the east edge")
    retype(page.get_by_label("Heading"), "400")
    page.keyboard.press("Tab")
    expect(verdict).to_contain_text("“Heading”")
    page.get_by_label("Remove wall").last.press("Enter")
    expect(verdict).to_have_text("Ready to play.")


def test_saving_under_a_name_that_is_taken_asks_and_so_does_playing_a_change(page, server):
    first = save_duel(server, "Again")
    page.goto("/quick?scenario=duel")
    set_term(page, "Scenario's name", "Again")
    page.locator("#save").press("Enter")
    answer(page, "Save a copy")
    expect(page.get_by_label("Scenario's name")).to_have_value("Again (copy)")
    expect(page.locator("#status")).to_have_text("Saved.")
    set_term(page, "Turn limit", "7")
    page.locator("#play").press("Enter")
    answer(page, "Replace it")
    expect(page.locator("#set-up-title")).to_have_text("Again (copy)")
    saved = saved_as(server, "Again")
    assert saved.keys() == {"Again", "Again (copy)"}
    assert turn_limit(server, saved["Again (copy)"]) == 7
    assert turn_limit(server, first) == turn_limit(server, "duel")


def test_an_unsaved_battle_outlasts_edit_back_a_second_tab_and_a_cancelled_surprise(page):
    name = "Scenario's name"
    page.goto("/quick")
    set_term(page, name, "Ambush")
    page.goto("/quick?scenario=duel")
    expect_term(page, name, "Duel")
    expect(page.locator("#unsaved")).to_contain_text("Ambush")
    page.go_back()
    expect_term(page, name, "Ambush")
    page.locator("#surprise").press("Enter")
    answer(page, "Cancel")

    other = page.context.new_page()
    other.goto("/quick")
    expect_term(other, name, "Ambush")
    set_term(other, name, "Raid")
    expect(page.locator("#unsaved")).to_contain_text("Raid")
    other.close()
    page.reload()
    expect_term(page, name, "Ambush")
    page.get_by_role("button", name="Go back to it").press("Enter")
    expect(page.get_by_label(name)).to_have_value("Raid")
    expect(page.locator("#unsaved")).to_contain_text("Ambush")
    page.locator("#unsaved").get_by_role("button", name="Discard").press("Enter")
    answer(page, "Discard")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_the_draft_of_an_earlier_release_still_opens(page, server):
    draft = server.api.get("/scenarios/salvage/draft").json()
    draft["plan"] |= {"name": "Old", "markers": []}
    page.goto("/api")
    page.evaluate("text => localStorage.setItem('hfv-quick-draft-1', text)", json.dumps(draft))
    page.goto("/quick")
    expect_term(page, "Scenario's name", "Old")
    expect(page.locator("#verdict")).to_have_text("Ready to play.")


def test_a_unit_that_needs_the_rule_set_is_blamed_when_that_is_taken_away(page, server):
    gun = 'weapons.flamer = { based-on = "combat-laser", name = "flamer" }'
    torch = {"name": "Torch", "chassis": "renegade"}
    draft = server.api.get("/scenarios/duel/draft").json() | {"house_rules": upload(gun)}
    draft["plan"]["name"] = "Torched"
    weapons = [{"mount": "hood", "weapon": "flamer"}]
    draft["plan"]["sides"][1]["units"][0]["design"] = torch | {"weapons": weapons}
    file = upload(server.api.post("/drafts", json=draft).json()["file"])
    server.api.post("/scenarios", json={"file": file, "house_rules": upload(gun)})
    page.goto("/")
    page.locator(".scenario", has_text="Torched").get_by_role("link", name="Edit").press("Enter")
    page.locator("#rule-set select").select_option(label="Stock rules")
    expect(page.locator("#verdict")).to_contain_text("has a part that these rules lack")
