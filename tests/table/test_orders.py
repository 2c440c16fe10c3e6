"""Putting an order together, and what the page says of it beforehand."""

import pytest
from playwright.sync_api import expect
from table.player import staged, stock, unit

from hfv.battle.choices import FIELDS
from hfv.model.orders import PASS, Order

pytestmark = pytest.mark.browser

FAR = [unit("renegade", 160, 100)]
BOX = [{"name": "box", "at": [26, 40]}]

# Between them, these offer every action that there is.
SITUATIONS = {
    "a walker at rest": {
        "ours": [unit("prizefighter", 20, 40)],
        "theirs": [unit("light-hfv", 29, 41), unit("rifleman", 23, 34)],
        "until": "Prizefighter",
    },
    "a crouching walker": {
        "ours": [unit("cadet", 20, 40)],
        "change": {"posture": "crouched"},
        "cargo": BOX,
        "until": "Cadet",
    },
    "a fallen walker": {
        "ours": [unit("cadet", 20, 40)],
        "change": {"posture": "fallen"},
        "until": "Cadet",
    },
    "a car in traffic": {
        "ours": [unit("stock-offensive-4", 20, 40, speed=30)],
        "theirs": [unit("renegade", 28, 45, speed=10)],
    },
    "a car laying smoke": {
        "ours": [unit("stock-offensive-4", 20, 40, speed=30)],
        "orders": [Order("lock-on", mount="passive"), PASS],
    },
    "a car at a wall": {
        "ours": [unit("renegade", 20, 40, speed=20)],
        "terrain": [{"kind": "wall", "at": [30, 40], "length": 4}],
    },
    "a skidding car with an ejector seat": {
        "ours": [unit("enforcer", 20, 40, speed=30)],
        "change": {"out_of_control": True},
    },
    "a bike": {"ours": [unit("bike", 20, 40, speed=30)]},
    "a bike at rest": {"ours": [unit("bike", 20, 40)], "until": "Bike"},
    "a dead bike": {
        "ours": [unit("bike", 20, 40)],
        "change": {"engine_dead_since": 1},
        "until": "Bike",
    },
    "a pedestrian": {"ours": [unit("rifleman", 20, 40)], "theirs": [unit("light-hfv", 50, 40)]},
}


def set_up(player, order):
    """Work the panel's controls as a player would."""
    page, action = player.page, order["action"]
    page.locator(f'[data-action="{action}"]').click()
    if page.get_by_label("Path").count():
        manoeuvre = order.get("manoeuvre", "turn")
        path = {"turn": "Ahead or turning", "turn-about": "Turn about"}.get(manoeuvre)
        page.get_by_label("Path").select_option(path or f"{manoeuvre.capitalize()} {order['side']}")
    sliders = {"Speed": "mph", "Steer": "degrees", "Heading": "degrees", "Distance": "cm"}
    for name in page.get_by_role("slider").evaluate_all("all => all.map(one => one.ariaLabel)"):
        page.get_by_role("slider", name=name).fill(str(order.get(sliders[name], 0)))
    if action == "walk":
        page.locator(f'[data-key="At-{order.get("target", "none")}"]').click()
    elif "manoeuvre" not in order:
        chips = {"mount": "With", "target": "At", "item": "Item", "side": "To the"}
        chips |= {"side": "Arm"} if action == "punch" else {}
        for field, name in chips.items():
            if field in order:
                page.locator(f'[data-key="{name}-{order[field]}"]').click()
    if page.get_by_label("Aim").count():
        aim = order.get("aim", "")
        page.get_by_label("Aim").select_option(aim)


def test_every_kind_of_order_can_be_given_for_every_kind_of_unit(server, sit):
    reached, player = set(), None
    for name, situation in SITUATIONS.items():
        plan = {"theirs": FAR} | situation
        until = plan.pop("until", "")
        url = staged(server, **plan)
        while (
            until
            not in (battle := server.api.get(url).json())["position"]["units"][
                battle["position"]["acting"]
            ]["name"]
        ):
            body = {"version": battle["version"], "order": {"action": "pass"}}
            server.api.post(f"{url}/orders", json=body).raise_for_status()
        if player:
            player.page.goto(url)
        else:
            player = sit(url)
            player.page.route("**/orders", lambda route: route.fulfill(json={"version": 0}))
        player.ready()
        # The last of each shape, as the first is what the panel starts with.
        shapes = {
            (*each, each["action"], each.get("manoeuvre")): each
            for each in battle["choices"]["orders"]
        }
        for shape, order in shapes.items():
            if shape not in reached:
                set_up(player, order)
                sent = {
                    key: value
                    for key, value in player.order_sent().items()
                    if value or key in order
                }
                assert sent == order, name
                reached.add(shape)
    assert {shape[-2] for shape in reached} == set(FIELDS) - {"deploy", "concede"}  # see test_goals


def test_dragging_the_ghost_turns_and_shows_the_safe_speed_and_the_risk(server, sit):
    player = sit(staged(server, [unit("renegade", 40, 60, speed=60)], FAR)).ready().previewed()
    player.drag((48, 60), (60, 48.5))
    expect(player.go).to_have_text("Turn 30° left")
    expect(player.forecast).to_contain_text("✓ Safe up to 70 mph")  # 100 less the angle

    player.page.mouse.click(*player.pixel(40, 78))
    expect(player.go).to_have_text("Turn 90° right")
    expect(player.forecast).to_contain_text("Safe up to 10 mph. At 60 mph it must make a hazard")
    expect(player.odds("Loses control")).to_be_visible()
    expect(player.page.locator(".ghost")).to_have_attribute(
        "transform", "translate(40 68) rotate(180)"
    )


