"""What the player did is what counts: quick hands, a slow server, undo, and a shared page."""

import re
import time

import pytest
from harness import arena, place
from playwright.sync_api import expect
from server_tools import hosted, log_of
from table.player import stock

pytestmark = pytest.mark.browser

SHOT = {"mount": "right-arm", "target": 1}
ANIMATED = {"reduced_motion": "no-preference"}
# Chromium shows every page that it tests, so a page is told that it is hidden.
HIDEABLE = """
let hidden = false;
Object.defineProperty(document, "hidden", { get: () => hidden });
window.hide = (now) => { hidden = now; document.dispatchEvent(new Event("visibilitychange")); };
"""


def duel(server, dice="typed", **players):
    """A fires first. 6, 4, 3 is a hit on the body, and 6, 4, 6 goes on to a critical."""
    battle = arena([place("picket", 100, 200, 90, 20)], [place("picket", 140, 200, 270, 10)])
    return hosted(server.http, battle, dice, **players)


def url_of(chair):
    return f"/battles/{chair.id}" + (f"?token={chair.token}" if chair.token else "")


def typed_so_far(player):
    return player.desk.locator("p", has_text="So far").get_by_role("img")


def test_a_double_click_on_the_big_button_gives_one_order(server, sit):
    url = stock(server, "roadblock", players={"Walker": "standard", "Gang": "here"})
    player = sit(url).ready().previewed()
    page, box = player.page, player.go.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    mouse, start, orders = page.context.new_cdp_session(page), time.time(), []
    page.on("request", lambda request: request.url.endswith("/orders") and orders.append(request))

    def click(count, when):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "clickCount": count, "timestamp": when}
            mouse.send("Input.dispatchMouseEvent", spot | event)

    # The second lands on the next unit's button, stamped 150 ms on however slow the machine is.
    player.change(lambda: click(1, start))
    click(2, start + 0.15)
    player.choose("brake")
    assert len(orders) == 1


def test_enter_that_was_meant_to_skip_an_animation_gives_no_order(server, sit):
    chair = duel(server, "rolled")
    player = sit(url_of(chair), **ANIMATED).ready()
    player.choose("pass").page.evaluate("""() => {
        const desk = document.querySelector("#desk");
        const late = new MutationObserver(() => {
            if (desk.dataset.state !== "orders" || desk.dataset.version !== "2") return;
            late.disconnect();
            document.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        });
        late.observe(desk, { attributes: true });
    }""")
    player.press("Enter").choose("brake")
    assert chair.get()["version"] == 2


def test_faces_typed_during_an_animation_all_count_in_order(server, sit):
    chair = duel(server)
    player = sit(url_of(chair), **ANIMATED).ready()
    player.page.keyboard.press("Enter")
    player.page.keyboard.type("64652", delay=300)
    expect(typed_so_far(player)).to_have_count(5)
    assert chair.get()["die"]["faces"] == [6, 4, 6, 5, 2]


def test_a_late_answer_does_not_hold_up_the_next_tap_on_the_same_face(server, sit):
    chair = duel(server)
    chair.order("shoot", **SHOT)
    player = sit(url_of(chair)).ready().press("6")
    page, held = player.page, []
    page.route("**/dice", lambda route: held.append(route), times=1)
    player.button("4").click()
    while not held:
        page.wait_for_timeout(20)
    expect(page.locator(".tap-ring")).to_have_count(0)
    page.evaluate("""() => new MutationObserver(() => {
        window.guarded ||= Boolean(document.querySelector(".tap-ring"));
    }).observe(document.body, { childList: true })""")
    player.change(held.pop().continue_)
    assert not page.evaluate("window.guarded")
    player.change(player.button("4").click)
    assert [face for event in log_of(chair.get()) for face in event["dice"]] == [6, 4, 4]


@pytest.mark.parametrize(("early", "late"), [("6435", "2"), ("643", "52")])
def test_faces_wait_their_turn_and_spare_ones_never_reach_the_next_order(server, sit, early, late):
    chair = duel(server, B="standard")
    chair.order("shoot", **SHOT)
    player = sit(url_of(chair)).ready()
    page, note, held = player.page, player.page.locator("#dice-note"), []
    page.clock.set_fixed_time("2100-01-01 12:00:00")  # however slow the machine, it is one handful
    page.route("**/dice", lambda route: held.append(route), times=1)
    page.keyboard.type(early)
    while not held:
        page.wait_for_timeout(20)
    held.pop().continue_()
    expect(page.locator("#die-for")).to_contain_text("Picket 2: To hit")
    page.keyboard.type(late)

    expect(note).to_have_text("No die was being asked for. Not used: 5, 2.")
    battle = chair.get()
    assert [face for event in log_of(battle) for face in event["dice"]] == [6, 4, 3]
    assert battle["die"]["faces"] == []
    page.clock.set_fixed_time("2100-01-01 12:00:02")
    player.press("6")
    expect(note).to_be_empty()


def test_undo_says_what_it_took_back_and_redo_outlasts_a_reload(server, sit):
    chair = duel(server, B="standard")
    chair.order("shoot", **SHOT)
    chair.do("/dice", faces=[6, 4, 3])
    chair.after_the_bots()
    player = sit(url_of(chair)).ready()
    page, note = player.page, player.page.locator("#undo-note")
    log = player.press("6").press("3").press("2").log.inner_text()

    player.change(player.button("Undo").click)
    expect(page.locator("#die-for")).to_contain_text("Picket 1: Damage")
    expect(note).to_contain_text("Took back the 2 (Picket 1: Damage).")
    page.reload()
    player.ready().change(player.button("Redo").click)
    expect(note).to_have_text("Put back the 2 (Picket 1: Damage).")
    assert player.log.inner_text() == log

    page.keyboard.type("uu4")  # before either undo is answered
    expect(note).to_be_empty()
    expect(page.locator("#die-for")).to_contain_text("Picket 1: Damage")
    assert chair.get()["die"]["faces"] == [6, 4]


