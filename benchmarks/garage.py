"""How long the garage takes to answer an edit, and to print ten units.

    python benchmarks/garage.py

It needs the test extra and `chromium` on PATH. An edit is timed in the browser, from the click
to the change on the page, against a server that has not seen those weapons before.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser_tools import Server

FORCE = (
    "picket bombard lancer constable prizefighter lamplighter turret-interceptor walker-hunter "
    "outrider wasp"
)
EDITS = {
    "left-shoulder": "missile-rack",
    "left-arm": "chain-gun",
    "left-leg": "grenade-launcher-40mm",
    "left-body": "autocannon-15mm",
    "left-hand": "combat-laser",
}
STAGES = ("cost, load, verdict, arcs and falls", "the damage chart", "the table of all targets")

# Clicks, and gives the milliseconds until each stage is drawn.
TIMED_CLICK = """button => new Promise((done) => {
  const now = (selector) => document.querySelector(selector).innerHTML;
  const parts = ["#totals", "#damage-chart"];
  const [before, times, start] = [parts.map(now), [], performance.now()];
  const watcher = new MutationObserver((changes) => {
    parts.forEach((part, at) => {
      if (now(part) !== before[at]) times[at] ??= performance.now() - start;
    });
    // The table may come out the same, so go by the page's word that it has finished.
    const finished = ({ target, attributeName }) =>
      target.id === "damage" && attributeName === "aria-busy" && target.ariaBusy === "false";
    if (changes.some(finished)) {
      watcher.disconnect();
      done([0, 1, 2].map((at) => times[at] ?? performance.now() - start));
    }
  });
  const all = { childList: true, characterData: true, attributes: true, subtree: true };
  watcher.observe(document.body, all);
  button.click();
})"""


def report(what, milliseconds):
    print(f"  {what}: median {median(milliseconds):,.0f} ms, worst {max(milliseconds):,.0f} ms")


def time_edits(folder):
    with Server(folder / "data") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=server.url)
        with page.expect_response("**/firepower"):
            page.goto("/garage?design=heavy-hfv")

        def edit(mount, button):
            page.click(f"[data-mount={mount}]")
            return page.locator(button).evaluate(TIMED_CLICK)

        edits = {"Fitting a new weapon": [], "Adding a linked twin": []}
        for mount, weapon in EDITS.items():
            edits["Fitting a new weapon"].append(edit(mount, f"[data-weapon={weapon}]"))
            edits["Adding a linked twin"].append(edit(mount, "text=Add a linked twin"))
        browser.close()
    for kind, times in edits.items():
        print(f"{kind}, until the page shows")
        for stage, milliseconds in zip(STAGES, zip(*times, strict=True), strict=True):
            report(stage, milliseconds)


def time_printing(folder):
    print("hfv design sheet with ten units, from start to exit")
    for paper in ("a4", "letter"):
        command = [sys.executable, "-m", "hfv", "design", "sheet", *FORCE.split()]
        command += ["-o", str(folder / "kit.pdf"), "--paper", paper]
        times, before = [], sum(os.times()[2:4])
        for _ in range(5):
            start = perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            times.append(1000 * (perf_counter() - start))
        report(paper, times)
        print(f"    {(sum(os.times()[2:4]) - before) / len(times):.2f} s of processor time each")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        time_edits(Path(scratch))
        time_printing(Path(scratch))
