"""Equipment and a rule set at the table."""

import tomli_w
from garage.heads import FIREBUG, HEADS
from playwright.sync_api import expect
from server_tools import API, start, upload
from table.player import unit


def trial(http, **more):
    """Firebug is about to act, three spaces from a Standard HFV with 2 steel on its body."""
    plated = {"name": "Tank", "chassis": "standard-hfv", "steel-armour": {"body": 2}}
    sides = {"Us": unit(FIREBUG, 30, 40), "Them": unit(plated, 62, 40, heading=270)}
    plan = {"name": "Trial", "sides": [{"name": n, "units": [u]} for n, u in sides.items()]}
    files = {"file": upload(tomli_w.dumps(plan)), "house_rules": upload(HEADS)}
    scenario = http.post(f"{API}/scenarios", json=files).json()["id"]
    chair = start(http, scenario, players=dict.fromkeys(sides, "here"), **more)
    http.delete(f"{API}/scenarios/{scenario}")
    if chair.get()["choices"]["unit"]:
        chair.order("pass")
    return chair


def test_a_spectator_is_told_the_rule_set_and_each_sheet_as_it_is_equipped(client):
    guest = trial(client).guest(None)
    assert guest.get("/setting")["rule_set"]["name"] == "Heads & <flames>"
    firebug, _ = guest.get()["position"]["units"]
    places = {each["place"]: (each["steel"], each["plastic"]) for each in firebug["places"]}
    assert (places["left-leg"], places["body"], places["head"]) == ((4, 0), (4, 1), (2, 1))
    flamer, gun = firebug["weapons"]
    assert (flamer["changed"], gun["changed"]) == (["name"], ["range"])
    assert (gun["damage"], gun["armour_piercing"], gun["full_shots"]) == (6, True, 12)
    assert [each["name"] for each in firebug["equipment"]] == ["ejector seat"]


def test_the_thin_place_is_shown_two_dice_are_typed_and_the_pilot_ejects(server, sit):
    chair = trial(server.http, dice="typed")
    player = sit(f"/battles/{chair.id}").choose("shoot")
    page = player.page
    expect(page.locator("#rule-set")).to_have_text("Heads & <flames>")
    expect(page.get_by_label("Aim").locator("option[value=body]")).to_have_text("Body: armour 7")
    expect(page.get_by_label("Aim")).to_contain_text("Head: armour 5, thinnest")
    page.click("[data-key=With-head]")
    player.previewed().give().press("6").press("6")
    expect(page.locator("#which-die")).to_contain_text("Now the second")
    player.press("6").press("1").press("1")  # the head; no damage; the flamer's fall check
    expect(player.log).to_contain_text("in the head")
    if "Tank" in page.locator("#desk h2").text_content():
        expect(page.locator("[data-action=eject]")).to_have_count(0)
        player.choose("pass").give()
    player.choose("eject")
    expect(player.forecast).to_contain_text("out of the fight for good")
    player.give()
    expect(player.desk).to_contain_text("Firebug was given up when its crew ejected")
