"""How long a campaign's job board takes to open, and its chances to fill in.

    python benchmarks/job_board.py [CAMPAIGN.json ...]

It needs the test extra and `chromium` on PATH. Each ready-made team is timed in its first round,
and each file as it stands. Every board meets a server that has just started, with no workers yet.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser_tools import CHROMIUM, Server

# Playwright's own wait soon looks only twice a second. This looks in every frame.
MAPS_ARE_DRAWN = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector(".map svg")) await frame();
    await frame();
}"""


def is_the_last_of_the_chances(response):
    return response.url.endswith("/chances") and response.json()["done"]


def time_the_board(browser, server, url):
    page = browser.new_page(base_url=server.url)
    with page.expect_response(is_the_last_of_the_chances, timeout=120_000):
        start = perf_counter()
        page.goto(f"{url}#jobs", wait_until="commit")
        page.evaluate(MAPS_ARE_DRAWN)
        opened = perf_counter() - start
    filled = perf_counter() - start
    page.close()
    return opened, filled


def main():
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        program = next(filter(None, map(shutil.which, CHROMIUM)), None)
        browser = driver.chromium.launch(executable_path=program)
        with Server(Path(folder)) as server:
            made = {
                team["name"]: server.api.post("/campaigns", json={"team": team["id"], "seed": 1})
                for team in server.api.get("/campaigns/teams").json()["teams"]
            }
            for name in sys.argv[1:]:
                made[name] = server.api.post("/campaigns/import", content=Path(name).read_bytes())
            for name, started in made.items():
                server.restart()
                opened, filled = time_the_board(browser, server, started.json()["url"])
                print(f"{name}: the board in {opened:.2f} s, all its chances in {filled:.1f} s")


if __name__ == "__main__":
    main()
