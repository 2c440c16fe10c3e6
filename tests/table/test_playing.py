"""Whole battles, and what stands round them: dice, undo, replay, seats and a lost server."""

import re

import pytest
from playwright.sync_api import expect
from table.player import staged, stock, unit

from hfv.battle.battle import Battle
from hfv.model.orders import PASS

pytestmark = pytest.mark.browser

HOSTILE = '<img src=x onerror="console.error(1)">'


def test_first_steps_is_played_to_its_end(server, sit, tmp_path):
    player = sit(stock(server)).ready()
    page = player.page
    expect(page.get_by_label("Briefing", exact=True)).to_contain_text("You are Walker")
    while player.state != "over":
        player.previewed()
        unarmed = "barred" in (page.locator("[data-action=shoot]").get_attribute("class") or "")
        if unarmed and page.locator(".knob").count():
            # With no way of steering picked, so far a tap would plot a route.
            page.locator("[data-action=turn], [data-action=move-off]").first.press("Space")
            place = player.counter(1).get_attribute("transform")
            x, y = map(float, re.findall(r"[-\d.]+", place)[:2])
            page.mouse.click(*player.pixel(x, y + (7 if y < 48 else -7)))
        while player.previewed().go.get_attribute("aria-disabled") == "true":
            player.choose("ram" if page.locator("[data-action=ram]").count() else "u-turn")
        # Clicks on one spot must wait out a double click, so the keyboard takes over.
        if "Turn 1/" in page.locator("#clock").text_content():
            player.give()
        else:
            player.change(lambda: player.go.press("Enter"))

    with page.expect_download() as download:
        player.desk.get_by_role("link", name="Export the save").click()
    download.value.save_as(tmp_path / "save.json")
    saved = Battle.load(tmp_path / "save.json")
    assert saved.over
    verdict = {"Walker": "Victory", "Gang": "Defeat", None: "A draw"}[saved.winner]
    expect(page.locator("#banner")).to_have_text(verdict)
    expect(player.log.locator(".log-line").last).to_contain_text(saved.events[-1].text)

    player.button("Play again").click()
    expect(page.locator("#clock")).to_contain_text("Turn 1/15")
    assert not page.url.endswith(player.url)


def test_undo_puts_everything_back_and_the_same_order_brings_the_same_dice(server, sit):
    player = sit(stock(server)).ready()
    expect(player.button("Undo")).to_be_disabled()
    before = player.log.inner_text()
    after = player.give().log.inner_text()
    player.expect_at(0, 28, 48, 90)
    assert "Cadet's combat laser" in after

    player.change(player.button("Undo").click)
    player.expect_at(0, 20, 48, 90)
    assert player.log.inner_text() == before
    assert player.give().log.inner_text() == after


def test_typed_dice_are_asked_for_one_by_one_and_outlast_a_reload_and_a_restart(own_server, sit):
    url = stock(own_server, dice="typed", players={"Walker": "here", "Gang": "here"})
    player = sit(url, own_server).ready()
    page, asked = player.page, player.page.locator("#die-for")
    page.allowed_errors.append("net::ERR_")
    player.choose("shoot").give()
    expect(asked).to_contain_text("Rustbucket: To hit")
    player.change(player.button("1").click)
    expect(player.log).to_contain_text("misses on a natural 1")

    page.locator('[data-key="With-right-arm"]').click()
    player.give().press("2").press("u")  # a miss, whose die is asked for again
    expect(asked).to_contain_text("Cadet: To hit")
    player.press("u")
    page.locator('[data-key="With-right-arm"]').click()
    player.give().press("6")
    expect(asked).to_contain_text("Rustbucket: Damage")
    player.press("u")
    expect(asked).to_contain_text("Cadet: To hit")
    player.press("6")

    page.reload()
    expect(asked).to_contain_text("Rustbucket: Damage")
    player.expect_at(0, 28, 48, 90)
    own_server.kill()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    own_server.start()
    expect(page.locator("#trouble")).to_be_hidden()
    expect(asked).to_contain_text("Rustbucket: Damage")

    # A combat laser is +3 and a Renegade's armour is 3, so a 4 takes 4 of its 18 points.
    player.press("4")
    expect(player.log.get_by_text("Loses 4 points, 14 left")).to_have_count(1)

    own_server.restart()
    expect(page.locator("#trouble")).to_be_hidden()
    player.choose("pass").give()
    player.expect_at(1, 106, 48, 270)


def test_two_remote_seats_and_a_spectator_see_each_move_live(server, sit):
    owner = sit(stock(server, players={"Walker": "remote", "Gang": "remote"}))
    about = owner.tab("Battle")
    names = ("Secret link for Walker", "Secret link for Gang", "Link for spectators")
    links = [about.get_by_label(name).input_value() for name in names]
    owner.page.close()
    walker, gang, spectator = map(sit, links)

    expect(walker.desk).to_contain_text("Waiting for Gang")
    gang.ready().choose("pass").go.click()
    expect(gang.desk).to_contain_text("Waiting for Walker")
    walker.ready().choose("shoot").go.click()
    for viewer in (walker, gang, spectator):
        viewer.expect_at(1, 114, 48, 270)
        viewer.expect_at(0, 28, 48, 90)
        expect(viewer.log).to_contain_text("To hit: rolled")

    # A die has been rolled, and the save holds the seed.
    expect(walker.button("Undo")).to_be_disabled()
    expect(walker.tab("Battle")).to_contain_text("the owner's alone until the end")
    expect(walker.page.get_by_role("link", name="Garage")).to_have_count(0)
    expect(spectator.page.locator("#goal")).to_have_text("You are watching")
    expect(spectator.go).to_have_count(0)