def test_a_remote_player_asks_to_correct_a_die_and_both_pages_show_the_answer(server, sit):
    owner = duel(server, B="remote")
    owner.order("shoot", **SHOT)
    owner.do("/dice", faces=[1])
    a, b = sit(url_of(owner)), sit(url_of(owner.guest("B")))
    notes = [each.page.locator("#undo-note") for each in (a, b)]
    for answer, told in (("Refuse", "B refused to undo the 1"), ("Agree", "A took back the 1")):
        a.page.keyboard.press("u")
        expect(notes[0]).to_contain_text("Waiting for B to agree")
        expect(notes[1]).to_contain_text("A asks to take back the 1 (Picket 1: To hit).")
        b.button(answer).click()
        for note in notes:
            expect(note).to_contain_text(told)
    expect(b.button("Redo")).to_have_count(0)
    a.ready().page.keyboard.press("6")
    expect(b.log).to_contain_text("To hit: rolled 6")


def test_a_lost_reply_is_no_failure_and_a_hung_request_is_reported(server, sit):
    chair = duel(server)
    chair.order("shoot", **SHOT)
    player = sit(url_of(chair)).ready()
    page, toasts = player.page, player.page.locator("#toasts")
    page.allowed_errors.append("net::ERR_")
    page.clock.install()
    page.route(re.compile("since=[1-9].*wait=true"), lambda route: None)  # nor does any news come
    page.reload()

    page.route("**/dice", lambda route: (route.fetch(), route.abort()), times=1)
    player.ready().press("6")
    expect(toasts).to_be_empty()

    page.route("**/dice", lambda route: None)
    with page.expect_request("**/dice"):
        page.keyboard.type("43")
    page.clock.fast_forward(2000)
    page.keyboard.press("u")
    expect(toasts).to_contain_text("Still waiting for the server")
    page.clock.fast_forward(10_000)
    expect(toasts).to_contain_text("That has not reached the server")
    expect(page.locator("#dice-note")).to_have_text("Not counted. Please type again: 4, 3.")
    assert chair.get()["die"]["faces"] == [6]


def test_two_people_on_one_page_see_no_secret_unless_they_ask(server, sit):
    layer = place("interceptor", 100, 200, 90, 40, {"left-passive": "mine-layer"})
    chair = hosted(server.http, arena([layer], [place("renegade", 60, 180, 90, 10)]), B="remote")
    chair.order("dummy", mount="left-passive")
    player = sit(url_of(chair))
    page, marker = player.page, player.page.locator(".layer-things")
    expect(player.log).to_contain_text("Lays a dummy")

    def expect_covered():
        expect(player.log).to_contain_text("Lays a marker, face down")
        expect(marker).to_contain_text("A passive weapon or a dummy")
        expect(page.locator("#units")).not_to_contain_text("shots")

    player.tab("Battle").get_by_label("Who plays B").select_option("here")
    expect_covered()
    player.ready().choose("pass").give()
    expect(page.locator("#next")).to_contain_text("nterceptor")
    expect_covered()

    player.button("Show my secrets").click()
    expect(player.log).to_contain_text("Lays a dummy")
    expect(marker).to_contain_text("Dummy, face down")
    expect(page.locator("#units")).to_contain_text("shots")
    player.button("Replay").click()
    player.button("To the end").click()
    expect(player.desk).to_contain_text("Step 3 of 3")
    expect_covered()

    player.button("Back to the battle").click()
    player.button("Show my secrets").click()
    expect(player.log).to_contain_text("Lays a dummy")
    player.choose("pass").give()
    expect_covered()


def test_an_undo_that_hides_a_marker_again_is_put_to_both_people_at_the_page(server, sit):
    markers = [{"kind": "dummy", "at": [110, 200], "side": "B"}]
    chair = hosted(server.http, arena([place("picket", 100, 200, 90, 20)], markers=markers))
    chair.order("pass")
    player = sit(url_of(chair)).ready()
    player.page.keyboard.press("u")
    expect(player.page.get_by_role("dialog")).to_contain_text("would go face down again")
    assert chair.get()["step"] == 2
    player.change(player.button("Agree").click).expect_at(0, 100, 200, 90)


def test_hidden_tabs_hold_no_connection_and_catch_up_when_shown(server, new_page):
    chair = duel(server, "rolled")
    context, waiting = new_page(reduced_motion="reduce").context, set()
    context.add_init_script(HIDEABLE)
    context.on("request", lambda request: "wait=true" in request.url and waiting.add(request))
    for ending in ("requestfinished", "requestfailed"):
        context.on(ending, lambda request: waiting.discard(request))
    for _ in range(2):
        tab = context.new_page()
        with tab.expect_request(re.compile("since=1&wait=true")):
            tab.goto(url_of(chair))
        with tab.expect_event("requestfailed"):
            tab.evaluate("hide(true)")
    assert not waiting

    tab.clock.install()
    tab.clock.pause_at("2100-01-01")  # so that it is being shown that brings the news
    chair.order("pass")
    with tab.expect_request(re.compile("since=2&wait=true")):
        tab.evaluate("hide(false)")
    expect(tab.locator("#log")).to_contain_text("Advances 8 cm to (108, 200)")
