"""No redraw takes the focus, the caret, an open list or the scroll position. These tests type key
by key, since filling a field by its locator would hide a lost focus."""

import re

import pytest
from browser_tools import Held
from garage.tools import PHONE, fit
from playwright.sync_api import expect
from table.player import Player, stock

pytestmark = pytest.mark.browser

BOTH_HERE = {"Walker": "here", "Gang": "here"}
SIDES = [{"name": name, "units": [{"design": "picket", "speed": 20}]} for name in "AB"]


def caret(field):
    return field.evaluate("field => [field.selectionStart, field.selectionEnd]")


def is_open(select):
    return select.evaluate("select => select.matches(':open')")


def open_list(select):
    select.click()
    assert is_open(select)


def scroll(page, pixels, within=None):
    """Turn the wheel, over an element that scrolls or else the page. Returns a reader of how far
    it is scrolled."""
    scroller = within or page.locator("html")
    before = scroller.evaluate("each => each.scrollTop")
    if within:
        within.hover()
    page.mouse.wheel(0, pixels)
    scroller.evaluate(
        """async (each, before) => {
          const wait = () => new Promise((resume) => setTimeout(resume, 100));
          for (let tries = 0, last = before; tries < 100; tries++, last = each.scrollTop) {
            await wait();
            if (each.scrollTop === last && last !== before) return;
          }
          throw new Error("it did not scroll");
        }""",
        before,
    )
    return lambda: scroller.evaluate("each => each.scrollTop")


def pass_from_elsewhere(server, url):
    body = {"version": server.api.get(url).json()["version"], "order": {"action": "pass"}}
    return server.api.post(f"{url}/orders", json=body).raise_for_status().json()["version"]


def sit(new_page, url):
    page = new_page(reduced_motion="reduce", viewport={"width": 1200, "height": 620})
    return Player(page, url).ready()


def test_start_keeps_an_open_code_and_the_focus_as_seats_change(page, server):
    url = stock(server, players={"Walker": "remote", "Gang": "remote"})
    page.goto("/")
    row = page.locator("#battles li", has=page.locator(f"a[href='{url}']"))
    seats = row.get_by_role("button", name="Seats")
    seats.press("Enter")
    page.get_by_text("QR code").last.click()
    chooser = page.get_by_label("Gang", exact=True)
    chooser.focus()
    with page.expect_response("**/links"):
        page.keyboard.press("ArrowUp")
    expect(page.get_by_alt_text("Link for spectators, as a QR code")).to_be_visible()
    expect(chooser).to_be_focused()

    stock(server)  # it goes above ours in the list
    page.keyboard.press("Escape")
    expect(row).to_contain_text("Gang (here)")
    expect(seats).to_be_focused()


def test_quick_battle_takes_50_tab_30_as_typed(page):
    page.goto("/quick")
    page.get_by_role("button", name="Wall", exact=True).click()
    page.get_by_label("From west").click(click_count=3)
    for text in ("50", "30", "45"):
        page.keyboard.type(text, delay=40)
        page.keyboard.press("Tab")
        page.wait_for_timeout(60)
    expect(page.locator(".things .cost")).to_have_text("50, 30")
    expect(page.get_by_label("Heading")).to_have_value("45")
    expect(page.get_by_label("Length")).to_be_focused()
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    expect(page.locator(".things .cost")).to_have_text("50, 60")


def test_quick_battle_keeps_half_typed_text_and_an_open_list_when_its_verdict_comes(page):
    page.goto("/quick")
    expect(page.locator("#verdict")).to_contain_text("Red needs a unit")
    page.get_by_role("tab", name="Terms").click()
    verdict = Held(page, "**/drafts?allow_unknown=true")
    page.get_by_role("group", name="Red").get_by_label("Name").click(click_count=3)
    page.keyboard.type("Raiders")
    description = page.get_by_label("Description")
    description.click()
    page.keyboard.type("A rad")
    page.keyboard.press("ArrowLeft")
    verdict.release()
    expect(page.locator("#verdict")).to_contain_text("Raiders needs a unit")
    page.keyboard.type("i")
    expect(description).to_have_value("A raid")

    page.get_by_role("tab", name="Forces").click()
    verdict = Held(page, "**/drafts?allow_unknown=true")
    page.get_by_label("Add to Raiders").click()
    open_list(page.get_by_label("Design for Blue"))
    verdict.release()
    expect(page.locator("#verdict")).to_contain_text("Blue needs a unit")
    assert is_open(page.get_by_label("Design for Blue"))


def test_quick_battle_fields_write_to_the_thing_that_is_chosen_now(page):
    page.goto("/quick")
    for kind in ("Wall", "Crate"):
        page.get_by_role("button", name=kind, exact=True).click()
    page.get_by_label("From west").click(click_count=3)
    page.keyboard.type("20")
    page.locator(".things button").first.click()
    expect(page.get_by_label("From west")).to_have_value("90")
    page.get_by_label("From west").click(click_count=3)
    page.keyboard.press("Delete")
    page.keyboard.press("Enter")
    expect(page.get_by_label("From west")).to_have_value("90")
    expect(page.locator(".things .cost")).to_have_text(["90, 60", re.compile("^20, ")])


