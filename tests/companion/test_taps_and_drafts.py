"""The pages in a real browser: double taps, a poor connection, and work that must not be lost."""

import pytest
from companion.kitchen_table import at
from garage.tools import PHONE, retype
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

ANSWERS = "**/answers"
SHOT = ("shoot:left-shoulder", "4", "front")
RAM = ("ram", "1", "head-on")


def open_battle(page, server, ours, theirs, *answers):
    """Returns a function that gives the battle as the server has it."""
    sides = [{"name": "Locals", "units": [ours]}, {"name": "Gang", "units": [theirs]}]
    url = server.api.post("/companion", json={"sides": sides}).json()["url"]
    for version, answer in enumerate(answers, 1):
        body = {"version": version, "answers": [answer]}
        server.api.post(f"{url}/answers", json=body).raise_for_status()
    page.goto(url)
    at_version(page, len(answers) + 1)
    return lambda: server.api.get(url).json()


def at_version(page, version):
    expect(page.locator(f'#battle[data-version="{version}"][aria-busy="false"]')).to_be_visible()


def middle_of(page, selector):
    page.locator(selector).hover()
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, selector):
    """The taps are stamped 150 ms apart, however slow the machine is."""
    (x, y), browser = middle_of(page, selector), page.context.new_cdp_session(page)
    now = page.evaluate("Date.now()") / 1000
    for time in (now, now + 0.15):
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time}
            browser.send("Input.dispatchMouseEvent", {"type": kind, **tap})
        page.wait_for_timeout(150)


