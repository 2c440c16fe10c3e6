"""The inputs and the waiting of the Gang in Roadblock, in Chromium at the normal pace.

Waiting is all the time in which the desk has no question: the server's work, and the animation.
"""

import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser_tools import CHROMIUM, Server
from table.gang import play_the_gang, roadblock, who_could_fire_and_who_did
from table.player import Player

# From each order that is sent until the desk asks again.
STOPWATCH = """() => {
    const desk = document.querySelector("#desk");
    let started = null, version = null;
    window.waited = 0;
    addEventListener("keydown", ({ key }) => {
        if (key === "Enter") [started, version] = [performance.now(), desk.dataset.version];
    }, true);
    new MutationObserver(() => {
        const asks = ["orders", "over"].includes(desk.dataset.state);
        if (started === null || !asks || desk.dataset.version === version) return;
        window.waited += performance.now() - started;
        started = null;
    }).observe(desk, { attributes: true });
}"""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=range(1, 9))
    parser.add_argument("--press-on", action="store_true", help="do not stop for threats or damage")
    flags, counts, waits = parser.parse_args(), [], []
    with TemporaryDirectory() as data, Server(Path(data)) as server, sync_playwright() as driver:
        path = next(filter(None, map(shutil.which, CHROMIUM)), None)
        browser = driver.chromium.launch(executable_path=path)
        for seed in flags.seeds:
            page = browser.new_page(base_url=server.url, viewport={"width": 1280, "height": 800})
            page.set_default_timeout(120_000)
            url = roadblock(server, seed)
            player = Player(page, url).ready()
            page.evaluate(STOPWATCH)
            counts.append(play_the_gang(player, flags.press_on))
            waits.append(page.evaluate("window.waited") / 1000)
            position = server.api.get(url).json()["position"]
            could, did = who_could_fire_and_who_did(server.api.get(f"{url}/save").content)
            print(
                f"seed {seed}: {counts[-1]} inputs, {waits[-1]:.1f} s of waiting, "
                f"{position['turn']} turns, {len(did)} fired of {len(could)} that could"
            )
            page.close()
    print(f"median: {median(counts):g} inputs, {median(waits):.1f} s")
    print(f"most: {max(counts)} inputs, {max(waits):.1f} s")


if __name__ == "__main__":
    main()
