"""A newcomer with a phone, who does only what the cards say."""

from playwright.sync_api import expect
from table.player import Player

PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce"}


def do_as_the_card_says(player):
    """Press what it names, and check that this is also what it points at."""
    page = player.page
    control = page.locator("[data-coached]")
    expect(control).to_be_in_viewport()
    name = page.locator("#lesson .prompt b").inner_text()
    if name == "the blue ring":
        ring = control.bounding_box()
        return page.mouse.click(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    assert "".join(control.text_content().split()) == "".join(name.split())
    if control.get_attribute("id") == "go":
        return player.change(lambda: control.press("Enter"))
    return control.press("Space")


def test_the_first_lesson_is_finished_in_spite_of_a_reload_and_a_defeat(new_page, own_server):
    page = new_page(own_server, **PHONE)
    page.goto("/")
    expect(page.locator("#lessons li")).to_have_count(5)
    page.get_by_role("button", name="Learn to play").click()
    page.wait_for_url("**/battles/*")
    player, card = Player(page, page.url), page.locator("#lesson")
    do_as_the_card_says(player)
    expect(card).to_contain_text("Speed up")
    page.reload()
    expect(card).to_contain_text("Speed up")

    player.button("Concede").click()
    page.get_by_role("dialog").get_by_role("button", name="Concede").press("Enter")
    player.button("Go back").press("Enter")
    expect(card).to_contain_text("Speed up")
    player.button("Set it up for me").press("Enter")
    expect(player.go).to_have_text("Speed up to 30 mph")

    for _ in range(20):
        page.wait_for_selector("[data-coached], #lesson .finished")
        if page.locator("#lesson .finished").count():
            break
        do_as_the_card_says(player)
    player.button("Next: Step over and take cover").press("Enter")
    expect(card).to_contain_text("Lesson 2")

    page.goto("/")
    expect(player.button("Continue lesson 2")).to_be_visible()
    expect(page.locator("#lessons summary")).to_contain_text("1 of 5 finished")
    expect(page.locator("#battles")).to_contain_text("None in progress")
    expect(page.locator("#finished")).to_be_hidden()
