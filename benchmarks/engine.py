"""Activations per CPU second, and peak memory, for `roadblock` with standard bots.

    python benchmarks/engine.py [ROUNDS]

If Catanatron is installed (pip install catanatron==3.2.1), its rounds alternate with ours, so
that both meet the same machine at the same moment.
"""

import resource
import sys
from importlib.util import find_spec
from itertools import count
from statistics import median
from time import process_time

from hfv import Battle, load_scenario, make_bot
from hfv.battle.scenario import parse_scenario
from hfv.board import geometry
from hfv.catalogue.reading import DATA, read_toml
from hfv.catalogue.rulebook import stock_rulebook

SECONDS_A_ROUND = 2


def tiled(times):
    """`roadblock` laid side by side from north to south: more units at the same density."""
    plan = read_toml(DATA / "scenarios" / "roadblock.toml")
    depth = plan["table"]["depth"]

    def moved(entry, tile):
        if "points" in entry:
            return entry | {"points": [[x, y + tile * depth] for x, y in entry["points"]]}
        return entry | {"at": [entry["at"][0], entry["at"][1] + tile * depth]}

    def repeated(entries):
        return [moved(entry, tile) for tile in range(times) for entry in entries]

    plan["table"]["depth"] *= times
    for key in ("areas", "terrain", "markers"):
        plan[key] = repeated(plan[key])
    for side in plan["sides"]:
        side["units"] = repeated(side["units"])
    plan["sides"][0]["escapes"] = times
    return parse_scenario(plan, stock_rulebook(), "tiled roadblock")


def battles(scenario):
    bots = {side: make_bot("standard") for side in scenario.sides}
    for seed in count():
        battle = Battle(scenario, seed, record=False)
        battle.play(bots)
        yield battle.activations


def games_of_catan():
    from catanatron import Color, Game, RandomPlayer

    for seed in count(1):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        yield len(game.state.actions)


def rate(games):
    start, done = process_time(), 0
    while (spent := process_time() - start) < SECONDS_A_ROUND:
        done += next(games)
    return done / spent


def peak_mb():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def show(name, rates, more=""):
    spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
    print(f"{name}: {median(rates):,.0f} a CPU second ({spread}){more}", flush=True)


def main(rounds):
    print("engine:", "plain Python" if geometry.__file__.endswith(".py") else "compiled")
    own_size, ten_times = battles(load_scenario("roadblock")), battles(tiled(10))
    small = [rate(own_size) for _ in range(rounds)]
    show("roadblock", small, f", peak {peak_mb():.0f} MB")
    large = [rate(ten_times) for _ in range(rounds)]
    show("ten times the units", large, f", peak {peak_mb():.0f} MB")
    print(f"an activation costs {median(small) / median(large):.2f} times as much")
    if find_spec("catanatron"):
        catan = games_of_catan()
        ours, theirs = zip(*[(rate(own_size), rate(catan)) for _ in range(rounds)], strict=True)
        show("roadblock, alternating", ours)
        show("Catanatron, alternating", theirs)
        print(f"{median(ours) / median(theirs):.2f} times Catanatron's rate")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