def test_what_is_in_the_way_is_named_and_the_order_is_held_back(server, sit):
    shed = {"kind": "building", "name": "the shed", "at": [32, 40], "length": 6, "width": 6}
    player = sit(staged(server, [unit("cadet", 20, 40, speed=20)], FAR, terrain=[shed])).ready()
    expect(player.forecast).to_contain_text("The shed is in the way")
    expect(player.go).to_be_disabled()
    expect(player.page.locator(".footprint.danger")).to_be_visible()
    expect(player.choose("ram").forecast).to_contain_text("Runs into the shed")
    expect(player.odds("Collides")).to_contain_text("100%")
    player.page.get_by_text("What it cannot do now").click()
    expect(player.desk).to_contain_text("Crouch: it can crouch only at 0 mph")


def test_a_blocked_unit_is_not_offered_a_shot_and_a_hint_gives_it_a_way_on(server, sit):
    theirs = [unit("renegade", 30, 40, 0)]
    player = sit(staged(server, [unit("cadet", 20, 40, speed=20)], theirs)).ready().previewed()
    expect(player.desk).to_contain_text("The way ahead is blocked")
    expect(player.choose("shoot").page.locator(".caption.chance")).to_have_count(0)

    suggested = server.api.get(f"{player.url}/suggestion").json()["order"]
    player.page.keyboard.press("h")
    expect(player.go).to_be_enabled()
    assert server.api.get(player.url).json()["version"] == 1
    assert player.order_sent() == suggested


def test_leaving_the_table_is_spelt_out(server, sit):
    player = sit(staged(server, [unit("light-hfv", 5, 40, 270, 20)], FAR)).ready()
    expect(player.forecast).to_contain_text("Leaves the table by the west edge, and is lost")
    expect(player.go).to_have_text("Leave the table")


def test_a_shot_shows_its_arc_and_odds_or_why_there_is_none(server, sit):
    theirs = [unit("renegade", 100, 40, name="Ahead"), unit("renegade", 20, 40, name="Behind")]
    player = sit(staged(server, [unit("cadet", 44, 40, speed=20)], theirs)).ready()
    # Range 5 with accuracy +2 needs a 3, and aiming is not for cars.
    expect(player.odds("Hits")).to_contain_text("67%")
    expect(player.page.locator(".caption.chance")).to_have_text("67%")
    expect(player.page.locator(".arc.chosen")).to_have_count(1)
    expect(player.page.get_by_label("Aim")).to_have_count(0)

    player.counter(2).click()
    expect(player.forecast).to_contain_text("The target is outside the weapon's arc")
    expect(player.go).to_be_disabled()


def test_the_sheet_shows_damage_and_the_log_links_to_the_rules(server, sit):
    hurt = {"points": 20, "locked_arms": ("left",)}
    player = sit(staged(server, [unit("cadet", 20, 40, speed=20)], FAR, change=hurt)).ready()
    player.choose("turn").give()
    player.log.get_by_role("button", name="in turn 1").click()
    line = player.log.locator(".log-line", has_text="Turns 15° right")
    expect(line.locator(".tag.ruling")).to_be_visible()
    with player.page.expect_popup() as opened:
        line.get_by_role("link").click()
    expect(opened.value.locator("#turn")).to_be_in_viewport()

    player.page.bring_to_front()
    player.counter(0).click()
    sheet = player.tab("Units").get_by_label("Record sheet of Cadet")
    expect(sheet.get_by_label("20 of 36 points; increments at 27, 18, 9")).to_be_visible()
    expect(sheet.locator(".useless")).to_have_attribute("data-part", "left-arm")
    expect(sheet.locator(".unusable")).to_contain_text("6mm machine gun")


def test_sides_and_states_are_told_apart_without_colour(server, sit):
    url = stock(server, "roadblock")
    page = sit(url).ready().page
    emblems = page.locator("#about .badge").evaluate_all("all => all.map(one => one.ariaLabel)")
    assert len(set(emblems)) == 2
    expect(page.locator(".layer-things title", has_text="or a dummy, face down")).not_to_have_count(
        0
    )
    expect(page.locator(".layer-things title", has_text="mines")).to_have_count(0)

    page.goto(staged(server, [unit("cadet", 20, 40)], FAR, change={"posture": "fallen"}))
    expect(page.locator('.name-tag[data-unit="0"]')).to_contain_text("FALLEN")


def test_a_blocked_unit_can_ask_why_it_may_not_ram(server, sit):
    ours, theirs = [unit("renegade", 20, 40, speed=80)], [unit("cadet", 32, 40, 270, 20)]
    player = sit(staged(server, ours, theirs)).ready()
    expect(player.forecast).to_contain_text("manoeuvre, or ram it")
    expect(player.choose("ram").forecast).to_contain_text("only if no manoeuvre avoids it")


def test_a_walker_at_rest_is_not_set_to_walk_into_what_is_in_front_of_it(sit, server):
    wall = {"kind": "wall", "at": [30, 40], "length": 4, "height-ft": 20}
    passing = [unit("renegade", 160, 100, heading=270, speed=20)]
    url = staged(server, [unit("cadet", 20, 40)], passing, orders=[PASS], terrain=[wall])
    player = sit(url).previewed()
    expect(player.go).to_have_text("Fire at Renegade")  # round the end of the wall
    player.choose("move-off")
    expect(player.forecast).to_contain_text("Runs into")
    assert player.order_sent()["action"] == "move-off"
