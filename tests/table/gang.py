"""Playing the Gang in Roadblock with routes, as a person would, and counting every input."""

from table.player import stock

from hfv import Battle
from hfv.battle.internals import entries_of

PICKET = 0
# The page itself counts, so that nothing that a test does can go uncounted.
COUNTING = """() => {
    window.inputs = 0;
    for (const kind of ["pointerdown", "keydown", "wheel"])
        addEventListener(kind, () => { window.inputs += 1; }, true);
}"""


def roadblock(server, seed):
    return stock(server, "roadblock", seed, players={"Walker": "standard", "Gang": "here"})


def play_the_gang(player, press_on=False):
    """Each unit is lined up on the walker, to take any shot. Returns the number of inputs."""
    page = player.page
    page.evaluate(COUNTING)
    while player.ready().state != "over":
        player.previewed()
        # A press so soon after an animation is taken for a late Skip.
        page.wait_for_selector("#desk:not([data-just-shown])")
        if not page.locator(".plan-question").count():
            _line_up(player, press_on)
        player.press("Enter")
    return page.evaluate("window.inputs")


def _line_up(player, press_on):
    page = player.page
    if page.locator('[data-action="shoot"]:not(.barred)').count():
        page.keyboard.press("g")  # a tap would aim at it
    player.counter(PICKET).click(force=True)
    if player.button("Any shot").get_attribute("aria-pressed") == "false":
        player.button("Any shot").click()
    if press_on and not page.get_by_label("Press on under fire").is_checked():
        page.get_by_label("Press on under fire").click()
    player.previewed()


def who_could_fire_and_who_did(save):
    """The names of the Gang's units, from playing the save's orders again."""
    played = Battle.from_bytes(save)
    battle, could, did = Battle(played.scenario, played.seed), set(), set()
    for entry in entries_of(played)[1:]:
        if battle.side_to_act == "Gang":
            if any(
                each.action == "shoot" and each.target == PICKET for each in battle.legal_orders()
            ):
                could.add(battle.acting.name)
            if entry.order.action == "shoot":
                did.add(battle.acting.name)
        battle.apply(entry.order)
    return could, did
