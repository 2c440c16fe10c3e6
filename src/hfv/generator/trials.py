"""Trial battles between standard bots. Work is counted, never timed, so that a seed repeats."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct, field

from hfv.battle.battle import Battle
from hfv.battle.scenario import Scenario
from hfv.bots.roster import bots_for
from hfv.dice.sources import derive_seed
from hfv.errors import BadInput

MOST_UNITS = 40
SETTING_UP = 10  # what it costs to begin a battle, in activations
NEW_SCENARIO = 200  # and to load a scenario, and for the bots to learn its map
TUNING_WORK = 40_000  # activations
MEASURING_WORK = 12_000
MOST_MEASURED = 200  # battles
LEAST_MEASURED = 60

Progress = Callable[[float], None]  # told the share that is done, after every battle


class Chances(Struct):
    """How some battles ended. A team's win counts for each of its sides."""

    battles: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    draws: int = 0

    def of(self, side: str) -> float:
        return self.wins[side] / self.battles


class Trials:
    """Tuning and measuring never share a seed, so a lucky run cannot flatter the result."""

    def __init__(self, seed: int, progress: Progress | None = None) -> None:
        self.seed = seed
        self.work = 0
        self._tuned = 0
        self._done = 0.0
        self._progress = progress or (lambda share: None)

    @property
    def are_spent(self) -> bool:
        return self.work >= TUNING_WORK

    def count_new_scenario(self) -> None:
        self.work += NEW_SCENARIO

    def tune(self, scenario: Scenario, chances: Chances) -> None:
        """Add one battle to the chances."""
        self._tuned += 1
        self._fight(scenario, f"tuning {self._tuned}", chances)
        # A search's length is not known beforehand. Most take a third of the work allowed.
        share = min(1, self.work / TUNING_WORK)
        self._done = 0.8 * (1 - (1 - share) ** 3)
        self._progress(self._done)

    def measure(self, scenario: Scenario) -> Chances:
        chances, before, share = Chances(), self.work, 0.0
        while share < 1:
            self._fight(scenario, f"measuring {chances.battles}", chances)
            worked = min((self.work - before) / MEASURING_WORK, chances.battles / LEAST_MEASURED)
            share = min(1, max(worked, chances.battles / MOST_MEASURED))
            self._progress(self._done + (1 - self._done) * share)
        return chances

    def _fight(self, scenario: Scenario, purpose: str, chances: Chances) -> None:
        seed = derive_seed(self.seed, purpose)
        battle = Battle(scenario, seed, record=False)
        battle.play(bots_for(scenario.sides, {}, seed))
        self.work += SETTING_UP + battle.activations
        chances.battles += 1
        chances.wins.update(battle.winners)
        chances.draws += battle.winner is None


def check_size(scenario: Scenario) -> None:
    if (units := sum(len(side.units) for side in scenario.plan.sides)) > MOST_UNITS:
        raise BadInput(
            f"trial battles take up to {MOST_UNITS} units, and this has {units}; "
            "save it, and playtest it in the lab"
        )


def check_chance(percent: int, where: str = "chance") -> None:
    if not 1 <= percent <= 99:
        raise BadInput(f"{where}: it must be a percentage from 1 to 99, not {percent}")
