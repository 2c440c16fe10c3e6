import re

import pytest
from harness import arena, place
from playwright.sync_api import expect
from server_tools import NASTY

from hfv.battle.scenario import load_scenario

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 390, "height": 800}}
TABLE = re.compile(r"/battles/(\w+)")


def battle_at(page, server):
    page.wait_for_url(TABLE)
    return server.api.get(f"/battles/{TABLE.search(page.url)[1]}").json()


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def choose_file(field, name, content):
    field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_one_click_starts_first_steps_against_the_bot(new_page, server):
    page = new_page(**PHONE)
    page.goto("/")
    expect(page.locator("#hero-picture svg").first).to_be_visible()
    assert fits_its_width(page)
    page.get_by_role("button", name="Play First Steps", exact=True).press("Enter")
    battle = battle_at(page, server)
    assert battle["players"] == {"Walker": "here", "Gang": "standard"}
    page.goto("/")
    expect(page.locator(f"a[href='/battles/{battle['id']}']")).to_have_text("Continue")


def test_an_uploaded_scenario_is_set_up_for_a_friend_and_its_names_stay_text(page, server):
    page.allowed_errors.append("400")
    text = server.api.get("/scenarios/duel/file").text
    text = text.replace('"Duel"', f'"{NASTY}"').replace('"Blue"', f'"B{NASTY}"')
    page.goto("/")
    page.get_by_role("button", name="Upload a scenario").click()
    choose_file(page.locator("#scenario-file"), "mine.toml", b"turn-limt = 3\n" + text.encode())
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#uploading")).to_contain_text("did you mean 'turn-limit'")
    choose_file(page.locator("#scenario-file"), "mine.toml", text.encode())
    page.get_by_role("button", name="Save", exact=True).click()

    expect(page.locator("#set-up-title")).to_have_text(NASTY)
    page.get_by_label(f"B{NASTY}").select_option("remote")
    page.get_by_label("Real dice").check()
    page.get_by_text("Options and house rules").click()
    page.locator("#option-stand-roll").select_option("add")
    choose_file(page.locator("#house-rules"), "house.toml", b'options.arm-jam = "this-turn"')
    page.get_by_role("button", name="Start the battle").click()

    link = page.get_by_role("textbox", name="Secret link for B").input_value()
    id, token = TABLE.search(link)[1], link.split("token=")[1]
    battle = server.api.get(f"/battles/{id}", params={"token": token}).json()
    assert (battle["you"]["sides"], battle["dice"]) == ([f"B{NASTY}"], "typed")
    options = server.api.get(f"/battles/{id}/setting").json()["options"]
    assert (options["stand-roll"], options["arm-jam"]) == ("add", "this-turn")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#battles")).to_contain_text(f"B{NASTY} (elsewhere)")
    assert page.locator("img[src=x]").count() == 0


def test_a_save_is_imported_handed_to_a_bot_exported_and_deleted(page, server):
    save = arena([place("renegade", 50, 50, 90, 20)], name="From a file").to_bytes()
    page.goto("/")
    choose_file(page.locator("#save-file"), "battle.json", save)
    page.get_by_label("B", exact=True).select_option(label="Hard bot")
    page.get_by_role("button", name="Close").click()
    row = page.locator("#battles li", has_text="From a file")
    expect(row).to_contain_text("A (here) v B (Hard bot)")
    # This bot is not on offer, but a stored battle may have it.
    seats = {"players": {"B": "random"}}
    server.api.put(f"/battles/{row.get_attribute('data-key')}/players", json=seats)
    page.reload()
    expect(row).to_contain_text("A (here) v B (Random bot)")
    row.get_by_role("button", name="Seats").click()
    expect(page.get_by_label("B", exact=True)).to_have_value("random")
    expect(page.get_by_label("A", exact=True)).not_to_contain_text("Random")
    page.get_by_role("button", name="Close").click()
    with page.expect_download() as download:
        row.get_by_role("link", name="Export").click()
    assert download.value.path().read_bytes() == save
    row.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)


def enlist(page, side, design):
    page.get_by_label(f"Design for {side}").select_option(design)
    page.get_by_label(f"Add to {side}").click()


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return load_scenario(path)