def hold(page, pattern):
    """Keeps requests from the server until the function that it returns is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held[-1].continue_()
        page.unroute(pattern)

    return release


def faces_of(events):
    return [face for event in events for face in event["dice"]]


def test_a_double_tap_gives_one_answer(new_page, server):
    page = new_page(**PHONE)
    battle = open_battle(page, server, at("picket", 20), at("renegade", 10))
    double_tap(page, '[data-answer="pass"]')
    at_version(page, 2)
    page.locator('[data-answer="brake"]').click()
    at_version(page, 3)
    double_tap(page, "#undo")
    at_version(page, 4)
    assert (battle()["version"], battle()["prompt"]["unit"]) == (4, 1)

    battle = open_battle(page, server, at("picket", 20), at("renegade"), *SHOT)
    double_tap(page, '[data-face="6"]')
    at_version(page, 5)
    assert faces_of(battle()["prompt"]["events"]) == [6]


def test_on_a_slow_server_taps_are_turned_away_aloud_and_typed_faces_wait(new_page, server):
    page = new_page(**PHONE)
    battle = open_battle(page, server, at("picket", 20), at("renegade"), *SHOT)
    release = hold(page, ANSWERS)
    page.locator('[data-face="6"]').click()
    page.locator('[data-face="6"]').click()
    expect(page.locator("#toasts")).to_contain_text("That tap was not counted")
    page.keyboard.type("25")
    release()
    expect(page.locator("#toasts")).to_contain_text("The 5 that you typed was not used")
    assert faces_of(battle()["last"]["events"]) == [6, 2]


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(new_page, server):
    page = new_page(**PHONE)
    page.allowed_errors.append("ERR_FAILED")
    battle = open_battle(page, server, at("picket", 20), at("renegade", 10))
    page.route(ANSWERS, lambda route: (route.fetch(), route.abort()))
    page.locator('[data-answer="pass"]').click()
    expect(page.locator("#trouble")).to_contain_text("No answer from the server yet")
    page.unroute_all(behavior="wait")
    at_version(page, 2)
    expect(page.locator("#trouble, #toasts .message")).to_have_text([""])
    assert battle()["version"] == 2


def test_a_request_that_hangs_is_owned_up_to_and_sent_again(new_page, server):
    page = new_page(**PHONE)
    open_battle(page, server, at("picket", 20), at("renegade", 10))
    release = hold(page, ANSWERS)
    page.locator('[data-answer="pass"]').click()
    expect(page.locator("#trouble")).to_contain_text("No answer from the server yet")
    release()
    at_version(page, 2)


def test_redo_is_still_offered_after_a_reload(new_page, server):
    page = new_page(**PHONE)
    open_battle(page, server, at("picket", 20), at("renegade"), *SHOT, "6")
    page.get_by_role("button", name="Back").click()
    at_version(page, 6)
    page.reload()
    expect(page.locator("#taken-back")).to_contain_text("Took back the 6 for Picket: To hit")
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#prompt h2")).to_have_text("Renegade: Damage")
    expect(page.locator("#taken-back")).to_be_hidden()


def test_a_phone_that_is_passed_round_shows_a_dummy_nowhere(new_page, server):
    page = new_page(**PHONE)
    open_battle(page, server, at("outrider", 40), at("picket"), "marker")
    expect(page.locator("#prompt")).to_contain_text("Only Locals should look")
    expect(page.locator("[data-answer]")).to_have_count(0)
    page.get_by_role("button", name="Show the choices").click()
    page.locator('[data-answer="dummy:2"]').click()
    page.get_by_role("button", name="A tail-gater").click()
    page.locator('[data-face="6"]').click()
    expect(page.locator("#workings")).to_contain_text("Lays a marker, face down")
    page.get_by_role("button", name="Log").click()
    expect(page.locator("#log")).to_contain_text("Lays a marker, face down")
    expect(page.locator("#battle")).not_to_contain_text("dummy")

    page.get_by_role("button", name="Share").click()
    page.get_by_label("This phone shows the secrets of").select_option(label="Locals")
    expect(page.locator("#workings")).to_contain_text("Lays a dummy")


@pytest.mark.parametrize(("width", "height"), [(360, 600), (844, 390)])
def test_a_rams_summary_leaves_the_first_answers_in_view(new_page, server, width, height):
    page = new_page(viewport={"width": width, "height": height})
    dice = "1211123451"  # four hits each; Picket also rolls for the leg, and not to fall
    open_battle(page, server, at("renegade", 40), at("picket", 30), *RAM, *dice)
    expect(page.locator("#news")).to_contain_text("Points lost: Renegade 9, Picket 10")
    button, foot = (page.locator(each).first.bounding_box() for each in ("[data-answer]", ".foot"))
    assert button["y"] + button["height"] <= foot["y"]
    page.locator("#news summary").click()
    expect(page.locator("#news").get_by_text("Picket · Loses 10 points")).to_be_visible()


def test_a_muster_outlives_moving_about_and_starts_one_battle_as_shown(new_page, server):
    page = new_page(**PHONE)
    page.goto("/companion")
    retype(page.locator("#name"), "Double or quits")
    retype(page.locator("[name=speed]").first, "25")
    page.get_by_text("Options and house rules").click()
    house = b'[options]\nstand-roll = "add"\n[chassis.standard-hfv]\narmour = 9'
    file = {"name": "club.toml", "mimeType": "text/plain", "buffer": house}
    page.get_by_label("A house-rules file").set_input_files(file)
    expect(page.locator("#option-stand-roll")).to_have_value("add")
    page.get_by_label("Design").first.select_option("picket")

    page.goto("/companion?design=cadet")  # as from the garage
    expect(page.get_by_label("Design").nth(1)).to_have_value("cadet")
    page.reload()
    expect(page.get_by_label("Design")).to_have_count(3)
    page.go_back()
    expect(page.get_by_label("Design")).to_have_count(3)
    expect(page.locator("#option-stand-roll")).to_have_value("add")

    double_tap(page, "#muster .primary")
    expect(page.locator("#prompt h2")).to_have_text("What does Picket do?")
    battles = server.api.get("/companion").json()["battles"]
    (id,) = [each["id"] for each in battles if each["summary"]["name"] == "Double or quits"]
    picket = server.api.get(f"/companion/{id}").json()["units"][0]
    assert (picket["speed"], picket["armour"]) == (25, 9)
    page.go_back()
    expect(page.locator(".saved").first).to_contain_text("Red (Picket, Cadet) v Blue (Walker")


def test_a_deleted_design_is_refused_and_no_other_takes_its_place(new_page):
    page = new_page(**PHONE)
    page.goto("/companion?design=0123456789ab")
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#problem")).to_contain_text("Red, unit 1: That design is not in the")
    page.get_by_label("Design").first.select_option("cadet")
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#order")).to_contain_text("Cadet")
    page.go_back()
    expect(page.locator("#name")).not_to_have_value(page.locator(".saved b").first.inner_text())


def test_a_check_keeps_its_question_and_dice_and_says_what_follows(new_page):
    page = new_page(**PHONE)
    page.goto("/checks")
    retype(page.locator("[name=speed]"), "45")
    retype(page.get_by_label("Handling"), "4e")
    expect(page.locator("#problem")).to_have_text("Handling: give a whole number from 0 to 99.")
    page.keyboard.press("Backspace")
    page.locator('[data-face="6"]').click()
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("It slows from 45 to 22 mph, slides 2 spaces, and stops.")
    page.get_by_role("button", name="Take back a die").click()
    expect(page.locator(".taken-back")).to_contain_text("Took back the 6")

    page.get_by_role("link", name="Stand", exact=True).click()
    page.reload()
    page.go_back()
    expect(page.locator("[name=speed]")).to_have_value("45")
    page.get_by_role("button", name="Redo").click()
    expect(verdict).to_contain_text("from 45 to 22 mph")