def test_the_table_keeps_an_open_list_and_a_slider_as_previews_come(new_page, server):
    player = sit(new_page, stock(server))
    page = player.page
    page.get_by_text("What it cannot do now").click()
    player.choose("turn")
    steer = page.get_by_role("slider", name="Steer")
    steer.focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        player.previewed()
    expect(player.go).to_have_text("Turn 18° right")
    page.keyboard.press("d")
    expect(steer).to_have_value("33")
    expect(steer).to_be_focused()
    player.give()
    expect(page.locator("#desk .desk-body details.muted")).to_have_attribute("open", "")


def test_the_table_keeps_the_side_tabs_as_others_move(new_page, server):
    url = stock(server, players=BOTH_HERE)
    for _ in range(8):
        pass_from_elsewhere(server, url)
    player = sit(new_page, url)
    page = player.page

    def shown(version):
        expect(player.desk).to_have_attribute("data-version", str(version))

    for moves in player.log.get_by_role("button", name="in turn").all():
        moves.press("Enter")
    player.log.evaluate("log => log.scrollTo(0, log.scrollHeight)")
    scrolled = scroll(page, -80, player.log)
    top = scrolled()
    shown(version := pass_from_elsewhere(server, url))
    shown(server.api.post(f"{url}/undo", json={"version": version}).json()["version"])
    page.wait_for_timeout(100)
    assert scrolled() == top

    scrolled = scroll(page, 60, player.tab("Units"))
    top = scrolled()
    shown(pass_from_elsewhere(server, url))
    assert scrolled() == top

    chooser = player.tab("Battle").get_by_label("Who plays Walker")
    open_list(chooser)
    server.api.put(f"{url}/players", json={"players": BOTH_HERE | {"Gang": "remote"}})
    expect(page.get_by_label("Secret link for Gang")).to_be_attached()
    assert is_open(chooser)


def test_the_replay_keeps_the_focus_on_its_slider_and_on_a_link_in_the_log(new_page, server):
    url = stock(server, players=BOTH_HERE)
    for _ in range(4):
        pass_from_elsewhere(server, url)
    player = sit(new_page, url)
    page = player.page
    player.button("Replay").click()
    slider = page.get_by_role("slider", name="Step")
    slider.focus()
    for step in (1, 2, 3):
        page.keyboard.press("ArrowRight")
        expect(player.desk).to_contain_text(f"Step {step} of")
    expect(slider).to_be_focused()

    lines = player.log.locator(".log-line")
    expect(lines).to_have_count(len(events_up_to(server, url, 3)))
    player.log.get_by_role("button", name="in turn 1").press("Enter")
    link = player.log.get_by_role("link").first
    link.focus()
    page.keyboard.press("ArrowLeft")
    expect(lines).to_have_count(len(events_up_to(server, url, 2)))
    expect(link).to_be_focused()


def events_up_to(server, url, last):
    steps = server.api.get(url).json()["steps"]
    return [event for step in steps if step["step"] <= last for event in step["events"]]


def test_the_garage_keeps_the_caret_the_focus_and_an_open_list(page):
    page.goto("/garage")
    fit(page, "left-shoulder", "chain-gun")
    name = page.get_by_label("Name", exact=True)
    name.click()
    page.keyboard.type("Lng")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#figures thead")).to_have_text("Lng")
    check = Held(page, "**/garage/check")
    page.keyboard.type("o")
    assert caret(name) == [2, 2]
    remove = page.get_by_label("Remove the chain gun")
    remove.focus()
    check.release()
    expect(page.locator("#figures thead")).to_have_text("Long")
    expect(remove).to_be_focused()

    page.get_by_role("button", name="Undo").press("Enter")
    expect(remove).to_have_count(0)
    expect(page.get_by_role("button", name="Undo")).to_be_focused()

    saving = Held(page, "**/api/v1/designs")
    page.get_by_role("button", name="Save", exact=True).click()
    open_list(page.locator("#rival"))
    saving.release()
    expect(page.locator("#rival optgroup").first).to_contain_text("Long")
    assert is_open(page.locator("#rival"))


def test_the_garage_keeps_a_table_scrolled_sideways_on_a_phone(new_page):
    page = new_page(viewport={"width": 320, "height": 700})
    page.goto("/garage?design=picket")
    table = page.locator("#damage .table-wrap")
    table.focus(timeout=60_000)
    page.set_viewport_size({"width": 260, "height": 700})
    expect(page.locator("#damage .chart > svg")).to_have_attribute(
        "viewBox", re.compile("^0 0 2[01]")
    )
    expect(table).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(table).not_to_have_js_property("scrollLeft", 0)
    page.set_viewport_size({"width": 240, "height": 700})
    expect(page.locator("#damage .chart > svg")).to_have_attribute("viewBox", re.compile("^0 0 1"))
    assert table.evaluate("table => table.scrollLeft") > 0