def test_a_quick_battle_is_laid_out_under_a_budget_downloaded_and_played(page, server, tmp_path):
    verdict = page.locator("#verdict")
    page.goto("/quick")
    page.get_by_role("button", name="Building").click()
    page.get_by_label("Height, ft").fill("9")
    page.get_by_role("tab", name="Forces").click()
    enlist(page, "Red", "picket")
    expect(verdict).to_contain_text("Blue needs a unit")
    enlist(page, "Red", "picket")
    enlist(page, "Blue", "wasp")
    expect(verdict).to_contain_text("over its $400,000")
    page.get_by_label("Remove Picket").last.click()
    expect(verdict).to_have_text("Ready to play.")

    building, _, wasp = (page.locator(".outline").nth(n) for n in range(3))
    wasp.drag_to(building, force=True)
    expect(verdict).to_contain_text("Wasp overlaps the building")
    page.get_by_role("button", name="Undo").click()
    expect(verdict).to_have_text("Ready to play.")
    page.get_by_label("Skill cap").select_option("1")
    expect(verdict).to_contain_text("over the cap of 1")
    page.get_by_label("Skill cap").select_option("6")

    page.reload()
    scenario = downloaded(page, tmp_path)
    assert [(piece.kind, piece.height_ft) for piece in scenario.plan.terrain] == [("building", 9)]
    assert [unit.name for unit in scenario.start.units] == ["Picket", "Wasp"]
    page.get_by_role("button", name="Play…").click()
    page.get_by_role("button", name="Start the battle").click()
    assert battle_at(page, server)["name"] == "Quick Battle"


def test_a_quick_battle_takes_a_map_and_a_garage_design_by_keyboard_on_a_phone(
    new_page, server, tmp_path
):
    page = new_page(**PHONE)
    design = {"name": NASTY, "chassis": "light-hfv"}
    kept = server.api.post("/designs", json={"design": design})
    page.goto(f"/quick?design={kept.json()['id']}")
    page.get_by_label("From west").fill("30")
    page.keyboard.press("Tab")
    expect(page.get_by_label("From north")).to_be_focused()
    page.get_by_label("Design for Blue").select_option("wasp")
    page.get_by_label("Add to Blue").press("Enter")
    assert fits_its_width(page)
    assert downloaded(page, tmp_path).plan.sides[0].units[0].at[0] == 30

    page.get_by_role("tab", name="Map").press("Enter")
    page.get_by_role("combobox", name="Map").select_option("salvage")
    page.get_by_role("button", name="Use this map").press("Enter")
    expect(page.locator("#panel")).to_contain_text("The signal box")
    page.get_by_role("tab", name="Terms").press("Enter")
    page.get_by_label("At the limit").select_option("A win for Blue")
    page.get_by_label("Goal").first.select_option("Carry off cargo")
    page.get_by_role("group", name="Blue").get_by_label("Name").fill("Guards")
    page.keyboard.press("Enter")
    plan = downloaded(page, tmp_path).plan
    assert plan.terrain == load_scenario("salvage").plan.terrain
    assert (plan.sides[0].exit, plan.at_turn_limit) == ("east", "Guards")
    assert plan.sides[0].units[0].name == NASTY
    assert page.locator("img[src=x]").count() == 0


def test_the_rules_are_searched_and_linked_and_ours_are_marked(new_page):
    page = new_page(**PHONE)
    page.goto("/rules#fall-check")
    expect(page.locator("#fall-check")).to_be_in_viewport()
    expect(page.locator("#fall-check header .tag")).to_have_text("Article")
    expect(page.locator("#fall-check .ours .tag").first).to_have_text("Our ruling")
    expect(page.locator("#punch header .tag")).to_have_text("House rule")
    assert fits_its_width(page)
    page.keyboard.press("/")
    page.keyboard.type("HIP  damaged")
    expect(page.locator("#crit-hip")).to_be_in_viewport()
    expect(page.locator("#fall-check")).to_be_hidden()
    page.locator("#crit-hip").get_by_role("link", name="fall check").click()
    expect(page.locator("#fall-check")).to_be_in_viewport()
    page.get_by_label("Search the rules").fill("zeppelin")
    expect(page.locator("#found")).to_have_text("No rule has all of those words")


@pytest.mark.parametrize("path", ["/", "/garage", "/companion", "/static/lab/fields.js"])
def test_no_file_picker_filters_by_ending_since_an_iphone_then_greys_out_every_file(client, path):
    assert not re.search(r"\baccept\s*[=:]", client.get(path).text)
