from playwright.sync_api import expect
from table.player import staged, unit

CAR = unit("stock-offensive-6", 140, 60, 270, 30, name="Bulldog")


def test_the_ghost_shows_who_can_fire_on_it_and_a_hover_shows_an_enemys_reach(server, sit):
    low = {"kind": "wall", "at": [68, 60], "height-ft": 4}
    walker = unit("standard-hfv", 60, 60, 90, 40, name="Strider")
    player = sit(staged(server, [walker], [CAR], terrain=[low])).previewed()
    page = player.page
    expect(page.locator("#order-of-play button")).to_have_text(["Strider12", "Bulldog12"])
    expect(player.forecast).to_contain_text("Steps over the wall")
    expect(player.forecast).to_contain_text("Bulldog can fire on it there: about 2.9 damage")
    expect(page.locator(".threat")).to_have_count(1)

    player.counter(1).hover()
    expect(page.locator("#inspected")).to_contain_text("Bulldog moves in phases 1 and 2")
    expect(page.locator(".reach .in-arc polygon")).to_have_count(1)
    page.mouse.move(0, 0)
    expect(page.locator("#inspected")).to_be_empty()

    for _ in range(6):
        page.keyboard.press("d")
    expect(player.odds("Falls")).to_contain_text("11%")
    expect(player.forecast).to_contain_text("No enemy can fire on it there")
    expect(page.locator(".threat")).to_have_count(0)


def test_while_it_slides_a_player_is_told_why_and_can_tap_an_enemy(server, sit):
    walker = unit("standard-hfv", 60, 60, 90, 22, name="Strider")
    url = staged(server, [walker], [CAR], change={"posture": "fallen", "slides": 2})
    server.api.put(f"{url}/players", json={"players": {"Them": "remote"}}).raise_for_status()
    player = sit(url, viewport={"width": 390, "height": 844}, has_touch=True)
    page = player.page
    expect(page.locator("#sidelined")).to_have_text(
        "Strider is down, and slides 2 more spaces. It can try to stand in turn 2, phase 1."
    )
    player.counter(1).tap()
    expect(page.locator("#inspected")).to_contain_text("next in this phase")
    page.keyboard.press("Escape")
    expect(page.locator("#inspected")).to_be_empty()
    page.locator("#order-of-play button").first.press("Enter")
    expect(page.locator(".reach .place-to-come")).to_have_count(1)
