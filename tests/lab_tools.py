"""Playtests without the cost of starting processes, and bots that misbehave."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hfv import load_scenario, make_bot
from hfv.playtest.run import Playtest
from hfv.playtest.summary import summarise
from hfv.playtest.variants import AllowedNames, variants_of
from hfv.playtest.workers import Workers

QUICK = "first-steps"


def variants(scenario=QUICK, *vary, bots=None, files=True):
    loaded = load_scenario(scenario) if isinstance(scenario, str | Path) else scenario
    return variants_of(loaded, bots or {}, vary, AllowedNames(files=files))


def fought(chosen, battles, seed=1, steering=False):
    """The summary, and for each battle its row in each variant."""
    playtest, rows = Playtest(chosen, battles, seed, steering), []
    with ThreadPoolExecutor(1) as thread:
        playtest.run(Workers(thread, 1), rows.extend)
    return summarise(playtest), rows


class Chatty:
    """Plays as the standard bot does."""

    def choose(self, view):
        print("thinking")
        return make_bot().choose(view)


class Brittle:
    """Raises in about half its battles: those in which the first damage that it sees is odd."""

    first_damage = 0

    def choose(self, view):
        damage = sum(unit.full_points - unit.points for unit in view.units)
        self.first_damage = self.first_damage or damage
        if self.first_damage % 2:
            raise ValueError("ouch")
        return make_bot().choose(view)


class Fatal:
    def choose(self, view):
        os._exit(1)


class Doomed:
    """Stops, once, in the first worker to find the file that HFV_TRAP names, and signs it."""

    def choose(self, view):
        trap = Path(os.environ["HFV_TRAP"])
        try:
            trap.rename(trap.with_suffix(f".{os.getpid()}"))
        except FileNotFoundError:
            return make_bot().choose(view)
        return time.sleep(60)
