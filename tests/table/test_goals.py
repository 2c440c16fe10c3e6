"""The score, the goals on the table, deploying and conceding, as a player meets them."""

import re

import pytest
from goal_tools import DEPLOYING, HILL, begun, car, is_over, kept, pass_until, side
from playwright.sync_api import expect
from server_tools import NASTY
from table.player import Player

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True}
PARKED = side("Blue", car("Rival", 160, 100))


def url_of(chair):
    return f"/battles/{chair.id}"


def card(player, name):
    return player.page.get_by_role("region", name="Score").get_by_role("listitem", name=name)


def expect_ending(player, verdict, reason):
    expect(player.page.locator(".verdict")).to_have_text(verdict)
    expect(player.page.locator(".verdict + p")).to_contain_text(reason)


def test_holding_an_area_is_scored_in_play_in_the_replay_and_at_the_end(server, sit):
    aims = [{"aim": "no-losses"}, {"aim": "win-by", "turn": 1}]
    late = {"name": "Late", "design": "renegade", "arrives": 2, "edge": "south"}
    red = side("Red", car("Ace", 40, 40, speed=20), late, goal="hold", aims=aims, runs_at=60)
    chair = begun(server.http, red, PARKED, zones=[HILL], points_to_win=4)
    player = sit(url_of(chair)).ready()
    score, zone = card(player, "Red"), player.page.locator(".zone")
    for text in ("Hold Hill for 4 points", "0 of 4 points", "Lose no unit", "0% lost, runs at 60%"):
        expect(score).to_contain_text(text)
    expect(zone).not_to_contain_text("Held by")
    expect(player.counter(1)).to_be_hidden()
    expect(player.tab("Units")).to_contain_text("arrives on turn 2 by the south edge")

    player.give()
    expect(zone).to_contain_text("Held by Red")
    pass_until(chair, lambda position: position["turn"] == 2)
    expect(score).to_contain_text("2 of 4 points")
    expect(score.get_by_role("img", name="missed")).to_have_count(1)
    expect(player.counter(1)).to_be_visible()
    expect(player.page.locator(".arrival")).to_have_count(0)

    pass_until(chair, is_over)
    expect_ending(player, "Victory for Red", "The ground has been held for long enough.")
    ended = player.page.get_by_role("list", name="Second aims").get_by_role("listitem")
    expect(ended).to_have_text(["Lose no unit✓ met", "Win by turn 1✕ missed"])
    player.page.keyboard.press("r")
    expect(score).to_contain_text("0 of 4 points")
    expect(player.counter(1)).to_be_hidden()
    player.button("To the end").click()
    expect(score).to_contain_text("4 of 4 points")


def test_the_score_keeps_step_with_a_run_of_moves_being_acted_out(server, sit):
    red = side("Red", car("Ace", 40, 40, speed=20), goal="hold")
    chair = begun(server.http, red, PARKED, zones=[HILL], points_to_win=6)
    player = sit(url_of(chair)).ready()
    page, held = player.page, []
    page.get_by_label("Animation").select_option("3")
    page.route("**/battles/*?since=*", lambda route: held.append(route))
    chair.order("pass")
    while not held:
        page.wait_for_timeout(20)
    pass_until(chair, is_over)
    # What the score says as each line about points enters the log.
    page.evaluate("""() => {
        const log = document.querySelector("#log ol");
        window.scores = [];
        new MutationObserver(() => {
            if (log.querySelectorAll(".welcome").length > scores.length)
                scores.push(document.querySelector("#score .progress b").textContent);
        }).observe(log, { childList: true });
    }""")
    held[0].continue_()
    expect(card(player, "Red")).to_contain_text("6 of 6 points")
    assert page.evaluate("scores") == [f"{points} of 6 points" for points in (0, 2, 4)]


