"""Someone at the battle page, and small battles to sit them at."""

import json
import re

from playwright.sync_api import expect

from hfv.battle.battle import Battle
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import load_rulebook

expect.set_options(timeout=20_000)

ASKING = ":is([data-state=orders], [data-state=die], [data-state=over])"


def stock(server, scenario="first-steps", seed=1, **settings):
    reply = server.api.post("/battles", json={"scenario": scenario, "seed": seed, **settings})
    return reply.raise_for_status().json()["url"]


def unit(design, x, y, heading=90, speed=0, **more):
    return {"design": design, "at": [x, y], "heading": heading, "speed": speed, **more}


def staged(server, ours, theirs, orders=(), change=None, sides=("Us", "Them"), goal=(), **plan):
    """A battle with both sides played here. `change` alters the first unit before it begins."""
    plan["sides"] = [{"name": sides[0], "units": ours}, {"name": sides[1], "units": theirs}]
    plan["sides"][0].update(goal)
    scenario = parse_scenario({"name": "Staged", **plan}, load_rulebook(None), "staged")
    for field, value in (change or {}).items():
        setattr(scenario.start.units[0], field, value)
    battle = Battle(scenario, seed=1)
    for order in orders:
        battle.apply(order)
    reply = server.api.post("/battles/import", content=battle.to_bytes())
    return reply.raise_for_status().json()["url"]


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.desk, self.go = page.locator("#desk"), page.locator("#go")
        self.forecast, self.log = page.locator(".forecast"), page.locator("#log")
        self.board = page.locator("#board > svg")
        page.goto(url)
        expect(self.desk).to_have_attribute("data-version", re.compile(r"\d"))

    @property
    def state(self):
        return self.desk.get_attribute("data-state")

    def ready(self, after=None):
        """Wait until the page wants something, or the battle is over."""
        self.page.wait_for_selector(f'#desk{ASKING}:not([data-version="{after}"])')
        return self

    def change(self, act):
        version = self.desk.get_attribute("data-version")
        act()
        return self.ready(version)

    def give(self):
        return self.change(self.go.click)

    def press(self, key):
        return self.change(lambda: self.page.keyboard.press(key))

    def previewed(self):
        expect(self.forecast).to_have_attribute("aria-busy", "false")
        return self

    def choose(self, action):
        self.page.locator(f'[data-action="{action}"]').click()
        return self.previewed()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def counter(self, id):
        return self.page.locator(f'.counter[data-unit="{id}"]')

    def expect_at(self, id, x, y, heading):
        place = f"translate({x} {y}) rotate({heading})"
        expect(self.counter(id)).to_have_attribute("transform", place)

    def pixel(self, x, y):
        """Where a point of the table is on the screen."""
        script = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
        point = self.board.evaluate(script, [x, y])
        return point["x"], point["y"]

    def drag(self, start, end):
        start, end, mouse = self.pixel(*start), self.pixel(*end), self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    def view(self):
        """The left, top, width and height of what the board shows, in centimetres."""
        return [float(figure) for figure in self.board.get_attribute("viewBox").split()]

    def odds(self, label):
        return self.forecast.locator("li", has=self.page.get_by_text(label, exact=True))

    def order_sent(self):
        """Press the button, and catch the order on its way, so that the battle stays as it is."""
        with self.page.expect_request("**/orders") as caught:
            self.go.click()
        return json.loads(caught.value.post_data)["order"]
