"""The log's plain lines, and the debrief."""

import pytest
from harness import arena, do, place
from playwright.sync_api import expect
from server_tools import NASTY, hosted

pytestmark = pytest.mark.browser

KILL = f"Picket's chain gun wrecks {NASTY}"


def test_from_a_kill_to_its_dice_the_debrief_the_replay_and_a_saved_page(server, sit, tmp_path):
    gun = {"left-shoulder": "chain-gun"}
    picket = place("standard-hfv", 200, 200, speed=20, weapons=gun, name="Picket")
    battle = arena([picket], [place("renegade", 200, 150, name=NASTY, armour=3, points=4)])
    do(battle, "shoot", 5, 2, 4, mount="left-shoulder", target=1)
    player = sit(f"/battles/{hosted(server.http, battle).id}")
    page, log = player.page, player.log

    roll, move = log.get_by_text("To hit: rolled 5"), log.get_by_text("Advances 8 cm")
    expect(log.locator("summary").first).to_have_text(KILL)
    expect(roll).to_be_hidden()
    expect(move).to_be_hidden()
    log.locator("summary").first.press("Enter")
    expect(roll).to_be_visible()
    log.get_by_role("button", name="1 move").press("Enter")
    expect(move).to_be_visible()

    player.button("Debrief").click()
    debrief = page.get_by_role("dialog", name="Debrief")
    expect(debrief).to_contain_text(f"Took out {NASTY}. Hit with its one shot. Went 8 cm.")
    debrief.get_by_role("button", name=KILL).press("Enter")
    expect(player.desk).to_contain_text("Step 2 of 2")
    expect(page.locator("#ticker li").first).to_have_text(KILL)
    player.button("Back to the debrief").press("Enter")

    with page.expect_download() as download:
        player.button("Save as a page").press("Enter")
    download.value.save_as(saved := tmp_path / "debrief.html")
    assert "<script" not in saved.read_text("utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(saved.as_uri())
    page.get_by_role("link", name=KILL).click()
    expect(page.locator(":target").get_by_text("To hit: rolled 5")).to_be_visible()
    expect(page.get_by_role("img", name="the path of each unit")).to_be_visible()
    expect(page.locator("img, a:not([href^='#'])")).to_have_count(0)
    assert [url for url in requests if "since=" not in url] == [saved.as_uri()]
