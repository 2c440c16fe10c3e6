"""The animation, the call-out of a critical, and the sounds."""

import msgspec
import pytest
from playwright.sync_api import expect
from random_play import generated_scenario
from table.player import staged, unit
from table.test_gestures_and_undo import ANIMATED, HIDEABLE, duel, url_of

from hfv.battle.battle import Battle
from hfv.bots.roster import make_bot
from hfv.catalogue.rulebook import load_rulebook

pytestmark = pytest.mark.browser

LOCATING = ("kind", "rule", "unit_id", "facts", "cause")
# The page's animations stand still until `advance` moves them on.
STOP_THE_CLOCK = """() => {
  let now = performance.now();
  performance.now = () => now;
  window.advance = (milliseconds) => { now += milliseconds; };
}"""
# Keeps the pitch at which each tone starts.
LISTEN = """
window.heard = [];
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value > 20) heard.push(value);
  return setValueAtTime.call(this, value, time);
};
"""


def in_module(page, path, function, argument=None):
    """Call a function in the page, with one of the table's modules."""
    page.goto("/rules")
    script = f"async (given) => ({function})(await import('/static/table/{path}'), given)"
    return page.evaluate(script, msgspec.to_builtins(argument))


def test_plain_moves_are_made_together_and_a_walker_strides(server, sit):
    chair = duel(server, "rolled")
    player = sit(url_of(chair), **ANIMATED).ready()
    page, leg = player.page, player.counter(0).locator(".left-leg")
    page.evaluate(STOP_THE_CLOCK)
    chair.order("pass")
    expect(page.locator(".counter.moving")).to_have_count(1)
    chair.order("pass")
    page.evaluate("advance(150)")
    expect(page.locator(".counter.moving")).to_have_count(2)
    expect(leg).not_to_have_css("transform", "none")

    page.evaluate("setInterval(advance, 10, 500)")
    expect(page.locator(".counter.moving")).to_have_count(0)
    expect(leg).to_have_css("transform", "none")
    player.expect_at(0, 108, 200, 90)
    player.expect_at(1, 132, 200, 270)


def test_a_critical_is_called_out_with_no_motion_when_less_is_asked_for(server, sit):
    chair = duel(server)
    player = sit(url_of(chair)).ready()
    page = player.page
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so that the card stays, and so would any effect
    chair.order("shoot", mount="right-arm", target=1, aim="right-leg")
    chair.do("/dice", faces=[6, 6, 6])  # a hit, a critical, and the leg is destroyed
    card = page.locator("#critical")
    expect(card.locator("h3")).to_have_text("Leg destroyed")
    expect(card.locator(".just-struck")).to_have_attribute("data-part", "right-leg")
    expect(page.locator(".layer-fires .puff").first).to_have_css("animation-name", "none")
    expect(page.locator(".layer-effects > *, .layer-words > *")).to_have_count(0)
    page.clock.fast_forward(5000)
    expect(card).to_be_hidden()


def test_a_crowd_is_drawn_as_pictures_that_can_be_tapped(server, sit):
    places = [(x, y) for x in range(100, 175, 12) for y in range(20, 90, 12)]
    theirs = [unit("picket", x, y, name=f"At {x} {y}") for x, y in places]
    url = staged(server, [unit("picket", 20, 60, speed=20)], theirs)
    player = sit(url).ready()
    expect(player.counter(0).locator(".torso")).to_be_attached()  # it is to act, so it can move
    expect(player.page.locator(".counter image")).to_have_count(len(places))
    player.counter(1).click(force=True)
    expect(player.page.locator("#units h3")).to_contain_text("At 100 20")


def test_the_call_out_finds_the_location_that_the_record_sheet_has(page):
    logs, on_the_sheets = [], []
    for seed in range(25):
        battle = Battle(generated_scenario(seed), seed)
        battle.play({side: make_bot("standard") for side in battle.scenario.sides})
        for hfv in battle.view().units:
            if hfv.kind == "hfv" and hfv.criticals:
                log = [{name: getattr(event, name) for name in LOCATING} for event in battle.events]
                logs.append([hfv.id, log])
                on_the_sheets.append([where for where, _ in hfv.criticals])
    found = in_module(
        page,
        "animation/causes.js",
        """({ Causes, isRollFor }, logs) => JSON.parse(logs).map(([id, log]) => {
          const causes = new Causes();
          return log.flatMap((event) => {
            causes.note(event);
            const struck = event.unit_id === id && isRollFor(event, "critical");
            return struck ? [causes.locationOf(event)] : [];
          });
        })""",
        msgspec.json.encode(logs).decode(),
    )
    assert len({where for each in on_the_sheets for where in each}) == 5
    assert found == on_the_sheets


def test_a_shot_takes_its_look_from_the_figures_of_its_weapon(page):
    kinds = {
        "heavy-laser": "beam",
        "missile-pod": "missile",
        "rpg": "rocket",
        "cannon-75mm": "shell",
        "machine-gun-6mm": "burst",
        "chain-gun": "burst",
    }
    weapons = load_rulebook(None).weapons
    nameless = [msgspec.structs.asdict(weapons[id]) | {"id": "", "name": ""} for id in kinds]
    looks = in_module(page, "animation/shots.js", "({ lookOf }, all) => all.map(lookOf)", nameless)
    assert [look["kind"] for look in looks] == [*kinds.values()]
    light, heavy = looks[-2:]
    assert light["power"] < heavy["power"] and light["rounds"] < heavy["rounds"]


def test_every_sound_can_be_heard_and_dies_away(page):
    levels = in_module(
        page,
        "sound_recipes.js",
        """({ RECIPES, synthesise }) => Promise.all(Object.keys(RECIPES).map(async (name) => {
          const context = new OfflineAudioContext(1, 32000, 16000);
          synthesise(RECIPES[name](1), context.destination);
          const samples = (await context.startRendering()).getChannelData(0).map(Math.abs);
          return [name, Math.max(...samples), Math.max(...samples.slice(-1000))];
        }))""",
    )
    assert levels
    for name, loudest, last in levels:
        # They are played at half volume.
        assert 0.03 < loudest < 2 and last < 0.001, name


def test_a_hidden_tab_chimes_on_your_move_unless_it_is_muted(server, new_page):
    chair = duel(server, "rolled", A="remote")
    friend, page = chair.guest("A"), new_page(reduced_motion="reduce")
    page.add_init_script(HIDEABLE + LISTEN)
    page.goto(url_of(chair))
    mute = page.get_by_role("button", name="Mute the sound")

    def friend_moves_while_hidden():
        expect(page.locator("#desk")).to_have_attribute("data-state", "waiting")
        assert "Your move" not in page.title()
        page.keyboard.press("Shift")  # a browser is silent until the page is touched
        page.evaluate("hide(true); heard.length = 0")
        while (battle := friend.get())["position"]["side_to_act"] == "A":
            friend.order("pass")
        page.evaluate("hide(true)")  # cuts short the pause between its requests
        expect(page.locator("#desk")).to_have_attribute("data-version", str(battle["version"]))
        assert page.title().startswith("Your move")
        return page.evaluate("heard")

    assert friend_moves_while_hidden()
    mute.click()
    while chair.get()["position"]["side_to_act"] == "B":
        chair.order("pass")
    page.reload()
    expect(mute).to_have_attribute("aria-pressed", "true")
    assert not friend_moves_while_hidden()
