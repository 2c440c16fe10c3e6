"""The garage in a real browser."""

import re
import tomllib

import pytest
from browser_tools import leave
from garage.heads import FIREBUG, keep_heads
from garage.tools import PHONE, answer, design_hfv, downloaded, fit, print_it, retype
from playwright.sync_api import expect
from printing.reading import opened, outlines, text_of

pytestmark = pytest.mark.browser


def choose_file(page, text):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("#file", file)


def test_an_hfv_is_designed_and_printed_on_a_phone(new_page):
    page = new_page(**PHONE)
    name = "<b>Ζεύς</b> & Co"
    design_hfv(page, name, "light-hfv", {"left-shoulder": "chain-gun", "right-arm": "heavy-laser"})
    expect(page.locator("#cost")).to_have_text("$240,000")
    expect(page.locator("#load")).to_have_text("500 of 1,400")
    expect(page.locator("#arcs .cover")).to_have_count(2)
    expect(page.locator("#falls tr").last).to_contain_text("41-4533%")
    expect(page.locator("#damage tbody tr")).to_have_count(10, timeout=30_000)
    expect(page.locator("#figures thead")).to_have_text(name)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    sheet, counters, *_ = opened(print_it(page))
    assert name in text_of(sheet)
    assert "Right arm Heavy laser" in text_of(sheet)
    assert len(outlines(counters, 80, 80)) == 1


def test_a_truck_is_armed_and_a_civilian_cannot_be(page):
    design_hfv(page, "Gun truck", "truck", {"roof": "machine-gun-6mm"})
    expect(page.locator("#verdict")).to_contain_text("Legal")
    page.goto("/garage?design=civilian")
    fit(page, "hands", "rifle")
    expect(page.locator(".problem")).to_contain_text(["10 over"])


def test_broken_rules_show_at_once_survive_a_reload_and_can_be_undone(page):
    page.allowed_errors.append("422")
    page.goto("/garage?design=light-hfv")
    for mount in ("left-shoulder", "left-hand"):
        fit(page, mount, "cannon-75mm")
    expect(page.locator("#verdict")).to_contain_text("Legal")
    page.reload()
    fit(page, "both-hands", "siege-laser")
    expect(page.locator(".problem")).to_contain_text(["both hands needs", "450 over"])
    page.click("#save")
    expect(page.locator("#trouble")).to_contain_text("450 over the Light HFV's payload")
    page.click("#undo")
    expect(page.locator("#load")).to_have_text("1,400 of 1,400")


def test_a_linked_rear_pair_is_exported_and_compared(page):
    page.goto("/garage")
    fit(page, "left-body", "combat-laser")
    page.click("[data-mount=left-body]")
    page.get_by_label("Face the rear").click()
    page.get_by_role("button", name="Add a linked twin").click()
    left, right = tomllib.loads(downloaded(page, "Export").decode())["weapons"]
    assert (left["mount"], left["facing"]) == ("left-body", "rear")
    assert left["link"]
    assert right == left | {"mount": "right-body"}

    page.select_option("#rival", "outrider")
    expect(page.locator("#figures tr", has_text="Cost").locator("td")).to_have_text(
        ["$245,000", "$29,000"]
    )
    expect(page.locator("#arcs figure")).to_have_count(2)
    page.get_by_label("Remove the combat laser from the right body").click()
    expect(page.locator("#load")).to_have_text("100 of 1,750")
    expect(page.locator("#verdict")).to_contain_text("Legal")


def test_an_illegal_file_is_refused_then_mended_kept_and_deleted(page, server):
    def kept():
        return [
            each for each in server.api.get("/designs").json()["designs"] if each["name"] == "Odd"
        ]

    page.allowed_errors.append("422")
    page.goto("/garage")
    expect(page.locator("#verdict")).to_be_visible()
    choose_file(page, 'name="Odd"\nchassis="bike"\nweapons=[{mount="hood", weapon="light-laser"}]')
    expect(page.locator("#trouble")).to_contain_text("The Bike has no hood mount")
    assert not kept()
    page.get_by_label("Remove the light laser").click()
    page.dblclick("#save")
    expect(page.locator("#status")).to_have_text("Saved.")
    assert len(kept()) == 1
    page.click("#open")
    page.get_by_label("Delete Odd").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator("#status")).to_have_text("Not saved yet.")
    assert not kept()


def test_a_car_is_designed_and_fielded_in_a_quick_battle(page):
    page.goto("/garage?design=renegade")
    page.fill("#name", "Road Hog")
    fit(page, "turret", "combat-laser")
    page.click("[data-mount=turret]")
    page.get_by_role("button", name="Add a second weapon").click()
    page.click("[data-weapon=light-laser]")
    expect(page.locator("#cost")).to_have_text("$65,000")  # the turret is paid for once
    page.click("#field")
    expect(page).to_have_url(re.compile("/quick"))
    expect(page.locator("main")).to_contain_text(re.compile(r"Road Hog.*\$65,000"))


