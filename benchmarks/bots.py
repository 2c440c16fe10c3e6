"""The expert on each side of each scenario, against the standard bot on the same side and seeds.

    python benchmarks/bots.py [SCENARIO...] [--battles 100] [--workers 2]

Its opponent is always the standard bot. A choice is real if there is more than one legal order.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import median, quantiles
from time import process_time

from hfv import Battle, load_scenario, stock_scenarios
from hfv.bots.roster import bots_for
from hfv.playtest.intervals import paired_difference
from hfv.playtest.tables import points


class Timed:
    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def choose(self, view):
        start = process_time()
        order = self.bot.choose(view)
        seconds = process_time() - start
        if len(view.legal_orders()) > 1:
            self.seconds.append(seconds)
        return order


scenario_called = cache(load_scenario)


def fight(name, side, bot, seed):
    """The winner, and how long each of that side's real choices took."""
    scenario = scenario_called(name)
    bots = bots_for(scenario.sides, {side: bot}, seed)
    timed = Timed(bots[side])
    battle = Battle(scenario, seed, record=False)
    battle.play(bots | {side: timed})
    return battle.winner, timed.seconds


def compare(pool, name, side, seeds):
    usual, expert = (
        list(pool.map(partial(fight, name, side, bot), seeds)) for bot in ("standard", "expert")
    )
    pairs = Counter((a == side, b == side) for (a, _), (b, _) in zip(usual, expert, strict=True))
    gained, lost, both = pairs[False, True], pairs[True, False], pairs[True, True]
    seconds = [each for _, times in expert for each in times]
    print(
        f"{name}, {side}: standard wins {both + lost} and expert {both + gained} of {len(seeds)}, "
        f"{points(paired_difference(gained, lost, len(seeds)))}; "
        f"expert draws {sum(winner is None for winner, _ in expert)}; {describe(seconds)}",
        flush=True,
    )
    return seconds, pairs


def describe(seconds):
    slow = quantiles(seconds, n=20)[-1]
    return f"a choice takes {median(seconds):.3f} s, and 95% under {slow:.3f} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=stock_scenarios())
    parser.add_argument("--battles", type=int, default=100, help="for each side")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.battles)
    with ProcessPoolExecutor(asked.workers) as pool:
        results = [
            compare(pool, name, side, seeds)
            for name in asked.scenarios
            for side in scenario_called(name).sides
        ]
    seconds = [each for times, _ in results for each in times]
    pairs = sum((pairs for _, pairs in results), Counter())
    gain = paired_difference(pairs[False, True], pairs[True, False], pairs.total())
    print(f"In all, the expert gains {points(gain)} in {pairs.total()}; {describe(seconds)}")