def test_an_order_clicked_twice_is_given_once(server, sit):
    player = sit(stock(server)).ready()
    player.change(lambda: player.go.evaluate("go => { go.click(); go.click(); }"))
    expect(player.log.locator(".log-line", has_text="Cadet Fires")).to_have_count(1)


def test_a_replay_steps_through_the_battle_and_leaves_it_as_it_was(server, sit):
    player = sit(stock(server, players={"Walker": "here", "Gang": "here"})).ready()
    log = player.choose("pass").give().choose("pass").give().log.inner_text()
    player.button("Replay").click()
    player.expect_at(1, 122, 48, 270)
    expect(player.log.locator(".log-line")).to_have_count(0)
    player.button("Step on").click()
    player.page.keyboard.press("ArrowRight")
    player.expect_at(1, 114, 48, 270)
    player.expect_at(0, 20, 48, 90)
    player.button("Play").click()
    player.expect_at(0, 28, 48, 90)
    player.button("Step back").click()
    player.expect_at(0, 20, 48, 90)

    player.button("Back to the battle").click()
    player.ready().expect_at(0, 28, 48, 90)
    assert player.log.inner_text() == log


def test_moves_are_animated_and_can_be_skipped(server, sit):
    player = sit(stock(server), reduced_motion="no-preference").ready()
    # With the clock stopped, an animation ends only if it is skipped.
    player.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    player.go.click()
    expect(player.page.locator(".counter.moving")).to_have_count(1)
    player.expect_at(0, 20, 48, 90)
    player.button("Skip").click()
    player.ready().expect_at(0, 28, 48, 90)

    player.page.get_by_label("Animation").select_option("Instant")
    player.give().page.reload()
    expect(player.page.get_by_label("Animation")).to_have_value("0")


def test_a_unit_can_wait_out_a_turn(server, sit):
    ours, theirs = [unit("light-hfv", 20, 20)], [unit("renegade", 20, 100, speed=60)]
    player = sit(staged(server, ours, theirs, [PASS])).ready()
    player.choose("pass").page.get_by_label("Keep waiting this turn").check()
    player.go.click()
    for x in (28, 36, 44):  # the car's three moves; the walker could have crouched after each
        player.expect_at(1, x, 100, 90)
        expect(player.page.locator("#next")).to_contain_text("Renegade")
        player.ready().give()
    expect(player.page.locator("#clock")).to_contain_text("Turn 2")
    expect(player.page.locator("#next")).to_contain_text("Light HFV")


def test_hostile_names_stay_text(server, sit):
    url = staged(
        server,
        [unit("cadet", 20, 48, speed=20, name=HOSTILE)],
        [unit("renegade", 60, 48, name=f"{HOSTILE}2")],
        sides=(HOSTILE, "</title><b>"),
        name=HOSTILE,
        description=HOSTILE,
        terrain=[{"kind": "crate", "at": [40, 30], "name": HOSTILE, "damage": 3}],
        cargo=[{"name": HOSTILE, "at": [40, 70]}],
    )
    player = sit(url).ready()
    for part in ("h1", "#goal", "#briefing", "#desk h2", "#next", ".chips >> nth=1"):
        expect(player.page.locator(part)).to_contain_text(HOSTILE)
    player.give()
    for tab in ("Log", "Units", "Battle"):
        expect(player.tab(tab)).to_contain_text(HOSTILE)
    expect(player.page.locator("main img[src=x]")).to_have_count(0)


def test_a_bot_that_stops_is_reported_without_a_reload(server, sit):
    url = stock(server, players={"Walker": "remote", "Gang": "remote"})
    player, news = sit(url), server.api.get(url).json() | {"trouble": "the bot has stopped"}
    player.page.goto("about:blank")
    # The first reply is the server's own. The news comes with the wait for a change.
    player.page.route(re.compile("since=1&"), lambda route: route.fulfill(json=news), times=1)
    player.page.goto(url)
    expect(player.desk).to_contain_text("the bot has stopped")


def test_the_expert_can_be_chosen_and_plays_but_no_habit_is_offered(server, sit):
    player = sit(stock(server, players={"Gang": "remote"}))
    chooser = player.tab("Battle").get_by_label("Who plays Gang")
    bots = ["Easy bot", "Normal bot", "Hard bot"]
    expect(chooser.locator("option")).to_have_text(["A person here", "A person elsewhere", *bots])
    chooser.select_option("expert")  # the car is the faster, so it has the first order
    player.ready()
    assert server.api.get(player.url).json()["steps"][-1]["side"] == "Gang"
    expect(chooser.locator("option")).to_have_text(["A person here", "A person elsewhere", *bots])