def test_a_design_changed_in_another_tab_is_kept_as_a_copy_and_both_print(page, server):
    page.allowed_errors.append("409")
    id = design_hfv(page, "Twin")
    elsewhere = {"version": 1, "design": {"name": "鉄 Twin", "chassis": "bike"}}
    assert server.api.put(f"/designs/{id}", json=elsewhere).status_code == 200
    page.select_option("#skill", "5")
    page.click("#save")
    expect(page.locator("#trouble")).to_contain_text("changed elsewhere")
    page.click("#save-copy")
    expect(page.locator("#status")).to_have_text("Saved.")

    page.goto(f"/garage?print={id},{page.url.partition('=')[2]}")
    text = text_of(*opened(downloaded(page, "Make the PDF")))
    assert "□ Twin Bike" in text
    assert re.search(r"Twin \(copy\) Standard HFV .*? Pilot skill 5", text)
    expect(page.locator("dialog .warning")).to_contain_text("U+9244")


def test_an_unsaved_design_outlasts_back_forward_and_closing_its_tab(page):
    page.goto("/garage?design=picket")
    expect(page.locator("#name")).to_have_value("Picket")
    page.goto("/garage?design=wasp")
    expect(page.locator("#name")).to_have_value("Wasp")
    retype(page.locator("#name"), "Hornet")
    page.go_back()
    expect(page.locator("#name")).to_have_value("Picket")
    expect(page.locator("#unsaved")).to_contain_text("Hornet")
    page.go_forward()
    expect(page.locator("#name")).to_have_value("Hornet")

    later = page.context.new_page()
    page.close()
    later.goto("/garage")
    expect(later.locator("#name")).to_have_value("Hornet")
    later.locator("#new").press("Enter")
    answer(later, "Discard")
    expect(later.locator("#name")).to_have_value("")
    later.select_option("#skill", "5")
    later.reload()
    expect(later.locator("#skill")).to_have_value("5")
    expect(later.locator("#unsaved")).to_be_hidden()


def test_a_second_design_of_one_name_replaces_the_first_or_is_a_dated_copy(page, server):
    def urns():
        designs = server.api.get("/designs").json()["designs"]
        return sorted((each["name"], each["chassis"]) for each in designs if "Urn" in each["name"])

    server.api.post("/designs", json={"design": {"name": "Urn", "chassis": "bike"}})
    page.goto("/garage")
    retype(page.locator("#name"), "Urn")
    page.dblclick("#save")
    answer(page, "Save a copy")
    expect(page.locator("#status")).to_have_text("Saved.")
    expect(page.locator("#name")).to_have_value("Urn (copy)")
    choose_file(page, 'name = "Urn"\nchassis = "renegade"')
    answer(page, "Replace it")
    expect(page.locator("#status")).to_have_text("Saved.")
    assert urns() == [("Urn", "renegade"), ("Urn (copy)", "standard-hfv")]
    page.locator("#open").press("Enter")
    listed = page.locator(".library .entry")
    expect(listed.filter(has_text="Urn (copy)")).to_contain_text(re.compile(r"yours, saved \d+ "))
    expect(listed.filter(has_text="Picket").last).to_contain_text("stock")


def test_a_rule_sets_chassis_is_equipped_on_a_phone_and_outlasts_the_rule_set(new_page, server):
    heads = keep_heads(server.http)
    page = new_page(**PHONE)
    page.goto(f"/garage?rule_set={heads}&chassis=scout")
    page.fill("#name", "Firebug")
    fit(page, "head", "flamer")
    fit(page, "left-arm", "chain-gun")
    page.click("[data-mount=left-arm]")
    page.click("[data-round=depleted-uranium]")
    page.get_by_label("Double load: 12 shots").click()
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Armour").click()
    page.get_by_label("Add a point of plastic").click()
    expect(page.locator(".plating")).to_contain_text("The head has 3.")
    expect(page.locator("#figures")).to_contain_text("head 3")
    page.get_by_role("tab", name="Systems").click()
    page.get_by_label("Ejector seat", exact=True).click()
    expect(page.locator("#load")).to_have_text("755 of 1,400")
    expect(page.locator(".bill .changed")).to_have_text(["Scout HFV", "Flamer", "range 14"])

    page.get_by_label("Rule set").first.select_option("")
    expect(page.locator("#load")).to_have_text("580 of 1,400")
    page.click("#undo")
    expect(page.locator("#load")).to_have_text("755 of 1,400")
    page.reload()
    page.click("#save")
    expect(page.locator("#status")).to_have_text("Saved.")
    saved = leave(page)
    server.api.delete(f"/rule-sets/{heads}")
    page.goto(saved)
    expect(page.locator("#rule-set-note")).to_contain_text("“Heads & <flames>” has been deleted")
    assert tomllib.loads(downloaded(page, "Export").decode()).items() >= FIREBUG.items()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Restore the rule set").click()
    expect(page.locator("#rule-set-note")).to_be_empty()
    restored = page.get_by_label("Rule set").first.input_value()
    design = leave(page).partition("=")[2]
    assert server.api.delete(f"/rule-sets/{restored}").is_success
    assert server.api.delete(f"/designs/{design}").is_success
