"""The quick battle's goals and terms, and its trial battles."""

import re
import time
import tomllib
from pathlib import Path

import pytest
from garage.tools import retype
from playwright.sync_api import expect
from server_tools import upload

from hfv.battle.scenario import load_scenario

EVERY_KEY = Path(__file__).parents[1] / "samples" / "scenario-2-goals.toml"
# Nobody can move far or shoot, so the side that the scenario names always wins.
STAND_OFF = """
name = "Stand-off"
turn-limit = 1
at-turn-limit = "Red"
[[sides]]
name = "Red"
units = [{ name = "Ann", design = "civilian", at = [80, 60] }]
[[sides]]
name = "Blue"
units = [{ name = "Bob", design = "civilian", at = [110, 60] }]
"""


def stored(server, text):
    return server.api.post("/scenarios", json={"file": upload(text)}).json()["id"]


def draft_of(server, text):
    return server.api.get(f"/scenarios/{stored(server, text)}/draft").json()


def ended(server, run):
    while run["state"] == "running":
        time.sleep(0.05)
        run = server.api.get(f"/trials/{run['id']}").json()
    return run


def test_new_trials_drop_the_old_and_a_teams_wins_count_together(server):
    stale = server.api.post("/trials/generate", json={"seed": 1}).json()
    ally = '[[sides]]\nname = "Pink"\nteam = "Red"\nunits = [{ design = "civilian", at = [9, 9] }]'
    draft = draft_of(server, STAND_OFF + ally)
    run = ended(server, server.api.post("/trials/measure", json={"draft": draft}).json())
    assert run["result"]["chances"] == {
        "battles": 200,
        "teams": [{"sides": [0, 2], "wins": 200}, {"sides": [1], "wins": 0}],
        "draws": 0,
    }
    assert (ended(server, stale)["state"], ended(server, stale)["result"]) == ("dropped", None)


def test_trials_refuse_what_is_over_their_limits(server):
    draft = draft_of(server, STAND_OFF)
    refusal = server.api.post("/trials/balance", json={"draft": draft, "chance": 100})
    assert (refusal.status_code, refusal.json()["field"]) == (400, "chance")
    units = draft["plan"]["sides"][1]["units"]
    units += [units[0] | {"name": f"Bob {n}", "at": [4 + 4 * n, 9]} for n in range(39)]
    refusal = server.api.post("/trials/measure", json={"draft": draft})
    assert "up to 40 units, and this has 41" in refusal.json()["error"]
    assert server.api.get("/trials/none").status_code == 404


def step(page, name):
    page.get_by_role("tab", name=name).press("Enter")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).press("Enter")


def enter(field, text):
    retype(field, text)
    field.page.keyboard.press("Tab")


def saved_file(page, server, id):
    page.locator("#save").press("Enter")
    expect(page.locator("#status")).to_have_text("Saved.")
    return server.api.get(f"/scenarios/{id}/file").text


