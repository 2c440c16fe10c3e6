"""What the standard bot gains by aiming at thin armour, and by using a fire computer.

Each duel is fought on the same seeds by the standard bot, and by one that drops its aim.
Usage: python benchmarks/equipped_bots.py [BATTLES]
"""

import sys
from time import process_time

from msgspec.structs import replace

from hfv import Battle, make_bot
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.designs import design_data, load_design
from hfv.catalogue.rulebook import stock_rulebook

BOOK = stock_rulebook()
PICKET = design_data(load_design("picket", BOOK))
PLATED = PICKET | {"steel-armour": {"body": 3, "legs": 3}}
DUELS = {
    "Picket against one with bare arms": (PICKET, PLATED),
    "The same, with a fire computer": (PICKET | {"systems": ["fire-computer"]}, PLATED),
    "A fire computer against a plain Picket": (PICKET | {"systems": ["fire-computer"]}, PICKET),
}


class NeverAims:
    def __init__(self):
        self._standard = make_bot()

    def choose(self, view):
        return replace(self._standard.choose(view), aim=None)


def wins(ours, theirs, bot, battles):
    sides = [
        {"name": "A", "units": [{"design": ours, "at": [40, 60], "heading": 90}]},
        {"name": "B", "units": [{"design": theirs, "at": [140, 60], "heading": 270}]},
    ]
    scenario, won = parse_scenario({"name": "Duel", "sides": sides}, BOOK, "duel"), 0
    for seed in range(battles):
        battle = Battle(scenario, seed)
        battle.play({"A": bot, "B": make_bot()})
        won += battle.winner == "A"
    return won / battles


if __name__ == "__main__":
    battles = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name, designs in DUELS.items():
        aiming, blind = (wins(*designs, bot, battles) for bot in (make_bot(), NeverAims()))
        print(f"{name}: wins {aiming:.0%} aiming, and {blind:.0%} without", flush=True)
    print(f"{battles} battles each, {process_time():.0f} CPU seconds")
