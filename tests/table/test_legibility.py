"""Units can be told apart, and what matters is on the screen, whatever its size."""

from itertools import combinations

import pytest
from playwright.sync_api import expect
from server_tools import start
from table.player import staged, stock, unit

pytestmark = pytest.mark.browser

# Tags are placed just before a frame is drawn.
RECTS = """async all => {
    await new Promise(requestAnimationFrame);
    return all.filter(one => getComputedStyle(one).visibility === "visible")
        .map(one => one.getBoundingClientRect().toJSON());
}"""
SHOWS_ITS_END = """element => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    let last;
    while (texts.nextNode()) if (texts.currentNode.data.trim()) last = texts.currentNode;
    range.setStart(last, last.length - 1);
    range.setEnd(last, last.length);
    const end = range.getBoundingClientRect(), room = element.getBoundingClientRect();
    return end.right <= Math.min(room.right, innerWidth) + 1 && end.bottom <= room.bottom + 1;
}"""


def size(width, height):
    return {"viewport": {"width": width, "height": height}}


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


def expect_uncovered(part):
    expect(part).to_be_in_viewport(ratio=0.99)
    assert part.evaluate("""element => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every(
            y => element.contains(document.elementFromPoint((left + right) / 2, y)));
    }""")


def test_the_number_that_tells_twins_apart_is_never_cut_off(server, sit):
    ours = [unit("stock-offensive-6", 30, y, speed=mph) for y, mph in ((30, 10), (60, 20))]
    player = sit(staged(server, ours, [unit("cadet", 90, 45)]), **size(360, 740)).ready()
    page = player.page
    expect(page.locator(".name-tag .name")).to_contain_text(["Renegade 1", "Renegade 2", "Cadet"])
    player.tab("Units")
    for part in ("#next", "#desk h2", ".sheet h3", ".roster button > span:first-child >> nth=1"):
        expect(page.locator(part)).to_contain_text("Renegade (offensive 6) 2")
        assert page.locator(part).evaluate(SHOWS_ITS_END), part


def test_short_names_stay_different(page):
    page.goto("/rules")
    shorten = "async names => (await import('/static/table/unit_names.js')).shortNames(names)"
    for names, short in {
        ("Renegade (offensive 6) 2", "Renegade 2"): ["Renegade (offen… 2", "Renegade 2"],
        ("The very long-winded one 12", "Wasp"): ["The very long-… 12", "Wasp"],
        ("Interceptor (offensive 4) 1", "Interceptor (defensive 4) 1"): [
            "Interceptor (of… 1",
            "Interceptor (de… 1",
        ],
        ("Walker of the line, red", "Walker of the line, rust"): [
            "Walker of the… red",
            "Walker of th… rust",
        ],
    }.items():
        assert page.evaluate(shorten, list(names)) == short


@pytest.mark.every_browser
def test_no_tag_covers_a_unit_or_another_tag(server, sit):
    player = sit(stock(server, "roadblock")).ready().previewed()
    page = player.page
    for _ in range(3):
        page.keyboard.press("0")
        tags = page.locator(".name-tag .label").evaluate_all(RECTS)
        counters = page.locator(".counter > g:last-child").evaluate_all(RECTS)
        assert len(tags) == 6
        assert not [pair for pair in combinations(tags, 2) if overlap(*pair)]
        assert not [(tag, unit) for tag in tags for unit in counters if overlap(tag, unit)]
        player.press("Enter").previewed()


@pytest.mark.parametrize("screen", [(390, 740), (360, 600), (844, 390), (568, 320)])
def test_a_phone_shows_the_shot_and_the_whole_big_button(server, sit, screen):
    ours = [unit("picket", 14, 60, speed=30)]
    theirs = [unit("stock-offensive-4", 170, 60, 270, 20, name="Thumper")]
    player = sit(staged(server, ours, theirs), **size(*screen)).ready()
    page = player.page
    shot = page.get_by_role("group", name="The shot")
    expect(player.odds("Hits")).to_be_visible()
    expect(shot).to_contain_text("Heavy laser at Thumper")
    for part in (shot, player.odds("Hits"), player.go, page.locator("[data-action=shoot]")):
        expect_uncovered(part)
    expect(player.counter(0)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    player.button("Change").click()
    expect_uncovered(page.locator(".guns [aria-pressed=true]"))


@pytest.mark.parametrize("screen", [(390, 844), (360, 600)])
def test_a_unit_at_the_north_edge_starts_clear_of_the_zoom_buttons(server, sit, screen):
    player = sit(stock(server, "three-claims"), **size(*screen)).ready()
    player.page.wait_for_function(
        """([unit, tools]) => unit.getBoundingClientRect().top
            >= tools.getBoundingClientRect().bottom""",
        arg=[player.counter(0).element_handle(), player.page.query_selector(".board-tools")],
    )
    expect(player.counter(0)).to_be_in_viewport(ratio=0.99)


def test_a_long_forecast_leaves_the_big_button_on_a_small_screen(server, sit):
    ours, theirs = [unit("renegade", 20, 40, speed=40)], [unit("cadet", 32, 40, 90, 10)]
    player = sit(staged(server, ours, theirs), **size(360, 600)).ready().choose("ram")
    expect(player.odds("Collides")).to_be_attached()
    for screen in ((360, 600), (844, 390)):
        player.page.set_viewport_size(size(*screen)["viewport"])
        player.page.evaluate("scrollTo(0, 0)")
        expect_uncovered(player.go)


def test_zooming_and_steering_take_every_press_of_a_run(server, sit):
    player = sit(stock(server)).ready().choose("turn")
    player.button("Steer 15° right").dblclick()
    expect(player.go).to_have_text("Turn 45° right")
    width = player.view()[2]
    player.button("Zoom in").dblclick()
    assert player.view()[2] == pytest.approx(width / 1.4**2)


def test_the_battles_buttons_leave_room_for_every_link_of_the_site(server, sit):
    chair = start(server.http, "duel", players={"Blue": "here", "Red": "here"})
    page = sit(f"/battles/{chair.id}", **size(1280, 800)).page
    expect(page.locator("#invite")).to_be_visible()
    expect(page.locator(".site nav a").last).to_be_in_viewport(ratio=0.99)