def drag(page, thing, start, end):
    """Between two points of the table, after a tap that chooses the thing."""
    to_screen = """([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(
            document.querySelector("#board .layer-things").getScreenCTM());
        return [point.x, point.y] }"""
    page.mouse.click(*page.evaluate(to_screen, thing))
    page.mouse.move(*page.evaluate(to_screen, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(to_screen, end), steps=3)
    page.mouse.up()


@pytest.mark.browser
def test_every_key_outlasts_the_editor_and_names_follow_their_things(page, server, tmp_path):
    loosely = EVERY_KEY.read_text(encoding="utf-8").replace('["the depot"]', '["The-Depot"]')
    id = stored(server, loosely.replace('target = "Tanker"', 'target = "tanker"'))
    page.goto(f"/quick?scenario={id}")
    step(page, "Terms")
    expect(page.get_by_label("Briefing").first).to_have_value("Get one truck off the east edge.")
    for turns in "13", "12":
        enter(page.get_by_label("Turn limit"), turns)
    page.locator("#save").press("Enter")
    expect(page.locator("#toasts")).to_contain_text("is saved")
    (tmp_path / "copy.toml").write_text(server.api.get(f"/scenarios/{id}/file").text)
    assert load_scenario(tmp_path / "copy.toml").plan == load_scenario(EVERY_KEY).plan

    inspector = page.locator("#inspector")
    step(page, "Map")
    page.locator(".things button", has_text="The depot").press("Enter")
    enter(inspector.get_by_label("Name"), "the silo")
    page.get_by_label("Remove the medical stores").press("Enter")
    expect(page.locator("#toasts")).to_contain_text("Walker loses its second aim")
    step(page, "Forces")
    page.locator(".things button", has_text="Tanker").press("Enter")
    enter(inspector.get_by_label("Name"), "Bowser")
    press(inspector, "Copy")
    enter(inspector.get_by_label("From north"), "20")
    step(page, "Terms")
    press(page.get_by_role("group", name="Squatters"), "Remove this side")
    plan = tomllib.loads(saved_file(page, server, id))
    hauliers, walker, raiders, wreckers, _ = plan["sides"]
    assert walker["structures"] == wreckers["structures"] == ["the silo"]
    assert walker["aims"] == [{"aim": "no-fall"}]
    assert raiders["aims"] == [{"aim": "take-out", "target": "Bowser"}]
    assert [unit["name"] for unit in hauliers["units"]] == ["Bowser", "Van", "Bowser 2"]
    assert "points-to-win" not in plan


@pytest.mark.browser
def test_each_goal_brings_what_it_needs_and_the_new_terms_are_saved(page, server):
    id = stored(server, STAND_OFF.replace("Stand-off", "Terms").replace("civilian", "rocketeer", 1))
    page.goto(f"/quick?scenario={id}")
    page.get_by_label("Look").select_option("Marsh")
    step(page, "Forces")
    page.get_by_label("Design for Blue").select_option("truck")
    page.get_by_label("Add to Blue").press("Enter")
    page.get_by_label("Starts").select_option("Later, by the east edge")
    drag(page, (176, 60), (176, 60), (140, 117))
    step(page, "Terms")
    red, blue = (page.get_by_role("group", name=name) for name in ("Red", "Blue"))
    blue.get_by_label("Goal").select_option("Escort a convoy")
    blue.get_by_label("Bob").uncheck()
    for goal in "Stop them leaving", "Destroy a structure", "Survive", "Hold ground":
        with page.expect_response("**/drafts?allow_unknown=true") as verdict:
            red.get_by_label("Goal").select_option(goal)
        assert verdict.value.json()["problem"] == ""
    enter(page.get_by_label("Points to win"), "1")
    red.locator("summary").press("Enter")
    enter(red.get_by_label("Briefing"), "Hold <b>on</b>")
    press(red, "Add a second aim")
    red.get_by_label("Second aim 1").select_option("Take out")
    red.get_by_label("Home edge").select_option("West")
    enter(red.get_by_label("Runs after"), "50")
    red.get_by_label("deployment zone").check()
    page.evaluate("scrollTo(0, 0)")
    drag(page, (14, 30), (24, 116), (40, 100))

    plan = tomllib.loads(saved_file(page, server, id))
    assert (plan["look"], plan["points-to-win"], len(plan["zones"])) == ("marsh", 1, 1)
    ours, theirs = plan["sides"]
    assert {key: ours[key] for key in ours.keys() - {"units"}} == {
        "name": "Red",
        "briefing": "Hold <b>on</b>",
        "goal": "hold",
        "aims": [{"aim": "take-out", "target": "Bob"}],
        "home": "west",
        "runs-at": 50,
        "deploy-in": [[4, 4], [40, 100]],
    }
    assert (theirs["goal"], theirs["exit"]) == ("escort", "west")
    truck = theirs["units"][1]
    assert [truck[key] for key in ("convoy", "arrives", "edge")] == [True, 1, "south"]
    assert truck["at"] == [140, 117]


@pytest.mark.browser
def test_the_chances_follow_the_draft_and_balancing_can_be_put_back(page, server):
    page.goto(f"/quick?scenario={stored(server, STAND_OFF)}")
    chances = page.locator("#chances")
    expect(chances).to_contain_text(re.compile(r"Red\s+100%.*Bots' results in 200 battles"))
    step(page, "Terms")
    page.get_by_label("At the limit").select_option("A draw")
    expect(chances).to_contain_text("100% drawn")

    # The search itself is tested apart. Here its answer is a draft that is known.
    balanced = draft_of(server, STAND_OFF.replace("Bob", "Bill"))
    measured = {"battles": 10, "teams": [{"sides": [0], "wins": 7}], "draws": 3}
    result = {"draft": balanced, "chances": measured, "far": False, "changes": ["Bill comes."]}
    page.route("**/trials/balance", lambda r: r.fulfill(json={"state": "done", "result": result}))
    page.get_by_label("How often").select_option("70%")
    with page.expect_request("**/trials/balance") as asked:
        press(page, "Balance this")
    assert asked.value.post_data_json["chance"] == 70
    expect(chances).to_contain_text(re.compile(r"Red\s+70%.*Bill comes"))
    expect(page.locator("#board")).to_contain_text("Bill")
    press(page, "Put it back")
    expect(page.locator("#board")).to_contain_text("Bob")
    expect(chances).to_contain_text("100% drawn")


@pytest.mark.browser
def test_a_change_stops_a_surprise_and_one_left_alone_can_be_played_or_undone(page):
    page.goto("/quick")
    expect(page.locator("#surprise")).to_be_enabled()
    held = []
    page.route("**/trials/generate", lambda route: held.append(route), times=1)
    with page.expect_request("**/trials/generate"):
        page.locator("#surprise").press("Enter")
    expect(page.locator("#chances progress")).to_be_visible()
    press(page, "Wall")
    expect(page.locator("#toasts")).to_contain_text("the trials have stopped")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        held[0].continue_()
    expect(page.locator(".things li")).to_have_count(1)

    page.locator("#undo").press("Enter")
    # One unarmed man and no hope make for short battles.
    wanted = {"seed": 1, "designs": [{"name": "Hiker", "chassis": "civilian"}], "chance": 1}
    page.route("**/trials/generate", lambda route: route.continue_(post_data=wanted))
    page.locator("#surprise").press("Enter")
    expect(page.locator("#chances")).to_contain_text("from seed 1.", timeout=120_000)
    expect(page.locator("#verdict")).to_have_text("Ready to play.")
    expect(page.locator("#board")).to_contain_text("Hiker")
    page.locator("#undo").press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Red needs a unit")


@pytest.mark.browser
def test_a_design_that_the_skill_cap_holds_down_is_said_to_be(page, server):
    ace = {"name": "Ace", "chassis": "bike", "skill": 6}
    id = server.api.post("/designs", json={"design": ace}).json()["id"]
    page.goto(f"/quick?design={id}")
    expect(page.locator("#toasts")).to_contain_text("skill 6, but the skill cap holds it to 4")
    expect(page.locator(".things .cost")).to_contain_text("skill 4")