def test_the_lab_keeps_its_form_and_its_open_tables_while_a_playtest_runs(new_page, own_server):
    page = new_page(own_server)
    page.set_default_timeout(90_000)
    page.goto("/lab")
    page.get_by_role("button", name="Compare variants").click()
    page.keyboard.press("ArrowDown")  # from an option to a house number
    expect(page.get_by_label("Vary", exact=True)).to_be_focused()
    values = page.get_by_label("Values")
    choices = Held(page, "**/playtests/choices")
    page.select_option("#scenario", "first-steps")
    values.click(click_count=3)
    page.keyboard.type("3, 5")
    page.keyboard.press("Home")
    choices.release()
    expect(page.locator("#start")).to_be_enabled()
    page.keyboard.type("2, ")
    expect(values).to_have_value("2, 3, 5")

    page.get_by_role("button", name="Remove").click()
    page.fill("#battles", "50000")
    page.click("#start")
    page.get_by_text("How often each rule fired").click()
    page.keyboard.press("Tab")
    table, done = page.get_by_role("group", name="How often each rule"), page.locator("#count")
    expect(table).to_be_focused()
    expect(done).not_to_have_text(done.inner_text())
    expect(table).to_be_focused()
    expect(table).to_be_in_viewport()
    page.click("#cancel")
    expect(page.locator("#notices .warning")).to_be_visible()


def test_the_muster_keeps_what_is_typed_when_its_list_of_battles_comes(page, server):
    server.api.post("/companion", json={"name": "Earlier", "sides": SIDES}).raise_for_status()
    listing = Held(page, "**/api/v1/companion")
    page.goto("/companion", wait_until="commit")
    name = page.locator(".recruit").first.get_by_label("Name")
    name.click()
    page.keyboard.type("Long Tom")
    page.keyboard.press("Tab")
    page.keyboard.type("4")
    listing.release()
    expect(page.locator("#saved")).to_contain_text("Earlier")
    page.keyboard.type("0")
    expect(name).to_have_value("Long Tom")
    expect(page.locator(".recruit").get_by_label("Speed").first).to_have_value("40")


def test_the_companion_keeps_its_place_as_another_phone_plays(new_page, server):
    url = server.api.post("/companion", json={"sides": SIDES}).raise_for_status().json()["url"]
    page = new_page(viewport={"width": 390, "height": 500})
    page.goto(url)

    def answer(text):
        body = {"version": server.api.get(url).json()["version"], "answers": [text]}
        report = server.api.post(f"{url}/answers", json=body).raise_for_status().json()
        expect(page.locator("#battle")).to_have_attribute("data-version", str(report["version"]))

    page.get_by_role("button", name="Sheets").click()
    correct = page.get_by_role("button", name="Correct").first
    correct.focus()
    page.mouse.move(200, 200)
    scrolled = scroll(page, 60)
    top = scrolled()
    answer("referee")
    expect(correct).to_be_disabled()
    expect(correct).to_be_focused()
    # The browser scrolls by as much as a line above has grown, so that what is read stays put.
    assert scrolled() >= top

    page.get_by_role("button", name="Share").click()
    open_list(page.locator("#side"))
    answer("0")
    assert is_open(page.locator("#side"))


def test_the_checks_keep_the_caret_and_an_open_spread_through_a_refusal(new_page):
    page = new_page(**PHONE)
    page.allowed_errors.append("400")
    page.goto("/checks#shot")
    page.get_by_text("The spread of damage").click(timeout=60_000)
    speed = page.get_by_label("Target speed")
    speed.click(click_count=3)
    page.keyboard.type("999")
    expect(page.locator("#problem")).to_contain_text("Target speed: ")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    expect(page.locator("#problem")).to_be_hidden()
    expect(page.locator("#odds details .odds-card")).to_be_visible()
    expect(speed).to_be_focused()

    page.evaluate("location.hash = '#main'")  # as "Skip to the content" does
    page.wait_for_timeout(100)
    expect(speed).to_have_value("9")


def test_the_rules_keep_the_caret_as_the_search_narrows(page):
    page.goto("/rules")
    search = page.get_by_label("Search the rules")
    page.keyboard.press("/")
    page.keyboard.type("damaged")
    page.keyboard.press("Home")
    page.keyboard.type("hip ", delay=20)
    expect(search).to_have_value("hip damaged")
    assert caret(search) == [4, 4]
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_label("Show only")).to_be_focused()
    expect(page.locator("#crit-hip")).to_be_visible()


def test_found_rules_stand_in_the_page_as_they_are_ranked_and_go_home_afterwards(page):
    page.goto("/rules")
    ids = "cards => cards.map(card => card.id)"
    as_written = page.locator("article").evaluate_all(ids)
    page.keyboard.press("/")
    page.keyboard.type("aiming")
    expect(page.locator("article:visible").first).to_have_id("aimed-shot")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    expect(page.locator("article:visible")).to_have_count(len(as_written))
    assert page.locator("section article").evaluate_all(ids) == as_written
