"""Every chance on the table is that of the order as it is drafted."""

import pytest
from playwright.sync_api import expect
from table.player import staged, unit

pytestmark = pytest.mark.browser


def expect_everywhere(player, chance):
    """On the target's tag, the weapon's chip, the target's chip and in the forecast."""
    page = player.page
    expect(player.odds("Hits").locator("b")).to_have_text(chance)
    expect(page.locator(".chance.chosen")).to_have_text(chance)
    expect(page.locator(".chips [aria-pressed=true] em")).to_have_text([chance, chance])


@pytest.mark.every_browser
def test_aiming_takes_one_off_every_figure_for_that_target(server, sit):
    theirs = [unit("picket", 196, 40, name="Near"), unit("picket", 206, 60, name="Far")]
    ours, table = [unit("picket", 20, 40, speed=20)], {"width": 220, "depth": 120}
    player = sit(staged(server, ours, theirs, table=table)).ready()  # only the laser reaches
    shot = player.page.get_by_role("group", name="The shot")
    expect_everywhere(player, "50%")  # a 6 at long range, with the laser's +2

    player.page.get_by_label("Aim").select_option("left-leg")
    expect(shot).to_contain_text("Heavy laser at Near, left leg")
    expect(shot).to_contain_text("+2 accuracy, \N{MINUS SIGN}1 aimed shot")
    expect_everywhere(player, "33%")
    far = player.page.locator(".chips button", has_text="Far")
    expect(far).to_contain_text("50%")

    far.click()
    expect(shot).not_to_contain_text("aimed")
    expect_everywhere(player, "50%")


def test_an_aim_that_is_not_allowed_shows_no_chance(server, sit):
    ours = [unit("stock-offensive-6", 20, 40, speed=20)]
    player = sit(staged(server, ours, [unit("picket", 48, 40)])).ready().previewed()
    player.page.get_by_label("Aim").select_option("body")
    expect(player.forecast).to_contain_text("can hit only the legs")
    expect(player.page.locator(".chance, .chips em")).to_have_count(0)


def test_a_linked_pair_shows_the_chance_that_either_hits(server, sit):
    guns = [
        {"mount": mount, "weapon": "machine-gun-6mm", "link": "guns"}
        for mount in ("left-arm", "right-arm")
    ]
    twin = {"name": "Twin", "chassis": "light-hfv", "weapons": guns}
    ours = [unit(twin, 44, 40, speed=20)]
    player = sit(staged(server, ours, [unit("renegade", 100, 40)])).ready()
    expect_everywhere(player, "89%")  # each needs a 3, so both miss one time in nine