def test_a_phone_always_shows_every_side_and_a_tap_gives_the_briefings(server, sit):
    red = side("Red", car("Ace", 40, 40), team="Army", briefing=f"Go on. {NASTY}")
    green = side("Green", car("Friend", 40, 80), team="Army", goal="survive")
    player = sit(url_of(begun(server.http, red, PARKED, green)), **PHONE).ready()
    page = player.page
    expect(page.locator("#score .who")).to_have_text(["Red", "Green", "Blue"])
    player.tab("Help")
    page.mouse.wheel(0, 2000)
    expect(player.board).not_to_be_in_viewport()
    for name in ("Red", "Green", "Blue"):
        expect(card(player, name)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.touchscreen.tap(60, 15)
    goals = page.get_by_role("dialog", name="Goals")
    for text in (
        f"Go on. {NASTY}",
        "AlliesGreen",
        "Survive until the end of turn 30",
        "house rule",
    ):
        expect(goals).to_contain_text(text)


def test_deploying_by_mouse_and_keys_from_the_set_up_dialog(server, page):
    red = DEPLOYING[0] | {"briefing": "Mind the gap."}
    page.add_init_script("localStorage.setItem('hfv-pace', 0)")
    page.goto(f"/?scenario={kept(server.http, red, DEPLOYING[1])}")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Mind the gap.")
    expect(dialog.get_by_label("Deploy the units")).not_to_be_checked()
    dialog.get_by_label("Deploy the units").check()
    dialog.get_by_role("button", name="Start the battle").click()
    page.wait_for_url("**/battles/*")
    player = Player(page, page.url).ready()
    expect(page.locator(".deployment-zone")).to_have_count(2)
    expect(page.locator("#briefing")).to_contain_text("Mind the gap.")
    expect(player.go).to_have_text("Leave it where it is")

    player.drag((20, 30), (20, 57))
    expect(player.forecast).to_have_text("Two is in the way.")
    expect(player.go).to_have_attribute("aria-disabled", "true")
    page.mouse.click(*player.pixel(100, 80))  # the nearest place in the zone is 48 cm across
    page.locator("[data-face]").hover()
    page.mouse.down()
    page.mouse.move(*player.pixel(48, 50), steps=3)
    page.mouse.up()
    for key in ("ArrowLeft", "Shift+ArrowUp", "d"):
        page.keyboard.press(key)
    player.previewed().press("Enter")
    player.expect_at(0, 44, 79, 15)
    expect(player.desk).to_contain_text("Two")
    expect(player.log).to_contain_text("Before turn 1")

    page.reload()
    player.ready().press("u")
    player.expect_at(0, 20, 30, 90)
    for key in ("ArrowDown", "x"):
        page.keyboard.press(key)
    player.press("Enter").press("Enter")
    expect(page.locator("#clock")).to_contain_text("Turn 1")
    expect(page.locator(".deployment-zone")).to_have_count(0)
    player.expect_at(0, 20, 30, 90)


def test_deploying_by_touch_and_conceding_out_of_turn(server, sit):
    chair = begun(server.http, *DEPLOYING, deploy=True, players={"Blue": "remote"})
    player = sit(url_of(chair), **PHONE).ready()
    player.page.touchscreen.tap(*player.pixel(40, 84))
    player.button("Face 45° right").tap()
    player.go.tap()
    expect(player.desk).to_contain_text("Rival deploys next.")
    ace = chair.get()["position"]["units"][0]
    assert (ace["x"], ace["y"], ace["heading"]) == pytest.approx((40, 84, 135), abs=1)

    player.button("Concede").tap()
    player.page.keyboard.press("Enter")  # Cancel has the focus
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    assert not chair.get()["position"]["result"]
    player.button("Concede").press("Enter")
    player.page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    expect_ending(player, "Defeat", "You conceded. The victory goes to Blue.")
    expect(player.button("Concede")).to_be_hidden()
    expect(card(player, "Red")).to_contain_text("Beaten")


def test_the_ghost_says_that_a_unit_withdraws_and_its_side_then_runs(server, sit):
    units = car("Ace", 5, 40, 270, 40), car("Two", 40, 80)
    chair = begun(server.http, side("Red", *units, home="west", runs_at=50), PARKED)
    player = sit(url_of(chair)).ready().previewed()
    expect(player.page.locator("[data-edge=west]")).to_contain_text("Home")
    expect(player.forecast).to_contain_text("Withdraws by the west edge. It is not lost")
    expect(player.go).to_have_text("Withdraw")
    player.give()
    expect_ending(player, "Victory for Blue", "Red broke and ran.")
    expect(player.page.get_by_label("The units at the end")).to_contain_text("Acewithdrew")


def test_a_structure_to_destroy_is_aimed_at_like_an_enemy(server, sit):
    gunner = car("Ace", 60, 40, speed=20, design="cadet")
    red = side("Red", gunner, goal="destroy", structures=["Mast"])
    terrain = [
        {"kind": "crate", "name": name, "at": [x, y], "damage": 30}
        for name, x, y in (("Box", 80, 30), ("Mast", 100, 40))
    ]
    behind = side("Blue", car("Rival", 10, 40))
    player = sit(url_of(begun(server.http, red, behind, terrain=terrain))).ready()
    expect(player.page.get_by_role("group", name="The shot")).to_contain_text("at Mast")
    expect(card(player, "Red")).to_contain_text("0 of 30 damage")


def test_an_ally_shares_the_victory_of_a_convoy(server, sit):
    truck = car("Lorry", 175, 40, speed=40, design="truck", convoy=True)
    red = side("Red", truck, team="Army", goal="escort", exit="east")
    green = side("Green", car("Friend", 40, 80), team="Army", goal="guard", structures=["Mast"])
    mast = {"kind": "building", "name": "Mast", "at": [90, 30], "damage": 9}
    away = {"Red": "remote", "Blue": "remote"}
    chair = begun(server.http, red, green, PARKED, players=away, terrain=[mast], look="depot")
    player = sit(url_of(chair))
    expect(player.counter(0).locator(".convoy")).to_be_visible()
    expect(player.counter(3).locator(".objective")).to_be_visible()
    expect(player.page.locator(".name-tag .name")).to_contain_text(["Mast"])
    ground = player.page.locator("[data-look=depot] > rect").nth(1)
    expect(ground).to_have_attribute("fill", re.compile("depot"))
    chair.guest("Red").order("pass")
    expect_ending(player, "Victory", "The convoy has got through. The victory goes to Red and you.")
    player.page.goto("/")
    expect(player.page.locator(f"[data-key='{chair.id}']")).to_contain_text("Red and Green won")
