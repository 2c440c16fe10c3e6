"""An evening with a friend, in a network namespace, so that nothing outside can come in."""

import re

import pytest
from own_network import ADDRESS, run_in_own_network
from playwright.sync_api import expect
from server_tools import NASTY
from table.player import Player, stock

pytestmark = pytest.mark.browser


def test_a_friend_is_invited_deploys_talks_concedes_and_follows_the_rematch(request, tmp_path):
    if request.config.getoption("--server-host") != ADDRESS:
        run_in_own_network(request.config, tmp_path, request.node.nodeid)
        return
    server, new_page = map(request.getfixturevalue, ("own_server", "new_page"))
    url = stock(server, "duel", deploy=True)
    owner = Player(new_page(server, reduced_motion="reduce"), url).ready()
    owner.button("Invite a friend").click()
    dialog = owner.page.get_by_role("dialog")
    expect(dialog.get_by_alt_text("Secret link for Blue, as a QR code")).to_be_visible()
    link = dialog.get_by_label("Secret link for Blue").input_value()
    assert link.startswith(f"http://{ADDRESS}:")

    phone = new_page(server, reduced_motion="reduce", viewport={"width": 390, "height": 844})
    phone.allowed_errors.append("net::ERR_")
    friend = Player(phone, link)
    expect(dialog).to_contain_text("Your friend has joined")
    owner.button("Back to the table").click()
    owner.go.click()
    friend.ready().page.keyboard.press("a")
    expect(friend.previewed().go).to_have_text("Deploy here")
    friend.go.click()
    expect(owner.page.locator("#clock")).to_contain_text("Turn 1")

    friend.button("Chat").click()
    phone.get_by_label("Your message").click()
    phone.keyboard.type(f"{NASTY}\n")
    expect(owner.page.locator("#toasts")).to_contain_text(f"Blue: {NASTY}")
    expect(owner.page.locator("#chat-tab .unread")).to_have_text("1")
    expect(owner.tab("Chat")).to_contain_text(NASTY)
    expect(owner.page.locator(".unread")).to_have_count(0)

    friend.button("Concede").click()
    phone.get_by_role("dialog").get_by_role("button", name="Concede").press("Enter")
    owner.button("Play again").click()
    phone.get_by_role("link", name="Join the rematch").click()
    owner.page.wait_for_url(re.compile(f"^(?!.*{url})"))
    phone.goto(link)
    assert phone.url.partition("?")[0].endswith(owner.page.url.rpartition("/")[2])
    expect(phone.locator("#goal")).to_contain_text("Blue")

    owner.button("Friends").click()
    dialog.get_by_role("button", name="Shut them out").click()
    expect(phone.locator("#trouble")).to_contain_text("cannot be reached")
    dialog.get_by_role("button", name="Let in other devices").press("Enter")
    expect(phone.locator("#trouble")).to_be_hidden()
