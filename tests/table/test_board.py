"""Looking round the table by mouse, touch and keyboard."""

import re

import pytest
from playwright.sync_api import expect
from table.player import stock

pytestmark = pytest.mark.browser


def test_the_mouse_pans_zooms_and_measures(server, sit):
    player = sit(stock(server)).ready()
    player.button("Show the whole table").click()
    left, top, width, height = player.view()
    assert left < 0 < 140 < left + width and top < 0 < 96 < top + height

    player.button("Ruler").click()
    player.drag((60, 10), (84, 42))
    expect(player.page.locator(".reading")).to_contain_text("40.0 cm, 5.0 spaces")
    player.button("Ruler").click()

    player.drag((70, 85), (60, 85))
    assert player.view()[0] == pytest.approx(left + 10, abs=0.3)
    spot = player.pixel(100, 30)
    player.page.mouse.move(*spot)
    player.page.mouse.wheel(0, -200)
    expect(player.board).not_to_have_attribute("viewBox", re.compile(f" {width} "))
    assert player.view()[2] < width
    assert player.pixel(100, 30) == pytest.approx(spot, abs=1)


def test_the_keyboard_alone_gives_orders_and_works_the_board(server, sit):
    player = sit(stock(server)).ready()
    page, keys = player.page, player.page.keyboard

    def tab_to(element):
        for _ in range(60):
            keys.press("Tab")
            if element.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("Tab never reaches it")

    tab_to(player.board)
    before = player.view()
    keys.press("+")
    zoomed = player.view()
    keys.press("ArrowRight")
    assert zoomed[2] < before[2] and player.view()[0] > zoomed[0]
    for key in ("m", "Shift+ArrowRight", "Shift+ArrowRight"):
        keys.press(key)
    expect(page.locator(".reading")).to_have_text("16.0 cm, 2.0 spaces, heading 90°")
    keys.press("Escape")

    tab_to(page.locator("[data-action=accelerate]"))
    keys.press("Enter")
    tab_to(page.get_by_role("slider", name="Speed"))
    keys.press("ArrowLeft")
    tab_to(player.go)
    player.press("Enter")
    expect(player.log).to_contain_text("Accelerates from 15 to 29 mph")

    for key in ("d", "d", "Shift+A"):
        keys.press(key)
    player.press("Enter")
    expect(player.log).to_contain_text("Cadet Turns 29° right")
    player.press("u")
    expect(player.log).not_to_contain_text("Cadet Turns")


def test_a_phone_390_pixels_wide_plays_by_touch(server, sit):
    phone = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
    player = sit(stock(server), **phone).ready()
    page = player.page
    for part in (player.go, player.counter(0), player.odds("Hits"), page.locator("#clock")):
        expect(part).to_be_in_viewport(ratio=1)

    page.touchscreen.tap(*player.pixel(33, 61))
    expect(player.go).to_have_text("Turn 45° right")
    player.change(player.go.tap)
    expect(player.log).to_contain_text("Cadet Turns 45° right")

    width, (x, y) = player.view()[2], player.pixel(70, 48)
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"id": way + 1, "x": x + way * apart, "y": y} for way in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert player.view()[2] == pytest.approx(width / 2, rel=0.05)

    for tab in ("Log", "Units", "Battle", "Help"):
        player.tab(tab)
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_line_beside_the_hint_button_wraps_on_a_narrow_phone(server, sit):
    page = sit(stock(server), viewport={"width": 320, "height": 740}).ready().page
    expect(page.get_by_role("button", name="Hint")).to_be_in_viewport(ratio=1)
