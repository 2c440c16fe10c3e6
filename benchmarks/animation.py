"""How smoothly the table animates a battle of 200 units, and one of six.

    python benchmarks/animation.py

It needs the test extra and `chromium` on PATH. Bots play both sides, and the page acts out their
first turns at the normal pace, in a window of 1280 by 800 with no graphics card.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser_tools import CHROMIUM, Server, installed
from server_tools import hosted

from hfv.battle.battle import Battle
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import load_rulebook

DESIGNS = ("picket", "stock-offensive-4", "outrider", "lancer", "stock-offensive-6")
SECONDS = 20

# The milliseconds from each frame to the next.
FRAME_TIMES = """seconds => new Promise((done) => {
  const times = [];
  const frame = (now) =>
    times.push(now) && now - times[0] < 1000 * seconds && !document.querySelector("#banner p")
      ? requestAnimationFrame(frame)
      : done(times.slice(1).map((time, index) => time - times[index]));
  requestAnimationFrame(frame);
})"""


def armies(units):
    """Two blocks, in ranks of twenty, that start just out of range."""

    def block(front, heading):
        back = 14 if heading == 270 else -14
        return [
            {
                "design": DESIGNS[number % len(DESIGNS)],
                "at": [front + back * (number // 20), 20 + 14 * (number % 20)],
                "heading": heading,
                "speed": 30,
            }
            for number in range(units // 2)
        ]

    sides = [{"name": "A", "units": block(80, 90)}, {"name": "B", "units": block(320, 270)}]
    plan = {"name": "Armies", "table": {"width": 400, "depth": 310}, "sides": sides}
    return Battle(parse_scenario(plan, load_rulebook(None), "armies"), seed=1)


def measure(server, browser, units):
    chair = hosted(server.http, armies(units))
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{server.url}/battles/{chair.id}")
    page.wait_for_selector("#desk[data-state=orders]", timeout=120_000)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    def let_play(player):
        chair.request("PUT", "/players", json={"players": dict.fromkeys("AB", player)})

    before = busy()
    let_play("standard")
    frames = page.evaluate(FRAME_TIMES, SECONDS)
    work = (busy() - before) / len(frames)
    slow = sorted(frames)[len(frames) * 19 // 20]
    let_play("here")
    page.close()
    print(
        f"{units:3} units: a frame takes {median(frames):.0f} ms, "
        f"{slow:.0f} at the 95th percentile and {max(frames):.0f} at worst; "
        f"the page works for {work:.1f} ms of it"
    )


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=installed(*CHROMIUM)) as browser,
    ):
        for units in (6, 200):
            measure(server, browser, units)
